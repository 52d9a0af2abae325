//! Worksheets for programs to read.

use super::{SheetPart, phrase::written};
use crate::{
    app::{
        output::{Cell, Format, Table},
        render::TermStyle,
    },
    lang::syntax::Markup,
    school::teach::worksheet::{SheetKind, Worksheet},
};

/// The blank answer table, with the columns that `check` reads.
pub(super) fn csv(sheets: &[Worksheet]) -> String {
    let mut table = if sheets.iter().all(|sheet| sheet.kind == SheetKind::Make) {
        Table::new("", ["name", "target", "expression"])
    } else {
        Table::new("", ["name", "number", "question", "answer"])
    };
    for sheet in sheets {
        for (question, number) in sheet.questions().zip(1..) {
            let name = Cell::Text(sheet.recipient.name.clone());
            match question.target() {
                Some(target) => table.push([name, Cell::Value(target.to_string())]),
                None => table.push([name, Cell::Count(number), Cell::Text(question.to_string())]),
            }
        }
    }
    table.render(Format::Csv, TermStyle::PLAIN)
}

pub(super) fn json(sheets: &[Worksheet], part: SheetPart) -> String {
    let answer = matches!(part, SheetPart::All | SheetPart::Key).then_some("answer");
    let mut table =
        Table::new("", ["seed", "name", "number", "question"].into_iter().chain(answer));
    for sheet in sheets {
        for (problem, number) in sheet.problems.iter().zip(1..) {
            table.push([
                Cell::Value(sheet.seed.to_string()),
                Cell::Text(sheet.recipient.name.clone()),
                Cell::Count(number),
                Cell::Text(written(&problem.question.asked(), Markup::Ascii)),
                Cell::Text(written(&problem.answer, Markup::Ascii)),
            ]);
        }
    }
    table.render(Format::Json, TermStyle::PLAIN)
}
