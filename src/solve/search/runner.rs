//! Runs the stages of a plan on the engine.

use super::{
    engine::{ForwardTables, Goal, Memory, Price, Round, Scope, Work},
    error::Halt,
    options::Options,
    plan::{Plan, Stage},
    tuning::{CACHE_SHARE, STEPS_PER_TASK},
    value::Value,
};
use crate::{
    lang::{
        budget::Budget,
        number::Rational,
        rules::{Best, RuleSet},
        syntax::Expr,
    },
    solve::parallel,
};

/// The tables that last from one search to the next, under one rule set.
#[derive(Debug, Default)]
pub(super) struct TableCache {
    tables: Vec<ForwardTables>,
    memory: Memory,
}

/// How far the search for one target has come.
pub(super) struct TargetSearch {
    /// `None` once nothing better can be found, or if no value can hold the target.
    goal: Option<Goal>,
    pub best: Option<Expr>,
    /// The length of the shortest expression that was passed over, if any was.
    omitted: Option<usize>,
    /// The most pieces of any stage that looked for it.
    pub max_size: usize,
    /// Whether `best` has changed since a watcher last saw it.
    pub is_news: bool,
}

impl TargetSearch {
    pub fn new(target: &Rational, allowance: Price) -> Self {
        let goal = Value::from_rational(target).map(|value| Goal { value, allowance });
        Self { goal, best: None, omitted: goal.is_none().then_some(0), max_size: 0, is_news: false }
    }

    /// Its goal, if an expression of `size` pieces could be that cheap.
    fn feasible_goal(&self, size: usize) -> Option<Goal> {
        self.goal.filter(|goal| goal.allowance >= Price::of_length(size))
    }

    pub fn record_omission(&mut self, length: Option<usize>) {
        self.omitted = self.omitted.into_iter().chain(length).min();
    }

    fn end_if_answered(&mut self) {
        if self.best.is_some() {
            self.goal = None;
        }
    }

    /// Whether its answer is the best that there is; or, without one, whether there is none. That
    /// takes a search that was not stopped first.
    pub fn is_proved(&self, plan: &Plan, best: Best) -> bool {
        let Some(answer) = &self.best else { return plan.is_complete && self.omitted.is_none() };
        let is_longer =
            |omitted| best == Best::Shortest && omitted > 0 && answer.length() < omitted;
        self.goal.is_none() && plan.ranks_like_rules && self.omitted.is_none_or(is_longer)
    }
}

/// One request to a solver.
pub(super) struct Runner<'a> {
    pub rules: &'a RuleSet,
    pub plan: &'a Plan,
    pub options: &'a Options,
    budget: &'a Budget,
    cache: &'a mut TableCache,
}

impl<'a> Runner<'a> {
    pub fn new(
        rules: &'a RuleSet,
        plan: &'a Plan,
        options: &'a Options,
        budget: &'a Budget,
        cache: &'a mut TableCache,
    ) -> Self {
        cache.tables.iter_mut().for_each(ForwardTables::rewind);
        Self { rules, plan, options, budget, cache }
    }

    /// `after_stage` sees the searches each time that they may have gained answers.
    pub fn run_stages(
        &mut self,
        searches: &mut [TargetSearch],
        after_stage: &mut dyn FnMut(&mut [TargetSearch]),
    ) -> Result<(), Halt> {
        for stage in &self.plan.stages {
            let mut open = Vec::new();
            for search in &mut *searches {
                match search.feasible_goal(stage.size) {
                    None => search.end_if_answered(),
                    Some(goal) if goal.allowance < Price::of_length(stage.min_length) => {}
                    Some(goal) if stage.improves_answers || search.best.is_none() => {
                        let allowance = goal.allowance.min(stage.ceiling);
                        open.push((Goal { allowance, ..goal }, search));
                    }
                    Some(_) => search.record_omission(Some(0)),
                }
            }
            if !open.is_empty() {
                self.with_tables(stage, |tables, work| {
                    let goals: Vec<Goal> = open.iter().map(|&(goal, _)| goal).collect();
                    take_answers(&mut open, stage, &tables.search(stage.size, &goals, work)?, work)
                })?;
                after_stage(searches);
            }
            if stage.is_decisive {
                searches.iter_mut().for_each(TargetSearch::end_if_answered);
            }
        }
        Ok(())
    }

    /// Runs `task` on the tables of a stage.
    pub fn with_tables<T>(
        &mut self,
        stage: &Stage,
        task: impl FnOnce(&mut ForwardTables, &Work<'_>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let TableCache { tables, memory } = &mut *self.cache;
        let (scope, memory_limit) = (stage.scope, self.options.memory_limit);
        if memory.held() > memory_limit / CACHE_SHARE {
            let class = |scope: &Scope| (scope.tier, scope.in_order);
            tables.retain(|kept| class(kept.scope()) == class(&scope));
        }
        let known = tables.iter().position(|kept| *kept.scope() == scope);
        let place = known.unwrap_or_else(|| {
            tables.push(ForwardTables::new(self.rules, scope));
            tables.len() - 1
        });
        let mut name = format!("trying {}", self.rules.stock.counted(stage.size));
        if let Some(level) = scope.tier.level().filter(|_| self.rules.has_levels()) {
            name = format!("{name} at level {level}");
        }
        let work = Work { budget: self.budget, memory, memory_limit, stage: &name };
        self.budget.report(&name, 0, 0);
        let outcome = work.check().and_then(|()| task(&mut tables[place], &work));
        if matches!(outcome, Err(Halt::OutOfMemory)) {
            tables.clear();
        }
        outcome
    }
}

/// Reads the answers for the `open` searches out of a round.
fn take_answers(
    open: &mut [(Goal, &mut TargetSearch)],
    stage: &Stage,
    round: &Round<'_>,
    work: &Work<'_>,
) -> Result<(), Halt> {
    // What narrower bounds omit, the widest have another chance to try.
    let omitted = round.shortest_omitted().filter(|_| stage.is_widest);
    // Answers that lie ready are read even after a timeout, unless that is long work itself.
    let is_long = round.top_count() >= STEPS_PER_TASK;
    let per_task = (STEPS_PER_TASK / (16 * round.top_count()).max(1)).max(1);
    let read = |(goal, search): &mut (Goal, &mut TargetSearch)| {
        if is_long {
            work.check()?;
        }
        search.record_omission(omitted);
        search.max_size = search.max_size.max(stage.size);
        if let Some((price, expr)) = round.best(*goal) {
            let allowance = stage.scope.ranking.better_than(price);
            (search.goal, search.best) = (Some(Goal { allowance, ..*goal }), Some(expr));
            search.is_news = true;
        }
        Ok(())
    };
    parallel::try_map(open, per_task, read).map(drop)
}
