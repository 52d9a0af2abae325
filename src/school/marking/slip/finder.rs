//! Finding the slip in a wrong answer.
//!
//! A correction is only offered after it has been marked right, exactly and under the same rules.
//! Some change will often hit a small target by chance, so the evidence is weighed: a misconception
//! explains every sign as it was written, brackets keep every sign, and any other change is a guess.

use std::{cmp::Ordering, sync::LazyLock};

use super::{Diagnosis, Slip, fixes};
use crate::lang::{
    budget::{Budget, Stop},
    diagnostic::message,
    eval::judge,
    number::{Meter, Number},
    operator::Operator,
    rules::{RuleSet, Usage},
    syntax::{Expr, Item, Notation, Reader},
};

/// A longer answer has too many small changes to try.
const MAX_NODES: usize = 48;

/// The widest miss that scores in Countdown.
const NEAR: f64 = 10.0;

/// Stops each trial when the arithmetic first asks, after about a millisecond's work.
static BRIEFLY: LazyLock<Budget> = LazyLock::new(|| Budget::stop_when(|| Some(Stop::TimedOut)));

/// An answer that is not right.
pub(in crate::school::marking) struct SlipFinder<'a> {
    pub expr: &'a Expr,
    pub notation: Notation,
    pub value: Option<&'a Number>,
    pub target: &'a Number,
    pub rules: &'a RuleSet,
}

impl SlipFinder<'_> {
    /// The slip in an answer that keeps to the rules. The likeliest is tried first.
    pub fn wrong_value(&self) -> Option<Diagnosis> {
        if self.rules.nearest {
            return self.near_miss().or_else(|| self.small_change());
        }
        // A miss that no calculator shows needs no other explanation.
        (self.close(1e-6).or_else(|| self.small_change()))
            .or_else(|| self.close(0.5))
            .or_else(|| self.other_target())
    }

    /// The slip in an answer that breaks a rule, if that is only the rule on how much to spend.
    pub fn broken_rule(&self, makes_target: bool) -> Option<Diagnosis> {
        let rules = self.rules;
        let (spent, given) = (rules.stock.spent_by(self.expr), rules.stock.pieces().len());
        let uncounted = RuleSet { usage: Usage::Any, ..rules.clone() };
        if rules.usage == Usage::Any || uncounted.check(self.expr).is_err() {
            return None;
        }
        let (slip, side, corrected) = match spent.cmp(&given) {
            Ordering::Greater => (Slip::TooMany, "too many", self.one_too_many()),
            _ if rules.check_part(self.expr).is_err() => return None,
            _ if rules.usage != Usage::Exactly || spent == given => return None,
            _ => (Slip::TooFew, "too few", self.one_too_few()),
        };
        corrected.or_else(|| {
            let count = rules.stock.counted(spent.abs_diff(given));
            let lead = match self.value {
                _ if makes_target => "the value is right, but it has".to_owned(),
                Some(value) => format!("it makes {}, and has", self.expr.quote(value)),
                None => "it has".to_owned(),
            };
            Some(Diagnosis::new(slip, format!("{lead} {count} {side}: use {}", rules.spending())))
        })
    }

    fn if_short(&self) -> Option<&Expr> {
        (self.expr.nodes().len() <= MAX_NODES).then_some(self.expr)
    }

    /// Where the nearest value counts, a miss is told how near it came.
    fn near_miss(&self) -> Option<Diagnosis> {
        let gap = self.gap().filter(|gap| gap.to_f64().abs() <= NEAR)?;
        let (size, side) = if gap.to_f64() < 0.0 {
            (gap.neg(&mut Meter::new(&BRIEFLY)).ok()?, "below")
        } else {
            (gap, "above")
        };
        let miss = format!("it is {} {side} the target", size.brief());
        Some(match self.small_change() {
            Some(found) => Diagnosis { cause: message!("{miss}, and {}", &found.cause), ..found },
            None => Diagnosis::new(
                Slip::Close,
                format!("{miss}; full marks need the target itself, if it can be made"),
            ),
        })
    }

    fn gap(&self) -> Option<Number> {
        self.value?.sub(self.target, &mut Meter::new(&BRIEFLY)).ok()
    }

    fn small_change(&self) -> Option<Diagnosis> {
        let expr = self.if_short()?;
        let as_written = || self.misconception(expr).or_else(|| self.brackets(expr));
        (self.notation == Notation::Infix)
            .then(as_written)
            .flatten()
            .or_else(|| self.swapped_calls(expr))
            .or_else(|| self.guess(expr))
    }

    fn swapped_calls(&self, expr: &Expr) -> Option<Diagnosis> {
        let cause = "`root` takes its degree first, and `log` its base";
        self.first_right(Slip::SwappedOperands, cause, fixes::with_calls_swapped(expr))
    }

    fn misconception(&self, expr: &Expr) -> Option<Diagnosis> {
        expr.misreadings().into_iter().find_map(|misreading| {
            let slip = Slip::of(misreading.misconception)?;
            let correction = self.correction(&misreading.expr, || misreading.infix())?;
            let (did, rule) = (misreading.misconception.did(), misreading.rule());
            let cause = message!("you {did}, but {}", rule);
            Some(Diagnosis { slip, cause, correction: Some(correction) })
        })
    }

    fn brackets(&self, expr: &Expr) -> Option<Diagnosis> {
        let cause = "it would be right with brackets in the right places";
        self.first_right(Slip::Brackets, cause, fixes::regrouped(expr))
    }

    /// A change to what was written. If changes of two kinds fit, at least one of them does so by
    /// chance, and neither is named.
    fn guess(&self, expr: &Expr) -> Option<Diagnosis> {
        let with = |slip, what: &str, trials| {
            self.first_right(slip, &format!("it would be right with {what}"), trials)
        };
        let applying = |operator| fixes::applying(expr, operator, self.notation);
        let guesses = [
            with(Slip::MissingFactorial, "a `!`", applying(Operator::Factorial)),
            with(Slip::MissingPoint, "a point", fixes::with_point(expr)),
            with(Slip::MissingRoot, "a square root", applying(Operator::Sqrt)),
            with(Slip::MissingRecurring, "a recurring mark", fixes::with_recurring(expr)),
            with(Slip::WrongSign, "one sign changed", fixes::with_other_sign(expr)),
            self.one_too_many(),
            self.one_too_few(),
        ];
        let mut guesses = guesses.into_iter().flatten();
        guesses.next().filter(|_| guesses.next().is_none())
    }

    fn one_too_many(&self) -> Option<Diagnosis> {
        let cause = format!("it would be right with one {} fewer", self.rules.stock.noun());
        self.first_right(Slip::TooMany, &cause, fixes::with_one_fewer(self.if_short()?))
    }

    fn one_too_few(&self) -> Option<Diagnosis> {
        let cause = format!("it would be right with one more {}", self.rules.stock.noun());
        self.first_right(Slip::TooFew, &cause, fixes::with_digit_doubled(self.if_short()?))
    }

    fn first_right(&self, slip: Slip, cause: &str, trials: Vec<Vec<Item>>) -> Option<Diagnosis> {
        let correction = trials.into_iter().filter_map(Expr::from_postfix).find_map(|trial| {
            self.correction(&trial, || match self.notation {
                Notation::Rpn => trial.rpn(self.rules.dialect()),
                _ => trial.to_string(),
            })
        })?;
        Some(Diagnosis { slip, cause: cause.into(), correction: Some(correction) })
    }

    /// The text of `trial`, if it is right. That is judged too, since a rule may forbid its brackets.
    fn correction(&self, trial: &Expr, print: impl FnOnce() -> String) -> Option<String> {
        let result = judge(trial, self.rules, &BRIEFLY).ok()?;
        let text = (result.value.as_rational() == self.target.as_rational()).then(print)?;
        let reader = Reader { notation: self.notation, ..Reader::new(self.rules.dialect()) };
        let expr = reader.expression(&text).ok()?.expr;
        self.rules.check(&expr).is_ok().then_some(text)
    }

    fn close(&self, within: f64) -> Option<Diagnosis> {
        let size = self.gap()?.to_f64().abs();
        let miss = match size {
            0.0 => "a tiny amount".to_owned(),
            ..0.001 => format!("about {size:.1e}"),
            _ => format!("about {}", (size * 1000.0).round() / 1000.0),
        };
        let cause = format!("close is not equal: it misses by {miss}");
        (size < within).then(|| Diagnosis::new(Slip::Close, cause))
    }

    fn other_target(&self) -> Option<Diagnosis> {
        let value = self.value?.as_rational().filter(|value| self.rules.targets.contains(value))?;
        let cause = format!("this is right for {value}, so keep it for that target");
        Some(Diagnosis::new(Slip::OtherTarget, cause))
    }
}
