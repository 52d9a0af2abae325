//! Infix: its signs, brackets, calls and fractions, and how to read on after each mistake.
//!
//! ```text
//! expression = signed (sign? signed)*          then grouped by precedence
//! signed     = "-"* operand
//! operand    = (number fraction? | name | brackets | call | stacked | indexed) suffix*
//! call       = function (brackets | signed)
//! stacked    = \frac argument argument
//! indexed    = \sqrt argument (argument | signed)
//! suffix     = "!" | "!!" | "%" | superscript
//! ```

use chumsky::{input::MapExtra, prelude::*};

use super::{
    precedence::{self, Sign},
    problem::{GrammarError, GrammarFault},
};
use crate::lang::{
    diagnostic::Span,
    operator::{Fixity, Operator},
    syntax::{
        expr::Style,
        lexer::Bracket,
        token::{Callee, Token, TokenKind},
        tree::{NodeKind, Subtree, TreeNode},
    },
};

type Extra = extra::Err<GrammarError>;
type Context<'t, 'a> = MapExtra<'t, 'a, &'t [Token], Extra>;

/// A parser of tokens that returns `Output`.
pub(super) trait Reads<'t, Output>:
    Parser<'t, &'t [Token], Output, Extra> + Clone + 't
{
}

impl<'t, Output, P: Parser<'t, &'t [Token], Output, Extra> + Clone + 't> Reads<'t, Output> for P {}

/// A pair of brackets, and the expressions between them.
struct Brackets {
    bracket: Bracket,
    open: Span,
    /// The last token, if the bracket is never closed.
    close: Span,
    inside: Subtree,
    /// The index of each comma's token.
    commas: Vec<usize>,
}

/// The parser for `tokens`, which it also looks back into.
pub(super) fn line(tokens: &[Token]) -> impl Reads<'_, Subtree> {
    let expression = recursive(|expression| {
        let signed = minuses().then(operand(expression, tokens));
        let rest =
            own_frame(binary().or(juxtaposition(tokens))).then(signed.clone()).repeated().collect();
        own_frame(signed).then(rest).map(|(first, rest)| precedence::group(first, rest))
    });
    // Outside all brackets, a comma or a closing bracket is skipped.
    let skipped = any().map_with(|Token { kind, span }, context| {
        let is_comma = kind == TokenKind::Comma;
        report(if is_comma { GrammarFault::StrayComma } else { GrammarFault::Unopened }, context);
        span
    });
    expression.clone().foldl(skipped.then(expression).repeated(), |left, (span, right)| {
        left.and(&right).under(TreeNode { kind: NodeKind::Error, span, extent: span })
    })
}

/// A minus negates wherever a value is due.
fn minuses<'t>() -> impl Reads<'t, Vec<Sign>> {
    let minus = select! {
        Token { kind: TokenKind::Operator(Operator::Subtract), span } =>
            Sign { operator: Operator::Negate, style: Style::Sign, span },
    };
    minus.repeated().collect()
}

fn binary<'t>() -> impl Reads<'t, Sign> {
    select! {
        Token { kind: TokenKind::Operator(operator), span }
            if matches!(operator.row().fixity, Fixity::Infix(_)) =>
                Sign { operator, style: Style::Sign, span },
    }
}

/// Two values side by side, with no token between. That is a product if the second begins with a
/// bracket or a function, or is a number after a bracket or a superscript.
fn juxtaposition(tokens: &[Token]) -> impl Reads<'_, Sign> {
    let second = select! { token @ Token { kind, .. } if kind.starts_value() => token };
    second.rewind().map_with(|second, context| {
        let is_product = match second.kind {
            TokenKind::Whole(_) | TokenKind::Decimal(_) => {
                matches!(tokens[index(context) - 1].kind, TokenKind::Close(_) | TokenKind::Small(_))
            }
            kind => kind != TokenKind::Name,
        };
        if !is_product {
            report(GrammarFault::MissingOperator, context);
        }
        let span = Span::new(second.span.start, second.span.start);
        Sign { operator: Operator::Multiply, style: Style::Juxtaposed, span }
    })
}

/// All that binds more tightly than any sign between two values.
fn operand<'t>(
    expression: impl Reads<'t, Subtree>,
    tokens: &'t [Token],
) -> impl Reads<'t, Subtree> {
    recursive(|operand| {
        let signed = minuses().then(operand).map(|value| precedence::group(value, Vec::new()));
        let group = one_in_brackets(expression.clone()).map(|brackets| {
            let Brackets { bracket, open, close, inside, .. } = brackets;
            let kind = NodeKind::Brackets { bracket, close: close.start };
            inside.under(TreeNode { kind, span: open, extent: open.to(close) })
        });
        let function = select! { Token { kind: TokenKind::Function(it), span } => (it, span) };
        let with_brackets = function.then(brackets(expression.clone())).map_with(
            |(function, Brackets { inside, commas, .. }), context| {
                call(function, Style::Call, inside, &commas, context)
            },
        );
        let bare = function.then(signed.clone()).map_with(|(function, operand), context| {
            call(function, Style::Bare, operand, &[], context)
        });
        let laid_out = laid_out(argument(expression.clone()), signed, tokens);
        let (leaf, group, laid_out) = (own_frame(leaf()), own_frame(group), own_frame(laid_out));
        choice((leaf, group, own_frame(with_brackets), own_frame(bare), laid_out))
            .recover_with(via_parser(missing(tokens)))
            .foldl_with(
                own_frame(suffix(argument(expression))).repeated(),
                |base, (sign, raised), context| base.and(&raised).under(sign.node(extent(context))),
            )
    })
}

/// A number or a name. A fraction after a whole number makes a mixed number: `2\frac{1}{2}`.
fn leaf<'t>() -> impl Reads<'t, Subtree> {
    let number = select! {
        Token { kind: TokenKind::Whole(literal) | TokenKind::Small(literal), span } =>
            Subtree::leaf(NodeKind::Number(literal), span),
    };
    let open = select! { Token { kind: TokenKind::Open(Bracket::Curly), .. } => () };
    let close = select! { Token { kind: TokenKind::Close(Bracket::Curly), .. } => () };
    let part = number.or(number.delimited_by(open, close));
    let bar = select! { Token { kind: TokenKind::Stacked(Operator::Divide), span } => span };
    let fraction = group((bar, part, part)).map_with(|(span, top, bottom), context| {
        top.and(&bottom).under(layout(Operator::Divide, span).node(extent(context)))
    });
    let whole = select! { Token { kind: TokenKind::Whole(literal), span } => (literal, span) };
    let mixed = whole.then(fraction.or_not()).map(|((literal, span), fraction)| {
        let whole = Subtree::leaf(NodeKind::Number(literal), span);
        let Some(fraction) = fraction else { return whole };
        let plus = layout(Operator::Add, Span::new(span.end, span.end));
        whole.and(&fraction).under(plus.node(span.to(fraction.extent())))
    });
    mixed.or(select! {
        Token { kind: TokenKind::Decimal(literal), span } =>
            Subtree::leaf(NodeKind::Number(literal), span),
        Token { kind: TokenKind::Name, span } => Subtree::leaf(NodeKind::Name, span),
        Token { kind: TokenKind::Error, span } => Subtree::leaf(NodeKind::Error, span),
    })
}

/// Expressions between brackets, with any number of commas.
fn brackets<'t>(expression: impl Reads<'t, Subtree>) -> impl Reads<'t, Brackets> {
    let open = select! { Token { kind: TokenKind::Open(bracket), span } => (bracket, span) };
    let close = select! { Token { kind: TokenKind::Close(bracket), .. } => bracket };
    let comma = select! { Token { kind: TokenKind::Comma, .. } = context => index(context) };
    let inside = expression.clone().map(|first| (first, Vec::new())).foldl(
        comma.then(expression).repeated(),
        |(inside, mut commas), (comma, next)| {
            commas.push(comma);
            (inside.and(&next), commas)
        },
    );
    group((open, inside, close.or_not())).map_with(
        |((bracket, span), (inside, commas), close), context: &mut Context<'t, '_>| {
            let SimpleSpan { start: open, end, .. } = context.span();
            match close {
                None => context.emit(GrammarFault::Unclosed { open }.at(end)),
                Some(other) if other != bracket => {
                    context.emit(GrammarFault::Mismatched { open }.at(end - 1))
                }
                Some(_) => {}
            }
            let close = context.slice().last().map_or(span, |last| last.span);
            Brackets { bracket, open: span, close, inside, commas }
        },
    )
}

fn one_in_brackets<'t>(expression: impl Reads<'t, Subtree>) -> impl Reads<'t, Brackets> {
    brackets(expression).map_with(|brackets, context: &mut Context<'t, '_>| {
        brackets.commas.iter().for_each(|&comma| context.emit(GrammarFault::StrayComma.at(comma)));
        brackets
    })
}

/// What LaTeX takes as one argument. Its brackets belong to the command, so they leave no node.
fn argument<'t>(expression: impl Reads<'t, Subtree>) -> impl Reads<'t, Subtree> {
    let small = select! {
        Token { kind: TokenKind::Small(literal), span } =>
            Subtree::leaf(NodeKind::Number(literal), span),
    };
    small.or(one_in_brackets(expression).map(|brackets| brackets.inside))
}

/// An operator that is shown by where its two operands are set: `\frac{4}{4}`, `⁴√4`.
fn laid_out<'t>(
    argument: impl Reads<'t, Subtree>,
    signed: impl Reads<'t, Subtree>,
    tokens: &'t [Token],
) -> impl Reads<'t, Subtree> {
    let digit = select! {
        Token { kind: TokenKind::Whole(literal), span } if span.range().len() == 1 =>
            Subtree::leaf(NodeKind::Number(literal), span),
    };
    let required = argument.clone().or(digit).recover_with(via_parser(missing(tokens)));
    let stacked = select! { Token { kind: TokenKind::Stacked(it), span } => layout(it, span) };
    let indexed = select! { Token { kind: TokenKind::Indexed(it), span } => layout(it, span) };
    group((stacked, required.clone(), required.clone()))
        .or(group((indexed, required, argument.or(signed))))
        .map_with(|(sign, first, second), context| {
            first.and(&second).under(sign.node(extent(context)))
        })
}

/// A sign after a value, with its exponent if it is a superscript.
fn suffix<'t>(argument: impl Reads<'t, Subtree>) -> impl Reads<'t, (Sign, Subtree)> {
    let postfix = select! {
        Token { kind: TokenKind::Operator(operator), span }
            if operator.row().fixity == Fixity::Postfix =>
                (Sign { operator, style: Style::Sign, span }, Subtree::default()),
    };
    let raised =
        select! { Token { kind: TokenKind::Raised, span } => layout(Operator::Power, span) };
    let exponent = minuses().then(argument).map(|value| precedence::group(value, Vec::new()));
    postfix.or(raised.then(exponent))
}

/// Stands in for a value that is missing, and takes no token.
fn missing(tokens: &[Token]) -> impl Reads<'_, Subtree> {
    empty().map_with(|(), context| {
        let end = tokens[..index(context)].last().map_or(0, |before| before.span.end);
        Subtree::leaf(NodeKind::Error, Span::new(end, end))
    })
}

/// A function on its operands, which `commas` separate.
fn call(
    (callee, name): (Callee, Span),
    style: Style,
    operands: Subtree,
    commas: &[usize],
    context: &mut Context<'_, '_>,
) -> Subtree {
    let SimpleSpan { start: function, end, .. } = context.span();
    let (kind, wanted) = match callee {
        Callee::Operator(typed) => {
            let operator = match typed {
                Operator::Log if commas.is_empty() => Operator::Lg,
                Operator::Root if commas.is_empty() => Operator::Sqrt,
                _ => typed,
            };
            (NodeKind::Operator(operator, style), operator.arity())
        }
        Callee::Named { parameters } => (NodeKind::Call, parameters.into()),
        Callee::Unknown => (NodeKind::Error, commas.len() + 1),
    };
    match commas.get(wanted - 1) {
        // The comma of `sqrt(4,4)` is more likely a decimal comma than a second operand.
        Some(&comma) if wanted == 1 && kind != NodeKind::Call => {
            context.emit(GrammarFault::StrayComma.at(comma))
        }
        Some(&comma) => context.emit(GrammarFault::WrongCount { function }.at(comma)),
        None if commas.len() + 1 < wanted => {
            context.emit(GrammarFault::WrongCount { function }.at(end - 1))
        }
        None => {}
    }
    operands.under(TreeNode { kind, span: name, extent: extent(context).to(name) })
}

/// `parser`, in a stack frame of its own. A debug build would otherwise give each level of nesting
/// room for every alternative, and `boxed` would allocate for each line.
fn own_frame<'t, Output: 't>(parser: impl Reads<'t, Output>) -> impl Reads<'t, Output> {
    custom(move |input| input.parse(&parser))
}

fn layout(operator: Operator, span: Span) -> Sign {
    Sign { operator, style: Style::Layout, span }
}

/// The text of all the tokens that the calling parser has read.
fn extent(context: &mut Context<'_, '_>) -> Span {
    let read = context.slice();
    read.first().zip(read.last()).map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
}

/// The index of the first token that the calling parser has read.
fn index(context: &mut Context<'_, '_>) -> usize {
    context.span().start
}

fn report(problem: GrammarFault, context: &mut Context<'_, '_>) {
    let at = index(context);
    context.emit(problem.at(at));
}
