//! Code as it was written. A name or a number is only its place in the line.

use super::token::Comparison;
use crate::lang::{diagnostic::Span, operator::Operator};

/// What one line says. The lines between an `if` and its `end` are statements of their own.
#[derive(Clone, Debug)]
pub(super) enum Statement {
    Assign(Pattern, Code),
    /// `xs[i][j] := value`.
    AssignItem {
        list: Span,
        indices: Vec<Code>,
        value: Code,
    },
    /// Without a `body`, the lines up to `end` are its body.
    Function {
        name: Span,
        parameters: Vec<Span>,
        body: Option<Code>,
    },
    If(Code),
    /// `else`, or `else if`.
    Else(Option<Code>),
    /// Several `parts` are a list without brackets, such as `1,5,7..9`.
    For {
        pattern: Pattern,
        parts: Vec<Code>,
    },
    While(Code),
    End,
    Break,
    Continue,
    Return(Option<Code>),
    Print(Vec<Code>),
    Assert(Code),
    /// A `:command`, with the code of each `${...}` in it.
    Command(Vec<Code>),
    /// An answer, a claim, a `let` or `exit`: none of them is code.
    Bare,
}

impl Statement {
    pub fn opens_block(&self) -> bool {
        matches!(
            self,
            Self::If(_) | Self::For { .. } | Self::While(_) | Self::Function { body: None, .. }
        )
    }
}

/// What is given a value: `n`, or `[a, b]`.
#[derive(Clone, Debug)]
pub(super) enum Pattern {
    Name(Span),
    List(Vec<Self>, Span),
}

impl Pattern {
    pub fn names(&self) -> Vec<Span> {
        match self {
            Self::Name(name) => vec![*name],
            Self::List(items, _) => items.iter().flat_map(Self::names).collect(),
        }
    }
}

/// An expression of code.
#[derive(Clone, Debug)]
pub(super) struct Code {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Number(Span),
    Truth(bool),
    None,
    Name(Span),
    /// Its stretches of characters, and the code in its holes.
    Text(Vec<Code>),
    Characters(Span),
    List(Vec<Code>),
    Comprehension(Box<Code>, Vec<Clause>),
    Record(Vec<(Span, Code)>),
    Unary(Operator, Box<Code>),
    Not(Box<Code>),
    Binary(Sign, Box<[Code; 2]>),
    /// The condition, and the two values.
    If(Box<[Code; 3]>),
    /// An argument with a name is a command's option.
    Call(Span, Vec<(Option<Span>, Code)>),
    Field(Box<Code>, Span),
}

impl Form {
    /// Whether every way through it ends with the same step of arithmetic, index or list.
    pub fn has_one_last_step(&self) -> bool {
        match self {
            Self::Binary(Sign::Operator(operator), _) => {
                !matches!(operator, Operator::And | Operator::Or)
            }
            Self::Binary(Sign::Index, _) | Self::Comprehension(..) => true,
            _ => false,
        }
    }
}

/// What joins two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Operator(Operator),
    Comparison(Comparison),
    Range,
    In,
    NotIn,
    Index,
}

/// A `for` or an `if` inside a list's brackets.
#[derive(Clone, Debug)]
pub(super) enum Clause {
    For(Pattern, Code),
    If(Code),
}
