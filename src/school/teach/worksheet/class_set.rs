//! Generates a sheet for each pupil of a class.

use std::collections::BTreeSet;

use super::{
    drill::{Drill, QUESTIONS_NEEDED, suits},
    error::SheetError,
    example::Example,
    kind::SheetKind,
    notice::Notice,
    problem::Problem,
    question::Question,
    sheet::{Recipient, Worksheet},
    targets::TargetPool,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Stock},
        sort::sort_by_key,
        syntax::{Expr, misreading::Misconception},
    },
    school::teach::{
        dice::Dice,
        skill::{Difficulty, Skill},
    },
};

/// Of a rule set's own targets, only the first are school work.
const MAX_CANDIDATES: usize = 1000;

/// How many questions are drawn to choose an example from.
const SAMPLE_SIZE: usize = 24;

/// All that a class's sheets depend on, besides the rules and the pupils.
#[derive(Clone, Debug, Default)]
pub(crate) struct SheetOptions {
    pub kind: SheetKind,
    /// Further kinds, which share the sheet equally with the first.
    pub more_kinds: Vec<SheetKind>,
    /// Empty for those that suit each pupil's difficulty.
    pub skills: Vec<Skill>,
    /// That of the first sheet. Each later sheet has the next.
    pub seed: u64,
    /// For `make`, in place of the rule set's own.
    pub targets: Option<Vec<Rational>>,
    /// For `ducci`, the numbers to draw from.
    pub corners: Option<Vec<u32>>,
    /// For `evaluate`, what every other question catches.
    pub trap: Option<Misconception>,
    pub has_example: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct ClassSet {
    /// In the order of the recipients.
    pub sheets: Vec<Worksheet>,
    pub notices: Vec<Notice>,
}

impl SheetOptions {
    pub fn generate(
        &self,
        rules: &RuleSet,
        recipients: &[Recipient],
        budget: &Budget,
    ) -> Result<ClassSet, Diagnostic> {
        let kinds = self.kinds();
        if let Some(kind) = kinds.iter().find(|kind| kinds.len() > 1 && !kind.can_mix()) {
            return Err(SheetError::Unmixable(*kind).into());
        }
        let pool = match (self.kind, &self.targets) {
            (SheetKind::Make, Some(targets)) => TargetPool::among(targets, rules, budget)?,
            (SheetKind::Make, None) => {
                let mut targets = rules.targets.to_vec();
                targets.truncate(MAX_CANDIDATES);
                TargetPool::among(&targets, rules, budget)?
            }
            _ => TargetPool::default(),
        };
        let mut generator = SetGenerator { options: self, rules, budget, pool };
        let mut sheets = generator.sheets(recipients)?;
        if sheets.iter().any(|sheet| sheet.problems.is_empty()) {
            return Err(SheetError::NoQuestions(self.kind, rules).into());
        }
        if self.has_example || self.kind == SheetKind::Followup {
            generator.add_examples(&mut sheets)?;
        }
        let notices = generator.notices(&sheets);
        budget.check()?;
        Ok(ClassSet { sheets, notices })
    }

    /// Each kind once.
    pub(super) fn kinds(&self) -> Vec<SheetKind> {
        let mut kinds = vec![self.kind];
        for kind in &self.more_kinds {
            kinds.extend(Some(kind).filter(|kind| !kinds.contains(kind)));
        }
        kinds
    }
}

struct SetGenerator<'a> {
    options: &'a SheetOptions,
    rules: &'a RuleSet,
    budget: &'a Budget,
    /// Empty but for `make`.
    pool: TargetPool,
}

impl SetGenerator<'_> {
    fn sheets(&mut self, recipients: &[Recipient]) -> Result<Vec<Worksheet>, Diagnostic> {
        let SheetOptions { kind, seed, .. } = *self.options;
        let seeded = recipients.iter().zip((0..).map(|offset| seed.wrapping_add(offset)));
        let problems = match kind {
            SheetKind::Make => self.target_problems(seeded.clone())?,
            _ => (seeded.clone())
                .map(|(pupil, seed)| self.drawn(pupil, seed, self.count(pupil)))
                .collect::<Result<_, _>>()?,
        };
        let sheet = |((recipient, seed), problems): ((&Recipient, u64), _)| {
            Worksheet::new(kind, self.rules, recipient.clone(), seed, problems)
        };
        Ok(seeded.zip(problems).map(sheet).collect())
    }

    fn count(&self, recipient: &Recipient) -> usize {
        recipient.count.unwrap_or(match self.options.targets {
            Some(_) => self.pool.entries().len(),
            None => self.options.usual_count(),
        })
    }

    fn target_problems<'a>(
        &mut self,
        seeded: impl Iterator<Item = (&'a Recipient, u64)>,
    ) -> Result<Vec<Vec<Problem>>, Diagnostic> {
        let draws = Vec::from_iter(seeded.map(|(pupil, seed)| {
            self.pool.draw(self.count(pupil), pupil.difficulty, &mut Dice::seeded(seed))
        }));
        let places = BTreeSet::from_iter(draws.iter().flatten().copied());
        self.pool.use_plainest_answers(&places, self.rules, self.budget)?;
        let problem = |&place: &usize| self.target_problem(place);
        Ok(draws.iter().map(|places| places.iter().map(problem).collect()).collect())
    }

    fn target_problem(&self, place: usize) -> Problem {
        let (target, model) = self.pool.entries()[place].clone();
        Problem::new(Question::Make(target), Some(model), self.rules, self.budget)
    }

    fn drawn(
        &self,
        recipient: &Recipient,
        seed: u64,
        count: usize,
    ) -> Result<Vec<Problem>, Diagnostic> {
        let Self { options, rules, budget, .. } = *self;
        let questions =
            Drill { options, recipient, dice: Dice::seeded(seed), budget }.questions(count)?;
        Ok(questions.into_iter().map(|it| Problem::new(it, None, rules, budget)).collect())
    }

    /// An example is never a question of its own sheet, nor a classmate's if that can be helped.
    fn add_examples(&self, sheets: &mut [Worksheet]) -> Result<(), Diagnostic> {
        let asked = Vec::from_iter(sheets.iter().flat_map(Worksheet::questions).cloned());
        let mut known: Vec<(Recipient, Vec<Example>)> = Vec::new();
        for sheet in sheets {
            // A hard sheet's example is of medium difficulty, and is about the first thing to work on.
            let difficulty = sheet.recipient.difficulty.min(Difficulty::Medium);
            let focus = sheet.recipient.focus.iter().copied().take(1).collect();
            let model = Recipient { difficulty, focus, ..Recipient::default() };
            if known.iter().all(|(other, _)| *other != model) {
                let mut examples = self.examples(&model)?;
                sort_by_key(&mut examples, |example| {
                    (asked.iter().any(|it| example.gives_away(it)), !example.is_instructive)
                });
                known.push((model.clone(), examples));
            }
            let mut examples = known.iter().filter(|(it, _)| *it == model).flat_map(|(_, all)| all);
            sheet.example =
                examples.find(|one| !sheet.questions().any(|it| one.gives_away(it))).cloned();
        }
        Ok(())
    }

    /// They have dice of their own, so an example changes no question.
    fn examples(&self, recipient: &Recipient) -> Result<Vec<Example>, Diagnostic> {
        let Self { rules, budget, .. } = *self;
        let mut problems = self.drawn(recipient, !self.options.seed, SAMPLE_SIZE)?;
        if self.options.kind == SheetKind::Make {
            let mut targets =
                if rules.stock == Stock::Target { Vec::new() } else { rules.targets.to_vec() };
            targets.retain(|target| self.options.targets.iter().all(|set| !set.contains(target)));
            targets.truncate(SAMPLE_SIZE);
            let mut pool = TargetPool::among(&targets, rules, budget)?;
            pool.use_plainest_answers(&(0..pool.entries().len()).collect(), rules, budget)?;
            let problem = |(target, model): &(Rational, Expr)| {
                Problem::new(Question::Make(target.clone()), Some(model.clone()), rules, budget)
            };
            problems.extend(pool.entries().iter().chain(self.pool.entries()).map(problem));
        }
        Ok(problems.iter().filter_map(|problem| Example::new(problem, rules, budget)).collect())
    }

    fn notices(&self, sheets: &[Worksheet]) -> Vec<Notice> {
        let options = self.options;
        let is_short = |sheet: &&Worksheet| sheet.problems.len() < self.count(&sheet.recipient);
        let fewest = sheets.iter().filter(is_short).map(|sheet| sheet.problems.len()).min();
        let lacks_example = sheets.iter().any(|sheet| sheet.example.is_none());
        let needed = QUESTIONS_NEEDED * options.tested().len();
        let is_unsure =
            |sheet: &Worksheet| sheet.kind == SheetKind::Checkup && sheet.problems.len() < needed;
        let mut unused = options.skills.clone();
        unused.retain(|&skill| {
            !options.kinds().iter().any(|&it| it.has_skills() && suits(it, skill))
        });
        let notices = [
            self.targets_left_out(sheets),
            fewest.map(Notice::FewerQuestions),
            self.levels_alike(sheets),
            sheets.iter().any(is_unsure).then_some(Notice::ShortCheckup(needed)),
            (!unused.is_empty()).then_some(Notice::UnusedSkills(unused)),
            (options.has_example && lacks_example).then_some(Notice::NoExample),
        ];
        notices.into_iter().flatten().collect()
    }

    fn targets_left_out(&self, sheets: &[Worksheet]) -> Option<Notice> {
        let wants_all = sheets.iter().any(|sheet| sheet.recipient.count.is_none());
        let made = BTreeSet::from_iter(self.pool.entries().iter().map(|(target, _)| target));
        let mut missed = self.options.targets.clone().filter(|_| wants_all)?;
        missed.retain(|target| !made.contains(target));
        (!missed.is_empty()).then_some(Notice::TargetsLeftOut(missed))
    }

    /// Only a teacher who asked for an easy or a hard sheet is told.
    fn levels_alike(&self, sheets: &[Worksheet]) -> Option<Notice> {
        let recipients =
            sheets.iter().filter(|it| it.kind == SheetKind::Make).map(|it| &it.recipient);
        let chosen = recipients.filter(|pupil| pupil.difficulty != Difficulty::Medium);
        let count = chosen.map(|pupil| self.count(pupil)).max()?;
        self.pool
            .is_too_small_for_levels(count)
            .then_some(Notice::FewTargets(self.pool.entries().len()))
    }
}
