//! What a sheet says above its questions.

use std::collections::BTreeSet;

use super::{
    kind::{Difficulty, SheetKind},
    phrase::{Fragment, Phrase, Side},
    problem::value_of,
    question::{Question, read_expr},
};
use crate::lang::{
    budget::Budget,
    diagnostic::listed,
    operator::Operator::{self, *},
    rules::{Feature, Form, RuleSet},
    syntax::{Expr, Notation},
};

const SIGNS: [Operator; 4] = [Add, Subtract, Multiply, Divide];

#[derive(Clone, Debug)]
pub(crate) struct Instructions {
    /// The task and its rules, a sentence or two at a time.
    pub sentences: Vec<Phrase>,
    /// What each sign means, beyond the four of arithmetic. It follows the last sentence.
    pub legend: Vec<Phrase>,
}

impl Instructions {
    pub fn new<'a>(
        kind: SheetKind,
        rules: &RuleSet,
        questions: impl IntoIterator<Item = &'a Question>,
    ) -> Self {
        let items = questions.into_iter().filter_map(Question::expr).flat_map(Expr::items);
        let used: BTreeSet<Feature> = items.flat_map(Feature::needed_by).collect();
        let legend = legend(kind, rules, &used);
        Self { sentences: sentences(kind, rules, &used, !legend.is_empty()), legend }
    }
}

/// `used` is what stands in the sheet's expressions.
fn sentences(
    kind: SheetKind,
    rules: &RuleSet,
    used: &BTreeSet<Feature>,
    has_legend: bool,
) -> Vec<Phrase> {
    let words = |sentence: &str| vec![Fragment::from(sentence)];
    let order = words(&order_of_operations(used));
    let mut phrases = match kind {
        SheetKind::Make => return rules_of_the_puzzle(rules, has_legend),
        SheetKind::Evaluate => {
            vec![words("Give each value as a whole number or a fraction."), order]
        }
        SheetKind::Brackets => vec![
            words("Each line is false. Put in brackets to make it true, and change nothing else."),
            order,
        ],
        SheetKind::Rpn => vec![
            words("Write each in the other notation. Keep the numbers in the same order."),
            words("In RPN an operator comes after its values, so no brackets are needed."),
            [in_rpn("(1+2)*3"), words(" and "), in_rpn("1-2/3"), words(" in RPN.")].concat(),
        ],
        SheetKind::Ducci => vec![
            words(
                "Look at the two numbers at the ends of a side. Take the smaller from the bigger, and write the difference in the middle of that side.",
            ),
            words(
                "Your four answers make a new square. That is one step. Go on until all four numbers are 0, and count your steps.",
            ),
        ],
    };
    phrases.extend(has_legend.then(|| words("You will need:")));
    phrases
}

fn rules_of_the_puzzle(rules: &RuleSet, has_legend: bool) -> Vec<Phrase> {
    let signs = SIGNS.into_iter().filter(|&sign| rules.allows(sign)).map(|sign| sign.row().unicode);
    let allowed: Vec<&str> = rules
        .brackets
        .then_some("brackets")
        .into_iter()
        .chain(signs)
        .chain(has_legend.then_some("these"))
        .collect();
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
        .map(|words| vec![Fragment::Words(words)])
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
fn legend(kind: SheetKind, rules: &RuleSet, used: &BTreeSet<Feature>) -> Vec<Phrase> {
    let is_listed = |feature: &Feature| match kind {
        SheetKind::Make => !SIGNS.iter().any(|&sign| *feature == sign.into()),
        SheetKind::Rpn if *feature == Form::LeadingPoint.into() => false,
        _ => used.contains(feature) && Difficulty::of(*feature) > Difficulty::Easy,
    };
    let entry = |feature: Feature| {
        let example =
            if kind == SheetKind::Rpn { in_rpn(feature.example()) } else { meaning(feature) };
        [vec![Fragment::Words(format!("{}: ", feature.name()))], example].concat()
    };
    rules.features.keys().copied().filter(is_listed).map(entry).collect()
}

/// An example from which a pupil can tell what `feature` does.
fn meaning(feature: Feature) -> Phrase {
    let sides: &[&str] = match feature {
        Feature::Operator(defined @ Defined(_)) => {
            let (head, body) = defined.row().example;
            return vec![Fragment::Code(format!("{head} = {body}"))];
        }
        Feature::Operator(Factorial) => &["4!", "4*3*2*1"],
        Feature::Operator(DoubleFactorial) => &["6!!", "6*4*2"],
        Feature::Operator(Power) => &["4^4", "4*4*4*4"],
        Feature::Operator(Gamma) => &["gamma(4)", "3!"],
        Feature::Operator(Square) => &["sq(3)", "3*3"],
        Feature::Operator(Root) => &["root(3,8)"],
        _ => &[feature.example()],
    };
    let exprs: Vec<Expr> =
        sides.iter().filter_map(|side| read_expr(side, Notation::Infix)).collect();
    let value = exprs.first().and_then(|expr| {
        let value = value_of(expr, &RuleSet::unrestricted(), &Budget::unlimited())?;
        let is_plain = expr.to_string() == value.to_string() || feature == Form::InnerPoint.into();
        (!is_plain).then_some(Side::Value(value))
    });
    vec![Fragment::Maths(exprs.into_iter().map(Side::Typeset).chain(value).collect())]
}

fn in_rpn(example: &str) -> Phrase {
    let both = |expr: Expr| {
        let rpn = Fragment::Code(expr.spaced_rpn());
        vec![Side::InLine(expr).into(), " is ".into(), rpn]
    };
    read_expr(example, Notation::Infix).map(both).unwrap_or_default()
}
