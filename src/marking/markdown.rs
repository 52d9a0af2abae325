//! The tables of Markdown.

/// Whether `line` is the `|---|--:|` under a table's header.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+ \t".contains(c))
}

/// The text of each cell in a row.
pub(super) fn cells(row: &str) -> Vec<String> {
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    let mut start = 0;
    let mut cells = Vec::new();
    for (bar, _) in row.match_indices('|').filter(|(bar, _)| !row[..*bar].ends_with('\\')) {
        cells.push(plain(&row[std::mem::replace(&mut start, bar + 1)..bar]));
    }
    cells.extend((start < row.len()).then(|| plain(&row[start..])));
    cells
}

/// `text` as it would be shown: without emphasis, entities, and the escapes of punctuation.
pub(super) fn plain(text: &str) -> String {
    const SPELLINGS: [(&str, &str); 12] = [
        (r"\|", "|"),
        (r"\_", "_"),
        (r"\*", "*"),
        (r"\#", "#"),
        (r"\~", "~"),
        (r"\[", "["),
        (r"\]", "]"),
        ("<br>", "\n"),
        ("&nbsp;", " "),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    let inside = |text: &'_ str, mark: &str| {
        let inner = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
        inner.unwrap_or(text).to_owned()
    };
    let text = inside(&inside(text.trim(), "**"), "`");
    if !text.contains(['\\', '<', '&']) {
        return text;
    }
    SPELLINGS.iter().fold(text, |text, (spelling, shown)| text.replace(spelling, shown))
}
