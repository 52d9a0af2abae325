//! What a sheet says above its questions.

use std::collections::BTreeSet;

use super::{Difficulty, Kind, Phrase, Piece, Side};
use crate::{
    budget::Budget,
    diagnostic::listed,
    eval,
    operator::Operator::{self, *},
    rules::{Feature, Form, RuleSet},
    syntax::{Expr, Reader},
};

const SIGNS: [Operator; 4] = [Add, Subtract, Multiply, Divide];

pub(super) fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Make => "Make each target",
        Kind::Evaluate => "Work these out",
        Kind::Brackets => "Put in the brackets",
        Kind::Rpn => "Reverse Polish notation",
    }
}

/// `used` is what stands in the sheet's expressions.
pub(super) fn instructions(
    kind: Kind,
    rules: &RuleSet,
    used: &BTreeSet<Feature>,
    has_legend: bool,
) -> Vec<Phrase> {
    let words = |sentence: &str| vec![Piece::from(sentence)];
    let order = words(&order_of_operations(used));
    let mut phrases = match kind {
        Kind::Make => return rules_of_the_puzzle(rules, has_legend),
        Kind::Evaluate => vec![words("Give each value as a whole number or a fraction."), order],
        Kind::Brackets => vec![
            words("Each line is false. Put in brackets to make it true, and change nothing else."),
            order,
        ],
        Kind::Rpn => vec![
            words("Write each in the other notation. Keep the numbers in the same order."),
            words("In RPN an operator comes after its values, so no brackets are needed."),
            [in_rpn("(1+2)*3"), words(" and "), in_rpn("1-2/3"), words(" in RPN.")].concat(),
        ],
    };
    phrases.extend(has_legend.then(|| words("You will need:")));
    phrases
}

fn rules_of_the_puzzle(rules: &RuleSet, has_legend: bool) -> Vec<Phrase> {
    let signs = SIGNS.into_iter().filter(|&sign| rules.allows(sign)).map(|sign| sign.row().unicode);
    let allowed: Vec<&str> =
        ["brackets"].into_iter().chain(signs).chain(has_legend.then_some("these")).collect();
    // Only targets that can be made are set, so there is no call to get near one.
    let special = RuleSet { nearest: false, ..rules.clone() }.special_rules().join(" ");
    let sentences = [
        format!("Use {}. Every target can be made.", rules.spending()),
        special,
        format!("You may use {}{}", listed(&allowed, "and"), if has_legend { ":" } else { "." }),
    ];
    sentences
        .into_iter()
        .filter(|words| !words.is_empty())
        .map(|words| vec![Piece::Words(words)])
        .collect()
}

fn order_of_operations(used: &BTreeSet<Feature>) -> String {
    let tight =
        [(Factorial, "factorials"), (Sqrt, "roots"), (Power, "powers"), (Negate, "negation")];
    let tight = tight.into_iter().filter(|&(operator, _)| used.contains(&operator.into()));
    let tight: String = tight.map(|(_, name)| format!("then {name}, ")).collect();
    format!(
        "Do brackets first, {tight}then × and ÷ from left to right, then + and − from left to right."
    )
}

/// An example of all that the pupil may use, or of all that is `used` in the questions.
pub(super) fn legend(kind: Kind, rules: &RuleSet, used: &BTreeSet<Feature>) -> Vec<Phrase> {
    let is_listed = |feature: &Feature| match kind {
        Kind::Make => !SIGNS.iter().any(|&sign| *feature == sign.into()),
        Kind::Rpn if *feature == Form::LeadingPoint.into() => false,
        _ => used.contains(feature) && Difficulty::of(*feature) > Difficulty::Easy,
    };
    let entry = |feature: Feature| {
        let example = if kind == Kind::Rpn { in_rpn(feature.example()) } else { meaning(feature) };
        [vec![Piece::Words(format!("{}: ", feature.name()))], example].concat()
    };
    rules.features.keys().copied().filter(is_listed).map(entry).collect()
}

/// An example from which a pupil can tell what `feature` does.
fn meaning(feature: Feature) -> Phrase {
    let sides: &[&str] = match feature {
        Feature::Operator(Factorial) => &["4!", "4*3*2*1"],
        Feature::Operator(DoubleFactorial) => &["6!!", "6*4*2"],
        Feature::Operator(Power) => &["4^4", "4*4*4*4"],
        Feature::Operator(Gamma) => &["gamma(4)", "3!"],
        Feature::Operator(Square) => &["sq(3)", "3*3"],
        Feature::Operator(Root) => &["root(3,8)"],
        _ => &[feature.example()],
    };
    let exprs: Vec<Expr> = sides.iter().filter_map(|side| read(side)).collect();
    let value = exprs.first().and_then(|expr| {
        let result = eval::evaluate(expr, &RuleSet::unrestricted(), &Budget::unlimited()).ok()?;
        let value = result.value.as_rational()?.clone();
        let is_plain = expr.to_string() == value.to_string() || feature == Form::InnerPoint.into();
        (!is_plain).then_some(Side::Value(value))
    });
    vec![Piece::Maths(exprs.into_iter().map(Side::Typeset).chain(value).collect())]
}

fn in_rpn(example: &str) -> Phrase {
    let both = |expr: Expr| {
        let rpn = Piece::Code(expr.spaced_rpn());
        vec![Side::InLine(expr).into(), " is ".into(), rpn]
    };
    read(example).map(both).unwrap_or_default()
}

fn read(example: &str) -> Option<Expr> {
    let reader = Reader::new(RuleSet::unrestricted().dialect());
    reader.expression(example).ok().map(|reading| reading.expr)
}
