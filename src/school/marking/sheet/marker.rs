//! The markers that keep the printed parts of a worksheet from being marked as a pupil's work.

use super::cell::SheetRow;

/// A word on a line of its own, which is a comment in Markdown and HTML.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    /// The rules and the worked example start here.
    Given,
    /// The key starts here.
    Key,
    /// Pupils' work starts again.
    End,
}

impl Marker {
    pub fn word(self) -> &'static str {
        match self {
            Self::Given => "fours:given",
            Self::Key => "fours:key",
            Self::End => "fours:end",
        }
    }

    pub fn comment(self) -> String {
        format!("<!-- {} -->", self.word())
    }

    /// The marker that `line` is, in a comment or in square brackets.
    pub fn read(line: &str) -> Option<Self> {
        let word = line.trim_start().strip_prefix(['<', '['])?;
        let word = word.trim_matches(|c: char| !c.is_alphabetic());
        [Self::Given, Self::Key, Self::End].into_iter().find(|marker| marker.word() == word)
    }
}

/// The rows that a worksheet printed.
#[derive(Default)]
pub(super) struct Printed {
    pub rows: Vec<SheetRow>,
    /// The line of the first key.
    pub key: Option<usize>,
}

/// Takes the markers, and what stands between them, out of `rows`. Rules that are never ended have
/// lost a marker, and are left in, so that no answer below them goes unseen.
pub(super) fn take_printed(rows: &mut Vec<SheetRow>) -> Printed {
    let mut markers =
        Vec::from_iter(rows.iter().filter_map(|row| Some((row.line, Marker::read(row.text(0))?))));
    if markers.is_empty() {
        markers = of_format_1(rows);
    }
    let is_printed = |row: &mut SheetRow| {
        let next = markers.partition_point(|&(line, _)| line <= row.line);
        next.checked_sub(1).is_some_and(|last| match markers[last] {
            (_, Marker::Key) => true,
            (_, Marker::Given) if matches!(markers.get(next), Some((_, Marker::End))) => true,
            _ => Marker::read(row.text(0)).is_some(),
        })
    };
    let key = markers.iter().find(|(_, marker)| *marker == Marker::Key).map(|&(line, _)| line);
    if markers.is_empty() {
        return Printed::default();
    }
    Printed { rows: rows.extract_if(.., is_printed).collect(), key }
}

/// Migrates a worksheet that was printed before there were markers, by saying where they would be.
/// Such a sheet has a label like `classic rules, medium, seed 1`.
fn of_format_1(rows: &[SheetRow]) -> Vec<(usize, Marker)> {
    const LABEL_ROWS: usize = 3;
    let is_label =
        |row: &SheetRow| row.text(0).contains(" rules, ") && row.text(0).contains(", seed");
    if !rows.iter().take(LABEL_ROWS).chain(rows.last()).any(is_label) {
        return Vec::new();
    }
    let marker = |row: &SheetRow| {
        let first = row.text(0).trim_start_matches(['#', ' ']);
        if first.starts_with("Answer key: ") {
            Some((row.line, Marker::Key))
        } else if first.starts_with("Name:") {
            Some((row.line + 1, Marker::Given))
        } else {
            let is_header = row.cells.last().is_some_and(|last| last.text.ends_with("answer"));
            is_header.then_some((row.line, Marker::End))
        }
    };
    rows.iter().filter_map(marker).collect()
}
