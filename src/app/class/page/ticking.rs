//! Marking paper by ticking a grid of pupils by questions.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{folder::ClassFolder, phrase::PhraseView, reading::puzzle};
use crate::{
    app::page::{Page, PageCall, Problem},
    school::{
        classroom::{PupilSheet, Tick},
        teach::worksheet::Problem as KeyedQuestion,
    },
};

#[derive(Deserialize, TS)]
pub(crate) struct ShowTicks {
    class: String,
    file: String,
}

#[derive(Serialize, TS)]
pub(crate) struct TickRow {
    sheet: u32,
    name: String,
    questions: Vec<TickCell>,
}

#[derive(Serialize, TS)]
struct TickCell {
    asked: PhraseView,
    answer: PhraseView,
    tick: Tick,
    /// Whether it is right by what was handed in on a screen, if it was answered there.
    typed: Option<bool>,
}

impl PageCall for ShowTicks {
    type Reply = Vec<TickRow>;

    fn call(self, page: &mut Page) -> Result<Vec<TickRow>, Problem> {
        let (assignment, budget) =
            (ClassFolder::open(&self.class, page)?.homework(&self.file)?, &page.budget());
        let rules = &assignment.rule_set(page.loader())?;
        let cell = |((keyed, tick), typed): ((KeyedQuestion, Tick), _)| TickCell {
            asked: PhraseView::new(&keyed.question.asked()),
            answer: PhraseView::new(&keyed.answer),
            tick,
            typed,
        };
        let row = |sheet: &PupilSheet| {
            let problems = sheet.worksheet(assignment.kind, rules, budget).problems.into_iter();
            let questions =
                problems.zip(sheet.ticks()).zip(sheet.typed_verdicts()).map(cell).collect();
            TickRow { sheet: sheet.number, name: sheet.pupil.name.clone(), questions }
        };
        Ok(assignment.expected().map(row).collect())
    }
}

/// Gives the same tick to some questions of one pupil's sheet.
#[derive(Deserialize, TS)]
pub(crate) struct TickAnswers {
    class: String,
    file: String,
    sheet: u32,
    /// Their places on the sheet, from 0.
    questions: Vec<usize>,
    tick: Tick,
}

impl PageCall for TickAnswers {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        ClassFolder::open(&self.class, page)?.change_homework(&self.file, |assignment| {
            let (rules, budget) = (assignment.rule_set(page.loader())?, page.budget());
            let sheet = assignment.sheet_mut(self.sheet)?;
            self.questions
                .iter()
                .for_each(|&at| sheet.tick(at, &self.tick, puzzle(&rules, &budget)));
            Ok(())
        })
    }
}
