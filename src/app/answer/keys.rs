//! Which keys an answer has spent: those of its digits or tiles, and those that bring back a result.

use serde::Serialize;
use ts_rs::TS;

use crate::{
    app::rules::page::keypad,
    lang::{
        answer::{Puzzle, Working, chains, number},
        diagnostic::Span,
        number::{Rational, Signed},
        rules::{Stock, Usage},
        syntax::Notation,
    },
};

/// The keys are numbered from 0: first the pieces, and then the results.
#[derive(Default, Serialize, TS)]
pub(super) struct NumberKeys {
    /// What each finished step made.
    pub results: Vec<ResultKey>,
    /// The keys that are spent, in the order of the text.
    pub spent: Vec<usize>,
}

#[derive(Serialize, TS)]
pub(super) struct ResultKey {
    pub label: String,
    /// A fraction or a negative number is in brackets, so that it stays one number.
    pub typed: String,
}

impl NumberKeys {
    /// Two keys may type the same number, and then the one that was `pressed` is spent. Numbers are
    /// counted as they are typed, whether or not the text can be read yet.
    pub fn count(text: &str, pressed: &[usize], puzzle: Puzzle) -> Self {
        let pieces = keypad::pieces(puzzle.rules).iter().map(u64::to_string).collect();
        let mut counter = Counter { keys: Self::default(), pieces, pressed, puzzle };
        for line in text.split_inclusive('\n') {
            let is_finished = line.ends_with('\n');
            let line = line.trim_end();
            for sides in chains(line, puzzle) {
                let answer = Working::default()
                    .read(sides[0].to(sides[sides.len() - 1]).of(line), None, puzzle)
                    .ok();
                let claimed = answer.as_ref().and_then(|answer| answer.claimed.as_ref());
                let value = claimed
                    .and_then(|claimed| puzzle.values(claimed).pop()?.as_rational().cloned());
                let is_result = |side: &&Span| {
                    number::read(side.of(line))
                        .is_some_and(|it| value.as_ref().is_none_or(|value| it == *value))
                };
                let result = sides.iter().rfind(is_result).filter(|_| sides.len() > 1);
                if let Some(side) = sides.iter().find(|side| Some(*side) != result) {
                    counter.spend(side.of(line));
                }
                if let Some((side, value)) = result.zip(value).filter(|_| is_finished) {
                    counter.keys.results.push(ResultKey::new(side.of(line), &value, puzzle));
                }
            }
        }
        counter.keys
    }
}

impl ResultKey {
    fn new(written: &str, value: &Rational, puzzle: Puzzle) -> Self {
        let label = written.replace('-', "−");
        let typed = if puzzle.reader.notation == Notation::Rpn {
            Puzzle::new(puzzle.rules, puzzle.budget)
                .parse(&label)
                .map_or(label.clone(), |it| it.spaced_rpn())
        } else if value.is_negative() || label.contains('/') {
            format!("({label})")
        } else {
            label.clone()
        };
        Self { label, typed }
    }
}

struct Counter<'a> {
    keys: NumberKeys,
    pieces: Vec<String>,
    pressed: &'a [usize],
    puzzle: Puzzle<'a>,
}

impl Counter<'_> {
    fn spend(&mut self, mut rest: &str) {
        while let Some(first) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let length = self.key_at(rest, digits).map(|(key, length)| {
                let is_counted = self.puzzle.rules.usage != Usage::Any
                    && !self.puzzle.rules.stock.pieces().is_empty();
                self.keys.spent.extend((is_counted || key >= self.pieces.len()).then_some(key));
                length
            });
            rest = &rest[length.unwrap_or(digits.max(first.len_utf8()))..];
        }
    }

    /// The free key that typed the start of `rest`, which has so many `digits`, and how much it typed.
    fn key_at(&self, rest: &str, digits: usize) -> Option<(usize, usize)> {
        let are_tiles = matches!(self.puzzle.rules.stock, Stock::Tiles(_));
        let results = self.keys.results.iter().map(|result| &result.typed);
        let fitting = self.pieces.iter().chain(results).enumerate().filter(|&(key, typed)| {
            let may_join = key < self.pieces.len() && !are_tiles;
            rest.starts_with(typed)
                && (may_join || typed.len() >= digits)
                && !self.keys.spent.contains(&key)
        });
        let place =
            |key: usize| self.pressed.iter().position(|&it| it == key).unwrap_or(usize::MAX);
        let fitting = fitting.map(|(key, typed)| (key, typed.len()));
        fitting.min_by_key(|&(key, length)| (place(key), usize::MAX - length))
    }
}
