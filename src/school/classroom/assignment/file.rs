//! An assignment as TOML.
//!
//! In format 1 a pupil had no id, a sheet was known by its place, and a pupil's one paper stood in
//! the pupil's own table. It is read as format 2 with those things filled in.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use super::{Assignment, PupilSheet, Support};
use crate::{
    lang::{
        diagnostic::{Diagnostic, excerpt},
        rules::Targets,
        toml_file::{self, Text},
    },
    school::{
        classroom::{
            plan::Plan,
            pupil::{Pupil, PupilId},
            work::{MarkedAnswer, MarkedPaper, Work},
        },
        marking::{Slip, Verdict},
        teach::worksheet::{Difficulty, Question, SheetKind},
    },
};

const FORMAT: u32 = 2;

const VERDICTS: [Verdict; 5] = [
    Verdict::Correct,
    Verdict::WrongValue,
    Verdict::BreaksRules,
    Verdict::Unreadable,
    Verdict::Undecided,
];

/// An unknown key is refused, since saving would lose it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AssignmentFile {
    format: u32,
    id: String,
    title: String,
    #[serde(default)]
    class: String,
    #[serde(default)]
    class_id: String,
    follows: Option<String>,
    kind: SheetKind,
    feedback: bool,
    hints: bool,
    #[serde(default)]
    steps: bool,
    rules: String,
    plan: Option<Plan>,
    #[serde(skip_serializing)]
    pupil: Vec<Spanned<PupilTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PupilTable {
    id: Option<PupilId>,
    name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    email: Vec<String>,
    #[serde(default)]
    also: Vec<String>,
    #[serde(default)]
    former: Vec<String>,
    #[serde(default)]
    left: bool,
    #[serde(default)]
    edits: u32,
    sheet: Option<u32>,
    difficulty: Difficulty,
    /// In quotes if it is past the range of TOML's integers.
    seed: Text,
    questions: Vec<Question>,
    #[serde(default)]
    key: Vec<String>,
    #[serde(default)]
    paper: Vec<PaperTable>,
    /// This and the next two are the paper of format 1.
    answers: Option<Vec<AnswerTable>>,
    #[serde(default)]
    late: bool,
    #[serde(default)]
    revision: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PaperTable {
    late: bool,
    left_out: bool,
    ticked: bool,
    edits: u32,
    answers: Vec<AnswerTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnswerTable {
    to: Option<String>,
    text: String,
    verdict: String,
    slip: Option<String>,
    first_try: Option<String>,
    #[serde(default)]
    hints: u32,
    #[serde(default)]
    edits: u32,
}

impl Assignment {
    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        let file: AssignmentFile = toml_file::read_any_size(text, "saved assignment", FORMAT)?;
        let AssignmentFile { id, title, class, class_id, follows, kind, rules, plan, .. } = file;
        let support = Support { feedback: file.feedback, hints: file.hints, steps: file.steps };
        let sheets = file.pupil.into_iter().zip(0..).map(|(table, place)| {
            let span = table.span();
            table.into_inner().read(place).map_err(|error| error.at(span, "for this pupil"))
        });
        let sheets = sheets.collect::<Result<_, _>>()?;
        Ok(Self {
            id,
            title,
            class_id,
            class_name: class,
            kind,
            rules,
            support,
            plan,
            follows,
            sheets,
        })
    }

    /// The sheets are written line by line, so that each answer has a line and no more.
    pub fn to_toml(&self) -> String {
        let Support { feedback, hints, steps } = self.support;
        let head = AssignmentFile {
            format: FORMAT,
            id: self.id.clone(),
            title: self.title.clone(),
            class: self.class_name.clone(),
            class_id: self.class_id.clone(),
            follows: self.follows.clone(),
            kind: self.kind,
            feedback,
            hints,
            steps,
            rules: self.rules.clone(),
            plan: self.plan.clone(),
            pupil: Vec::new(),
        };
        let mut text = toml::to_string(&head).expect("an assignment holds only what TOML can");
        for sheet in &self.sheets {
            write_sheet(sheet, &mut text).expect("a string takes any text");
        }
        text
    }
}

impl PupilTable {
    fn read(self, place: u32) -> Result<PupilSheet, Diagnostic> {
        let Self {
            name, group, email, also, former, left, edits, difficulty, questions, key, ..
        } = self;
        if !key.is_empty() && key.len() != questions.len() {
            return Err(Diagnostic::usage("the key needs one answer for each question"));
        }
        let seed = self.seed.text().parse().map_err(|_| unknown("seed", &self.seed.text()))?;
        let (late, changes) = (self.late, self.revision.saturating_sub(1));
        let only = self.answers.map(|answers| PaperTable {
            answers,
            late,
            edits: changes,
            ..PaperTable::default()
        });
        let papers = only.into_iter().chain(self.paper).map(PaperTable::read);
        let work = Work { papers: papers.collect::<Result<_, _>>()? };
        let id = self.id.unwrap_or(PupilId(place));
        let pupil = Pupil { id, name, group, emails: email, also, former, has_left: left, edits };
        let number = self.sheet.unwrap_or(place);
        Ok(PupilSheet { number, pupil, difficulty, seed, questions, key, work })
    }
}

impl PaperTable {
    fn read(self) -> Result<MarkedPaper, Diagnostic> {
        let Self { late: is_late, left_out: is_left_out, ticked: is_ticked, edits, .. } = self;
        let answers = self.answers.into_iter().map(AnswerTable::read).collect::<Result<_, _>>()?;
        Ok(MarkedPaper { answers, is_late, is_left_out, is_ticked, edits })
    }
}

impl AnswerTable {
    fn read(self) -> Result<MarkedAnswer, Diagnostic> {
        let verdict = VERDICTS.into_iter().find(|verdict| verdict.to_string() == self.verdict);
        let slip = |key: String| Slip::from_key(&key).ok_or_else(|| unknown("slip", &key));
        Ok(MarkedAnswer {
            label: self.to.as_deref().map(Targets::parse_one).transpose()?,
            verdict: verdict.ok_or_else(|| unknown("verdict", &self.verdict))?,
            slip: self.slip.map(slip).transpose()?,
            text: self.text,
            first_try: self.first_try,
            hints: self.hints,
            edits: self.edits,
        })
    }
}

fn unknown(what: &str, text: &str) -> Diagnostic {
    Diagnostic::usage(format!("`{}` is not a {what}", excerpt(text)))
}

fn write_sheet(sheet: &PupilSheet, out: &mut String) -> fmt::Result {
    let PupilSheet { number, pupil, difficulty, seed, questions, key, work } = sheet;
    write!(out, "\n[[pupil]]\n{}", toml::to_string(pupil).map_err(|_| fmt::Error)?)?;
    let seed = i64::try_from(*seed).map_or_else(|_| seed.to_string().into(), Value::from);
    let questions = Value::from(Vec::from_iter(questions.iter().map(Question::to_string)));
    writeln!(out, "sheet = {number}\ndifficulty = \"{difficulty}\"\nseed = {seed}")?;
    writeln!(out, "questions = {questions}")?;
    if !key.is_empty() {
        writeln!(out, "key = {}", Value::from(key.clone()))?;
    }
    work.papers.iter().try_for_each(|paper| write_paper(paper, out))
}

fn write_paper(paper: &MarkedPaper, out: &mut String) -> fmt::Result {
    writeln!(out, "\n[[pupil.paper]]\nlate = {}", paper.is_late)?;
    for (key, is_set) in [("left_out", paper.is_left_out), ("ticked", paper.is_ticked)] {
        if is_set {
            writeln!(out, "{key} = true")?;
        }
    }
    if paper.edits > 0 {
        writeln!(out, "edits = {}", paper.edits)?;
    }
    writeln!(out, "answers = [")?;
    for MarkedAnswer { label, text, verdict, slip, first_try, hints, edits } in &paper.answers {
        let count = |count: u32| (count > 0).then(|| Value::from(count));
        let fields = [
            ("to", label.as_ref().map(|label| label.to_string().into())),
            ("text", Some(text.as_str().into())),
            ("verdict", Some(verdict.to_string().into())),
            ("slip", slip.map(|slip| slip.key().into())),
            ("first_try", first_try.as_deref().map(Value::from)),
            ("hints", count(*hints)),
            ("edits", count(*edits)),
        ];
        let fields =
            fields.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)));
        writeln!(out, "  {{ {} }},", Vec::from_iter(fields).join(", "))?;
    }
    writeln!(out, "]")
}
