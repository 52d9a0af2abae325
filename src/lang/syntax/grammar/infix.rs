//! Infix: its brackets, calls and precedence, and how to read on after each mistake.

use chumsky::{
    pratt::{infix, left, prefix, right},
    prelude::*,
};

use super::{
    builder::{Built, Context, Extra, Grammar, Input, Problem, build},
    product::product_note,
};
use crate::lang::{
    diagnostic::Span,
    operator::{Fixity, Operator, Precedence},
    syntax::{
        expr::Style,
        lexer::Bracket,
        token::{Callee, Token, TokenKind},
        tree::NodeKind,
    },
};

/// An operator, as it was written.
type Sign = (Operator, Style, Span);

/// A pair of brackets, whose contents are in the tree.
struct Brackets {
    bracket: Bracket,
    open: Span,
    /// The last token, if the bracket is never closed.
    close: Span,
    /// The index of each comma's token.
    commas: Vec<usize>,
}

pub(super) fn line() -> Grammar {
    let expression = expression();
    // Outside all brackets, a comma or a closing bracket is skipped.
    let skipped = any().map_with(|Token { kind, span }, context: &mut Context<'_>| {
        let problem =
            if kind == TokenKind::Comma { Problem::StrayComma } else { Problem::Unopened };
        report(problem, context);
        span
    });
    let rest = skipped.then(expression.clone()).repeated();
    expression
        .foldl_with(rest, |_, (span, _), context| build(NodeKind::Error, span, context))
        .boxed()
}

fn expression() -> Grammar {
    recursive(|expression| {
        let binary = |precedence: Precedence| {
            select! {
                Token { kind: TokenKind::Operator(operator), span }
                    if operator.precedence() == precedence => (operator, Style::Sign, span),
            }
        };
        let combine = |_, sign, _, context: &mut Context<'_>| build_sign(sign, context);
        let leftward = |precedence| infix(left(precedence as u16), binary(precedence), combine);
        let product = binary(Precedence::Product).or(juxtaposition());
        let arithmetic = operand(brackets(expression.boxed())).pratt((
            prefix(Precedence::Negation as u16, minus(), |sign, _, context: &mut Context<'_>| {
                build_sign(sign, context)
            }),
            leftward(Precedence::Sum),
            infix(left(Precedence::Product as u16), product, combine),
            infix(right(Precedence::Power as u16), binary(Precedence::Power), combine),
            leftward(Precedence::Join),
        ));
        // In a table of their own, the rare bit operators are not tried after every operand.
        arithmetic.pratt((
            leftward(Precedence::Shift),
            leftward(Precedence::And),
            leftward(Precedence::Xor),
            leftward(Precedence::Or),
        ))
    })
    .boxed()
}

fn minus() -> impl Parser<'static, Input, Sign, Extra> + Copy {
    select! { Token { kind: TokenKind::Negate, span } => (Operator::Negate, Style::Sign, span) }
}

/// Two values side by side, with no token between. That is a product if the second begins with a
/// bracket or a function, or is a number after a bracket.
fn juxtaposition() -> Grammar<Sign> {
    let second = select! { token @ Token { kind, .. } if kind.starts_value() => token }.rewind();
    let product = second.map_with(|second, context: &mut Context<'_>| {
        let at = context.span().start;
        let before = context.state().tokens.list[at - 1].kind;
        let is_product = match second.kind {
            TokenKind::Number(_) => matches!(before, TokenKind::Close(_) | TokenKind::Argument(_)),
            kind => kind != TokenKind::Name,
        };
        if !is_product {
            report(Problem::MissingOperator, context);
        }
        (Operator::Multiply, Style::Juxtaposed, Span::new(second.span.start, second.span.start))
    });
    product.boxed()
}

/// Expressions between brackets, with any number of commas.
fn brackets(expression: Grammar) -> Grammar<Brackets> {
    let open = select! { Token { kind: TokenKind::Open(bracket), span } => (bracket, span) };
    let close = select! { Token { kind: TokenKind::Close(bracket), .. } => bracket };
    let comma = select! { Token { kind: TokenKind::Comma, .. } = context => index(context) };
    let others = comma.then(expression.clone()).map(|(comma, _)| comma).repeated().collect();
    let brackets = group((open, expression, others, close.or_not())).map_with(
        |((bracket, span), _, commas, close), context: &mut Context<'_>| {
            let SimpleSpan { start: open, end, .. } = context.span();
            match close {
                None => context.emit(Problem::Unclosed { open }.at(end)),
                Some(other) if other != bracket => {
                    context.emit(Problem::Mismatched { open }.at(end - 1))
                }
                Some(_) => {}
            }
            Brackets {
                bracket,
                open: span,
                close: context.state().tokens.list[end - 1].span,
                commas,
            }
        },
    );
    brackets.boxed()
}

/// All that binds more tightly than any sign between two values.
fn operand(brackets: Grammar<Brackets>) -> Grammar {
    let single = brackets.clone().map_with(|brackets, context: &mut Context<'_>| {
        brackets.commas.iter().for_each(|&comma| context.emit(Problem::StrayComma.at(comma)));
        brackets
    });
    let grouped = single.clone().map_with(|Brackets { bracket, open, close, .. }, context| {
        build(NodeKind::Brackets { bracket, open, close }, open.to(close), context)
    });
    let leaf = select! {
        Token { kind: TokenKind::Number(literal), span } => (NodeKind::Number(literal), span),
        Token { kind: TokenKind::Name, span } => (NodeKind::Name, span),
        Token { kind: TokenKind::Error, span } => (NodeKind::Error, span),
    }
    .map_with(|(kind, span), context| build(kind, span, context));
    let digits = select! { Token { kind: TokenKind::Argument(literal), span } => (literal, span) }
        .map_with(|(literal, span), context| build(NodeKind::Number(literal), span, context));
    // What LaTeX takes as one argument.
    let argument = digits.or(single.map(|_| Built)).boxed();

    let negative = minus().then(digits).map_with(|(sign, _), context| build_sign(sign, context));
    let superscript = select! { Token { kind: TokenKind::Raised, span } => span }
        .then(argument.clone().or(negative))
        .map(|(span, _)| (Operator::Power, Style::Layout, span));
    let postfix = select! {
        Token { kind: TokenKind::Operator(operator), span }
            if operator.row().fixity == Fixity::Postfix => (operator, Style::Sign, span),
    };

    recursive(|operand| {
        let signed = recursive(|signed| {
            minus().then(signed).map_with(|(sign, _), context| build_sign(sign, context)).or(operand)
        });
        let call = select! { Token { kind: TokenKind::Function(callee), span } => (callee, span) }
            .then(brackets.map(Some).or(signed.clone().map(|_| None)))
            .map_with(|((callee, name), brackets), context| build_call(callee, name, brackets, context));
        let pair = select! { Token { kind: TokenKind::Pair(operator), span } => (operator, Style::Layout, span) }
            .then(argument.clone().then(argument.or(signed)))
            .map_with(|(sign, _), context| build_sign(sign, context));
        let missing = empty().map_with(|(), context: &mut Context<'_>| {
            let before = index(context).checked_sub(1);
            let end = before.map_or(0, |before| context.state().tokens.list[before].span.end);
            build(NodeKind::Error, Span::new(end, end), context)
        });
        choice((leaf, grouped.boxed(), call.boxed(), pair.boxed()))
            .recover_with(via_parser(missing))
            .foldl_with(postfix.or(superscript).repeated(), |_, sign, context| build_sign(sign, context))
    })
    .boxed()
}

/// The index of the first token that the calling parser has read.
fn index(context: &mut Context<'_>) -> usize {
    context.span().start
}

fn report(problem: Problem, context: &mut Context<'_>) {
    let at = index(context);
    context.emit(problem.at(at));
}

fn build_sign((operator, style, span): Sign, context: &mut Context<'_>) -> Built {
    if style == Style::Juxtaposed {
        let builder = &mut context.state().0;
        if let Some(note) = product_note(&builder.nodes, span.start, builder.tokens.dialect) {
            builder.tokens.note(note);
        }
    }
    build(NodeKind::Operator(operator, style), span, context)
}

fn build_call(
    callee: Callee,
    name: Span,
    brackets: Option<Brackets>,
    context: &mut Context<'_>,
) -> Built {
    let SimpleSpan { start: function, end, .. } = context.span();
    let style = if brackets.is_some() { Style::Call } else { Style::Bare };
    let commas = brackets.map(|brackets| brackets.commas).unwrap_or_default();
    let (kind, wanted) = match callee {
        Callee::Operator(typed) => {
            let operator = if commas.is_empty() { with_one_operand(typed, context) } else { typed };
            (NodeKind::Operator(operator, style), operator.arity())
        }
        Callee::Named { parameters } => (NodeKind::Call, parameters),
        Callee::Unknown => (NodeKind::Error, commas.len() + 1),
    };
    match commas.get(wanted - 1) {
        // The comma of `sqrt(4,4)` is more likely a decimal comma than a second operand.
        Some(&comma) if wanted == 1 && kind != NodeKind::Call => {
            context.emit(Problem::StrayComma.at(comma))
        }
        Some(&comma) => context.emit(Problem::WrongCount { function }.at(comma)),
        None if commas.len() + 1 < wanted => {
            context.emit(Problem::WrongCount { function }.at(end - 1))
        }
        None => {}
    }
    build(kind, name, context)
}

/// What `typed` means when it is given one operand.
fn with_one_operand(typed: Operator, context: &mut Context<'_>) -> Operator {
    let meant = match typed {
        Operator::Log => Operator::Lg,
        Operator::Root => Operator::Sqrt,
        _ => return typed,
    };
    let (typed, name) = (typed.row().ascii, meant.row().name);
    context.state().tokens.note(format!("`{typed}` of one value was read as the {name}"));
    meant
}
