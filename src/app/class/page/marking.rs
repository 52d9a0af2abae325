//! Marking the work that a teacher drops on the page, and the reports on it.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    folder::{ClassFolder, homework_file},
    mark_book::SheetScore,
    reading::{Dropped, SheetReading, UploadedFile, puzzle, read_uploads},
};
use crate::{
    app::{
        check as documents,
        class::marking::{Marked, Marking},
        page::{Page, PageCall, Problem, sentence},
        state::Options,
    },
    lang::diagnostic::Diagnostic,
    school::{
        classroom::{MarkChange, Marks, NameChoice, Unmatched},
        marking::{
            class::{Repeated, SheetOrigin, Submission, notices},
            sheet::Notice,
        },
    },
};

/// Marks the work, as `check --assignment` does.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MarkWork {
    class: String,
    file: String,
    job: MarkingJob,
    is_late: bool,
    /// Whether to store the marks, or only to show what they would be.
    records: bool,
}

/// The work, and all that the teacher has said about it.
#[derive(Deserialize, TS)]
struct MarkingJob {
    files: Vec<UploadedFile>,
    names: Vec<ChosenName>,
    /// Absent to add the new papers to those that count already.
    counts: Option<CountedPaper>,
}

#[derive(Deserialize, TS)]
struct ChosenName {
    written: String,
    place: String,
    /// The number of the pupil's sheet, or none to leave the work out.
    sheet: Option<u32>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum CountedPaper {
    First,
    Last,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Review {
    marked: Vec<NewMark>,
    unmatched: Vec<UnmatchedName>,
    /// Files and hand-ins that could not be read.
    problems: Vec<Problem>,
    /// What may be an answer, and was not marked.
    warnings: Vec<String>,
    notes: Vec<String>,
    /// Whether any of these pupils has more than one paper.
    has_repeats: bool,
    sheets: Vec<SheetReading>,
}

#[derive(Serialize, TS)]
struct NewMark {
    name: String,
    mark: SheetScore,
    before: Option<usize>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct UnmatchedName {
    written: String,
    place: String,
    answers: usize,
    /// The numbers of the likeliest pupils' sheets.
    candidates: Vec<u32>,
    is_shared: bool,
}

impl PageCall for MarkWork {
    type Reply = Review;

    fn call(self, page: &mut Page) -> Result<Review, Problem> {
        let (folder, MarkingJob { files, names, counts }) =
            (ClassFolder::open(&self.class, page)?, self.job);
        let (assignment, path) = (folder.homework(&self.file)?, folder.path);
        let (rules, budget) = (assignment.rule_set(page.loader())?, page.budget());
        let puzzle = puzzle(&rules, &budget);
        let Dropped { pages, mut problems, mut notes } =
            read_uploads(files, assignment.is_numbered(), puzzle)?;
        let choice = |ChosenName { written, place, sheet }| NameChoice {
            written: Some(written),
            place: Some(place),
            sheet,
        };
        let marking = Marking {
            choices: &Vec::from_iter(names.into_iter().map(choice)),
            counts: counts.map(|counts| match counts {
                CountedPaper::First => Submission::First,
                CountedPaper::Last => Submission::Last,
            }),
            is_late: self.is_late,
            records: self.records,
        };
        let Marked { papers, changes, .. } = page.with_context(&Options::default(), |context| {
            let file = homework_file(context.host, &path, &self.file);
            marking.run(&pages, (&file, &assignment), puzzle, context)
        })?;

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
        notes.extend(papers.notes.iter().map(|note| sentence(&note.to_string())));
        problems.extend(papers.refused.iter().map(|refused| Diagnostic::from(refused).into()));
        let unmatched = |Unmatched { written, place, answers, candidates, is_shared, .. }| {
            UnmatchedName { written, place, answers, candidates, is_shared }
        };
        let new_mark = |MarkChange { sheet, name, before, after, out_of, is_late, .. }| NewMark {
            name,
            mark: SheetScore { sheet, score: Some(after), out_of, is_late },
            before,
        };
        Ok(Review {
            has_repeats: changes.iter().any(|change| change.papers > 1),
            marked: changes.into_iter().map(new_mark).collect(),
            unmatched: papers.unmatched.into_iter().map(unmatched).collect(),
            problems,
            warnings,
            notes,
            sheets: pages.iter().map(SheetReading::new).collect(),
        })
    }
}

/// The report on the stored marks, or only each pupil's feedback card, as a page to print.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PrintReport {
    class: String,
    file: String,
    only_feedback: bool,
    /// Whether feedback gives the corrected answer.
    corrects: bool,
}

impl PageCall for PrintReport {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let (assignment, budget) =
            (ClassFolder::open(&self.class, page)?.homework(&self.file)?, page.budget());
        let rules = assignment.rule_set(page.loader())?;
        let origin = Arc::new(SheetOrigin::new(Path::new(&assignment.title), None));
        let book = Marks::default().into_book(&assignment, &origin, puzzle(&rules, &budget))?;
        Ok(if self.only_feedback {
            documents::feedback_page(&book, self.corrects)
        } else {
            documents::report(&book, self.corrects)?
        })
    }
}
