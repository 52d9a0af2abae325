//! A line from which all that is no part of an answer is rubbed out.
//!
//! What is rubbed out becomes spaces, byte for byte, so spans still point into the line as typed.

use crate::{
    lang::{
        diagnostic::Span,
        syntax::{Lexeme, LexemeKind as Kind, lex},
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

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    pub fn has_equals(&self) -> bool {
        self.lexemes.iter().any(|lexeme| lexeme.kind == Kind::Equals)
    }

    /// The index of the bracket that closes the one at `open`.
    pub fn closing(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        (open..self.lexemes.len()).find(|&index| {
            match self.lexemes[index].kind {
                Kind::Open(_) => depth += 1,
                Kind::Close(_) => depth -= 1,
                _ => {}
            }
            depth == 0
        })
    }

    /// The lexemes that lie in `span`.
    pub fn within(&self, span: Span) -> &[Lexeme] {
        let before = |at: usize| self.lexemes.partition_point(|lexeme| lexeme.span.start < at);
        &self.lexemes[before(span.start)..before(span.end)]
    }

    /// `span` without the spaces, or LaTeX's dollars, at its ends.
    pub fn trimmed(&self, span: Span) -> Span {
        let text = span.of(&self.text);
        let is_space = |c: char| c.is_whitespace() || c == '\0' || c == '$';
        let start = span.end - text.trim_start_matches(is_space).len();
        Span::new(start, start + text.trim_matches(is_space).len())
    }

    /// The stretches of `whole` between the lexemes that `is_cut` picks.
    pub fn split(&self, whole: Span, is_cut: impl Fn(Lexeme) -> bool) -> Vec<Span> {
        let cuts = self.within(whole).iter().filter(|one| is_cut(**one)).map(|one| one.span);
        let mut start = whole.start;
        let piece =
            |cut: Span| self.trimmed(Span::new(std::mem::replace(&mut start, cut.end), cut.start));
        cuts.chain([Span::new(whole.end, whole.end)]).map(piece).collect()
    }

    /// The stretches between the `=` signs.
    pub fn sides(&self) -> Vec<Span> {
        self.split(self.whole(), |one| one.kind == Kind::Equals)
    }
}
