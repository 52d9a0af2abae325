//! The number that an answer is to make, as people and spreadsheets write it.

use crate::lang::{number::Rational, rules::Targets, syntax::Region};

/// Longer than any target that is written on a sheet.
const MAX_BYTES: usize = 200;

/// Reads `7`, `７`, `$-4$`, `7.0`, `7,0`, `1,000`, `7.00E+00` or `3/2`.
pub(crate) fn read(text: &str) -> Option<Rational> {
    let text = text.trim();
    if let Ok(whole) = text.parse::<i64>() {
        return Some(whole.into());
    }
    // Nearly every answer has one of these, and is told from a target at once.
    let is_in_answer = |c: char| match c {
        '+' => !text.contains(['e', 'E']),
        '(' => !text.contains('\\'),
        _ => matches!(c, '*' | '×' | '·' | '!' | '√' | '^'),
    };
    if text.len() > MAX_BYTES || text.contains(is_in_answer) {
        return None;
    }
    let plain: String = text.chars().filter_map(in_ascii).collect();
    let plain = plain.trim().trim_start_matches('\'');
    let plain =
        plain.strip_prefix(r"\(").and_then(|rest| rest.strip_suffix(r"\)")).unwrap_or(plain);
    let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((plain, "0"));
    let scale = Rational::from(10).pow(exponent.parse::<i8>().ok()?.into());
    Some(Targets::parse_one(&without_commas(digits)?).ok()? * scale)
}

/// Reads a target that is written as one number, and not as a fraction.
pub(crate) fn read_number(text: &str) -> Option<Rational> {
    if text.contains('/') { None } else { read(text) }
}

/// Splits `73 (2)` into its target and its level.
pub(crate) fn read_levelled(text: &str) -> Option<(Rational, &str)> {
    let (number, level) = text.trim_end().strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    level.parse::<u8>().ok().filter(|_| number.ends_with(char::is_whitespace))?;
    Some((read_number(number)?, level))
}

fn in_ascii(c: char) -> Option<char> {
    match c {
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10),
        '−' | '–' | '－' => Some('-'),
        '．' => Some('.'),
        '$' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => None,
        _ => Some(c),
    }
}

/// A comma is read only where it cannot be RPN: between thousands, or before nothing but zeros.
/// In Europe it is the decimal mark.
fn without_commas(digits: &str) -> Option<String> {
    let Some((first, rest)) = digits.split_once(',') else { return Some(digits.to_owned()) };
    if Region::current().has_decimal_comma() {
        return Some(format!("{first}.{rest}"));
    }
    let whole_part = rest.split('.').next()?;
    if whole_part.split(',').all(|group| group.len() == 3) {
        return Some(digits.replace(',', ""));
    }
    (!rest.is_empty() && rest.bytes().all(|digit| digit == b'0')).then(|| first.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_spelling_and_no_expression() {
        for (text, target) in [
            (" 7 ", "7"),
            ("１７", "17"),
            ("$−4$", "-4"),
            ("'-4", "-4"),
            ("7.0", "7"),
            ("7,0", "7"),
            ("1,024", "1024"),
            ("1\u{a0}024", "1024"),
            ("1.70E+01", "17"),
            ("3/2", "3/2"),
        ] {
            assert_eq!(read(text).unwrap().to_string(), target, "{text}");
        }
        for text in ["", "4,4", "4+4", "4.", "seven", "1e999", "NaN"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
