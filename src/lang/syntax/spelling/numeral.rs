//! An ordinary written number, with every way to say that a decimal recurs.

use smallvec::SmallVec;

use super::cursor::Cursor;
use crate::lang::{
    diagnostic::Span,
    syntax::{
        error::{Mistake, SyntaxError},
        lexer::{Bracket, Lexeme, LexemeKind, digit_values},
        literal::Literal,
    },
};

type Digits = SmallVec<[u8; 16]>;

pub(crate) const RECURRING_WORDS: [&str; 5] = ["r", "rec", "recurring", "repeating", "bar"];

pub(super) fn starts_numeral(kind: LexemeKind) -> bool {
    matches!(kind, LexemeKind::Digits | LexemeKind::Point | LexemeKind::Overline)
}

fn is_recurring_mark(kind: LexemeKind) -> bool {
    matches!(
        kind,
        LexemeKind::Underscore
            | LexemeKind::RecurMark
            | LexemeKind::Overmark
            | LexemeKind::Ellipsis
    )
}

/// The digits after the point.
#[derive(Default)]
struct Decimals {
    digits: Digits,
    /// The index of the first digit that recurs.
    recurs_from: Option<usize>,
}

impl Decimals {
    fn recur_last(&mut self, count: usize) {
        self.recurs_from.get_or_insert(self.digits.len().saturating_sub(count));
    }

    /// `.444...` writes one recurring digit out three times. Keeps one copy of what repeats.
    fn fold_repeats(&mut self) {
        const MAX_PERIOD: usize = 32;
        let repeated = |period: usize| {
            let backward = self.digits.iter().rev();
            let alike = backward.clone().zip(backward.skip(period)).take_while(|(a, b)| a == b);
            Some(alike.count()).filter(|&count| count >= period).map(|count| (count, period))
        };
        // The period that explains the most, so that `.144144...` is no recurring 4.
        let (extra, period) = (1..=MAX_PERIOD).filter_map(repeated).max().unwrap_or((0, 1));
        self.digits.truncate(self.digits.len() - extra);
        self.recur_last(period);
    }
}

impl Cursor<'_> {
    /// Takes a number, at a lexeme for which [`starts_numeral`] holds.
    pub(super) fn push_numeral(&mut self) -> Result<(), Mistake> {
        let (literal, span) = self.take_plain_digits().map_or_else(|| self.take_numeral(), Ok)?;
        self.tokens.push_number(literal, span);
        Ok(())
    }

    /// Takes a whole number that no point or mark follows, as most numbers are.
    #[inline]
    fn take_plain_digits(&mut self) -> Option<(Literal, Span)> {
        let is_marked =
            |next: &Lexeme| is_recurring_mark(next.kind) || next.kind == LexemeKind::Point;
        let is_plain = !self.rest().get(1).is_some_and(is_marked);
        let digits = self.take_if(|next| next.kind == LexemeKind::Digits && is_plain)?;
        Some((Literal::from_digits(digits.of(self.text)), digits))
    }

    fn take_numeral(&mut self) -> Result<(Literal, Span), Mistake> {
        let start = self.peek().map_or(0, |first| first.span.start);
        // `\overline{.4}` puts the bar over the point as well.
        let barred = self.take_if(|next| next.kind == LexemeKind::Overline).is_some()
            && self.take_if(|next| next.kind == LexemeKind::Open(Bracket::Curly)).is_some();
        let whole = self.take_if(|next| next.kind == LexemeKind::Digits);
        let mut digits = Digits::new();
        digit_values(whole.map_or("", |run| run.of(self.text)))
            .for_each(|digit| digits.push(digit));
        let point = self
            .take_if(|next| next.kind == LexemeKind::Point && (next.touches || whole.is_none()));
        let Some(point) = point else {
            return match self
                .take_if(|next| is_recurring_mark(next.kind))
                .or((whole != Some(self.since(start))).then(|| self.since(start)))
            {
                Some(mark) => Err(SyntaxError::MisplacedMark.at(mark)),
                None => Ok((Literal::new(&digits, 0, 0), self.since(start))),
            };
        };
        let mut decimals = self.take_decimals();
        if decimals.digits.is_empty() {
            return Err(SyntaxError::BarePoint.at(point));
        }
        self.take_ending(&mut decimals)?;
        if barred {
            self.take_touching(LexemeKind::Close(Bracket::Curly))
                .ok_or(SyntaxError::MisplacedMark.at(self.since(start)))?;
            decimals.recurs_from = Some(0);
        }
        if digits[..] == [0] && !self.scope.dialect.spends_leading_zero {
            digits.clear();
        }
        digits.extend_from_slice(&decimals.digits);
        let count = decimals.digits.len();
        let recurring = count - decimals.recurs_from.unwrap_or(count);
        Ok((Literal::new(&digits, count, recurring), self.since(start)))
    }

    /// The digits after a point, with any bars, dots or brackets that mark some of them.
    fn take_decimals(&mut self) -> Decimals {
        let mut decimals = Decimals::default();
        while self.take_touching(LexemeKind::Overmark).is_some() {}
        if let Some(run) = self.take_bracketed_digits() {
            return Decimals {
                digits: digit_values(run.of(self.text)).collect(),
                recurs_from: Some(0),
            };
        }
        loop {
            let before = self.position();
            let plain = self.take_touching(LexemeKind::Digits);
            let Some(run) = plain.or_else(|| self.take_overlined_digits()) else { return decimals };
            let marked = self.take_touching(LexemeKind::Overmark).is_some();
            // What recurs ends at the last mark, so more digits belong to something else.
            if decimals.recurs_from.is_some()
                && plain.is_some()
                && !marked
                && self.peek_kind() != Some(LexemeKind::Overline)
            {
                self.rewind(before);
                return decimals;
            }
            let known = decimals.digits.len();
            decimals.digits.extend(digit_values(run.of(self.text)));
            match plain {
                None => decimals.recur_last(decimals.digits.len() - known),
                Some(_) if marked => decimals.recur_last(1),
                Some(_) => {}
            }
        }
    }

    /// The `4` of `\overline{4}` or `\dot4`.
    fn take_overlined_digits(&mut self) -> Option<Span> {
        let before = self.position();
        self.take_if(|next| next.kind == LexemeKind::Overline)?;
        let digits = self.take_bracketed_digits().or_else(|| self.take_digit());
        if digits.is_none() {
            self.rewind(before);
        }
        digits
    }

    /// The `4` of `(4)`.
    fn take_bracketed_digits(&mut self) -> Option<Span> {
        let Some(LexemeKind::Open(bracket)) = self.peek_kind() else { return None };
        let before = self.position();
        self.take();
        let digits = self.take_if(|next| next.kind == LexemeKind::Digits);
        let digits =
            digits.and_then(|run| self.take_touching(LexemeKind::Close(bracket)).and(Some(run)));
        if digits.is_none() {
            self.rewind(before);
        }
        digits
    }

    /// Takes what may follow the last digit: `_`, `~`, `...` or a word such as `recurring`.
    fn take_ending(&mut self, decimals: &mut Decimals) -> Result<(), Mistake> {
        match self.peek().filter(|_| decimals.recurs_from.is_none()) {
            Some(next) if next.kind == LexemeKind::Underscore => {
                let count =
                    std::iter::from_fn(|| self.take_if(|next| next.kind == LexemeKind::Underscore))
                        .count();
                if count > decimals.digits.len() {
                    return Err(SyntaxError::MisplacedMark.at(self.since(next.span.start)));
                }
                decimals.recur_last(count);
            }
            Some(next) if next.kind == LexemeKind::Ellipsis => {
                self.take();
                decimals.fold_repeats();
            }
            Some(next)
                if next.kind == LexemeKind::RecurMark || self.is_recurring_word(next.span) =>
            {
                self.take();
                decimals.recur_last(1);
            }
            Some(next)
                if matches!(next.kind, LexemeKind::Open(_))
                    && self.take_bracketed_recurring_word() =>
            {
                decimals.recur_last(1);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes `(recurring)`.
    fn take_bracketed_recurring_word(&mut self) -> bool {
        let before = self.position();
        self.take();
        let is_found = self.take().is_some_and(|word| self.is_recurring_word(word.span))
            && self.take_touching(LexemeKind::Close(Bracket::Round)).is_some();
        if !is_found {
            self.rewind(before);
        }
        is_found
    }

    fn is_recurring_word(&self, span: Span) -> bool {
        let word = span.of(self.text);
        RECURRING_WORDS.contains(&word) && self.scope.meaning(word).is_none()
    }
}
