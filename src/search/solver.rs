//! Runs a plan, and vouches for what it finds.

use rayon::prelude::*;

use super::{
    Answer, Halt, Options, Outcome, Report,
    engine::{Memory, Price, Space, Want, Work},
    plan::{Plan, Stage},
    value::Value,
};
use crate::{
    budget::Budget,
    diagnostic::Diagnostic,
    eval::judge,
    number::Rational,
    rules::{Best, RuleSet},
    syntax::Expr,
};

/// Searches under one rule set, and keeps its tables from one search to the next.
#[derive(Debug)]
pub(crate) struct Solver {
    rules: RuleSet,
    spaces: Vec<Space>,
    memory: Memory,
}

/// What a search was asked, apart from its targets.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub plan: &'a Plan,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

/// The search for one target.
pub(super) struct Quest {
    /// `None` once nothing better can be found.
    want: Option<Want>,
    pub best: Option<Answer>,
    /// The length of the shortest expression that was passed over, if any was.
    omitted: Option<usize>,
}

impl Quest {
    pub fn new(target: &Rational, allowance: Price) -> Self {
        let want = Value::from_rational(target).map(|value| Want { value, allowance });
        Self { want, best: None, omitted: want.is_none().then_some(0) }
    }

    /// What it wants, if an expression of `size` pieces could be that cheap.
    fn hope(&self, size: usize) -> Option<Want> {
        self.want.filter(|want| want.allowance >= Price::of_length(size))
    }

    fn note(&mut self, omitted: Option<usize>) {
        self.omitted = self.omitted.into_iter().chain(omitted).min();
    }

    /// Ends the search, if it has an answer.
    fn settle(&mut self, plan: &Plan, best: Best) {
        let Some(answer) = self.best.as_mut().filter(|_| self.want.is_some()) else { return };
        let is_shorter =
            |omitted| best == Best::Shortest && omitted > 0 && answer.expr.length() < omitted;
        answer.proved_best = plan.is_faithful && self.omitted.is_none_or(is_shorter);
        self.want = None;
    }
}

impl Solver {
    pub fn new(rules: &RuleSet) -> Self {
        Self { rules: rules.clone(), spaces: Vec::new(), memory: Memory::default() }
    }

    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The best answer for each target. Fails only for rules that leave nothing to search.
    pub fn solve(
        &mut self,
        targets: &[Rational],
        options: &Options,
        budget: &Budget,
    ) -> Result<Report, Diagnostic> {
        let plan = Plan::new(&self.rules, options, targets)?;
        let job = Job { plan: &plan, options, budget };
        let mut quests: Vec<_> =
            targets.iter().map(|one| Quest::new(one, plan.allowance)).collect();
        let stopped = self.pursue(&mut quests, job).err();
        let is_exhausted = plan.is_complete && stopped.is_none();
        let conclude = |(quest, target): (Quest, &Rational)| match quest.best {
            Some(answer) if self.passes(&answer.expr, target) => Outcome::Found(answer),
            None if is_exhausted && quest.omitted.is_none() => {
                Outcome::Impossible { nearest: Vec::new() }
            }
            _ => Outcome::NotFound { nearest: Vec::new() },
        };
        let results = quests.into_par_iter().zip(targets).map(conclude).collect();
        let mut report = Report { results, stopped, bounds: plan.extent };
        if options.nearest {
            self.add_nearest(targets, &mut report, job);
        }
        Ok(report)
    }

    /// Whether the evaluator and the rule checker agree that `expr` makes `target`.
    pub(super) fn passes(&self, expr: &Expr, target: &Rational) -> bool {
        // Answers are still owed after a timeout, and the evaluator limits its own work.
        let verdict = judge(expr, &self.rules, &Budget::unlimited());
        verdict.is_ok_and(|verdict| verdict.value.as_rational() == Some(target))
    }

    /// Runs the stages of the plan.
    pub(super) fn pursue(&mut self, quests: &mut [Quest], job: Job<'_>) -> Result<(), Halt> {
        for stage in &job.plan.stages {
            let mut due = Vec::new();
            for quest in &mut *quests {
                match quest.hope(stage.size) {
                    None => quest.settle(job.plan, self.rules.best),
                    Some(want) if stage.polishes || quest.best.is_none() => due.push((want, quest)),
                    Some(_) => quest.note(Some(0)),
                }
            }
            if !due.is_empty() {
                self.within(stage, job, |space, work| advance(&mut due, stage, space, work))?;
            }
            if stage.settles {
                quests.iter_mut().for_each(|quest| quest.settle(job.plan, self.rules.best));
            }
        }
        Ok(())
    }

    /// Runs `task` on the tables of a stage.
    pub(super) fn within<T>(
        &mut self,
        stage: &Stage,
        job: Job<'_>,
        task: impl FnOnce(&mut Space, &Work<'_>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let (scope, memory_limit) = (&stage.scope, job.options.memory_limit);
        if self.memory.held() > memory_limit / 8 {
            let is_of_grade = |space: &Space| {
                (space.scope().level, space.scope().in_order) == (scope.level, scope.in_order)
            };
            self.spaces.retain(is_of_grade);
        }
        let known = self.spaces.iter().position(|space| space.scope() == scope);
        let place = known.unwrap_or_else(|| {
            self.spaces.push(Space::new(&self.rules, scope.clone()));
            self.spaces.len() - 1
        });
        let mut name = format!("trying {}", self.rules.stock.counted(stage.size));
        if self.rules.best == Best::Purest && self.rules.has_levels() {
            name = format!("{name} at level {}", scope.level);
        }
        let work = Work { budget: job.budget, memory: &self.memory, memory_limit, stage: &name };
        job.budget.report(&name, 0, 0);
        let outcome = work.check().and_then(|()| task(&mut self.spaces[place], &work));
        if matches!(outcome, Err(Halt::OutOfMemory)) {
            self.spaces.clear();
        }
        outcome
    }
}

/// Runs one stage for the quests that are `due`.
fn advance(
    due: &mut [(Want, &mut Quest)],
    stage: &Stage,
    space: &mut Space,
    work: &Work<'_>,
) -> Result<(), Halt> {
    let wants: Vec<Want> = due.iter().map(|&(want, _)| want).collect();
    let round = space.search(stage.size, &wants, work)?;
    // What narrower bounds omit, the widest have another chance to try.
    let omitted = round.shortest_omitted().filter(|_| stage.is_widest);
    due.par_iter_mut().with_min_len(256).for_each(|(want, quest)| {
        quest.note(omitted);
        if let Some((price, expr)) = round.best(*want) {
            quest.want = Some(Want { allowance: price.bettered(), ..*want });
            quest.best = Some(Answer { expr, proved_best: false });
        }
    });
    Ok(())
}
