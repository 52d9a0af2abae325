//! A mark book in the format that was asked for.

use serde_json::{Map, Value, json};

use super::{
    mark_book::{absences, class_slips, marks, pupil_slips, spreadsheet},
    mark_book_page::page,
};
use crate::{
    app::{
        output::{Failure, Format},
        render::{Renderer, Tone, text},
    },
    school::classroom::{Assignment, MarkBook, MarkBookRow, PupilSheet},
};

pub(super) fn show(book: &MarkBook<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    match out.format() {
        Format::Json => book.rows.iter().try_for_each(|row| out.print_json(&row_json(book, row))),
        Format::Csv => out.print_table(&spreadsheet(book)),
        Format::Html => out.print_verbatim(&page(book)),
        Format::Text | Format::Markdown | Format::Latex => {
            out.print_table(&marks(book))?;
            for table in [absences(book), class_slips(book), pupil_slips(book)] {
                if table.rows.is_empty() {
                    continue;
                }
                let heading = out.style().paint(Tone::Strong, text::safe(&table.title));
                match out.format() {
                    Format::Text => out.print(&format!("\n{heading}"))?,
                    Format::Markdown => out.print_verbatim(&format!("\n## {}\n", table.title))?,
                    _ => out.print_verbatim(&format!("\n\\subsection*{{{}}}", table.title))?,
                }
                out.print_table(&table)?;
            }
            Ok(())
        }
    }
}
fn row_json(book: &MarkBook<'_>, row: &MarkBookRow<'_>) -> Value {
    let mark = |(assignment, sheet): (&Assignment, &Option<&PupilSheet>)| {
        let sheet = (*sheet)?;
        let slips = sheet.work.iter().flat_map(|work| work.slips());
        let slips: Map<_, _> =
            slips.map(|(slip, count)| (slip.key().into(), count.into())).collect();
        Some(json!({
            "title": assignment.title,
            "handed_in": sheet.work.is_some(),
            "late": sheet.is_late(),
            "score": sheet.score().unwrap_or(0),
            "targets": sheet.questions.len(),
            "slips": slips,
        }))
    };
    json!({
        "author": row.pupil.name,
        "group": Some(&row.pupil.group).filter(|group| !group.is_empty()),
        "score": row.score(),
        "targets": row.out_of(),
        "assignments": book.assignments.iter().zip(&row.sheets).map(mark).collect::<Vec<_>>(),
    })
}
