//! A table as LaTeX that can be pasted into any document, since it needs no package.
//!
//! A `tabular` cannot break, so a long table is written as several, each with the headings. A wide
//! one is set in smaller type, wraps its long cells, and at last carries columns over to more tables.

use super::widths::{MIN_WRAPPED, shrink};
use crate::{
    app::{
        output::{Cell, Table},
        render::{escape, text},
    },
    lang::syntax::{Markup, Printer},
};

/// A size of type, with its lengths in digits. They hold for the standard `article` at any size.
#[derive(Clone, Copy)]
struct Setting {
    line_width: usize,
    /// The space between two columns.
    gap: usize,
    commands: &'static str,
}

const NORMAL: Setting = Setting { line_width: 66, gap: 3, commands: "" };
const SMALL: Setting =
    Setting { line_width: 76, gap: 1, commands: r"\footnotesize\setlength{\tabcolsep}{.3em}" };

/// Two tables of this many lines fit on a page.
const MAX_LINES: usize = 18;

/// `alignments` has `l` or `r` for each column.
pub(super) fn write(table: &Table, alignments: &[char]) -> String {
    let headings = Vec::from_iter(table.headings.iter().cloned().map(Cell::Text));
    let rows = || std::iter::once(&headings).chain(&table.rows);
    let widest = |column: usize| rows().map(|row| width(&row[column])).max().unwrap_or(0).max(1);
    let natural = Vec::from_iter((0..headings.len()).map(widest));
    let mut tabulars = Vec::new();
    let fits = natural.iter().map(|width| width + NORMAL.gap).sum::<usize>() <= NORMAL.line_width;
    let setting = if fits { NORMAL } else { SMALL };
    // Where room is short, a column of nothing gives way.
    let is_kept = |&column: &usize| {
        fits || table.rows.is_empty() || table.rows.iter().any(|row| width(&row[column]) > 0)
    };
    for columns in column_groups((0..natural.len()).filter(is_kept), &natural, setting) {
        let mut widths = Vec::from_iter(columns.iter().map(|&column| natural[column]));
        shrink(&mut widths, setting.line_width.saturating_sub(setting.gap * columns.len()));
        let write_row = |row: &Vec<Cell>| {
            let cells = columns.iter().zip(&widths).map(|(&column, &room)| (&row[column], room));
            let lines = cells.clone().map(|(cell, room)| width(cell).div_ceil(room)).max();
            let cells = Vec::from_iter(cells.map(|(cell, room)| write_cell(cell, room, setting)));
            let has_fraction = cells.iter().any(|cell| cell.contains(r"\frac"));
            let space = if has_fraction { "[.5ex]" } else { "" };
            (format!("{} \\\\{space}\n", cells.join(" & ")), lines.unwrap_or(0).max(1))
        };
        let alignments: String = columns.iter().map(|&column| alignments[column]).collect();
        let start =
            format!("\\begin{{tabular}}{{{alignments}}}\n{}\\hline\n", write_row(&headings).0);
        let bodies = row_groups(table.rows.iter().map(write_row));
        tabulars.extend(bodies.iter().map(|body| format!("{start}{body}\\end{{tabular}}")));
    }
    match &tabulars[..] {
        [only] if fits => only.clone(),
        all => {
            let all = all.join("\n\n\\bigskip\\noindent\n");
            format!("{{{}\\noindent\n{all}\\par\\bigskip}}", setting.commands)
        }
    }
}

/// The columns of each table. The first says whose row it is, so every table has it.
fn column_groups(
    mut columns: impl Iterator<Item = usize>,
    widths: &[usize],
    setting: Setting,
) -> Vec<Vec<usize>> {
    let Some(first) = columns.next() else { return Vec::new() };
    let least = |&column: &usize| widths[column].min(MIN_WRAPPED) + setting.gap;
    let mut groups = vec![vec![first]];
    for column in columns {
        let fits = |group: &[usize]| {
            group.iter().chain([&column]).map(least).sum::<usize>() <= setting.line_width
        };
        match groups.last_mut() {
            Some(group) if fits(group) => group.push(column),
            _ => groups.push(vec![first, column]),
        }
    }
    groups
}

/// Joins rows, each given with the lines that it takes, into the bodies of tables.
fn row_groups(rows: impl Iterator<Item = (String, usize)>) -> Vec<String> {
    let (mut bodies, mut body, mut used) = (Vec::new(), String::new(), 0);
    for (row, lines) in rows {
        if used > 0 && used + lines > MAX_LINES {
            bodies.push(std::mem::take(&mut body));
            used = 0;
        }
        body.push_str(&row);
        used += lines;
    }
    bodies.push(body);
    bodies
}

/// Roughly, in digits.
fn width(cell: &Cell) -> usize {
    match cell {
        Cell::Expr(expr) => text::width(&Printer::new(Markup::Unicode).print(expr)),
        _ => text_width(&cell.text()),
    }
}

/// A sign such as `√` or `÷` is set as mathematics, and takes about two digits.
fn text_width(text: &str) -> usize {
    text::width(text) + text.chars().filter(|c| !c.is_ascii() && !c.is_alphabetic()).count()
}

fn write_cell(cell: &Cell, room: usize, setting: Setting) -> String {
    let fits = width(cell) <= room;
    let escaped = |text: &str| if fits { escape::latex(text) } else { breakable(text, room) };
    let written = match cell {
        Cell::Code(code) => format!(r"\texttt{{{}}}", escaped(code)),
        // A line cannot break inside a fraction, a root or a power, but it can in typed text.
        Cell::Expr(_) if width(cell) > 2 * room => format!(r"\texttt{{{}}}", escaped(&cell.text())),
        Cell::Expr(expr) => {
            format!("${}$", Printer { in_line: !fits, ..Printer::new(Markup::Latex) }.print(expr))
        }
        _ => escaped(&cell.text()),
    };
    // Widths are estimates, so a wrapped cell leaves a little of its room to the others.
    let share = 0.94 * room as f64 / setting.line_width as f64;
    if fits {
        written
    } else {
        format!(r"\parbox[t]{{{share:.2}\linewidth}}{{\raggedright {written}\strut}}")
    }
}

/// Lets a line end inside any word that is too long for `room`.
fn breakable(text: &str, room: usize) -> String {
    const PIECE_WIDTH: usize = 4;
    let word = |word: &str| match text_width(word) < room {
        true => escape::latex(word),
        false => {
            let pieces = textwrap::wrap(word, PIECE_WIDTH);
            Vec::from_iter(pieces.iter().map(|piece| escape::latex(piece))).join(r"\allowbreak{}")
        }
    };
    Vec::from_iter(text.split(' ').map(word)).join(" ")
}

#[cfg(test)]
mod tests {
    use crate::app::{
        output::{Cell, Format, Table},
        render::TermStyle,
    };

    fn counts(rows: usize, columns: usize) -> String {
        let mut table = Table::new("", (0..columns).map(|column| format!("c{column}")));
        for row in 0..rows {
            table.push((0..columns).map(|column| Cell::Count(1000 + 100 * row + column)));
        }
        table.render(Format::Latex, TermStyle::PLAIN)
    }

    #[test]
    fn a_small_table_is_one_tabular() {
        let expected =
            "\\begin{tabular}{rr}\nc0 & c1 \\\\\n\\hline\n1000 & 1001 \\\\\n\\end{tabular}";
        assert_eq!(counts(1, 2), expected);
    }

    #[test]
    fn a_long_table_repeats_its_headings_and_a_wide_one_its_first_column() {
        assert_eq!(counts(40, 2).matches("c0 & c1").count(), 3);
        let wide = counts(1, 20);
        assert_eq!(wide.matches("1000 &").count(), 2);
        assert!((1001..1020).all(|cell| wide.matches(&cell.to_string()).count() == 1), "{wide}");
    }

    #[test]
    fn a_long_number_may_break_and_loses_no_digit() {
        let mut table = Table::new("", ["n"]);
        table.push([Cell::Value("7".repeat(200))]);
        let latex = table.render(Format::Latex, TermStyle::PLAIN);
        assert!(latex.contains(r"\parbox") && latex.contains(r"7777\allowbreak{}"));
        assert_eq!(latex.matches('7').count(), 200);
    }
}
