//! The numbers that come first in a line: its own tiles, and the number that labels it.

use super::draft::Draft;
use crate::{
    lang::{
        diagnostic::Span,
        number::Rational,
        operator::Operator,
        rules::Stock,
        syntax::{Lexeme, LexemeKind},
    },
    school::marking::{note::Note, puzzle::Puzzle, target, words::has_calculation},
};

/// A label is a number, perhaps with a sign, a point and a level.
const MAX_LABEL_LEXEMES: usize = 8;

/// Rubs out the `#5` of Tchisla's `2#5:`, which is the digit to spend, and the count of digits
/// in `2#5 (3)`.
pub(super) fn take_digit(text: &mut String, puzzle: Puzzle) -> Option<Stock> {
    let (at, _) = text.match_indices('#').next()?;
    let digit = text.get(at + 1..at + 2).filter(|_| target::read(&text[..at]).is_some())?;
    let is_alone = !text[at + 2..].starts_with(char::is_numeric);
    let stock = target::read_tiles(digit, puzzle.rules).filter(|_| is_alone)?;
    let count = text[at + 2..].strip_prefix(" (").and_then(|rest| rest.split_once(')'));
    let count = count.filter(|(count, rest)| {
        count.parse::<u8>().is_ok()
            && !rest.trim_start().starts_with(['+', '-', '*', '/', '^', '!'])
    });
    let end = count.map_or(at + 2, |(_, rest)| text.len() - rest.len());
    let is_ended = text[end..].trim_start().starts_with([':', '=']) || text.contains('=');
    Span::new(at, end).overwrite(text, if is_ended { "" } else { ":" });
    Some(stock)
}

/// Rubs out the tiles of `[1, 2, 3, 4] -> (1+2+3)*4`. With no brackets, they could be RPN's.
pub(super) fn take_tiles(draft: &mut Draft, puzzle: Puzzle) -> Option<Stock> {
    if !puzzle.has_tiles() && !draft.text.trim_start().starts_with(['[', '(', '{']) {
        return None;
    }
    let is_end = |one: &&Lexeme| matches!(one.kind, LexemeKind::Equals | LexemeKind::Sign(_));
    let end = match draft.lexemes.iter().find(is_end) {
        Some(end) if end.kind != LexemeKind::Equals && draft.of(*end) != ":" => return None,
        end => end.map_or(Span::new(draft.text.len(), draft.text.len()), |end| end.span),
    };
    let text = &draft.text[..end.start];
    let digits = || {
        target::read_tiles(text, puzzle.rules)
            .filter(|one| one.pieces().len() > 2 && text.trim().contains([' ', ',']))
    };
    let tiles = puzzle
        .tiles_among_words(text)
        .or_else(digits)
        .filter(|_| target::read(text).is_none() && puzzle.parse(text).is_none())?;
    draft.rub_out(Span::new(0, end.end));
    Some(tiles)
}

/// The number in `7:`, `7.`, `7)` or `(7)`, its text, and the lexeme that ends it.
fn label(draft: &Draft) -> Option<(Rational, &str, Lexeme)> {
    let is_spaced =
        |one: Lexeme| !draft.text[one.span.end..].starts_with(|c: char| !c.is_whitespace());
    let number = |end: Lexeme| {
        let text = draft.text[..end.span.start].trim();
        let text = match end.kind {
            LexemeKind::Close(_) if text.starts_with(['(', '[']) && is_spaced(end) => &text[1..],
            LexemeKind::Close(_) => text,
            LexemeKind::Point if is_spaced(end) => text,
            LexemeKind::Sign(Operator::Divide) if matches!(draft.of(end), ":" | "：") => text,
            _ => return None,
        };
        let is_calculation = draft.has_equals() || !is_spaced(end);
        let number = if is_calculation { target::read_number(text) } else { target::read(text) };
        Some((number.or_else(|| Some(target::read_levelled(text)?.0))?, text, end))
    };
    let start = draft.lexemes.iter().take(MAX_LABEL_LEXEMES);
    start.take_while(|one| one.kind != LexemeKind::Equals).find_map(|&end| number(end))
}

/// Rubs out a label, unless it starts an answer, as in `4:4 + 4 = 5` or `(4) (4) = 16`.
pub(super) fn take_label(draft: &mut Draft, puzzle: Puzzle) -> Option<Rational> {
    let (number, text, end) = label(draft)?;
    let is_bracketed = matches!(draft.lexemes[0].kind, LexemeKind::Open(_));
    if (matches!(end.kind, LexemeKind::Sign(_)) || is_bracketed) && puzzle.can_spend(text) {
        let sides = draft.lexed().sides();
        let after = Span::new(end.span.end, sides[0].end).of(&draft.text);
        let named = sides.last().and_then(|last| target::read(last.of(&draft.text)));
        let is_spaced = after.starts_with(char::is_whitespace);
        let is_listed =
            end.touches && is_spaced && target::read(after).is_some() && named.is_none();
        if sides.len() > 1 && named.as_ref() != Some(&number) && !is_listed {
            return None;
        }
        draft.note(Note::Label { number: number.clone(), is_spaced });
    }
    draft.rub_out(Span::new(0, end.span.end));
    Some(number)
}

/// Rubs out a label that cannot start an answer, if it `is_wanted`.
pub(super) fn take_plain_label(
    draft: &mut Draft,
    is_wanted: impl FnOnce(&Rational, &str) -> bool,
) -> Option<Rational> {
    let (number, _, end) = label(draft).filter(|(number, text, _)| is_wanted(number, text))?;
    draft.rub_out(Span::new(0, end.span.end));
    Some(number)
}

/// Rubs out the target of `7 44/4 - 4`, `7, 44/4 - 4`, `7.44/4 - 4` or `7 - 44/4 - 4`.
pub(super) fn take_loose_target(draft: &mut Draft, puzzle: Puzzle) -> Option<Rational> {
    let [first, second, ..] = draft.lexemes[..] else { return None };
    let number = target::read(draft.of(first))?;
    let is_dash = second.kind == LexemeKind::Sign(Operator::Subtract);
    let is_stop = second.kind == LexemeKind::Point
        && second.touches
        && !puzzle.can_spend(draft.of(first))
        && puzzle.can_spend(&draft.text[second.span.end..]);
    let is_separator =
        is_dash || is_stop || second.kind == LexemeKind::Comma || draft.of(second) == ";";
    let end = if is_separator { second.span.end } else { first.span.end };
    let rest = &draft.text[end..];
    // With tiles, `225 - 6 + 3` is a step.
    let is_step = is_dash && (puzzle.has_tiles() || !has_calculation(rest));
    let is_answer = starts_an_answer(rest, is_separator) && !is_step;
    let is_one_expression =
        || puzzle.can_spend(draft.of(first)) && puzzle.parse(&draft.text).is_some();
    if second.touches && (is_dash || !is_separator) || !is_answer || is_one_expression() {
        return None;
    }
    draft.note(Note::LooseTarget);
    draft.rub_out(Span::new(0, end));
    Some(number)
}

/// In `16 + 4` and `16 x 4`, the first number is no target, though the rules cannot spend it.
fn starts_an_answer(rest: &str, is_separated: bool) -> bool {
    let goes_on = rest.trim_start().starts_with(['+', '*', '/', '^', '×', '÷', 'x']);
    (is_separated || !goes_on) && (has_calculation(rest) || target::read(rest).is_some())
}
