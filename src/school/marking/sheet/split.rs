//! The first stage: text into rows of cells, in one of the ways that it might be laid out.

use super::cell::{SheetRow, is_padding};
use crate::lang::diagnostic::Diagnostic;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;
pub(crate) const MAX_CELLS: usize = 5_000_000;

/// What stands between the cells of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Split {
    /// Nothing: each line is read whole
    Lines,
    /// Tabs
    Tabs,
    /// Semicolons
    Semicolons,
    /// Commas
    Commas,
    /// Upright bars, as in Markdown
    Bars,
    /// Two or more spaces
    Spaces,
}

impl Split {
    /// Of two that read a text equally well, the earlier is taken.
    pub(super) const ALL: [Self; 6] =
        [Self::Lines, Self::Tabs, Self::Semicolons, Self::Commas, Self::Bars, Self::Spaces];

    pub(crate) fn separator(self) -> &'static str {
        match self {
            Self::Lines => "\n",
            Self::Tabs => "\t",
            Self::Semicolons => ";",
            Self::Commas => ",",
            Self::Bars => "|",
            Self::Spaces => "  ",
        }
    }

    /// The rows of `text` that are not blank. Its lines end in `\n`.
    pub(crate) fn rows(self, text: &str) -> Result<Vec<SheetRow>, Diagnostic> {
        let mut rows = Rows::default();
        if let Self::Tabs | Self::Semicolons | Self::Commas = self {
            read_quoted(text, self.separator().as_bytes()[0], &mut rows)?;
            return Ok(rows.rows);
        }
        for (number, line) in (1..).zip(text.lines()) {
            match self {
                Self::Bars if line.contains('|') && !is_rule(line) => {
                    rows.push(number, between_bars(line).map(without_markdown))?;
                }
                Self::Spaces if line.trim().contains("  ") => {
                    rows.push(number, line.split("  ").filter(|text| !text.trim().is_empty()))?;
                }
                _ => rows.push_line(number, line)?,
            }
        }
        Ok(rows.rows)
    }
}

#[derive(Default)]
struct Rows {
    rows: Vec<SheetRow>,
    cells: usize,
}

impl Rows {
    fn push(
        &mut self,
        line: usize,
        texts: impl Iterator<Item = impl AsRef<str>>,
    ) -> Result<(), Diagnostic> {
        let mut row = SheetRow::of(line, texts.take(MAX_COLUMNS + 1));
        if row.width > MAX_COLUMNS {
            return Err(Diagnostic::file(format!("line {line} passes the limit of 16,384 cells")));
        }
        self.cells += if row.cells.is_empty() { 0 } else { row.width };
        row.cells.shrink_to_fit();
        self.rows.extend((!row.cells.is_empty()).then_some(row));
        if self.cells > MAX_CELLS {
            return Err(Diagnostic::file("it passes the limit of 5,000,000 cells or lines"));
        }
        Ok(())
    }

    /// Keeps the indent, so that a diagnostic counts the columns as an editor does.
    fn push_line(&mut self, number: usize, line: &str) -> Result<(), Diagnostic> {
        self.push(number, std::iter::once(line))?;
        if let Some(row) = self.rows.last_mut().filter(|row| row.line == number)
            && line.starts_with(' ')
        {
            row.cells[0].text = line.trim_end_matches(is_padding).into();
        }
        Ok(())
    }
}

/// A quote carries a cell over a line's end only if it closes at the end of a cell. Any other is
/// a stray one, and its line is read with no regard for quotes.
fn read_quoted(text: &str, separator: u8, rows: &mut Rows) -> Result<(), Diagnostic> {
    const MAX_STRAY_QUOTES: usize = 100;
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut rest, mut line, mut strays) = (text, 1, 0);
    let (mut reader, mut record) = (builder.from_reader(rest.as_bytes()), csv::StringRecord::new());
    let mut start = 0;
    while reader.read_record(&mut record).map_err(|error| Diagnostic::file(error.to_string()))? {
        let end = usize::try_from(reader.position().byte()).unwrap_or(rest.len());
        let raw = rest.get(start..end).unwrap_or_default();
        let row = raw.trim_start_matches('\n');
        line += raw.len() - row.len();
        let is_closed = |cell: &str| row.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if record.iter().filter(|cell| cell.contains('\n')).all(is_closed) {
            rows.push(line, record.iter())?;
            (start, line) = (end, line + row.matches('\n').count());
            continue;
        }
        let first = row.split_inclusive('\n').next().unwrap_or(row);
        rows.push(line, first.split(char::from(separator)))?;
        (rest, start, line) = (&rest[end - row.len() + first.len()..], 0, line + 1);
        // Each stray quote may have cost a reading to the end of the text.
        strays += 1;
        reader = builder.quoting(strays < MAX_STRAY_QUOTES).from_reader(rest.as_bytes());
    }
    Ok(())
}

/// Whether `line` is the `|---|--:|` under a Markdown table's header.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+ \t".contains(c))
}

fn between_bars(row: &str) -> impl Iterator<Item = &str> {
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    let mut is_escaped = false;
    row.split_terminator(move |c| {
        let is_bar = c == '|' && !is_escaped;
        is_escaped = c == '\\';
        is_bar
    })
}

/// `text` as it would be shown: without emphasis, entities, and the escapes of punctuation.
pub(super) fn without_markdown(text: &str) -> String {
    const ENTITIES: [(&str, &str); 5] =
        [("<br>", "\n"), ("&nbsp;", " "), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    let mut text = text.trim();
    for mark in ["**", "`"] {
        text = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(text);
    }
    if !text.contains(['\\', '<', '&']) {
        return text.to_owned();
    }
    let unescape = |text: String, sign: char| text.replace(&format!("\\{sign}"), &sign.to_string());
    let text = "|_*#~[]".chars().fold(text.to_owned(), unescape);
    ENTITIES.iter().fold(text, |text, (entity, shown)| text.replace(entity, shown))
}
