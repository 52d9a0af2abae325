//! Setting homework under the rules in force, and printing it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    app::{
        output::{
            Format,
            worksheet::{Part, WorksheetOutput},
        },
        render::{self, TermStyle},
        storage::class::AssignmentFile,
    },
    lang::rules::{RuleSet, Targets},
    school::{
        classroom::{Assignment, Pupil, PupilSheet},
        teach::worksheet::{Difficulty, Recipient, SheetKind, SheetOptions, Worksheet},
    },
    web::{
        engine::Engine,
        view::{Problem, Reply, reply, sentence},
    },
};

const MAX_QUESTIONS: usize = 500;

/// All that the teacher chooses, besides the rules.
#[derive(Deserialize, Tsify)]
pub struct Plan {
    title: String,
    #[tsify(type = r#""make" | "evaluate" | "brackets" | "rpn" | "ducci""#)]
    kind: SheetKind,
    seed: u32,
    /// For `make`, such as `1..20`; empty for those of the rules.
    targets: String,
    groups: Vec<GroupPlan>,
}

#[derive(Deserialize, Tsify)]
struct GroupPlan {
    /// Empty for the pupils who are in no group.
    name: String,
    #[tsify(type = r#""easy" | "medium" | "hard""#)]
    difficulty: Difficulty,
    count: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct SheetPreview {
    html: String,
    notes: Vec<String>,
}

/// What can be printed for a homework.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Printable {
    Sheets,
    SheetsWithExample,
    Key,
    /// A blank table in CSV.
    Table,
}

impl Plan {
    /// A sheet for each of `pupils`, of whom the first is at `place` on the roster.
    fn generate(
        &self,
        pupils: &[Pupil],
        place: usize,
        engine: &Engine,
    ) -> Result<(Vec<Worksheet>, Vec<String>), Problem> {
        let list = self.targets.trim().replace(" to ", "..").replace(' ', "");
        let has_list = self.kind == SheetKind::Make && !list.is_empty();
        let targets =
            has_list.then(|| list.parse::<Targets>()).transpose()?.map(|list| list.to_vec());
        let recipient = |pupil: &Pupil| {
            let group = self.groups.iter().find(|group| group.name == pupil.group);
            let count = group.and_then(|group| group.count);
            if count
                .or(targets.as_ref().map(Vec::len))
                .is_some_and(|count| !(1..=MAX_QUESTIONS).contains(&count))
            {
                return Err(Problem::new(format!(
                    "A sheet has from 1 to {MAX_QUESTIONS} questions."
                )));
            }
            let difficulty = group.map_or(Difficulty::Medium, |group| group.difficulty);
            Ok(Recipient { name: pupil.name.clone(), difficulty, count })
        };
        let recipients = pupils.iter().map(recipient).collect::<Result<Vec<_>, _>>()?;
        let options =
            SheetOptions { targets, ..options(self.kind, u64::from(self.seed) + place as u64) };
        let set = options.generate(&engine.rules(), &recipients, &engine.budget())?;
        Ok((set.sheets, set.notices.iter().map(|notice| sentence(&notice.to_string())).collect()))
    }

    fn title(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or(self.kind.title())
    }
}

fn options(kind: SheetKind, seed: u64) -> SheetOptions {
    SheetOptions { kind, seed, targets: None, corners: None, trap: None, has_example: false }
}

/// A child's sheet does not say how hard it is.
fn document(sheets: &[Worksheet], title: &str, rules: &RuleSet, part: Part) -> String {
    let format = if part == Part::Table { Format::Csv } else { Format::Html };
    let (rules_name, title) = (rules.name.as_str(), Some(title));
    let output =
        WorksheetOutput { sheets, rules_name, title, shows_difficulty: false, part, format };
    render::worksheet::document(output, TermStyle::PLAIN)
}

#[wasm_bindgen]
impl Engine {
    /// The sheet that the pupil at `place` on the roster would get.
    #[wasm_bindgen(js_name = previewSheet)]
    pub fn preview_sheet(&self, class: &str, plan: Ts<Plan>, place: usize) -> Reply<SheetPreview> {
        let (plan, roster) = (plan.to_rust()?, self.existing_class(class)?.roster().load()?);
        let (sheets, notes) =
            plan.generate(roster.pupils.get(place..=place).unwrap_or_default(), place, self)?;
        reply(SheetPreview {
            html: document(&sheets, plan.title(), &self.rules(), Part::Questions),
            notes,
        })
    }

    /// Gives the name of the assignment's file.
    #[wasm_bindgen(js_name = setHomework)]
    pub fn set_homework(&mut self, class: &str, plan: Ts<Plan>) -> Result<String, Problem> {
        let (plan, folder) = (plan.to_rust()?, self.existing_class(class)?);
        let pupils = folder.roster().load()?.pupils;
        let (sheets, _) = plan.generate(&pupils, 0, self)?;
        let sheets =
            pupils.into_iter().zip(&sheets).map(|(pupil, sheet)| PupilSheet::new(pupil, sheet));
        let assignment = Assignment::new(plan.title(), plan.kind, &self.rules(), sheets.collect());
        let name = folder.name_for(&assignment);
        AssignmentFile::at(&self.host, &folder.path.join(&name))
            .create(assignment, &self.budget())?;
        self.publish_files();
        Ok(name)
    }

    /// A document for the whole class, from the questions as they were set.
    #[wasm_bindgen(js_name = printHomework)]
    pub fn print_homework(
        &self,
        class: &str,
        file: &str,
        wanted: Ts<Printable>,
    ) -> Result<String, Problem> {
        let (assignment, budget) = (self.assignment(class, file)?, &self.budget());
        let (rules, wanted) = (&assignment.rule_set(self.loader())?, wanted.to_rust()?);
        let sheets =
            assignment.sheets.iter().map(|sheet| sheet.worksheet(assignment.kind, rules, budget));
        let mut sheets: Vec<Worksheet> = sheets.collect();
        budget.check()?;
        if let Some(first) = sheets.first().filter(|_| wanted == Printable::SheetsWithExample) {
            let recipients: Vec<Recipient> =
                sheets.iter().map(|sheet| sheet.recipient.clone()).collect();
            let options =
                SheetOptions { has_example: true, ..options(assignment.kind, first.seed) };
            for (sheet, again) in
                sheets.iter_mut().zip(options.generate(rules, &recipients, budget)?.sheets)
            {
                let asked: BTreeSet<String> = sheet.questions().map(ToString::to_string).collect();
                sheet.example =
                    again.example.filter(|example| !asked.contains(&example.question.to_string()));
            }
        }
        let part = match wanted {
            Printable::Sheets | Printable::SheetsWithExample => Part::Questions,
            Printable::Key => Part::Key,
            Printable::Table => Part::Table,
        };
        Ok(document(&sheets, &assignment.title, rules, part))
    }
}
