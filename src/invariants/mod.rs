//! What must hold for every input. The property tests and the fuzz targets both call these, and
//! each panics where its invariant is broken.

mod code;
mod oracle;
#[cfg(test)]
mod properties;
#[cfg(all(fuzzing, feature = "session"))]
mod script;

pub use code::code;
#[cfg(test)]
pub(crate) use properties::seeded;
#[cfg(all(fuzzing, feature = "session"))]
pub use script::script;

use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    eval,
    operator::{DefinedOperators, OperatorSet},
    rules::{Loader, RuleSet},
    syntax::{Dialect, Expr, Markup, Notation, Printer, Reader, lex},
};

const DIALECTS: [Dialect; 4] =
    [dialect(false, false), dialect(true, false), dialect(false, true), dialect(true, true)];

const fn dialect(double_factorial: bool, spends_leading_zero: bool) -> Dialect {
    Dialect {
        double_factorial,
        spends_leading_zero,
        is_calculator: double_factorial && !spends_leading_zero,
        decimal_comma: spends_leading_zero && !double_factorial,
        defined: DefinedOperators::NONE,
        forbidden: OperatorSet::NONE,
    }
}

/// A longer expression may print past the limit on nesting, as printing adds brackets.
const MAX_PRINTED_NODES: usize = 60;

/// Lexemes are in order, are not empty, and do not split a character.
pub fn lexer(text: &str) {
    let mut end = 0;
    for lexeme in lex(text) {
        assert!(lexeme.span.start >= end && !lexeme.span.of(text).is_empty(), "{lexeme:?}");
        end = lexeme.span.end;
    }
}

/// The text is refused with a sound diagnostic, or is an expression that keeps every invariant.
pub fn infix(text: &str) {
    reads_or_explains(text, Notation::Infix);
}

/// As [`infix`], for both kinds of RPN.
pub fn rpn(text: &str) {
    reads_or_explains(text, Notation::Rpn);
}

/// The text is refused with a sound diagnostic, or is a rule set that can be told and applied.
pub fn rule_file(text: &str) {
    let rules = match (Loader { year: 2027 }).read("fuzzed.toml", text) {
        Ok(rules) => rules,
        Err(error) => return points_into(&error, error.document().map_or(text, |file| &file.text)),
    };
    assert!(!rules.in_plain_words().is_empty());
    for answer in ["4", "44/4-4", "sqrt(4)^.4_+4!", "(2+0)*27", "4%*gamma(4) xor 0^0"] {
        let judged = Reader::new(rules.dialect())
            .expression(answer)
            .and_then(|reading| eval::judge(&reading.expr, &rules, &Budget::unlimited()));
        if let Err(error) = judged {
            points_into(&error, answer);
        }
    }
}

fn reads_or_explains(text: &str, notation: Notation) {
    let dialect = DIALECTS[text.len() % DIALECTS.len()];
    let expr = match (Reader { notation, ..Reader::new(dialect) }).expression(text) {
        Ok(reading) => reading.expr,
        Err(error) => return points_into(&error, text),
    };
    if expr.nodes().len() <= MAX_PRINTED_NODES {
        reads_back(&expr, dialect);
    }
    match eval::evaluate(&expr, &RuleSet::unrestricted(), &Budget::unlimited()) {
        Ok(evaluation) => oracle::agrees(&expr, &evaluation.value),
        Err(error) => {
            points_into(&error, text);
            oracle::allows(&expr, &error);
        }
    }
}

fn points_into(error: &Diagnostic, text: &str) {
    assert!(!error.message().is_empty());
    for label in error.labels() {
        assert!(text.get(label.span.range()).is_some(), "{label:?} is outside {text:?}");
    }
}

/// Each printed form reads back as the same expression, detected or with its notation forced.
fn reads_back(expr: &Expr, dialect: Dialect) {
    if !can_be_typed(expr, dialect) {
        return;
    }
    let mut forms = vec![(expr.rpn(dialect), Notation::Rpn), (expr.spaced_rpn(), Notation::Rpn)];
    for markup in [Markup::Ascii, Markup::Unicode, Markup::Latex] {
        forms.extend([false, true].map(|in_line| {
            let printer = Printer { in_line, ..Printer::for_dialect(markup, dialect) };
            (printer.print(expr), Notation::Infix)
        }));
    }
    for (text, own) in forms {
        for notation in [own, Notation::Auto] {
            let reading = Reader { notation, ..Reader::new(dialect) }.expression(&text);
            let read = reading.map(|reading| reading.expr.spaced_rpn());
            assert_eq!(read, Ok(expr.spaced_rpn()), "{text} as {notation:?} in {dialect:?}");
        }
    }
}

/// No notation keeps the zero of `0.4` in a dialect that does not spend it.
fn can_be_typed(expr: &Expr, dialect: Dialect) -> bool {
    let has_zero = expr
        .literals()
        .any(|(literal, _)| literal.before_point() == [0] && !literal.after_point().is_empty());
    dialect.spends_leading_zero || !has_zero
}
