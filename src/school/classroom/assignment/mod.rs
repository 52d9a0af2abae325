//! One piece of homework: what each pupil was set, and all that they have handed in.

mod file;
#[cfg(test)]
pub(super) mod tests;

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{
    class::{Class, new_id},
    error::ClassroomError,
    plan::Plan,
    pupil::{Pupil, PupilId, is_default},
    work::Work,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{Loader, RuleSet},
        syntax::{Expr, Notation, Reader},
    },
    school::{
        marking::Verdict,
        teach::worksheet::{
            Difficulty, Notice, Problem, Question, Recipient, SheetKind, SheetOptions, Worksheet,
        },
    },
};

/// The sheets that are set at first are numbered from 0, and those of joiners from here.
const FIRST_JOINER: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    /// Tells its hand-ins from those of any other.
    pub id: String,
    pub title: String,
    /// The id of the class that its pupils' ids belong to; empty if they belong to none.
    pub class_id: String,
    pub class_name: String,
    pub kind: SheetKind,
    /// The text of a rule file that stands alone.
    pub rules: String,
    pub support: Support,
    /// What was asked for. A file of the first format does not say.
    pub plan: Option<Plan>,
    /// The id of the check-up that it follows up or repeats.
    pub follows: Option<String>,
    pub sheets: Vec<PupilSheet>,
}

/// The help that pupils get while they answer on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct Support {
    /// Whether each answer is marked as it is given.
    pub feedback: bool,
    pub hints: bool,
    /// Whether a pupil works out an expression by choosing one step after another, as in practice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: bool,
}

/// What one pupil was set, and what they made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PupilSheet {
    /// What handouts and hand-ins call it. It never changes.
    pub number: u32,
    pub pupil: Pupil,
    pub difficulty: Difficulty,
    pub seed: u64,
    pub questions: Vec<Question>,
    /// An answer to each question, in infix, or empty text where the answer can be worked out.
    pub key: Vec<String>,
    pub work: Work,
}

impl Assignment {
    /// It has no sheets yet. Its id comes from `chance`.
    pub fn new(title: &str, class: &Class, plan: Plan, rules: &RuleSet, chance: u64) -> Self {
        let (title, rules) = (title.trim().to_owned(), rules.as_rule_file());
        Self {
            id: new_id(format!("{chance} {} {title} {rules}", class.id).as_bytes()),
            title,
            class_id: class.id.clone(),
            class_name: class.name.clone(),
            kind: plan.kind,
            rules,
            support: Support::default(),
            plan: Some(plan),
            follows: None,
            sheets: Vec::new(),
        }
    }

    /// Whether `other` is a copy of this, whatever marks each has. Two assignments of the first
    /// format may share an id and differ in their rules.
    pub fn is_same_work(&self, other: &Self) -> bool {
        self.id == other.id && self.rules == other.rules
    }

    pub fn rule_set(&self, loader: Loader) -> Result<RuleSet, Diagnostic> {
        loader.read("the assignment's rules", &self.rules)
    }

    /// Whether answers name their questions by number, rather than by target.
    pub fn is_numbered(&self) -> bool {
        self.sheets.iter().any(PupilSheet::is_numbered)
    }

    pub fn pupils(&self) -> impl Iterator<Item = &Pupil> {
        self.sheets.iter().map(|sheet| &sheet.pupil)
    }

    /// The sheets of everyone but the leavers who never handed in.
    pub fn expected(&self) -> impl Iterator<Item = &PupilSheet> {
        self.sheets.iter().filter(|sheet| sheet.is_expected())
    }

    pub fn sheet(&self, number: u32) -> Result<&PupilSheet, Diagnostic> {
        self.sheets
            .iter()
            .find(|sheet| sheet.number == number)
            .ok_or_else(|| ClassroomError::NoSuchSheet.into())
    }

    pub fn sheet_mut(&mut self, number: u32) -> Result<&mut PupilSheet, Diagnostic> {
        self.sheets
            .iter_mut()
            .find(|sheet| sheet.number == number)
            .ok_or_else(|| ClassroomError::NoSuchSheet.into())
    }

    /// Whether anything has been handed in, even if it does not count.
    pub fn has_papers(&self) -> bool {
        self.sheets.iter().any(|sheet| !sheet.work.papers.is_empty())
    }

    pub fn handed_in(&self) -> usize {
        self.sheets.iter().filter(|sheet| sheet.work.is_handed_in()).count()
    }

    /// Of the questions set to those who handed in, the percentage that they got right.
    pub fn percent(&self) -> Option<usize> {
        let marked = self.sheets.iter().filter_map(|it| Some((it.score()?, it.questions.len())));
        let (right, set) = marked.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        (100 * right + set / 2).checked_div(set)
    }

    /// The pupils of `class` who have no sheet.
    pub fn joiners<'a>(&self, class: &'a Class) -> Vec<&'a Pupil> {
        let served = HashSet::<PupilId>::from_iter(self.pupils().map(|pupil| pupil.id));
        class.present().filter(|pupil| !served.contains(&pupil.id)).collect()
    }

    /// Gives a sheet to each pupil of `class` who has none, and leaves every other sheet as it is.
    /// Where sheets are shared, or the plan is unknown, a joiner gets a classmate's questions.
    /// `seed` counts only for the first sheets.
    pub fn give_sheets(
        &mut self,
        class: &Class,
        seed: u64,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Vec<Notice>, Diagnostic> {
        let joiners = self.joiners(class);
        let is_shared = |plan: &Plan| plan.versions.is_some() && !self.sheets.is_empty();
        let Some(plan) = self.plan.as_ref().filter(|plan| !joiners.is_empty() && !is_shared(plan))
        else {
            joiners.into_iter().for_each(|joiner| self.give_classmates_sheet(joiner));
            return Ok(Vec::new());
        };
        let (served, seed) = (self.sheets.len(), self.sheets.first().map_or(seed, |it| it.seed));
        let everyone = Vec::from_iter(self.pupils().chain(joiners.iter().copied()));
        let set = plan.sheets(&everyone, served..everyone.len(), seed, false, rules, budget)?;
        let sheets = joiners.into_iter().zip(&set.sheets);
        self.add_sheets(sheets.map(|(pupil, sheet)| PupilSheet::new(pupil.clone(), sheet)));
        Ok(set.notices)
    }

    /// A joiner's number comes from their id, so two copies that each add a sheet can be joined.
    pub fn add_sheets(&mut self, sheets: impl IntoIterator<Item = PupilSheet>) {
        let are_first = self.sheets.is_empty();
        let mut taken = HashSet::<u32>::from_iter(self.sheets.iter().map(|sheet| sheet.number));
        for (sheet, place) in sheets.into_iter().zip(0..) {
            let mut number = if are_first { place } else { sheet.pupil.id.0.max(FIRST_JOINER) };
            while !taken.insert(number) {
                number = number.wrapping_add(1);
            }
            self.sheets.push(PupilSheet { number, ..sheet });
        }
    }

    fn give_classmates_sheet(&mut self, joiner: &Pupil) {
        let model =
            self.sheets.iter().min_by_key(|sheet| sheet.pupil.group != joiner.group).cloned();
        let blank = |sheet| PupilSheet { pupil: joiner.clone(), work: Work::default(), ..sheet };
        self.add_sheets(model.map(blank));
    }

    /// The sheets of those who are still in the class, to print from the questions as they were set.
    pub fn worksheets(
        &self,
        has_example: bool,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Vec<Worksheet>, Diagnostic> {
        let present = self.sheets.iter().filter(|sheet| !sheet.pupil.has_left);
        let mut sheets =
            Vec::from_iter(present.map(|sheet| sheet.worksheet(self.kind, rules, budget)));
        if let Some(first) =
            sheets.first().filter(|_| has_example || self.kind == SheetKind::Followup)
        {
            let plan = self.plan.clone().unwrap_or_else(|| Plan::of_kind(self.kind));
            let options = SheetOptions { has_example, ..plan.options(first.seed, rules)? };
            let recipients = Vec::from_iter(sheets.iter().map(|sheet| sheet.recipient.clone()));
            let again = options.generate(rules, &recipients, budget)?.sheets;
            for (sheet, Worksheet { example, .. }) in sheets.iter_mut().zip(again) {
                sheet.example =
                    example.filter(|it| sheet.questions().all(|asked| *asked != it.question));
            }
        }
        if self.plan.as_ref().is_some_and(|plan| plan.test) {
            sheets.iter_mut().for_each(Worksheet::set_as_test);
        }
        budget.check()?;
        Ok(sheets)
    }

    /// Makes this an assignment of `class`, and gives each of the two the newer copy of every pupil.
    pub fn join(&mut self, class: &mut Class) {
        if self.class_id == class.id {
            class.absorb_pupils(self.pupils());
        } else {
            let ids = class.recognise(&Vec::from_iter(self.pupils().cloned()));
            self.sheets.iter_mut().zip(ids).for_each(|(sheet, id)| sheet.pupil.id = id);
            for Pupil { id, also, .. } in self.pupils() {
                also.iter().for_each(|spelling| class.add_spelling(*id, spelling));
            }
        }
        (self.class_id, self.class_name) = (class.id.clone(), class.name.clone());
        let newest = HashMap::<_, _>::from_iter(class.pupils.iter().map(|pupil| (pupil.id, pupil)));
        for sheet in &mut self.sheets {
            sheet.pupil.clone_from(newest[&sheet.pupil.id]);
        }
    }

    /// Like [`Self::absorb`], for a copy that may come from another list of the pupils of `class`.
    /// A sheet that both have is the same pupil's, whatever the copy calls them.
    pub fn absorb_from(&mut self, mut other: Self, class: &mut Class) {
        if other.class_id != class.id {
            let ours =
                HashMap::<_, _>::from_iter(self.sheets.iter().map(|it| (it.number, &it.pupil)));
            for sheet in &mut other.sheets {
                sheet.pupil = ours.get(&sheet.number).map_or(&sheet.pupil, |pupil| pupil).clone();
            }
        }
        other.join(class);
        self.absorb(other);
    }

    /// Adds the sheets and the papers that only another copy of this assignment has.
    pub fn absorb(&mut self, other: Self) {
        self.support = other.support;
        let places =
            HashMap::<_, _>::from_iter(self.sheets.iter().map(|it| it.number).zip(0_usize..));
        for theirs in other.sheets {
            let Some(ours) = places.get(&theirs.number).map(|&place| &mut self.sheets[place])
            else {
                self.sheets.push(theirs);
                continue;
            };
            if ours.pupil.id == theirs.pupil.id {
                ours.pupil.absorb(&theirs.pupil);
            }
            ours.work.absorb(theirs.work);
        }
    }
}

impl PupilSheet {
    /// It gets its number when it is added to an assignment.
    pub fn new(pupil: Pupil, sheet: &Worksheet) -> Self {
        let models = sheet.problems.iter().map(|problem| problem.model.as_ref());
        let mut key = Vec::from_iter(models.map(|it| it.map(Expr::to_string).unwrap_or_default()));
        if key.iter().all(String::is_empty) {
            key.clear();
        }
        Self {
            number: 0,
            pupil,
            difficulty: sheet.recipient.difficulty,
            seed: sheet.seed,
            questions: sheet.questions().cloned().collect(),
            key,
            work: Work::default(),
        }
    }

    pub fn is_expected(&self) -> bool {
        !self.pupil.has_left || self.work.is_handed_in()
    }

    /// A sheet with any question that has no target is numbered throughout.
    pub fn is_numbered(&self) -> bool {
        self.questions.iter().any(|question| question.target().is_none())
    }

    /// What an answer names each question by: its target, or else its number.
    pub fn labels(&self) -> impl Iterator<Item = Rational> {
        let has_targets = !self.is_numbered();
        self.questions.iter().zip(1_i64..).map(move |(question, number)| {
            question.target().filter(|_| has_targets).cloned().unwrap_or_else(|| number.into())
        })
    }

    /// One for each question that has a correct answer. `None` if nothing was handed in.
    pub fn score(&self) -> Option<usize> {
        let answers = self.work.counted().flat_map(|paper| &paper.answers);
        let correct = answers.filter(|answer| answer.verdict == Verdict::Correct);
        let correct: BTreeSet<_> = correct.filter_map(|answer| answer.label.as_ref()).collect();
        let score = self.labels().filter(|label| correct.contains(label)).count();
        self.work.is_handed_in().then_some(score)
    }

    /// Each question that was tried, with the pupil's first answer to it, before any feedback.
    pub fn first_tries(&self) -> impl Iterator<Item = (&Question, &str)> {
        self.questions.iter().zip(self.labels()).filter_map(|(question, label)| {
            let first = self.work.answers().find(|answer| answer.label.as_ref() == Some(&label))?;
            Some((question, first.first_try.as_deref().unwrap_or(&first.text)))
        })
    }

    /// The sheet as it was set, to print again.
    pub fn worksheet(&self, kind: SheetKind, rules: &RuleSet, budget: &Budget) -> Worksheet {
        let reader = Reader { notation: Notation::Infix, ..Reader::new(rules.dialect()) };
        let problem = |(at, question): (usize, &Question)| {
            let model = self.key.get(at).and_then(|infix| reader.expression(infix).ok());
            Problem::new(question.clone(), model.map(|reading| reading.expr), rules, budget)
        };
        let problems = self.questions.iter().enumerate().map(problem).collect();
        let (name, difficulty) = (self.pupil.name_on_paper().to_owned(), self.difficulty);
        let recipient =
            Recipient { name, difficulty, count: Some(self.questions.len()), focus: Vec::new() };
        Worksheet::new(kind, rules, recipient, self.seed, problems)
    }
}
