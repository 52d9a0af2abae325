//! Worksheets.

mod data;
mod html;
mod latex;
mod layout;
mod phrase;
mod plain;
mod square;

use super::{Renderer, TermStyle, escape};
use crate::{
    app::output::{Failure, Format, worksheet::WorksheetOutput},
    lang::diagnostic::{excerpt, listed},
};
pub(crate) use html::working_html;
use layout::Layout;
pub(crate) use phrase::{equation, phrase_html};

pub(super) fn show(output: WorksheetOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    out.print_verbatim(&document(output, out.style()))
}

/// All the sheets, as one document.
pub(crate) fn document(output: WorksheetOutput<'_>, style: TermStyle) -> String {
    let layout = || Layout::new(output);
    match output.format {
        Format::Html => html::document(&layout()),
        Format::Latex => latex::document(&layout()),
        Format::Markdown => plain::markdown(&layout()),
        Format::Text => plain::text(&layout(), style),
        Format::Csv => data::csv(output.sheets),
        Format::Json => data::json(output.sheets, output.part),
    }
}

/// A warning, if the document is LaTeX and a name or the title has letters that it cannot print.
pub(crate) fn missing_letters(output: WorksheetOutput<'_>) -> Option<String> {
    let names = output.sheets.iter().map(|sheet| sheet.recipient.name.as_str());
    let lacking =
        Vec::from_iter(names.chain(output.title).filter(|it| !escape::latex_can_print(it)));
    (output.format == Format::Latex && !lacking.is_empty()).then(|| {
        format!(
            "LaTeX's own fonts lack letters of {}: print the sheet as HTML, or add fontspec and a \
             font that has them",
            excerpt(&listed(&lacking, "and"))
        )
    })
}
