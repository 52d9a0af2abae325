//! Numbers from and to text.

use std::str::FromStr;

use super::Expression;
use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    number::{Number, Rational},
    rules::RuleSet,
};

impl Number {
    /// Its text, such as `7` or `-4/9`, if it is proved to be rational.
    pub fn to_fraction(&self) -> Option<String> {
        self.as_rational().map(Rational::to_string)
    }

    pub(super) fn as_target(&self) -> Result<&Rational, Diagnostic> {
        self.as_rational().ok_or_else(|| {
            Diagnostic::usage(format!(
                "a target is a whole number or a fraction, not {}",
                self.brief()
            ))
        })
    }
}

/// Reads any expression, under no rules.
///
/// ```
/// let number: fours::Number = "sqrt(9/4)".parse()?;
/// assert_eq!(number.to_fraction().as_deref(), Some("3/2"));
/// # Ok::<(), fours::Diagnostic>(())
/// ```
impl FromStr for Number {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let rules = RuleSet::unrestricted();
        Expression::parse(text, &rules)?.evaluate(&rules, &Budget::unlimited())
    }
}
