//! One homework, as its teacher sees it.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    folder::ClassFolder,
    mark_book::{HomeworkSummary, SheetScore, SlipRow},
    phrase::PhraseView,
    pupil::SteppedQuestion,
    reading::puzzle,
};
use crate::{
    app::page::{Page, PageCall, Problem, sentence},
    lang::rules::Targets,
    school::{
        classroom::{MarkBook, MarkBookRow, MarkedAnswer, Support, feedback_on},
        marking::class::{BookEntry, SheetOrigin},
    },
};

#[derive(Deserialize, TS)]
pub(crate) struct ShowHomework {
    class: String,
    file: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct HomeworkView {
    /// Whether anything has been handed in, even if it does not count.
    has_papers: bool,
    summary: HomeworkSummary,
    support: Support,
    /// Whether any question can be worked step by step.
    can_step: bool,
    pupils: Vec<HomeworkRow>,
    slips: Vec<SlipRow>,
    /// The pupils of the class who have no sheet.
    joiners: Vec<String>,
}

#[derive(Serialize, TS)]
struct HomeworkRow {
    name: String,
    group: String,
    mark: SheetScore,
    slips: Vec<SlipRow>,
}

impl PageCall for ShowHomework {
    type Reply = HomeworkView;

    fn call(self, page: &mut Page) -> Result<HomeworkView, Problem> {
        let folder = ClassFolder::open(&self.class, page)?;
        let (assignments, class) = ([folder.homework(&self.file)?], folder.class()?);
        let (book, [assignment]) = (MarkBook::new(&assignments), &assignments);
        let row = |row: &MarkBookRow<'_>| {
            let (name, group) = (row.pupil.name.clone(), row.pupil.group.clone());
            Some(HomeworkRow {
                name,
                group,
                mark: SheetScore::new(row.sheets[0]?),
                slips: SlipRow::all(row.slips()),
            })
        };
        Ok(HomeworkView {
            has_papers: assignment.has_papers(),
            summary: HomeworkSummary::new(self.file, assignment),
            support: assignment.support,
            can_step: assignment
                .sheets
                .iter()
                .flat_map(|it| &it.questions)
                .any(|it| SteppedQuestion::of(it).is_some()),
            pupils: book.rows.iter().filter_map(row).collect(),
            slips: SlipRow::all(book.slips()),
            joiners: assignment.joiners(&class).into_iter().map(|it| it.name.clone()).collect(),
        })
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct ChangeHomework {
    class: String,
    file: String,
    change: HomeworkChange,
}

/// `sheet` is the number of a pupil's sheet.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum HomeworkChange {
    Support {
        support: Support,
    },
    /// Gives a sheet to each pupil who has joined the class since.
    GiveToJoiners,
    Late {
        sheet: u32,
        is_late: bool,
    },
    /// Says whether the paper at this place in [`PupilWork::papers`] counts.
    Count {
        sheet: u32,
        paper: usize,
        counts: bool,
    },
    /// The teacher's own verdict on an answer.
    Overrule {
        sheet: u32,
        label: Option<String>,
        text: String,
        is_right: bool,
    },
}

impl PageCall for ChangeHomework {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        let folder = ClassFolder::open(&self.class, page)?;
        folder.change_homework(&self.file, |assignment| {
            match self.change {
                HomeworkChange::Support { support } => assignment.support = support,
                HomeworkChange::GiveToJoiners => {
                    let rules = assignment.rule_set(page.loader())?;
                    assignment.give_sheets(&folder.class()?, 0, &rules, &page.budget())?;
                }
                HomeworkChange::Late { sheet, is_late } => {
                    assignment.sheet_mut(sheet)?.work.set_late(is_late)
                }
                HomeworkChange::Count { sheet, paper, counts } => {
                    assignment
                        .sheet_mut(sheet)?
                        .work
                        .choose(|place| (place == paper).then_some(counts));
                }
                HomeworkChange::Overrule { sheet, label, text, is_right } => {
                    let label = label.as_deref().map(Targets::parse_one).transpose()?;
                    assignment.sheet_mut(sheet)?.work.overrule(label.as_ref(), &text, is_right);
                }
            }
            Ok(())
        })
    }
}

/// One pupil's questions and marked answers.
#[derive(Deserialize, TS)]
pub(crate) struct ShowPupilWork {
    class: String,
    file: String,
    sheet: u32,
}

#[derive(Serialize, TS)]
pub(crate) struct PupilWork {
    questions: Vec<AnsweredQuestion>,
    /// All that was handed in, the oldest first.
    papers: Vec<PaperSummary>,
}

#[derive(Serialize, TS)]
struct AnsweredQuestion {
    /// Absent for the answers that fit no question.
    asked: Option<PhraseView>,
    answers: Vec<GivenAnswer>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct GivenAnswer {
    label: Option<String>,
    /// Empty for a tick or a cross.
    text: String,
    is_correct: bool,
    feedback: Vec<String>,
    first_try: Option<String>,
    hints: u32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct PaperSummary {
    answers: usize,
    counts: bool,
    is_late: bool,
    is_ticked: bool,
}

impl PageCall for ShowPupilWork {
    type Reply = PupilWork;

    fn call(self, page: &mut Page) -> Result<PupilWork, Problem> {
        let (assignment, budget) =
            (ClassFolder::open(&self.class, page)?.homework(&self.file)?, &page.budget());
        let (rules, sheet) = (assignment.rule_set(page.loader())?, assignment.sheet(self.sheet)?);
        let origin = Arc::new(SheetOrigin::new(Path::new(&self.file), None));
        let mut answers = feedback_on(sheet, &origin, puzzle(&rules, budget));
        let mut questions = Vec::new();
        for (label, question) in sheet.labels().zip(&sheet.questions) {
            let its = answers.extract_if(.., |(answer, _)| answer.label.as_ref() == Some(&label));
            let asked = Some(PhraseView::new(&question.asked()));
            questions
                .push(AnsweredQuestion { asked, answers: its.map(GivenAnswer::new).collect() });
        }
        if !answers.is_empty() {
            questions.push(AnsweredQuestion {
                asked: None,
                answers: answers.into_iter().map(GivenAnswer::new).collect(),
            });
        }
        let papers = sheet.work.papers.iter().map(|paper| PaperSummary {
            answers: paper.answers.len(),
            counts: !paper.is_left_out,
            is_late: paper.is_late,
            is_ticked: paper.is_ticked,
        });
        Ok(PupilWork { questions, papers: papers.collect() })
    }
}

impl GivenAnswer {
    fn new((answer, entry): (&MarkedAnswer, BookEntry)) -> Self {
        let fault =
            entry.fault().filter(|_| !answer.text.is_empty()).map(|fault| fault.feedback(true));
        Self {
            label: answer.label.as_ref().map(ToString::to_string),
            text: answer.text.clone(),
            is_correct: entry.is_correct(),
            feedback: fault.iter().chain(entry.notes()).map(|words| sentence(words)).collect(),
            first_try: answer.first_try.clone(),
            hints: answer.hints,
        }
    }
}
