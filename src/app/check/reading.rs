//! How each line or cell was taken.

use serde::{Serialize, Serializer};

use crate::{
    app::{
        command::Response,
        output::{Cell, Failure, Table},
        render::Renderer,
    },
    school::marking::{
        class::SheetPage,
        sheet::{CellRole, column_letter},
    },
};

#[derive(Serialize)]
struct CellLine<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
    line: usize,
    column: Option<String>,
    text: &'a str,
    role: String,
}

/// The role of every line or cell.
pub(super) struct CellRoles<'a>(pub &'a [SheetPage]);

impl CellRoles<'_> {
    fn lines(&self) -> impl Iterator<Item = (&SheetPage, CellLine<'_>)> {
        self.0
            .iter()
            .flat_map(|page| page.sheet.cells.iter().map(move |cell| (page, line(page, cell))))
    }
}

fn line<'a>(page: &'a SheetPage, cell: &'a CellRole) -> CellLine<'a> {
    CellLine {
        file: &page.origin.file,
        sheet: page.origin.tab.as_deref(),
        line: cell.line,
        column: cell.is_in_row.then(|| column_letter(cell.cell.column)),
        text: cell.cell.entry().trim(),
        role: cell.role.to_string(),
    }
}

impl Serialize for CellRoles<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.lines().map(|(_, line)| line))
    }
}

impl Response for CellRoles<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let mut table =
            Table::new("How the sheets were read", ["file", "line", "column", "role", "text"]);
        for (page, CellLine { line, column, text, role, .. }) in self.lines() {
            out.budget().check()?;
            table.push([
                Cell::Text(page.origin.place.clone()),
                Cell::Count(line),
                column.map_or(Cell::Empty, Cell::Text),
                Cell::Text(role),
                Cell::Code(text.to_owned()),
            ]);
        }
        if table.rows.is_empty() { Ok(()) } else { out.print_table(&table) }
    }
}
