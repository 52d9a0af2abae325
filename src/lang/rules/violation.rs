//! The ways to break a rule, and what is said of each.

use std::sync::LazyLock;

use super::{
    Feature, Form, Loader, PRESETS, RuleSet, Stock, Uses, ValueLimit, uses::times, wording::ordinal,
};
use crate::lang::{
    diagnostic::{Cause, Diagnostic, Math, Remedy, Span, excerpt, listed, math, message},
    operator::Operator,
};

/// A broken rule. It is the [`Diagnostic::violation`] of every error of the kind `Rule`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    /// An operator, or a way to write a number, that the rules lack.
    Forbidden(Feature),
    /// `%` follows something that is worked out.
    PercentOnResult,
    /// A digit or tile, as written, that the puzzle does not have.
    ForeignPiece(String),
    /// `allowed` are the places of the copies of `piece` that the puzzle has.
    TooManyPieces { piece: u64, used: usize, allowed: Vec<Span> },
    /// These pieces are left over, and all must be spent.
    UnspentPieces(Vec<u64>),
    /// `piece` comes too late: it belongs before `after`, which stands at `after_span`.
    OutOfOrder { piece: u64, after: u64, after_span: Span },
    /// A part is in brackets, or needs them.
    Brackets,
    /// Without brackets, a negation that is not at the very front.
    InnerNegation,
    /// `operator` appears `used` times, which is more or fewer than `allowed`.
    OperatorCount { operator: Operator, used: u32, allowed: Uses },
    /// The number alone, where something must be worked out.
    BareNumber,
    /// Where a number spends its own digits, the value has none: it is not whole, or is too long.
    NoOwnDigits,
    /// A value inside the expression, written briefly, is past a limit.
    Value { limit: ValueLimit, value: String },
}

impl RuleSet {
    /// The error for `violation`, whose fault lies at `span`.
    pub(super) fn refuse(&self, violation: Violation, span: Span) -> Diagnostic {
        let error = self.word(&violation, span);
        let error = match self.remedy(&violation).filter(|_| self.may_be_changed()) {
            Some(remedy) => error.with_remedy(remedy),
            None => error,
        };
        error.caused_by(Cause::Rule(violation))
    }

    /// Whether whoever plays under these rules chose them. Those of a class are the teacher's, so
    /// no other rules are offered in their place.
    fn may_be_changed(&self) -> bool {
        let is_this = |preset: &RuleSet| {
            (&preset.name, &preset.description) == (&self.name, &self.description)
        };
        self.name != "school" && presets().iter().any(is_this)
    }

    /// The change of rules that would allow it.
    fn remedy(&self, violation: &Violation) -> Option<Remedy> {
        match violation {
            Violation::Forbidden(feature) => {
                let preset = presets().iter().find(|rules| rules.allows(*feature))?;
                Some(Remedy::PresetWithFeature(&preset.name))
            }
            Violation::ForeignPiece(_) if matches!(self.stock, Stock::Tiles(_)) => {
                Some(Remedy::OtherTiles)
            }
            Violation::ForeignPiece(_) | Violation::NoOwnDigits => Some(Remedy::FreeRules),
            Violation::TooManyPieces { used, .. } => {
                (self.stock.noun() == "four").then_some(Remedy::MoreFours(*used))
            }
            Violation::UnspentPieces(_) => Some(Remedy::UseAtMost),
            Violation::Value { .. } => Some(Remedy::NoValueLimits),
            Violation::PercentOnResult
            | Violation::OutOfOrder { .. }
            | Violation::Brackets
            | Violation::InnerNegation
            | Violation::OperatorCount { .. }
            | Violation::BareNumber => None,
        }
    }

    fn word(&self, violation: &Violation, span: Span) -> Diagnostic {
        let these_rules = |rule: &str| match self.name.as_str() {
            "" => Diagnostic::rule(format!("these rules {rule}")),
            name => Diagnostic::rule(format!("the `{name}` rules {rule}")),
        };
        match violation {
            Violation::Forbidden(feature) => {
                let help = match feature {
                    Feature::Form(Form::LeadingZero) => {
                        "that zero does nothing; give it work to do"
                    }
                    Feature::Operator(Operator::Square) if self.allows(Operator::Sqrt) => {
                        "`sq` squares a number; a square root is √"
                    }
                    _ => "find a way without it",
                };
                these_rules(&format!("do not allow {}", feature.name()))
                    .at(span, "not allowed here")
                    .with_help(help)
            }
            Violation::PercentOnResult => {
                Diagnostic::rule("in these rules % only follows a written number")
                    .at(span, "this is worked out, not written")
                    .with_help("put % straight after digits, as in 4% or .4%")
            }
            Violation::ForeignPiece(piece) => self.foreign_piece(&excerpt(piece), span),
            Violation::TooManyPieces { piece, used, allowed } => {
                self.too_many_pieces(*piece, *used, allowed, span)
            }
            Violation::UnspentPieces(left) => {
                let all = self.stock.pieces().len();
                let spent = self.stock.counted(all - left.len());
                let left: Vec<String> = left.iter().map(u64::to_string).collect();
                Diagnostic::rule(format!("this uses {spent}, but all {all} must be used"))
                    .at(span, format!("still to use: {}", listed(&left, "and")))
                    .with_help("work in what is left")
            }
            Violation::OutOfOrder { piece, after, after_span } => {
                let pieces: Vec<String> = self.stock.pieces().iter().map(u64::to_string).collect();
                let error = these_rules(&format!("keep the {}s in order", self.stock.noun()))
                    .at(span, format!("this {piece} cannot come after the {after}"))
                    .with_help(format!("from left to right, use {}", pieces.join(", ")));
                if *after_span == span {
                    error
                } else {
                    error.at(*after_span, format!("the {after}"))
                }
            }
            Violation::Brackets => these_rules("allow no brackets")
                .at(span, "this is worked out on its own, as if in brackets")
                .with_help("write one row of numbers, with a sign between each two"),
            Violation::InnerNegation => these_rules("allow a negation only at the very front")
                .at(span, "this minus negates")
                .with_help("put only one sign between two numbers"),
            Violation::OperatorCount { operator, used, allowed } => {
                let (name, is_excess) = (operator.row().name, *used > allowed.most);
                let found = match used {
                    0 => format!("this has no {name}"),
                    _ => format!("this uses {name} {}", times(*used)),
                };
                let (label, help) = if is_excess {
                    ("one too many", "find a way with another operator here".into())
                } else {
                    (
                        "too few here",
                        message!("work in {name}, as in {}", math(operator.row().example.0)),
                    )
                };
                Diagnostic::rule(format!("{found}, but it must be used {}", allowed.in_words()))
                    .at(span, label)
                    .with_help(help)
            }
            Violation::BareNumber => these_rules("need something to be worked out")
                .at(span, "this is only the number itself")
                .with_help("put an operator between the digits"),
            Violation::NoOwnDigits => these_rules("make a whole number from its own digits")
                .at(span, format!("this is no whole number of up to {} digits", Stock::MAX_PIECES))
                .with_help("use the digits of the result, and no others"),
            Violation::Value { limit, value } => these_rules(&match limit {
                ValueLimit::Factorial(most) => format!("stop factorials at {most}!"),
                ValueLimit::Power(most) => format!("keep powers between -{most} and {most}"),
                ValueLimit::WholeSteps => {
                    "need every step to give a positive whole number".to_owned()
                }
            })
            .at(span, message!("this is {}", Math::Value(value.clone())))
            .with_help("find another way"),
        }
    }

    fn foreign_piece(&self, piece: &str, span: Span) -> Diagnostic {
        let message = match self.stock {
            Stock::Tiles(_) => format!("there is no tile {piece}"),
            _ => format!("the digit {piece} is not in this puzzle"),
        };
        Diagnostic::rule(message)
            .at(span, "not one of yours")
            .with_help(format!("use {}", self.spending()))
    }

    fn too_many_pieces(&self, piece: u64, used: usize, allowed: &[Span], span: Span) -> Diagnostic {
        const MAX_COUNTED: usize = 9;
        let of_fours = self.stock.noun() == "four";
        let noun = if of_fours { "four".to_owned() } else { piece.to_string() };
        let has = allowed.len();
        let verb = if has == 1 { "is" } else { "are" };
        let mut error = Diagnostic::rule(format!(
            "too many {noun}s: this uses {used}, and only {has} {verb} allowed"
        ))
        .at(span, format!("the {} {noun}", ordinal(has + 1)));
        let mut counted = 0;
        for together in allowed.chunk_by(|a, b| a == b).filter(|_| has <= MAX_COUNTED) {
            let numbers: Vec<_> = (1..=together.len()).map(|n| (counted + n).to_string()).collect();
            counted += together.len();
            if together[0] != span {
                error = error.at(together[0], numbers.join(", "));
            }
        }
        if of_fours {
            error.with_help("find a way with fewer")
        } else {
            error.with_help(format!("use {}", self.spending()))
        }
    }
}

fn presets() -> &'static [RuleSet] {
    static ALL: LazyLock<Vec<RuleSet>> = LazyLock::new(|| {
        // The year only picks digits, which do not matter here.
        let loader = Loader { year: 2000 };
        PRESETS.iter().filter_map(|preset| loader.preset(preset.name).ok()).collect()
    });
    &ALL
}
