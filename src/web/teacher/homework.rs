//! One homework, as its teacher sees it.

use std::{path::Path, sync::Arc};

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{phrase::PhraseView, reading::puzzle};
use crate::{
    app::render::text::capitalised,
    school::{
        classroom::{
            Assignment, Handout, MarkBook, PupilSheet, SlipCounts, Support, recorded_entries,
        },
        marking::class::{Entry, Origin},
    },
    web::{
        engine::Engine,
        view::{Problem, Reply, reply, sentence},
    },
};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) struct HomeworkSummary {
    pub file: String,
    pub title: String,
    /// Such as "Make each target".
    task: String,
    set: usize,
    handed_in: usize,
    /// The class's average.
    percent: Option<usize>,
}

impl HomeworkSummary {
    pub fn new(file: String, assignment: &Assignment) -> Self {
        Self {
            file,
            title: assignment.title.clone(),
            task: assignment.kind.title().to_owned(),
            set: assignment.sheets.len(),
            handed_in: assignment.handed_in(),
            percent: assignment.percent(),
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) struct Score {
    /// Absent if nothing was handed in.
    score: Option<usize>,
    out_of: usize,
    is_late: bool,
}

impl Score {
    pub fn new(sheet: &PupilSheet) -> Self {
        Self { score: sheet.score(), out_of: sheet.questions.len(), is_late: sheet.is_late() }
    }
}

/// Each list has a number for each homework.
#[derive(Serialize, Tsify)]
pub(super) struct SlipRow {
    title: String,
    answers: Vec<usize>,
    pupils: Vec<usize>,
}

impl SlipRow {
    pub fn all(slips: Vec<SlipCounts>) -> Vec<Self> {
        let row = |it: SlipCounts| Self {
            title: capitalised(&it.title()),
            answers: it.answers,
            pupils: it.pupils,
        };
        slips.into_iter().map(row).collect()
    }
}

#[derive(Serialize, Tsify)]
pub(super) struct PupilMarks {
    name: String,
    group: String,
    /// One for each homework; absent where the pupil was not set it.
    marks: Vec<Option<Score>>,
    total: Score,
    slips: Vec<SlipRow>,
}

impl PupilMarks {
    pub fn all(book: &MarkBook<'_>) -> Vec<Self> {
        let rows = book.rows.iter().map(|row| Self {
            name: row.pupil.name.clone(),
            group: row.pupil.group.clone(),
            marks: row.sheets.iter().map(|sheet| sheet.map(Score::new)).collect(),
            total: Score { score: Some(row.score()), out_of: row.out_of(), is_late: false },
            slips: SlipRow::all(row.slips()),
        });
        rows.collect()
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HomeworkView {
    summary: HomeworkSummary,
    has_feedback: bool,
    has_hints: bool,
    pupils: Vec<PupilMarks>,
    slips: Vec<SlipRow>,
}

#[derive(Serialize, Tsify)]
pub struct PupilWork(Vec<AnsweredQuestion>);

#[derive(Serialize, Tsify)]
struct AnsweredQuestion {
    /// Absent for the answers that fit no question.
    asked: Option<PhraseView>,
    answers: Vec<GivenAnswer>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct GivenAnswer {
    text: String,
    is_correct: bool,
    feedback: Vec<String>,
}

#[wasm_bindgen]
impl Engine {
    /// The homework in `file`, with its marks.
    pub fn homework(&self, class: &str, file: String) -> Reply<HomeworkView> {
        let assignments = [self.assignment(class, &file)?];
        let (book, [assignment]) = (MarkBook::new(&assignments), &assignments);
        reply(HomeworkView {
            summary: HomeworkSummary::new(file, assignment),
            has_feedback: assignment.support.feedback,
            has_hints: assignment.support.hints,
            pupils: PupilMarks::all(&book),
            slips: SlipRow::all(book.slips()),
        })
    }

    /// Stores the help that pupils are to get, and gives the text of what they are given.
    pub fn handout(
        &mut self,
        class: &str,
        file: &str,
        feedback: bool,
        hints: bool,
    ) -> Result<String, Problem> {
        let support = Support { feedback, hints };
        Ok(Handout::of(&self.change_assignment(class, file, |it| it.support = support)?).to_toml())
    }

    /// The questions and the marked answers of the pupil at `place`.
    #[wasm_bindgen(js_name = pupilWork)]
    pub fn pupil_work(&self, class: &str, file: &str, place: usize) -> Reply<PupilWork> {
        let (assignment, budget) = (self.assignment(class, file)?, &self.budget());
        let (rules, origin) =
            (assignment.rule_set(self.loader())?, Arc::new(Origin::new(Path::new(file), None)));
        let Some(sheet) = assignment.sheets.get(place) else { return reply(PupilWork(Vec::new())) };
        let mut entries =
            recorded_entries(sheet, &origin, puzzle(&rules, budget)).unwrap_or_default();
        let given = |entry: Entry| {
            let feedback = entry.fault().map(|fault| fault.feedback(true));
            let feedback =
                feedback.iter().chain(entry.notes()).map(|words| sentence(words)).collect();
            GivenAnswer { is_correct: entry.is_correct(), text: entry.expression.into(), feedback }
        };
        let mut questions = Vec::new();
        for (label, question) in sheet.labels().zip(&sheet.questions) {
            let answers = entries.extract_if(.., |entry| entry.target.as_ref() == Some(&label));
            let asked = Some(PhraseView::new(&question.asked()));
            questions.push(AnsweredQuestion { asked, answers: answers.map(given).collect() });
        }
        if !entries.is_empty() {
            questions.push(AnsweredQuestion {
                asked: None,
                answers: entries.into_iter().map(given).collect(),
            });
        }
        reply(PupilWork(questions))
    }

    /// Says whether the work of the pupil at `place` was late.
    #[wasm_bindgen(js_name = setLate)]
    pub fn set_late(
        &mut self,
        class: &str,
        file: &str,
        place: usize,
        is_late: bool,
    ) -> Result<(), Problem> {
        let change = |it: &mut Assignment| {
            it.sheets.iter_mut().skip(place).take(1).for_each(|sheet| sheet.set_late(is_late))
        };
        self.change_assignment(class, file, change).map(drop)
    }
}

impl Engine {
    pub(super) fn change_assignment(
        &mut self,
        class: &str,
        file: &str,
        change: impl FnOnce(&mut Assignment),
    ) -> Result<Assignment, Problem> {
        let changed = self.assignment_file(class, file)?.update(None, &self.budget(), change)?;
        self.publish_files();
        Ok(changed)
    }
}
