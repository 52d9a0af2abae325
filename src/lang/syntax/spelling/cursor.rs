//! A place in a line's lexemes, and the spellings that infix and RPN share.

use crate::lang::{
    diagnostic::Span,
    operator::Operator,
    syntax::{
        error::{Habit, Mistake, SyntaxError},
        lexer::{Lexeme, LexemeKind},
        names::Names,
        scope::{Meaning, Scope},
        token::{Callee, TokenKind, Tokens},
    },
};

/// Takes lexemes, and collects the tokens that they spell.
pub(in crate::lang::syntax) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) scope: Scope<'a>,
    pub(super) tokens: Tokens,
    rest: &'a [Lexeme],
    /// Where the last thing taken ends, which may be inside the first lexeme of `rest`.
    taken_to: usize,
}

/// A place to go back to, if looking ahead finds nothing.
pub(super) struct Position<'a>(&'a [Lexeme], usize);

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, lexemes: &'a [Lexeme], scope: Scope<'a>) -> Self {
        let tokens = Tokens::with_capacity(lexemes.len());
        Self { text, scope, tokens, rest: lexemes, taken_to: 0 }
    }

    /// The lexemes that are not taken yet.
    pub fn rest(&self) -> &'a [Lexeme] {
        self.rest
    }

    #[inline]
    pub fn peek(&self) -> Option<Lexeme> {
        let mut next = *self.rest.first()?;
        if self.taken_to > next.span.start {
            (next.span.start, next.touches) = (self.taken_to, true);
        }
        Some(next)
    }

    pub fn peek_kind(&self) -> Option<LexemeKind> {
        self.rest.first().map(|next| next.kind)
    }

    #[inline]
    pub fn take(&mut self) -> Option<Lexeme> {
        let next = self.peek()?;
        (self.rest, self.taken_to) = (&self.rest[1..], next.span.end);
        Some(next)
    }

    pub fn take_if(&mut self, wanted: impl FnOnce(Lexeme) -> bool) -> Option<Span> {
        self.peek().filter(|&next| wanted(next))?;
        self.take().map(|taken| taken.span)
    }

    pub fn take_touching(&mut self, kind: LexemeKind) -> Option<Span> {
        self.take_if(|next| next.kind == kind && next.touches)
    }

    /// Takes only the first `bytes` of the next lexeme, as for the `x` of `4xsqrt4`.
    pub fn take_bytes(&mut self, bytes: usize) -> Option<Span> {
        let next = self.peek()?.span;
        if bytes >= next.range().len() {
            return self.take().map(|taken| taken.span);
        }
        self.taken_to = next.start + bytes;
        Some(Span::new(next.start, self.taken_to))
    }

    /// Takes one digit, which is a whole argument in LaTeX: `\frac44`.
    pub fn take_digit(&mut self) -> Option<Span> {
        let digits = self.peek().filter(|next| next.kind == LexemeKind::Digits)?;
        self.take_bytes(digits.span.of(self.text).chars().next()?.len_utf8())
    }

    /// The span from `start` to the end of the last thing taken.
    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.taken_to)
    }

    pub(super) fn position(&self) -> Position<'a> {
        Position(self.rest, self.taken_to)
    }

    pub(super) fn rewind(&mut self, position: Position<'a>) {
        Position(self.rest, self.taken_to) = position;
    }

    /// Takes every lexeme that starts inside `span`.
    pub(super) fn take_all_in(&mut self, span: Span) {
        while self.take_if(|next| next.span.start < span.end).is_some() {}
    }

    /// The letters, digits and underscores from `start` on.
    pub fn identifier(&self, start: usize) -> Span {
        let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let bytes = self.text[start..].bytes().take(Names::MAX_LENGTH + 1);
        Span::new(start, start + bytes.take_while(is_inside).count())
    }

    /// The token for `name`, if it is that of a value or a function.
    pub fn name_token(&self, name: Span) -> Option<TokenKind> {
        Some(match self.scope.meaning(name.of(self.text))? {
            Meaning::Value(_) | Meaning::Parameter(_) => TokenKind::Name,
            Meaning::Function(function) => {
                TokenKind::Function(Callee::Named { parameters: function.parameters as u8 })
            }
        })
    }

    /// Takes the name of a value or a function.
    pub fn take_name(&mut self) -> Option<(TokenKind, Span)> {
        let name = self.identifier(self.peek()?.span.start);
        let token = self.name_token(name)?;
        self.take_all_in(name);
        Some((token, name))
    }

    /// Takes the word at `start`, which is no operator and no name.
    pub fn take_unknown_word(&mut self, start: usize, in_rpn: bool) -> Mistake {
        let word = self.identifier(start);
        let mistake = match Habit::in_number(self.text, word) {
            Some((habit, span)) => SyntaxError::Habit(habit).at(span),
            None => SyntaxError::UnknownWord { in_rpn }.at(word),
        };
        self.take_all_in(mistake.span);
        mistake
    }

    /// Takes an operator's sign. `**`, `<<`, `>>`, `!!` and `||` are two lexemes each, and `!!`
    /// may be two operators.
    pub fn push_sign(&mut self) -> Result<(), Mistake> {
        use Operator::{
            DoubleFactorial, Factorial, Join, Multiply, Or, Power, ShiftLeft, ShiftRight,
        };
        let Some(Lexeme { kind, span, .. }) = self.take() else { return Ok(()) };
        let mut twice = || self.take_touching(kind).is_some();
        let mut operator = match kind {
            LexemeKind::Sign(Multiply) if twice() => Power,
            LexemeKind::Sign(Factorial) if twice() => DoubleFactorial,
            LexemeKind::Sign(Or) if twice() => Join,
            LexemeKind::DoubleBang => DoubleFactorial,
            LexemeKind::CompactSign(shift @ (ShiftLeft | ShiftRight)) if twice() => shift,
            LexemeKind::Sign(operator) => operator,
            _ => return Err(SyntaxError::Stray.at(span)),
        };
        let span = self.since(span.start);
        if operator == DoubleFactorial && !self.scope.dialect.double_factorial {
            operator = Factorial;
            self.tokens.push(TokenKind::Operator(operator), span);
        }
        self.tokens.push(TokenKind::Operator(operator), span);
        Ok(())
    }
}
