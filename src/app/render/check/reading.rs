//! How each line or cell was taken.

use serde::Serialize;

use crate::{
    app::{
        output::{Cell, Failure, Table},
        render::Renderer,
    },
    school::marking::{
        class::Page,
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

pub(super) fn print(pages: &[Page], out: &mut Renderer<'_>) -> Result<(), Failure> {
    let cells =
        pages.iter().flat_map(|page| page.sheet.cells.iter().map(move |cell| (&page.origin, cell)));
    let column = |cell: &CellRole| cell.is_in_row.then(|| column_letter(cell.cell.column));
    let mut table =
        Table::new("How the sheets were read", ["file", "line", "column", "role", "text"]);
    for (origin, cell) in cells {
        out.budget().check()?;
        let (line, column, text, role) =
            (cell.line, column(cell), cell.cell.entry().trim(), cell.role.to_string());
        if out.is_json() {
            out.print_json(&CellLine {
                file: &origin.file,
                sheet: origin.tab.as_deref(),
                line,
                column,
                text,
                role,
            })?;
            continue;
        }
        let column = column.map_or(Cell::Empty, Cell::Text);
        table.push([
            Cell::Text(origin.place.clone()),
            Cell::Count(line),
            column,
            Cell::Text(role),
            Cell::Code(text.to_owned()),
        ]);
    }
    if table.rows.is_empty() { Ok(()) } else { out.print_table(&table) }
}
