//! Choosing the rounds of a game, and putting them in order.

use std::slice;

use super::Round;
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Stock},
        sort::{sort, sort_by_key},
        syntax::Expr,
    },
    school::teach::{
        board::{Board, FoundBy},
        dice::Dice,
        hint::plain_rules,
    },
    solve::search::{Ignored, Options, Solver},
};

/// How many candidates are weighed for each round.
const CANDIDATES: usize = 3;
/// With this many answers, a target is as easy to hit as any.
const MAX_WAYS: usize = 40;
/// A long list of targets gets harder as it goes, so a game keeps to its start.
const MAX_CONSIDERED: usize = 1000;
const MAX_SOLVED: usize = 200;
/// How many harder targets a game may pose for each one that the player has made.
const WIDER_EACH: usize = 2;
/// Rules can be changed so that hardly any hand has an answer.
const MAX_DEALS_EACH: usize = 20;

/// Up to `count` of the `targets` that can be made, from easy to hard.
pub(crate) fn pose(
    solver: &mut Solver,
    mut targets: Vec<Rational>,
    count: usize,
    dice: &mut Dice,
    budget: &Budget,
) -> Result<Vec<Round>, Diagnostic> {
    targets.truncate(MAX_CONSIDERED);
    dice.shuffle(&mut targets);
    targets.truncate(MAX_SOLVED);
    let mut solved = solve(solver, &targets, budget)?;
    sort_by_key(&mut solved, |(_, best)| solver.rules().cost(best));
    let candidates = spread(&solved, count * CANDIDATES, dice).into_iter();
    let rounds = candidates.map(|(target, best)| weigh(solver, target, best, budget));
    Ok(graded(rounds.collect::<Result<_, _>>()?, count, dice))
}

/// The targets for a game of `count` rounds that `board` has no answer for, whether the player's own
/// or given away. A beginner gets the easiest, and the choice widens as the board fills.
pub(crate) fn open_targets(
    board: &Board,
    rules: &RuleSet,
    count: usize,
    budget: &Budget,
) -> Result<Vec<Rational>, Diagnostic> {
    let (own, given) = (
        board.standing(FoundBy::Own, rules, budget)?,
        board.standing(FoundBy::Given, rules, budget)?,
    );
    let mut open = rules.targets.to_vec();
    open.retain(|target| !own.best.contains_key(target) && !given.best.contains_key(target));
    sort(&mut open);
    let reach = 2 * count + WIDER_EACH * own.best.len();
    if open.len().min(MAX_SOLVED) <= reach {
        return Ok(open);
    }
    let plain = &plain_rules(rules);
    let mut solved = solve(&mut Solver::new(plain), &open[..open.len().min(MAX_SOLVED)], budget)?;
    if solved.is_empty() {
        return Ok(open);
    }
    sort_by_key(&mut solved, |(_, answer)| plain.cost(answer));
    let mut easiest = Vec::from_iter(solved.into_iter().take(reach).map(|(target, _)| target));
    sort(&mut easiest);
    Ok(easiest)
}

/// Makes each round lead to its plainest answer. The best by the rules' own measure scores in full too.
pub(crate) fn prefer_plainest(rounds: &mut [Round], budget: &Budget) -> Result<(), Diagnostic> {
    for alike in rounds.chunk_by_mut(|one, next| one.rules == next.rules) {
        let plain = plain_rules(&alike[0].rules);
        if plain == alike[0].rules {
            continue;
        }
        let targets: Vec<Rational> = alike.iter().map(|round| round.target.clone()).collect();
        let found = solve(&mut Solver::new(&plain), &targets, budget)?;
        for round in alike {
            let answer = found.iter().find(|(target, _)| *target == round.target);
            let answers = answer.map(|(_, expr)| expr).into_iter().chain([&round.best]);
            round.model =
                answers.min_by_key(|expr| plain.cost(expr)).unwrap_or(&round.best).clone();
            round.rules = plain.clone();
        }
    }
    Ok(())
}

/// The tiles that a game deals from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deck {
    /// Four from a pack of playing cards.
    Cards,
    /// Six, of which up to four are large.
    Countdown,
}

impl Deck {
    pub fn of(rules: &RuleSet) -> Option<Self> {
        match (rules.name.as_str(), &rules.stock) {
            ("24", Stock::Tiles(_)) => Some(Self::Cards),
            ("countdown", Stock::Tiles(_)) => Some(Self::Countdown),
            _ => None,
        }
    }

    /// Up to `count` hands that make one of `targets`, from easy to hard.
    pub fn deal(
        self,
        rules: &RuleSet,
        targets: &[Rational],
        count: usize,
        dice: &mut Dice,
        budget: &Budget,
    ) -> Result<Vec<Round>, Diagnostic> {
        let mut rounds: Vec<Round> = Vec::new();
        for _ in 0..count * MAX_DEALS_EACH {
            let rules = RuleSet { stock: Stock::Tiles(self.hand(dice)), ..rules.clone() };
            let is_fresh = rounds.iter().all(|round| round.rules.stock != rules.stock);
            let Some(target) = dice.pick(targets).filter(|_| is_fresh) else { continue };
            let solver = &mut Solver::new(&rules);
            for (target, best) in solve(solver, slice::from_ref(target), budget)? {
                rounds.push(weigh(solver, target, best, budget)?);
            }
            if rounds.len() == count * CANDIDATES {
                break;
            }
        }
        Ok(graded(rounds, count, dice))
    }

    fn hand(self, dice: &mut Dice) -> Vec<u64> {
        let large = dice.below(5);
        let mut draw = |mut pile: Vec<u64>, count: usize| {
            dice.shuffle(&mut pile);
            pile.truncate(count);
            pile
        };
        let packs = |highest: u64, copies: usize| Vec::from_iter(1..=highest).repeat(copies);
        let mut hand = match self {
            Self::Cards => draw(packs(13, 4), 4),
            Self::Countdown => {
                [draw(vec![25, 50, 75, 100], large), draw(packs(10, 2), 6 - large)].concat()
            }
        };
        sort(&mut hand);
        hand
    }
}

/// Those of `targets` that can be made, with their best answers.
fn solve(
    solver: &mut Solver,
    targets: &[Rational],
    budget: &Budget,
) -> Result<Vec<(Rational, Expr)>, Diagnostic> {
    let outcomes = solver.solve(targets, &Options::default(), budget)?.finished()?;
    let solved = targets.iter().zip(outcomes);
    Ok(solved
        .filter_map(|(target, it)| Some((target.clone(), it.answer()?.expr.clone())))
        .collect())
}

fn weigh(
    solver: &mut Solver,
    target: Rational,
    best: Expr,
    budget: &Budget,
) -> Result<Round, Diagnostic> {
    // `4/1*3` and `4*3*1` are two chances to hit a target.
    let options = Options { ignored: Ignored::Arrangement, ..Options::default() };
    let ways = solver.all_answers(&target, MAX_WAYS, &options, budget)?.answers.len();
    budget.check()?;
    Ok(Round::new(solver.rules().for_target(&target)?.into_owned(), target, best, ways))
}

/// A round is the harder for each rival that has a cheaper best answer, and each with more answers.
fn graded(candidates: Vec<Round>, count: usize, dice: &mut Dice) -> Vec<Round> {
    let measure = |round: &Round| (round.rules.cost(&round.best), round.ways);
    let rivals: Vec<_> = candidates.iter().map(measure).collect();
    let mut rounds = candidates;
    sort_by_key(&mut rounds, |round| {
        let (cost, ways) = measure(round);
        let cheaper = rivals.iter().filter(|rival| rival.0 < cost).count();
        cheaper + rivals.iter().filter(|rival| rival.1 > ways).count()
    });
    spread(&rounds, count, dice)
}

/// One from each of `count` equal stretches of `sorted`.
fn spread<T: Clone>(sorted: &[T], count: usize, dice: &mut Dice) -> Vec<T> {
    let count = count.min(sorted.len());
    let edge = |stretch: usize| stretch * sorted.len() / count;
    (0..count).filter_map(|n| dice.pick(&sorted[edge(n)..edge(n + 1)])).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::{rules::Loader, syntax::Reader};

    #[test]
    fn a_longer_answer_and_fewer_answers_each_make_a_round_harder() {
        let rules = Loader { year: 2000 }.preset("classic").unwrap();
        let round = |target: i64, best: &str, ways| {
            let best = Reader::new(rules.dialect()).expression(best).unwrap().expr;
            Round::new(rules.clone(), target.into(), best, ways)
        };
        let rounds = vec![round(12, "4+4+4", 1), round(8, "4+4", 1), round(16, "4*4", 9)];
        let order = graded(rounds, 3, &mut Dice::seeded(0));
        let targets: Vec<_> = order.iter().map(|round| round.target.to_string()).collect();
        assert_eq!(targets, ["16", "8", "12"]);
    }
}
