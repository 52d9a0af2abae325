//! The sides of a chain of `=`: which is the target, which are answers, and which only working.

use super::{Finder, draft::Draft, prose};
use crate::{
    diagnostic::{Span, excerpt},
    eval::trace,
    marking::{
        answer::{Answer, Choice},
        target,
    },
    number::{Number, Rational},
    operator::Operator,
    syntax::{Expr, Item, Lexeme, LexemeKind as Kind, Notation},
};

/// How much a side looks like a target, most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plainness {
    Number,
    /// `3/2` or `4 (4)`, which may be an answer as well.
    Ambiguous,
}

/// What is known of the target before a chain is read.
#[derive(Clone, Copy)]
pub(super) enum Known<'a> {
    Nothing,
    /// The number in front, which may only count the items of a list.
    Label(&'a Rational),
    /// The target of a table's row or column.
    Given(&'a Rational),
}

impl Finder<'_> {
    fn as_target(&self, side: &str) -> Option<(Plainness, Rational)> {
        if let Some((number, level)) = target::read_levelled(side) {
            let is_product = self.can_spend(level);
            return Some((
                if is_product { Plainness::Ambiguous } else { Plainness::Number },
                number,
            ));
        }
        let number = target::read(unpunctuated(side))?;
        Some((if side.contains('/') { Plainness::Ambiguous } else { Plainness::Number }, number))
    }

    /// Puts `;` for the `and`, `|` or `/` of `1 = 44/44 and 2 = 4/4+4/4`.
    pub(super) fn part_claims(&self, draft: &mut Draft) {
        for sides in draft.sides().windows(3) {
            let parts = |one: &&Lexeme| self.parts_claims(draft, **one, sides[1], sides[2]);
            // Only a target comes between such a sign and one end of its side.
            let within = draft.within(sides[1]);
            let ends = [within.get(1), within.iter().nth_back(1)];
            let found = ends.into_iter().flatten().find(parts).copied();
            if let Some(sign) = found {
                let note = format!("`{}` was read as coming between two answers", draft.of(sign));
                draft.choose(Choice::Likely(note));
                draft.overwrite(sign.span, ";");
            }
        }
    }

    /// Whether `sign`, within `side`, can be no operator of an answer under the rules.
    fn parts_claims(&self, draft: &Draft, sign: Lexeme, side: Span, next: Span) -> bool {
        let before = Span::new(side.start, sign.span.start).of(&draft.text);
        let after = Span::new(sign.span.end, side.end).of(&draft.text);
        let is_operator = match draft.of(sign).to_ascii_lowercase().as_str() {
            "also" | "then" => false,
            "and" => self.rules.allows(Operator::And),
            "|" => self.rules.allows(Operator::Or),
            "/" if !sign.touches && prose::looks_worked(next.of(&draft.text)) => {
                !self.can_spend(before)
                    || target::read_number(after).is_none()
                    || self.can_spend(after)
            }
            _ => true,
        };
        !is_operator && before.contains(char::is_numeric) && prose::starts_with_value(after)
    }

    /// The target of `44/4 - 4 = 7!`, where the value shows that the `!` is only glee.
    fn exclaimed(&self, answer: &str, result: &str) -> Option<(Plainness, Rational)> {
        let number = target::read_number(result.strip_suffix('!')?.trim_end_matches('!'))?;
        let (_, values) = self.traced(answer)?;
        (values.last()?.as_rational() == Some(&number)).then_some((Plainness::Number, number))
    }

    /// The expression in `text`, and the values of its parts as far as they can be had.
    fn traced(&self, text: &str) -> Option<(Expr, Vec<Number>)> {
        let expr = self.reader.expression(text).ok()?.expr;
        let (values, _) = trace(&expr, self.rules, self.budget);
        Some((expr, values))
    }

    /// Splits `1 = 44/44, 2 = 4/4+4/4` into its chains.
    pub(super) fn chains(&self, draft: &Draft, sides: &[Span]) -> Vec<Vec<Span>> {
        let (mut chains, mut chain) = (Vec::new(), Vec::new());
        for (index, &side) in sides.iter().enumerate() {
            let is_inner = index > 0 && index + 1 < sides.len();
            match is_inner.then(|| self.seam(draft, side)).flatten() {
                Some([end, start]) => {
                    chain.push(end);
                    chains.push(std::mem::replace(&mut chain, vec![start]));
                }
                None => chain.push(side),
            }
        }
        chains.push(chain);
        chains
    }

    /// The halves of a side that ends one chain and starts another. One half is a target.
    fn seam(&self, draft: &Draft, side: Span) -> Option<[Span; 2]> {
        let text = side.of(&draft.text);
        let is_gap = |c: char| c.is_whitespace() || c == ';';
        let halves = |at: usize| {
            [Span::new(side.start, side.start + at), Span::new(side.start + at, side.end)]
                .map(|half| draft.trimmed(half))
        };
        let after = |(at, gap): (usize, &str)| at + gap.len();
        let last = halves(text.rmatch_indices(is_gap).map(after).next()?);
        let first = halves(text.match_indices(is_gap).map(after).next()?);
        let is_target = |half: Span| self.as_target(half.of(&draft.text)).is_some();
        let is_whole = |half: Span| {
            let text = half.of(&draft.text).trim_end_matches([',', ';']);
            prose::is_blank(text) || self.can_read(text)
        };
        let seams = [
            (is_target(first[0]) && is_whole(first[1])).then_some(first),
            (is_target(last[1]) && is_whole(last[0])).then_some(last),
        ];
        let gap = |[end, start]: &[Span; 2]| {
            (end.of(&draft.text).ends_with([',', ';']), start.start - end.end)
        };
        seams.into_iter().flatten().max_by_key(gap).filter(|_| !self.can_read(text))
    }

    /// The answers in one chain. There is at least one, though it may be blank.
    pub(super) fn answers(&self, draft: &mut Draft, chain: &[Span], known: Known) -> Vec<Answer> {
        let written = chain.iter().filter(|side| !prose::is_blank(side.of(&draft.text)));
        let mut sides: Vec<_> =
            written.map(|&side| (side, self.as_target(side.of(&draft.text)))).collect();
        if let [(answer, None), .., (result, plain @ None)] = &mut sides[..] {
            *plain = self.exclaimed(answer.of(&draft.text), result.of(&draft.text));
        }
        let plainest = (sides.iter().enumerate())
            .filter_map(|(index, (_, plain))| Some((plain.as_ref()?.0, index)))
            .min();
        let named = match (known, plainest) {
            (Known::Nothing | Known::Label(_), Some((Plainness::Number, index)))
                if sides.len() > 1 =>
            {
                Some(index)
            }
            (Known::Nothing, Some((plainness, index)))
                if plainness == Plainness::Number || sides.len() > 1 =>
            {
                Some(index)
            }
            _ => None,
        };
        let named = named.and_then(|index| sides.remove(index).1).map(|(_, target)| target);
        let target = match known {
            Known::Nothing => named,
            Known::Given(target) => Some(target.clone()),
            Known::Label(label) => {
                if named.as_ref().is_some_and(|named| named != label) {
                    let note = "the number in front was read as a list's, and not as the target";
                    draft.choose(Choice::Doubtful(note.to_owned()));
                }
                named.or_else(|| Some(label.clone()))
            }
        };
        let expressions = self.without_working(draft, &sides, target.as_ref());
        if expressions.is_empty() {
            return vec![draft.answer(Span::default(), target)];
        }
        let mut answers = Vec::with_capacity(expressions.len());
        for expression in expressions {
            for alternative in self.alternatives(draft, expression) {
                let span = self.without_full_stop(draft, alternative);
                answers.push(draft.answer(span, target.clone()));
            }
        }
        answers
    }

    /// Leaves out the `11 - 4` and the last `7` of `7 = 44/4 - 4 = 11 - 4 = 7`.
    fn without_working(
        &self,
        draft: &mut Draft,
        sides: &[(Span, Option<(Plainness, Rational)>)],
        target: Option<&Rational>,
    ) -> Vec<Span> {
        let is_number = |plain: &Option<_>| matches!(plain, Some((Plainness::Number, _)));
        let Some(&(first, _)) = sides.iter().find(|(_, plain)| !is_number(plain)).or(sides.last())
        else {
            return Vec::new();
        };
        let mut kept = vec![first];
        for (side, plain) in sides.iter().filter(|(side, _)| *side != first) {
            let text = side.of(&draft.text);
            if is_number(plain) && plain.as_ref().map(|(_, number)| number) == target {
                continue;
            }
            if is_number(plain) || self.is_working(unpunctuated(text), first.of(&draft.text)) {
                let note = format!("`{}` was read as working, and not marked", excerpt(text));
                draft.choose(Choice::Doubtful(note));
            } else {
                kept.push(*side);
            }
        }
        kept
    }

    /// Whether `step` has numbers that the puzzle lacks, and either has fewer numbers than `answer`,
    /// as even faulty working does, or takes each from a part of it.
    fn is_working(&self, step: &str, answer: &str) -> bool {
        let is_foreign = |item: &Item| matches!(item, Item::Literal(literal) if !self.can_spend(&literal.to_string()));
        let has_foreign =
            self.reader.expression(step).is_ok_and(|read| read.expr.items().any(is_foreign));
        let Some(((step, values), (answer, parts))) =
            has_foreign.then(|| self.traced(step).zip(self.traced(answer))).flatten()
        else {
            return false;
        };
        let is_part =
            |value: &Number| parts.iter().any(|part| part.as_rational() == value.as_rational());
        step.literals().count() < answer.literals().count()
            || step.items().zip(&values).all(|(item, value)| !is_foreign(item) || is_part(value))
    }

    /// Splits `4+4 or 4*√4`, where the rules have no such operator, and `4+4; 4*√4`.
    fn alternatives(&self, draft: &mut Draft, side: Span) -> Vec<Span> {
        let is_or = |one: &Lexeme| draft.of(*one).eq_ignore_ascii_case("or");
        let is_cut = |one: &&Lexeme| match one.kind {
            Kind::Word => is_or(one) && !self.rules.allows(Operator::Or),
            Kind::Comma => draft.text[one.span.end..].starts_with(' '),
            _ => draft.of(**one) == ";",
        };
        let lexemes = draft.within(side);
        if !lexemes.iter().any(|one| is_cut(&one)) {
            return vec![side];
        }
        let pieces = draft.split(side, lexemes.iter().filter(is_cut).map(|one| one.span));
        let is_answer = |piece: &Span| {
            let text = piece.of(&draft.text);
            prose::looks_worked(text) && self.can_read(text.trim_end_matches('.'))
        };
        if !pieces.iter().all(is_answer) {
            return vec![side];
        }
        if lexemes.iter().any(is_or) {
            let note = "`or` was read as coming between two answers, and not as an operator";
            draft.choose(Choice::Likely(note.to_owned()));
        }
        pieces
    }

    /// Leaves off the punctuation of a sentence. In compact RPN, a last `.` is a decimal point.
    fn without_full_stop(&self, draft: &mut Draft, side: Span) -> Span {
        let text = side.of(&draft.text).trim_end_matches([',', ';', '?', '。', ' ']);
        let mut kept = text.len();
        if let Some(body) = text.strip_suffix('.').filter(|body| !body.ends_with('.')) {
            let is_infix =
                || self.reader.expression(body).is_ok_and(|read| read.notation == Notation::Infix);
            if !self.can_read(text) {
                kept = body.len();
            } else if is_infix() {
                kept = body.len();
                let note = "the last `.` was read as a full stop, and not as RPN's decimal point";
                draft.choose(Choice::Likely(note.to_owned()));
            }
        }
        draft.trimmed(Span::new(side.start, side.start + kept))
    }
}

/// `side` without the comma, semicolon or full stop that ends its clause.
fn unpunctuated(side: &str) -> &str {
    let side = side.trim_end_matches([',', ';']);
    side.strip_suffix('.').filter(|body| !body.ends_with('.')).unwrap_or(side)
}
