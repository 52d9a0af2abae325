//! Marking the answers to one pupil's sheet.

use std::{borrow::Cow, collections::HashMap, sync::Arc};

use super::{
    assignment::PupilSheet,
    papers::{Content, Paper},
    work::MarkedAnswer,
};
use crate::{
    lang::{
        diagnostic::{Diagnostic, excerpt},
        number::Rational,
    },
    school::{
        hand_in::Reply,
        marking::{
            Mark, Puzzle, Verdict,
            class::{BookEntry, MarkOutcome, SheetOrigin},
            sheet::{self, SheetAnswer},
        },
        teach::worksheet::Question,
    },
};

/// An answer that is not blank, and has yet to be marked.
pub(super) struct Unmarked<'a> {
    pub origin: &'a Arc<SheetOrigin>,
    pub line: usize,
    pub label: Option<Rational>,
    pub text: Cow<'a, str>,
    pub first_try: Option<&'a str>,
    pub hints: u32,
    /// Present if it is judged as on any answer sheet, rather than by its question.
    pub judged: Option<&'a SheetAnswer>,
}

pub(super) struct Marker<'a> {
    name: Arc<str>,
    labels: Vec<Rational>,
    by_label: HashMap<Rational, &'a Question>,
    is_numbered: bool,
    puzzle: Puzzle<'a>,
}

impl<'a> Marker<'a> {
    pub fn new(sheet: &'a PupilSheet, puzzle: Puzzle<'a>) -> Self {
        let (name, is_numbered) = (sheet.pupil.name.as_str().into(), sheet.is_numbered());
        let by_label = sheet.labels().zip(&sheet.questions).collect();
        Self { name, labels: sheet.labels().collect(), by_label, is_numbered, puzzle }
    }

    pub fn question(&self, label: Option<&Rational>) -> Option<&'a Question> {
        self.by_label.get(label?).copied()
    }

    pub fn answers_in<'p>(&self, paper: &'p Paper<'_>) -> Vec<Unmarked<'p>> {
        let Paper { origin, line, .. } = *paper;
        let handed_in = |(label, reply): (&Rational, &'p Reply)| {
            let (label, first_try, hints) =
                (Some(label.clone()), reply.first_try.as_deref(), reply.hints);
            let text =
                Some(reply.text.as_str()).filter(|text| !text.is_empty()).or(first_try)?.into();
            Some(Unmarked { origin, line, label, text, first_try, hints, judged: None })
        };
        match &paper.content {
            Content::Answers(answers) => self.written_answers(answers),
            Content::HandIn(hand_in) => {
                self.labels.iter().zip(&hand_in.replies).filter_map(handed_in).collect()
            }
        }
    }

    /// Several answers to a question that has only one are marked together, as a list of guesses.
    fn written_answers<'p>(
        &self,
        written: &[(&'p Arc<SheetOrigin>, &'p SheetAnswer)],
    ) -> Vec<Unmarked<'p>> {
        let (mut answers, mut firsts) = (Vec::<Unmarked<'p>>::new(), HashMap::new());
        let all = Vec::from_iter(written.iter().map(|&(_, answer)| answer));
        let labels = if self.is_numbered {
            all.iter().map(|answer| answer.target.clone()).collect()
        } else {
            sheet::labels(&all, &self.labels, self.puzzle)
        };
        for (&(origin, answer), label) in written.iter().zip(labels) {
            // A pupil's sheet cannot choose its own tiles.
            let is_for_target = !self.is_numbered && answer.tiles.is_none();
            let is_judged = label == answer.target && (answer.is_refused() || is_for_target);
            let text = answer.expression();
            let has_one_answer = matches!(
                self.question(label.as_ref()),
                Some(Question::Evaluate(_) | Question::Fraction(_) | Question::Ducci(_))
            );
            let next = answers.len();
            let first = if has_one_answer && !is_judged {
                *firsts.entry(label.clone()).or_insert(next)
            } else {
                next
            };
            match answers.get_mut(first) {
                Some(earlier) if earlier.text == text => {}
                Some(earlier) => earlier.text.to_mut().extend(["\n", text]),
                None => {
                    let (line, text, judged) =
                        (answer.line, text.into(), is_judged.then_some(answer));
                    answers.push(Unmarked {
                        origin,
                        line,
                        label,
                        text,
                        first_try: None,
                        hints: 0,
                        judged,
                    });
                }
            }
        }
        answers
    }

    pub fn mark(&self, label: Option<&Rational>, reply: &str) -> MarkOutcome {
        let Puzzle { rules, budget, .. } = self.puzzle;
        let refuse =
            |why: String| Mark::from_check(Err(Diagnostic::syntax(why).at(0..reply.len(), "here")));
        let mark = match (label, self.question(label)) {
            (_, Some(question)) => question.mark(reply, rules, budget),
            (Some(target), None) if !self.is_numbered => {
                Question::Make(target.clone()).mark(reply, rules, budget)
            }
            (Some(number), None) => {
                refuse(format!("this sheet has no question {}", excerpt(&number.to_string())))
            }
            (None, None) => refuse("this answer does not say which question it is for".to_owned()),
        };
        MarkOutcome::new(&mark, &reply.into())
    }

    /// A stored answer, with its feedback worked out again. The stored verdict stands, since it may
    /// depend on the sheet that the answer came from, or have been changed by the teacher.
    pub fn stored_entry(&self, answer: &MarkedAnswer, origin: &Arc<SheetOrigin>) -> BookEntry {
        let MarkedAnswer { label, text, verdict, .. } = answer;
        let mut outcome = self.mark(label.as_ref(), text);
        if outcome.verdict != *verdict {
            let stated = Diagnostic::syntax("this answer was not accepted when it was marked");
            let check = if *verdict == Verdict::Correct { Ok(()) } else { Err(stated) };
            let given = MarkOutcome::new(&Mark::from_check(check), &text.as_str().into());
            outcome = MarkOutcome { verdict: *verdict, ..given };
        }
        self.entry(origin, 1, label.clone(), text, outcome)
    }

    pub fn entry(
        &self,
        origin: &Arc<SheetOrigin>,
        line: usize,
        label: Option<Rational>,
        text: &str,
        mut outcome: MarkOutcome,
    ) -> BookEntry {
        let question = self.question(label.as_ref());
        if question.is_none() && outcome.verdict == Verdict::Correct {
            let note = "this target is not on the pupil's own sheet, so it does not score";
            outcome.notes = outcome.notes.into_iter().chain([note.into()]).collect();
        }
        BookEntry {
            origin: Arc::clone(origin),
            line,
            author: Arc::clone(&self.name),
            question: question.filter(|_| self.is_numbered).map(|it| it.to_string().into()),
            target: label,
            tiles: None,
            expression: text.into(),
            outcome: Some(outcome),
        }
    }
}
