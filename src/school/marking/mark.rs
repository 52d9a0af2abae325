//! The mark for one answer.

use std::fmt;

use super::{
    slip::{Diagnosis, Slip, SlipFinder},
    words::is_spelt_out,
};
use crate::lang::{
    answer::{Answer, Puzzle, Remark, Working},
    budget::Budget,
    diagnostic::{Diagnostic, ErrorKind, Message},
    eval::{Evaluation, check_answer, evaluate, trace},
    number::{Number, Rational},
    operator::Operator,
    rules::RuleSet,
    syntax::{Expr, Notation, Reader, Reading, SyntaxError},
};

/// What marking found an answer to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It keeps to the rules, and was proved to make its target.
    Correct,
    /// It keeps to the rules, and was proved to make something else, or to have no value.
    WrongValue,
    /// It uses something that the rules forbid, whatever its value.
    BreaksRules,
    /// It is not an expression.
    Unreadable,
    /// It could be proved neither right nor wrong, within the limits on work and time.
    Undecided,
}

impl Verdict {
    fn of(error: &Diagnostic) -> Self {
        match error.kind() {
            ErrorKind::Syntax => Self::Unreadable,
            ErrorKind::Rule => Self::BreaksRules,
            ErrorKind::Claim | ErrorKind::Domain => Self::WrongValue,
            _ => Self::Undecided,
        }
    }
}

/// As in JSON: `correct`, `wrong-value`, `breaks-rules`, `unreadable` or `undecided`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Correct => "correct",
            Self::WrongValue => "wrong-value",
            Self::BreaksRules => "breaks-rules",
            Self::Unreadable => "unreadable",
            Self::Undecided => "undecided",
        })
    }
}

/// A verdict on one answer, with the feedback that goes with it.
#[derive(Clone, Debug)]
pub struct Mark {
    verdict: Verdict,
    expr: Option<Expr>,
    value: Option<Number>,
    notes: Vec<Message>,
    diagnostic: Option<Diagnostic>,
    notation: Option<Notation>,
    diagnosis: Option<Diagnosis>,
    false_step: Option<Diagnostic>,
}

impl Mark {
    /// The mark for `answer`, as an answer for `target`. A false step is one of its notes.
    pub(crate) fn of(answer: &Answer, target: &Rational, puzzle: Puzzle) -> Self {
        let notes = answer.notes.iter().cloned().chain(answer.remarks.iter().map(Remark::message));
        let (expr, Puzzle { rules, budget, .. }) = (answer.expr.clone(), puzzle);
        let mark = mark_expr(expr, answer.notation, notes.collect(), target, rules, budget);
        Self { false_step: answer.false_step(), ..mark.explained(|error| answer.locate(error)) }
    }

    /// The mark for a pupil who can still try again, and so must mend a false step even in a right
    /// answer.
    pub(crate) fn for_another_try(self) -> Self {
        match self {
            Self { verdict: Verdict::Correct, false_step: Some(fault), .. } => {
                Self::from_check(Err(fault))
            }
            mark => mark,
        }
    }

    /// The mark for a `text` that could not be read.
    pub(crate) fn unread(error: Diagnostic, text: &str) -> Self {
        Self::unreadable(without_names(error, text))
    }

    pub(super) fn unreadable(error: Diagnostic) -> Self {
        Self { verdict: Verdict::Unreadable, ..Self::from_check(Err(error)) }
    }

    /// The mark for a reply that is no expression, from the result of checking it.
    pub(crate) fn from_check(result: Result<(), Diagnostic>) -> Self {
        Self {
            verdict: result.as_ref().err().map_or(Verdict::Correct, Verdict::of),
            expr: None,
            value: None,
            notes: Vec::new(),
            diagnostic: result.err(),
            notation: None,
            diagnosis: None,
            false_step: None,
        }
    }

    pub(crate) fn with_value(self, value: Number) -> Self {
        Self { value: Some(value), ..self }
    }

    /// Names the slip in a wrong reply. `cause` becomes the help.
    pub(crate) fn with_slip(self, slip: Slip, cause: impl Into<Message>) -> Self {
        let cause = cause.into();
        let mark = self.explained(|error| error.with_help(&cause));
        Self { diagnosis: Some(Diagnosis::new(slip, cause)), ..mark }
    }

    /// Changes the diagnostic, if there is one.
    pub(crate) fn explained(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        Self { diagnostic: self.diagnostic.map(change), ..self }
    }

    /// Whether the answer is right, and if not, in what way.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// What the answer really makes, even if it breaks the rules.
    pub fn value(&self) -> Option<&Number> {
        self.value.as_ref()
    }

    /// Why the answer is not correct. Its help explains the slip, if one was found.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        self.diagnostic.as_ref()
    }

    /// What to try, in words that never give the answer away.
    pub(crate) fn advice(&self) -> Option<Message> {
        // For a wrong value with no slip, the help is a command, which not every pupil has.
        let error = self
            .diagnostic
            .as_ref()
            .filter(|error| error.remedy().is_none() || error.kind() != ErrorKind::Claim);
        match &self.diagnosis {
            Some(diagnosis) => Some(diagnosis.cause.clone()),
            None => error?.advice().cloned(),
        }
    }

    /// The kind of slip that a wrong answer shows.
    pub fn slip(&self) -> Option<Slip> {
        self.diagnosis.as_ref().map(|diagnosis| diagnosis.slip)
    }

    pub(crate) fn diagnosis(&self) -> Option<&Diagnosis> {
        self.diagnosis.as_ref()
    }

    /// `None` if it could not be read.
    pub(crate) fn notation(&self) -> Option<Notation> {
        self.notation
    }

    pub(crate) fn expr(&self) -> Option<&Expr> {
        self.expr.as_ref()
    }

    /// An answer that keeps to the rules but makes another whole number or fraction, and that value.
    pub(crate) fn valid_miss(&self) -> Option<(&Rational, &Expr)> {
        let value = self.value.as_ref().filter(|_| self.verdict == Verdict::WrongValue)?;
        value.as_rational().zip(self.expr.as_ref())
    }

    /// How doubtful spellings were read, and whether the rules' tolerance was needed.
    pub(crate) fn notes(&self) -> &[Message] {
        &self.notes
    }
}

/// Marks the expression `text` as an answer for `target`. Spans point into `text`.
///
/// When `budget` stops the work, the verdict is [`Verdict::Undecided`] and the diagnostic says why.
pub(crate) fn mark(
    text: &str,
    target: &Rational,
    rules: &RuleSet,
    reader: &Reader<'_>,
    budget: &Budget,
) -> Mark {
    match reader.expression(text) {
        Ok(Reading { expr, notation, notes, .. }) => {
            mark_expr(expr, notation, notes, target, rules, budget)
        }
        Err(error) => Mark::unread(error, text),
    }
}

/// As [`mark`], for a `text` that may name its target or be written in steps.
pub(crate) fn mark_answer(text: &str, target: &Rational, puzzle: Puzzle) -> Mark {
    match Working::default().read(text, Some(target), puzzle) {
        Ok(answer) => Mark::of(&answer, target, puzzle),
        Err(error) => Mark::unread(error, text),
    }
}

/// Judges an answer that chooses its own target. If it misses what it claims, the help names the slip.
pub(crate) fn judge_with_advice(answer: &Answer, puzzle: Puzzle) -> Result<Evaluation, Diagnostic> {
    answer.judge(puzzle).map_err(|error| advised(error, answer, puzzle))
}

/// `error`, which `answer` was refused with, and the slip behind it if one is found.
pub(crate) fn advised(error: Diagnostic, answer: &Answer, puzzle: Puzzle) -> Diagnostic {
    let claimed = answer.claimed.as_ref().filter(|_| error.kind() == ErrorKind::Claim);
    let target =
        claimed.and_then(|it| evaluate(it, &RuleSet::unrestricted(), puzzle.budget).ok()?.made());
    let mark = target.map(|target| Mark::of(answer, &target, puzzle));
    // The writer chose the target, so it is no news that the answer would do for another.
    let mark = mark.filter(|mark| {
        mark.slip().is_some_and(|it| !matches!(it, Slip::OtherTarget | Slip::Close))
    });
    let (Some(advice), remedy) = (mark.and_then(|mark| mark.advice()), error.remedy()) else {
        return error;
    };
    remedy.into_iter().fold(error.with_help(advice), Diagnostic::with_remedy)
}

/// An answer can define no name, `four` is no misspelling of `floor`, and `over` is no stack word.
fn without_names(error: Diagnostic, text: &str) -> Diagnostic {
    let word = error.span().and_then(|span| text.get(span)).unwrap_or_default();
    let is_unknown = matches!(error.syntax_error(), Some(SyntaxError::UnknownWord { .. }));
    let is_english = is_spelt_out(word) && Operator::from_word(word).is_none();
    if is_english || is_unknown && error.spelling().is_none() {
        error.with_help(
            "write the answer in digits and signs, and put any remark in brackets after it",
        )
    } else {
        error
    }
}

fn mark_expr(
    expr: Expr,
    notation: Notation,
    mut notes: Vec<Message>,
    target: &Rational,
    rules: &RuleSet,
    budget: &Budget,
) -> Mark {
    let rules = &*match rules.for_target(target) {
        Ok(rules) => rules,
        Err(error) => {
            let (verdict, expr, notation) = (Verdict::BreaksRules, Some(expr), Some(notation));
            return Mark { verdict, expr, notation, notes, ..Mark::unreadable(error) };
        }
    };
    let target = Number::rational(target.clone());
    let result = evaluate(&expr, rules, budget);
    let claim = match &result {
        Ok(result) => check_answer(&expr, result, &target, budget),
        Err(error) => Err(disproof(error, &expr, &target, rules, budget).unwrap_or(error.clone())),
    };
    let makes_target = claim.is_ok();
    let result = result.ok();
    let tolerated = result.as_ref().and_then(|result| result.tolerance_note(rules));
    notes.extend(tolerated);
    let value = result.map(|result| result.value);
    let Err(error) = rules.check(&expr).and(claim) else {
        let (verdict, expr) = (Verdict::Correct, Some(expr));
        return Mark {
            verdict,
            expr,
            value,
            notes,
            diagnostic: None,
            notation: Some(notation),
            diagnosis: None,
            false_step: None,
        };
    };
    let verdict = Verdict::of(&error);
    let finder =
        SlipFinder { expr: &expr, notation, value: value.as_ref(), target: &target, rules };
    let diagnosis = match verdict {
        Verdict::BreaksRules => finder.broken_rule(makes_target),
        Verdict::WrongValue => finder.wrong_value(),
        _ => None,
    };
    let error = match &diagnosis {
        Some(diagnosis) => error.with_help(diagnosis.in_full(&target)),
        // Help that is set again loses its remedy: a pupil cannot change the rules.
        None if verdict == Verdict::BreaksRules => {
            error.advice().into_iter().fold(error.clone(), Diagnostic::with_help)
        }
        None => error,
    };
    Mark {
        verdict,
        expr: Some(expr),
        value,
        notes,
        diagnostic: Some(error),
        notation: Some(notation),
        diagnosis,
        false_step: None,
    }
}

/// A value that is too long to write out, such as `((4!)!)!`, can still be proved wrong.
fn disproof(
    error: &Diagnostic,
    expr: &Expr,
    target: &Number,
    rules: &RuleSet,
    budget: &Budget,
) -> Option<Diagnostic> {
    if error.kind() != ErrorKind::Limit || rules.tolerance.is_some() {
        return None;
    }
    let (mut values, None) = trace(expr, rules, budget) else { return None };
    let unsettled = Evaluation { value: values.pop()?, counts_as: None };
    let error = check_answer(expr, &unsettled, target, budget).err()?;
    (error.kind() == ErrorKind::Claim).then_some(error)
}

#[cfg(test)]
mod tests;
