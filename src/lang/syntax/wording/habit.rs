//! What to say about a habit from another calculator.

use crate::lang::{
    diagnostic::{Diagnostic, Message, Span, excerpt, math, message},
    operator::Operator,
    syntax::{dialect::Dialect, error::Habit},
};

pub(super) fn word(habit: Habit, text: &str, span: Span, dialect: Dialect) -> Diagnostic {
    let typed = excerpt(span.of(text));
    let refusal = |what: &str, label: &str| Diagnostic::syntax(what).at(span, label);
    let if_allowed = |operator, advice: Message, otherwise: &str| {
        if dialect.allows(operator) { advice } else { otherwise.into() }
    };
    match habit {
        Habit::PercentAsRemainder => refusal(
            "`%` is per cent, and not the remainder of a division",
            "this divides the value before it by 100",
        )
        .with_help(if_allowed(
            Operator::Modulo,
            "the remainder is `mod`: 23 mod 5 is 3".into(),
            "these rules have no remainder; put an operator between the two values",
        )),
        Habit::ThousandsComma => {
            refusal("a comma cannot separate the thousands of a number", "take this out")
                .with_help("write 2000 for two thousand; a decimal has a point, as in 4.4")
        }
        Habit::FloorDivision => {
            refusal("`//` is not an operator: division has one `/`", "two signs").with_help(
                if_allowed(
                    Operator::Floor,
                    "to divide and round down, write floor(a/b); a comment begins with #".into(),
                    "take one out; a comment begins with #",
                ),
            )
        }
        Habit::Exponent => refusal(
            &format!("`{typed}` is scientific notation, which is not read here"),
            "a power of ten",
        )
        .with_help(if_allowed(
            Operator::Power,
            message!(
                "multiply by {}, in brackets: 2.5e-3 is {}",
                math(format!("10^{}", typed[1..].trim_start_matches('+'))),
                math("(2.5*10^-3)")
            ),
            "write the number out: 2.5e-3 is .0025",
        )),
        Habit::OtherBase => refusal(
            &format!("`{typed}` is in another base, and numbers here are decimal"),
            "hexadecimal, octal or binary",
        )
        .with_help("write it with the digits 0 to 9: 0xFF is 255"),
        Habit::NotEqual => {
            refusal("`!=` means \"is not equal to\", and a claim says what is equal", "not equal")
                .with_help(
                    "for a factorial, write 2! = 2; to check that two values differ, \
                     write `assert 2 != 3`",
                )
        }
        Habit::MarkAsMinus => {
            refusal(&format!("`{typed}` does not make a number negative"), "is this a minus?")
                .with_help("write a minus straight before the number, as in -5 3 +")
        }
        Habit::BracketsInRpn => refusal("RPN has no brackets", "take these brackets out")
            .with_help(message!(
                "a negative number needs none: {} is {}",
                math("2 -5 *"),
                math("2*(-5)")
            )),
    }
}
