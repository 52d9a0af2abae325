//! One table, in each of the six formats.

mod latex;
mod widths;

use std::borrow::Cow;

use maud::{Markup as Html, html};

use super::{TermStyle, Tone, escape, html, json, text};
use crate::{
    app::output::{Cell, Format, Table},
    lang::syntax::{Markup, Printer},
};

impl Table {
    /// The table's lines, with no line ending after the last.
    pub fn render(&self, format: Format, style: TermStyle) -> String {
        match format {
            Format::Text => self.text(style),
            Format::Json => self.json(),
            Format::Csv => self.csv(),
            Format::Markdown => self.markdown(),
            Format::Latex => latex::write(self, &self.aligned('l', 'r')),
            Format::Html => {
                html::page(&self.title, "", html! { h1 { (self.title) } (self.html_element()) })
            }
        }
    }

    /// For each column, `right` if it holds only numbers, and otherwise `left`.
    fn aligned<T: Copy>(&self, left: T, right: T) -> Vec<T> {
        let is_text = |cell: &Cell| !matches!(cell, Cell::Empty | Cell::Value(_) | Cell::Count(_));
        let align = |column: usize| {
            if self.rows.iter().any(|row| is_text(&row[column])) { left } else { right }
        };
        (0..self.headings.len()).map(align).collect()
    }

    /// The headings and then each row, with every cell written by `write`.
    fn written(&self, write: impl Fn(&Cell) -> String) -> impl Iterator<Item = Vec<String>> {
        let headings =
            self.headings.iter().map(|heading| write(&Cell::Text(heading.clone()))).collect();
        std::iter::once(headings)
            .chain(self.rows.iter().map(move |row| row.iter().map(&write).collect()))
    }

    fn text(&self, style: TermStyle) -> String {
        const GAP: &str = "  ";
        let rows: Vec<_> =
            self.written(|cell| style.spell(&text::safe(&cell.text())).into_owned()).collect();
        let widest =
            |column: usize| rows.iter().map(|row| text::width(&row[column])).max().unwrap_or(0);
        let mut widths: Vec<usize> = (0..self.headings.len()).map(widest).collect();
        let room = style.width.saturating_sub(GAP.len() * widths.len().saturating_sub(1));
        widths::shrink(&mut widths, room);
        let is_right = self.aligned(false, true);
        let mut lines = Vec::with_capacity(rows.len());
        for (index, row) in rows.iter().enumerate() {
            let cells: Vec<_> =
                row.iter().zip(&widths).map(|(cell, &width)| wrapped(cell, width)).collect();
            for depth in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let mut line = String::new();
                for ((cell, width), &is_right) in cells.iter().zip(&widths).zip(&is_right) {
                    let piece = cell.get(depth).map_or("", AsRef::as_ref);
                    let padding = " ".repeat(width.saturating_sub(text::width(piece)));
                    line.extend(if is_right {
                        [&padding, piece, GAP]
                    } else {
                        [piece, &padding, GAP]
                    });
                }
                line.truncate(line.trim_end().len());
                lines.push(if index == 0 { style.paint(Tone::Strong, line) } else { line });
            }
        }
        lines.join("\n")
    }

    fn json(&self) -> String {
        let mut lines = Vec::new();
        // Texts and counts cannot fail to be written to memory.
        let _ = json::write_lines(self, &mut |line| {
            lines.push(line.to_owned());
            Ok(())
        });
        lines.join("\n")
    }

    fn csv(&self) -> String {
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        let field = |cell: &Cell| match cell {
            Cell::Text(_) | Cell::Code(_) | Cell::Expr(_) => escape::spreadsheet(&cell.text()),
            _ => cell.text().into_owned(),
        };
        // Rows of one length cannot fail to be written to memory.
        let _ = self.written(field).try_for_each(|row| writer.write_record(row));
        drop(writer);
        String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned()
    }

    fn markdown(&self) -> String {
        let cell = |cell: &Cell| match cell {
            Cell::Code(_) | Cell::Expr(_) => escape::markdown_code(&cell.text()),
            _ => escape::markdown(&cell.text()),
        };
        let mut lines: Vec<_> =
            self.written(cell).map(|row| format!("| {} |", row.join(" | "))).collect();
        lines.insert(1, format!("|{}|", self.aligned("---", "--:").join("|")));
        lines.join("\n")
    }

    /// The `<table>` alone, to be a part of a page.
    pub fn html_element(&self) -> Html {
        let classes = self.aligned(None, Some("number"));
        let cell = |cell: &Cell| match cell {
            Cell::Code(code) => html! { code { (code) } },
            Cell::Expr(expr) => html::math(&Printer::new(Markup::MathMl).print(expr)),
            _ => html! { (cell.text()) },
        };
        html! {
            table {
                thead { tr {
                    @for (heading, class) in self.headings.iter().zip(&classes) {
                        th class=[class] { (heading) }
                    }
                } }
                tbody {
                    @for row in &self.rows {
                        tr { @for (one, class) in row.iter().zip(&classes) { td class=[class] { (cell(one)) } } } "\n"
                    }
                }
            }
        }
    }
}

fn wrapped(cell: &str, width: usize) -> Vec<Cow<'_, str>> {
    if text::width(cell) <= width { vec![cell.into()] } else { textwrap::wrap(cell, width) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hostile(format: Format) -> String {
        let mut table = Table::new("<t>", ["name", "answer", "value"]);
        table.push([
            Cell::Text("=A1|<b>\u{1b}[2J".into()),
            Cell::Code("4^4|4%".into()),
            Cell::Value("-4".into()),
        ]);
        table.render(format, TermStyle::PLAIN)
    }

    #[test]
    fn text_stays_text_in_every_format() {
        assert!(hostile(Format::Text).ends_with("=A1|<b>�[2J  4^4|4%     -4"));
        assert!(hostile(Format::Csv).ends_with("'=A1|<b>�[2J,4^4|4%,-4"));
        assert!(hostile(Format::Markdown).ends_with(r"| =A1\|&lt;b&gt;�\[2J | `4^4\|4%` | -4 |"));
        assert!(hostile(Format::Latex).contains(r"\texttt{4\textasciicircum{}4\textbar{}4\%}"));
        assert!(hostile(Format::Html).contains("<td>=A1|&lt;b&gt;�[2J</td>"));
    }

    #[test]
    fn an_expression_is_typeset_where_the_format_can() {
        let reading =
            crate::lang::syntax::Reader::new(Default::default()).expression("-4/4").unwrap();
        let mut table = Table::new("", ["answer"]);
        table.push([Cell::Expr(reading.expr)]);
        let shows = |format, text: &str| table.render(format, TermStyle::PLAIN).contains(text);
        assert!(shows(Format::Latex, r"$\frac{-4}{4}$") && shows(Format::Html, "<mfrac>"));
        assert!(shows(Format::Markdown, "`-4/4`") && shows(Format::Csv, "'-4/4"));
    }

    #[test]
    fn a_wide_table_wraps_to_fit_and_loses_nothing() {
        let mut table = Table::new("", ["a", "b"]);
        table.push([Cell::Code("4+".repeat(60)), Cell::Text("word ".repeat(30))]);
        let text = table.render(Format::Text, TermStyle::PLAIN);
        assert!(text.lines().all(|line| line.len() <= 80), "{text}");
        assert_eq!((text.matches('4').count(), text.matches("word").count()), (60, 30));
    }
}
