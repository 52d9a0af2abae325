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
}

impl Quest {
    pub fn new(value: Option<Value>, allowance: Price) -> Self {
        Self { want: value.map(|value| Want { value, allowance }), best: None }
    }

    /// Ends the search, given the length of the shortest expression that it passed over.
    fn close(&mut self, omitted: Option<usize>, job: Job<'_>, best: Best) {
        let Some(answer) = self.best.as_mut().filter(|_| self.want.is_some()) else { return };
        let is_shorter = |omitted| best == Best::Shortest && answer.expr.length() < omitted;
        answer.proved_best = job.plan.is_faithful && omitted.is_none_or(is_shorter);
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
        let quest = |target| Quest::new(Value::from_rational(target), plan.allowance);
        let mut quests: Vec<Quest> = targets.iter().map(quest).collect();
        let ending = self.pursue(&mut quests, &plan.stages, job);
        let is_exhausted = plan.is_complete && ending == Ok(None);
        let conclude = |(quest, target): (Quest, &Rational)| match quest.best {
            Some(answer) if self.passes(&answer.expr, target) => Outcome::Found(answer),
            None if is_exhausted && quest.want.is_some() => {
                Outcome::Impossible { nearest: Vec::new() }
            }
            _ => Outcome::NotFound { nearest: Vec::new() },
        };
        let results = quests.into_par_iter().zip(targets).map(conclude).collect();
        let mut report = Report { results, stopped: ending.err(), bounds: plan.extent };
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

    /// Runs `stages`, and gives the length of the shortest expression that they passed over.
    pub(super) fn pursue(
        &mut self,
        quests: &mut [Quest],
        stages: &[Stage],
        job: Job<'_>,
    ) -> Result<Option<usize>, Halt> {
        let (best, mut omitted) = (self.rules.best, None);
        for stage in stages {
            let is_hopeful = |want: &Want| want.allowance >= Price::of_length(stage.size);
            for quest in
                quests.iter_mut().filter(|quest| !quest.want.as_ref().is_some_and(is_hopeful))
            {
                quest.close(omitted, job, best);
            }
            let is_due = |quest: &Quest| stage.polishes || quest.best.is_none();
            let mut due: Vec<&mut Quest> = quests
                .iter_mut()
                .filter(|quest| quest.want.as_ref().is_some_and(is_hopeful) && is_due(quest))
                .collect();
            let wants: Vec<Want> = due.iter().filter_map(|quest| quest.want).collect();

            let passed_over = if wants.is_empty() {
                None
            } else {
                self.within(stage, job, |space, work| {
                    let round = space.search(stage.size, &wants, work)?;
                    due.par_iter_mut().with_min_len(256).for_each(|quest| {
                        let Some(want) = &mut quest.want else { return };
                        if let Some((price, expr)) = round.best(*want) {
                            want.allowance = price.bettered();
                            quest.best = Some(Answer { expr, proved_best: false });
                        }
                    });
                    Ok(round.shortest_omitted())
                })?
            };
            if stage.is_binding {
                omitted = omitted.into_iter().chain(passed_over).min();
            }
            if stage.settles {
                quests.iter_mut().for_each(|quest| quest.close(omitted, job, best));
            }
        }
        Ok(omitted)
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
