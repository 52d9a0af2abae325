//! What the grammar reads: lexemes whose spelling is settled.

use super::{
    dialect::Dialect, error::Mistake, lexer::Bracket, literal::Literal, stack_word::StackWord,
};
use crate::lang::{diagnostic::Span, operator::Operator};

/// What a function's name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Callee {
    Operator(Operator),
    /// A function from `let`.
    Named {
        parameters: usize,
    },
    /// An unknown word before a bracket, which is reported already.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// An index into the line's literals.
    Number(usize),
    /// A number that needs no bracket to be a whole operand: each 4 of `\frac44`, the 2 of `4²`.
    Argument(usize),
    Name,
    /// In infix, a sign that follows a value. In RPN, any operator.
    Operator(Operator),
    /// A minus in front of a value.
    Negate,
    /// Takes its operands in brackets, or one without: `root(4,4)`, `√4`.
    Function(Callee),
    /// Takes two operands side by side: `\frac{4}{4}`, `⁴√4`.
    Pair(Operator),
    /// Comes before a superscript: `4²`, `4^{2}`.
    Raised,
    Open(Bracket),
    Close(Bracket),
    Comma,
    StackWord(StackWord),
    /// Something misspelt, which is reported already. The grammar takes it for a value.
    Error,
}

impl TokenKind {
    pub fn starts_value(self) -> bool {
        use TokenKind::{Error, Function, Name, Number, Open, Pair};
        matches!(self, Number(_) | Name | Function(_) | Pair(_) | Open(_) | Error)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// A line in one notation, ready for the grammar.
#[derive(Debug, Default)]
pub(super) struct Tokens {
    pub list: Vec<Token>,
    pub literals: Vec<Literal>,
    /// The mistakes of spelling, each with the index of its token.
    pub mistakes: Vec<(usize, Mistake)>,
    /// How each spelling with two readings was read.
    pub notes: Vec<String>,
    pub dialect: Dialect,
}

impl Tokens {
    /// More notes than this on one line would hide the result.
    const MAX_NOTES: usize = 4;

    pub fn new(dialect: Dialect, capacity: usize) -> Self {
        let (list, literals) =
            (Vec::with_capacity(capacity), Vec::with_capacity(capacity.div_ceil(2)));
        Self { list, literals, dialect, ..Self::default() }
    }

    pub fn push(&mut self, kind: TokenKind, span: Span) {
        self.list.push(Token { kind, span });
    }

    pub fn last_kind(&self) -> Option<TokenKind> {
        self.list.last().map(|last| last.kind)
    }

    /// Keeps `literal`, and gives its index.
    pub fn store(&mut self, literal: Literal) -> usize {
        self.literals.push(literal);
        self.literals.len() - 1
    }

    /// Records a mistake in the token that is pushed next. A run of nonsense is one mistake.
    pub fn report(&mut self, mistake: Mistake) {
        if self.last_kind() != Some(TokenKind::Error) {
            self.mistakes.push((self.list.len(), mistake));
        }
    }

    pub fn push_error(&mut self, mistake: Mistake) {
        let span = mistake.span;
        self.report(mistake);
        self.push(TokenKind::Error, span);
    }

    pub fn note(&mut self, text: impl Into<String>) {
        let text = text.into();
        if self.notes.len() < Self::MAX_NOTES && !self.notes.contains(&text) {
            self.notes.push(text);
        }
    }
}
