//! A class's homework, side by side.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{error::TeacherError, folder::ClassFolder};
use crate::{
    app::{
        class::markbook::ClassMarks,
        output::Format,
        page::{Page, PageCall, Problem},
        render::text::capitalised,
        state::Options,
    },
    school::classroom::{Assignment, MarkBook, MarkBookRow, PupilSheet, SlipCounts},
};

/// All the homework of a class that can be read.
#[derive(Deserialize, TS)]
pub(crate) struct ShowMarkBook {
    class: String,
}

#[derive(Serialize, TS)]
pub(crate) struct MarkBookView {
    homeworks: Vec<HomeworkSummary>,
    pupils: Vec<PupilMarks>,
    slips: Vec<SlipRow>,
    /// Why some homework is left out.
    problems: Vec<Problem>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct HomeworkSummary {
    file: String,
    title: String,
    /// Such as "Make each target".
    task: String,
    set: usize,
    handed_in: usize,
    /// The class's average.
    percent: Option<usize>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct PupilMarks {
    name: String,
    group: String,
    has_left: bool,
    /// One for each homework; absent where the pupil was not set it.
    marks: Vec<Option<SheetScore>>,
    score: usize,
    out_of: usize,
    slips: Vec<SlipRow>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct SheetScore {
    /// The number of the sheet.
    pub sheet: u32,
    /// Absent if nothing was handed in.
    pub score: Option<usize>,
    pub out_of: usize,
    pub is_late: bool,
}

/// Each list has a number for each homework.
#[derive(Serialize, TS)]
pub(super) struct SlipRow {
    title: String,
    answers: Vec<usize>,
    pupils: Vec<usize>,
}

impl HomeworkSummary {
    pub fn new(file: String, assignment: &Assignment) -> Self {
        Self {
            file,
            title: assignment.title.clone(),
            task: assignment.kind.title().to_owned(),
            set: assignment.expected().count(),
            handed_in: assignment.handed_in(),
            percent: assignment.percent(),
        }
    }
}

impl PupilMarks {
    fn new(row: &MarkBookRow<'_>) -> Self {
        Self {
            name: row.pupil.name.clone(),
            group: row.pupil.group.clone(),
            has_left: row.pupil.has_left,
            marks: row.sheets.iter().map(|sheet| sheet.map(SheetScore::new)).collect(),
            score: row.score(),
            out_of: row.out_of(),
            slips: SlipRow::all(row.slips()),
        }
    }
}

impl SheetScore {
    pub fn new(sheet: &PupilSheet) -> Self {
        let (out_of, is_late) = (sheet.questions.len(), sheet.work.is_late());
        Self { sheet: sheet.number, score: sheet.score(), out_of, is_late }
    }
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

impl PageCall for ShowMarkBook {
    type Reply = MarkBookView;

    fn call(self, page: &mut Page) -> Result<MarkBookView, Problem> {
        let (mut homeworks, mut assignments, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        for (file, read) in ClassFolder::open(&self.class, page)?.homeworks() {
            match read {
                Ok(assignment) => {
                    homeworks.push(HomeworkSummary::new(file, &assignment));
                    assignments.push(assignment);
                }
                Err(error) => problems
                    .push(TeacherError::Unreadable { file: &file, cause: error.into() }.into()),
            }
        }
        let book = MarkBook::new(&assignments);
        let pupils = book.rows.iter().map(PupilMarks::new).collect();
        Ok(MarkBookView { homeworks, pupils, slips: SlipRow::all(book.slips()), problems })
    }
}

/// What `markbook` prints, as CSV or else as a page.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PrintMarkBook {
    class: String,
    is_csv: bool,
}

impl PageCall for PrintMarkBook {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let assignments = ClassFolder::open(&self.class, page)?
            .homeworks()
            .filter_map(|(_, read)| read.ok())
            .collect();
        let marks = ClassMarks { assignments, lists_slips: false };
        let format = if self.is_csv { Format::Csv } else { Format::Html };
        page.with_context(&Options::default(), |context| context.printed(&marks, format))
    }
}
