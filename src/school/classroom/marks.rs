//! Marking a class's papers, adding them to the assignment, and saying what that changed.

use std::{collections::HashMap, fmt, sync::Arc};

use rayon::prelude::*;

use super::{
    assignment::{Assignment, PupilSheet},
    marker::{Marker, Unmarked},
    papers::Papers,
    work::{MarkedAnswer, MarkedPaper},
};
use crate::{
    lang::{
        budget::Stop, diagnostic::Diagnostic, eval::evaluate, number::Rational, rules::RuleSet,
    },
    school::{
        marking::{
            Puzzle, Slip, Verdict,
            class::{Book, BookEntry, ClassPupil, MarkOutcome, SheetOrigin, Submission, mark_all},
        },
        teach::worksheet::Question,
    },
};

/// The marks of those who handed in this time.
#[derive(Default)]
pub(crate) struct Marks {
    /// By the number of the pupil's sheet.
    by_sheet: HashMap<u32, NewWork>,
}

#[derive(Default)]
struct NewWork {
    papers: Vec<MarkedPaper>,
    /// The answers of all those papers, with their feedback.
    entries: Vec<BookEntry>,
}

/// What adding a pupil's papers did to their mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MarkChange {
    pub sheet: u32,
    pub name: String,
    /// `None` if nothing had been handed in.
    pub before: Option<usize>,
    pub after: usize,
    pub out_of: usize,
    pub is_late: bool,
    /// Whether any paper was not there already.
    pub has_new_paper: bool,
    /// How many papers the pupil now has, whether or not they count.
    pub papers: usize,
}

impl MarkChange {
    /// Whether the pupil had a mark, and this bears on it.
    pub fn is_news(&self) -> bool {
        self.before.is_some_and(|before| self.has_new_paper || before != self.after)
    }
}

impl fmt::Display for MarkChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, after, out_of, .. } = self;
        match self.before {
            Some(before) if before == *after => {
                write!(f, "{name} has handed in again, and keeps {after}/{out_of}")
            }
            Some(before) => write!(f, "{name} goes from {before}/{out_of} to {after}/{out_of}"),
            None => write!(f, "{name} has {after}/{out_of}"),
        }?;
        f.write_str(if self.is_late { ", late" } else { "" })
    }
}

impl Marks {
    /// The work is spread over rayon's threads.
    pub fn of(
        papers: &Papers<'_>,
        assignment: &Assignment,
        puzzle: Puzzle<'_>,
    ) -> Result<Self, Diagnostic> {
        let markers = Vec::from_iter(assignment.sheets.iter().map(|it| Marker::new(it, puzzle)));
        let mut unmarked = Vec::new();
        for (&pupil, papers) in &papers.by_pupil {
            unmarked.extend(papers.iter().map(|paper| (pupil, markers[pupil].answers_in(paper))));
        }
        let all = || {
            unmarked
                .iter()
                .flat_map(|(pupil, answers)| answers.iter().map(|it| (&markers[*pupil], it)))
        };
        let judged = Vec::from_iter(all().filter_map(|(_, answer)| answer.judged));
        let mut judged = mark_all(&judged, puzzle)?.into_iter().flatten();
        let replies =
            all().filter(|(_, answer)| answer.judged.is_none()).flat_map(|(marker, answer)| {
                let texts = [Some(&*answer.text), answer.first_try].into_iter().flatten();
                texts.map(move |text| (marker, answer.label.as_ref(), text))
            });
        let mut others = mark_each_once(replies, puzzle)?.into_iter();

        let mut marks = Self::default();
        for (pupil, answers) in &unmarked {
            let work = marks.by_sheet.entry(assignment.sheets[*pupil].number).or_default();
            let mut paper = MarkedPaper::default();
            for Unmarked { origin, line, label, text, first_try, hints, judged: by_sheet } in
                answers
            {
                let outcome = if by_sheet.is_some() { judged.next() } else { others.next() };
                let Some(outcome) = outcome else { continue };
                let first = first_try.and_then(|_| others.next());
                paper.answers.push(MarkedAnswer {
                    slip: [Some(&outcome), first.as_ref()]
                        .into_iter()
                        .find_map(|it| it?.fault.as_ref()?.slip)
                        .or_else(|| Slip::from_key((*first_try)?)),
                    first_try: first_try.map(str::to_owned),
                    hints: *hints,
                    ..MarkedAnswer::new(label.clone(), text, outcome.verdict)
                });
                work.entries.push(markers[*pupil].entry(
                    origin,
                    *line,
                    label.clone(),
                    text,
                    outcome,
                ));
            }
            work.papers.push(paper);
        }
        Ok(marks)
    }

    /// Adds these papers to those that the assignment has. The best answer to each question counts,
    /// unless `counts` chooses one paper of each of these pupils.
    pub fn add_to(
        &self,
        assignment: &mut Assignment,
        is_late: bool,
        counts: Option<Submission>,
    ) -> Vec<MarkChange> {
        let add = |sheet: &mut PupilSheet| {
            let new = self.by_sheet.get(&sheet.number)?;
            let (before, known) = (sheet.score(), sheet.work.papers.len());
            let kept =
                |paper: &MarkedPaper| sheet.work.add(MarkedPaper { is_late, ..paper.clone() });
            let places = Vec::from_iter(new.papers.iter().map(kept));
            // A blank paper is never chosen over one with answers.
            let papers = &sheet.work.papers;
            let has_answers = |&place: &usize| !papers[place].answers.is_empty();
            let first =
                places.iter().copied().filter(has_answers).chain((0..known).filter(has_answers));
            let (first, last) = (first.min(), places.iter().copied().rfind(has_answers));
            sheet.work.choose(|place| match counts? {
                Submission::Best => Some(true),
                Submission::First => Some(place == first?),
                Submission::Last => Some(place == last?),
            });
            Some(MarkChange {
                sheet: sheet.number,
                name: sheet.pupil.name.clone(),
                before,
                after: sheet.score().unwrap_or(0),
                out_of: sheet.questions.len(),
                is_late: sheet.work.is_late(),
                has_new_paper: sheet.work.papers.len() > known,
                papers: sheet.work.papers.len(),
            })
        };
        assignment.sheets.iter_mut().filter_map(add).collect()
    }

    /// The report on every answer that counts in `assignment`, which is stored at `origin`. An
    /// answer that has just been marked is shown at the place where it was found.
    pub fn into_book<'a>(
        mut self,
        assignment: &Assignment,
        origin: &Arc<SheetOrigin>,
        puzzle: Puzzle<'a>,
    ) -> Result<Book<'a>, Diagnostic> {
        let (mut pupils, mut entries) = (Vec::new(), Vec::new());
        for sheet in assignment.expected() {
            let new =
                self.by_sheet.remove(&sheet.number).unwrap_or_default().entries.into_iter().rev();
            let mut new = HashMap::<_, _>::from_iter(
                new.map(|it| ((it.target.clone(), it.expression.clone()), it)),
            );
            let marker = Marker::new(sheet, puzzle);
            entries.extend(sheet.work.answers().map(|answer| {
                let found = new.remove(&(answer.label.clone(), answer.text.as_str().into()));
                let found = found.filter(|entry| entry.verdict() == Some(answer.verdict));
                found.unwrap_or_else(|| marker.stored_entry(answer, origin))
            }));
            let (name, targets) = (sheet.pupil.name.as_str().into(), sheet.labels().collect());
            pupils.push(ClassPupil { name, targets, handed_in: sheet.work.is_handed_in() });
            puzzle.budget.check()?;
        }
        let mut book = Book::for_class(pupils, entries, assignment.is_numbered(), puzzle.rules)?;
        book.title = Some(assignment.full_title());
        Ok(book)
    }
}

/// Each answer that counts on `sheet`, with its feedback.
pub(crate) fn feedback_on<'a>(
    sheet: &'a PupilSheet,
    origin: &Arc<SheetOrigin>,
    puzzle: Puzzle<'_>,
) -> Vec<(&'a MarkedAnswer, BookEntry)> {
    let marker = Marker::new(sheet, puzzle);
    sheet.work.answers().map(|answer| (answer, marker.stored_entry(answer, origin))).collect()
}

/// What the teacher says of an answer that is on paper.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize, ts_rs::TS)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Tick {
    Blank,
    Right,
    /// `wrote` may be empty. If it is not, it can show the pupil's slip.
    Wrong {
        wrote: String,
    },
}

impl PupilSheet {
    /// The teacher's tick for each question.
    pub fn ticks(&self) -> Vec<Tick> {
        let ticked = self.work.papers.iter().filter(|paper| paper.is_ticked);
        let tick = |label| {
            let mut answers = ticked.clone().flat_map(|paper| &paper.answers);
            match answers.find(|answer| answer.label.as_ref() == Some(&label)) {
                None => Tick::Blank,
                Some(answer) if answer.verdict == Verdict::Correct => Tick::Right,
                Some(answer) => Tick::Wrong { wrote: answer.text.clone() },
            }
        };
        self.labels().map(tick).collect()
    }

    /// Whether each question is right by what the pupil has typed; `None` if they have not tried it.
    pub fn typed_verdicts(&self) -> Vec<Option<bool>> {
        let typed = || self.work.counted().filter(|it| !it.is_ticked).flat_map(|it| &it.answers);
        let best = |label| {
            let tries = typed().filter(|answer| answer.label.as_ref() == Some(&label));
            tries.map(|answer| answer.verdict == Verdict::Correct).max()
        };
        self.labels().map(best).collect()
    }

    /// Sets the tick for the question at `place`. A tick for a value stands for the right value.
    pub fn tick(&mut self, place: usize, tick: &Tick, puzzle: Puzzle<'_>) {
        let Some((label, question)) = self.labels().zip(&self.questions).nth(place) else { return };
        let answer = |text: &str, verdict| MarkedAnswer::new(Some(label.clone()), text, verdict);
        let answer = match (tick, question) {
            (Tick::Blank, _) => None,
            (Tick::Right, Question::Evaluate(expr) | Question::Fraction(expr)) => {
                let value = evaluate(expr, &RuleSet::unrestricted(), puzzle.budget);
                let value = value.ok().and_then(|it| Some(it.value.as_rational()?.to_string()));
                Some(answer(&value.unwrap_or_default(), Verdict::Correct))
            }
            (Tick::Right, _) => Some(answer("", Verdict::Correct)),
            (Tick::Wrong { wrote }, _) => {
                let slip = question.mark(wrote, puzzle.rules, puzzle.budget).slip();
                Some(MarkedAnswer { slip, ..answer(wrote.trim(), Verdict::WrongValue) })
            }
        };
        self.work.tick(&label, answer);
    }
}

/// The outcome of each reply. Naming a slip is slow, and a class repeats itself, so the same reply
/// to the same question is marked only once.
fn mark_each_once<'a>(
    replies: impl Iterator<Item = (&'a Marker<'a>, Option<&'a Rational>, &'a str)>,
    puzzle: Puzzle<'_>,
) -> Result<Vec<MarkOutcome>, Stop> {
    let (mut different, mut known, mut places) = (Vec::new(), HashMap::new(), Vec::new());
    for (marker, label, text) in replies {
        let key = (marker.question(label).map(ToString::to_string), label, text);
        places.push(*known.entry(key).or_insert_with(|| {
            different.push((marker, label, text));
            different.len() - 1
        }));
    }
    let outcomes = different.par_iter().enumerate().map(|(done, &(marker, label, text))| {
        puzzle.budget.check()?;
        puzzle.budget.report("marking", done as u64, different.len() as u64);
        Ok(marker.mark(label, text))
    });
    let outcomes: Vec<MarkOutcome> = outcomes.collect::<Result<_, Stop>>()?;
    puzzle.budget.check()?;
    Ok(places.into_iter().map(|place| outcomes[place].clone()).collect())
}
