//! Text that stays text in each kind of document.

mod latex;

pub(crate) use latex::{latex, latex_can_print};

use super::text::safe;

pub(crate) fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in safe(text).chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            _ if r"\`*_[]|#~$".contains(c) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A code span that is safe in a Markdown table.
pub(crate) fn markdown_code(text: &str) -> String {
    // A backtick would end the span, and a backslash could undo the escape of a bar.
    if text.is_empty() || text.contains(['`', '\\']) || text.contains('<') && text.contains('>') {
        return markdown(text);
    }
    format!("`{}`", safe(text).replace('|', r"\|"))
}

/// A CSV field that no spreadsheet takes for a formula.
pub(crate) fn spreadsheet(text: &str) -> String {
    let text = safe(text);
    let is_live = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_live { format!("'{text}") } else { text.into_owned() }
}
