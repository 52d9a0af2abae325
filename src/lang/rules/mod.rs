//! Rule sets: what may be spent, what may be done with it, and which answer is best.

mod check;
mod cost;
mod error;
mod feature;
mod file;
mod limits;
mod overrides;
pub(crate) mod plainness;
mod preset;
mod stock;
mod targets;
#[cfg(test)]
mod tests;
mod uses;
mod violation;
mod wording;
mod write;

use std::{borrow::Cow, collections::BTreeMap};

pub(crate) use check::{fits_without_brackets, works_something_out};
pub(crate) use cost::Best;
pub(crate) use feature::{Feature, Form};
pub(crate) use file::Loader;
pub(crate) use limits::{Limits, ValueLimit};
pub(crate) use preset::{PRESETS, Preset};
pub(crate) use stock::{Order, Stock, Usage};
pub(crate) use targets::Targets;
pub(crate) use uses::Uses;
pub(crate) use violation::Violation;

use crate::lang::{
    diagnostic::Diagnostic,
    number::Rational,
    operator::{DefinedOperators, Operator, OperatorSet},
    syntax::{Dialect, Expr, Region},
};

pub(crate) use self::{file::feature, overrides::Overrides};

/// The rules of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSet {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) stock: Stock,
    pub(crate) usage: Usage,
    pub(crate) order: Order,
    /// All that is allowed, each with its level; every level is 0 in a rule set without levels.
    pub(crate) features: BTreeMap<Feature, u8>,
    /// The operators that the rule file defines. `features` says which of them are allowed.
    pub(crate) defined: DefinedOperators,
    /// How often an operator must or may appear. One that is not here is not counted.
    pub(crate) uses: BTreeMap<Operator, Uses>,
    /// Without brackets, a minus sign negates only at the very front.
    pub(crate) brackets: bool,
    /// Whether a bare number, with or without a minus in front, is no answer.
    pub(crate) needs_operator: bool,
    pub(crate) limits: Limits,
    pub(crate) targets: Targets,
    pub(crate) best: Best,
    /// Whether 0^0 is 1, rather than undefined.
    pub(crate) zero_to_the_zero: bool,
    /// A typed expression that agrees with a whole number to this many decimals counts as it.
    pub(crate) tolerance: Option<u32>,
    /// Whether the nearest value counts when a target is out of reach, as in Countdown.
    pub(crate) nearest: bool,
}

impl RuleSet {
    /// No rules at all: the `free` preset, for values that stand outside the puzzle.
    pub(crate) fn unrestricted() -> Self {
        Self {
            name: "free".to_owned(),
            description: String::new(),
            stock: Stock::Anything,
            usage: Usage::Any,
            order: Order::Any,
            features: Feature::all().map(|feature| (feature, 0)).collect(),
            defined: DefinedOperators::NONE,
            uses: BTreeMap::new(),
            brackets: true,
            needs_operator: false,
            limits: Limits::default(),
            targets: Targets::default(),
            best: Best::Shortest,
            zero_to_the_zero: false,
            tolerance: None,
            nearest: false,
        }
    }

    /// These rules with something else to spend.
    pub(crate) fn with_stock(self, stock: Stock) -> Self {
        // Giving digits to a rule set that counted nothing means that they are to be counted.
        let was_free = self.stock == Stock::Anything && self.usage == Usage::Any;
        Self { stock, usage: if was_free { Usage::AtMost } else { self.usage }, ..self }
    }

    /// The rules that an answer for `target` must keep, which differ from these only where each
    /// target spends its own digits.
    pub(crate) fn for_target(&self, target: &Rational) -> Result<Cow<'_, Self>, Diagnostic> {
        if self.stock != Stock::Target {
            return Ok(Cow::Borrowed(self));
        }
        let stock = Stock::of_number(target)?;
        Ok(Cow::Owned(Self { stock, needs_operator: true, ..self.clone() }))
    }

    pub(crate) fn allows(&self, feature: impl Into<Feature>) -> bool {
        self.features.contains_key(&feature.into())
    }

    pub(crate) fn operators(&self) -> impl Iterator<Item = Operator> {
        Operator::ALL
            .iter()
            .copied()
            .chain(self.defined.iter())
            .filter(|&operator| self.allows(operator))
    }

    pub(crate) fn has_levels(&self) -> bool {
        self.features.values().any(|&level| level > 0)
    }

    /// The highest level of anything in `expr`; `None` in a rule set without levels.
    pub(crate) fn level(&self, expr: &Expr) -> Option<u8> {
        let levels = expr.items().flat_map(Feature::needed_by);
        let levels = levels.filter_map(|feature| self.features.get(&feature).copied());
        self.has_levels().then(|| levels.max().unwrap_or(0))
    }

    /// How these rules settle the spellings that have two readings.
    pub(crate) fn dialect(&self) -> Dialect {
        let allowed: OperatorSet =
            self.features.keys().filter_map(|feature| feature.operator()).collect();
        Dialect {
            double_factorial: allowed.contains(Operator::DoubleFactorial),
            spends_leading_zero: match &self.stock {
                Stock::Digits(digits) => digits.contains(&0),
                Stock::Target => true,
                Stock::Tiles(_) | Stock::Anything => false,
            },
            is_calculator: self.stock == Stock::Anything,
            decimal_comma: Region::current().has_decimal_comma(),
            defined: self.defined,
            forbidden: Operator::ALL
                .iter()
                .copied()
                .filter(|&one| !allowed.contains(one))
                .collect(),
        }
    }
}
