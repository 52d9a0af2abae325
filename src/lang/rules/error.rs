//! What can be wrong with a rule set or a list of targets, and what is said of each.

use super::{Feature, PRESETS, Stock, Targets, file::MAX_DECIMALS};
use crate::lang::{
    diagnostic::{Diagnostic, Span, excerpt},
    number::Rational,
    operator::{DefinedOperators, Operator},
};

/// A fault in the rules themselves. A [`Violation`](super::Violation) is a fault in an answer.
/// Each span is a place in a rule file.
#[derive(Clone, Debug)]
pub(super) enum RulesError<'a> {
    UnknownPreset(&'a str),
    /// A file that extends no preset lacks its digits, or else its operators.
    ExtendsFile,
    Incomplete {
        has_stock: bool,
    },
    TwoStocks {
        first: Span,
        second: Span,
    },
    NotDigits(&'a str),
    NotTile(&'a str),
    PieceCount {
        count: usize,
        pieces: &'static str,
    },
    /// Each target is to spend its own digits, and this one is not whole.
    NoOwnDigits(&'a Rational),
    UnknownFeature {
        word: &'a str,
        span: Span,
        defined: DefinedOperators,
    },
    BadLevel(Span),
    BadUses(&'a str),
    CountedForm(Span),
    CountedTwice(Feature, Span),
    CountedAndForbidden {
        feature: Feature,
        counted: Span,
        forbidden: Span,
    },
    TooManyDecimals,

    NotTarget(&'a str),
    NotRange(&'a str),
    BackwardRange {
        first: i64,
        last: i64,
    },
    /// `1,000` in a list.
    Thousands {
        before: &'a str,
        after: &'a str,
    },
    TooManyTargets,
}

impl From<RulesError<'_>> for Diagnostic {
    fn from(error: RulesError<'_>) -> Self {
        use RulesError as E;
        let is_not = |text, what: &str| Self::usage(format!("`{}` is not {what}", excerpt(text)));
        match error {
            E::UnknownPreset(name) => {
                let names = PRESETS.map(|preset| preset.name);
                Self::usage(format!("there is no rule set called `{}`", excerpt(name)))
                    .with_help(format!("choose a .toml file, or one of: {}", names.join(", ")))
                    .suggesting(name, names)
            }
            E::ExtendsFile => Self::usage("a rule file can extend only a preset")
                .with_help("copy the other file, and change the copy"),
            E::Incomplete { has_stock } => {
                let missing = if has_stock {
                    r#"operators = ["+", "-", "*", "/"]"#
                } else {
                    r#"digits = "4444""#
                };
                Self::usage("this rule file does not say what to spend and what is allowed")
                    .with_help(format!(
                        "add `{missing}`, or start from a preset: `extends = \"classic\"`"
                    ))
            }
            E::TwoStocks { first, second } => {
                Self::usage("only one of `digits`, `fours` and `tiles` can be given")
                    .at(second, "this says what to spend")
                    .at(first, "and so does this")
            }
            E::NotDigits(text) => is_not(text, "a row of digits")
                .with_help("write the digits together, such as 4444 or 2027"),
            E::NotTile(text) => is_not(text, "a tile").with_help(
                "tiles are whole numbers of up to 19 digits, such as 25,50,3, \
                 or the cards A, J, Q and K",
            ),
            E::PieceCount { count, pieces } => Self::usage(format!(
                "a puzzle has from 1 to {} {pieces}, not {count}",
                Stock::MAX_PIECES
            )),
            E::NoOwnDigits(number) => {
                let number = excerpt(&number.to_string());
                Self::usage(format!("{number} has no digits of its own to spend"))
                    .with_help("under these rules, every target is a whole number")
            }
            E::UnknownFeature { word, span, defined } => {
                let all = Feature::all().chain(defined.iter().map(Feature::from));
                let known: Vec<&str> = all.map(Feature::key).collect();
                Self::usage(format!("`{}` is no operator or way to write a number", excerpt(word)))
                    .at(span, "not known")
                    .with_help(format!("choose from: {}", known.join(" ")))
                    .suggesting(word, known.into_iter().chain(Operator::words()))
            }
            E::BadLevel(span) => {
                Self::usage("a level is a whole number from 0 to 255").at(span, "here")
            }
            E::BadUses(text) => is_not(text, "a number of uses")
                .with_help("write a count such as 1, or a range such as \"0..2\" or \"1..\""),
            E::CountedForm(span) => Self::usage("only operators can be counted")
                .at(span, "this is a way to write a number")
                .with_help("allow it under `numbers`, or take it away with `forbid`"),
            E::CountedTwice(feature, span) => {
                Self::usage(format!("{} is counted twice", feature.name()))
                    .at(span, "another key names the same operator")
            }
            E::CountedAndForbidden { feature, counted, forbidden } => {
                Self::usage(format!("{} is both counted and forbidden", feature.name()))
                    .at(counted, "counted here")
                    .at(forbidden, "forbidden here")
                    .with_help("take one of the two away")
            }
            E::TooManyDecimals => {
                Self::usage(format!("a tolerance has at most {MAX_DECIMALS} decimals"))
            }

            E::NotTarget(text) => is_not(text, "a target").with_help(
                "write a number such as 73, -4 or 3/2, a range such as 0..100, or a list 1,5,7..9",
            ),
            E::NotRange(text) => is_not(text, "a range of whole numbers")
                .with_help("give both ends, such as 0..100, each of at most 18 digits"),
            E::BackwardRange { first, last } => {
                Self::usage(format!("the range {first}..{last} runs backward"))
                    .with_help(format!("write the smaller number first: {last}..{first}"))
            }
            E::Thousands { before, after } => {
                let (before, after) = (excerpt(before), excerpt(after));
                Self::usage("a comma or a space cannot separate the thousands of a number")
                    .with_help(format!(
                        "write {before}{after} for one number; a comma or a space begins the next"
                    ))
            }
            E::TooManyTargets => {
                Self::limit(format!("there are more than {} targets", Targets::MAX))
                    .with_help("ask for a smaller range")
            }
        }
    }
}
