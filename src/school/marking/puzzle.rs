//! The rules that a sheet is read under.

use super::target;
pub(crate) use crate::lang::answer::Puzzle;
use crate::lang::{
    number::Rational,
    rules::{Stock, Targets, Violation},
    syntax::Reader,
};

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

    /// Whether `text` is made from numbers that the puzzle lacks.
    pub(super) fn lacks(&self, text: &str) -> bool {
        let error = self.parse(text).and_then(|expr| self.rules.check_part(&expr).err());
        let cause = error.as_ref().and_then(|error| error.violation());
        matches!(cause, Some(Violation::ForeignPiece(_) | Violation::TooManyPieces { .. }))
    }
}
