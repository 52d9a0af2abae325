//! One line or cell, parted from all that people write round their answers.
//!
//! A line is read from left to right: markup, leading words, tiles, a label, and then chains of
//! sides with remarks among them. Which side is the target is for `lang::answer` to say.
//!
//! | a line may have | examples |
//! |---|---|
//! | its target first or last | `7 = 44/4-4`, `44/4-4 = 7`, `1,024 = ...`, `seven = ...`, `7 -> ...` |
//! | its target as a label | `7: ...`, `7. ...`, `(7) ...`, `Make 7: ...` |
//! | its target above it | `## 7`, `Target: 7` |
//! | no target | where the rules have only one, as `24` does |
//! | tiles of its own | `3 3 8 8: 8/(3-8/3)`, `2#5: (5+5)/5`, or `Using: 2, 4, 5, 7, 9, 50` above it |
//! | several answers | `8 = 4+4 or 4*√4`, `1 = 4/4, 8 = 4+4` |
//! | markup or a remark | bullets, bold, `$ $`, `8 = 4+4 (easy)` |

mod clause;
mod draft;
mod label;
mod markup;
mod prose;

use std::{borrow::Cow, sync::Arc};

use draft::Draft;
use prose::Lead;

use super::{
    note::Note,
    puzzle::Puzzle,
    target,
    words::{has_calculation, has_digit, is_among, is_blank, says_impossible, words},
};
use crate::lang::{
    diagnostic::Span,
    number::Rational,
    operator::Operator,
    rules::Stock,
    syntax::{LexemeKind, lex},
};

/// Far longer than any answer, and short enough to try its readings one by one.
pub(super) const MAX_BYTES: usize = 4_000;

/// What stands between two `=` signs, or at an end of a chain.
#[derive(Clone, Debug, Default)]
pub(super) struct Side {
    /// Without markup. It is as long as what was typed.
    pub text: Box<str>,
    /// The whole line, and where in it this starts.
    pub typed: Arc<str>,
    pub start: usize,
    /// The caller's number for that line.
    pub source: usize,
}

impl Side {
    pub fn whole(text: &str) -> Self {
        Self { text: text.into(), typed: text.into(), ..Self::default() }
    }
}

#[derive(Debug, Default)]
pub(super) struct ClaimLine {
    /// The number in front, which is the target unless it only counts the items of a list.
    pub label: Option<Rational>,
    pub tiles: Option<Stock>,
    /// Sides that are blank are left out, so a chain may be empty.
    pub chains: Vec<Vec<Side>>,
    /// Whether it starts with `=`, and so goes on from the line above.
    pub goes_on: bool,
    /// Whether it says `Target`, and so sets the target of the working below.
    pub sets_target: bool,
    /// The words, if it says that the target cannot be made.
    pub impossible: Option<Side>,
    pub notes: Vec<Note>,
}

/// Reads a line that has to give its own target, from the byte `start` on. A title or a sentence
/// gives `None`.
pub(super) fn read(typed: &Arc<str>, start: usize, puzzle: Puzzle) -> Option<ClaimLine> {
    let mut text = typed.to_string();
    Span::new(0, start).overwrite(&mut text, "");
    let digit = label::take_digit(&mut text, puzzle);
    let mut draft = draft(text, true);
    let impossible = take_impossible(&mut draft, typed);
    if !has_digit(&draft.text) {
        return impossible.is_some().then(|| ClaimLine { impossible, ..ClaimLine::default() });
    }
    if is_range(&draft, puzzle) {
        return None;
    }
    let (mut lead, mut label) = take_lead(&mut draft);
    label = label.or_else(|| match lead {
        Lead::Step => label::take_plain_label(&mut draft, |_, _| true),
        _ => label::take_label(&mut draft, puzzle),
    });
    if label.is_some() && !is_blank(&draft.text) {
        // In `1. Make 7: 44/4 - 4`, only the second number is a target.
        let (second_lead, named) = take_lead(&mut draft);
        let inner = label::take_plain_label(&mut draft, |_, text| !puzzle.can_spend(text));
        label = named.or(inner).or(label.filter(|_| lead != Lead::Step));
        lead = lead.max(second_lead);
    }
    let tiles = label::take_tiles(&mut draft, puzzle).or(digit);
    if tiles.is_some() && label.is_none() {
        label = label::take_plain_label(&mut draft, |_, _| true);
    }
    let has_remark = prose::take_remarks(&mut draft);
    let is_claim = draft.has_equals();
    if label.is_none() && !is_claim && tiles.is_none() {
        label = label::take_loose_target(&mut draft, puzzle);
    }
    let is_answer = match lead {
        Lead::Aside => false,
        Lead::Step => has_calculation(&draft.text),
        Lead::Chatty => has_calculation(&draft.text) || is_claim,
        // The 20 of `3: 20 solutions` only counts them.
        _ if has_remark && !is_claim && !has_calculation(&draft.text) && has_digit(&draft.text) => {
            label.is_some() && target::read(&draft.text) == label
        }
        _ if is_claim || label.is_some() || tiles.is_some() => true,
        _ => target::read(&draft.text).is_some() && !has_remark || has_calculation(&draft.text),
    };
    let goes_on = label.is_none() && draft.text.trim_start().starts_with('=');
    let line = ClaimLine { label, tiles, goes_on, impossible, ..finish(draft, typed, puzzle) };
    let is_sure = lead != Lead::Chatty && (is_claim || line.label.is_some() || !has_remark);
    let sets_target = lead == Lead::Target;
    (is_answer && (is_sure || is_sound(&line, puzzle))).then_some(ClaimLine { sets_target, ..line })
}

/// Reads a line of a cell whose row or column gives its `target`.
pub(super) fn read_for(typed: &Arc<str>, target: &Rational, puzzle: Puzzle) -> ClaimLine {
    let mut draft = draft(typed.to_string(), false);
    let impossible = take_impossible(&mut draft, typed);
    unwrap_claims(&mut draft);
    let is_introduced =
        words(&draft.text).next().is_some_and(|word| is_among(prose::INTRODUCTIONS, word));
    if is_introduced && has_digit(&draft.text) && prose::take_lead(&mut draft).0 == Lead::Step {
        label::take_plain_label(&mut draft, |_, _| true);
    }
    label::take_plain_label(&mut draft, |number, text| number == target && !puzzle.can_spend(text));
    prose::take_remarks(&mut draft);
    ClaimLine { impossible, ..finish(draft, typed, puzzle) }
}

/// Whether the line is a heading such as `10-19`, which the puzzle could not make as a subtraction.
fn is_range(draft: &Draft, puzzle: Puzzle) -> bool {
    let [first, dash, last] = draft.lexemes[..] else { return false };
    let ends = [first, last].map(|end| draft.of(end).parse::<u64>().ok());
    dash.kind == LexemeKind::Sign(Operator::Subtract)
        && matches!(ends, [Some(first), Some(last)] if first < last)
        && !puzzle.can_spend(&draft.text)
}

fn draft(mut text: String, is_listed: bool) -> Draft {
    let mut notes = Vec::new();
    markup::simplify(&mut text, is_listed, &mut notes);
    Draft { lexemes: lex(&text), text, notes }
}

fn take_lead(draft: &mut Draft) -> (Lead, Option<Rational>) {
    let (lead, named) = prose::take_lead(draft);
    unwrap_claims(draft);
    (lead, named.map(Rational::from))
}

/// Rubs out all after the number in `10 = impossible` or `10 cannot be made`.
fn take_impossible(draft: &mut Draft, typed: &Arc<str>) -> Option<Side> {
    let number = draft.text.find(char::is_numeric).unwrap_or(0);
    let start = number + draft.text[number..].find(char::is_alphabetic)?;
    if !says_impossible(&draft.text[start..])
        || has_calculation(&draft.text[..start].replace('-', " "))
    {
        return None;
    }
    let side = Side {
        text: draft.text[start..].trim().into(),
        typed: Arc::clone(typed),
        start,
        source: 0,
    };
    let kept = draft.text[..start].trim_end_matches(|c: char| !c.is_numeric() && !")]".contains(c));
    draft.rub_out(Span::new(kept.len(), draft.text.len()));
    Some(side)
}

/// Rubs out brackets that hold an `=`: those round the whole line, and LaTeX's `\(` and `\)`.
fn unwrap_claims(draft: &mut Draft) {
    const MAX_CLAIMS: usize = 32;
    for _ in 0..MAX_CLAIMS {
        let brackets = draft.lexemes.iter().enumerate().find_map(|(at, &open)| {
            let wraps = matches!(open.kind, LexemeKind::Open(_))
                && (at == 0 || draft.of(open).starts_with('\\'));
            let close = wraps.then(|| draft.closing(at)).flatten()?;
            let has_equals =
                draft.lexemes[at..close].iter().any(|one| one.kind == LexemeKind::Equals);
            has_equals.then_some([open.span, draft.lexemes[close].span])
        });
        let Some(brackets) = brackets else { return };
        brackets.into_iter().for_each(|bracket| draft.rub_out(bracket));
    }
}

fn finish(mut draft: Draft, typed: &Arc<str>, puzzle: Puzzle) -> ClaimLine {
    let chains = clause::chains(&mut draft, puzzle);
    let side = |span: &Span| Side {
        text: without_thousands(span.of(&draft.text), puzzle).into(),
        typed: Arc::clone(typed),
        start: span.start,
        source: 0,
    };
    let sides = |chain: Vec<Span>| {
        // Words between two `=` keep their sides apart.
        let is_kept = |&(at, span): &(usize, &Span)| {
            let text = span.of(&draft.text);
            !is_blank(text) || (1..chain.len() - 1).contains(&at) && words(text).next().is_some()
        };
        chain.iter().enumerate().filter(is_kept).map(|(_, span)| side(span)).collect()
    };
    ClaimLine {
        chains: chains.into_iter().map(sides).collect(),
        notes: draft.notes,
        ..ClaimLine::default()
    }
}

/// `23,850 - 50` as `23850  - 50`, unless its commas are those of RPN.
fn without_thousands<'a>(text: &'a str, puzzle: Puzzle) -> Cow<'a, str> {
    if !text.contains(',') || target::read(text).is_some() || puzzle.parse(text).is_some() {
        return text.into();
    }
    let is_sign = |c: char| !c.is_ascii_digit() && c != ',';
    let respell = |piece: &str| {
        let number = piece.trim_end_matches(is_sign);
        let is_grouped = number.split(',').skip(1).all(|group| group.len() == 3);
        let digits = if is_grouped { number.replace(',', "") } else { number.to_owned() };
        format!("{digits:<width$}{}", &piece[number.len()..], width = number.len())
    };
    text.split_inclusive(is_sign).map(respell).collect::<String>().into()
}

/// Whether a line with words round it has a target and an expression, and nothing unreadable.
fn is_sound(line: &ClaimLine, puzzle: Puzzle) -> bool {
    let is_number = |side: &&Side| target::read(&side.text).is_some();
    let sides = || line.chains.iter().flatten();
    let has_target =
        line.label.is_some() || line.tiles.is_some() || sides().any(|one| is_number(&one));
    has_target
        && sides().count() + usize::from(line.label.is_some() || line.tiles.is_some()) > 1
        && sides().filter(|side| !is_number(side)).all(|side| puzzle.parse(&side.text).is_some())
}

#[cfg(test)]
mod tests;
