//! From lines that stand together to the answers in them, with their steps joined.

mod claim;
mod steps;

use std::mem;

pub(super) use claim::Claim;

use super::{
    line::{ClaimLine, Side},
    note::Note,
    puzzle::Puzzle,
    target,
};
use crate::lang::{
    answer::{Chain, Equation, Known},
    number::Rational,
};

/// The answers in `lines`, each of which comes with the caller's number for it. A cell of a table
/// is `given` its target.
pub(super) fn claims(
    lines: impl IntoIterator<Item = (usize, ClaimLine)>,
    given: Option<&Rational>,
    puzzle: Puzzle,
) -> Vec<Claim> {
    let mut claims: Vec<Claim> = Vec::new();
    let only_target = given.is_none().then(|| puzzle.only_target()).flatten();
    let numbered = |(source, mut line): (usize, ClaimLine)| {
        line.chains.iter_mut().flatten().for_each(|side| side.source = source);
        (source, line)
    };
    let mut lines = lines.into_iter().map(numbered).peekable();
    while let Some((source, mut line)) = lines.next() {
        while let Some((_, next)) =
            lines.next_if(|(_, next)| next.goes_on && !line.chains.is_empty())
        {
            let mut chains = next.chains.into_iter();
            line.chains.last_mut().into_iter().zip(chains.next()).for_each(|(a, b)| a.extend(b));
            line.chains.extend(chains);
            next.notes.into_iter().for_each(|note| note.add_to(&mut line.notes));
        }
        // Where every answer has the same target, the number in front counts the answers.
        line.label.take_if(|label| only_target.as_ref().is_some_and(|only| only != label));
        let tiles = line.tiles.clone();
        puzzle.with_tiles(tiles.as_ref(), |puzzle| {
            read_line(source, line, given, puzzle, &mut claims)
        });
    }
    steps::join(&mut claims, given.is_some(), puzzle);
    if given.is_none() {
        take_targets_from_above(&mut claims, puzzle);
    }
    for claim in &mut claims {
        claim.target = claim.target.take().or_else(|| given.or(only_target.as_ref()).cloned());
    }
    steps::pass_over_unused(&mut claims, given.is_some(), puzzle);
    claims.retain(|claim| claim.target.is_some() || !claim.is_blank() && !claim.is_impossible);
    claims
}

fn read_line(
    source: usize,
    line: ClaimLine,
    given: Option<&Rational>,
    puzzle: Puzzle,
    claims: &mut Vec<Claim>,
) {
    let ClaimLine { label, tiles, mut chains, sets_target, impossible, notes, .. } = line;
    let blank = Claim { source, tiles, sets_target, notes, ..Claim::default() };
    let start = claims.len();
    if chains.is_empty() {
        chains.push(Vec::new());
    }
    for sides in chains {
        // The `4*√4` of `8 = 4+4 or 4*√4` has the target of what it follows.
        let before = claims[start..].last().filter(|_| sides.len() == 1);
        let inherited = before.and_then(|before| label.clone().or(before.target.clone()));
        let label = inherited.as_ref().or(label.as_ref().filter(|_| claims.len() == start));
        let known = given.map(Known::Given).or(label.map(Known::Label)).unwrap_or(Known::Nothing);
        read_chain(sides, known, blank.clone(), puzzle, claims);
    }
    if let (Some(words), Some(claim)) = (impossible, claims.last_mut()) {
        (claim.side, claim.is_impossible) = (words, true);
    }
}

/// Adds the claims of one chain, each a copy of `blank`. There is at least one.
fn read_chain(
    mut sides: Vec<Side>,
    known: Known,
    mut blank: Claim,
    puzzle: Puzzle,
    claims: &mut Vec<Claim>,
) {
    let mut chain = Chain::new(sides.iter().map(|side| &*side.text), puzzle);
    if !chain.has_plain_number()
        && let Some((index, number)) = unusual_number(&sides, &mut blank, puzzle)
    {
        chain.set_number(index, number);
    }
    for Equation { side, run, target, result, remarks } in chain.read(known, puzzle) {
        let mut claim = Claim { target, result: result.map(|result| result.0), ..blank.clone() };
        if matches!(known, Known::Label(label) if claim.target.as_ref() != Some(label)) {
            claim.note(Note::ListNumber);
        }
        if let Some(side) = side {
            mem::swap(&mut claim.side, &mut sides[side]);
            claim.source = claim.side.source;
        }
        remarks.into_iter().for_each(|remark| claim.note(Note::Working(remark)));
        if let Some(run) = run {
            claim.rewrite(&run, puzzle);
        }
        claims.push(claim);
    }
}

/// Targets that only the other sides show to be numbers: the `0,5` of `0,5 = √4/4`, which is no
/// RPN, and the `7!` of `44/4 - 4 = 7!`, whose value shows that the `!` is only glee.
fn unusual_number(sides: &[Side], blank: &mut Claim, puzzle: Puzzle) -> Option<(usize, Rational)> {
    let [first, .., last] = sides else { return None };
    for (index, side) in [(0, first), (sides.len() - 1, last)] {
        let with_point = side.text.contains(',').then(|| side.text.replace(',', "."));
        if let Some(number) = with_point.as_deref().and_then(target::read_number) {
            blank.note(Note::DecimalComma);
            return Some((index, number));
        }
    }
    let number = target::read_number(last.text.strip_suffix('!')?.trim_end_matches('!'))?;
    (puzzle.value(&first.text)? == number).then_some((sides.len() - 1, number))
}

/// Gives the target of a line such as `## 7` or `Target: 952` to the answers below it.
fn take_targets_from_above(claims: &mut [Claim], puzzle: Puzzle) {
    let mut above: Option<(Rational, bool)> = None;
    let mut heading: Option<&mut Claim> = None;
    for claim in claims {
        // Working towards a target that was set may end on another number.
        let is_for = |(target, is_set): &(Rational, bool)| {
            claim.target.as_ref().is_none_or(|own| own == target)
                || *is_set && (claim.is_joined || puzzle.rules.nearest)
        };
        if claim.is_blank() {
            above = claim.target.clone().map(|target| (target, claim.sets_target));
        } else if let Some((target, _)) = above.as_ref().filter(|above| is_for(above)) {
            // The heading is emptied, since its target is no longer left blank.
            let tiles = heading.take().and_then(|heading| mem::take(heading).tiles);
            claim.tiles = claim.tiles.take().or(tiles);
            claim.target = Some(target.clone());
        } else {
            above = None;
        }
        heading = claim.is_blank().then_some(claim);
    }
}

#[cfg(test)]
mod tests;
