//! Targets that each spend their own digits, as Friedman numbers do.

use std::collections::BTreeMap;

use super::{
    report::Report,
    sharing::{budget_for_each, in_canonical_order},
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Stock},
        sort::sort_by_key,
    },
    solve::parallel,
};

/// Has `solve` search once for each set of digits, which 125, 152 and 215 share.
pub(super) fn solve_by_own_digits(
    rules: &RuleSet,
    targets: &[Rational],
    budget: &Budget,
    solve: impl Fn(&RuleSet, &[Rational], &Budget) -> Result<Report, Diagnostic> + Sync,
) -> Result<Report, Diagnostic> {
    let mut groups: BTreeMap<(usize, Vec<u64>), Vec<usize>> = BTreeMap::new();
    for (place, target) in targets.iter().enumerate() {
        let digits = in_canonical_order(Stock::of_number(target)?.pieces(), rules);
        groups.entry((digits.len(), digits)).or_default().push(place);
    }
    let groups: Vec<Vec<usize>> = groups.into_values().collect();
    let budget = &budget_for_each(groups.len(), budget);
    let solve_group = |places: &Vec<usize>| {
        let own: Vec<Rational> = places.iter().map(|&place| targets[place].clone()).collect();
        solve(&*rules.for_target(&own[0])?, &own, budget)
    };
    let mut reports: Vec<Report> = parallel::try_map(&groups, 1, solve_group)?;
    let stopped = reports.iter().find_map(|report| report.stopped);
    let outcomes = reports.iter_mut().flat_map(|report| report.results.drain(..));
    let mut placed: Vec<_> = groups.iter().flatten().zip(outcomes).collect();
    sort_by_key(&mut placed, |&(place, _)| *place);
    let results = placed.into_iter().map(|(_, outcome)| outcome).collect();
    // The last group has the most digits, and so the narrowest bounds.
    let last = reports
        .pop()
        .map_or_else(|| solve(&*rules.for_target(&Rational::ZERO)?, &[], budget), Ok)?;
    Ok(Report { results, stopped, ..last })
}
