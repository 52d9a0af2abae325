//! All that one pupil has handed in for one assignment. Nothing in it is ever replaced: the mark is
//! worked out from the papers that count.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::{
    lang::number::Rational,
    school::marking::{Slip, Verdict},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    /// The oldest first.
    pub papers: Vec<MarkedPaper>,
}

/// What was handed in at one time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MarkedPaper {
    pub answers: Vec<MarkedAnswer>,
    pub is_late: bool,
    /// It is kept, and does not count.
    pub is_left_out: bool,
    /// The teacher marked it on paper, and ticked the grid. A pupil has at most one of these.
    pub is_ticked: bool,
    /// How often the teacher has changed it, which tells the newer of two copies.
    pub edits: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MarkedAnswer {
    /// The question's target or number. `None` if the pupil did not say which question it answers.
    pub label: Option<Rational>,
    pub text: String,
    pub verdict: Verdict,
    /// That of the answer, or else of the first try.
    pub slip: Option<Slip>,
    /// What the pupil answered before they had feedback, if that was something else.
    pub first_try: Option<String>,
    /// How many hints the pupil saw.
    pub hints: u32,
    /// How often the teacher has changed the verdict.
    pub edits: u32,
}

/// Two answers with the same key are the same answer, wherever they stand.
pub(super) type AnswerKey<'a> = (Option<&'a Rational>, &'a str);

impl MarkedAnswer {
    pub fn new(label: Option<Rational>, text: &str, verdict: Verdict) -> Self {
        Self { label, text: text.into(), verdict, slip: None, first_try: None, hints: 0, edits: 0 }
    }

    /// An answer that the teacher has marked right shows no slip.
    fn slip_made(&self) -> Option<Slip> {
        self.slip.filter(|_| self.verdict != Verdict::Correct || self.first_try.is_some())
    }

    pub(super) fn key(&self) -> AnswerKey<'_> {
        (self.label.as_ref(), &self.text)
    }
}

impl MarkedPaper {
    fn keys(&self) -> HashSet<AnswerKey<'_>> {
        self.answers.iter().map(MarkedAnswer::key).collect()
    }

    fn edit(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.clone();
        change(self);
        self.edits = self.edits.saturating_add(u32::from(*self != before));
    }
}

impl Work {
    pub fn is_handed_in(&self) -> bool {
        self.counted().next().is_some()
    }

    pub fn is_late(&self) -> bool {
        self.counted().any(|paper| paper.is_late)
    }

    pub fn counted(&self) -> impl Iterator<Item = &MarkedPaper> {
        self.papers.iter().filter(|paper| !paper.is_left_out)
    }

    /// The answers that count, each once, the oldest first.
    pub fn answers(&self) -> impl Iterator<Item = &MarkedAnswer> {
        let mut seen = HashSet::new();
        let all = self.counted().flat_map(|paper| &paper.answers);
        all.filter(move |answer| seen.insert(answer.key()))
    }

    /// How many answers showed each slip.
    pub fn slips(&self) -> BTreeMap<Slip, usize> {
        let mut counts = BTreeMap::new();
        for slip in self.answers().filter_map(MarkedAnswer::slip_made) {
            *counts.entry(slip).or_default() += 1;
        }
        counts
    }

    /// Keeps a paper, unless it is here already, and gives its place. An answer that has been seen
    /// before keeps its verdict, which the teacher may have changed. Only a new answer can be late.
    pub(super) fn add(&mut self, mut paper: MarkedPaper) -> usize {
        if let Some(place) = self.place_of(&paper) {
            return place;
        }
        let earlier = self.rulings();
        let mut has_new_answer = self.papers.is_empty();
        for answer in &mut paper.answers {
            match earlier.get(&answer.key()).copied() {
                Some(ruling) => (answer.edits, answer.verdict) = ruling,
                None => has_new_answer = true,
            }
        }
        drop(earlier);
        self.papers.push(MarkedPaper { is_late: paper.is_late && has_new_answer, ..paper });
        self.papers.len() - 1
    }

    /// Says which papers count: those for whose place `counts` gives `Some(true)`.
    pub fn choose(&mut self, counts: impl Fn(usize) -> Option<bool>) {
        for (place, paper) in self.papers.iter_mut().enumerate() {
            paper
                .edit(|it| it.is_left_out = counts(place).map_or(it.is_left_out, |counts| !counts));
        }
    }

    pub fn set_late(&mut self, is_late: bool) {
        if is_late != self.is_late() {
            self.papers.iter_mut().for_each(|paper| paper.edit(|it| it.is_late = is_late));
        }
    }

    /// The teacher's own verdict on an answer, which then stands wherever that answer is given.
    pub fn overrule(&mut self, label: Option<&Rational>, text: &str, is_right: bool) {
        let all = self.papers.iter_mut().flat_map(|paper| &mut paper.answers);
        for answer in all.filter(|answer| answer.key() == (label, text)) {
            answer.verdict = if is_right { Verdict::Correct } else { Verdict::WrongValue };
            answer.edits = answer.edits.saturating_add(1);
        }
    }

    /// Sets the teacher's tick or cross for one question, or with `None` takes it away.
    pub fn tick(&mut self, label: &Rational, answer: Option<MarkedAnswer>) {
        let ticked = MarkedPaper { is_ticked: true, ..MarkedPaper::default() };
        let place = self.add(ticked);
        self.papers[place].edit(|paper| {
            paper.answers.retain(|it| it.label.as_ref() != Some(label));
            paper.answers.extend(answer);
            paper.is_left_out = paper.answers.is_empty();
        });
    }

    /// Adds the papers of another copy, and takes whichever the teacher has changed more often.
    pub(super) fn absorb(&mut self, other: Self) {
        let mut rulings = other.rulings();
        for (key, ours) in self.rulings() {
            // A tie goes to the other copy, whose verdict may have been changed in an editor.
            rulings
                .entry(key)
                .and_modify(|it| *it = if ours.0 > it.0 { ours } else { *it })
                .or_insert(ours);
        }
        let mut joined = self.clone();
        for theirs in &other.papers {
            match joined.place_of(theirs).map(|place| &mut joined.papers[place]) {
                Some(ours) if theirs.edits > ours.edits => ours.clone_from(theirs),
                Some(_) => {}
                None => joined.papers.push(theirs.clone()),
            }
        }
        let typed = joined.papers.iter_mut().filter(|paper| !paper.is_ticked);
        for answer in typed.flat_map(|paper| &mut paper.answers) {
            let ruling = rulings.get(&answer.key()).copied();
            (answer.edits, answer.verdict) = ruling.unwrap_or((answer.edits, answer.verdict));
        }
        *self = joined;
    }

    /// Papers are the same if they have the same answers, in any order.
    fn place_of(&self, paper: &MarkedPaper) -> Option<usize> {
        let keys = paper.keys();
        let is_same = |known: &MarkedPaper| {
            known.is_ticked == paper.is_ticked && (known.is_ticked || known.keys() == keys)
        };
        self.papers.iter().position(is_same)
    }

    /// The verdict on each typed answer, after how often it has been changed.
    fn rulings(&self) -> HashMap<AnswerKey<'_>, (u32, Verdict)> {
        let typed = self.papers.iter().rev().filter(|paper| !paper.is_ticked);
        let answers = typed.flat_map(|paper| &paper.answers);
        answers.map(|answer| (answer.key(), (answer.edits, answer.verdict))).collect()
    }
}
