//! Generates a sheet for each pupil of a class.

use std::{borrow::Cow, collections::BTreeSet};

use super::{
    drill::Drill,
    example::Example,
    expressions::ExprGenerator,
    kind::{Difficulty, SheetKind},
    notice::Notice,
    problem::Problem,
    question::Question,
    sheet::{Recipient, Worksheet},
    square::Square,
    targets::TargetPool,
};
use crate::{
    lang::{
        budget::{Budget, Stop},
        diagnostic::{Diagnostic, Remedy},
        number::Rational,
        rules::{RuleSet, Stock},
        syntax::misreading::Misconception,
    },
    school::teach::dice::Dice,
};

/// Of a rule set's own targets, only the first are school work.
const MAX_CANDIDATES: usize = 1000;

/// How many questions are drawn to choose an example from, or to see what the rules can give.
const SAMPLE_SIZE: usize = 40;

/// All that a class's sheets depend on, besides the rules and the pupils.
#[derive(Clone, Debug)]
pub(crate) struct SheetOptions {
    pub kind: SheetKind,
    /// That of the first sheet. Each later sheet has the next.
    pub seed: u64,
    /// For `make`, in place of the rule set's own.
    pub targets: Option<Vec<Rational>>,
    /// For `ducci`, the numbers to draw from.
    pub corners: Option<Vec<u32>>,
    /// For `evaluate`, what every other question catches, in place of working from left to right.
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
        // Only a target has digits of its own, so other questions may use any numbers.
        let rules = &match rules.stock {
            Stock::Target if self.kind != SheetKind::Make => {
                Cow::Owned(rules.clone().with_stock(Stock::Anything))
            }
            _ => Cow::Borrowed(rules),
        };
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
            return Err(self.no_questions(rules));
        }
        if self.has_example {
            generator.add_examples(&mut sheets)?;
        }
        let notices = generator.notices(&sheets)?;
        budget.check()?;
        Ok(ClassSet { sheets, notices })
    }

    fn no_questions(&self, rules: &RuleSet) -> Diagnostic {
        if self.kind == SheetKind::Ducci {
            return Diagnostic::usage("these corners give no square to fill in")
                .with_help("choose a wider range of corners, such as 0..20");
        }
        Diagnostic::usage(format!("no question of this kind was found for {}", rules.spending()))
            .with_remedy(Remedy::OtherSheet)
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
                .map(|(pupil, seed)| self.drawn(pupil.difficulty, seed, self.count(pupil)))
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
            None => self.options.kind.usual_count(),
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

    fn drawn(&self, difficulty: Difficulty, seed: u64, count: usize) -> Result<Vec<Problem>, Stop> {
        self.drill(difficulty, seed).problems(count)
    }

    fn drill(&self, difficulty: Difficulty, seed: u64) -> Drill<'_> {
        let Self { options, rules, budget, .. } = *self;
        Drill {
            kind: options.kind,
            generator: ExprGenerator { rules, difficulty, dice: Dice::seeded(seed), budget },
            trap: options.trap.unwrap_or(Misconception::LeftToRight),
            corners: options.corners.clone().unwrap_or_else(|| Square::usual_corners(difficulty)),
        }
    }

    /// An example is never a question of its own sheet, nor a classmate's if that can be helped.
    fn add_examples(&self, sheets: &mut [Worksheet]) -> Result<(), Stop> {
        let asked = Vec::from_iter(sheets.iter().flat_map(Worksheet::questions).cloned());
        for difficulty in Difficulty::ALL {
            let is_at_level = |sheet: &Worksheet| sheet.recipient.difficulty == difficulty;
            if !sheets.iter().any(is_at_level) {
                continue;
            }
            let mut examples = self.examples(difficulty)?;
            examples.sort_by_cached_key(|example| {
                (asked.iter().any(|it| example.gives_away(it)), !example.is_instructive)
            });
            for sheet in sheets.iter_mut().filter(|sheet| is_at_level(sheet)) {
                let is_free =
                    |example: &&Example| !sheet.questions().any(|it| example.gives_away(it));
                sheet.example = examples.iter().find(is_free).cloned();
            }
        }
        Ok(())
    }

    /// They have dice of their own, so an example changes no question. A hard sheet's example is of
    /// medium difficulty, which keeps its steps to whole numbers.
    fn examples(&self, difficulty: Difficulty) -> Result<Vec<Example>, Stop> {
        let difficulty = difficulty.min(Difficulty::Medium);
        let mut problems = match self.rules.stock {
            Stock::Target => Vec::new(),
            _ => self.drawn(difficulty, !self.options.seed, SAMPLE_SIZE)?,
        };
        problems.extend((0..self.pool.entries().len()).map(|place| self.target_problem(place)));
        let worked = |problem| Example::new(problem, self.rules, self.budget);
        Ok(problems.iter().filter_map(worked).collect())
    }

    fn notices(&self, sheets: &[Worksheet]) -> Result<Vec<Notice>, Stop> {
        let is_short = |sheet: &&Worksheet| sheet.problems.len() < self.count(&sheet.recipient);
        let fewest = sheets.iter().filter(is_short).map(|sheet| sheet.problems.len()).min();
        let lacks_example = sheets.iter().any(|sheet| sheet.example.is_none());
        let notices = [
            self.targets_left_out(sheets),
            fewest.map(Notice::FewerQuestions),
            self.levels_alike(sheets)?,
            self.few_traps(sheets),
            (self.options.has_example && lacks_example).then_some(Notice::NoExample),
        ];
        Ok(notices.into_iter().flatten().collect())
    }

    fn targets_left_out(&self, sheets: &[Worksheet]) -> Option<Notice> {
        let wants_all = sheets.iter().any(|sheet| sheet.recipient.count.is_none());
        let made = BTreeSet::from_iter(self.pool.entries().iter().map(|(target, _)| target));
        let mut missed = self.options.targets.clone().filter(|_| wants_all)?;
        missed.retain(|target| !made.contains(target));
        (!missed.is_empty()).then_some(Notice::TargetsLeftOut(missed))
    }

    /// Only a teacher who asked for an easy or a hard sheet is told.
    fn levels_alike(&self, sheets: &[Worksheet]) -> Result<Option<Notice>, Stop> {
        let recipients = sheets.iter().map(|sheet| &sheet.recipient);
        let chosen = recipients.filter(|pupil| pupil.difficulty != Difficulty::Medium);
        let Some(count) = chosen.map(|pupil| self.count(pupil)).max() else { return Ok(None) };
        if self.options.kind == SheetKind::Make {
            let notice = Notice::FewTargets(self.pool.entries().len());
            return Ok(self.pool.is_too_small_for_levels(count).then_some(notice));
        }
        let (easy, hard) =
            (self.drill(Difficulty::Easy, 0), self.drawn(Difficulty::Hard, 0, SAMPLE_SIZE)?);
        let harder = hard.iter().filter(|problem| !easy.could_ask(problem)).count();
        Ok((3 * harder < hard.len()).then_some(Notice::NoHardQuestions))
    }

    fn few_traps(&self, sheets: &[Worksheet]) -> Option<Notice> {
        let (trap, drill) = (self.options.trap?, self.drill(Difficulty::Easy, 0));
        let catches = |question: &&Question| question.expr().is_some_and(|it| drill.has_trap(it));
        let has_few = |sheet: &Worksheet| {
            3 * sheet.questions().filter(catches).count() < sheet.problems.len()
        };
        sheets.iter().any(has_few).then_some(Notice::FewTraps(trap))
    }
}
