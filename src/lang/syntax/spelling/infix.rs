//! The spellings of infix. Some depend on whether a value has just ended: after one, `-`
//! subtracts, `!` is a factorial and `x` multiplies.

use smallvec::SmallVec;

use super::{cursor::Cursor, depth::Depth, numeral::starts_numeral};
use crate::lang::{
    diagnostic::{Span, excerpt},
    operator::{Fixity, Operator},
    syntax::{
        error::{Mistake, SyntaxError},
        lexer::{Bracket, Kind, Lexeme, digit_values},
        literal::Literal,
        token::{Callee, TokenKind, Tokens},
    },
};

/// It fails only if the line is nested too deep for the grammar.
pub(in crate::lang::syntax) fn infix(cursor: Cursor<'_>) -> Result<Tokens, Mistake> {
    let (depth, pairs) = (Depth::default(), SmallVec::new());
    let mut speller = Speller { cursor, depth, pairs, after_value: false, too_deep: None };
    while let Some(next) = speller.cursor.peek() {
        if let Err(mistake) = speller.push_next(next) {
            speller.push_error(mistake);
        }
        if let Some(span) = speller.too_deep {
            return Err(SyntaxError::TooDeep { limit: super::depth::MAX_DEPTH }.at(span));
        }
    }
    Ok(speller.cursor.tokens)
}

struct Speller<'a> {
    cursor: Cursor<'a>,
    depth: Depth,
    /// Each command such as `\frac` whose first bracket is open, with the brackets open outside it.
    pairs: SmallVec<[(Operator, usize); 2]>,
    after_value: bool,
    too_deep: Option<Span>,
}

impl Speller<'_> {
    #[inline]
    fn push(&mut self, token: TokenKind, span: Span) {
        use TokenKind::{Argument, Close, Error, Name, Number};
        if self.after_value && token.starts_value() {
            self.depth.end_operand();
        }
        if !self.depth.pass(self.cursor.tokens.last_kind(), token) {
            self.too_deep.get_or_insert(span);
        }
        self.after_value = match token {
            TokenKind::Operator(sign) => sign.row().fixity == Fixity::Postfix,
            _ => matches!(token, Number(_) | Argument(_) | Name | Close(_) | Error),
        };
        self.cursor.tokens.push(token, span);
    }

    fn push_error(&mut self, mistake: Mistake) {
        let is_call =
            matches!(mistake.error, SyntaxError::UnknownWord { .. }) && self.bracket_is_next();
        let span = mistake.span;
        self.cursor.tokens.report(mistake);
        self.push(
            if is_call { TokenKind::Function(Callee::Unknown) } else { TokenKind::Error },
            span,
        );
    }

    fn push_next(&mut self, next: Lexeme) -> Result<(), Mistake> {
        let (span, before) = (next.span, self.cursor.position());
        if starts_numeral(next.kind) {
            let (literal, span) = self.cursor.take_numeral()?;
            let number = TokenKind::Number(self.cursor.tokens.store(literal));
            self.push(number, span);
            return Ok(());
        } else if next.kind == Kind::Word {
            return self.word(span);
        }
        self.cursor.take();
        match next.kind {
            Kind::Open(bracket) => self.open(bracket, span),
            Kind::Close(bracket) => self.close(bracket, span),
            Kind::Comma => self.push(TokenKind::Comma, span),
            Kind::Fraction => self.pair(Operator::Divide, span)?,
            Kind::Binomial => self.pair(Operator::Choose, span)?,
            Kind::NthRoot(degree) => self.nth_root(Literal::whole(degree.into()), span, span),
            Kind::RaisedDigits | Kind::RaisedMinus => self.small_digits(next)?,
            Kind::Sign(function @ (Operator::Sqrt | Operator::Gamma)) => {
                self.function(function, span)?
            }
            Kind::Sign(Operator::Subtract) if !self.after_value => {
                self.push(TokenKind::Negate, span)
            }
            Kind::Sign(Operator::Factorial) if !self.after_value && self.operand_touches() => {
                self.cursor
                    .tokens
                    .note("`!` in front was read as a subfactorial; a factorial is 4!");
                self.function(Operator::Subfactorial, span)?;
            }
            Kind::Underscore | Kind::RecurMark | Kind::Overmark | Kind::Ellipsis
                if self.after_value =>
            {
                return Err(SyntaxError::MisplacedMark.at(span));
            }
            _ => {
                self.cursor.rewind(before);
                let (operators, span) = self.cursor.take_sign(true)?;
                operators.into_iter().for_each(|operator| self.sign(operator, span));
            }
        }
        Ok(())
    }

    fn bracket_is_next(&self) -> bool {
        matches!(self.cursor.peek_kind(), Some(Kind::Open(bracket)) if bracket.rounding().is_none())
    }

    fn operand_touches(&self) -> bool {
        let is_operand = |next: Lexeme| matches!(next.kind, Kind::Digits | Kind::Open(_));
        self.cursor.peek().is_some_and(|next| next.touches && is_operand(next))
    }

    /// A sign between two values, or after one.
    fn sign(&mut self, operator: Operator, span: Span) {
        // LaTeX sets `4^{4}!` with the factorial outside the power.
        let is_raised = operator == Operator::Power
            && self.cursor.peek_kind() == Some(Kind::Open(Bracket::Curly));
        self.push(if is_raised { TokenKind::Raised } else { TokenKind::Operator(operator) }, span);
    }

    fn open(&mut self, bracket: Bracket, span: Span) {
        if let Some(rounding) = bracket.rounding() {
            self.push(TokenKind::Function(Callee::Operator(rounding)), span);
        }
        self.push(TokenKind::Open(bracket), span);
    }

    fn close(&mut self, bracket: Bracket, span: Span) {
        self.push(TokenKind::Close(bracket), span);
        if let Some(&(operator, outside)) = self.pairs.last()
            && outside == self.depth.open_brackets()
        {
            self.pairs.pop();
            self.second_of_pair(operator);
        }
    }

    /// The operator that `word` begins with, and its length: words may touch, as in `xsqrt`.
    fn leading_operator(&self, word: Span) -> Option<(Operator, usize)> {
        let (dialect, letters) = (self.cursor.scope.dialect, word.of(self.cursor.text));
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
        let leading = self.leading_operator(word);
        let is_sign = |operator: Operator| {
            matches!(operator.row().fixity, Fixity::Infix(_) | Fixity::Postfix)
        };
        let reserved =
            leading.map(|(operator, _)| operator).filter(|it| self.after_value && it.is_reserved());
        if !reserved.is_some_and(is_sign)
            && let Some((token, name)) = self.cursor.take_name()
        {
            // `4 ln2` is a product whether `ln2` is a logarithm or a name.
            if reserved.is_some() {
                self.push(
                    TokenKind::Operator(Operator::Multiply),
                    Span::new(name.start, name.start),
                );
            }
            self.push(token, name);
            return Ok(());
        }
        let is_x = leading == Some((Operator::Multiply, 1));
        let Some((operator, length)) = leading.filter(|_| self.after_value || !is_x) else {
            return Err(self.cursor.take_unknown_word(word.start, false));
        };
        let span = self.cursor.take_bytes(length).unwrap_or(word);
        if self.after_value {
            self.note_word_after_value(word);
            if is_sign(operator) {
                self.sign(operator, span);
                return Ok(());
            }
        }
        self.function(operator, span)
    }

    fn note_word_after_value(&mut self, word: Span) {
        let text = self.cursor.text;
        let before = self.cursor.tokens.list.last().map(|last| last.span).unwrap_or_default();
        let digits = self.cursor.peek().filter(|next| next.touches && next.kind == Kind::Digits);
        match (word.of(text), digits) {
            ("R", _) => self
                .cursor
                .tokens
                .note("`R` after a value was read as times the square root of what follows"),
            ("x" | "X", Some(digits)) if before.of(text) == "0" && before.end == word.start => {
                let (typed, digits) = (before.to(digits.span).of(text), digits.span.of(text));
                self.cursor.tokens.note(format!(
                    "`{}` was read as 0 times {}, and not as hexadecimal",
                    excerpt(typed),
                    excerpt(digits)
                ));
            }
            _ => {}
        }
    }

    fn function(&mut self, operator: Operator, span: Span) -> Result<(), Mistake> {
        let is_latex = span.of(self.cursor.text).starts_with('\\');
        let has_degree = is_latex && self.cursor.peek_kind() == Some(Kind::Open(Bracket::Square));
        if operator == Operator::Sqrt && has_degree {
            return self.pair(Operator::Root, span);
        }
        if operator == Operator::Log && self.cursor.take_touching(Kind::Underscore).is_some() {
            return self.pair(operator, span);
        }
        if operator == Operator::Log
            && let [digits, open, ..] = self.cursor.rest()
            && (digits.kind, open.kind) == (Kind::Digits, Kind::Open(Bracket::Round))
            && digits.touches
        {
            let base = excerpt(digits.span.of(self.cursor.text));
            self.cursor.tokens.note(format!(
                "`log{base}(x)` was read as log({base}) times x; to base {base} it is log({base}, x)"
            ));
        }
        self.push(TokenKind::Function(Callee::Operator(operator)), span);
        Ok(())
    }

    /// A LaTeX command with two arguments, each a bracket or one digit.
    fn pair(&mut self, operator: Operator, span: Span) -> Result<(), Mistake> {
        if self.bracket_is_next() {
            self.push(TokenKind::Pair(operator), span);
            self.pairs.push((operator, self.depth.open_brackets()));
            return Ok(());
        }
        let digit = self.cursor.take_digit().ok_or(SyntaxError::WrongCount(operator).at(span))?;
        self.push(TokenKind::Pair(operator), span);
        self.push_argument(self.digits(digit), digit);
        self.second_of_pair(operator);
        Ok(())
    }

    fn second_of_pair(&mut self, operator: Operator) {
        self.after_value = false;
        if matches!(operator, Operator::Divide | Operator::Choose)
            && let Some(digit) = self.cursor.take_digit()
        {
            self.push_argument(self.digits(digit), digit);
        }
    }

    fn nth_root(&mut self, degree: Literal, digits: Span, sign: Span) {
        self.push(TokenKind::Pair(Operator::Root), sign);
        self.push_argument(degree, digits);
        self.second_of_pair(Operator::Root);
    }

    /// After a value they are a power, and otherwise the degree of a root.
    fn small_digits(&mut self, first: Lexeme) -> Result<(), Mistake> {
        let root_sign = Kind::Sign(Operator::Sqrt);
        let minus = (first.kind == Kind::RaisedMinus).then_some(first.span);
        let digits = match minus {
            Some(_) => self.cursor.take_if(|next| next.kind == Kind::RaisedDigits),
            None => Some(first.span),
        };
        let digits = digits.ok_or(SyntaxError::Stray.at(first.span))?;
        if !self.after_value
            && minus.is_none()
            && let Some(sign) = self.cursor.take_touching(root_sign)
        {
            self.nth_root(self.digits(digits), digits, sign);
            return Ok(());
        }
        if self.cursor.peek_kind() == Some(root_sign) {
            self.cursor
                .tokens
                .note("the small number was read as a power, not as part of the root");
        }
        self.push(TokenKind::Raised, first.span.to(digits));
        // The grammar takes this minus without recursing, so it adds no depth.
        minus.into_iter().for_each(|minus| self.cursor.tokens.push(TokenKind::Negate, minus));
        self.push_argument(self.digits(digits), digits);
        Ok(())
    }

    fn push_argument(&mut self, literal: Literal, span: Span) {
        let argument = TokenKind::Argument(self.cursor.tokens.store(literal));
        self.push(argument, span);
    }

    fn digits(&self, span: Span) -> Literal {
        let digits: SmallVec<[u8; 16]> = digit_values(span.of(self.cursor.text)).collect();
        Literal::new(&digits, 0, 0)
    }
}
