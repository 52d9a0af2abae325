//! Three ways for a walk to know what lies ahead without going there.
//!
//! - A state that it has been in before has the same ways as it had then.
//! - In `12 + _*_ - _ = 7`, what the later terms come to does not depend on the 12. So they are
//!   worked out once, and each sum of the earlier terms is looked up: the two halves meet.
//! - If only digits are left to choose, their ranges give a range for the whole line.

use super::{Choice, Walker};
use crate::solve::{
    fill::{
        Extreme,
        calculator::Calculator,
        memo::{MemoKey, Sums},
        puzzle::{Ahead, FillPuzzle},
        token::TemplateToken,
        verdict::Aim,
    },
    known::{Fraction, Known},
};

/// With fewer holes left, trying them costs less than any of this.
const MIN_HOLES_TO_PRUNE: usize = 3;

/// The most fillings of the later terms that are worked out at once.
const MAX_GATHERED: f64 = 300_000.0;

impl Walker<'_> {
    pub(super) fn try_each_unless_known(
        &mut self,
        at: usize,
        calculator: &Calculator,
        bracket: Option<Choice>,
    ) {
        if self.puzzle.ahead[at].holes < MIN_HOLES_TO_PRUNE {
            return self.try_each(at, calculator, bracket);
        }
        // Whether a pair is idle depends on the whole line, which a state does not hold.
        let only_counts = !self.keeps_ways
            && self.puzzle.options.brackets == 0
            && !matches!(self.aim, Aim::Beyond(..));
        match self.ways_by_sums(at, calculator) {
            Some(ways) if ways == 0 || only_counts && matches!(self.aim, Aim::Every) => {
                return self.credit(ways);
            }
            _ => {}
        }
        let state = calculator.is_exact().then(|| self.key(at, calculator));
        if let Some(ways) = state.as_ref().and_then(|state| self.memo.ways_from(state)) {
            return self.credit(ways);
        }
        if !self.is_promising(at, calculator) {
            return;
        }
        let unsettled = |walker: &Self| (walker.found.undecided, walker.found.postponed.len());
        let (hits, count, unsettled_before) = (self.hits, self.found.count, unsettled(self));
        self.try_each(at, calculator, bracket);
        if let Some(state) = state
            && unsettled(self) == unsettled_before
            && (self.hits == hits || only_counts && self.found.count < u64::MAX)
        {
            self.memo.record(state, self.found.count - count);
        }
    }

    fn credit(&mut self, ways: u64) {
        self.hits = self.hits.wrapping_add(ways);
        self.found.count = self.found.count.saturating_add(ways);
    }

    /// All that the rest of a walk depends on.
    fn key(&self, at: usize, calculator: &Calculator) -> MemoKey {
        MemoKey::of(&(at, calculator, &self.supply, self.pairs_added, self.follows_digit()))
    }

    /// How many fillings of the later terms make up what the earlier ones lack, if it pays to know.
    fn ways_by_sums(&mut self, at: usize, calculator: &Calculator) -> Option<u64> {
        let FillPuzzle { ahead, is_additive, .. } = self.puzzle;
        if !is_additive || 2 * ahead[at].holes > ahead[0].holes || self.may_bracket() {
            return None;
        }
        let (sum, rest) = calculator.split_sum()?;
        let total = match (calculator.value(), ahead[at].equals, &self.aim) {
            (None, 1, _) => Fraction::ZERO,
            (Some(value), 0, _) => value.exact()?,
            (None, 0, Aim::Equal(record)) => record.range.exact()?,
            _ => return None,
        };
        let (lacking, key) = (total.plus(sum.negated())?, self.key(at, &rest));
        if let Some(sums) = self.memo.sums_from(&key) {
            return sums.ways_to(lacking);
        }
        if self.most_fillings(ahead[at]) > MAX_GATHERED || !self.memo.has_room_for_sums() {
            return None;
        }
        self.gathering = Some(Sums::default());
        self.try_each(at, &rest, None);
        let sums = self.gathering.take()?;
        let ways = sums.ways_to(lacking);
        self.memo.record_sums(key, sums);
        ways
    }

    fn most_fillings(&self, Ahead { holes, signs, .. }: Ahead) -> f64 {
        let pieces = self.supply.iter().filter(|&&count| count > 0).count();
        let operators = self.puzzle.operators.len() + usize::from(self.puzzle.options.join);
        (pieces as f64).powi((holes - signs) as i32) * (operators as f64).powi(signs as i32)
    }

    fn may_bracket(&self) -> bool {
        self.pairs_open > 0 || self.pairs_added < self.puzzle.options.brackets
    }

    /// Whether only digits are left to choose from token `at` on.
    fn has_fixed_shape(&self, at: usize) -> bool {
        self.puzzle.ahead[at].signs == 0 && !self.may_bracket()
    }

    /// The least and the greatest piece that is left.
    fn piece_bounds(&self) -> Option<[Known; 2]> {
        let least = self.supply.iter().position(|&count| count > 0)?;
        let greatest = self.supply.iter().rposition(|&count| count > 0)?;
        Some([least, greatest].map(|index| self.puzzle.pieces[index].into()))
    }

    /// The range of the whole line, with any of `pieces` in each blank from token `at` on.
    fn range_ahead(
        &mut self,
        at: usize,
        mut calculator: Calculator,
        pieces: Known,
    ) -> Option<Known> {
        for &token in &self.puzzle.tokens[at..] {
            self.steps += 1;
            if token == TemplateToken::Blank {
                calculator.read_piece(pieces)
            } else {
                calculator.read(token)
            }?;
        }
        calculator.value()
    }

    fn is_promising(&mut self, at: usize, calculator: &Calculator) -> bool {
        let bounds = self.piece_bounds().filter(|_| self.has_fixed_shape(at));
        let Some([least, greatest]) = bounds else { return true };
        let range = self.range_ahead(at, calculator.clone(), least.hull(greatest));
        range.is_some_and(|range| self.aim.may_be_met_by(range))
    }

    /// A good record prunes more, so the search for one starts where the range looks best.
    pub(super) fn should_try_largest_first(&mut self, at: usize, calculator: &Calculator) -> bool {
        let (&Aim::Beyond(extreme, _), Some([least, greatest])) = (&self.aim, self.piece_bounds())
        else {
            return false;
        };
        if !self.has_fixed_shape(at) || self.puzzle.ahead[at].holes < MIN_HOLES_TO_PRUNE {
            return extreme == Extreme::Greatest;
        }
        let [with_least, with_greatest] = [least, greatest].map(|piece| {
            let mut calculator = calculator.clone();
            calculator.read_piece(piece)?;
            let range = self.range_ahead(at + 1, calculator, least.hull(greatest))?.interval();
            Some(if extreme == Extreme::Greatest { range.high } else { -range.low })
        });
        with_greatest > with_least
    }
}
