//! The class of each part of a line, as it is typed.

use crate::{
    app::output::editing::{Highlight, TokenClass},
    lang::{
        diagnostic::Span,
        syntax::{Lexeme, LexemeKind as Kind, lex},
    },
};

pub(super) fn highlights(text: &str, cursor: Option<usize>) -> Vec<Highlight> {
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
    let command = line.trim_start();
    if command.starts_with(':') {
        let name = Span::new(0, command.find(' ').unwrap_or(command.len()));
        return vec![(name.shifted(line.len() - command.len()), TokenClass::Command)];
    }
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
            Kind::Close(_) if partners[index].is_none() => TokenClass::Invalid,
            Kind::Unknown => TokenClass::Invalid,
            Kind::Digits | Kind::RaisedDigits | Kind::Point | Kind::Underscore => {
                TokenClass::Number
            }
            Kind::Sign(_) | Kind::CompactSign(_) | Kind::Word => TokenClass::Operator,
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
            Kind::Open(bracket) => open.push((index, bracket)),
            Kind::Close(bracket) => {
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
}
