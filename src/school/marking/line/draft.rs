//! A line from which all that is no part of an answer is rubbed out.
//!
//! What is rubbed out becomes spaces, byte for byte, so spans still point into the line as typed.

use crate::{
    lang::{
        answer::Lexed,
        diagnostic::Span,
        syntax::{Lexeme, LexemeKind, lex},
    },
    school::marking::note::Note,
};

pub(super) struct Draft {
    pub text: String,
    /// Always those of `text`.
    pub lexemes: Vec<Lexeme>,
    pub notes: Vec<Note>,
}

impl Draft {
    pub fn note(&mut self, note: Note) {
        note.add_to(&mut self.notes);
    }

    pub fn rub_out(&mut self, span: Span) {
        span.overwrite(&mut self.text, "");
        self.lexemes = lex(&self.text);
    }

    pub fn of(&self, lexeme: Lexeme) -> &str {
        lexeme.span.of(&self.text)
    }

    pub fn has_equals(&self) -> bool {
        self.lexemes.iter().any(|lexeme| lexeme.kind == LexemeKind::Equals)
    }

    /// The index of the bracket that closes the one at `open`.
    pub fn closing(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        (open..self.lexemes.len()).find(|&index| {
            match self.lexemes[index].kind {
                LexemeKind::Open(_) => depth += 1,
                LexemeKind::Close(_) => depth -= 1,
                _ => {}
            }
            depth == 0
        })
    }

    pub fn lexed(&self) -> Lexed<'_> {
        Lexed { text: &self.text, lexemes: &self.lexemes }
    }
}
