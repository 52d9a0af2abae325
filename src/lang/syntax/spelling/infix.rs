//! The spellings of infix. A few depend on whether a value has just ended: after one, `!` is a
//! factorial, `x` multiplies and small digits are a power.

use unicode_normalization::UnicodeNormalization;

use super::{cursor::Cursor, depth, numeral::starts_numeral};
use crate::lang::{
    diagnostic::Span,
    operator::{Fixity, Operator},
    syntax::{
        error::{Mistake, SyntaxError},
        lexer::{Bracket, Lexeme, LexemeKind},
        literal::Literal,
        token::{Callee, Token, TokenKind, Tokens},
    },
};

/// It fails only if the line is nested too deep for the grammar.
pub(in crate::lang::syntax) fn infix(mut cursor: Cursor<'_>) -> Result<Tokens, Mistake> {
    while let Some(next) = cursor.peek() {
        if let Err(mistake) = cursor.spell_infix(next) {
            let is_unknown = matches!(mistake.error, SyntaxError::UnknownWord { .. });
            let is_call = is_unknown && cursor.bracket_is_next();
            let token =
                if is_call { TokenKind::Function(Callee::Unknown) } else { TokenKind::Error };
            let span = mistake.span;
            cursor.tokens.report(mistake);
            cursor.tokens.push(token, span);
        }
    }
    depth::check(&cursor.tokens.list)?;
    Ok(cursor.tokens)
}

impl Cursor<'_> {
    fn spell_infix(&mut self, next: Lexeme) -> Result<(), Mistake> {
        let (span, before) = (next.span, self.position());
        if starts_numeral(next.kind) {
            return if self.fraction_of_mixed_number() { Ok(()) } else { self.push_numeral() };
        } else if next.kind == LexemeKind::Word {
            return self.word(span);
        }
        self.take();
        match next.kind {
            LexemeKind::Open(bracket) => {
                if let Some(rounding) = bracket.rounding() {
                    self.tokens.push(TokenKind::Function(Callee::Operator(rounding)), span);
                }
                self.tokens.push(TokenKind::Open(bracket), span);
            }
            LexemeKind::Close(bracket) => self.tokens.push(TokenKind::Close(bracket), span),
            LexemeKind::Comma => self.tokens.push(TokenKind::Comma, span),
            LexemeKind::Fraction => self.stacked(Operator::Divide, span),
            LexemeKind::Binomial => self.stacked(Operator::Choose, span),
            LexemeKind::VulgarFraction => self.vulgar_fraction(span),
            LexemeKind::NthRoot(degree) => {
                self.tokens.push(TokenKind::Indexed(Operator::Root), span);
                self.tokens.push_small(Literal::whole(degree.into()), span);
            }
            LexemeKind::RaisedDigits | LexemeKind::RaisedMinus => self.small_digits(next)?,
            LexemeKind::Sign(function @ (Operator::Sqrt | Operator::Gamma)) => {
                self.function(function, span)
            }
            LexemeKind::Sign(Operator::Factorial)
                if !self.is_after_value() && self.operand_touches() =>
            {
                self.function(Operator::Subfactorial, span)
            }
            LexemeKind::Underscore
            | LexemeKind::RecurMark
            | LexemeKind::Overmark
            | LexemeKind::Ellipsis
                if self.is_after_value() =>
            {
                return Err(SyntaxError::MisplacedMark.at(span));
            }
            // LaTeX sets `4^{4}!` with the factorial outside the power.
            LexemeKind::Sign(Operator::Power)
                if self.peek_kind() == Some(LexemeKind::Open(Bracket::Curly)) =>
            {
                self.tokens.push(TokenKind::Raised, span)
            }
            _ => {
                self.rewind(before);
                self.push_sign()?;
            }
        }
        Ok(())
    }

    fn is_after_value(&self) -> bool {
        match self.tokens.list[..] {
            [
                ..,
                Token { kind: TokenKind::Indexed(_), .. },
                Token { kind: TokenKind::Small(_), .. },
            ] => false,
            [.., last] => last.kind.ends_value(),
            [] => false,
        }
    }

    fn bracket_is_next(&self) -> bool {
        matches!(self.peek_kind(), Some(LexemeKind::Open(bracket)) if bracket.rounding().is_none())
    }

    fn operand_touches(&self) -> bool {
        let is_operand =
            |next: Lexeme| matches!(next.kind, LexemeKind::Digits | LexemeKind::Open(_));
        self.peek().is_some_and(|next| next.touches && is_operand(next))
    }

    /// The operator that `word` begins with, and its length: words may touch, as in `xsqrt`.
    fn leading_operator(&self, word: Span) -> Option<(Operator, usize)> {
        let (dialect, letters) = (self.scope.dialect, word.of(self.text));
        let first = dialect.operator_starting(letters)?;
        // The rest must be operators too. It is checked again as it is taken, so a few will do.
        let mut rest = &letters[first.1..];
        for _ in 0..3 {
            rest = if rest.is_empty() { rest } else { &rest[dialect.operator_starting(rest)?.1..] };
        }
        Some(first)
    }

    /// A name hides an operator, except that after a value `x` multiplies, whatever `x` names.
    fn word(&mut self, word: Span) -> Result<(), Mistake> {
        let (leading, after_value) = (self.leading_operator(word), self.is_after_value());
        let is_sign = |operator: Operator| {
            matches!(operator.row().fixity, Fixity::Infix(_) | Fixity::Postfix)
        };
        let reserved =
            leading.map(|(operator, _)| operator).filter(|it| after_value && it.is_reserved());
        if !reserved.is_some_and(is_sign)
            && let Some((token, name)) = self.take_name()
        {
            // `4 ln2` is a product whether `ln2` is a logarithm or a name.
            if reserved.is_some() {
                let gap = Span::new(name.start, name.start);
                self.tokens.push(TokenKind::Operator(Operator::Multiply), gap);
            }
            self.tokens.push(token, name);
            return Ok(());
        }
        let is_x = leading == Some((Operator::Multiply, 1));
        let Some((operator, length)) = leading.filter(|_| after_value || !is_x) else {
            return Err(self.take_unknown_word(word.start, false));
        };
        let span = self.take_bytes(length).unwrap_or(word);
        if after_value && is_sign(operator) {
            self.tokens.push(TokenKind::Operator(operator), span);
        } else {
            self.function(operator, span);
        }
        Ok(())
    }

    /// A function, which may have a degree or a base: `\sqrt[3]8`, `log_2 8`, `log10(100)`.
    fn function(&mut self, operator: Operator, span: Span) {
        let has_digits_and_bracket = matches!(
            self.rest(),
            [
                Lexeme { kind: LexemeKind::Digits, .. },
                Lexeme { kind: LexemeKind::Open(Bracket::Round), .. },
                ..
            ]
        );
        let indexed = match operator {
            Operator::Sqrt
                if self.peek_kind() == Some(LexemeKind::Open(Bracket::Square))
                    && span.of(self.text).starts_with('\\') =>
            {
                Operator::Root
            }
            Operator::Log if self.take_touching(LexemeKind::Underscore).is_some() => operator,
            Operator::Log | Operator::Root if has_digits_and_bracket => operator,
            _ => return self.tokens.push(TokenKind::Function(Callee::Operator(operator)), span),
        };
        self.tokens.push(TokenKind::Indexed(indexed), span);
        if let Some(digits) = self.take_if(|next| next.kind == LexemeKind::Digits) {
            self.push_small(digits);
        }
    }

    /// `\frac` or `\binom`. Without braces, LaTeX takes one digit for each operand: `\frac44`.
    fn stacked(&mut self, operator: Operator, span: Span) {
        self.tokens.push(TokenKind::Stacked(operator), span);
        for _ in 0..2 {
            self.take_digit().into_iter().for_each(|digit| self.push_small(digit));
        }
    }

    /// `½`, which Unicode decomposes into `1⁄2`.
    fn vulgar_fraction(&mut self, span: Span) {
        self.tokens.push(TokenKind::Stacked(Operator::Divide), span);
        for digits in span.of(self.text).nfkd().collect::<String>().split('⁄') {
            self.tokens.push_small(Literal::from_digits(digits), span);
        }
    }

    /// Takes the `4/5` of `3 4/5` as a stacked fraction, and says whether there was one.
    ///
    /// It must be less than 1, and have no spaces. In `1/2 3/4` an operator is more likely missing.
    fn fraction_of_mixed_number(&mut self) -> bool {
        let [before @ .., Token { kind: TokenKind::Whole(_), span: whole }] = &self.tokens.list[..]
        else {
            return false;
        };
        let [top, bar, bottom, after @ ..] = self.rest() else { return false };
        let value = |digits: &Lexeme| Literal::from_digits(digits.span.of(self.text)).to_whole();
        let is_bound = |sign: &Token| {
            matches!(sign.kind, TokenKind::Operator(Operator::Divide | Operator::Power))
                && sign.span.end == whole.start
        };
        let is_fraction = (top.kind, bottom.kind) == (LexemeKind::Digits, LexemeKind::Digits)
            && matches!(bar.span.of(self.text), "/" | "⁄")
            && bar.touches
            && bottom.touches
            && after.first().is_none_or(|next| next.kind != LexemeKind::Point)
            && value(top).zip(value(bottom)).is_some_and(|(top, bottom)| top < bottom)
            && !before.last().is_some_and(is_bound);
        if is_fraction {
            self.tokens.push(TokenKind::Stacked(Operator::Divide), top.span.to(bar.span));
            self.push_small(top.span);
            self.push_small(bottom.span);
            self.take_all_in(bottom.span);
        }
        is_fraction
    }

    /// Small digits are the degree of a root that they touch, and otherwise a power.
    fn small_digits(&mut self, first: Lexeme) -> Result<(), Mistake> {
        let minus = (first.kind == LexemeKind::RaisedMinus).then_some(first.span);
        let digits = match minus {
            Some(_) => self.take_if(|next| next.kind == LexemeKind::RaisedDigits),
            None => Some(first.span),
        };
        let digits = digits.ok_or(SyntaxError::Stray.at(first.span))?;
        if minus.is_none()
            && !(first.touches && self.is_after_value())
            && let Some(sign) = self.take_touching(LexemeKind::Sign(Operator::Sqrt))
        {
            self.tokens.push(TokenKind::Indexed(Operator::Root), digits.to(sign));
        } else {
            self.tokens.push(TokenKind::Raised, first.span.to(digits));
            let sign = TokenKind::Operator(Operator::Subtract);
            minus.into_iter().for_each(|minus| self.tokens.push(sign, minus));
        }
        self.push_small(digits);
        Ok(())
    }

    fn push_small(&mut self, digits: Span) {
        self.tokens.push_small(Literal::from_digits(digits.of(self.text)), digits);
    }
}
