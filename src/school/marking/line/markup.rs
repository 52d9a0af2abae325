//! What phones, forums and typesetters put round an answer. Every change keeps the length in bytes.

use std::ops::Range;

use crate::{
    lang::diagnostic::Span,
    school::marking::{
        note::Note,
        target,
        words::{has_calculation, has_digit, is_among, starts_with_value, words},
    },
};

/// Each is rubbed out wherever it stands.
const MARKERS: [&str; 10] = ["`", "\"", "“", "”", "„", "«", "»", r"\item", r"\\", "\0"];
const EQUALS: [&str; 4] = ["&=", "=>", r"\=", "=="];
/// These stand for `=` in a line that has none.
const ARROWS: [&str; 9] = ["--->", "-->", "->", "→", "⇒", "⟶", "➡\u{fe0f}", "≈", r"\approx"];
/// A `'` keeps a spreadsheet from taking a cell for a formula.
const BULLETS: [&str; 14] =
    [">", "•", "·", "* ", "+ ", "- ", "– ", "— ", "-\t", "[ ]", "[x]", "[X]", "'", "\u{c}"];
/// A tick is read as a root sign, but no root comes last.
const ENDINGS: [&str; 12] =
    ["✓", "✔", "\u{fe0f}", " <3", " :P", " xx", " xxx", " :)", " :-)", " ;)", " :D", " :("];

fn rub_out(text: &mut String, range: Range<usize>) {
    Span::from(range).overwrite(text, "");
}

fn replace_all(text: &mut String, from: &str, to: &str) {
    if text.contains(from) {
        *text = text.replace(from, &format!("{to:>width$}", width = from.len()));
    }
}

fn places_of(mark: &str, text: &str) -> Vec<usize> {
    // Most lines have none, and `contains` says so far sooner.
    if text.contains(mark) {
        text.match_indices(mark).map(|(at, _)| at).collect()
    } else {
        Vec::new()
    }
}

/// Rubs out the markup in `text`. Only a line of a list, and no cell, has bullets.
pub(super) fn simplify(text: &mut String, is_listed: bool, notes: &mut Vec<Note>) {
    rub_out_crossed(text, notes);
    // Most lines have none of this, and searching for each marker would double the time to read.
    if text.contains(['`', '"', '“', '”', '„', '«', '»', '\\', '\0', '&', '>'])
        || text.contains("==")
    {
        MARKERS.iter().for_each(|marker| replace_all(text, marker, ""));
        EQUALS.iter().for_each(|sign| replace_all(text, sign, "="));
    }
    respell_numbering(text);
    rub_out_start(text, is_listed, notes);
    let (kept, comment) = text.split_once('#').unwrap_or((text, ""));
    if has_calculation(comment) {
        Note::CalculationInRemark(comment.trim().to_owned()).add_to(notes);
    }
    let mut kept = kept.trim_end();
    while let Some(rest) = ENDINGS.iter().find_map(|ending| kept.strip_suffix(ending)) {
        kept = rest.trim_end();
    }
    let kept = kept.len();
    rub_out(text, kept..text.len());
    rub_out_emphasis(text);
    if !text.contains(['=', '＝']) {
        // At the very end, `->` is RPN, unless only a target stands before it.
        let is_target = target::read(text.trim_end().trim_end_matches(['-', '>'])).is_some();
        let end = text.trim_end().len().saturating_sub(usize::from(!is_target));
        let mut start = text[..text.floor_char_boundary(end)].to_owned();
        ARROWS.iter().for_each(|arrow| replace_all(&mut start, arrow, "="));
        text.replace_range(..start.len(), &start);
        respell_links(text);
    }
}

/// After a digit, `~` says that it recurs, unless it is one of a pair of `~~`.
fn rub_out_crossed(text: &mut String, notes: &mut Vec<Note>) {
    let marks = places_of("~~", text);
    for pair in marks.chunks_exact(2).filter(|pair| pair[1] > pair[0] + 2) {
        Note::CrossedOut(text[pair[0] + 2..pair[1]].to_owned()).add_to(notes);
        rub_out(text, pair[0]..pair[1] + 2);
    }
}

/// Writes a phone's `⑦` or keycap as `7)`, where it labels a line.
fn respell_numbering(text: &mut String) {
    let Some((first, rest)) = text.trim_start().split_once(' ') else { return };
    let number = match first.parse::<char>() {
        Ok(circled @ '①'..='⑳') => Some(u32::from(circled) - u32::from('①') + 1),
        Ok('🔟') => Some(10),
        _ if first.ends_with('\u{20e3}') => {
            first.replace(['\u{fe0f}', '\u{20e3}'], "").parse().ok()
        }
        _ => None,
    };
    if let Some(number) = number {
        let label = format!("{number}{}", if rest.starts_with('=') { "" } else { ")" });
        Span::new(0, text.len() - rest.len() - 1).overwrite(text, &label);
    }
}

/// Bullets, and the `#` of `#7` or of a heading with no calculation. After any other `#` is a comment.
fn rub_out_start(text: &mut String, is_listed: bool, notes: &mut Vec<Note>) {
    let mut rest = text.trim_start();
    let is_wanted = |bullet: &&&str| is_listed || **bullet == "'";
    while let Some(bullet) = BULLETS.iter().filter(is_wanted).find(|one| rest.starts_with(**one)) {
        if bullet.starts_with(['-', '–']) {
            Note::Bullet.add_to(notes);
        }
        rest = rest[bullet.len()..].trim_start();
    }
    let title = rest.trim_start_matches('#');
    let is_comment = title.len() < rest.len() && title.starts_with(' ') && has_calculation(title);
    let start = text.len() - if is_comment { rest.len() } else { title.len() };
    rub_out(text, 0..start);
}

/// No expression begins with `*` or `_`, and `**` is a power only with a value on each side.
fn rub_out_emphasis(text: &mut String) {
    let stars = places_of("**", text);
    let is_power = |&at: &usize| {
        let (before, after) = (&text[..at], &text[at + 2..]);
        before.trim_end().ends_with(|c: char| c.is_numeric() || ")]}!_'~%".contains(c))
            && after.trim_start().starts_with(|c: char| c.is_alphanumeric() || "([√-.".contains(c))
            && before.ends_with(' ') == after.starts_with(' ')
    };
    let bold: Vec<usize> = stars.into_iter().filter(|at| !is_power(at)).collect();
    if bold.len() > 1 {
        bold.into_iter().for_each(|at| rub_out(text, at..at + 2));
    }
    let (start, end) = (text.len() - text.trim_start().len(), text.trim_end().len());
    let inside = |mark: char| text.trim().strip_prefix(mark)?.strip_suffix(mark);
    if ['*', '_'].into_iter().filter_map(inside).any(|inside| inside.starts_with(char::is_numeric))
    {
        rub_out(text, start..start + 1);
        rub_out(text, end - 1..end);
    }
}

/// Puts `=` for the `is` of `7 is 44/4 - 4`, but not of `7 is hard` or `44/4 - 4 is my answer`.
fn respell_links(text: &mut String) {
    const VERBS: &str = "be did equals gives got is makes used";
    const OTHERS: &str = "by can equal from i made to with";
    let is_link = |word: &str| is_among(VERBS, word) || is_among(OTHERS, word);
    if !words(text).any(|word| is_among(VERBS, word)) || !has_calculation(text) {
        return;
    }
    let typed = text.clone();
    let (mut at, mut link) = (0, None::<Span>);
    for word in typed.split(' ') {
        let span = Span::new(at, at + word.len());
        at = span.end + 1;
        if is_link(word.trim_end_matches(':')) {
            link = Some(link.map_or(span, |link| link.to(span)));
        } else if let Some(link) = link.take_if(|_| !word.is_empty()) {
            let before = typed[..link.start].trim_end();
            let follows_value =
                has_digit(before) && !before.ends_with(|c: char| c.is_alphabetic() || c == ',');
            let is_aside = before.matches('(').count() > before.matches(')').count();
            let has_verb = words(link.of(&typed)).any(|word| is_among(VERBS, word));
            if follows_value && has_verb && !is_aside && starts_with_value(&typed[span.start..]) {
                link.overwrite(text, "=");
            }
        }
    }
}
