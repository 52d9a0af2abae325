//! One line for a whole puzzle.

use crate::{
    lang::{budget::Budget, diagnostic::Diagnostic, number::Rational, rules::Usage},
    solve::search::{
        Halt, Options, Outcome, Solver,
        whole::{Draw, MAX_HIGHEST, ReachTables},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub made: usize,
    pub targets: usize,
    /// The first target, in the order given, that was not made.
    pub first_gap: Option<Rational>,
    /// Whether every gap is proved impossible.
    pub is_complete: bool,
    pub stopped: Option<Halt>,
}

/// Targets that are all small whole numbers.
pub(super) struct SmallTargets {
    numbers: Vec<u32>,
    lowest: u32,
    pub highest: u32,
}

impl SmallTargets {
    pub fn of(targets: &[Rational]) -> Option<Self> {
        let small = |target: &Rational| {
            let number = u32::try_from(target.numerator()).ok()?;
            (target.is_int() && number <= MAX_HIGHEST).then_some(number)
        };
        let numbers: Vec<u32> = targets.iter().map(small).collect::<Option<_>>()?;
        Some(Self { lowest: *numbers.iter().min()?, highest: *numbers.iter().max()?, numbers })
    }
}

impl Summary {
    pub(super) fn of_draw(
        tables: &ReachTables,
        draw: &Draw,
        &SmallTargets { ref numbers, lowest, highest }: &SmallTargets,
        usage: Usage,
    ) -> Self {
        let made = tables.made(draw, [lowest.max(1), highest.max(1)], usage == Usage::AtMost);
        let is_made = |number: u32| number > 0 && made.contains(number);
        Self {
            made: numbers.iter().filter(|&&number| is_made(number)).count(),
            targets: numbers.len(),
            first_gap: numbers.iter().find(|&&number| !is_made(number)).map(|&gap| gap.into()),
            is_complete: true,
            stopped: None,
        }
    }
}

/// Searches for each target, and keeps no answer.
pub(crate) fn summarise(
    solver: &mut Solver,
    targets: &[Rational],
    options: &Options,
    budget: &Budget,
) -> Result<Summary, Diagnostic> {
    let draw =
        Draw::of(solver.rules()).filter(|_| options.max_length.is_none() && budget.check().is_ok());
    if let Some((draw, targets)) = draw.and_then(|draw| Some((draw, SmallTargets::of(targets)?))) {
        let mut tables = ReachTables::default();
        tables.prepare(&[&draw], targets.highest, usize::MAX);
        return Ok(Summary::of_draw(&tables, &draw, &targets, solver.rules().usage));
    }
    let (are_made, is_complete, stopped) = match solver.grown_verdicts(targets, options, budget) {
        Some(are_made) => (are_made, true, None),
        None => {
            let report =
                solver.solve(targets, &Options { nearest: false, ..options.clone() }, budget)?;
            let is_open = |outcome: &Outcome| matches!(outcome, Outcome::NotFound { .. });
            let are_made =
                report.results.iter().map(|outcome| outcome.answer().is_some()).collect();
            (are_made, !report.results.iter().any(is_open), report.stopped)
        }
    };
    Ok(Summary {
        made: are_made.iter().filter(|&&is_made| is_made).count(),
        targets: targets.len(),
        first_gap: are_made
            .iter()
            .position(|&is_made| !is_made)
            .map(|place| targets[place].clone()),
        is_complete,
        stopped,
    })
}
