//! Right answers that are written in steps, for the tests of every place that takes answers.

use crate::{
    lang::{
        answer::Puzzle,
        budget::Budget,
        eval,
        number::Rational,
        operator::Operator::{self, *},
        rules::{Loader, Order, PRESETS, RuleSet, Stock, Usage},
        syntax::{Expr, Item, Literal},
    },
    school::teach::dice::Dice,
};

/// A right answer, cut into steps that stand in a valid order.
#[derive(Debug)]
pub(crate) struct WorkedAnswer {
    pub rules: RuleSet,
    pub target: Rational,
    /// Each as its expression and its result.
    pub steps: Vec<(String, Rational)>,
}

impl WorkedAnswer {
    /// `count` answers under each preset. Tiles are small, so that results often equal them.
    pub fn drawn(count: usize) -> Vec<Self> {
        let dice = &mut Dice::seeded(20);
        let mut answers = Vec::new();
        for preset in &PRESETS {
            let own = Loader { year: 2027 }.preset(preset.name).expect("a preset");
            let drawn = (0..20_000).filter_map(|_| {
                let mut rules = own.clone();
                if let Stock::Tiles(tiles) = &mut rules.stock {
                    tiles.fill_with(|| 1 + dice.below(6) as u64);
                }
                Self::cut(&tree(&rules, dice)?, rules, dice)
            });
            let before = answers.len();
            answers.extend(drawn.take(count));
            assert_eq!(answers.len(), before + count, "{}", preset.name);
        }
        answers
    }

    /// `3*5 = 15`, and so on.
    pub fn lines(&self) -> Vec<String> {
        self.steps.iter().map(|(step, result)| format!("{step} = {result}")).collect()
    }

    /// `None` if `expr` is no answer under `rules`.
    fn cut(expr: &Expr, rules: RuleSet, dice: &mut Dice) -> Option<Self> {
        let budget = &Budget::unlimited();
        let target = eval::judge(expr, &rules, budget).ok()?.value.as_rational()?.clone();
        let values = Puzzle::new(&rules, budget).values(expr);
        let is_short = |value: &&Rational| value.to_string().len() < 12;
        let result = |node: usize| values[node].as_rational().filter(is_short);
        result(expr.root())?;
        let is_cut = |&node: &usize| {
            expr.operator_at(node).is_some() && result(node).is_some() && dice.below(5) > 0
        };
        let mut waiting: Vec<usize> =
            (0..expr.root()).filter(is_cut).chain([expr.root()]).collect();
        let (mut done, mut steps) = (Vec::new(), Vec::new());
        while !waiting.is_empty() {
            let is_ready = |&&node: &&usize| {
                !waiting.iter().any(|it| (expr.start_of(node)..node).contains(it))
            };
            let node = *dice.pick(&Vec::from_iter(waiting.iter().filter(is_ready).copied()))?;
            steps.push((
                Expr::from_postfix(items(expr, node, &done))?.to_string(),
                result(node)?.clone(),
            ));
            done.push((node, result(node)?.clone()));
            waiting.retain(|&other| other != node);
        }
        (steps.len() > 1).then_some(Self { rules, target, steps })
    }
}

/// The part at `node`, with the results that are `done` in place of their steps.
fn items(expr: &Expr, node: usize, done: &[(usize, Rational)]) -> Vec<Item> {
    if let Some((_, result)) = done.iter().find(|done| done.0 == node) {
        let (rules, budget) = (RuleSet::unrestricted(), Budget::unlimited());
        return Puzzle::new(&rules, &budget)
            .parse(&result.to_string())
            .expect("a number")
            .items()
            .cloned()
            .collect();
    }
    let operands = expr.operands(node).into_iter().flat_map(|operand| items(expr, operand, done));
    operands.chain([expr.nodes()[node].item.clone()]).collect()
}

fn tree(rules: &RuleSet, dice: &mut Dice) -> Option<Expr> {
    // Few trees make a number from its own digits, so these are picked from those that do.
    const FRIEDMAN: [&str; 4] = ["5^(1+2)", "2^(8-1)", "(3+4)^3", "2^7-1"];
    let mut pieces = match &rules.stock {
        Stock::Target => {
            return Puzzle::new(rules, &Budget::unlimited()).parse(dice.pick(&FRIEDMAN)?);
        }
        Stock::Anything => vec![1, 2, 3, 4, 5],
        stock if rules.usage == Usage::Any => stock.pieces().repeat(5),
        stock => stock.pieces(),
    };
    if rules.order == Order::Any {
        dice.shuffle(&mut pieces);
    }
    pieces.truncate(if rules.usage == Usage::Exactly { usize::MAX } else { 3 + dice.below(4) });
    let allowed =
        |all: &[Operator]| Vec::from_iter(all.iter().copied().filter(|&it| rules.allows(it)));
    let binary =
        allowed(&[Add, Add, Subtract, Subtract, Multiply, Multiply, Divide, Divide, Power]);
    let unary = allowed(&[Negate, Sqrt, Factorial]);
    let mut parts: Vec<Vec<Item>> =
        pieces.iter().map(|&it| vec![Item::Literal(Literal::whole(it))]).collect();
    while parts.len() > 1 {
        let at = dice.below(parts.len() - 1);
        let right = parts.remove(at + 1);
        parts[at].extend(right.into_iter().chain([Item::Operator(*dice.pick(&binary)?)]));
        let at = dice.below(4 * parts.len());
        if let (Some(part), Some(&sign)) = (parts.get_mut(at), dice.pick(&unary)) {
            part.push(Item::Operator(sign));
        }
    }
    let expr = Expr::from_postfix(parts.pop()?)?;
    // A tower or a large factorial would only be slow.
    (expr.operators().filter(|it| matches!(it, Power | Factorial)).count() < 2).then_some(expr)
}
