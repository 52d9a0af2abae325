//! The scan of words, functions, and the forms that mathematical text gives them.

use super::{Scanner, Step, Wants};
use crate::{
    diagnostic::{Diagnostic, Span},
    operator::{Fixity, Operator},
    syntax::{
        Literal,
        cursor::stray,
        infix::{Token, Value, mistake, nesting::Opened},
        lexer::{Bracket, Kind, Lexeme},
        names,
    },
};

impl Scanner<'_> {
    /// The operator that the word begins with, and its length: words may touch, as in `xsqrt`.
    fn leading_operator(&self, word: Span) -> Option<(Operator, usize)> {
        let mut rest = word.of(self.cursor.text);
        let first = Operator::starting(rest)?;
        // A long word is checked again as it is taken, so a few pieces are enough here.
        for _ in 0..4 {
            rest = if rest.is_empty() { rest } else { &rest[Operator::starting(rest)?.1..] };
        }
        Some(first)
    }

    pub(super) fn word_as_value(&mut self, word: Span) -> Step {
        if let Some((named, span)) = self.cursor.take_name() {
            self.named_nodes += named.nodes().len();
            names::check_size(self.named_nodes, span)?;
            return Ok(self.push_value(Value::Named(named), span));
        }
        let is_x =
            |&(operator, length): &(Operator, usize)| operator == Operator::Multiply && length == 1;
        let (operator, length) = (self.leading_operator(word).filter(|found| !is_x(found)))
            .ok_or_else(|| self.cursor.unknown_word(word.start))?;
        let span = self.cursor.take_bytes(length).unwrap_or(word);
        self.function(operator, span)
    }

    pub(super) fn word_as_operator(&mut self, word: Span) -> Step {
        let Some((operator, length)) = self.leading_operator(word) else {
            return Err(match self.cursor.take_name() {
                Some((_, name)) => mistake::missing_operator(self.last_span(), name),
                None => self.cursor.unknown_word(word.start),
            });
        };
        if matches!(operator.row().fixity, Fixity::Call(_) | Fixity::Prefix) {
            if word.of(self.cursor.text) == "R" {
                self.cursor
                    .note("`R` after a value was read as times the square root of what follows");
            }
            return self.juxtapose(word);
        }
        let span = self.cursor.take_bytes(length).unwrap_or(word);
        self.after_value(operator, span)
    }

    pub(super) fn function(&mut self, mut operator: Operator, span: Span) -> Step {
        let next = self.cursor.peek_kind();
        let is_latex = span.of(self.cursor.text).starts_with('\\');
        if operator == Operator::Sqrt && is_latex && next == Some(Kind::Open(Bracket::Square)) {
            return self.pair(Operator::Root, span);
        }
        if operator == Operator::Log && self.cursor.take_touching(Kind::Underscore).is_some() {
            return self.pair(operator, span);
        }
        let is_call =
            matches!(next, Some(Kind::Open(Bracket::Round | Bracket::Square | Bracket::Curly)));
        if !is_call {
            operator = self.with_one_operand(operator, span)?;
        }
        self.push_waiting(Token::Function(operator), span)?;
        match self.cursor.peek().filter(|_| is_call) {
            Some(Lexeme { kind: Kind::Open(bracket), span, .. }) => {
                self.cursor.take();
                self.open(bracket, span, Some((operator, self.tokens.len() - 1)))
            }
            _ => Ok(Wants::Value),
        }
    }

    /// What `operator` means when it is given one operand.
    pub(super) fn with_one_operand(
        &mut self,
        operator: Operator,
        span: Span,
    ) -> Result<Operator, Diagnostic> {
        let meant = match operator {
            Operator::Log => Operator::Lg,
            Operator::Root => Operator::Sqrt,
            _ if operator.arity() == 1 => return Ok(operator),
            _ => return Err(mistake::wrong_count(operator, span)),
        };
        let (typed, name) = (operator.row().ascii, meant.row().name);
        self.cursor.note(format!("`{typed}` of one value was read as the {name}"));
        Ok(meant)
    }

    /// A LaTeX command with two arguments, each a bracket or one digit.
    pub(super) fn pair(&mut self, operator: Operator, span: Span) -> Step {
        self.push_waiting(Token::Pair(operator), span)?;
        if let Some(digit) = self.cursor.take_digit() {
            self.push_value(Value::Literal(self.digits(digit)), digit);
            return self.second_of_pair(operator);
        }
        match self.cursor.take() {
            Some(Lexeme {
                kind: Kind::Open(bracket @ (Bracket::Round | Bracket::Square | Bracket::Curly)),
                span,
                ..
            }) => {
                self.tokens.push((Token::Open, span));
                self.nesting.open(Opened {
                    bracket,
                    span,
                    call: None,
                    commas: 0,
                    starts_pair: Some(operator),
                })?;
                Ok(Wants::Value)
            }
            _ => Err(mistake::wrong_count(operator, span)),
        }
    }

    pub(super) fn second_of_pair(&mut self, operator: Operator) -> Step {
        if operator == Operator::Divide
            && let Some(digit) = self.cursor.take_digit()
        {
            self.tokens.push((Token::Open, digit));
            self.push_value(Value::Literal(self.digits(digit)), digit);
            self.tokens.push((Token::Close, digit));
            return Ok(Wants::Operator);
        }
        Ok(Wants::Value)
    }

    pub(super) fn nth_root(&mut self, degree: Literal, digits: Span, sign: Span) -> Step {
        self.push_waiting(Token::Pair(Operator::Root), sign)?;
        self.push_value(Value::Literal(degree), digits);
        Ok(Wants::Value)
    }

    pub(super) fn superscript(&mut self, first: Lexeme) -> Step {
        let minus = self.cursor.take_if(|next| next.kind == Kind::RaisedMinus);
        let digits = self.cursor.take_if(|next| next.kind == Kind::RaisedDigits);
        let digits = digits.ok_or_else(|| stray(self.cursor.text, first.span))?;
        let span = first.span.to(digits);
        if self.cursor.peek_kind() == Some(Kind::Sign(Operator::Sqrt)) {
            self.cursor.note("the small number was read as a power, not as part of the root");
        }
        self.tokens.extend([(Token::Raised, span), (Token::Open, span)]);
        self.tokens.extend(minus.map(|minus| (Token::Negate, minus)));
        self.push_value(Value::Literal(self.digits(digits)), digits);
        self.tokens.push((Token::Close, span));
        Ok(Wants::Operator)
    }
}
