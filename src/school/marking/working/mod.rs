//! From lines that stand together to the answers in them, with their steps joined.

mod chain;
mod claim;
mod steps;

use std::{mem, sync::Arc};

use chain::Known;
pub(super) use claim::Claim;

use super::{
    line::{self, Line},
    note::Note,
    puzzle::Puzzle,
};
use crate::lang::{budget::Budget, number::Rational, rules::RuleSet, syntax::Reader};

/// The answers in `lines`, each of which comes with the caller's number for it. A cell of a table
/// is `given` its target.
pub(super) fn claims(
    lines: impl IntoIterator<Item = (usize, Line)>,
    given: Option<&Rational>,
    puzzle: Puzzle,
) -> Vec<Claim> {
    let mut claims: Vec<Claim> = Vec::new();
    let only_target = given.is_none().then(|| puzzle.only_target()).flatten();
    let numbered = |(source, mut line): (usize, Line)| {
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
        if claim.steps > 0 {
            claim.notes.insert(0, Note::Joined(claim.side.text.to_string()));
        }
    }
    claims.retain(|claim| claim.target.is_some() || !claim.is_blank() && !claim.is_impossible);
    claims
}

fn read_line(
    source: usize,
    line: Line,
    given: Option<&Rational>,
    puzzle: Puzzle,
    claims: &mut Vec<Claim>,
) {
    let Line { label, tiles, mut chains, sets_target, impossible, notes, .. } = line;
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
        chain::read(sides, known, blank.clone(), puzzle, claims);
    }
    if let (Some(words), Some(claim)) = (impossible, claims.last_mut()) {
        (claim.side, claim.is_impossible) = (words, true);
    }
}

/// Gives the target of a line such as `## 7` or `Target: 952` to the answers below it.
fn take_targets_from_above(claims: &mut [Claim], puzzle: Puzzle) {
    let mut above: Option<(Rational, bool)> = None;
    let mut heading: Option<&mut Claim> = None;
    for claim in claims {
        // Working towards a target that was set may end on another number.
        let is_for = |(target, is_set): &(Rational, bool)| {
            claim.target.as_ref().is_none_or(|own| own == target)
                || *is_set && (claim.steps > 0 || puzzle.rules.nearest)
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

/// One answer that was written in steps, or with its working.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Joined {
    /// The one expression to mark.
    pub expression: String,
    pub target: Option<Rational>,
    /// The joined expression, any false step, and how to write a run of equals signs.
    pub notes: Vec<String>,
}

impl Joined {
    /// As a claim, or as an expression if it has no target.
    pub fn line(&self) -> String {
        let claimed = self.target.as_ref().map(|target| format!("{target} = "));
        claimed.unwrap_or_default() + &self.expression
    }
}

/// The one expression that `text` comes to, if it is one answer with steps or working, on one line
/// or several: `75 x 3 = 225, 225 - 6 = 219`, `4+4=8+4=12/4=3` or `16 = 4*4 = 20`.
pub(crate) fn join_steps(
    text: &str,
    target: Option<&Rational>,
    rules: &RuleSet,
    reader: &Reader<'_>,
    budget: &Budget,
) -> Option<Joined> {
    let puzzle = Puzzle { rules, reader: *reader, budget };
    let read = |text: &str| {
        let text: Arc<str> = Some(text).filter(|text| text.len() <= line::MAX_BYTES)?.into();
        let line = match target {
            Some(target) => line::read_for(&text, target, puzzle),
            None => line::read(&text, 0, puzzle)?,
        };
        Some((0, line))
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty()).map(read);
    let [claim] =
        <[Claim; 1]>::try_from(claims(lines.collect::<Option<Vec<_>>>()?, target, puzzle)).ok()?;
    let is_worked =
        |note: &Note| matches!(note, Note::Joined(_) | Note::Working(_) | Note::FalseStep { .. });
    claim.notes.iter().any(is_worked).then(|| Joined {
        expression: claim.side.text.into(),
        target: claim.target,
        notes: claim.notes.iter().map(ToString::to_string).collect(),
    })
}

#[cfg(test)]
mod tests;
