//! The mathematics in a message.

use super::Span;
use crate::lang::{
    number::{Number, Rational},
    operator::Operator,
    syntax::{Expr, LexemeKind, Markup, Printer, lex},
};

/// A piece of mathematics that is not yet in any notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Math {
    /// It is printed on one line, with `÷` and any brackets that were typed in it.
    Expr(Expr),
    Sign(Operator),
    /// Text as someone typed it, or would. It keeps its own brackets, and need not be whole.
    Typed(String),
    /// A result, as [`Number`] shows it. Its fractions stay fractions.
    Value(String),
}

/// Mathematics as it is typed: a pupil's own text, or an example such as `7 = 44/4 - 4`.
pub(crate) fn math(typed: impl Into<String>) -> Math {
    Math::Typed(typed.into())
}

impl Math {
    /// ASCII is what a keyboard has, so typed text stays as it is there.
    pub fn print(&self, markup: Markup) -> String {
        let printer = Printer::school(markup);
        match (self, markup) {
            (Self::Expr(expr), Markup::Ascii) => expr.infix(),
            (Self::Typed(text) | Self::Value(text), Markup::Ascii) => text.clone(),
            (Self::Sign(operator), Markup::Ascii) => operator.row().ascii.to_owned(),
            (Self::Expr(expr), _) => printer.print(expr),
            (Self::Typed(text), _) => printer.print_typed(text),
            (Self::Value(text), _) => printer.print_value(text),
            (Self::Sign(operator), _) => printer.print_sign(*operator),
        }
    }

    /// The mathematics in prose that does not mark it, such as a lesson file's.
    ///
    /// It is each run of words that are only numbers, brackets and signs, if the run has a sign
    /// that school writes in another way. A date, a mark such as 3/5 and a version stay words.
    pub(super) fn find_in(prose: &str) -> Vec<(Span, Self)> {
        let (mut runs, mut start): (Vec<Span>, _) = (Vec::new(), 0);
        for word in prose.split([' ', '\n']) {
            let part = without_punctuation(word).shifted(start);
            start += word.len() + 1;
            if !is_mathematics(part.of(prose)) {
                continue;
            }
            match runs.last_mut() {
                Some(run) if &prose[run.end..part.start] == " " => *run = run.to(part),
                _ => runs.push(part),
            }
        }
        let runs = runs.into_iter().map(|run| unbracketed(prose, run));
        runs.filter(|run| needs_typesetting(run.of(prose)))
            .map(|run| (run, math(run.of(prose))))
            .collect()
    }
}

/// The part of `word` within the quotes and stops of its sentence.
fn without_punctuation(word: &str) -> Span {
    let inner = word.trim_start_matches(['`', '"', '“']);
    let start = word.len() - inner.len();
    let stops = ['`', '"', '”', '.', ',', ';', ':', '?'];
    // A bracket after a stop closes the sentence, and not the mathematics.
    let inner = inner.strip_suffix(')').filter(|rest| rest.ends_with(stops)).unwrap_or(inner);
    Span::new(start, start + inner.trim_end_matches(stops).len())
}

/// `run` without a bracket that belongs to the sentence, as in "(try 4*4)".
fn unbracketed(prose: &str, run: Span) -> Span {
    let text = run.of(prose);
    let (opened, closed) = (text.matches('(').count(), text.matches(')').count());
    let start = run.start + usize::from(opened > closed && text.starts_with('('));
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    // No bracket of mathematics holds an `=`.
    if inside.and_then(|it| it.split_once('=')).is_some_and(|(left, _)| is_balanced(left)) {
        return Span::new(run.start + 1, run.end - 1);
    }
    Span::new(start, run.end - usize::from(closed > opened && text.ends_with(')')))
}

fn is_balanced(text: &str) -> bool {
    text.matches('(').count() == text.matches(')').count()
}

fn is_mathematics(word: &str) -> bool {
    let is_function = |name: &str| {
        // A lone word such as "root" or "square" is English.
        name == "sqrt" || name != word && Operator::from_word(name).is_some()
    };
    !word.is_empty()
        && !word.contains(['#', '\\', '$'])
        && lex(word).iter().all(|lexeme| match lexeme.kind {
            LexemeKind::Word => {
                word.contains('(') && is_function(lexeme.span.of(word))
                    || lexeme.span.of(word) == "sqrt"
            }
            LexemeKind::Sign(Operator::Divide) => lexeme.span.of(word) != ":",
            kind => kind != LexemeKind::Unknown,
        })
}

fn needs_typesetting(run: &str) -> bool {
    let is_worked = run.contains(['+', '(', '=', '!', '×', '÷', '√', '−']) || run.contains(" - ");
    let is_decimal = run.matches('.').count() == 1 && !run.ends_with(['.', '_']);
    let slashes = run.matches('/').count();
    let is_date = slashes == 2 && run.rsplit('/').next().is_some_and(|year| year.len() == 4);
    let divides = run == "/" || run.contains(" /") || slashes > 1 && !is_date;
    let has_digit = run.contains(|c: char| c.is_ascii_digit());
    run.contains(['*', '^', '×', '÷'])
        || run.contains("sqrt")
        || divides
        || has_digit && (is_worked || is_decimal || run.ends_with('_'))
}

impl From<Expr> for Math {
    fn from(expr: Expr) -> Self {
        Self::Expr(expr)
    }
}

impl From<&Expr> for Math {
    fn from(expr: &Expr) -> Self {
        Self::Expr(expr.clone())
    }
}

impl From<Operator> for Math {
    fn from(operator: Operator) -> Self {
        Self::Sign(operator)
    }
}

impl From<&Number> for Math {
    fn from(value: &Number) -> Self {
        Self::Value(value.brief())
    }
}

impl From<&Rational> for Math {
    fn from(value: &Rational) -> Self {
        Self::Value(value.to_string())
    }
}
