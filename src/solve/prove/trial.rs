//! Settles an expression whose range comes near a target.

use std::cmp::Ordering;

use super::{Case, Doubt, growth::narrower_ranges};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::ErrorKind,
        eval::{judge, trace},
        number::{Fault, Meter, Natural, Number, Rational},
        rules::RuleSet,
        sort::sort_by,
        syntax::Expr,
    },
    solve::known::{Interval, Known},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ruling {
    Answer,
    Undecided(Doubt),
}

/// A target that an expression of the present length could matter to.
struct Open {
    case: usize,
    target: Rational,
    /// Holds the target, and the rules' tolerance on each side.
    window: Interval,
    /// Only an expression of fewer pieces matters.
    max_pieces: usize,
}

/// The open targets for one length.
pub(super) struct Docket<'a> {
    rules: &'a RuleSet,
    budget: &'a Budget,
    tolerance: Rational,
    /// Rising, and so are both ends of their windows.
    open: Vec<Open>,
}

impl<'a> Docket<'a> {
    pub fn new(rules: &'a RuleSet, cases: &[Case], length: usize, budget: &'a Budget) -> Self {
        let tolerance = rules.tolerance.map_or(Rational::ZERO, |decimals| {
            Rational::from_parts(1.into(), Natural::from(10u8).pow(decimals as usize))
        });
        let matters = |(_, case): &(usize, &Case)| case.horizon(1) >= length;
        let open = cases.iter().enumerate().filter(matters).map(|(index, case)| {
            let target = case.target.clone();
            let [below, above] = [&target - &tolerance, &target + &tolerance];
            let window = Known::from(&below).interval().hull(Known::from(&above).interval());
            let max_pieces = if case.ceiling.0 > length { usize::MAX } else { case.ceiling.1 };
            Open { case: index, target, window, max_pieces }
        });
        let mut open: Vec<Open> = open.collect();
        sort_by(&mut open, |left, right| left.target.cmp(&right.target));
        // Rounding can leave the windows of very close targets out of order.
        for index in 1..open.len() {
            open[index].window.high = open[index].window.high.max(open[index - 1].window.high);
        }
        for index in (1..open.len()).rev() {
            open[index - 1].window.low = open[index - 1].window.low.min(open[index].window.low);
        }
        Self { rules, budget, tolerance, open }
    }

    #[inline]
    fn touched(&self, value: Known, pieces: usize) -> impl Iterator<Item = &Open> {
        let Interval { low, high } = value.interval();
        let first = self.open.partition_point(|open| open.window.high < low);
        let near = self.open[first..].iter().take_while(move |open| open.window.low <= high);
        near.filter(move |open| pieces < open.max_pieces)
    }

    #[inline]
    pub fn touches(&self, value: Known, pieces: usize) -> bool {
        self.touched(value, pieces).next().is_some()
    }

    /// The verdict for each case that `expr` is not ruled out of. `None` if the evaluator was not
    /// needed to rule it out of all.
    pub fn try_expression(
        &self,
        expr: &Expr,
        value: Known,
        pieces: usize,
    ) -> Option<Vec<(usize, Ruling)>> {
        let mut touched: Vec<&Open> = self.touched(value, pieces).collect();
        for ranges in narrower_ranges(expr) {
            touched.retain(|open| {
                ranges.iter().any(|range| range.may_equal(Known::Within(open.window)))
            });
            if touched.is_empty() {
                return None;
            }
        }
        self.rules.check(expr).ok()?;
        let in_doubt = |open: &&Open| (open.case, Ruling::Undecided(Doubt::PastLimits));
        let verdicts = match trace(expr, self.rules, self.budget) {
            (values, None) => self.compare(expr, &values[expr.root()], &touched).ok(),
            (_, Some(error)) => {
                matches!(error.kind(), ErrorKind::Domain | ErrorKind::Rule).then(Vec::new)
            }
        };
        Some(verdicts.unwrap_or_else(|| touched.iter().map(in_doubt).collect()))
    }

    fn compare(
        &self,
        expr: &Expr,
        value: &Number,
        mut touched: &[&Open],
    ) -> Result<Vec<(usize, Ruling)>, Fault> {
        let meter = &mut Meter::new(self.budget);
        let mut order = |bound: Rational| value.compare(&Number::rational(bound), meter);
        // A wide range touches many targets, so those below the value are passed by halves.
        let mut end = touched.len();
        while end > 0 {
            let middle = end / 2;
            if order(&touched[middle].target + &self.tolerance)?.is_gt() {
                (touched, end) = (&touched[middle + 1..], end - middle - 1);
            } else {
                end = middle;
            }
        }
        let mut verdicts = Vec::new();
        for Open { case, target, .. } in touched {
            if order(target - &self.tolerance)?.is_lt() {
                break;
            }
            let verdict = match order(target.clone())? {
                Ordering::Equal => match judge(expr, self.rules, self.budget) {
                    Ok(result) if result.value.as_rational() == Some(target) => Ruling::Answer,
                    _ => Ruling::Undecided(Doubt::PastLimits),
                },
                _ if target.is_int() => Ruling::Undecided(Doubt::WithinTolerance),
                _ => continue,
            };
            verdicts.push((*case, verdict));
        }
        Ok(verdicts)
    }
}
