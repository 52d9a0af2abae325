//! The decimal comma of continental Europe.

use crate::lang::{
    operator::Fixity,
    syntax::{
        lexer::{Lexeme, LexemeKind},
        scope::{Meaning, Scope},
    },
};

/// Makes a point of each comma that digits follow with no space, as in `4,4` and `,4`.
///
/// Between the operands of a function that takes several, a comma still separates, so `log(2,8)`
/// is the same in every region. A line with a `;` separates with that: `log(2; 0,5)`.
pub(in crate::lang::syntax) fn with_decimal_commas(
    text: &str,
    lexemes: &[Lexeme],
    scope: Scope<'_>,
) -> Vec<Lexeme> {
    let is_semicolon = |lexeme: &Lexeme| lexeme.span.of(text) == ";";
    let has_semicolon = lexemes.iter().any(is_semicolon);
    let takes_several = |before: &[Lexeme]| {
        let is_in_name = |one: &&Lexeme| {
            matches!(one.kind, LexemeKind::Word | LexemeKind::Underscore | LexemeKind::Digits)
        };
        let run =
            before.iter().rev().take_while(is_in_name).filter(|one| one.kind == LexemeKind::Word);
        run.take(8).any(|word| {
            let name = word.span.to(before[before.len() - 1].span).of(text);
            let operator = scope.dialect.operator_named(name.trim_start_matches(['x', 'X']));
            match scope.meaning(name) {
                Some(Meaning::Function(function)) => function.parameters > 1,
                _ => operator.is_some_and(|operator| operator.row().fixity == Fixity::Call(2)),
            }
        })
    };
    let (mut respelt, mut commas_separate) = (lexemes.to_vec(), Vec::new());
    for (index, lexeme) in respelt.iter_mut().enumerate() {
        let is_before_digits = lexemes.get(index + 1).is_some_and(|next| {
            next.touches && matches!(next.kind, LexemeKind::Digits | LexemeKind::Overline)
        });
        match lexeme.kind {
            LexemeKind::Open(_) => {
                commas_separate.push(!has_semicolon && takes_several(&lexemes[..index]))
            }
            LexemeKind::Close(_) => drop(commas_separate.pop()),
            LexemeKind::Comma if is_before_digits && commas_separate.last() != Some(&true) => {
                lexeme.kind = LexemeKind::Point;
            }
            LexemeKind::Unknown if is_semicolon(lexeme) => lexeme.kind = LexemeKind::Comma,
            _ => {}
        }
    }
    respelt
}
