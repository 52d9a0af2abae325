//! What a sheet says above its questions.

use std::collections::BTreeSet;

use super::{
    kind::SheetKind,
    phrase::{Fragment, Phrase, Side},
    problem::free_value,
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
        if kind == SheetKind::Make {
            let legend = legend(rules);
            return Self { sentences: rules_of_the_puzzle(rules, !legend.is_empty()), legend };
        }
        let questions = Vec::from_iter(questions);
        let used = BTreeSet::from_iter(
            questions
                .iter()
                .filter_map(|it| it.expr())
                .flat_map(Expr::operators)
                .map(Feature::from),
        );
        let order = vec![Fragment::from(order_of_operations(&used))];
        let mut sentences = match kind {
            _ if Question::are_mixed(questions) => vec![words("Show your working."), order],
            SheetKind::Checkup => vec![words(task(kind))],
            SheetKind::Rpn => vec![
                words(task(kind)),
                words("In RPN an operator comes after its values, so no brackets are needed."),
                [in_rpn("(1+2)*3"), words(" and "), in_rpn("1-2/3"), words(" in RPN.")].concat(),
            ],
            SheetKind::Ducci => vec![words(task(kind))],
            _ => vec![words(task(kind)), order],
        };
        if kind == SheetKind::Rpn && used.contains(&Power.into()) {
            sentences.push([words("A power has a sign too: "), in_rpn("2^3"), words(".")].concat());
        } else if kind == SheetKind::Ducci {
            sentences.push(words(
                "Your four answers make a new square. That is one step. Go on until all four numbers are 0, and count your steps.",
            ));
        }
        Self { sentences, legend: Vec::new() }
    }

    /// Leaves out the rules of order. Those of a puzzle or a game are part of the task, and stay.
    pub fn set_as_test(&mut self, kind: SheetKind) {
        if !matches!(kind, SheetKind::Make | SheetKind::Ducci) {
            self.sentences.truncate(1);
        }
    }
}

fn words(sentence: &str) -> Phrase {
    vec![sentence.into()]
}

fn task(kind: SheetKind) -> &'static str {
    match kind {
        SheetKind::Brackets => {
            "Each line is false. Put in brackets to make it true, and change nothing else."
        }
        SheetKind::Mistake => {
            "Each piece of working goes wrong once. Mark the wrong step, and then find the true value."
        }
        SheetKind::Operators => "Put +, −, × or ÷ in each circle to make the line true.",
        SheetKind::Needless => {
            "Write each line again with as few brackets as you can. Its value must not change."
        }
        SheetKind::Greatest => "Put each digit in one box, to make the value as great as you can.",
        SheetKind::Rpn => "Write each in the other notation. Keep the numbers in the same order.",
        SheetKind::Ducci => {
            "Look at the two numbers at the ends of a side. Take the smaller from the bigger, and write the difference in the middle of that side."
        }
        _ => "Work out each value, and show your steps.",
    }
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
    let tight = [
        (Factorial, "factorials"),
        (Sqrt, "roots"),
        (Power, "powers"),
        (Negate, "a minus in front"),
    ];
    let tight = tight.into_iter().filter(|&(operator, _)| used.contains(&operator.into()));
    let tight: String = tight.map(|(_, name)| format!("then {name}, ")).collect();
    format!(
        "Do brackets first, {tight}then × and ÷ from left to right, then + and − from left to right."
    )
}

/// An example of all that the pupil may use, beyond the four signs.
fn legend(rules: &RuleSet) -> Vec<Phrase> {
    let is_listed = |feature: &Feature| !SIGNS.iter().any(|&sign| *feature == sign.into());
    let entry =
        |feature: Feature| [words(&format!("{}: ", feature.name())), meaning(feature)].concat();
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
        let value = free_value(expr, &Budget::unlimited())?;
        let is_plain = expr.to_string() == value.to_string() || feature == Form::InnerPoint.into();
        (!is_plain).then_some(Side::Value(value))
    });
    vec![Fragment::Maths(exprs.into_iter().map(Side::Typeset).chain(value).collect())]
}

fn in_rpn(example: &str) -> Phrase {
    let both = |expr: Expr| {
        let rpn = Fragment::Rpn(expr.clone());
        vec![Side::InLine(expr).into(), " is ".into(), rpn]
    };
    read_expr(example, Notation::Infix).map(both).unwrap_or_default()
}
