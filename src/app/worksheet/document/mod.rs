//! Worksheets, written out in each format.

mod data;
mod html;
mod latex;
mod layout;
mod phrase;
mod plain;
mod square;

use crate::{
    app::{
        output::{Failure, Format, Show},
        render::{Renderer, TermStyle, escape},
    },
    lang::diagnostic::{excerpt, listed},
    school::teach::worksheet::Worksheet,
};
pub(crate) use html::working_html;
use layout::SheetLayout;
pub(crate) use phrase::{equation, phrase_html, rpn};

#[derive(Clone, Copy)]
pub(crate) struct WorksheetOutput<'a> {
    /// All of one kind.
    pub sheets: &'a [Worksheet],
    pub rules_name: &'a str,
    /// In place of the kind's own.
    pub title: Option<&'a str>,
    /// Whether a pupil's sheet names its difficulty. A key always does.
    pub shows_difficulty: bool,
    pub part: SheetPart,
    /// A worksheet's usual format is not that of other results.
    pub format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum SheetPart {
    /// The questions, and then the key
    All,
    /// Only the questions
    Questions,
    /// Only the key
    Key,
    /// A blank table of answers for `check` to read, in CSV or Markdown
    Table,
}

impl Show for WorksheetOutput<'_> {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        out.print_verbatim(&written(*self, out.style()))
    }
}

/// All the sheets, as one document.
pub(crate) fn written(output: WorksheetOutput<'_>, style: TermStyle) -> String {
    let layout = || SheetLayout::new(output);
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
