//! A mark book in the format that was asked for.

use super::{
    ClassMarks,
    html::page,
    tables::{absences, class_slips, marks, pupil_slips, slip_list, spreadsheet},
};
use crate::{
    app::{
        command::Response,
        output::{Failure, Format},
        render::{Renderer, TermStyle, Tone, text},
    },
    school::classroom::MarkBook,
};

impl Response for ClassMarks {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let book = &MarkBook::new(&self.assignments);
        match out.format() {
            Format::Csv => {
                let table = if self.lists_slips { slip_list(book) } else { spreadsheet(book) };
                let csv = table.render(Format::Csv, TermStyle::PLAIN);
                // Excel reads accents only after a byte order mark, which programs do not expect.
                out.print_verbatim(&if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") })
            }
            _ if self.lists_slips => out.print_table(&slip_list(book)),
            Format::Html => out.print_verbatim(&page(book)),
            _ => print_tables(book, out),
        }
    }
}

fn print_tables(book: &MarkBook<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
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
