//! Cutting a line into chains, each of which is one or more sides with `=` between them.

use super::{draft::Draft, prose::CONNECTIVES};
use crate::{
    lang::{
        diagnostic::Span,
        operator::Operator,
        syntax::{Lexeme, LexemeKind as Kind, Notation},
    },
    school::marking::{
        note::Note,
        puzzle::Puzzle,
        target,
        words::{has_sum, is_among, is_blank},
    },
};

/// The chains of `1 = 44/44, 2 = 4/4+4/4` or `8 = 4+4 or 4*√4`. There is at least one.
pub(super) fn chains(draft: &mut Draft, puzzle: Puzzle) -> Vec<Vec<Span>> {
    let sides = draft.sides();
    let (mut chains, mut chain) = (Vec::new(), Vec::new());
    for (index, &side) in sides.iter().enumerate() {
        let (has_before, next) = (index > 0, sides.get(index + 1));
        let pieces = at_separators(draft, side, [has_before, next.is_some()], puzzle)
            .or_else(|| at_typeset_copy(draft, side, puzzle))
            .or_else(|| at_gap(draft, side, *next.filter(|_| has_before)?, puzzle));
        for (index, piece) in pieces.unwrap_or_else(|| vec![side]).into_iter().enumerate() {
            if index > 0 {
                chains.push(std::mem::take(&mut chain));
            }
            chain.push(without_punctuation(draft, piece, puzzle));
        }
    }
    chains.push(chain);
    chains
}

fn is_separator(draft: &Draft, one: Lexeme, puzzle: Puzzle) -> bool {
    let text = draft.of(one);
    match one.kind {
        Kind::Comma => draft.text[one.span.end..].starts_with(' '),
        Kind::Word if is_among(CONNECTIVES, text) => {
            !Operator::from_word(text).is_some_and(|operator| puzzle.rules.allows(operator))
        }
        _ => text == ";" || text == "|" && !puzzle.rules.allows(Operator::Or),
    }
}

/// The pieces of `side`, if each stands on its own. `has_equals` tells of its two ends.
fn at_separators(
    draft: &mut Draft,
    side: Span,
    has_equals: [bool; 2],
    puzzle: Puzzle,
) -> Option<Vec<Span>> {
    let is_cut = |one: Lexeme| is_separator(draft, one, puzzle);
    let first = *draft.within(side).iter().find(|one| is_cut(**one))?;
    let mut pieces = draft.split(side, is_cut);
    let text = |piece: &Span| piece.of(&draft.text).trim_end_matches('.');
    // A blank after an `=` is a target that was not attempted.
    let blank = pieces[0];
    pieces.retain(|piece| !text(piece).is_empty() || has_equals[0] && *piece == blank);
    let is_number = [pieces.first()?, pieces.last()?].map(|end| target::read(text(end)).is_some());
    let stands_alone = |(index, piece): (usize, &Span)| {
        let at_equals = [index == 0, index + 1 == pieces.len()];
        (0..2).any(|end| {
            at_equals[end] && has_equals[end] && (is_number[end] || is_blank(text(piece)))
        }) || has_sum(text(piece)) && puzzle.parse(text(piece)).is_some()
    };
    let is_between_claims = has_equals == [true; 2] && is_number.contains(&true);
    if pieces.len() < 2 || !is_between_claims && !pieces.iter().enumerate().all(stands_alone) {
        return None;
    }
    if matches!(draft.of(first), "and" | "or" | "|") {
        draft.note(Note::Between(draft.of(first).to_owned()));
    }
    Some(pieces)
}

/// The halves of `4/4 $\frac{4}{4}$`, which are two answers and no product.
fn at_typeset_copy(draft: &Draft, side: Span, puzzle: Puzzle) -> Option<Vec<Span>> {
    let text = side.of(&draft.text);
    let at = side.start + text.find('$').filter(|&at| text[..at].ends_with(' '))?;
    let halves =
        [Span::new(side.start, at), Span::new(at, side.end)].map(|half| draft.trimmed(half));
    halves.iter().all(|half| puzzle.parse(half.of(&draft.text)).is_some()).then(|| halves.to_vec())
}

/// The halves of a side that ends one chain and starts the `next`, with only a space or a spaced
/// `/` between them. One half is a target.
fn at_gap(draft: &mut Draft, side: Span, next: Span, puzzle: Puzzle) -> Option<Vec<Span>> {
    let text = side.of(&draft.text);
    let halves = |(at, _): (usize, &str)| {
        [Span::new(side.start, side.start + at), Span::new(side.start + at, side.end)]
            .map(|half| draft.trimmed(half))
    };
    let first = halves(text.match_indices(char::is_whitespace).next()?);
    let mut last = halves(text.rmatch_indices(char::is_whitespace).next()?);
    let is_target = |half: Span| target::read(half.of(&draft.text)).is_some();
    let is_whole =
        |half: Span| is_blank(half.of(&draft.text)) || puzzle.parse(half.of(&draft.text)).is_some();
    if last[0].of(&draft.text).ends_with(" /") && is_target(last[1]) {
        let is_foreign = |half: Span| !puzzle.can_spend(half.of(&draft.text));
        last[0] = draft.trimmed(Span::new(side.start, last[0].end - 1));
        let starts_claim = is_foreign(last[1]) && !is_foreign(last[0]);
        return (starts_claim && has_sum(next.of(&draft.text))).then(|| {
            draft.note(Note::Between("/".to_owned()));
            last.to_vec()
        });
    }
    let cuts = [
        (is_target(first[0]) && is_whole(first[1])).then_some(first),
        (is_target(last[1]) && is_whole(last[0])).then_some(last),
    ];
    let widest = cuts.into_iter().flatten().max_by_key(|[end, start]| start.start - end.end)?;
    (!puzzle.can_spend(text) && puzzle.parse(text).is_none()).then(|| widest.to_vec())
}

/// Leaves off the punctuation of a sentence. In compact RPN, a last `.` is a decimal point.
fn without_punctuation(draft: &mut Draft, side: Span, puzzle: Puzzle) -> Span {
    let text = side.of(&draft.text).trim_end_matches([',', ';', '?', '。', ' ']);
    let mut kept = text.len();
    if let Some(body) = text.strip_suffix('.').filter(|body| !body.ends_with('.')) {
        let notation = |text| Some(puzzle.reader.expression(text).ok()?.notation);
        if notation(text).is_none() || target::read(body).is_some() && !puzzle.can_spend(body) {
            kept = body.len();
        } else if notation(body) == Some(Notation::Infix) {
            kept = body.len();
            draft.note(Note::FullStop);
        }
    }
    draft.trimmed(Span::new(side.start, side.start + kept))
}
