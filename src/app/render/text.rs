//! Text that is fit for a terminal.

use std::borrow::Cow;

/// Whether a terminal would act on `c`, or reorder the text around it, rather than show it.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One visible character in place of each that is not, so that columns keep their numbers.
pub(crate) fn visible(c: char) -> char {
    match c {
        '\t' => ' ',
        _ if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

pub(crate) fn is_safe(text: &str) -> bool {
    !text.contains(is_unsafe)
}

/// Someone else's text, as one line that cannot move the cursor or change the colour.
pub(crate) fn safe(text: &str) -> Cow<'_, str> {
    if is_safe(text) {
        return text.into();
    }
    text.chars().map(|c| if matches!(c, '\n' | '\r') { ' ' } else { visible(c) }).collect()
}

/// Like [`safe`], but keeps the lines.
pub(crate) fn safe_lines(text: &str) -> String {
    text.lines().map(safe).collect::<Vec<_>>().join("\n")
}

/// Like [`safe`], but keeps the tabs and line ends that a line editor has counted.
pub(crate) fn safe_echo(text: &str) -> String {
    text.chars().map(|c| if matches!(c, '\t' | '\n') { c } else { visible(c) }).collect()
}

/// A message, to begin a sentence.
pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// The columns that `text` takes, leaving out colour.
pub(crate) fn width(text: &str) -> usize {
    textwrap::core::display_width(text)
}

/// Respells the signs that fours prints. Other letters, as in a pupil's name, stay.
pub(crate) fn to_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut ascii = String::with_capacity(text.len());
    for c in with_root_brackets(text).chars() {
        let spelling = match c {
            '√' => "sqrt",
            '≈' => "~",
            '×' | '·' | '•' => "*",
            '÷' => "/",
            '−' | '–' | '—' | '─' | '━' => "-",
            '│' | '┃' => "|",
            '┌' | '┐' | '└' | '┘' | '├' | '┤' | '┬' | '┴' | '┼' | '╭' | '╮' | '╰' | '╯' => {
                "+"
            }
            '█' | '■' => "#",
            '…' => "...",
            '→' => "->",
            '≤' => "<=",
            '≥' => ">=",
            '≠' => "/=",
            '±' => "+/-",
            'Γ' => "gamma",
            '✓' => "ok",
            '✗' => "x",
            char::REPLACEMENT_CHARACTER => "?",
            _ => {
                ascii.push(c);
                continue;
            }
        };
        ascii.push_str(spelling);
    }
    ascii.into()
}

/// `3√√8` as `3*√(√(8))`, since a word cannot touch its neighbours as the sign can.
fn with_root_brackets(mut text: &str) -> String {
    let mut bracketed = String::with_capacity(text.len());
    while let Some((before, after)) = text.find('√').map(|at| text.split_at(at)) {
        let operand = after.trim_start_matches('√');
        let roots = (after.len() - operand.len()) / '√'.len_utf8();
        text = operand.trim_start_matches(|c: char| c.is_ascii_digit() || "._!%".contains(c));
        let number = operand[..operand.len() - text.len()].trim_end_matches('.');
        text = &operand[number.len()..];
        bracketed += before;
        if bracketed.ends_with(|c: char| c.is_ascii_digit()) {
            bracketed.push('*');
        }
        bracketed += &match number {
            "" => "√".repeat(roots),
            _ => format!("{}{number}{}", "√(".repeat(roots), ")".repeat(roots)),
        };
    }
    bracketed + text
}

/// JSON, with the unsafe characters that it may hold raw, such as U+009B, escaped as well.
pub(crate) fn safe_json(json: &str) -> Cow<'_, str> {
    let is_raw = |c: char| c != '\n' && is_unsafe(c);
    let is_plain = json.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_plain || !json.contains(is_raw) {
        return json.into();
    }
    let escaped =
        |c: char| if is_raw(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    json.chars().map(escaped).collect::<String>().into()
}
