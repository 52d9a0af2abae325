//! What a rule set's tolerance does to proofs.
//!
//! The search finds only exact answers, but with a tolerance the checker also accepts a value near
//! a whole target. So a proof stands only if no expression that could overturn it comes that near.

use hashbrown::HashMap;

use super::{
    engine::Price,
    error::Halt,
    runner::{Runner, TargetSearch},
    tuning::PROOF_PAIRS,
    value::Value,
};
use crate::lang::{number::Rational, rules::Best, syntax::Expr};

/// Records each near miss of a target as an expression that its search passed over.
pub(super) fn record_near_misses(
    runner: &mut Runner<'_>,
    targets: &[Rational],
    searches: &mut [TargetSearch],
) -> Result<(), Halt> {
    let (rules, plan) = (runner.rules, runner.plan);
    let Some(decimals) = rules.tolerance else { return Ok(()) };
    let whole = |target| Value::from_rational(target)?.as_whole();
    let mut proofs: Vec<(Option<i64>, &mut TargetSearch)> = (targets.iter().zip(searches))
        .filter(|(target, search)| target.is_int() && search.is_proved(plan, rules.best))
        .map(|(target, search)| (whole(target), search))
        .collect();
    // Only an expression that is no longer can beat the shortest answer.
    let allowance = |search: &TargetSearch| match search.best.as_ref().map(Expr::length) {
        Some(length) if rules.best == Best::Shortest => Price::up_to_length(length),
        _ => plan.allowance,
    };
    for stage in plan.widest_stages(PROOF_PAIRS) {
        proofs.retain(|(_, search)| {
            search.max_size >= stage.size && search.is_proved(plan, rules.best)
        });
        let Some(allowance) = proofs.iter().map(|(_, search)| allowance(search)).max() else {
            break;
        };
        let scanned = runner.with_tables(&stage, |tables, work| {
            let round = tables.search_all(stage.size, allowance, work)?;
            // For each whole number, the length of the shortest expression that comes near it.
            let mut near: HashMap<i64, usize> = HashMap::new();
            for (value, length) in round.values() {
                if let Some(whole) = missed_whole(value, decimals) {
                    near.entry(whole)
                        .and_modify(|least| *least = length.min(*least))
                        .or_insert(length);
                }
            }
            Ok((near, round.shortest_omitted()))
        });
        for (whole, search) in &mut proofs {
            search.record_omission(match (&scanned, whole) {
                (Ok((near, omitted)), Some(whole)) => {
                    near.get(whole).into_iter().chain(omitted).copied().min()
                }
                _ => Some(0),
            });
        }
        scanned?;
    }
    Ok(())
}

/// The whole number that `value` is not, but may lie within 10^-`decimals` of.
fn missed_whole(value: Value, decimals: u32) -> Option<i64> {
    if let Some((top, bottom)) = value.as_fraction() {
        let rest = top.rem_euclid(bottom as i64) as u64;
        let distance = rest.min(bottom - rest);
        let scaled = distance.checked_mul(10u64.checked_pow(decimals)?)?;
        let nearest = top.div_euclid(bottom as i64) + i64::from(distance < rest);
        return (1..=bottom).contains(&scaled).then_some(nearest);
    }
    // The margin is far above the float's error, and can only cost a proof.
    let approx = value.approx();
    let margin = 10f64.powi(-(decimals as i32)) + approx.abs() * 1e-12;
    ((approx - approx.round()).abs() <= margin).then_some(approx.round() as i64)
}
