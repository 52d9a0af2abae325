//! What to say about a habit from another calculator.

use crate::lang::{
    diagnostic::{Diagnostic, Span, excerpt},
    operator::Operator,
    syntax::{dialect::Dialect, error::Habit},
};

pub(super) fn word(habit: Habit, text: &str, span: Span, dialect: Dialect) -> Diagnostic {
    let typed = excerpt(span.of(text));
    let if_allowed = |operator, advice: String, otherwise: &str| {
        if dialect.allows(operator) { advice } else { otherwise.to_owned() }
    };
    let (message, label, help) = match habit {
        Habit::PercentAsRemainder => (
            "`%` is per cent, and not the remainder of a division".to_owned(),
            "this divides the value before it by 100",
            if_allowed(
                Operator::Modulo,
                "the remainder is `mod`: 23 mod 5 is 3".to_owned(),
                "these rules have no remainder; put an operator between the two values",
            ),
        ),
        Habit::ThousandsComma => (
            "a comma cannot separate the thousands of a number".to_owned(),
            "take this out",
            "write 2000 for two thousand; a decimal has a point, as in 4.4".to_owned(),
        ),
        Habit::FloorDivision => (
            "`//` is not an operator: division has one `/`".to_owned(),
            "two signs",
            if_allowed(
                Operator::Floor,
                "to divide and round down, write floor(a/b); a comment begins with #".to_owned(),
                "take one out; a comment begins with #",
            ),
        ),
        Habit::Exponent => (
            format!("`{typed}` is scientific notation, which is not read here"),
            "a power of ten",
            if_allowed(
                Operator::Power,
                format!(
                    "multiply by 10^{}, in brackets: 2.5e-3 is (2.5*10^-3)",
                    typed[1..].trim_start_matches('+')
                ),
                "write the number out: 2.5e-3 is .0025",
            ),
        ),
        Habit::OtherBase => (
            format!("`{typed}` is in another base, and numbers here are decimal"),
            "hexadecimal, octal or binary",
            "write it with the digits 0 to 9: 0xFF is 255".to_owned(),
        ),
    };
    Diagnostic::syntax(message).at(span, label).with_help(help)
}
