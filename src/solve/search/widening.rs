//! The bounds to try in turn. Narrow ones find most answers quickly, and leave the wide ones little
//! to do.

use super::{
    bounds::Bounds,
    options::Options,
    shape::Ignored,
    tuning::{
        BULK_BITS, BULK_TARGETS, EFFORTS, FEW_PIECES, FIRST_PASS_WORK, MANY_OPERATORS, MANY_PIECES,
        MANY_PIECES_IN_ORDER, MAX_EXACT_NEAREST_PIECES, MAX_OPERATORS_WITH_NEGATIVES,
        REPEATED_LIMITS,
    },
};
use crate::lang::{
    number::{BitTest, Rational, Signed},
    operator::Operator,
    rules::{Best, RuleSet, Usage, Uses},
};

/// What the targets as a whole ask of the bounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    has_negatives: bool,
    /// Whether they are very many small whole numbers.
    is_bulk: bool,
    /// Whether all the answers are wanted, and not only the best.
    pub is_listing: bool,
    /// Whether `(-a)*b` is wanted as well as `-(a*b)`.
    pub spells_minuses: bool,
}

impl Demand {
    pub fn of(targets: &[Rational]) -> Self {
        let is_small = |one: &Rational| one.is_int() && one.numerator().bit_len() <= BULK_BITS;
        Self {
            has_negatives: targets.iter().any(Signed::is_negative),
            is_bulk: targets.len() > BULK_TARGETS && targets.iter().all(is_small),
            is_listing: false,
            spells_minuses: false,
        }
    }

    pub fn of_listing(target: &Rational, ignored: Ignored) -> Self {
        let spells_minuses = ignored == Ignored::Nothing;
        let has_negatives = spells_minuses || target.is_negative();
        Self { has_negatives, is_bulk: false, is_listing: true, spells_minuses }
    }
}

/// The bounds for answers of `size` pieces, narrowest first.
pub(super) fn widening(
    rules: &RuleSet,
    size: usize,
    in_order: bool,
    options: &Options,
    demand: Demand,
) -> Vec<Bounds> {
    let (repeats, operators) = (rules.usage == Usage::Any, rules.operators().count());
    let is_small = !repeats && rules.stock.pieces().len() <= FEW_PIECES;
    let can_afford_negatives =
        is_small && (operators <= MAX_OPERATORS_WITH_NEGATIVES || options.is_thorough());
    // In a fixed order, `1-2` cannot be turned round.
    let has_negatives =
        can_afford_negatives || demand.has_negatives || in_order || !can_avoid_negatives(rules);
    let [narrow, chosen] = [1, options.effort.clamp(1, Options::MAX_EFFORT)].map(|effort| {
        let (sizes, max_pairs) = EFFORTS[usize::from(effort) - 1];
        let sizes = if repeats { REPEATED_LIMITS[usize::from(effort) - 1] } else { sizes };
        Bounds { sizes, max_pairs, has_negatives }
    });
    let first_pass = Bounds { max_pairs: FIRST_PASS_WORK / size.max(MANY_PIECES).pow(2), ..narrow };
    let has_many_pieces = size >= if in_order { MANY_PIECES_IN_ORDER } else { MANY_PIECES };
    if is_finite(rules, in_order) {
        return has_many_pieces.then_some(first_pass).into_iter().chain([Bounds::WIDEST]).collect();
    }
    let is_slow_to_start = has_many_pieces && rules.best != Best::FewestDigits
        || size >= 3 && operators >= MANY_OPERATORS;
    let skips_wide = demand.is_bulk && !repeats && !in_order && !options.is_thorough();
    let mut all = Vec::from_iter(is_slow_to_start.then_some(first_pass));
    match size {
        ..=FEW_PIECES if !is_slow_to_start => all.push(chosen),
        _ if skips_wide => all.push(narrow),
        _ => all.extend([narrow, chosen]),
    }
    all.dedup();
    all
}

/// Whether any difference can be turned round to make it positive, and an exponent negated.
fn can_avoid_negatives(rules: &RuleSet) -> bool {
    let is_free = |operator| rules.allows(operator) && !rules.uses.contains_key(&operator);
    rules.brackets && [Operator::Add, Operator::Subtract, Operator::Negate].into_iter().all(is_free)
}

/// Whether there are only so many values to make, and few enough for a search to try them all.
fn is_finite(rules: &RuleSet, in_order: bool) -> bool {
    use Operator::{Add, Divide, Factorial, Multiply, Negate, Subtract};
    let is_small = in_order || rules.stock.pieces().len() <= MAX_EXACT_NEAREST_PIECES;
    let is_counted = |one| rules.uses.get(&one).is_some_and(|uses| uses.most != Uses::UNLIMITED);
    let is_bounded = |operator: Operator| match operator {
        Add | Subtract | Multiply | Divide | Negate => true,
        Factorial if rules.limits.factorial.is_some() => true,
        Operator::Modulo | Operator::Join => is_small,
        Operator::Defined(_) if operator.arity() == 2 => is_small,
        // Any other of two operands counts as endless, which never claims too much.
        _ => is_small && operator.arity() == 1 && is_counted(operator),
    };
    rules.usage != Usage::Any && rules.operators().all(is_bounded)
}
