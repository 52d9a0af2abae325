//! The words that lead up to an answer, and the remarks that follow it.

use super::draft::Draft;
use crate::{
    lang::{
        answer::CONNECTIVES,
        diagnostic::{Span, closest},
        operator::Operator,
        syntax::{Lexeme, LexemeKind, RECURRING_WORDS},
    },
    school::marking::{
        note::Note,
        words::{
            has_calculation, has_digit, has_word, is_among, is_operators, is_spelt_out,
            number_named, starts_with_value, words,
        },
    },
};

/// Words that only introduce a target or an answer.
pub(super) const INTRODUCTIONS: &str = "answer equals for found get goal is make n no number print q question \
    result solution step target the to";

/// What stood before the first number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lead {
    /// Nothing, or words such as `Make`.
    Plain,
    /// `Target`, which sets the target of the lines below.
    Target,
    /// `Step`, whose number is no target.
    Step,
    /// Other words. The line may be a sentence that only mentions a calculation.
    Chatty,
    /// It is an example, or stands in brackets within a sentence.
    Aside,
}

/// Whether the lexeme at `index` is a word or a picture that no expression has.
fn is_prose(draft: &Draft, index: usize) -> bool {
    let Some(&lexeme) = draft.lexemes.get(index) else { return false };
    let text = draft.of(lexeme);
    match lexeme.kind {
        LexemeKind::Word => !is_operators(text),
        LexemeKind::Unknown => {
            text.starts_with(|c: char| !c.is_ascii() && !c.is_numeric() && c != '\u{fffd}')
                || text.starts_with(r"\text")
        }
        _ => false,
    }
}

/// Whether the word at `index` is more likely a part of an expression, misspelt or unknown.
fn is_mathematical(draft: &Draft, index: usize) -> bool {
    let word = draft.of(draft.lexemes[index]);
    let next = draft.lexemes.get(index + 1);
    let operand = next.filter(|next| matches!(next.kind, LexemeKind::Digits | LexemeKind::Open(_)));
    let is_letter = word.chars().count() == 1 && word.starts_with(char::is_alphabetic);
    let is_function = |next: &Lexeme| next.touches || closest(word, Operator::words()).is_some();
    is_spelt_out(word)
        || RECURRING_WORDS.contains(&word)
        || is_letter
            && !next.is_some_and(|next| next.kind == LexemeKind::Word || is_prose(draft, index + 1))
        || !word.starts_with('\\') && operand.is_some_and(is_function)
}

/// Rubs out the words before the first number. They may name the target, as `Seven is` does.
pub(super) fn take_lead(draft: &mut Draft) -> (Lead, Option<usize>) {
    let is_start = |one: &Lexeme| matches!(one.kind, LexemeKind::Digits | LexemeKind::Equals);
    let number = draft.lexemes.iter().position(is_start).unwrap_or(draft.lexemes.len());
    let Some(last) = (0..number).rfind(|&index| is_prose(draft, index)) else {
        return (Lead::Plain, None);
    };
    let ends = |one: &&Lexeme| match one.kind {
        LexemeKind::Comma | LexemeKind::Close(_) | LexemeKind::Point | LexemeKind::RecurMark => {
            one.touches || one.kind == LexemeKind::Comma
        }
        _ => draft.of(**one) == ":",
    };
    let end = draft.lexemes[last + 1..number].iter().take_while(ends).last();
    let span = Span::new(0, end.unwrap_or(&draft.lexemes[last]).span.end);
    let text = span.of(&draft.text).trim().to_owned();
    let is_usual = |word: &str| is_among(INTRODUCTIONS, word) || is_among(CONNECTIVES, word);
    let is_set_off = end.is_some()
        || has_word("is equals", &text) && has_calculation(&draft.text)
        || draft.text[span.end..].trim_start().starts_with('=');
    let named = number_named(words(&text).filter(|word| !is_usual(word))).filter(|_| is_set_off);
    let is_item = text.len() == 2 && text.ends_with([')', '.', ':']);
    let lead = if has_word("step", &text) && words(&text).count() == 1 {
        Lead::Step
    } else if named.is_some() || is_item || words(&text).all(is_usual) {
        if has_word("target goal", &text) { Lead::Target } else { Lead::Plain }
    } else if end.is_none() && is_unknown_function(draft, last, &text) {
        return (Lead::Plain, None);
    } else {
        draft.note(Note::Lead(text.clone()));
        let is_bracketed =
            last > 1 && draft.lexemes[last..number].iter().any(|one| draft.of(*one) == "(");
        let is_example = has_word("example examples eg like let", &text) || text.starts_with("e.g");
        if is_example || is_bracketed && draft.has_equals() { Lead::Aside } else { Lead::Chatty }
    };
    draft.rub_out(span);
    // The bracket of `print("Seven is", 44/4-4)` closes after the answer.
    if let Some(&last) = draft.lexemes.iter().rfind(|one| draft.of(**one) != ";")
        && draft.of(last) == ")"
        && text.matches('(').count() > text.matches(')').count()
        && draft.text.matches('(').count() < draft.text.matches(')').count()
    {
        draft.rub_out(last.span);
    }
    (lead, named)
}

/// Whether the `lead`, which ends at `last`, is the `total` of `total(4)` or ends in `root of`.
fn is_unknown_function(draft: &Draft, last: usize, lead: &str) -> bool {
    let is_call =
        draft.lexemes.get(last + 1).is_some_and(|next| next.touches && draft.of(*next) == "(");
    let before = words(lead).nth_back(1);
    is_call
        || before.map_or(is_mathematical(draft, last), |word| word.len() > 3 && is_operators(word))
}

/// Rubs out remarks, and says whether there were any.
pub(super) fn take_remarks(draft: &mut Draft) -> bool {
    const MAX_REMARKS: usize = 8;
    let mut taken = 0;
    while taken < MAX_REMARKS && (0..draft.lexemes.len()).any(|index| is_prose(draft, index)) {
        let Some(span) = (1..draft.lexemes.len()).find_map(|at| remark_at(draft, at)) else {
            break;
        };
        let remark = span.of(&draft.text).trim().to_owned();
        // A calculation in brackets explains the answer. Any other may be the next answer.
        draft.note(if !has_digit(&remark) {
            Note::Remark(remark)
        } else if has_calculation(&remark) && !remark.starts_with(['(', '[']) {
            Note::CalculationInRemark(remark)
        } else {
            Note::NumberInRemark(remark)
        });
        draft.rub_out(span);
        taken += 1;
    }
    taken > 0
}

/// A remark in brackets, or one that runs to the end of the line.
fn remark_at(draft: &Draft, index: usize) -> Option<Span> {
    const LOOK_AHEAD: usize = 6;
    let (before, first) = (draft.lexemes[index - 1], draft.lexemes[index]);
    let ends_a_value = match before.kind {
        LexemeKind::Open(_)
        | LexemeKind::Equals
        | LexemeKind::Comma
        | LexemeKind::Unknown
        | LexemeKind::Fraction => false,
        LexemeKind::Sign(_) => before.touches || draft.of(before) == "!",
        LexemeKind::Word => {
            !is_prose(draft, index - 1) || RECURRING_WORDS.contains(&draft.of(before))
        }
        _ => true,
    };
    let is_punctuation = matches!(draft.of(first), "," | ";" | "." | "?");
    let is_picture =
        first.kind == LexemeKind::Unknown && !draft.of(first).contains(char::is_alphabetic);
    if !ends_a_value || first.touches && !is_punctuation && !is_picture {
        return None;
    }
    let is_remark = |&at: &usize| {
        let word = draft.lexemes[at];
        let connects = is_among(CONNECTIVES, draft.of(word))
            && starts_with_value(&draft.text[word.span.end..]);
        is_prose(draft, at) && !is_mathematical(draft, at) && !connects
    };
    if let LexemeKind::Open(_) = first.kind {
        let mut inside = index..draft.lexemes.len().min(index + 2 * LOOK_AHEAD);
        let word = inside.find(|&at| is_prose(draft, at)).filter(is_remark)?;
        let close = draft.closing(index).filter(|&close| close > word)?;
        return Some(first.span.to(draft.lexemes[close].span));
    }
    let sets_off = |at: usize| match draft.lexemes[at].kind {
        LexemeKind::Sign(sign) => matches!(sign, Operator::Subtract | Operator::Divide),
        LexemeKind::Comma | LexemeKind::Point | LexemeKind::CompactSign(_) => true,
        _ => matches!(draft.of(draft.lexemes[at]), ";" | "?"),
    };
    let word = (index..draft.lexemes.len()).take(LOOK_AHEAD).find(|&at| !sets_off(at));
    word.filter(is_remark).map(|_| Span::new(first.span.start, draft.text.len()))
}
