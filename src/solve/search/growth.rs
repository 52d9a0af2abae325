//! A complete search for rules whose steps only grow, such as any number of 1s with `+` and `*`.
//!
//! Every part of an answer for n is then a whole number below n. So the best answers are worked out
//! in rising order, each from those before it, and no bound is needed: all are proved.
//!
//! That holds with `--use any` and only `+`, `*`, `^`, `!` and joining, for `shortest` and
//! `fewest-digits`, with no 0 to spend, no counted operators, and targets up to 1,048,576.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{
    bounds::Bounds,
    error::Halt,
    extent::Extent,
    options::Options,
    report::{FoundAnswer, Neighbour, Outcome, Report},
    verify::confirm,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::{Gcd, Rational},
        operator::Operator::{self, Add, Factorial, Multiply, Power},
        rules::{Best, Feature, Form, Order, RuleSet, Stock, Usage},
        sort::sort,
        syntax::{Expr, Item, Literal},
    },
    solve::parallel,
};

/// Each whole number up to the largest target takes about 32 bytes. Past this, the general search is used.
const MAX_TARGET: u32 = 1 << 20;

/// How far past the last target the table goes, for the nearest value above it.
const MARGIN: u32 = 64;

/// The measure that the rules rank by first, in the high half, and the one that breaks ties.
type Cost = u32;

const NO_WAY: Cost = Cost::MAX;

fn first_measure(cost: Cost) -> usize {
    (cost >> 16) as usize
}

/// The best way to make one number with an operator.
#[derive(Clone, Copy, Debug)]
struct GrowthStep {
    cost: Cost,
    operator: Operator,
    /// The second is unused by `!`.
    operands: [u32; 2],
}

/// The best answer for each whole number up to some limit.
#[derive(Debug)]
pub(super) struct GrowthTable {
    steps: Vec<GrowthStep>,
    /// What it costs to write each number out.
    written: Vec<Cost>,
    literals: HashMap<u32, Literal>,
    /// The cost of one character of compact RPN.
    character: Cost,
    /// All numbers below this are settled.
    settled: u32,
}

/// The largest number that the table must hold, if the rules and the targets suit this search.
pub(super) fn limit(rules: &RuleSet, targets: &[Rational], options: &Options) -> Option<u32> {
    let grows = |feature: &Feature| {
        matches!(feature, Feature::Operator(Add | Multiply | Power | Factorial))
            || *feature == Form::Joining.into()
    };
    if rules.usage != Usage::Any || !rules.features.keys().all(grows) {
        return None;
    }
    let pieces = rules.stock.pieces();
    let is_plain = matches!(rules.best, Best::FewestDigits | Best::Shortest)
        && pieces.iter().min().is_some_and(|&least| least > 0)
        && (rules.order == Order::Any || pieces.iter().all(|&piece| piece == pieces[0]))
        && rules.brackets
        && rules.uses.is_empty()
        && !rules.needs_operator
        && rules.tolerance.is_none();
    let is_unbounded = options.max_length.is_none() && options.max_pieces.is_none();
    let highest = targets.iter().map(floor_within_u32).max().unwrap_or(0);
    (is_plain && is_unbounded && highest <= MAX_TARGET).then_some(highest + MARGIN)
}

pub(super) fn floor_within_u32(target: &Rational) -> u32 {
    let floor = if target.is_int() { target.numerator().clone() } else { target.floor() };
    u32::try_from(floor).unwrap_or(if *target < Rational::ZERO { 0 } else { u32::MAX })
}

impl GrowthTable {
    /// A table of the numbers up to `limit`, or of as many as `budget` allows.
    pub fn new(rules: &RuleSet, limit: u32, budget: &Budget) -> Self {
        let (character, piece) =
            if rules.best == Best::Shortest { (1 << 16, 1) } else { (1, 1 << 16) };
        let no_step = GrowthStep { cost: NO_WAY, operator: Add, operands: [0; 2] };
        let size = limit as usize + 1;
        let mut table = Self {
            steps: vec![no_step; size],
            written: vec![NO_WAY; size],
            literals: HashMap::new(),
            character,
            settled: 1,
        };
        for (number, pieces) in numerals(rules, limit) {
            table.written[number as usize] = pieces * piece + (number.ilog10() + 1) * character;
            table.literals.insert(number, Literal::whole(number.into()));
        }
        let mut earlier = Earlier::default();
        for number in 1..=limit {
            if number % 1024 == 0 {
                budget.report("working upward", number.into(), limit.into());
                if budget.check().is_err() {
                    break;
                }
            }
            if rules.allows(Add) {
                table.try_sums(number, &earlier);
            }
            if table.cost(number) != NO_WAY {
                earlier.add(number, table.cost(number));
                table.offer_larger(number, rules);
            }
            table.settled = number + 1;
        }
        table
    }

    pub fn holds(&self, limit: u32) -> bool {
        limit < self.settled
    }

    fn cost(&self, number: u32) -> Cost {
        self.steps[number as usize].cost.min(self.written[number as usize])
    }

    /// As a left operand, a written number needs a comma after it.
    fn left_cost(&self, number: u32) -> Cost {
        let written = self.written[number as usize].saturating_add(self.character);
        self.steps[number as usize].cost.min(written)
    }

    #[inline]
    fn offer(&mut self, result: u64, operator: Operator, operands @ [left, right]: [u32; 2]) {
        let cost = match operator {
            Factorial => self.cost(left),
            _ => self.left_cost(left).saturating_add(self.cost(right)),
        };
        let cost = cost.saturating_add(self.character);
        let known = usize::try_from(result).ok().and_then(|result| self.steps.get_mut(result));
        if let Some(known) = known.filter(|known| cost < known.cost) {
            *known = GrowthStep { cost, operator, operands };
        }
    }

    /// Tries each earlier number as the cheaper of two terms, cheapest first, until no sum can win.
    fn try_sums(&mut self, number: u32, earlier: &Earlier) {
        if !number.is_multiple_of(earlier.common_factor) {
            return;
        }
        // One of the terms is at least half the sum, and so cannot be cheaper than this.
        let is_large = |terms: &Vec<u32>| terms.last().is_some_and(|&last| 2 * last >= number);
        let Some(least_of_large) = earlier.by_measure.iter().position(is_large) else { return };
        for (measure, terms) in earlier.by_measure.iter().enumerate() {
            if measure + measure.max(least_of_large) > first_measure(self.left_cost(number)) {
                break;
            }
            for &term in terms {
                self.offer(number.into(), Add, [number - term, term]);
                self.offer(number.into(), Add, [term, number - term]);
            }
        }
    }

    /// Offers each product, power and factorial in which `number` is the largest operand.
    fn offer_larger(&mut self, number: u32, rules: &RuleSet) {
        let limit = self.steps.len() as u32 - 1;
        for other in (2..=number.min(limit / number)).filter(|_| rules.allows(Multiply)) {
            self.offer((number * other).into(), Multiply, [number, other]);
            self.offer((number * other).into(), Multiply, [other, number]);
        }
        let most = rules.limits.power.unwrap_or(u64::MAX).min(limit.into());
        for is_base in [true, false].into_iter().filter(|_| rules.allows(Power)) {
            for other in 2..=number {
                let [base, exponent] = if is_base { [number, other] } else { [other, number] };
                match u64::from(base).checked_pow(exponent) {
                    Some(power) if power <= most => self.offer(power, Power, [base, exponent]),
                    _ => break,
                }
            }
        }
        let most = rules.limits.factorial.unwrap_or(u64::MAX).min(20);
        if rules.allows(Factorial) && (3..=most).contains(&number.into()) {
            self.offer((1..=u64::from(number)).product(), Factorial, [number, 0]);
        }
    }

    /// What becomes of each target. Every answer passes the evaluator.
    pub fn report(
        &self,
        rules: &RuleSet,
        targets: &[Rational],
        options: &Options,
        budget: &Budget,
    ) -> Result<Report, Diagnostic> {
        let answer = |number: u32| {
            let expr = self.expression(number);
            // Numbers this small are never past the evaluator's limits, so it accepts or fails.
            confirm(rules, &expr, &number.into()).map(|_| expr)
        };
        let made: Vec<u32> = if options.nearest && !targets.iter().all(|one| self.makes(one)) {
            (1..self.settled).filter(|&number| self.cost(number) != NO_WAY).collect()
        } else {
            Vec::new()
        };
        let outcome = |target: &Rational| {
            let floor = floor_within_u32(target);
            if self.makes(target) {
                return Ok(Outcome::Found(FoundAnswer { expr: answer(floor)?, proved_best: true }));
            } else if floor >= self.settled {
                return Ok(Outcome::NotFound { nearest: Vec::new() });
            }
            let (below, above) = made.split_at(made.partition_point(|&number| number <= floor));
            // A larger table from an earlier search must not change the result.
            let above = &above[..above.partition_point(|&number| number <= floor + MARGIN)];
            let [below, above] = [below.last(), above.first()].map(|number| {
                let neighbour = |&number: &u32| {
                    answer(number).map(|expr| Arc::new(Neighbour { value: number.into(), expr }))
                };
                number.map(neighbour).transpose()
            });
            let mut outcome = Outcome::Impossible { nearest: Vec::new() };
            outcome.set_nearest(target, [below?, above?]);
            Ok::<_, Diagnostic>(outcome)
        };
        let is_cut_short = targets.iter().any(|target| floor_within_u32(target) >= self.settled);
        Ok(Report {
            results: parallel::try_map(targets, 256, outcome)?,
            stopped: budget.check().err().filter(|_| is_cut_short).map(Halt::Stopped),
            bounds: Extent::new(rules, options, Bounds::WIDEST),
        })
    }

    pub fn makes(&self, target: &Rational) -> bool {
        let floor = floor_within_u32(target);
        target.is_int() && floor < self.settled && self.cost(floor) != NO_WAY
    }

    fn expression(&self, number: u32) -> Expr {
        // Postfix order is written backward: an operator, its right operand, and then its left.
        let (mut items, mut pending) = (Vec::with_capacity(96), vec![(number, self.cost(number))]);
        while let Some((number, cost)) = pending.pop() {
            let GrowthStep { cost: own_cost, operator, operands: [left, right] } =
                self.steps[number as usize];
            if own_cost != cost {
                items.push(Item::Literal(self.literals[&number].clone()));
                continue;
            }
            items.push(Item::Operator(operator));
            if operator == Factorial {
                pending.push((left, self.cost(left)));
            } else {
                pending.extend([(left, self.left_cost(left)), (right, self.cost(right))]);
            }
        }
        Expr::from_postfix(items.into_iter().rev()).expect("every operator has its operands")
    }
}

/// The numbers that are made so far.
#[derive(Default)]
struct Earlier {
    /// In rising order, by the first measure of their cost.
    by_measure: Vec<Vec<u32>>,
    /// It divides all of them, and so all their sums. Zero while there are none.
    common_factor: u32,
}

impl Earlier {
    fn add(&mut self, number: u32, cost: Cost) {
        let measure = first_measure(cost);
        self.by_measure.resize(self.by_measure.len().max(measure + 1), Vec::new());
        self.by_measure[measure].push(number);
        self.common_factor = self.common_factor.gcd(number);
    }
}

/// Each number up to `limit` that can be written out, with how many pieces that spends.
fn numerals(rules: &RuleSet, limit: u32) -> Vec<(u32, u32)> {
    let mut pieces = rules.stock.pieces();
    sort(&mut pieces);
    pieces.dedup();
    let joins = matches!(rules.stock, Stock::Digits(_)) && rules.allows(Form::Joining);
    let (mut numerals, mut next) = (vec![(0, 0)], 0);
    while let Some(&(front, count)) = numerals.get(next).filter(|_| joins || next == 0) {
        let longer = pieces.iter().map(|piece| u64::from(front) * 10 + piece);
        let longer = longer.filter(|&number| number <= limit.into());
        numerals.extend(longer.map(|number| (number as u32, count + 1)));
        next += 1;
    }
    numerals.split_off(1)
}
