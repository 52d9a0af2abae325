//! A brute force that shares nothing with the engine: it builds real expressions, and has the rule
//! checker and the evaluator judge each one.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
    rc::Rc,
};

use crate::lang::{
    budget::Budget,
    diagnostic::ErrorKind,
    eval::{evaluate, judge, trace},
    number::{BitTest, Rational},
    operator::Operator::{self, Negate, Power, Root},
    rules::{Best, Order, RuleSet, Stock, Usage, plainness, works_something_out},
    syntax::{Expr, Item, Literal},
};

/// The most pieces to try where the rules allow any number.
pub const MAX_REPEATS: usize = 3;

/// All that any rule or ranking can see of a part. Of parts that agree in it, only the best is kept.
#[derive(PartialEq, Eq, Hash)]
struct Kind {
    value: Rational,
    literal: Option<Literal>,
    order: Vec<u8>,
    level: Option<u8>,
    stage: Option<u8>,
    counts: Vec<usize>,
    /// The last operator, and whether there is a minus.
    outline: Option<(Option<Operator>, bool)>,
    has_operator: bool,
    has_recurring_group: bool,
}

type Made = HashMap<Kind, Expr>;

/// The best answer for each value.
pub struct Answers {
    /// Among those that the search looks for.
    pub sought: BTreeMap<Rational, Expr>,
    /// Among all that the checker accepts.
    pub accepted: BTreeMap<Rational, Expr>,
    /// Whether a value was left out for being irrational or large.
    pub is_partial: bool,
}

struct Brute<'a> {
    rules: &'a RuleSet,
    made: HashMap<Vec<u8>, Rc<Made>>,
    is_partial: bool,
    /// How many more expressions it may try.
    work_left: usize,
}

pub fn joined(parts: &[&Expr], operator: Operator) -> Expr {
    let items = parts.iter().flat_map(|part| part.items().cloned());
    Expr::from_postfix(items.chain([Item::Operator(operator)])).unwrap()
}

/// Each way to deal `pieces` into two hands that are not empty.
pub fn deals(pieces: &[u8]) -> HashSet<[Vec<u8>; 2]> {
    let hand = |mask: usize| {
        (0..pieces.len()).filter(|place| mask >> place & 1 == 1).map(|at| pieces[at]).collect()
    };
    (1..(1 << pieces.len()) - 1).map(|mask| [hand(mask), hand(!mask)]).collect()
}

fn orders(pieces: &[u8]) -> Vec<Vec<u8>> {
    let begin = |[first, rest]: [Vec<u8>; 2]| {
        orders(&rest).into_iter().map(move |rest| [first.clone(), rest].concat())
    };
    let longer = deals(pieces).into_iter().filter(|deal| deal[0].len() == 1).flat_map(begin);
    if pieces.len() == 1 { vec![pieces.to_vec()] } else { longer.collect() }
}

fn has_recurring_group(expr: &Expr) -> bool {
    expr.literals().any(|(literal, _)| literal.recurring() > 1)
}

impl Brute<'_> {
    fn kind(&self, expr: &Expr, value: Rational) -> Kind {
        let rules = self.rules;
        let digits = expr.literals().flat_map(|(literal, _)| literal.digits().to_vec());
        let count = |counted: &Operator| expr.operators().filter(|one| one == counted).count();
        let literal = expr.literals().next().filter(|_| expr.nodes().len() == 1);
        let has_minus = expr.operators().any(|one| one == Negate);
        Kind {
            value,
            literal: literal.map(|(literal, _)| literal.clone()),
            order: digits.filter(|_| rules.best == Best::InOrder).collect(),
            level: rules.level(expr).filter(|_| rules.best == Best::Purest),
            stage: expr
                .items()
                .map(plainness::stage)
                .max()
                .filter(|_| rules.best == Best::Plainest),
            counts: rules
                .uses
                .iter()
                .map(|(one, uses)| count(one).min(uses.least as usize + 2))
                .collect(),
            outline: (!rules.brackets).then(|| (expr.operator_at(expr.root()), has_minus)),
            has_operator: rules.needs_operator && expr.operators().any(works_something_out),
            has_recurring_group: has_recurring_group(expr),
        }
    }

    /// Gives `expr` back if it is the best of its kind so far.
    fn offer(&mut self, expr: Expr, made: &mut Made) -> Option<Expr> {
        self.rules.check_part(&expr).ok()?;
        let value = match evaluate(&expr, self.rules, &Budget::unlimited()) {
            Ok(evaluation) => evaluation.value.as_rational().cloned(),
            Err(error) if error.kind() == ErrorKind::Limit => None,
            Err(_) => return None,
        };
        let is_small =
            |value: &Rational| value.numerator().bit_len() + value.denominator().bit_len() <= 16;
        let Some(value) = value.filter(|value| is_small(value) && !self.is_root_of_negative(&expr))
        else {
            self.is_partial = true;
            // The engine goes on from such values, so they stand for much work on its side.
            self.work_left = self.work_left.saturating_sub(self.rules.stock.pieces().len().pow(2));
            return None;
        };
        let kind = self.kind(&expr, value);
        let is_better =
            made.get(&kind).is_none_or(|old| self.rules.cost(&expr) < self.rules.cost(old));
        is_better.then(|| made.insert(kind, expr.clone())).map(|_| expr)
    }

    /// The search leaves out such as `root(3,-8)`, on which calculators disagree.
    fn is_root_of_negative(&self, expr: &Expr) -> bool {
        if !matches!(expr.operator_at(expr.root()), Some(Power | Root)) {
            return false;
        }
        let (values, _) = trace(expr, self.rules, &Budget::unlimited());
        let operands: Vec<f64> =
            expr.operands(expr.root()).iter().map(|&at| values[at].to_f64()).collect();
        match (expr.items().next_back(), operands.as_slice()) {
            (Some(Item::Operator(Power)), &[base, exponent]) => {
                base < 0.0 && exponent.fract() != 0.0
            }
            (Some(Item::Operator(Root)), &[degree, base]) => {
                base < 0.0 && degree.recip().fract() != 0.0
            }
            _ => false,
        }
    }

    fn literals(&self, pieces: &[u8]) -> Vec<Literal> {
        match (&self.rules.stock, pieces) {
            (Stock::Tiles(_), &[tile]) => vec![Literal::whole(tile.into())],
            (Stock::Tiles(_), _) => Vec::new(),
            _ => {
                let is_kept = self.rules.order == Order::Kept;
                let rows = if is_kept { vec![pieces.to_vec()] } else { orders(pieces) };
                let marks = || (0..=pieces.len()).flat_map(|n| (0..=n).map(move |m| (n, m)));
                let write = |row| {
                    marks().map(move |(decimals, recurring)| Literal::new(row, decimals, recurring))
                };
                rows.iter().map(Vec::as_slice).flat_map(write).collect()
            }
        }
    }

    /// What exactly `pieces` make.
    fn make(&mut self, pieces: &[u8]) -> Option<Rc<Made>> {
        if let Some(made) = self.made.get(pieces) {
            return Some(Rc::clone(made));
        }
        let number = |literal| Expr::from_postfix([Item::Literal(literal)]).unwrap();
        let mut fresh: Vec<Expr> = self.literals(pieces).into_iter().map(number).collect();
        let operators = |arity| self.rules.operators().filter(move |one| one.arity() == arity);
        let (unary, binary): (Vec<_>, Vec<_>) = (operators(1).collect(), operators(2).collect());
        let mut deals = deals(pieces);
        deals.retain(|deal| self.rules.order == Order::Any || deal.concat() == pieces);
        for [left, right] in deals {
            let (lefts, rights) = (self.make(&left)?, self.make(&right)?);
            self.work_left =
                self.work_left.checked_sub(lefts.len() * rights.len() * binary.len())?;
            for (left, right) in lefts.values().flat_map(|a| rights.values().map(move |b| (a, b))) {
                fresh.extend(binary.iter().map(|&operator| joined(&[left, right], operator)));
            }
        }
        let mut made = Made::new();
        // The search takes eight unary operators in a row.
        for _ in 0..=8 {
            let kept: Vec<_> =
                fresh.drain(..).filter_map(|expr| self.offer(expr, &mut made)).collect();
            fresh.extend(
                kept.iter().flat_map(|expr| unary.iter().map(move |&one| joined(&[expr], one))),
            );
            self.work_left = self.work_left.checked_sub(fresh.len())?;
        }
        Some(Rc::clone(self.made.entry(pieces.to_vec()).or_insert(Rc::new(made))))
    }
}

/// The lists of pieces that a whole answer may spend.
fn hands(rules: &RuleSet) -> HashSet<Vec<u8>> {
    let pieces: Vec<u8> = rules.stock.pieces().into_iter().map(|piece| piece as u8).collect();
    match rules.usage {
        Usage::Exactly => HashSet::from([pieces]),
        Usage::AtMost => deals(&pieces).into_iter().flatten().chain([pieces]).collect(),
        Usage::Any => {
            let repeated: Vec<u8> = pieces.iter().flat_map(|&piece| [piece; MAX_REPEATS]).collect();
            let hands = deals(&repeated).into_iter().flatten().chain([repeated]);
            hands.filter(|hand| hand.len() <= MAX_REPEATS).collect()
        }
    }
}

/// `None` if that takes more than `work_left` expressions.
pub fn best_answers(rules: &RuleSet, work_left: usize) -> Option<Answers> {
    let mut brute = Brute { rules, made: HashMap::new(), is_partial: false, work_left };
    let tables: Vec<_> = hands(rules).iter().map(|hand| brute.make(hand)).collect::<Option<_>>()?;
    let mut all: Vec<&Expr> = tables.iter().flat_map(|made| made.values()).collect();
    all.sort_by_cached_key(|expr| Reverse(rules.cost(expr)));
    let (mut sought, mut accepted) = (BTreeMap::new(), BTreeMap::new());
    for expr in all {
        let Ok(verdict) = judge(expr, rules, &Budget::unlimited()) else { continue };
        let value = verdict.value.as_rational().unwrap();
        if !has_recurring_group(expr) {
            sought.insert(value.clone(), expr.clone());
        }
        accepted.extend([value.clone(), verdict.made().unwrap()].map(|made| (made, expr.clone())));
    }
    Some(Answers { sought, accepted, is_partial: brute.is_partial })
}
