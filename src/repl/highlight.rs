//! The line in colour, as it is typed.

use crate::{
    render::{Look, Tone, text::safe_echo},
    syntax::{Lexeme, LexemeKind as Kind, lex},
};

/// A pasted escape is drawn as a visible character, with or without colour.
pub(super) fn paint(lines: &str, cursor: Option<usize>, look: Look) -> String {
    let mut start = 0;
    let mut paint_next = |line: &str| {
        let cursor = cursor.and_then(|cursor| cursor.checked_sub(start));
        start += line.len() + 1;
        paint_line(line, cursor, look)
    };
    lines.split('\n').map(&mut paint_next).collect::<Vec<_>>().join("\n")
}

fn paint_line(line: &str, cursor: Option<usize>, look: Look) -> String {
    if line.trim_start().starts_with(':') {
        let (name, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
        return look.paint(Tone::Strong, safe_echo(name)) + &safe_echo(rest);
    }
    let lexemes = lex(line);
    let partners = partners(&lexemes);
    let is_at_cursor = |index: usize| {
        cursor.is_some_and(|at| (lexemes[index].span.start..=lexemes[index].span.end).contains(&at))
    };
    let focus = (0..lexemes.len()).rfind(|&index| partners[index].is_some() && is_at_cursor(index));
    let (mut painted, mut done) = (String::new(), 0);
    for (index, lexeme) in lexemes.iter().enumerate() {
        let tone = match lexeme.kind {
            _ if focus.is_some() && (focus == Some(index) || focus == partners[index]) => {
                Some(Tone::Focus)
            }
            Kind::Close(_) if partners[index].is_none() => Some(Tone::Bad),
            Kind::Unknown => Some(Tone::Bad),
            Kind::Digits | Kind::RaisedDigits | Kind::Point | Kind::Underscore => {
                Some(Tone::Number)
            }
            Kind::Sign(_) | Kind::CompactSign(_) | Kind::Word => Some(Tone::Operator),
            _ => None,
        };
        if let Some(tone) = tone {
            painted += &safe_echo(&line[done..lexeme.span.start]);
            painted += &look.paint(tone, safe_echo(lexeme.span.of(line)));
            done = lexeme.span.end;
        }
    }
    let (rest, comment) =
        line[done..].split_at(line[done..].find('#').unwrap_or(line.len() - done));
    painted += &safe_echo(rest);
    if !comment.is_empty() {
        painted += &look.paint(Tone::Dim, safe_echo(comment));
    }
    painted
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

    const COLOR: Look = Look { color: true, ..Look::PLAIN };

    #[test]
    fn marks_the_bracket_at_the_cursor_and_its_partner() {
        let [open, close] = ["(", ")"].map(|bracket| COLOR.paint(Tone::Focus, bracket));
        let four = COLOR.paint(Tone::Number, "4");
        assert_eq!(paint("(( 4 ) )", Some(8), COLOR), format!("{open}( {four} ) {close}"));
        assert_eq!(paint("( 4 )", None, COLOR), format!("( {four} )"));
    }

    #[test]
    fn without_colour_only_escapes_change() {
        assert_eq!(
            paint("√(4)\u{1b}[2J # a\n:run x", Some(0), Look::PLAIN),
            "√(4)�[2J # a\n:run x"
        );
    }
}
