//! The rules that a sheet is read under.

use super::target;
use crate::lang::{
    budget::Budget,
    eval::trace,
    number::{Number, Rational},
    rules::{RuleSet, Stock, Targets, Violation},
    syntax::{Expr, Markup, Printer, Reader},
};

/// All that the reading of a spelling with two meanings depends on.
#[derive(Clone, Copy)]
pub(crate) struct Puzzle<'a> {
    pub rules: &'a RuleSet,
    pub reader: Reader<'a>,
    pub budget: &'a Budget,
}

impl Puzzle<'_> {
    /// Does `work` under these rules, with the `tiles` that a sheet names in place of their own.
    pub(super) fn with_tiles<T>(&self, tiles: Option<&Stock>, work: impl FnOnce(Puzzle) -> T) -> T {
        let Some(tiles) = tiles else { return work(*self) };
        let rules = &self.rules.clone().with_stock(tiles.clone());
        work(Puzzle { rules, reader: Reader { dialect: rules.dialect(), ..self.reader }, ..*self })
    }

    pub(super) fn has_tiles(&self) -> bool {
        matches!(self.rules.stock, Stock::Tiles(_))
    }

    /// Where the rules have tiles, the longest list of three numbers or more in `text`.
    pub(super) fn tiles_among_words(&self, text: &str) -> Option<Stock> {
        if !self.has_tiles() {
            return None;
        }
        let list = |part: &str| {
            let words = part.split(|c: char| c.is_whitespace() || ",;*`'\"".contains(c));
            let words = words.filter(|word| !["", "and", "&"].contains(word));
            let numbers: Vec<Option<u64>> = words.map(|word| word.parse().ok()).collect();
            let longest = numbers.split(Option::is_none).max_by_key(|run| run.len())?;
            Some(longest.iter().flatten().copied().collect::<Vec<_>>())
        };
        let parts =
            text.split(|c| "()[]{}:：=.".contains(c)).filter(|part| target::read(part).is_none());
        Stock::of_tiles(&parts.filter_map(list).max_by_key(Vec::len).filter(|list| list.len() > 2)?)
            .ok()
    }

    /// The target, if the rules have just one, as the 24 game does.
    pub(super) fn only_target(&self) -> Option<Rational> {
        let text = (self.rules.targets.run_count() == 1).then(|| self.rules.targets.to_string())?;
        Targets::parse_one(&text).ok()
    }

    pub(super) fn parse(&self, text: &str) -> Option<Expr> {
        Some(self.reader.expression(text).ok()?.expr)
    }

    pub(super) fn print(&self, expr: &Expr) -> String {
        Printer::for_dialect(Markup::Ascii, self.reader.dialect).print(expr)
    }

    /// Whether `expr` could be a part of an answer.
    pub(super) fn allows(&self, expr: &Expr) -> bool {
        self.rules.check_part(expr).is_ok()
    }

    pub(super) fn can_spend(&self, text: &str) -> bool {
        // Labels and levels are asked about on every line, and mostly have a foreign digit.
        if let (Stock::Digits(digits), [digit @ b'1'..=b'9', ..]) =
            (&self.rules.stock, text.as_bytes())
            && !digits.contains(&(digit - b'0'))
        {
            return false;
        }
        self.parse(text).is_some_and(|expr| self.allows(&expr))
    }

    /// Whether `text` is made from numbers that the puzzle lacks.
    pub(super) fn lacks(&self, text: &str) -> bool {
        let error = self.parse(text).and_then(|expr| self.rules.check_part(&expr).err());
        let cause = error.as_ref().and_then(|error| error.cause());
        matches!(cause, Some(Violation::ForeignPiece(_) | Violation::TooManyPieces { .. }))
    }

    /// The value of each part of `expr`, the whole last. Empty if it has no value.
    pub(super) fn values(&self, expr: &Expr) -> Vec<Number> {
        match trace(expr, self.rules, self.budget) {
            (values, None) => values,
            (_, Some(_)) => Vec::new(),
        }
    }

    /// The whole number or fraction that `text` makes.
    pub(super) fn value(&self, text: &str) -> Option<Rational> {
        self.values(&self.parse(text)?).pop()?.as_rational().cloned()
    }
}
