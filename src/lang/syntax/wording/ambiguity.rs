//! What to say about a spelling that has two readings.
//!
//! | typed | could be |
//! |---|---|
//! | `1/2√2` | `1/(2*√2)` or `1/2*√2` |
//! | `4⁴√4` | a power, or a fourth root |
//! | `4\frac{4}{4}` | a mixed number, or a product |
//! | `23%(5)` | a remainder or per cent, if the rules have `mod` |
//! | `7!!!` | 7×4×1 or `(7!!)!`, if the rules have `!!` |
//! | `1000+5%`, `0x44`, `0.1(6)` | 1050, hexadecimal and a recurring decimal, as on some calculators. In a puzzle they are plain arithmetic, so they are refused only under `free` |

use crate::lang::{
    diagnostic::{Diagnostic, Message, Span, excerpt, math, message},
    syntax::{ambiguity::Assumption, error::Ambiguity, tree::Tree},
};

/// Refuses the spelling whose parts are `left` and `right`, and shows how to write each reading.
pub(super) fn refusal(ambiguity: Ambiguity, text: &str, left: Span, right: Span) -> Diagnostic {
    let (span, between) = (left.to(right), Span::new(left.end, right.start).of(text).trim());
    let (left, right) = (excerpt(left.of(text)), excerpt(right.of(text)));
    let product = format!("{left}*{right}");
    let [(first, first_meaning), (second, second_meaning)] = match ambiguity {
        Ambiguity::Divisor => [
            (format!("({product})"), "to divide by both"),
            (product, "to divide first and then multiply"),
        ],
        Ambiguity::Percent => [
            (format!("{left} mod {right}"), "for the remainder of a division"),
            (format!("{left}%*{right}"), "for per cent"),
        ],
        Ambiguity::Increase => {
            let base = if left.chars().all(|c| c.is_numeric() || c == '.') {
                left.clone()
            } else {
                format!("({left})")
            };
            [
                (format!("{base}*(1{between}{right})"), "to change it by that per cent"),
                (format!("{left}{between}({right})"), "for that many hundredths"),
            ]
        }
        Ambiguity::Hexadecimal => {
            let value = u128::from_str_radix(&right, 16);
            let decimal = value.map_or("it in decimal".to_owned(), |value| value.to_string());
            [(decimal, "for the hexadecimal number"), (product, "for a product")]
        }
        Ambiguity::Period => {
            let digits = right.trim_matches(['(', ')']);
            let recurring = format!("{left}{digits}{}", "_".repeat(digits.len()));
            [(recurring, "for a recurring decimal"), (product, "for a product")]
        }
        Ambiguity::Degree => [
            (format!("{left}*{right}"), "for a power"),
            (format!("*{left}{right}"), "for the degree of the root"),
        ],
        Ambiguity::MixedNumber => {
            [(format!("({left}+{right})"), "for a mixed number"), (product, "for a product")]
        }
        Ambiguity::Factorials => {
            return Diagnostic::syntax("there is no triple factorial")
                .at(span, "more than two in a row")
                .with_help(message!(
                    "for the triple factorial of 7, write {}; for one factorial after another, \
                     write brackets, as in {}",
                    math("7*4*1"),
                    math("(3!!)!")
                ));
        }
    };
    Diagnostic::syntax(message!("`{}` can be read in two ways", math(excerpt(span.of(text)))))
        .at(span, "which is meant?")
        .with_help(message!(
            "write {} {first_meaning}, or {} {second_meaning}",
            math(first),
            math(second)
        ))
}

/// The note that says which reading was used.
pub(in crate::lang::syntax) fn note(assumption: Assumption, text: &str, tree: &Tree) -> Message {
    let typed = |span: Span| excerpt(span.of(text));
    match assumption {
        Assumption::ProductAfterDivision => message!(
            "{} was read as {}, from left to right; for {}, write the brackets",
            math("a/b(c)"),
            math("(a/b)*c"),
            math("a/(b*c)")
        ),
        Assumption::ProductAfterPower => message!(
            "{} was read as {}; for {}, write the brackets",
            math("a^b(c)"),
            math("(a^b)*c"),
            math("a^(b*c)")
        ),
        Assumption::ProductAfterPercent => message!(
            "`%` is per cent and not a remainder, so a%(b) was read as {}",
            math("a/100*b")
        ),
        Assumption::ProductAfterDecimal(span) => {
            message!("`{}` was read as a product; a recurring digit is written .4_", typed(span))
        }
        Assumption::RootAfterValue => {
            "`R` after a value was read as times the square root of what follows".into()
        }
        Assumption::OneOperand { typed, meant } => {
            message!("`{}` of one value was read as the {}", typed.row().ascii, meant.row().name)
        }
        Assumption::Subfactorial => {
            "`!` in front was read as a subfactorial; a factorial is 4!".into()
        }
        Assumption::DoubleFactorial => {
            message!("`!!` was read as the double factorial: 4!! is {}, and not (4!)!", math("4*2"))
        }
        Assumption::TwoFactorials => {
            message!("`!!` was read as two factorials: 4!! is (4!)!, and not {}", math("4*2"))
        }
        Assumption::ThreeFactorials => message!(
            "there is no triple factorial: each `!` of `!!!` is a factorial, \
             so 7!!! is ((7!)!)!, and not {}",
            math("7*4*1")
        ),
        Assumption::Recurring { typed: span, literal } => message!(
            "the decimals of `{}` were read as the recurring {}",
            typed(span),
            math(excerpt(&tree.literal(literal).to_string()))
        ),
    }
}
