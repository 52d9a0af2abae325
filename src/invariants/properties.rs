//! The invariants and the laws of algebra, on seeded random input.

use std::cmp::Ordering;

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::lang::{
    diagnostic::ErrorKind,
    number::{Fault, Meter, Number},
    operator::Operator::{self, *},
    rules::PRESETS,
    syntax::{Item, Literal},
};

/// The operators under which every value is algebraic, so that equality has a proof.
const ALGEBRAIC: &[Operator] = &[Add, Add, Subtract, Multiply, Divide, Sqrt, Sqrt, Square];

const PIECES: &[&str] = &[
    "4",
    "4",
    "44",
    "0",
    "7",
    ".",
    ".4",
    "_",
    ",",
    " ",
    " ",
    "+",
    "-",
    "*",
    "/",
    "^",
    "!",
    "!!",
    "%",
    "(",
    "(",
    ")",
    ")",
    "[",
    "]",
    "{",
    "}",
    "√",
    "R",
    "N",
    "P",
    "sqrt",
    "root",
    "log",
    "gamma",
    "xor",
    "<<",
    "=",
    "#",
    ":",
    "let ",
    "x",
    "⁴",
    "⁻",
    "∛",
    "⌊",
    "⌋",
    "…",
    "\u{305}",
    "\\frac",
    "\\overline",
    "\\sqrt",
    "\u{1b}[31m",
    "\u{200b}",
    "４",
];

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
pub(crate) fn seeded(cases: u32) -> Config {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(4444),
        failure_persistence: None,
        ..Config::default()
    };
    proptest::test_runner::contextualize_config(config)
}

fn any_literal() -> impl Strategy<Value = Literal> {
    (vec(0..10u8, 1..5), 0..4usize, 0..3usize)
        .prop_map(|(digits, decimals, recurring)| Literal::new(&digits, decimals, recurring))
}

fn small_literal() -> impl Strategy<Value = Literal> {
    prop_oneof![
        4 => (0..10u64).prop_map(Literal::whole),
        3 => Just(Literal::whole(4)),
        2 => (1..10u8, 0..2usize).prop_map(|(digit, recurring)| Literal::new(&[digit], 1, recurring)),
    ]
}

fn expression(
    literal: impl Strategy<Value = Literal> + 'static,
    operators: &'static [Operator],
    depth: u32,
) -> impl Strategy<Value = Expr> {
    let leaf = literal.prop_map(|literal| vec![Item::Literal(literal)]);
    let items = leaf.prop_recursive(depth, 64, 2, move |inner| {
        (select(operators), inner.clone(), inner).prop_map(|(operator, first, second)| {
            let mut items = [first, second][..operator.arity()].concat();
            items.push(Item::Operator(operator));
            items
        })
    });
    items.prop_map(|items| Expr::from_postfix(items).unwrap())
}

fn junk() -> impl Strategy<Value = String> {
    prop_oneof![4 => vec(select(PIECES), 0..12).prop_map(|pieces| pieces.concat()), 1 => any::<String>()]
}

fn value_of(text: &str) -> Result<Number, Diagnostic> {
    let expr = Reader::new(DIALECTS[3]).expression(text)?.expr;
    Ok(eval::evaluate(&expr, &RuleSet::unrestricted(), &Budget::unlimited())?.value)
}

/// One of `laws`, with expressions for its `A`, `B` and `C`.
fn instance(
    laws: Vec<&'static str>,
    operators: &'static [Operator],
) -> impl Strategy<Value = String> {
    let fill = |law: String, (name, value): (char, Expr)| law.replace(name, &format!("({value})"));
    (select(laws), vec(expression(small_literal(), operators, 2), 3))
        .prop_map(move |(law, values)| "ABC".chars().zip(values).fold(law.to_owned(), fill))
}

/// The order of the two sides of an equation; `None` unless both have a value.
fn order(equation: &str) -> Option<Result<Ordering, Fault>> {
    let (left, right) = equation.split_once('=').unwrap();
    let (left, right) = (value_of(left).ok()?, value_of(right).ok()?);
    Some(left.compare(&right, &mut Meter::new(&Budget::unlimited())))
}

const FIELD_LAWS: &[&str] = &[
    "A*(B+C) = C*A+A*B",
    "(A+B)*(A-B) = sq(A)-B^2",
    "A/B+C/A = (A*A+B*C)/(B*A)",
    "A/(B+C)*(C+B) = A",
    "sqrt(A)*sqrt(B) = sqrt(A*B)",
    "sqrt(A)+sqrt(B) = sqrt(A+B+2*sqrt(A*B))",
    "root(3,A^3) = A",
    "floor(A+7) = 7-ceil(-A)",
];

const POWER_LAWS: &[&str] = &[
    "sq(A)^(B+C) = sq(A)^B*sq(A)^C",
    "(sq(A)^B)^C = sq(A)^(B*C)",
    "sq(A*B)^C = sq(A)^C*sq(B)^C",
    "ln(A*B) = ln(A)+ln(B)",
    "log(A,A^B) = B",
    "(A+1)! = (A+1)*A!",
    "(A+1)!!*A!! = gamma(A+2)",
    "(A xor B)+2*(A and B) = A+B",
    "A<<B>>B = A",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn print_then_parse_is_the_identity(expr in expression(any_literal(), Operator::ALL, 5)) {
        for dialect in DIALECTS {
            reads_back(&expr, dialect);
        }
    }

    #[test]
    fn infix_and_rpn_agree(expr in expression(small_literal(), Operator::ALL, 3)) {
        let outcome = |text: String| value_of(&text).map(|value| value.to_string()).map_err(|error| error.kind());
        let infix = outcome(expr.to_string());
        prop_assert_ne!(&infix, &Err(ErrorKind::Syntax));
        prop_assert_eq!(&infix, &outcome(expr.rpn(DIALECTS[3])));
        prop_assert_eq!(&infix, &outcome(expr.spaced_rpn()));
    }

    #[test]
    fn the_value_lies_in_an_independent_interval(expr in expression(small_literal(), Operator::ALL, 4)) {
        match value_of(&expr.to_string()) {
            Ok(value) => oracle::agrees(&expr, &value),
            Err(error) => oracle::allows(&expr, &error),
        }
    }

    #[test]
    fn an_exact_form_reads_back_as_its_value(expr in expression(small_literal(), &[Add, Subtract, Divide, Sqrt, Power, Root, Ln], 3)) {
        let Ok(value) = value_of(&expr.to_string()) else { return Ok(()) };
        let shown = value.to_string();
        let exact = shown.split(['≈', '=']).next().unwrap();
        if !exact.is_empty() && !exact.ends_with("digits)") {
            let order = value_of(exact).unwrap().compare(&value, &mut Meter::new(&Budget::unlimited()));
            prop_assert!(!order.is_ok_and(Ordering::is_ne), "{} shows as {}", expr, shown);
        }
    }

    #[test]
    fn identities_of_roots_are_proved(law in instance(FIELD_LAWS.to_vec(), ALGEBRAIC)) {
        if let Some(order) = order(&law) {
            prop_assert_eq!(order, Ok(Ordering::Equal));
        }
    }

    #[test]
    fn identities_that_are_nudged_are_refuted(law in instance(FIELD_LAWS.to_vec(), ALGEBRAIC), places in 1..300) {
        if let Some(order) = order(&format!("{law} + sqrt(2)*10^-{places}")) {
            prop_assert_eq!(order, Ok(Ordering::Less));
        }
    }

    #[test]
    fn no_identity_is_refuted(law in instance([FIELD_LAWS, POWER_LAWS].concat(), Operator::ALL)) {
        prop_assert!(!order(&law).is_some_and(|order| order.is_ok_and(Ordering::is_ne)));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_line_panics(text in junk()) {
        lexer(&text);
        infix(&text);
        rpn(&text);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_rule_file_panics(preset in select(&PRESETS[..]), place in any::<prop::sample::Index>(), cut in 0..4usize, junk in junk()) {
        let mut text: Vec<char> = preset.text.chars().collect();
        let start = place.index(text.len());
        text.splice(start..text.len().min(start + cut), junk.chars());
        rule_file(&String::from_iter(text));
    }
}
