//! The published fields of a mark book: a line for each pupil.

use serde::{Serialize, Serializer};

use super::{ClassMarks, tables::slip_list};
use crate::{
    app::output::as_object,
    school::classroom::{Assignment, MarkBook, PupilSheet},
};

#[derive(Serialize)]
struct PupilRecord<'a> {
    author: &'a str,
    group: Option<&'a String>,
    score: usize,
    targets: usize,
    /// `None` for an assignment that the pupil was not given.
    assignments: Vec<Option<MarkRecord<'a>>>,
    left: bool,
}

#[derive(Serialize)]
struct MarkRecord<'a> {
    title: &'a str,
    handed_in: bool,
    late: bool,
    score: usize,
    targets: usize,
    #[serde(serialize_with = "as_object")]
    slips: Vec<(&'static str, usize)>,
}

impl<'a> MarkRecord<'a> {
    fn new(assignment: &'a Assignment, sheet: &PupilSheet) -> Self {
        Self {
            title: &assignment.title,
            handed_in: sheet.work.is_handed_in(),
            late: sheet.work.is_late(),
            score: sheet.score().unwrap_or(0),
            targets: sheet.questions.len(),
            slips: sheet
                .work
                .slips()
                .into_iter()
                .map(|(slip, count)| (slip.key(), count))
                .collect(),
        }
    }
}

impl Serialize for ClassMarks {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let book = &MarkBook::new(&self.assignments);
        if self.lists_slips {
            return slip_list(book).serialize(to);
        }
        to.collect_seq(book.rows.iter().map(|row| {
            let sheets = book.assignments.iter().zip(&row.sheets);
            let marks = sheets.map(|(work, sheet)| sheet.map(|it| MarkRecord::new(work, it)));
            PupilRecord {
                author: &row.pupil.name,
                group: Some(&row.pupil.group).filter(|group| !group.is_empty()),
                score: row.score(),
                targets: row.out_of(),
                assignments: marks.collect(),
                left: row.pupil.has_left,
            }
        }))
    }
}
