//! A line from which all that is no part of the answer is rubbed out.
//!
//! What is rubbed out becomes spaces, byte for byte, so spans still point into the line as typed.

use std::{ops::Range, sync::Arc};

use crate::{
    diagnostic::Span,
    marking::answer::{Answer, Choice},
    number::Rational,
    syntax::{Lexeme, LexemeKind as Kind, lex},
};

/// Signs and words that stand for `=` in a line that has none.
const LIKE_EQUALS: [&str; 10] =
    ["-->", "->", "→", "⇒", "⟶", "≈", r"\approx", " makes ", " equals ", " gives "];

const SMILES: [&str; 5] = [" :)", " :-)", " ;)", " :D", " :("];

pub(super) struct Draft {
    typed: Arc<str>,
    pub text: String,
    /// Always those of `text`.
    pub lexemes: Vec<Lexeme>,
    pub choices: Vec<Choice>,
}

impl Draft {
    /// Starts without quotes, comments, and the markup of Markdown and LaTeX.
    pub fn new(typed: &str) -> Self {
        let mut text = typed.to_owned();
        rub_out_markup(&mut text);
        if !text.contains(['=', '＝']) {
            let found = LIKE_EQUALS.iter().find_map(|sign| Some((text.find(sign)?, sign.len())));
            // At the very end, `->` is RPN.
            if let Some((at, length)) = found.filter(|(at, length)| at + length < text.len()) {
                text.replace_range(at..at + length, &format!("{:length$}", "="));
            }
        }
        Self { typed: typed.into(), lexemes: lex(&text), text, choices: Vec::new() }
    }

    pub fn rub_out(&mut self, span: Span) {
        rub_out(&mut self.text, span.range());
        self.lexemes = lex(&self.text);
    }

    pub fn of(&self, lexeme: Lexeme) -> &str {
        lexeme.span.of(&self.text)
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

    /// Rubs out the `\(` and `\)` round a whole claim.
    pub fn unwrap_claim(&mut self) {
        let opens = matches!(self.lexemes.first(), Some(Lexeme { kind: Kind::Open(_), .. }));
        let Some(close) = self.closing(0).filter(|_| opens) else { return };
        if self.lexemes[..close].iter().any(|lexeme| lexeme.kind == Kind::Equals) {
            for bracket in [self.lexemes[close].span, self.lexemes[0].span] {
                self.rub_out(bracket);
            }
        }
    }

    /// `span` without the spaces, or LaTeX's dollars, at its ends.
    pub fn trimmed(&self, span: Span) -> Span {
        let text = span.of(&self.text);
        let is_space = |c: char| c.is_whitespace() || c == '\0' || c == '$';
        let start = span.end - text.trim_start_matches(is_space).len();
        Span::new(start, start + text.trim_matches(is_space).len())
    }

    /// The stretches between the `=` signs.
    pub fn sides(&self) -> Vec<Span> {
        let signs = self.lexemes.iter().filter(|one| one.kind == Kind::Equals).map(|one| one.span);
        self.split(Span::new(0, self.text.len()), signs)
    }

    /// The stretches of `whole` between `cuts`.
    pub fn split(&self, whole: Span, cuts: impl Iterator<Item = Span>) -> Vec<Span> {
        let mut start = whole.start;
        let piece =
            |cut: Span| self.trimmed(Span::new(std::mem::replace(&mut start, cut.end), cut.start));
        cuts.chain([Span::new(whole.end, whole.end)]).map(piece).collect()
    }

    /// The lexemes that lie in `span`.
    pub fn within(&self, span: Span) -> &[Lexeme] {
        let before = |at: usize| self.lexemes.partition_point(|lexeme| lexeme.span.start < at);
        &self.lexemes[before(span.start)..before(span.end)]
    }

    pub fn answer(&self, span: Span, target: Option<Rational>) -> Answer {
        Answer {
            target,
            typed: Arc::clone(&self.typed),
            expression: span.of(&self.text).into(),
            start: span.start,
            choices: self.choices.clone(),
            ..Answer::default()
        }
    }
}

fn rub_out(text: &mut String, range: Range<usize>) {
    text.replace_range(range.clone(), &" ".repeat(range.len()));
}

fn rub_out_markup(text: &mut String) {
    let quotes = text.match_indices(['`', '"', '“', '”', '„', '«', '»']);
    let mut markup: Vec<_> = quotes.map(|(at, quote)| at..at + quote.len()).collect();
    for (marker, rubbed) in
        [(r"\item", 0..5), (r"\\", 0..2), ("&=", 0..1), ("=>", 1..2), (", and ", 2..5)]
    {
        markup.extend(text.match_indices(marker).map(|(at, _)| at + rubbed.start..at + rubbed.end));
    }
    markup.into_iter().for_each(|range| rub_out(text, range));

    // A `'` in front keeps a spreadsheet from taking a cell for a formula. `#7` is a number.
    let indent = text.len() - text.trim_start().len();
    if let Some(rest) = text[indent..].strip_prefix(['\'', '#'])
        && (text[indent..].starts_with('\'') || rest.starts_with(|c: char| c.is_ascii_digit()))
    {
        rub_out(text, indent..indent + 1);
    }
    // A tick is read as a root sign, but no root comes last.
    let kept = text.split('#').next().unwrap_or_default();
    let kept = kept.trim_end_matches(['✓', '✔', '\u{fe0f}', ' ', '\0']);
    let kept = SMILES.iter().find_map(|smile| kept.strip_suffix(smile)).unwrap_or(kept).len();
    rub_out(text, kept..text.len());
    rub_out_bold(text);
    rub_out_italics(text);
}

/// No expression begins with `*` or `_`, so one at each end of a line is emphasis.
fn rub_out_italics(text: &mut String) {
    let (start, end) = (text.len() - text.trim_start().len(), text.trim_end().len());
    let inside = |mark: char| text.trim().strip_prefix(mark)?.strip_suffix(mark);
    if ['*', '_'].into_iter().filter_map(inside).any(|inside| inside.starts_with(char::is_numeric))
    {
        rub_out(text, start..start + 1);
        rub_out(text, end - 1..end);
    }
}

/// `**` is bold where no power can stand: with no value before the first, or after the second.
fn rub_out_bold(text: &mut String) {
    let stars: Vec<usize> = text.match_indices("**").map(|(at, _)| at).collect();
    let mut opened = None;
    for at in stars {
        let (before, after) = (text[..at].trim_end(), &text[at + 2..]);
        let after_marker = before.ends_with(['.', '-']) && before.len() < at;
        let starts_side = before.ends_with(['=', ':']) || !before.contains(char::is_numeric);
        match opened {
            None if starts_side || after_marker => {
                opened = Some(at);
            }
            Some(open) if !after.starts_with(|c: char| c.is_numeric() || "(√-".contains(c)) => {
                rub_out(text, open..open + 2);
                rub_out(text, at..at + 2);
                opened = None;
            }
            _ => {}
        }
    }
}
