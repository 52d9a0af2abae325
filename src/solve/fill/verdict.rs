//! Whether a filled line is a way, and one that is wanted.

use std::{cmp::Ordering, sync::LazyLock};

use super::{
    Extreme, Way,
    calculator::Calculator,
    template,
    token::{Pair, TemplateToken, spell},
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::ErrorKind,
        eval::evaluate,
        number::{Meter, Number},
        rules::RuleSet,
    },
    solve::known::Known,
};

/// What one use of the evaluator counts as, in steps.
const EVALUATION_STEPS: u64 = 2_000;

/// The same when it gives up, which it may take far longer to do.
const UNDECIDED_STEPS: u64 = 100_000;

/// The best way so far.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub way: Way,
    pub range: Known,
}

/// The values that are wanted.
#[derive(Clone, Debug)]
pub(super) enum Aim {
    Every,
    Equal(Record),
    Beyond(Extreme, Option<Record>),
}

impl Aim {
    /// The record, and how a wanted value compares with it.
    pub fn demand(&self) -> Option<(&Record, Ordering)> {
        match self {
            Self::Every | Self::Beyond(_, None) => None,
            Self::Equal(record) => Some((record, Ordering::Equal)),
            Self::Beyond(Extreme::Greatest, Some(record)) => Some((record, Ordering::Greater)),
            Self::Beyond(Extreme::Least, Some(record)) => Some((record, Ordering::Less)),
        }
    }

    #[inline]
    pub fn may_be_met_by(&self, value: Known) -> bool {
        self.demand().is_none_or(|(record, wanted)| {
            value.compare(record.range).is_none_or(|order| order == wanted)
        })
    }
}

/// The evaluator met one of its limits, or was stopped.
pub(super) struct Undecided;

/// Settles what the calculator leaves open, and counts the work.
pub(super) struct Referee<'a> {
    pub budget: &'a Budget,
    pub steps: &'a mut u64,
}

impl Referee<'_> {
    /// The value of `line`, which `calculator` has read, if it has one and its sides are equal.
    pub fn value(
        &mut self,
        line: &[TemplateToken],
        calculator: &Calculator,
    ) -> Result<Option<Number>, Undecided> {
        match calculator.value().and_then(Known::exact) {
            Some(exact) if calculator.is_exact() => Ok(Some(Number::rational(exact.to_rational()))),
            _ => {
                let value = self.evaluate(&spell(line));
                *self.steps += if value.is_ok() { EVALUATION_STEPS } else { UNDECIDED_STEPS };
                value
            }
        }
    }

    fn evaluate(&self, text: &str) -> Result<Option<Number>, Undecided> {
        static NO_RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::unrestricted);
        let (mut values, mut is_undecided) = (Vec::new(), false);
        for side in text.split('=') {
            match template::read(side).and_then(|expr| evaluate(&expr, &NO_RULES, self.budget)) {
                Ok(result) => values.push(result.value),
                Err(error) if error.kind() == ErrorKind::Domain => return Ok(None),
                Err(_) => is_undecided = true,
            }
        }
        for pair in values.windows(2) {
            if self.compare(&pair[0], &pair[1])?.is_ne() {
                return Ok(None);
            }
        }
        if is_undecided { Err(Undecided) } else { Ok(values.pop()) }
    }

    fn compare(&self, left: &Number, right: &Number) -> Result<Ordering, Undecided> {
        left.compare(right, &mut Meter::new(self.budget)).map_err(|_| Undecided)
    }

    pub fn meets(&self, aim: &Aim, value: &Number) -> Result<bool, Undecided> {
        let Some((record, wanted)) = aim.demand() else { return Ok(true) };
        Ok(self.compare(value, &record.way.value)? == wanted)
    }

    /// `line` without the first added pair that it can lose and still have `value`.
    pub fn without_idle_pair(
        &mut self,
        line: &[TemplateToken],
        range: Known,
        value: &Number,
    ) -> Result<Option<Vec<TemplateToken>>, Undecided> {
        let mut open = Vec::new();
        for (close, &token) in line.iter().enumerate() {
            if token == TemplateToken::Open(Pair::Added) {
                open.push(close);
            } else if token == TemplateToken::Close(Pair::Added)
                && let Some(open) = open.pop()
            {
                let rest = [&line[..open], &line[open + 1..close], &line[close + 1..]].concat();
                if self.has_value(&rest, range, value)? {
                    return Ok(Some(rest));
                }
            }
        }
        Ok(None)
    }

    fn has_value(
        &mut self,
        line: &[TemplateToken],
        range: Known,
        value: &Number,
    ) -> Result<bool, Undecided> {
        *self.steps += line.len() as u64;
        let mut calculator = Calculator::new(true);
        let as_given = |token| {
            if token == TemplateToken::Open(Pair::Added) {
                TemplateToken::Open(Pair::Given)
            } else {
                token
            }
        };
        let is_read = line.iter().all(|&token| calculator.read(as_given(token)).is_some());
        if !is_read || !calculator.value().is_some_and(|other| other.may_equal(range)) {
            return Ok(false);
        }
        let Some(other) = self.value(line, &calculator)? else { return Ok(false) };
        Ok(self.compare(&other, value)?.is_eq())
    }
}
