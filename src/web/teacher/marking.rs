//! Marking the work that a teacher drops on the page, and the reports on it.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    homework::Score,
    reading::{Dropped, SheetReading, UploadedFile, puzzle, read_uploads},
};
use crate::{
    app::render::check::page,
    school::{
        classroom::{Assignment, Marks, NameChoice, Papers, Unmatched},
        marking::{
            class::{Origin, Repeated, Submission, notices},
            sheet::Notice,
        },
        teach::worksheet::SheetKind,
    },
    web::{
        engine::Engine,
        view::{Problem, Reply, reply, sentence},
    },
};

/// The work, and all that the teacher has said about it.
#[derive(Deserialize, Tsify)]
pub struct MarkingJob {
    files: Vec<UploadedFile>,
    names: Vec<ChosenName>,
    submission: Counted,
}

#[derive(Deserialize, Tsify)]
struct ChosenName {
    written: String,
    place: String,
    /// Absent to leave the work out.
    pupil: Option<usize>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum Counted {
    Best,
    First,
    Last,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    marked: Vec<NewMark>,
    unmatched: Vec<UnmatchedName>,
    /// Files and hand-ins that could not be read.
    problems: Vec<Problem>,
    /// What may be an answer, and was not marked.
    warnings: Vec<String>,
    notes: Vec<String>,
    has_repeats: bool,
    sheets: Vec<SheetReading>,
    /// The assignment with only these marks, for [`Engine::record_marks`].
    draft: String,
}

#[derive(Serialize, Tsify)]
struct NewMark {
    place: usize,
    mark: Score,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct UnmatchedName {
    written: String,
    place: String,
    answers: usize,
    candidates: Vec<usize>,
    is_shared: bool,
}

#[wasm_bindgen]
impl Engine {
    /// Marks the work, and stores nothing.
    #[wasm_bindgen(js_name = markWork)]
    pub fn mark_work(&self, class: &str, file: &str, job: Ts<MarkingJob>) -> Reply<Review> {
        let (MarkingJob { files, names, submission }, mut assignment) =
            (job.to_rust()?, self.assignment(class, file)?);
        let (rules, budget) = (assignment.rule_set(self.loader())?, self.budget());
        let puzzle = puzzle(&rules, &budget);
        let Dropped { pages, mut problems, mut notes } =
            read_uploads(files, assignment.kind != SheetKind::Make, puzzle)?;
        let choice = |ChosenName { written, place, pupil }| NameChoice {
            written: Some(written),
            place: Some(place),
            pupil,
        };
        let choices: Vec<NameChoice> = names.into_iter().map(choice).collect();
        let submission = match submission {
            Counted::Best => Submission::Best,
            Counted::First => Submission::First,
            Counted::Last => Submission::Last,
        };
        let papers = Papers::sort(&pages, &assignment, &choices, submission);
        let marks = Marks::of(&papers, &assignment, puzzle)?;
        assignment.sheets.iter_mut().for_each(|sheet| sheet.work = None);
        marks.record(&mut assignment, false);

        let mut warnings = Vec::new();
        for Repeated { what, origin, line, more } in notices(&pages) {
            let others = if more > 0 { format!(" and {more} more") } else { String::new() };
            let words = format!("{}, row {line}{others}: {what}.", origin.place);
            match what {
                Notice::HandIn => {}
                _ if what.is_failure() => warnings.push(words),
                _ => notes.push(words),
            }
        }
        notes.extend(papers.notes.iter().map(|note| sentence(note)));
        problems.extend(papers.refused.into_iter().map(Problem::from));
        let unmatched = |Unmatched { written, place, answers, candidates, is_shared, .. }| {
            UnmatchedName { written, place, answers, candidates, is_shared }
        };
        let marked = assignment.sheets.iter().enumerate().filter(|(_, sheet)| sheet.work.is_some());
        reply(Review {
            marked: marked
                .map(|(place, sheet)| NewMark { place, mark: Score::new(sheet) })
                .collect(),
            unmatched: papers.unmatched.into_iter().map(unmatched).collect(),
            problems,
            warnings,
            notes,
            has_repeats: papers.has_repeats,
            sheets: pages.iter().map(SheetReading::new).collect(),
            draft: assignment.to_toml(),
        })
    }

    /// Stores the marks of a review. The class keeps the spellings that the teacher settled.
    #[wasm_bindgen(js_name = recordMarks)]
    pub fn record_marks(
        &mut self,
        class: &str,
        file: &str,
        draft: &str,
        is_late: bool,
    ) -> Result<(), Problem> {
        let (draft, budget) = (Assignment::from_toml(draft)?, &self.budget());
        let mut settled = Vec::new();
        self.assignment_file(class, file)?.update(Some(&draft.id), budget, |stored| {
            for (ours, marked) in stored.sheets.iter_mut().zip(draft.sheets) {
                let Some(work) = marked.work else { continue };
                ours.record(work.answers, is_late);
                for written in marked.pupil.spellings().filter(|it| ours.pupil.add_spelling(it)) {
                    settled.push((marked.pupil.name.clone(), written.to_owned()));
                }
            }
        })?;
        self.publish_files();
        self.existing_class(class)?.roster().update(budget, |roster| {
            for (name, written) in &settled {
                let owners = roster.pupils.iter_mut().filter(|pupil| pupil.name == *name);
                owners.for_each(|pupil| _ = pupil.add_spelling(written));
            }
            Ok(())
        })?;
        self.publish_files();
        Ok(())
    }

    /// The report on the stored marks, or only each pupil's feedback slip, as a page to print.
    pub fn report(
        &self,
        class: &str,
        file: &str,
        is_slips: bool,
        corrects: bool,
    ) -> Result<String, Problem> {
        let (assignment, budget) = (self.assignment(class, file)?, self.budget());
        let rules = assignment.rule_set(self.loader())?;
        let origin = Arc::new(Origin::new(Path::new(&assignment.title), None));
        let book = Marks::default().into_book(&assignment, &origin, puzzle(&rules, &budget))?;
        Ok(if is_slips { page::feedback(&book, corrects) } else { page::report(&book, corrects)? })
    }
}
