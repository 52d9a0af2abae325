//! The kinds of line. It reads lexemes, since each expression in a line has its own notation.

use chumsky::prelude::*;

use crate::lang::{
    diagnostic::Span,
    syntax::{
        lexer::{Bracket, Kind, Lexeme},
        names::Names,
    },
};

type Lexemes<'a> = &'a [Lexeme];

/// What `let` defines: `nine`, or `mean(a, b)`.
#[derive(Clone, Debug)]
pub(in crate::lang::syntax) struct Head {
    pub name: Span,
    pub parameters: Option<Vec<Span>>,
    pub span: Span,
}

/// A line, with its expressions not read yet.
#[derive(Clone, Debug)]
pub(in crate::lang::syntax) enum Line<'a> {
    Blank,
    /// With the place of its `:`.
    Command(Span),
    Let(Head, Lexemes<'a>),
    For {
        variable: Span,
        values: Span,
    },
    End(Span),
    Exit,
    Expression(Lexemes<'a>),
    Claim {
        left: Lexemes<'a>,
        equals: Span,
        right: Lexemes<'a>,
    },
    /// A line that begins with this `let`, and does not go on as it must.
    BrokenLet(Span),
    BrokenFor(Span),
}

/// A name in `names` hides every keyword but `let`.
pub(in crate::lang::syntax) fn line<'a>(
    text: &'a str,
    lexemes: Lexemes<'a>,
    names: &'a Names,
) -> Line<'a> {
    let word = move |word: &'static str| {
        select! { Lexeme { span, .. } if span.of(text) == word => span }
    };
    let touching = any().filter(|one: &Lexeme| one.touches);
    let keyword = move |spelling| word(spelling).then_ignore(touching.not());
    let unhidden = move |spelling| keyword(spelling).filter(move |_| names.get(spelling).is_none());
    let rest = any().repeated().to_slice();
    let something = any().repeated().at_least(1).to_slice();

    let definition = head().then_ignore(sign(Kind::Equals)).then(something);
    let variable = any().then(touching.repeated()).to_slice().map(span_of);
    let counting = variable.then_ignore(word("in")).then(something.map(span_of));
    let left = any().filter(|one: &Lexeme| one.kind != Kind::Equals).repeated().to_slice();
    let keyed = choice((
        word(":").then_ignore(rest).map(Line::Command),
        keyword("let").then(definition.or_not()).then_ignore(rest).map(|(keyword, parts)| {
            parts.map_or(Line::BrokenLet(keyword), |(head, body)| Line::Let(head, body))
        }),
        unhidden("for").then(counting.or_not()).then_ignore(rest).map(|(keyword, parts)| {
            parts.map_or(Line::BrokenFor(keyword), |(variable, values)| Line::For {
                variable,
                values,
            })
        }),
        unhidden("end").then_ignore(end()).map(Line::End),
        unhidden("exit").or(unhidden("quit")).then_ignore(end()).to(Line::Exit),
    ));
    // Most lines begin with a digit or a bracket, and need not be tried against each keyword.
    let may_be_keyed =
        any().filter(|one: &Lexeme| !matches!(one.kind, Kind::Digits | Kind::Open(_)));
    let line = choice((
        end().to(Line::Blank),
        may_be_keyed.rewind().ignore_then(keyed),
        left.then(sign(Kind::Equals).then(rest).or_not()).map(|(left, claim)| match claim {
            Some((equals, right)) => Line::Claim { left, equals, right },
            None => Line::Expression(left),
        }),
    ));
    line.parse(lexemes).into_output().unwrap_or(Line::Expression(lexemes))
}

/// The head of an operator in a rule file.
pub(in crate::lang::syntax) fn lone_head(lexemes: Lexemes<'_>) -> Option<Head> {
    head().parse(lexemes).into_output()
}

/// A name here is any run of lexemes, so that a wrong one can be refused as a name.
fn head<'a>() -> impl Parser<'a, Lexemes<'a>, Head> + Copy {
    const OPEN: Kind = Kind::Open(Bracket::Round);
    const CLOSE: Kind = Kind::Close(Bracket::Round);
    let is_in_name = |one: &Lexeme| !matches!(one.kind, OPEN | CLOSE | Kind::Comma | Kind::Equals);
    let name = any().filter(is_in_name).repeated().at_least(1).to_slice().map(span_of);
    let parameters =
        name.separated_by(sign(Kind::Comma)).collect().delimited_by(sign(OPEN), sign(CLOSE));
    name.then(parameters.or_not()).map_with(|(name, parameters), extra| Head {
        name,
        parameters,
        span: span_of(extra.slice()),
    })
}

fn sign<'a>(wanted: Kind) -> impl Parser<'a, Lexemes<'a>, Span> + Copy {
    select! { Lexeme { kind, span, .. } if kind == wanted => span }
}

pub(in crate::lang::syntax) fn span_of(lexemes: Lexemes<'_>) -> Span {
    let ends = lexemes.first().zip(lexemes.last());
    ends.map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
}
