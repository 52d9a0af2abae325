//! The tokens of code. Each sign has one spelling, unlike those of an answer.

use std::cmp::Ordering;

use logos::Logos;

use crate::lang::{diagnostic::Span, operator::Operator};

/// Each has a bit for less, for equal and for greater, so that testing it needs no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less = 0b001,
    Equal = 0b010,
    AtMost = 0b011,
    Greater = 0b100,
    NotEqual = 0b101,
    AtLeast = 0b110,
}

impl Comparison {
    #[inline]
    pub fn holds_for(self, order: Ordering) -> bool {
        (self as u8 >> (order as i8 + 1)) & 1 == 1
    }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\s+")]
pub(super) enum CodeToken {
    #[regex(r"[0-9]+|[0-9]*\.[0-9]+_*")]
    Number,
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    /// One of [`KEYWORDS`].
    Keyword(&'static str),

    #[token("+", |_| Operator::Add)]
    #[regex("[-−]", |_| Operator::Subtract)]
    #[token("*", |_| Operator::Multiply)]
    #[token("/", |_| Operator::Divide)]
    #[token("^", |_| Operator::Power)]
    #[token("!", |_| Operator::Factorial)]
    #[token("!!", |_| Operator::DoubleFactorial)]
    #[token("%", |_| Operator::Percent)]
    #[token("||", |_| Operator::Join)]
    #[token("<<", |_| Operator::ShiftLeft)]
    #[token(">>", |_| Operator::ShiftRight)]
    #[token("mod", |_| Operator::Modulo)]
    #[token("and", |_| Operator::And)]
    #[token("xor", |_| Operator::Xor)]
    #[token("or", |_| Operator::Or)]
    Operator(Operator),
    #[token("==", |_| Comparison::Equal)]
    #[token("!=", |_| Comparison::NotEqual)]
    #[token("<", |_| Comparison::Less)]
    #[token("<=", |_| Comparison::AtMost)]
    #[token(">", |_| Comparison::Greater)]
    #[token(">=", |_| Comparison::AtLeast)]
    Comparison(Comparison),
    #[regex(r"\.\.=?")]
    Range,
    #[token(":=")]
    Assign,
    #[regex(r"[()\[\]{},.:]", |lexer| lexer.slice().chars().next())]
    Mark(char),

    #[token("\"")]
    Quote,
    /// A stretch of a text, between its quotes and its `{holes}`.
    Characters,
    #[regex("#[^\n]*", allow_greedy = true)]
    Comment,
    /// `4!==24`, which [`tokens`] hands on as a factorial and a comparison.
    #[token("!==")]
    FactorialEquals,
    Unknown,
}

/// The words that begin a statement.
pub(crate) const STATEMENT_WORDS: [&str; 10] =
    ["if", "else", "for", "while", "end", "break", "continue", "return", "print", "assert"];

/// The other words that no name may be.
const OTHER_WORDS: [&str; 9] =
    ["in", "then", "not", "true", "false", "none", "let", "exit", "quit"];

/// Every word that no name may be.
pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    STATEMENT_WORDS.into_iter().chain(OTHER_WORDS)
}

/// Cuts `part` of `line` into tokens, with its comments. It never fails.
///
/// The text `"a{n}"` is a quote, `Characters`, `{`, a name, `}` and a quote, so that the one grammar
/// reads the code in its holes.
pub(super) fn tokens(line: &str, part: Span) -> Vec<(CodeToken, Span)> {
    let mut lexer = CodeToken::lexer(part.of(line));
    let mut tokens = Vec::new();
    // The quotes and braces that are open, which say whether the lexer is inside a text.
    let mut open = Vec::new();
    loop {
        if open.last() == Some(&CodeToken::Quote) {
            let (start, length) = (lexer.span().end, characters_length(lexer.remainder()));
            if length > 0 {
                lexer.bump(length);
                tokens.push((CodeToken::Characters, Span::new(start, start + length)));
            }
        }
        let Some(token) = lexer.next() else { break };
        let (mut token, mut span) = (token.unwrap_or(CodeToken::Unknown), Span::from(lexer.span()));
        match token {
            CodeToken::Quote if open.last() == Some(&CodeToken::Quote) => _ = open.pop(),
            CodeToken::Quote | CodeToken::Mark('{') => open.push(token),
            CodeToken::Mark('}') => _ = open.pop_if(|last| *last == CodeToken::Mark('{')),
            CodeToken::Name => {
                token =
                    keywords().find(|word| *word == lexer.slice()).map_or(token, CodeToken::Keyword)
            }
            CodeToken::FactorialEquals => {
                let factorial = Span::new(span.start, span.start + 1);
                tokens.push((CodeToken::Operator(Operator::Factorial), factorial));
                (token, span.start) = (CodeToken::Comparison(Comparison::Equal), factorial.end);
            }
            _ => {}
        }
        tokens.push((token, span));
    }
    tokens.into_iter().map(|(token, span)| (token, span.shifted(part.start))).collect()
}

/// The escapes of a text, and what each stands for. Any other backslash is itself, as in `\frac`.
pub(super) const ESCAPES: [(&str, char); 6] =
    [(r"\n", '\n'), (r"\t", '\t'), ("\\\"", '"'), (r"\\", '\\'), ("{{", '{'), ("}}", '}')];

/// The first character of `text`, which may be an escape, and the rest.
fn split_character(text: &str) -> Option<(char, &str)> {
    let escaped = ESCAPES.iter().find_map(|&(escape, it)| Some((it, text.strip_prefix(escape)?)));
    escaped.or_else(|| text.chars().next().map(|first| (first, &text[first.len_utf8()..])))
}

/// The bytes of `text` before its closing quote or its next hole.
fn characters_length(text: &str) -> usize {
    let mut rest = text;
    while (rest.starts_with("{{") || !rest.starts_with(['"', '{']))
        && let Some((_, after)) = split_character(rest)
    {
        rest = after;
    }
    text.len() - rest.len()
}

/// What a [`CodeToken::Characters`] stands for.
pub(super) fn unescaped(mut written: &str) -> String {
    let mut text = String::new();
    while let Some((character, rest)) = split_character(written) {
        text.push(character);
        written = rest;
    }
    text
}

/// Where `tokens` first nest too deep for the grammar and the compiler, which both recurse.
pub(super) fn too_deep(tokens: &[(CodeToken, Span)]) -> Option<Span> {
    // A level of the grammar takes far more of the stack than one of a chain such as 1+1+1.
    const NESTING: usize = 12;
    const LIMIT: usize = 500;
    #[derive(Default)]
    struct Item {
        own: usize,
        deepest_inside: usize,
        deepest_before: usize,
    }
    let (mut outer, mut item, mut outer_depth) = (Vec::new(), Item::default(), 0);
    let mut follows_value = false;
    for &(token, span) in tokens {
        match token {
            CodeToken::Mark('(' | '[' | '{') => {
                item.own += usize::from(follows_value);
                outer_depth += item.own + NESTING;
                outer.push(std::mem::take(&mut item));
            }
            CodeToken::Mark(')' | ']' | '}') => {
                let inside = item.deepest_before.max(item.own + item.deepest_inside) + NESTING;
                if let Some(around) = outer.pop() {
                    outer_depth -= around.own + NESTING;
                    item = Item { deepest_inside: around.deepest_inside.max(inside), ..around };
                }
            }
            CodeToken::Mark(',') => {
                let deepest_before = item.deepest_before.max(item.own + item.deepest_inside);
                item = Item { deepest_before, ..Item::default() };
            }
            CodeToken::Keyword("if" | "not") => item.own += NESTING,
            CodeToken::Operator(Operator::Subtract) if !follows_value => item.own += NESTING / 3,
            CodeToken::Operator(Operator::Power) => item.own += NESTING / 3,
            CodeToken::Number | CodeToken::Name | CodeToken::Quote | CodeToken::Characters => {}
            _ => item.own += 1,
        }
        follows_value =
            matches!(token, CodeToken::Number | CodeToken::Name | CodeToken::Mark(')' | ']'));
        if outer_depth + item.own + item.deepest_inside > LIMIT {
            return Some(span);
        }
    }
    None
}

/// What a part of code is, for its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Keyword,
    Number,
    Text,
    Operator,
    Comment,
    Unknown,
}

/// The parts of a line of code that have a colour, from the left.
pub(crate) fn classes(line: &str) -> impl Iterator<Item = (Span, Class)> {
    tokens(line, Span::new(0, line.len())).into_iter().filter_map(|(token, span)| {
        let class = match token {
            CodeToken::Name | CodeToken::Mark(_) => return None,
            CodeToken::Keyword(_) => Class::Keyword,
            CodeToken::Number => Class::Number,
            CodeToken::Quote | CodeToken::Characters => Class::Text,
            CodeToken::Comment => Class::Comment,
            CodeToken::Unknown => Class::Unknown,
            _ => Class::Operator,
        };
        Some((span, class))
    })
}
