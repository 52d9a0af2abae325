//! The grammar of code: the tokens of one line in, a [`Statement`] out.
//!
//! It reads on after a mistake inside brackets, from the next comma, so a line can report several.

use chumsky::{
    error::RichPattern,
    input::{MapExtra, MappedInput},
    pratt::{self, Associativity, Operator as _, infix, left, postfix, prefix, right},
    prelude::*,
};

use super::{
    error::{CodeError, Wanted},
    token::{CodeToken, tokens, too_deep},
    tree::{Clause, Code, Form, Pattern, Sign, Statement},
};
use crate::lang::{
    diagnostic::Span,
    operator::{Operator, Precedence},
};

type Tokens<'a> = MappedInput<'a, CodeToken, SimpleSpan, &'a [(CodeToken, SimpleSpan)]>;
type Extra<'a> = extra::Err<Rich<'a, CodeToken>>;
type Context<'a, 'b> = MapExtra<'a, 'b, Tokens<'a>, Extra<'a>>;
type SignRule<'a> = pratt::Boxed<'a, 'a, Tokens<'a>, Code, Extra<'a>>;
type Rule<'a, T> = Boxed<'a, 'a, Tokens<'a>, T, Extra<'a>>;

/// What is wrong and where, from the left. It is never empty.
pub(super) type Mistakes = Vec<(CodeError, Span)>;

const A_VALUE: &str = "a value";
const A_NAME: &str = "a name";

pub(super) fn parse_statement(line: &str) -> Result<Statement, Mistakes> {
    let tokens = prepared(line, Span::new(0, line.len()))?;
    finish(statement().parse(input(&tokens, 0)), &tokens, line)
}

/// Reads `part` of `line` as one expression.
pub(super) fn parse_code(line: &str, part: Span) -> Result<Code, Mistakes> {
    let tokens = prepared(line, part)?;
    finish(code().parse(input(&tokens, part.start)), &tokens, line)
}

fn statement<'a>() -> Rule<'a, Statement> {
    let (code, pattern) = (code(), pattern());
    let several = code.clone().separated_by(mark(',')).at_least(1).collect::<Vec<_>>().boxed();
    let parameters = name().separated_by(mark(',')).collect().delimited_by(mark('('), mark(')'));
    let indices = code.clone().delimited_by(mark('['), mark(']')).repeated().at_least(1).collect();
    let assigned = just(CodeToken::Assign).ignore_then(code.clone()).boxed();
    let condition = word("if").ignore_then(code.clone()).boxed();

    let function = name()
        .then(parameters)
        .then(just(CodeToken::Assign).ignore_then(end().to(None).or(code.clone().map(Some))))
        .map(|((name, parameters), body)| Statement::Function { name, parameters, body });
    let item = (name().then(indices).then(assigned.clone()))
        .map(|((list, indices), value)| Statement::AssignItem { list, indices, value });
    let assignment =
        pattern.clone().then(assigned).map(|(pattern, value)| Statement::Assign(pattern, value));
    let each = (word("for").ignore_then(pattern).then_ignore(word("in")).then(several.clone()))
        .map(|(pattern, parts)| Statement::For { pattern, parts });
    choice([
        condition.clone().map(Statement::If).boxed(),
        word("else").ignore_then(condition.or_not()).map(Statement::Else).boxed(),
        each.boxed(),
        word("while").ignore_then(code.clone()).map(Statement::While).boxed(),
        word("end").to(Statement::End).boxed(),
        word("break").to(Statement::Break).boxed(),
        word("continue").to(Statement::Continue).boxed(),
        word("return").ignore_then(code.clone().or_not()).map(Statement::Return).boxed(),
        (word("print").ignore_then(several.or_not()))
            .map(|values| Statement::Print(values.unwrap_or_default()))
            .boxed(),
        word("assert").ignore_then(code).map(Statement::Assert).boxed(),
        function.boxed(),
        item.boxed(),
        assignment.boxed(),
    ])
    .boxed()
}

fn code<'a>() -> Rule<'a, Code> {
    // How tightly each sign holds. Those of arithmetic are in the same order as in an answer.
    const NOT: u16 = level(Precedence::And) + 1;
    const COMPARISON: u16 = NOT + 1;
    const RANGE: u16 = COMPARISON + 1;

    let operator = |precedence: Precedence| {
        let sign = select! { CodeToken::Operator(it) if it.precedence() == precedence => it };
        sign.map(Sign::Operator).boxed()
    };
    let leftward = |precedence| between(left(level(precedence)), operator(precedence));
    let comparison = select! {
        CodeToken::Comparison(it) => Sign::Comparison(it),
        CodeToken::Keyword("in") => Sign::In,
    };
    let not_in = word("not").then(word("in")).to(Sign::NotIn);
    let minus = just(CodeToken::Operator(Operator::Subtract));
    let negation = |inside| Form::Unary(Operator::Negate, inside);

    recursive(|code| {
        let code = code.boxed();
        let suffix = choice((
            code.clone().delimited_by(mark('['), mark(']')).map(Suffix::Index),
            mark('.').ignore_then(field_name()).map(Suffix::Field),
            select! { CodeToken::Operator(it) if it.arity() == 1 => Suffix::Operator(it) },
        ));
        let signs = vec![
            postfix(level(Precedence::Postfix), suffix.boxed(), Suffix::after).boxed(),
            leftward(Precedence::Join),
            between(right(level(Precedence::Power)), operator(Precedence::Power)),
            before(level(Precedence::Negation), minus.boxed(), negation),
            leftward(Precedence::Product),
            leftward(Precedence::Sum),
            leftward(Precedence::Shift),
            between(left(RANGE), just(CodeToken::Range).to(Sign::Range).boxed()),
            between(left(COMPARISON), comparison.or(not_in).boxed()),
            before(NOT, word("not").boxed(), Form::Not),
            leftward(Precedence::And),
            leftward(Precedence::Xor),
            leftward(Precedence::Or),
        ];
        operand(code).pratt(signs).labelled(A_VALUE)
    })
    .boxed()
}

/// There is room between two levels for the signs that only code has.
const fn level(precedence: Precedence) -> u16 {
    precedence as u16 * 10
}

fn between<'a>(grouping: Associativity, sign: Rule<'a, Sign>) -> SignRule<'a> {
    let join = |left: Code, sign: Sign, right: Code, _: &mut Context<'a, '_>| Code {
        span: left.span.to(right.span),
        form: Form::Binary(sign, Box::new([left, right])),
    };
    infix(grouping, sign, join).boxed()
}

fn before<'a>(level: u16, sign: Rule<'a, CodeToken>, form: fn(Box<Code>) -> Form) -> SignRule<'a> {
    let wrap = move |_: CodeToken, inside: Code, context: &mut Context<'a, '_>| Code {
        form: form(Box::new(inside)),
        span: span_of(context),
    };
    prefix(level, sign, wrap).boxed()
}

/// What can follow a value and hold it most tightly.
enum Suffix {
    Index(Code),
    Field(Span),
    Operator(Operator),
}

impl Suffix {
    fn after(value: Code, suffix: Self, context: &mut Context<'_, '_>) -> Code {
        let form = match suffix {
            Self::Index(index) => Form::Binary(Sign::Index, Box::new([value, index])),
            Self::Field(name) => Form::Field(Box::new(value), name),
            Self::Operator(operator) => Form::Unary(operator, Box::new(value)),
        };
        Code { form, span: span_of(context) }
    }
}

/// Whatever the signs stand between.
fn operand<'a>(code: Rule<'a, Code>) -> Rule<'a, Code> {
    let item = recovering(code.clone());
    let clause = choice((
        (word("for").ignore_then(pattern()).then_ignore(word("in")).then(code.clone()))
            .map(|(pattern, list)| Clause::For(pattern, list)),
        word("if").ignore_then(code.clone()).map(Clause::If),
    ));
    let clauses = word("for").rewind().ignore_then(clause.repeated().at_least(1).collect());
    let generator = code.clone().then(clauses.or_not()).map_with(|(item, clauses), it| {
        let Some(clauses) = clauses else { return item };
        // It starts where its item does, which tells it from one that has brackets of its own.
        let span = Span::new(item.span.start, span_of(it).end);
        Code { form: Form::Comprehension(Box::new(item), clauses), span }
    });
    let generator = recovering(generator.boxed());

    let list = listed(generator.clone(), '[', ']').map(|mut items| match &items[..] {
        [Code { form: Form::Comprehension(item, _), span }] if item.span.start == span.start => {
            items.remove(0).form
        }
        _ => Form::List(items),
    });
    let argument = name().then_ignore(mark(':')).or_not().then(generator).boxed();
    let name_or_call = name().then(listed(argument, '(', ')').or_not()).map(|it| match it {
        (name, Some(arguments)) => Form::Call(name, arguments),
        (name, None) => Form::Name(name),
    });
    let record = listed(field_name().then_ignore(mark(':')).then(item.clone()).boxed(), '{', '}');
    let characters = spanned(just(CodeToken::Characters).ignored())
        .map(|span| Code { form: Form::Characters(span), span });
    let text =
        (characters.or(item.clone().delimited_by(mark('{'), mark('}'))).repeated().collect())
            .delimited_by(just(CodeToken::Quote), just(CodeToken::Quote));
    let chosen = (word("if").ignore_then(code.clone()))
        .then(word("then").ignore_then(code.clone()))
        .then(word("else").ignore_then(code))
        .map(|((condition, yes), no)| Form::If(Box::new([condition, yes, no])));
    let plain = select! {
        CodeToken::Keyword("true") => Form::Truth(true),
        CodeToken::Keyword("false") => Form::Truth(false),
        CodeToken::Keyword("none") => Form::None,
    };
    choice([
        spanned(just(CodeToken::Number).ignored()).map(Form::Number).boxed(),
        name_or_call.boxed(),
        item.delimited_by(mark('('), mark(')')).map(|inside| inside.form).boxed(),
        list.boxed(),
        record.map(Form::Record).boxed(),
        text.map(Form::Text).boxed(),
        chosen.boxed(),
        plain.boxed(),
    ])
    .map_with(|form, it| Code { form, span: span_of(it) })
    .labelled(A_VALUE)
    .boxed()
}

/// `code` up to a comma or a closing bracket. After a mistake, it skips to one.
fn recovering<'a>(code: Rule<'a, Code>) -> Rule<'a, Code> {
    let (opening, closing) =
        (['(', '[', '{'].map(CodeToken::Mark), [')', ']', '}'].map(CodeToken::Mark));
    let skipped = recursive(move |skipped| {
        let brackets = skipped.repeated().delimited_by(one_of(opening), one_of(closing));
        brackets.or(none_of(opening).and_is(none_of(closing)).ignored())
    });
    let item_ends = one_of(closing).or(mark(',')).rewind();
    let rest = skipped.and_is(mark(',').not()).repeated().at_least(1).then(item_ends);
    let stand_in = Code { form: Form::None, span: Span::default() };
    code.then_ignore(item_ends).recover_with(via_parser(rest.to(stand_in))).boxed()
}

fn pattern<'a>() -> Rule<'a, Pattern> {
    recursive(|pattern| {
        let list = listed(pattern.boxed(), '[', ']')
            .map_with(|items, it| Pattern::List(items, span_of(it)));
        name().map(Pattern::Name).or(list).labelled(A_NAME)
    })
    .boxed()
}

fn listed<'a, T: 'a>(item: Rule<'a, T>, open: char, close: char) -> Rule<'a, Vec<T>> {
    let items = item.separated_by(mark(',')).allow_trailing().collect();
    items.delimited_by(mark(open), mark(close)).boxed()
}

fn spanned<'a>(token: impl Parser<'a, Tokens<'a>, (), Extra<'a>> + 'a) -> Rule<'a, Span> {
    token.map_with(|(), it| span_of(it)).boxed()
}

fn name<'a>() -> Rule<'a, Span> {
    spanned(just(CodeToken::Name).ignored().labelled(A_NAME))
}

/// A field may be called `end`, as one of `ducci`'s is.
fn field_name<'a>() -> Rule<'a, Span> {
    spanned(select! { CodeToken::Name | CodeToken::Keyword(_) => () }.labelled(A_NAME))
}

fn span_of(context: &mut Context<'_, '_>) -> Span {
    context.span().into_range().into()
}

fn mark<'a>(mark: char) -> impl Parser<'a, Tokens<'a>, CodeToken, Extra<'a>> + Copy {
    just(CodeToken::Mark(mark))
}

fn word<'a>(word: &'static str) -> impl Parser<'a, Tokens<'a>, CodeToken, Extra<'a>> + Copy {
    just(CodeToken::Keyword(word))
}

fn prepared(line: &str, part: Span) -> Result<Vec<(CodeToken, SimpleSpan)>, Mistakes> {
    let mut tokens = tokens(line, part);
    tokens.retain(|(token, _)| *token != CodeToken::Comment);
    match too_deep(&tokens) {
        Some(span) => Err(vec![(CodeError::TooDeep, span)]),
        None => Ok(tokens.into_iter().map(|(token, span)| (token, span.range().into())).collect()),
    }
}

fn input(tokens: &[(CodeToken, SimpleSpan)], start: usize) -> Tokens<'_> {
    let end = tokens.last().map_or(start, |(_, span)| span.end);
    tokens.split_token_span((end..end).into())
}

fn finish<T>(
    parsed: ParseResult<T, Rich<'_, CodeToken>>,
    tokens: &[(CodeToken, SimpleSpan)],
    line: &str,
) -> Result<T, Mistakes> {
    const MAX_MISTAKES: usize = 8;
    parsed.into_result().map_err(|errors| {
        let mut mistakes: Mistakes = errors.iter().map(|it| mistake(it, tokens, line)).collect();
        mistakes.dedup_by_key(|(_, span)| span.start);
        mistakes.truncate(MAX_MISTAKES);
        mistakes
    })
}

/// Chooses, from all that could have come next, the one thing most worth asking for.
fn mistake(
    error: &Rich<'_, CodeToken>,
    tokens: &[(CodeToken, SimpleSpan)],
    line: &str,
) -> (CodeError, Span) {
    let expects =
        |token: CodeToken| error.expected().any(|it| *it == RichPattern::Token(token.into()));
    let expects_a = |label: &str| {
        error.expected().any(|it| matches!(it, RichPattern::Label(own) if own == label))
    };
    let position = tokens.partition_point(|(_, span)| span.start < error.span().start);
    let (before, after) = tokens.split_at(position);
    let place = |(_, span): &(CodeToken, SimpleSpan)| Span::from(span.into_range());
    let mut open = Vec::new();
    for token in before {
        match token.0 {
            CodeToken::Quote if open.last().is_some_and(|&(last, _)| last == CodeToken::Quote) => {
                open.pop();
            }
            CodeToken::Mark('(' | '[' | '{') | CodeToken::Quote => {
                open.push((token.0, place(token)))
            }
            CodeToken::Mark(')' | ']' | '}') => _ = open.pop(),
            _ => {}
        }
    }
    let keyword = ["then", "else"].into_iter().find(|&word| expects(CodeToken::Keyword(word)));
    let wanted = match (keyword, open.last()) {
        _ if expects_a(A_VALUE) => Wanted::Value,
        _ if expects_a(A_NAME) => Wanted::Name,
        (Some(word), _) => Wanted::Word(word),
        _ if expects(CodeToken::Keyword("in")) && !expects(CodeToken::Range) => Wanted::Word("in"),
        _ if expects(CodeToken::Assign) => Wanted::Word(":="),
        _ if expects(CodeToken::Mark(':')) && !expects(CodeToken::Range) => Wanted::Word(":"),
        (_, Some(&(_, open))) => Wanted::Closing { open, sign: open.of(line).to_owned() },
        _ => Wanted::EndOfLine,
    };
    let text = |token: &(CodeToken, SimpleSpan)| place(token).of(line).to_owned();
    let (previous, found) = (before.last().map(text), after.first().map(text));
    let span = after.first().or(before.last()).map_or(error.span().into_range().into(), place);
    (CodeError::Unexpected { wanted, previous, found }, span)
}
