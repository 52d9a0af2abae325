//! Finding the mathematics in a lesson's plain text, so that a page can typeset it.

use crate::lang::{
    diagnostic::{Message, math},
    operator::Operator,
    rules::{RuleSet, Targets},
    syntax::{Notation, Reader},
};

/// `text` with each calculation, such as `4+4*4` or `sqrt(9)`, and each sign that stands alone kept
/// as mathematics. A calculation is written without spaces.
pub(crate) fn prose(text: &str) -> Message {
    let mut message = Message::default();
    // The stroke of "yes / no" is no sign, unless the text is about arithmetic.
    let is_arithmetic = text.contains(|c: char| c.is_ascii_digit() || "*+^".contains(c));
    for word in text.split_inclusive(char::is_whitespace) {
        let (core, tail) =
            word.split_at(word.trim_end().trim_end_matches([',', '.', ':', ';', '?']).len());
        let sign = Operator::ALL.iter().find(|sign| sign.row().ascii == core);
        match sign.filter(|sign| {
            is_arithmetic && (**sign == Operator::Sqrt || !core.starts_with(char::is_alphabetic))
        }) {
            Some(&sign) => message.push(sign),
            None if is_calculation(core) => message.push(math(core)),
            None => message.push(core),
        }
        message.push(tail);
    }
    message
}

/// Plain numbers, and fractions such as `2/3`, are best left as they are written.
fn is_calculation(word: &str) -> bool {
    let is_number =
        Targets::parse_one(word).is_ok_and(|it| !word.contains('/') || it.to_string() == word);
    let reader =
        || Reader { notation: Notation::Infix, ..Reader::new(RuleSet::unrestricted().dialect()) };
    word.contains(|c: char| c.is_ascii_digit())
        && word.contains(|c| "+-*/^_(".contains(c))
        && !is_number
        && reader().expression(word).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calculations_and_signs_are_found_and_nothing_else() {
        let text = "Is 4+4*4, or sqrt(9), 2/3?  The * and / come first (see page 4).\nUse and/or.";
        assert_eq!(prose(text).as_str(), text);
        assert_eq!(
            prose(text).to_unicode(),
            "Is 4 + 4 × 4, or √9, 2/3?  The × and ÷ come first (see page 4).\nUse and/or."
        );
        assert_eq!(prose("yes / no").to_unicode(), "yes / no");
    }
}
