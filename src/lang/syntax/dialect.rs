//! What a rule set changes in the reading of a text.

use crate::lang::operator::{DefinedOperators, Operator, OperatorSet};

/// How a rule set settles the spellings that have two readings, and which operators it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// Whether `4!!` is the double factorial, rather than `(4!)!`.
    pub double_factorial: bool,
    /// Whether the 0 of `0.4` is one of the puzzle's digits.
    pub spends_leading_zero: bool,
    /// Whether there is no puzzle, so that `1000+5%` and `0x44` may be meant as on a calculator.
    pub is_calculator: bool,
    /// Whether `4,4` is 4.4.
    pub decimal_comma: bool,
    pub defined: DefinedOperators,
    /// These are still read, so that the rules can refuse them by name, but are never suggested.
    pub forbidden: OperatorSet,
}

impl Dialect {
    pub(super) fn allows(self, operator: Operator) -> bool {
        !self.forbidden.contains(operator)
    }

    /// Every operator that can be read: those that are built in, then the rule set's own.
    pub(super) fn operators(self) -> impl Iterator<Item = Operator> {
        Operator::ALL.iter().copied().chain(self.defined.iter())
    }

    pub(super) fn operator_named(self, word: &str) -> Option<Operator> {
        Operator::from_word(word).or_else(|| self.defined.named(word))
    }

    /// The operator that `letter` stands for in compact RPN.
    pub(super) fn operator_lettered(self, letter: char) -> Option<Operator> {
        self.operators().find(|operator| operator.row().compact == letter)
    }

    /// The operator whose longest infix spelling `letters` begin with, and the length of that.
    pub(super) fn operator_starting(self, letters: &str) -> Option<(Operator, usize)> {
        let defined = self.defined.iter().filter_map(|operator| {
            let name = operator.row().ascii;
            letters.get(..name.len())?.eq_ignore_ascii_case(name).then_some((operator, name.len()))
        });
        defined.chain(Operator::starting(letters)).max_by_key(|&(_, length)| length)
    }
}
