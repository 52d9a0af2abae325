//! Marking each pupil's papers against their own questions.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use rayon::prelude::*;

use super::{
    assignment::{Assignment, MarkedAnswer, PupilSheet},
    papers::{Content, Paper, Papers},
};
use crate::{
    lang::{
        budget::Stop,
        diagnostic::{Diagnostic, excerpt},
        number::Rational,
    },
    school::{
        marking::{
            Mark, Puzzle, Verdict,
            class::{Book, ClassPupil, Entry, Origin, Outcome, judge},
            sheet::Answer,
        },
        teach::worksheet::{Question, SheetKind},
    },
};

/// The marks of those who handed in this time.
#[derive(Default)]
pub(crate) struct Marks {
    /// By the pupil's place in the assignment.
    by_pupil: BTreeMap<usize, Vec<Entry>>,
    new_spellings: Vec<(usize, String)>,
}

impl Marks {
    /// The work is spread over rayon's threads.
    pub fn of(
        papers: &Papers<'_>,
        assignment: &Assignment,
        puzzle: Puzzle<'_>,
    ) -> Result<Self, Diagnostic> {
        let markers =
            Vec::from_iter(assignment.sheets.iter().map(|sheet| Marker::new(sheet, puzzle)));
        let mut replies = Vec::new();
        for (&pupil, papers) in &papers.by_pupil {
            replies.extend(papers.iter().flat_map(|paper| markers[pupil].replies(pupil, paper)));
        }
        let judged = Vec::from_iter(replies.iter().filter_map(|reply| reply.judged));
        let mut judged = judge(&judged, puzzle)?.into_iter().flatten();
        let mut others =
            mark_each_once(replies.iter().filter(|it| it.judged.is_none()), &markers, puzzle)?;
        let mut by_pupil =
            BTreeMap::from_iter(papers.by_pupil.keys().map(|&pupil| (pupil, Vec::new())));
        for Reply { pupil, origin, line, label, text, judged: answer } in &replies {
            let outcome = if answer.is_some() { judged.next() } else { others.next() };
            let entry =
                |outcome| markers[*pupil].entry(origin, *line, label.clone(), text, outcome);
            by_pupil.entry(*pupil).or_default().extend(outcome.map(entry));
        }
        Ok(Self { by_pupil, new_spellings: papers.new_spellings.clone() })
    }

    /// How many pupils were marked.
    pub fn count(&self) -> usize {
        self.by_pupil.len()
    }

    /// Replaces the marks of these pupils, and leaves everyone else's as they are.
    pub fn record(&self, assignment: &mut Assignment, is_late: bool) {
        let stored = |entry: &Entry| {
            Some(MarkedAnswer {
                label: entry.target.clone(),
                text: entry.expression.to_string(),
                verdict: entry.verdict()?,
                slip: entry.fault().and_then(|fault| fault.slip),
            })
        };
        for (pupil, sheet) in assignment.sheets.iter_mut().enumerate() {
            let Some(entries) = self.by_pupil.get(&pupil) else { continue };
            sheet.record(entries.iter().filter_map(stored).collect(), is_late);
            let spellings = self.new_spellings.iter().filter(|(owner, _)| *owner == pupil);
            spellings.for_each(|(_, written)| _ = sheet.pupil.add_spelling(written));
        }
    }

    /// The whole class: these marks, and for other pupils those that the assignment at `origin` holds.
    pub fn into_book<'a>(
        mut self,
        assignment: &Assignment,
        origin: &Arc<Origin>,
        puzzle: Puzzle<'a>,
    ) -> Result<Book<'a>, Diagnostic> {
        let (mut pupils, mut entries) = (Vec::new(), Vec::new());
        for (pupil, sheet) in assignment.sheets.iter().enumerate() {
            let marked =
                self.by_pupil.remove(&pupil).or_else(|| recorded_entries(sheet, origin, puzzle));
            let (name, targets) = (sheet.pupil.name.as_str().into(), sheet.labels().collect());
            pupils.push(ClassPupil { name, targets, handed_in: marked.is_some() });
            entries.extend(marked.into_iter().flatten());
            puzzle.budget.check()?;
        }
        Book::for_class(pupils, entries, assignment.kind != SheetKind::Make, puzzle.rules)
    }
}

/// A pupil's stored answers, with their feedback worked out again. The stored verdict stands, since
/// it may depend on the sheet that the answer came from, or have been changed by the teacher.
pub(crate) fn recorded_entries(
    sheet: &PupilSheet,
    origin: &Arc<Origin>,
    puzzle: Puzzle<'_>,
) -> Option<Vec<Entry>> {
    let marker = Marker::new(sheet, puzzle);
    let entry = |MarkedAnswer { label, text, verdict, .. }: &MarkedAnswer| {
        let mut outcome = marker.mark_reply(label.as_ref(), text);
        if outcome.verdict != *verdict {
            let stated = Diagnostic::syntax("this answer was not accepted when it was marked");
            let check = if *verdict == Verdict::Correct { Ok(()) } else { Err(stated) };
            outcome = Outcome {
                verdict: *verdict,
                ..Outcome::new(&Mark::from_check(check), &text.as_str().into())
            };
        }
        marker.entry(origin, 1, label.clone(), text, outcome)
    };
    Some(sheet.work.as_ref()?.answers.iter().map(entry).collect())
}

/// One answer that is not blank.
struct Reply<'a> {
    pupil: usize,
    origin: &'a Arc<Origin>,
    line: usize,
    label: Option<Rational>,
    text: &'a str,
    /// Present if it is judged as on any answer sheet, rather than by its question.
    judged: Option<&'a Answer>,
}

/// The outcome of each reply. Naming a slip is slow, and a class repeats itself, so the same reply
/// to the same question is marked only once.
fn mark_each_once<'a>(
    replies: impl Iterator<Item = &'a Reply<'a>>,
    markers: &[Marker<'_>],
    puzzle: Puzzle<'_>,
) -> Result<impl Iterator<Item = Outcome>, Diagnostic> {
    let (mut different, mut known) = (Vec::new(), HashMap::new());
    let place_of = |reply: &'a Reply<'a>| {
        let question =
            reply.label.as_ref().and_then(|label| markers[reply.pupil].by_label.get(label));
        let key = (question.map(ToString::to_string), &reply.label, reply.text);
        *known.entry(key).or_insert_with(|| {
            different.push(reply);
            different.len() - 1
        })
    };
    let places: Vec<usize> = replies.map(place_of).collect();
    let mark = |(done, reply): (usize, &&Reply<'_>)| {
        puzzle.budget.check()?;
        puzzle.budget.report("marking", done as u64, different.len() as u64);
        Ok(markers[reply.pupil].mark_reply(reply.label.as_ref(), reply.text))
    };
    let outcomes: Vec<Outcome> =
        different.par_iter().enumerate().map(mark).collect::<Result<_, Stop>>()?;
    puzzle.budget.check()?;
    Ok(places.into_iter().map(move |place| outcomes[place].clone()))
}

/// Marks the answers to one pupil's sheet.
struct Marker<'a> {
    sheet: &'a PupilSheet,
    name: Arc<str>,
    by_label: HashMap<Rational, &'a Question>,
    is_numbered: bool,
    puzzle: Puzzle<'a>,
}

impl<'a> Marker<'a> {
    fn new(sheet: &'a PupilSheet, puzzle: Puzzle<'a>) -> Self {
        let by_label = sheet.labels().zip(&sheet.questions).collect();
        let is_numbered = sheet.questions.iter().any(|question| question.target().is_none());
        Self { sheet, name: sheet.pupil.name.as_str().into(), by_label, is_numbered, puzzle }
    }

    fn replies<'p>(&self, pupil: usize, paper: &'p Paper<'_>) -> Vec<Reply<'p>> {
        match &paper.content {
            Content::Answers(answers) => {
                let reply = |&(origin, answer): &(&'p Arc<Origin>, &'p Answer)| {
                    // A pupil's sheet cannot choose its own tiles.
                    let is_judged =
                        answer.is_refused() || !self.is_numbered && answer.tiles.is_none();
                    let (label, text) = (answer.target.clone(), answer.expression());
                    Reply {
                        pupil,
                        origin,
                        line: answer.line,
                        label,
                        text,
                        judged: is_judged.then_some(answer),
                    }
                };
                answers.iter().map(reply).collect()
            }
            Content::HandIn(hand_in) => {
                let Paper { origin, line, .. } = *paper;
                let given = self
                    .sheet
                    .labels()
                    .zip(hand_in.replies.iter().map(|it| &it.text))
                    .filter(|(_, text)| !text.is_empty());
                given
                    .map(|(label, text)| Reply {
                        pupil,
                        origin,
                        line,
                        label: Some(label),
                        text,
                        judged: None,
                    })
                    .collect()
            }
        }
    }

    fn mark_reply(&self, label: Option<&Rational>, reply: &str) -> Outcome {
        let Puzzle { rules, budget, .. } = self.puzzle;
        let refuse =
            |why: String| Mark::from_check(Err(Diagnostic::syntax(why).at(0..reply.len(), "here")));
        let mark = match label.map(|label| (label, self.by_label.get(label))) {
            Some((_, Some(question))) => question.mark(reply, rules, budget),
            Some((target, None)) if !self.is_numbered => {
                Question::Make(target.clone()).mark(reply, rules, budget)
            }
            Some((number, None)) => {
                refuse(format!("this sheet has no question {}", excerpt(&number.to_string())))
            }
            None => refuse("this answer does not say which question it is for".to_owned()),
        };
        Outcome::new(&mark, &reply.into())
    }

    fn entry(
        &self,
        origin: &Arc<Origin>,
        line: usize,
        label: Option<Rational>,
        text: &str,
        mut outcome: Outcome,
    ) -> Entry {
        let question = label.as_ref().and_then(|label| self.by_label.get(label));
        if question.is_none() && outcome.verdict == Verdict::Correct {
            let note =
                "this target is not on the pupil's own sheet, so it does not score".to_owned();
            outcome.notes = outcome.notes.into_iter().chain([note]).collect();
        }
        Entry {
            origin: Arc::clone(origin),
            line,
            author: Arc::clone(&self.name),
            question: question
                .filter(|_| self.is_numbered)
                .map(|question| question.to_string().into()),
            target: label,
            tiles: None,
            expression: text.into(),
            outcome: Some(outcome),
        }
    }
}
