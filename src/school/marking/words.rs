//! Telling words from mathematics.

use crate::lang::{
    operator::Operator,
    syntax::{Lexeme, LexemeKind, lex},
};

const SMALL_NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const SIGNS: &str = "cubed divided dot mod multiplied over pi point squared take to";

/// These make `no solution` a report of failure, and no claim that there is none.
const NOT_YET: &str = "available found known yet";

/// Whether `word` is one of `known`, which are in lower case with spaces between.
pub(super) fn is_among(known: &str, word: &str) -> bool {
    place_among(known, word).is_some()
}

fn place_among(known: &str, word: &str) -> Option<usize> {
    let lower = (!word.is_ascii()).then(|| word.to_lowercase());
    let word = lower.as_deref().unwrap_or(word);
    known.split_ascii_whitespace().position(|one| one.eq_ignore_ascii_case(word))
}

/// The runs of letters in `text`.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

pub(super) fn has_word(known: &str, text: &str) -> bool {
    words(text).any(|word| is_among(known, word))
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// Whether `word` is a number or a sign in English.
pub(super) fn is_spelt_out(word: &str) -> bool {
    [SMALL_NUMBERS, TENS, SIGNS].iter().any(|known| is_among(known, word))
}

/// The number that `words` name, as `one hundred and twenty-one` does.
pub(super) fn number_named<'a>(words: impl Iterator<Item = &'a str>) -> Option<usize> {
    let mut total = None;
    for word in words.filter(|word| !is_among("and", word)) {
        let sum: usize = total.unwrap_or(0);
        let tens = place_among(TENS, word).map(|place| 20 + 10 * place);
        total = Some(match place_among(SMALL_NUMBERS, word).or(tens) {
            Some(next) if sum.is_multiple_of(if next < 10 { 10 } else { 100 }) => sum + next,
            None if is_among("hundred", word) && sum < 10 => 100 * sum.max(1),
            _ => return None,
        });
    }
    total
}

/// Whether `word` is nothing but operators, as `xsqrt` is.
pub(super) fn is_operators(mut word: &str) -> bool {
    while let Some((_, length)) = Operator::starting(word) {
        word = &word[length..];
    }
    word.is_empty()
}

/// Whether `text` has a number, and begins as an expression may.
pub(super) fn starts_with_value(text: &str) -> bool {
    let word = text.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    is_operators(word) && has_digit(text)
}

/// Whether `text` has a calculation, which is a number with an operator at work on it.
pub(super) fn has_calculation(text: &str) -> bool {
    let lexemes = if has_digit(text) { lex(text) } else { Vec::new() };
    let is_prose = |one: &Lexeme| one.kind == LexemeKind::Word && !is_operators(one.span.of(text));
    lexemes.windows(2).enumerate().any(|(at, pair)| {
        let (first, second) = (pair[0], pair[1]);
        let is_operator = match second.kind {
            LexemeKind::Word => is_operators(second.span.of(text)),
            LexemeKind::Sign(_) => second.span.of(text) != ":",
            LexemeKind::RaisedDigits
            | LexemeKind::DoubleBang
            | LexemeKind::Fraction
            | LexemeKind::Underscore => true,
            _ => false,
        };
        let is_spaced_word = second.kind == LexemeKind::Word && !second.touches;
        match first.kind {
            // The dash of `Week 3 - fractions` subtracts nothing, and `1 and 2` is English.
            LexemeKind::Digits | LexemeKind::Close(_) | LexemeKind::Point => {
                let ends_value = second.kind == LexemeKind::Sign(Operator::Factorial);
                is_operator
                    && (ends_value || !lexemes.get(at + 2).is_some_and(is_prose))
                    && !(is_spaced_word && is_among("and or", second.span.of(text)))
            }
            LexemeKind::Word => second.touches && matches!(second.kind, LexemeKind::Open(_)),
            kind => matches!(kind, LexemeKind::Sign(Operator::Sqrt) | LexemeKind::Fraction),
        }
    })
}

/// Whether `text` is a calculation with no words round it.
pub(super) fn is_only_calculation(text: &str) -> bool {
    words(text).all(is_operators) && has_calculation(text)
}

/// Whether `text` stands for no attempt: nothing, `?`, a ruled line, or words such as `no idea`.
pub(super) fn is_blank(text: &str) -> bool {
    const GIVING_UP: &str =
        "blank,idk,not sure,n/a,no idea,none,not found,pass,skip,todo,unknown,unsolved,x";
    const APOLOGIES: &str =
        "can't cannot cant couldn't couldnt didn't didnt don't dont dunno sorry stuck unsure";
    if has_digit(text) {
        return false;
    }
    let text = text.trim().trim_end_matches(['.', '!', '?']);
    !text.contains(|c: char| c.is_alphabetic() || "√\\+".contains(c))
        || GIVING_UP.split(',').any(|phrase| phrase.eq_ignore_ascii_case(text))
        || has_word("no none not", text) && has_word(NOT_YET, text)
        || text.replace('’', "'").split([' ', ',']).any(|word| is_among(APOLOGIES, word))
}

/// Whether `text` says that a target cannot be made, which is more than giving up.
pub(super) fn says_impossible(text: &str) -> bool {
    const PHRASES: &str = "impossible,unsolvable,unreachable,not possible,not solvable,\
        no solution,no exact solution,t be done,t be made";
    if text.split(|c: char| !c.is_ascii_alphabetic()).all(is_operators) {
        return false;
    }
    let text = text.to_lowercase();
    PHRASES.split(',').any(|phrase| text.contains(phrase))
        && !has_calculation(&text)
        && !has_word(NOT_YET, &text)
}
