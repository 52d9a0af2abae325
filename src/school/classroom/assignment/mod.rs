//! One piece of homework: what each pupil was set, and their marks.

mod file;
#[cfg(feature = "web")]
mod reprint;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{names::loose_words, roster::Pupil};
use crate::{
    lang::{
        diagnostic::Diagnostic,
        number::Rational,
        rules::{Loader, RuleSet},
        syntax::Expr,
    },
    school::{
        hand_in::HandIn,
        marking::{Slip, Verdict},
        teach::worksheet::{Difficulty, Question, SheetKind, Worksheet},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    /// Tells its hand-ins from those of any other.
    pub id: String,
    pub title: String,
    pub kind: SheetKind,
    /// The text of a rule file that stands alone.
    pub rules: String,
    pub support: Support,
    pub sheets: Vec<PupilSheet>,
}

/// The help that pupils get while they answer on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Support {
    /// Whether each answer is marked as it is given.
    pub feedback: bool,
    pub hints: bool,
}

/// What one pupil was set, and what they made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PupilSheet {
    pub pupil: Pupil,
    pub difficulty: Difficulty,
    pub seed: u64,
    pub questions: Vec<Question>,
    /// An answer to each question, in infix. Empty where the answers can be worked out.
    pub key: Vec<String>,
    /// `None` until the pupil hands in.
    pub work: Option<Work>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    pub answers: Vec<MarkedAnswer>,
    pub is_late: bool,
    /// How often it has been changed, which tells the newer of two copies.
    pub revision: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MarkedAnswer {
    /// As in [`PupilSheet::labels`]. `None` if the pupil did not say which question it answers.
    pub label: Option<Rational>,
    pub text: String,
    pub verdict: Verdict,
    pub slip: Option<Slip>,
}

impl Assignment {
    /// The same title, pupils, seeds and questions always give the same id.
    pub fn new(title: &str, kind: SheetKind, rules: &RuleSet, sheets: Vec<PupilSheet>) -> Self {
        let title = title.trim().to_owned();
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(format!("{title}\n{}", rules.name).as_bytes());
        for PupilSheet { pupil, seed, questions, .. } in &sheets {
            checksum.update(format!("\n{} {seed}", pupil.name).as_bytes());
            questions.iter().for_each(|question| checksum.update(question.to_string().as_bytes()));
        }
        let id = format!("{:08x}", checksum.finalize());
        Self { id, title, kind, rules: rules.as_rule_file(), support: Support::default(), sheets }
    }

    /// Whether `other` is the same work, whatever marks each has.
    pub fn is_same_work(&self, other: &Self) -> bool {
        self.id == other.id && self.rules == other.rules
    }

    pub fn rule_set(&self, loader: Loader) -> Result<RuleSet, Diagnostic> {
        loader.read("the assignment's rules", &self.rules)
    }

    pub fn pupils(&self) -> impl Iterator<Item = &Pupil> {
        self.sheets.iter().map(|sheet| &sheet.pupil)
    }

    pub fn handed_in(&self) -> usize {
        self.sheets.iter().filter(|sheet| sheet.work.is_some()).count()
    }

    pub fn not_handed_in(&self) -> impl Iterator<Item = &Pupil> {
        self.sheets.iter().filter(|sheet| sheet.work.is_none()).map(|sheet| &sheet.pupil)
    }

    /// Of the questions set to those who handed in, the percentage that they got right.
    pub fn percent(&self) -> Option<usize> {
        let marked = self.sheets.iter().filter_map(|it| Some((it.score()?, it.questions.len())));
        let (right, set) = marked.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        (100 * right + set / 2).checked_div(set)
    }

    /// Whether the name in a hand-in is that of the pupil whose sheet it answers.
    pub fn is_signed(&self, hand_in: &HandIn) -> bool {
        let (sheet, typed) = (self.sheets.get(hand_in.sheet as usize), loose_words(&hand_in.name));
        sheet.is_some_and(|sheet| sheet.pupil.spellings().any(|name| loose_words(name) == typed))
    }

    /// Takes from another copy of this assignment each pupil's newer work, and the spellings.
    pub fn absorb(&mut self, other: Self) {
        self.support = other.support;
        let revision = |sheet: &PupilSheet| sheet.work.as_ref().map(|work| work.revision);
        for (ours, theirs) in self.sheets.iter_mut().zip(other.sheets) {
            theirs.pupil.spellings().for_each(|written| _ = ours.pupil.add_spelling(written));
            if revision(&theirs) >= revision(ours) {
                ours.work = theirs.work;
            }
        }
    }
}

impl PupilSheet {
    pub fn new(pupil: Pupil, sheet: &Worksheet) -> Self {
        let models = sheet.problems.iter().filter_map(|problem| problem.model.as_ref());
        Self {
            pupil,
            difficulty: sheet.recipient.difficulty,
            seed: sheet.seed,
            questions: sheet.questions().cloned().collect(),
            key: models.map(Expr::to_string).collect(),
            work: None,
        }
    }

    /// What an answer names each question by: its target if it has one, or else its number.
    pub fn labels(&self) -> impl Iterator<Item = Rational> {
        let label = |(question, number): (&Question, i64)| {
            question.target().cloned().unwrap_or_else(|| number.into())
        };
        self.questions.iter().zip(1..).map(label)
    }

    /// One for each question that has a correct answer. `None` if nothing was handed in.
    pub fn score(&self) -> Option<usize> {
        let answers = self.work.as_ref()?.answers.iter();
        let correct = answers.filter(|answer| answer.verdict == Verdict::Correct);
        let correct: BTreeSet<_> = correct.filter_map(|answer| answer.label.as_ref()).collect();
        Some(self.labels().filter(|label| correct.contains(label)).count())
    }

    pub fn is_late(&self) -> bool {
        self.work.as_ref().is_some_and(|work| work.is_late)
    }

    /// Replaces the marks. Work that was late stays so, and answers that were on time do not become
    /// late by being read again, as they are from a form's export that has grown.
    pub fn record(&mut self, answers: Vec<MarkedAnswer>, is_late: bool) {
        let has_same_answers = |work: &Work| {
            work.answers.iter().map(|it| &it.text).eq(answers.iter().map(|it| &it.text))
        };
        let is_late =
            self.is_late() || is_late && !self.work.as_ref().is_some_and(has_same_answers);
        let work = self.work.get_or_insert_default();
        if work.answers != answers || work.is_late != is_late {
            *work = Work { answers, is_late, revision: work.revision.saturating_add(1) };
        }
    }

    #[cfg(feature = "web")]
    pub fn set_late(&mut self, is_late: bool) {
        if let Some(work) = self.work.as_mut().filter(|work| work.is_late != is_late) {
            (work.is_late, work.revision) = (is_late, work.revision.saturating_add(1));
        }
    }
}

impl Work {
    /// How many answers showed each slip.
    pub fn slips(&self) -> BTreeMap<Slip, usize> {
        let mut counts = BTreeMap::new();
        for slip in self.answers.iter().filter_map(|answer| answer.slip) {
            *counts.entry(slip).or_default() += 1;
        }
        counts
    }
}
