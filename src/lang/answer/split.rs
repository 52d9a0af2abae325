//! Cutting a line into chains, each of which is one or more sides with `=` between them.

use super::{Puzzle, number};
use crate::lang::{
    diagnostic::Span,
    operator::Operator,
    syntax::{Lexeme, LexemeKind, lex},
};

/// Words that may come between two answers, or two steps.
pub(crate) const CONNECTIVES: &str = "also and finally maybe next or so then";

/// The chains of a typed `text`, which may have several lines. Blank sides are left out, and a
/// line that starts with `=` goes on from the line above.
pub(crate) fn chains(text: &str, puzzle: Puzzle) -> Vec<Vec<Span>> {
    let (mut all, mut start) = (Vec::<Vec<Span>>::new(), 0);
    for text in text.split('\n') {
        let lexemes = lex(text);
        let mut goes_on = lexemes.first().is_some_and(|first| first.kind == LexemeKind::Equals);
        // What follows a `#` is a comment.
        let line = Lexed { text: text.split('#').next().unwrap_or(text), lexemes: &lexemes };
        for mut chain in line.chains(puzzle, |_, _| None) {
            chain.retain(|side| !side.range().is_empty());
            chain.iter_mut().for_each(|side| *side = side.shifted(start));
            match all.last_mut().filter(|_| std::mem::take(&mut goes_on)) {
                Some(above) => above.extend(chain),
                None if chain.is_empty() => {}
                None => all.push(chain),
            }
        }
        start += text.len() + 1;
    }
    all
}

/// One line and its lexemes.
#[derive(Clone, Copy)]
pub(crate) struct Lexed<'a> {
    pub text: &'a str,
    pub lexemes: &'a [Lexeme],
}

impl<'a> Lexed<'a> {
    /// The chains of `1 = 44/44, 2 = 4/4+4/4` or `8 = 4+4 or 4*√4`. There is at least one.
    ///
    /// A side without a separator is offered to `halve`, with the next side if it has an `=` at
    /// both ends.
    pub fn chains(
        self,
        puzzle: Puzzle,
        mut halve: impl FnMut(Span, Option<Span>) -> Option<Vec<Span>>,
    ) -> Vec<Vec<Span>> {
        let sides = self.sides();
        let (mut chains, mut chain) = (Vec::new(), Vec::new());
        for (index, &side) in sides.iter().enumerate() {
            let (has_before, next) = (index > 0, sides.get(index + 1).copied());
            let pieces = self
                .at_separators(side, [has_before, next.is_some()], puzzle)
                .or_else(|| halve(side, next.filter(|_| has_before)));
            for (index, &piece) in pieces.as_deref().unwrap_or(&[side]).iter().enumerate() {
                if index > 0 {
                    chains.push(std::mem::take(&mut chain));
                }
                chain.push(piece);
            }
        }
        chains.push(chain);
        chains
    }

    /// The stretches between the `=` signs.
    pub fn sides(self) -> Vec<Span> {
        // The `!=` of `2 != 2` is left in its side, where it is refused. `4!=24` is a claim.
        let is_unequal = |equals: Lexeme| {
            self.text[..equals.span.start].strip_suffix('!').is_some_and(|it| it.ends_with(' '))
        };
        self.split(Span::new(0, self.text.len()), |one| {
            one.kind == LexemeKind::Equals && !is_unequal(one)
        })
    }

    /// `span` without the spaces, or LaTeX's dollars, at its ends.
    pub fn trimmed(self, span: Span) -> Span {
        let text = span.of(self.text);
        let is_space = |c: char| c.is_whitespace() || c == '\0' || c == '$';
        let start = span.end - text.trim_start_matches(is_space).len();
        Span::new(start, start + text.trim_matches(is_space).len())
    }

    fn within(self, span: Span) -> &'a [Lexeme] {
        let before = |at: usize| self.lexemes.partition_point(|lexeme| lexeme.span.start < at);
        &self.lexemes[before(span.start)..before(span.end)]
    }

    /// The stretches of `whole` between the lexemes that `is_cut` picks.
    fn split(self, whole: Span, is_cut: impl Fn(Lexeme) -> bool) -> Vec<Span> {
        let cuts = self.within(whole).iter().filter(|one| is_cut(**one)).map(|one| one.span);
        let mut start = whole.start;
        let piece =
            |cut: Span| self.trimmed(Span::new(std::mem::replace(&mut start, cut.end), cut.start));
        cuts.chain([Span::new(whole.end, whole.end)]).map(piece).collect()
    }

    /// Whether the lexeme `one`, which lies in `side`, may end an equation.
    fn is_separator(self, one: Lexeme, side: Span, follows_equals: bool, puzzle: Puzzle) -> bool {
        match one.kind {
            LexemeKind::Comma => {
                let (before, after) =
                    (Span::new(side.start, one.span.start), &self.text[one.span.end..]);
                // `15,9×1` is neither RPN nor one number, as `4,4+` and `23,850` are.
                let ends_result = || {
                    number::read(before.of(self.text)).is_some()
                        && after.bytes().take_while(u8::is_ascii_digit).count() != 3
                        && puzzle.parse(side.of(self.text)).is_none()
                        && puzzle
                            .parse(Span::new(one.span.end, side.end).of(self.text))
                            .is_some_and(|it| it.root() > 0)
                };
                after.starts_with(' ') && !self.is_in_brackets(one, side)
                    || follows_equals && ends_result()
            }
            LexemeKind::Word => {
                let text = one.span.of(self.text);
                CONNECTIVES.split(' ').any(|word| word.eq_ignore_ascii_case(text))
                    && !Operator::from_word(text).is_some_and(|it| puzzle.rules.allows(it))
            }
            LexemeKind::Sign(Operator::Or) => {
                one.span.of(self.text) == "|" && !puzzle.rules.allows(Operator::Or)
            }
            LexemeKind::Unknown => one.span.of(self.text) == ";",
            _ => false,
        }
    }

    /// Whether `comma` stands in brackets, as that of `root(4, 16)` does.
    fn is_in_brackets(self, comma: Lexeme, side: Span) -> bool {
        const LOOK_BACK: usize = 64;
        let mut depth = 0;
        self.within(Span::new(side.start, comma.span.start)).iter().rev().take(LOOK_BACK).any(
            |one| {
                match one.kind {
                    LexemeKind::Open(_) => depth += 1,
                    LexemeKind::Close(_) => depth -= 1,
                    _ => {}
                }
                depth > 0
            },
        )
    }

    /// The pieces of `side`, if each stands on its own. `has_equals` tells of its two ends.
    fn at_separators(self, side: Span, has_equals: [bool; 2], puzzle: Puzzle) -> Option<Vec<Span>> {
        let is_cut = |one: Lexeme| self.is_separator(one, side, has_equals[0], puzzle);
        self.within(side).iter().find(|one| is_cut(**one))?;
        let mut pieces = self.split(side, is_cut);
        let text = |piece: &Span| piece.of(self.text).trim_end_matches('.');
        // A blank after an `=` is a target that was not attempted.
        let blank = pieces[0];
        pieces.retain(|piece| !text(piece).is_empty() || has_equals[0] && *piece == blank);
        let is_number =
            [pieces.first()?, pieces.last()?].map(|end| number::read(text(end)).is_some());
        let stands_alone = |(index, piece): (usize, &Span)| {
            let at_equals = [index == 0, index + 1 == pieces.len()];
            let is_blank = !text(piece).contains(char::is_numeric);
            (0..2).any(|end| at_equals[end] && has_equals[end] && (is_number[end] || is_blank))
                || puzzle.parse(text(piece)).is_some_and(|expr| expr.root() > 0)
        };
        let is_between_claims = has_equals == [true; 2] && is_number.contains(&true);
        let is_cut =
            pieces.len() > 1 && (is_between_claims || pieces.iter().enumerate().all(stands_alone));
        is_cut.then_some(pieces)
    }
}
