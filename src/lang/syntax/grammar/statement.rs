//! The head of a definition. It reads lexemes, since the expression after it has its own notation.

use chumsky::prelude::*;

use crate::lang::{
    diagnostic::Span,
    syntax::lexer::{Bracket, Lexeme, LexemeKind},
};

type Lexemes<'a> = &'a [Lexeme];

/// What `let` defines: `nine`, or `mean(a, b)`.
#[derive(Clone, Debug)]
pub(in crate::lang::syntax) struct Head {
    pub name: Span,
    pub parameters: Option<Vec<Span>>,
    pub span: Span,
}

/// What follows a `let`: its head, and its expression, which is not read yet.
pub(in crate::lang::syntax) fn definition(lexemes: Lexemes<'_>) -> Option<(Head, Lexemes<'_>)> {
    let body = any().repeated().at_least(1).to_slice();
    head().then_ignore(sign(LexemeKind::Equals)).then(body).parse(lexemes).into_output()
}

/// The head of an operator in a rule file.
pub(in crate::lang::syntax) fn lone_head(lexemes: Lexemes<'_>) -> Option<Head> {
    head().parse(lexemes).into_output()
}

/// A name here is any run of lexemes, so that a wrong one can be refused as a name.
fn head<'a>() -> impl Parser<'a, Lexemes<'a>, Head> + Copy {
    const OPEN: LexemeKind = LexemeKind::Open(Bracket::Round);
    const CLOSE: LexemeKind = LexemeKind::Close(Bracket::Round);
    let is_in_name =
        |one: &Lexeme| !matches!(one.kind, OPEN | CLOSE | LexemeKind::Comma | LexemeKind::Equals);
    let name = any().filter(is_in_name).repeated().at_least(1).to_slice().map(span_of);
    let parameters =
        name.separated_by(sign(LexemeKind::Comma)).collect().delimited_by(sign(OPEN), sign(CLOSE));
    name.then(parameters.or_not()).map_with(|(name, parameters), extra| Head {
        name,
        parameters,
        span: span_of(extra.slice()),
    })
}

fn sign<'a>(wanted: LexemeKind) -> impl Parser<'a, Lexemes<'a>, Span> + Copy {
    select! { Lexeme { kind, span, .. } if kind == wanted => span }
}

pub(in crate::lang::syntax) fn span_of(lexemes: Lexemes<'_>) -> Span {
    let ends = lexemes.first().zip(lexemes.last());
    ends.map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
}
