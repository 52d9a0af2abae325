//! What the grammar reads: lexemes whose spelling is settled.

use super::{error::Mistake, lexer::Bracket, literal::Literal, stack_word::StackWord};
use crate::lang::{
    diagnostic::Span,
    operator::{Fixity, Operator},
};

/// What a function's name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Callee {
    Operator(Operator),
    /// A function from `let`.
    Named {
        parameters: u8,
    },
    /// An unknown word before a bracket, which is reported already.
    Unknown,
}

/// A number's token holds an index into the line's literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Whole(u32),
    Decimal(u32),
    /// A number that is set above or below the line: each 4 of `\frac44`, the 2 of `4²`.
    Small(u32),
    Name,
    /// A sign, such as `+`. In RPN, any operator.
    Operator(Operator),
    /// Takes its operands in brackets, or one without: `root(4,4)`, `√4`.
    Function(Callee),
    /// Takes two operands, one above the other: `\frac{4}{4}`.
    Stacked(Operator),
    /// Takes a degree or a base, and then an operand: `⁴√4`, `log_2 8`.
    Indexed(Operator),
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
        use TokenKind::{Decimal, Error, Function, Indexed, Name, Open, Stacked, Whole};
        matches!(
            self,
            Whole(_) | Decimal(_) | Name | Function(_) | Stacked(_) | Indexed(_) | Open(_) | Error
        )
    }

    pub fn ends_value(self) -> bool {
        use TokenKind::{Close, Decimal, Error, Name, Small, Whole};
        match self {
            Self::Operator(sign) => sign.row().fixity == Fixity::Postfix,
            _ => matches!(self, Whole(_) | Decimal(_) | Small(_) | Name | Close(_) | Error),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// A line in one notation, ready for the grammar.
#[derive(Debug)]
pub(super) struct Tokens {
    pub list: Vec<Token>,
    pub literals: Vec<Literal>,
    /// The mistakes of spelling, each with the index of its token.
    pub mistakes: Vec<(usize, Mistake)>,
}

impl Tokens {
    pub fn with_capacity(tokens: usize) -> Self {
        let literals = Vec::with_capacity(tokens.div_ceil(2));
        Self { list: Vec::with_capacity(tokens), literals, mistakes: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, kind: TokenKind, span: Span) {
        self.list.push(Token { kind, span });
    }

    #[inline]
    pub fn push_number(&mut self, literal: Literal, span: Span) {
        let kind = if literal.is_whole() { TokenKind::Whole } else { TokenKind::Decimal };
        self.push(kind(self.literals.len() as u32), span);
        self.literals.push(literal);
    }

    pub fn push_small(&mut self, literal: Literal, span: Span) {
        self.push(TokenKind::Small(self.literals.len() as u32), span);
        self.literals.push(literal);
    }

    /// Records a mistake in the token that is pushed next. A run of nonsense is one mistake.
    pub fn report(&mut self, mistake: Mistake) {
        if self.list.last().is_none_or(|last| last.kind != TokenKind::Error) {
            self.mistakes.push((self.list.len(), mistake));
        }
    }

    pub fn push_error(&mut self, mistake: Mistake) {
        let span = mistake.span;
        self.report(mistake);
        self.push(TokenKind::Error, span);
    }
}
