//! What a search leaves out, of all that the rule checker accepts.

use std::fmt;

use super::{bounds::Bounds, options::Options, tuning::MIN_DIGIT_ORDERS};
use crate::lang::{
    operator::Operator,
    rules::{Form, Order, RuleSet, Stock, Usage},
};

/// The bounds that applied to a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub values: Bounds,
    /// The most pieces tried, where the rules allow any number.
    pub max_pieces: Option<usize>,
    pub max_length: Option<usize>,
    /// For each of [`Gap::ALL`], whether the rules have what it concerns.
    gaps: [bool; Gap::ALL.len()],
}

/// A kind of expression that the search tries only in part, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gap {
    Fractions,
    Roots,
    /// Irrational results of `^`, in rules that have no sign for a root.
    IrrationalPowers,
    PowersOfNegatives,
    Factorials,
    Logarithms,
    Rounding,
    DefinedOperators,
    UnaryChains,
    DigitOrders,
    RecurringGroups,
    Tolerance,
}

impl Gap {
    const ALL: [Self; 12] = [
        Self::Fractions,
        Self::Roots,
        Self::IrrationalPowers,
        Self::PowersOfNegatives,
        Self::Factorials,
        Self::Logarithms,
        Self::Rounding,
        Self::DefinedOperators,
        Self::UnaryChains,
        Self::DigitOrders,
        Self::RecurringGroups,
        Self::Tolerance,
    ];

    fn concerns(self, rules: &RuleSet) -> bool {
        use Operator::{Ceiling, Factorial, Floor, Gamma, Lg, Ln, Log, Negate, Power, Root, Sqrt};
        let has_any = |some: &[Operator]| some.iter().any(|&operator| rules.allows(operator));
        let has_fractions = !rules.limits.whole_steps;
        let joins_unlike_digits = rules.allows(Form::Joining)
            && matches!(&rules.stock, Stock::Digits(all) if all.iter().any(|&one| one != all[0]));
        match self {
            Self::Fractions => has_fractions,
            Self::Roots => has_fractions && has_any(&[Sqrt, Root]),
            Self::IrrationalPowers => has_fractions && has_any(&[Power]) && !has_any(&[Sqrt, Root]),
            Self::PowersOfNegatives => has_fractions && has_any(&[Power, Root]),
            Self::Factorials => {
                has_any(&[Gamma])
                    || has_any(&[Factorial]) && rules.limits.factorial.is_none_or(|most| most > 20)
            }
            Self::Logarithms => has_fractions && has_any(&[Log, Ln, Lg]),
            Self::Rounding => has_any(&[Floor, Ceiling]),
            Self::DefinedOperators => rules.defined.iter().any(|operator| rules.allows(operator)),
            Self::UnaryChains => rules.operators().any(|one| one.arity() == 1 && one != Negate),
            Self::DigitOrders => {
                let may_be_long = rules.usage == Usage::Any || rules.stock.pieces().len() > 5;
                joins_unlike_digits && may_be_long && rules.order == Order::Any
            }
            Self::RecurringGroups => joins_unlike_digits && rules.allows(Form::LongRecurring),
            Self::Tolerance => rules.tolerance.is_some(),
        }
    }

    /// `None` if another part of the text says it already.
    fn words(self, bounds: &Bounds) -> Option<String> {
        let sizes = bounds.sizes;
        let primes = if sizes.has_large_roots { "mostly small primes" } else { "primes to 19" };
        Some(match self {
            Self::Fractions => return None,
            Self::Roots | Self::IrrationalPowers if sizes.root_depth == 0 => {
                "no irrational steps".to_owned()
            }
            Self::Roots => format!(
                "square roots of {primes}, nested {} deep, as the only irrational steps, \
                 and none in an exponent or a sum of unlike ones",
                sizes.root_depth
            ),
            Self::IrrationalPowers => format!(
                "powers of {primes}, in multiples of 1/{}, as the only irrational steps, \
                 and none in an exponent or a sum of unlike ones",
                1 << sizes.root_depth
            ),
            Self::PowersOfNegatives => "only whole powers of negatives".to_owned(),
            Self::Factorials if sizes.factorial == 0 => return None,
            Self::Factorials => format!("multiples of factorials to {}!", sizes.factorial),
            Self::Logarithms => "only rational logarithms".to_owned(),
            Self::Rounding => "rounding only of small parts".to_owned(),
            Self::DefinedOperators => "the rules' own operators mostly on small parts".to_owned(),
            Self::UnaryChains => "at most 8 operators in a row on one value".to_owned(),
            Self::DigitOrders => {
                format!("not all of over {MIN_DIGIT_ORDERS} orders of the digits in one number")
            }
            Self::RecurringGroups => "only one recurring digit in a number".to_owned(),
            Self::Tolerance => "exact values only, not those within the tolerance".to_owned(),
        })
    }
}

impl Extent {
    pub(super) fn new(rules: &RuleSet, options: &Options, values: Bounds) -> Self {
        Self {
            values,
            max_pieces: (rules.usage == Usage::Any).then_some(options.piece_limit()),
            max_length: options.max_length,
            gaps: Gap::ALL.map(|gap| gap.concerns(rules)),
        }
    }

    fn gaps(&self) -> impl Iterator<Item = Gap> {
        Gap::ALL.into_iter().zip(self.gaps).filter_map(|(gap, applies)| applies.then_some(gap))
    }
}

/// A list in words, without a capital or a full stop.
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bounds { sizes, has_negatives, max_pairs } = self.values;
        let sign = if has_negatives { "" } else { "positive " };
        write!(f, "{sign}steps up to 2^{}", sizes.whole_bits)?;
        if self.gaps().any(|gap| gap == Gap::Fractions) {
            write!(f, ", or {} bits for a fraction", sizes.fraction_bits)?;
        }
        let limits = [
            (max_pairs < usize::MAX).then(|| format!("{max_pairs} pairs a table")),
            self.max_pieces.map(|most| format!("at most {most} digits or tiles")),
            self.max_length.map(|most| format!("length at most {most}")),
        ];
        let gaps = self.gaps().filter_map(|gap| gap.words(&self.values));
        gaps.chain(limits.into_iter().flatten()).try_for_each(|part| write!(f, "; {part}"))
    }
}
