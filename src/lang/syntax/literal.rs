//! A number as it is written: its digits, its point and which digits recur.

use std::{fmt, iter::repeat_n};

use smallvec::SmallVec;

use super::lexer::digit_values;

/// A written number such as `44`, `.4`, `4.4` or `.4_`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Literal {
    digits: SmallVec<[u8; 16]>,
    decimals: u32,
    recurring: u32,
}

impl Clone for Literal {
    // The derived one would copy the digits one at a time.
    #[inline]
    fn clone(&self) -> Self {
        let digits = match self.digits[..] {
            [digit] => SmallVec::from_buf_and_len([digit; 16], 1),
            _ => SmallVec::from_slice(&self.digits),
        };
        Self { digits, ..*self }
    }
}

impl Literal {
    /// `digits` are values from 0 to 9. The last `decimals` of them stand after the point, and
    /// the last `recurring` of those repeat for ever.
    #[inline]
    pub fn new(digits: &[u8], decimals: usize, recurring: usize) -> Self {
        let decimals = decimals.min(digits.len());
        let mut recurring = recurring.min(decimals);
        // `.(44)` and `.44_` spend the same digits on the same value, so they are one literal.
        if digits[digits.len() - recurring..].windows(2).all(|pair| pair[0] == pair[1]) {
            recurring = recurring.min(1);
        }
        let digits = SmallVec::from_slice(digits);
        Self { digits, decimals: decimals as u32, recurring: recurring as u32 }
    }

    /// A whole number from its digits, which may be full-width or small.
    #[inline]
    pub fn from_digits(text: &str) -> Self {
        let digits = match *text.as_bytes() {
            [digit] => SmallVec::from_buf_and_len([digit % 16; 16], 1),
            _ => digit_values(text).collect(),
        };
        Self { digits, decimals: 0, recurring: 0 }
    }

    pub fn whole(number: u64) -> Self {
        Self::from_digits(&number.to_string())
    }

    /// Whether it has no point.
    pub fn is_whole(&self) -> bool {
        self.decimals == 0
    }

    /// Every digit, from the left.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    pub fn before_point(&self) -> &[u8] {
        &self.digits[..self.digits.len() - self.decimals as usize]
    }

    pub fn after_point(&self) -> &[u8] {
        &self.digits[self.digits.len() - self.decimals as usize..]
    }

    /// How many of the last digits repeat.
    pub fn recurring(&self) -> usize {
        self.recurring as usize
    }

    /// Its value, if it has no point and fits.
    pub fn to_whole(&self) -> Option<u64> {
        let append = |sum: u64, &digit: &u8| sum.checked_mul(10)?.checked_add(digit.into());
        self.digits.iter().try_fold(0, append).filter(|_| self.decimals == 0)
    }

    /// Its spelling in compact RPN: `44`, `4.` for `.4`, `4P4` for `4.4`, `4_` for `.4_`.
    pub fn write_compact(&self, text: &mut String) {
        let (before, after) = (self.before_point(), self.after_point());
        text.extend(characters(before));
        if !before.is_empty() && !after.is_empty() {
            text.push('P');
        }
        text.extend(characters(after));
        if before.is_empty() && (after.len(), self.recurring) != (1, 1) {
            text.push('.');
        }
        text.extend(repeat_n('_', self.recurring()));
    }

    /// Its spelling in ASCII infix, with one `_` for each digit that recurs.
    pub fn write_infix(&self, text: &mut impl fmt::Write) -> fmt::Result {
        characters(self.before_point()).try_for_each(|digit| text.write_char(digit))?;
        if self.decimals > 0 {
            text.write_char('.')?;
            characters(self.after_point()).try_for_each(|digit| text.write_char(digit))?;
        }
        (0..self.recurring).try_for_each(|_| text.write_char('_'))
    }
}

fn characters(digits: &[u8]) -> impl Iterator<Item = char> {
    digits.iter().map(|digit| char::from(b'0' + digit))
}

pub(crate) fn spell(digits: &[u8]) -> String {
    characters(digits).collect()
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_infix(f)
    }
}
