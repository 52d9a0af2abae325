//! Judging the answers that were found. The search settles `impossible` and the nearest value.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use hashbrown::HashSet;
use rayon::prelude::*;

use crate::{
    lang::{
        diagnostic::{Diagnostic, ErrorKind, Message, Span, excerpt},
        number::{Abs, Number, Rational},
        sort::sort,
    },
    school::marking::{
        mark::{Mark, Verdict, mark},
        note::Note,
        puzzle::Puzzle,
        sheet::{Refusal, SheetAnswer},
        slip::Slip,
    },
    solve::search::{self, Solver},
};

/// What the reports need of a mark.
#[derive(Clone, Debug)]
pub(crate) struct MarkOutcome {
    pub verdict: Verdict,
    pub fault: Option<Box<Fault>>,
    /// `None` unless proved rational.
    pub value: Option<Box<Rational>>,
    pub notes: Box<[String]>,
}

/// What is wrong with an answer.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub diagnostic: Diagnostic,
    /// What the diagnostic points into.
    pub typed: Arc<str>,
    pub slip: Option<Slip>,
    /// What to try, in words that give no answer away.
    hint: Option<Message>,
    /// Whether the diagnostic's help holds a right answer.
    has_correction: bool,
}

impl Fault {
    /// What to try. A right answer is part of that only `with_correction`.
    pub fn advice(&self, with_correction: bool) -> Option<&Message> {
        if with_correction && self.has_correction {
            self.diagnostic.advice()
        } else {
            self.hint.as_ref()
        }
    }

    /// What is wrong and what to try, in one line.
    pub fn feedback(&self, with_correction: bool) -> String {
        let message = self.diagnostic.message();
        self.advice(with_correction)
            .map_or_else(|| message.to_owned(), |advice| format!("{message}; {advice}"))
    }
}

impl MarkOutcome {
    /// The spans of the mark's diagnostic point into `typed`.
    pub fn new(mark: &Mark, typed: &Arc<str>) -> Self {
        let fault = |diagnostic: &Diagnostic| {
            // An answer that was joined from steps has its own text.
            let joined = diagnostic.document().map(|joined| joined.text.as_str().into());
            Box::new(Fault {
                hint: mark.advice(),
                has_correction: mark.diagnosis().is_some(),
                diagnostic: diagnostic.clone(),
                typed: joined.unwrap_or_else(|| Arc::clone(typed)),
                slip: mark.slip(),
            })
        };
        Self {
            verdict: mark.verdict(),
            fault: mark.diagnostic().map(fault),
            value: mark.value().and_then(Number::as_rational).cloned().map(Box::new),
            notes: mark.notes().iter().map(ToString::to_string).collect(),
        }
    }

    fn add_notes<'a>(&mut self, notes: impl IntoIterator<Item = &'a Note>) {
        let is_said =
            |note: &&Note| self.verdict != Verdict::Correct || !note.is_settled_if_right();
        let notes: Vec<String> =
            notes.into_iter().filter(is_said).map(ToString::to_string).collect();
        if !notes.is_empty() {
            self.notes = [self.notes.to_vec(), notes].concat().into();
        }
    }
}

/// The outcome of each answer; `None` for a blank. The work is spread over rayon's threads.
pub(crate) fn mark_all(
    answers: &[&SheetAnswer],
    puzzle: Puzzle,
) -> Result<Vec<Option<MarkOutcome>>, Diagnostic> {
    const REPORT_EVERY: usize = 4_096;
    let repeated = mark_repeated(answers, puzzle);
    let judge_one = |(done, answer): (usize, &&SheetAnswer)| {
        if done.is_multiple_of(REPORT_EVERY) {
            puzzle.budget.report("marking", done as u64, answers.len() as u64);
        }
        let is_wanted = !answer.is_blank() && puzzle.budget.check().is_ok();
        let known = shared_part(answer).and_then(|part| repeated.get(&part));
        is_wanted.then(|| {
            puzzle.with_tiles(answer.tiles.as_deref(), |puzzle| marked(answer, known, puzzle))
        })
    };
    let mut outcomes: Vec<_> = answers.par_iter().enumerate().map(judge_one).collect();
    // One search serves all the answers that have the same tiles.
    let mut asked: BTreeMap<Option<Vec<u64>>, Vec<(&SheetAnswer, &mut MarkOutcome)>> =
        BTreeMap::new();
    for (answer, outcome) in answers.iter().zip(&mut outcomes) {
        let may_be_nearest = |one: &MarkOutcome| {
            puzzle.rules.nearest && one.verdict == Verdict::WrongValue && one.value.is_some()
        };
        if let Some(outcome) =
            outcome.as_mut().filter(|one| answer.is_impossible || may_be_nearest(one))
        {
            asked
                .entry(answer.tiles.as_ref().map(|tiles| tiles.pieces()))
                .or_default()
                .push((answer, outcome));
        }
    }
    for mut group in asked.into_values() {
        let tiles = group[0].0.tiles.as_deref();
        puzzle.with_tiles(tiles, |puzzle| search_for(&mut group, puzzle))?;
    }
    puzzle.budget.check()?;
    Ok(outcomes)
}

/// The target and the expression, where the mark depends on nothing else.
fn shared_part(answer: &SheetAnswer) -> Option<(&Rational, &str)> {
    let is_plain = answer.tiles.is_none() && answer.refusal.is_none() && !answer.is_blank();
    Some((answer.target.as_ref().filter(|_| is_plain)?, answer.expression()))
}

/// A class repeats itself, and finding a slip is slow, so what several wrote is marked once.
fn mark_repeated<'a>(
    answers: &[&'a SheetAnswer],
    puzzle: Puzzle,
) -> HashMap<(&'a Rational, &'a str), Mark> {
    let mut seen = HashSet::new();
    let parts = answers.iter().copied().filter_map(shared_part);
    let repeated: HashSet<_> = parts.filter(|part| !seen.insert(*part)).collect();
    let wanted = Vec::from_iter(repeated).into_par_iter().filter(|_| puzzle.budget.check().is_ok());
    let Puzzle { rules, reader, budget } = puzzle;
    wanted
        .map(|(target, text)| ((target, text), mark(text, target, rules, &reader, budget)))
        .collect()
}

fn span_of(answer: &SheetAnswer) -> Span {
    Span::new(answer.side.start, answer.side.start + answer.side.text.len())
}

fn marked(answer: &SheetAnswer, known: Option<&Mark>, puzzle: Puzzle) -> MarkOutcome {
    let mark = match (&answer.refusal, &answer.target) {
        (None, Some(target)) => {
            let afresh =
                || mark(&answer.side.text, target, puzzle.rules, &puzzle.reader, puzzle.budget);
            known.cloned().unwrap_or_else(afresh).explained(|error| {
                blaming_the_file(error, &answer.side.text).shifted(answer.side.start)
            })
        }
        (refusal, _) => {
            let refusal = refusal.as_deref().unwrap_or(&Refusal::NoTarget);
            Mark::unreadable(Diagnostic::from(refusal).at(span_of(answer), "here"))
        }
    };
    let mut outcome = MarkOutcome::new(&mark, &answer.side.typed);
    let in_thousands = answer
        .target
        .as_ref()
        .filter(|target| !target.is_int())
        .map(|target| target * Rational::from(1000));
    let has_thousands = in_thousands.is_some() && outcome.value.as_deref() == in_thousands.as_ref();
    outcome.add_notes(answer.notes.iter().chain(has_thousands.then_some(&Note::ThousandsPoint)));
    outcome
}

/// Names the damage, where saving the file has spoilt a sign.
fn blaming_the_file(error: Diagnostic, text: &str) -> Diagnostic {
    let mut characters =
        error.span().and_then(|span| text.get(span.start..)).unwrap_or_default().chars();
    match (characters.next(), characters.next()) {
        (Some('?'), Some('0'..='9' | '(' | '.' | '?')) => error.with_help(
            "a root sign becomes ? when a file is not saved as Unicode: save it as UTF-8, or write sqrt",
        ),
        (Some('Ã' | 'Â' | 'â'), _) => error.with_help(
            "this sign was garbled when the file was opened in the wrong encoding: use the original file",
        ),
        _ => error,
    }
}

/// Settles the answers whose verdict depends on whether their target can be made.
fn search_for(
    group: &mut [(&SheetAnswer, &mut MarkOutcome)],
    puzzle: Puzzle,
) -> Result<(), Diagnostic> {
    let mut targets: Vec<Rational> =
        group.iter().filter_map(|(answer, _)| answer.target.clone()).collect();
    sort(&mut targets);
    targets.dedup();
    let options = search::Options { nearest: puzzle.rules.nearest, ..search::Options::default() };
    let results = match Solver::new(puzzle.rules).solve(&targets, &options, puzzle.budget) {
        Ok(report) => report.finished().unwrap_or_default(),
        // Rules that leave nothing to search, such as those of a plain calculator, prove nothing.
        Err(error) if error.kind() == ErrorKind::Usage => Vec::new(),
        Err(error) => return Err(error),
    };
    for (answer, outcome) in group {
        let Some(target) = &answer.target else { continue };
        let result = targets.binary_search(target).ok().and_then(|at| results.get(at));
        let is_out_of_reach = matches!(result, Some(search::Outcome::Impossible { .. }));
        if answer.is_impossible {
            let way =
                result.and_then(search::Outcome::answer).map(|found| puzzle.print(&found.expr));
            **outcome = said_impossible(answer, target, way, is_out_of_reach);
        } else if let Some(nearest) =
            result.and_then(|result| result.nearest().first()).filter(|_| is_out_of_reach)
            && let Some(value) = &outcome.value
            && (&**value - target).abs() <= (&nearest.value - target).abs()
        {
            (outcome.verdict, outcome.fault) = (Verdict::Correct, None);
            outcome.add_notes([&Note::Nearest]);
        }
    }
    Ok(())
}

/// `way` makes the target, if the search found one.
fn said_impossible(
    answer: &SheetAnswer,
    target: &Rational,
    way: Option<String>,
    is_proved: bool,
) -> MarkOutcome {
    let (target, has_correction) = (excerpt(&target.to_string()), way.is_some());
    let (verdict, diagnostic) = match way {
        None if is_proved => (Verdict::Correct, None),
        Some(way) => {
            let error = Diagnostic::new(ErrorKind::Claim, format!("{target} can be made"));
            (Verdict::WrongValue, Some(error.with_help(format!("one way is {way}"))))
        }
        None => {
            let message = format!(
                "no way to make {target} was found, but it is not proved that there is none"
            );
            (Verdict::Undecided, Some(Diagnostic::new(ErrorKind::Undecided, message)))
        }
    };
    let fault = |error: Diagnostic| {
        let (diagnostic, typed) =
            (error.at(span_of(answer), "this says that it cannot"), Arc::clone(&answer.side.typed));
        Box::new(Fault { diagnostic, typed, slip: None, hint: None, has_correction })
    };
    let mut outcome =
        MarkOutcome { verdict, fault: diagnostic.map(fault), value: None, notes: Box::default() };
    outcome.add_notes(&answer.notes);
    outcome
}
