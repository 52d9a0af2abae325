//! The searches that a rule set calls for, best kind of answer first.

use std::ops::RangeInclusive;

use super::{
    bounds::Bounds,
    engine::{Price, Ranking, Scope, Tier, check_capacity},
    error::SearchError,
    extent::Extent,
    options::Options,
    tuning::{LENGTH_MARGINS, MANY_KINDS, MANY_PIECES, SHORT_PAIRS_SHARE},
    widening::{Demand, widening},
};
use crate::lang::{
    rules::{Best, Feature, Form, Order, RuleSet, Stock, Usage, plainness},
    sort::sort,
};

/// One call on the engine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub scope: Scope,
    /// How many pieces its answers spend.
    pub size: usize,
    /// Earlier stages have tried all that is shorter than this.
    pub min_length: usize,
    /// The most that its answers may cost. Later stages try the rest.
    pub ceiling: Price,
    /// Whether it also tries to improve the answers that earlier stages found.
    pub improves_answers: bool,
    /// Whether no later stage tries the same answers within wider bounds.
    pub is_widest: bool,
    /// Whether any answer found by its end beats all that later stages could find.
    pub is_decisive: bool,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub stages: Vec<Stage>,
    /// The most that an answer may cost.
    pub allowance: Price,
    pub extent: Extent,
    /// Whether a target that no stage makes, though none omits anything, cannot be made at all.
    pub is_complete: bool,
    pub ranks_like_rules: bool,
}

impl Plan {
    pub fn new(rules: &RuleSet, options: &Options, demand: Demand) -> Result<Self, SearchError> {
        if rules.stock.pieces().is_empty() {
            return Err(SearchError::NothingToSpend(rules.name.clone()));
        }
        check_capacity(rules)?;
        let own_ranking = match rules.best {
            Best::Shortest | Best::FewestDigits | Best::InOrder => Ranking::Length,
            Best::Purest => Ranking::Operations,
            Best::Plainest => Ranking::Plainness,
        };
        // A table keeps one way to make each value, which must be the shortest to honour a length.
        let ranking = if options.max_length.is_some() { Ranking::Length } else { own_ranking };
        let (mut stages, spells_minuses) = (Vec::new(), demand.spells_minuses);
        for (tier, in_order) in classes(rules, demand) {
            let (narrowed, sizes) = (tier.narrow(rules), sizes(rules, options, in_order));
            for size in sizes.clone() {
                let bounds = widening(&narrowed, size, in_order, options, demand).into_iter();
                let mut scopes: Vec<Scope> = bounds
                    .map(|bounds| Scope { tier, in_order, ranking, bounds, spells_minuses })
                    .collect();
                if !in_order && has_many_bags(rules, size) {
                    scopes.insert(0, Scope { in_order: true, ..scopes[0] });
                }
                let is_last_size = rules.best == Best::FewestDigits || size == *sizes.end();
                let passes = scopes.len();
                for (scope, pass) in scopes.into_iter().zip(1..) {
                    let stage = Stage {
                        scope,
                        size,
                        min_length: 0,
                        ceiling: Price::UNLIMITED,
                        improves_answers: options.is_thorough() || pass == 1,
                        is_widest: pass == passes,
                        is_decisive: pass == passes && is_last_size,
                    };
                    let is_long_row = in_order && size >= MANY_PIECES && ranking == Ranking::Length;
                    if is_long_row && pass == 1 && !stage.is_widest {
                        stages.extend(by_length(stage));
                    } else {
                        stages.push(stage);
                    }
                }
            }
        }
        let widest = stages.last().map_or(Bounds::WIDEST, |stage| stage.scope.bounds);
        Ok(Self {
            stages,
            allowance: options.max_length.map_or(Price::UNLIMITED, Price::up_to_length),
            extent: Extent::new(rules, options, widest),
            is_complete: rules.usage != Usage::Any && options.max_length.is_none(),
            ranks_like_rules: ranking == own_ranking,
        })
    }

    /// For each number of pieces, a stage that covers all that the plan does, but with at most
    /// `max_pairs` in a table.
    pub fn widest_stages(&self, max_pairs: usize) -> Vec<Stage> {
        let Some(&last) = self.stages.last() else { return Vec::new() };
        let bounds = last.scope.bounds;
        let bounds = Bounds { max_pairs: bounds.max_pairs.min(max_pairs), ..bounds };
        let sizes = distinct(self.stages.iter().map(|stage| stage.size as u64));
        let stage = |size| Stage { size, scope: Scope { bounds, ..last.scope }, ..last };
        sizes.into_iter().map(|size| stage(size as usize)).collect()
    }
}

/// The work of `stage` in several stages, for ever longer answers. Most targets have a short one,
/// and tables of short expressions are far smaller.
fn by_length(stage: Stage) -> impl Iterator<Item = Stage> {
    let bounds = stage.scope.bounds;
    let bounds = Bounds { max_pairs: bounds.max_pairs / SHORT_PAIRS_SHARE, ..bounds };
    let [short, longer] = LENGTH_MARGINS.map(|margin| stage.size + margin);
    let up_to = |length, min_length| Stage {
        min_length,
        ceiling: Price::up_to_length(length),
        scope: Scope { bounds, ..stage.scope },
        ..stage
    };
    [up_to(short, 0), up_to(longer, short + 1), Stage { min_length: longer + 1, ..stage }]
        .into_iter()
}

/// Classes of answers, each of which outranks the next: their tier, and whether their pieces stay
/// in order.
fn classes(rules: &RuleSet, demand: Demand) -> Vec<(Tier, bool)> {
    let differ = rules.stock.pieces().windows(2).any(|pair| pair[0] != pair[1]);
    // Pieces that are all alike are in order wherever they stand, but each place is another answer.
    let in_order = rules.order == Order::Kept && (differ || demand.is_listing);
    let tiers = |all: &mut dyn Iterator<Item = u8>, tier: fn(u8) -> Tier| {
        let numbers = distinct(all.chain([0]).map(u64::from));
        numbers.into_iter().map(|number| (tier(number as u8), in_order)).collect()
    };
    match rules.best {
        Best::Purest => tiers(&mut rules.features.values().copied(), Tier::Level),
        Best::Plainest => {
            let can_pad = |feature: &Feature| matches!(feature, Feature::Form(form) if *form != Form::Joining);
            let padded = rules.features.keys().any(can_pad).then_some(plainness::PADDED_STAGE);
            let stages = rules.features.keys().copied().map(plainness::feature_stage);
            tiers(&mut stages.chain(padded), Tier::Stage)
        }
        Best::InOrder if rules.order == Order::Any && (differ || rules.usage == Usage::Any) => {
            vec![(Tier::All, true), (Tier::All, false)]
        }
        Best::InOrder | Best::Shortest | Best::FewestDigits => vec![(Tier::All, in_order)],
    }
}

/// The numbers of pieces that an answer may spend.
fn sizes(rules: &RuleSet, options: &Options, in_order: bool) -> RangeInclusive<usize> {
    let all = rules.stock.pieces().len();
    match rules.usage {
        Usage::Exactly => all..=all,
        Usage::Any if !in_order => 1..=options.piece_limit().min(Stock::MAX_PIECES),
        // Such a bag takes a bit for each piece, and for each step along the list.
        Usage::Any if rules.order == Order::Kept => {
            1..=options.piece_limit().min(Stock::MAX_PIECES + 1 - all)
        }
        Usage::Any | Usage::AtMost => 1..=all,
    }
}

fn has_many_bags(rules: &RuleSet, size: usize) -> bool {
    let kinds = distinct(rules.stock.pieces().into_iter());
    rules.usage == Usage::Exactly && size >= MANY_PIECES && kinds.len() >= MANY_KINDS
}

/// In rising order.
fn distinct(numbers: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut numbers: Vec<u64> = numbers.collect();
    sort(&mut numbers);
    numbers.dedup();
    numbers
}
