//! The chains of a line on a sheet, which may have nothing but a gap between them.

use super::draft::Draft;
use crate::{
    lang::{answer::Lexed, diagnostic::Span, syntax::Notation},
    school::marking::{
        note::Note,
        puzzle::Puzzle,
        target,
        words::{has_calculation, is_blank},
    },
};

/// The chains of a line, without the punctuation of a sentence. There is at least one.
pub(super) fn chains(draft: &mut Draft, puzzle: Puzzle) -> Vec<Vec<Span>> {
    let line = draft.lexed();
    let mut chains = line.chains(puzzle, |side, next| {
        at_typeset_copy(line, side, puzzle).or_else(|| at_gap(line, side, next?, puzzle))
    });
    for [before, after] in chains.array_windows() {
        let gap = before
            .last()
            .zip(after.first())
            .and_then(|(end, start)| draft.text.get(end.end..start.start));
        // These could have been operators.
        if let Some(word @ ("and" | "or" | "|" | "/")) =
            gap.and_then(|gap| gap.split_whitespace().next())
        {
            draft.note(Note::Between(word.to_owned()));
        }
    }
    chains.iter_mut().flatten().for_each(|side| *side = without_punctuation(draft, *side, puzzle));
    chains
}

/// The halves of `4/4 $\frac{4}{4}$`, which are two answers and no product.
fn at_typeset_copy(line: Lexed<'_>, side: Span, puzzle: Puzzle) -> Option<Vec<Span>> {
    let text = side.of(line.text);
    let at = side.start + text.find('$').filter(|&at| text[..at].ends_with(' '))?;
    let halves =
        [Span::new(side.start, at), Span::new(at, side.end)].map(|half| line.trimmed(half));
    halves.iter().all(|half| puzzle.parse(half.of(line.text)).is_some()).then(|| halves.to_vec())
}

/// The halves of a side that ends one chain and starts the `next`, with only a space or a spaced
/// `/` between them. One half is a target.
fn at_gap(line: Lexed<'_>, side: Span, next: Span, puzzle: Puzzle) -> Option<Vec<Span>> {
    let text = side.of(line.text);
    let halves = |(at, _): (usize, &str)| {
        [Span::new(side.start, side.start + at), Span::new(side.start + at, side.end)]
            .map(|half| line.trimmed(half))
    };
    let first = halves(text.match_indices(char::is_whitespace).next()?);
    let mut last = halves(text.rmatch_indices(char::is_whitespace).next()?);
    let is_target = |half: Span| target::read(half.of(line.text)).is_some();
    let is_whole =
        |half: Span| is_blank(half.of(line.text)) || puzzle.parse(half.of(line.text)).is_some();
    if last[0].of(line.text).ends_with(" /") && is_target(last[1]) {
        let is_foreign = |half: Span| !puzzle.can_spend(half.of(line.text));
        last[0] = line.trimmed(Span::new(side.start, last[0].end - 1));
        let starts_claim = is_foreign(last[1]) && !is_foreign(last[0]);
        return (starts_claim && has_calculation(next.of(line.text))).then(|| last.to_vec());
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
    draft.lexed().trimmed(Span::new(side.start, side.start + kept))
}
