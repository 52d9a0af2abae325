//! The class of each part of a line, as it is typed.

use serde::Serialize;
use ts_rs::TS;

use crate::{
    app::render::{TermStyle, Tone, text::safe_echo},
    lang::{
        code::{self, Class, LineKind},
        diagnostic::Span,
        syntax::{Lexeme, LexemeKind, lex},
    },
};

/// A part of the text that has a colour. They come in order, and never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Highlight {
    pub span: Span,
    pub class: TokenClass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TokenClass {
    /// A command's name, or a word of the language.
    Command,
    Number,
    Text,
    Operator,
    Comment,
    /// The bracket at the cursor, or its partner.
    MatchedBracket,
    /// An unknown sign, or a bracket that closes nothing.
    Mistake,
}

/// `text` with its colours. A pasted escape is drawn as a visible character, with or without them.
pub(crate) fn paint(text: &str, cursor: Option<usize>, style: TermStyle) -> String {
    let (mut painted, mut done) = (String::new(), 0);
    for Highlight { span, class } in highlights(text, cursor) {
        let tone = match class {
            TokenClass::Command => Tone::Strong,
            TokenClass::Number => Tone::Number,
            TokenClass::Text => Tone::Good,
            TokenClass::Operator => Tone::Operator,
            TokenClass::Comment => Tone::Dim,
            TokenClass::MatchedBracket => Tone::Focus,
            TokenClass::Mistake => Tone::Bad,
        };
        painted += &safe_echo(&text[done..span.start]);
        painted += &style.paint(tone, safe_echo(span.of(text)));
        done = span.end;
    }
    painted + &safe_echo(&text[done..])
}

/// `text` may have many lines, and `cursor` is a byte in it.
pub(crate) fn highlights(text: &str, cursor: Option<usize>) -> Vec<Highlight> {
    let (mut highlights, mut start) = (Vec::new(), 0);
    for line in text.split('\n') {
        let classes = classes(line, cursor.and_then(|cursor| cursor.checked_sub(start)));
        let placed = |(span, class): (Span, _)| Highlight { span: span.shifted(start), class };
        highlights.extend(classes.into_iter().map(placed));
        start += line.len() + 1;
    }
    highlights
}

fn classes(line: &str, cursor: Option<usize>) -> Vec<(Span, TokenClass)> {
    let trimmed = line.trim_start();
    match LineKind::of(line) {
        LineKind::Command => {
            let name = Span::new(0, trimmed.find(' ').unwrap_or(trimmed.len()));
            vec![(name.shifted(line.len() - trimmed.len()), TokenClass::Command)]
        }
        LineKind::Code => code::classes(line).map(|(span, class)| (span, class.into())).collect(),
        LineKind::Bare | LineKind::Blank => classes_of_answer(line, cursor),
    }
}

impl From<Class> for TokenClass {
    fn from(class: Class) -> Self {
        match class {
            Class::Keyword => Self::Command,
            Class::Number => Self::Number,
            Class::Text => Self::Text,
            Class::Operator => Self::Operator,
            Class::Comment => Self::Comment,
            Class::Unknown => Self::Mistake,
        }
    }
}

fn classes_of_answer(line: &str, cursor: Option<usize>) -> Vec<(Span, TokenClass)> {
    let lexemes = lex(line);
    let partners = partners(&lexemes);
    let is_at_cursor = |index: usize| {
        cursor.is_some_and(|at| (lexemes[index].span.start..=lexemes[index].span.end).contains(&at))
    };
    let focus = (0..lexemes.len()).rfind(|&index| partners[index].is_some() && is_at_cursor(index));
    let classify = |(index, lexeme): (usize, &Lexeme)| {
        let class = match lexeme.kind {
            _ if focus.is_some() && (focus == Some(index) || focus == partners[index]) => {
                TokenClass::MatchedBracket
            }
            LexemeKind::Close(_) if partners[index].is_none() => TokenClass::Mistake,
            LexemeKind::Unknown => TokenClass::Mistake,
            LexemeKind::Word if index == 0 && lexeme.span.of(line) == "let" => TokenClass::Command,
            LexemeKind::Digits
            | LexemeKind::RaisedDigits
            | LexemeKind::Point
            | LexemeKind::Underscore => TokenClass::Number,
            LexemeKind::Sign(_) | LexemeKind::CompactSign(_) | LexemeKind::Word => {
                TokenClass::Operator
            }
            _ => return None,
        };
        Some((lexeme.span, class))
    };
    let mut classes: Vec<_> = lexemes.iter().enumerate().filter_map(classify).collect();
    let done = classes.last().map_or(0, |(span, _)| span.end);
    let comment = line[done..].find('#').map(|at| Span::new(done + at, line.len()));
    classes.extend(comment.map(|span| (span, TokenClass::Comment)));
    classes
}

/// For each bracket, the index of the one that matches it.
fn partners(lexemes: &[Lexeme]) -> Vec<Option<usize>> {
    let (mut partners, mut open) = (vec![None; lexemes.len()], Vec::new());
    for (index, lexeme) in lexemes.iter().enumerate() {
        match lexeme.kind {
            LexemeKind::Open(bracket) => open.push((index, bracket)),
            LexemeKind::Close(bracket) => {
                if let Some((opening, _)) = open.pop_if(|(_, opened)| *opened == bracket) {
                    (partners[opening], partners[index]) = (Some(index), Some(opening));
                }
            }
            _ => {}
        }
    }
    partners
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str, cursor: Option<usize>, class: TokenClass) -> Vec<usize> {
        let all = highlights(text, cursor).into_iter();
        all.filter(|one| one.class == class).map(|one| one.span.start).collect()
    }

    #[test]
    fn marks_the_bracket_at_the_cursor_and_its_partner() {
        assert_eq!(found("(( 4 ) )", Some(8), TokenClass::MatchedBracket), [0, 7]);
        assert_eq!(found("( 4 )", None, TokenClass::MatchedBracket), [0; 0]);
    }

    #[test]
    fn each_line_of_a_paste_has_its_own_classes() {
        let text = "4 # a\n :run x";
        assert_eq!(found(text, None, TokenClass::Comment), [2]);
        assert_eq!(found(text, None, TokenClass::Command), [7]);
    }

    #[test]
    fn code_has_keywords_and_texts_with_code_inside() {
        let text = "print \"# {4}\" # a";
        assert_eq!(found(text, None, TokenClass::Command), [0]);
        assert_eq!(found(text, None, TokenClass::Number), [10]);
        assert_eq!(found(text, None, TokenClass::Comment), [14]);
    }

    #[test]
    fn without_colour_only_escapes_change() {
        assert_eq!(paint("4\u{1b}[2J\n:run x", None, TermStyle::PLAIN), "4�[2J\n:run x");
    }
}
