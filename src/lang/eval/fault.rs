//! A failure of the arithmetic, in words that a learner can follow.

use crate::lang::{
    diagnostic::{Diagnostic, ErrorKind, Message, Span, math, message},
    number::{Domain, Fault, Limit, Undecided},
    operator::Operator,
};

/// A stop is no fault of the text, so it points at nothing.
pub(super) fn diagnose(fault: Fault, span: Span, label: impl Into<Message>) -> Diagnostic {
    match fault {
        Fault::Stopped(_) => fault.into(),
        _ => Diagnostic::from(fault).at(span, label),
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Domain { why, .. } => {
                let (message, help) = domain(why);
                Self::new(ErrorKind::Domain, message).with_help(help)
            }
            Fault::Limit(passed) => {
                Self::limit(limit(passed)).with_help("try it with smaller numbers")
            }
            Fault::Undecided(doubt) => Self::new(ErrorKind::Undecided, undecided(doubt))
                .with_help("fours only says what it can prove; try writing it in a simpler way"),
            Fault::Stopped(stop) => stop.into(),
        }
    }
}

/// What is wrong, and why.
fn domain(why: Domain) -> (&'static str, Message) {
    match why {
        Domain::DivisionByZero => (
            "you cannot divide by zero",
            "dividing undoes multiplying, and multiplying by 0 cannot be undone".into(),
        ),
        Domain::ZeroToTheZero => (
            "zero to the power of zero has no agreed value",
            message!(
                "{} is 0 but {} is 1, and {} cannot be both",
                math("0^4"),
                math("4^0"),
                math("0^0")
            ),
        ),
        Domain::ZeroToANegativePower => (
            "zero cannot have a negative power",
            message!(
                "a negative power divides: {} is {}, a division by zero",
                math("0^-2"),
                math("1/0^2")
            ),
        ),
        Domain::RootOfNegative => (
            "a negative number has no square root, or any even root",
            message!("a number times itself is never negative: even {} is 4", math("-2 * -2")),
        ),
        Domain::PowerOfNegative => (
            "a negative number cannot have this power",
            "the power must be whole, or a fraction with an odd bottom like 1/3".into(),
        ),
        Domain::ZerothRoot => (
            "there is no zeroth root",
            message!(
                "{} is {}, and you cannot divide by zero",
                math("root(n, x)"),
                math("x^(1/n)")
            ),
        ),
        Domain::FactorialOfNegative => (
            "a negative number has no factorial",
            message!("a factorial counts down to 1, as in {}", math("4! = 4*3*2*1")),
        ),
        Domain::FactorialOfFraction => (
            "only a whole number has a factorial",
            message!("a factorial counts down in whole steps, as in {}", math("4! = 4*3*2*1")),
        ),
        Domain::GammaOfNonCounting => (
            "gamma needs a whole number that is 1 or more",
            message!("{} is {}, so {}", math("gamma(n)"), math("(n-1)!"), math("gamma(4) = 3*2*1")),
        ),
        Domain::BitsOfFraction => (
            "bit operators and shifts need whole numbers",
            "they work on the binary digits of a whole number: 4 is 100".into(),
        ),
        Domain::NegativeShift => (
            "you cannot shift by a negative number of places",
            message!(
                "shift the other way instead: {} doubles and {} halves",
                Operator::ShiftLeft,
                Operator::ShiftRight
            ),
        ),
        Domain::LogOfNonPositive => (
            "only a number above zero has a logarithm",
            "a logarithm undoes a power, and powers of 10 are all above zero".into(),
        ),
        Domain::LogBase => (
            "the base of a logarithm must be above zero, and not 1",
            message!(
                "{} is 3 because {} is 8; every power of 1 is just 1",
                math("log(2, 8)"),
                math("2^3")
            ),
        ),
        Domain::RemainderOfFraction => (
            "`mod` needs whole numbers",
            message!("it gives what is left after dividing: {} is 2", math("14 mod 4")),
        ),
        Domain::ChooseOfNonWhole => (
            "`choose` needs whole numbers that are 0 or more",
            message!(
                "it counts the ways to pick some things from many: {} is 6",
                math("choose(4, 2)")
            ),
        ),
        Domain::JoinOfNonWhole => (
            "only whole numbers that are 0 or more can be joined",
            message!(
                "`{}` writes one number after the other: {} is 244",
                Operator::Join,
                math("4!||4")
            ),
        ),
    }
}

fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::Digits => "this needs a number of more than 100,000 digits, which is the limit",
        Limit::Parts => {
            "this number is too tangled: its exact form passes the limit of 2,000 parts"
        }
        Limit::Levels => {
            "this number is too tangled: its roots and powers pass the limit of 50 levels"
        }
        Limit::Work => {
            "this line needs more arithmetic than the limit, about half a second's worth"
        }
        Limit::Memory => {
            "the steps of this line add up to more than the limit of about 140 MB of numbers"
        }
        Limit::Precision => {
            "this needs more decimal places than can be worked out within the limit on work"
        }
    }
}

fn undecided(doubt: Undecided) -> String {
    match doubt {
        Undecided::Equal { digits } => {
            format!("the two sides agree to {digits} decimal places, but were not proved equal")
        }
        Undecided::Zero { digits } => {
            format!(
                "a value here is zero to {digits} decimal places, but was not proved to be zero"
            )
        }
        Undecided::Whole { digits } => {
            format!(
                "a value here is whole to {digits} decimal places, but was not proved to be whole"
            )
        }
    }
}
