//! "Make each target", with only targets that the search has made.

use std::{collections::BTreeSet, mem, ops::Range};

use super::kind::difficulty_of;
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{Best, RuleSet, Usage},
        sort::sort_by_key,
        syntax::Expr,
    },
    school::teach::{dice::Dice, skill::Difficulty},
    solve::search::{Options, Solver},
};

/// Where the rules allow any number of pieces, a plain answer is only easier while it is short.
const MAX_PLAIN_PIECES: usize = 5;

/// Targets with an answer for each, from the easiest to the hardest.
#[derive(Clone, Debug, Default)]
pub(super) struct TargetPool(Vec<(Rational, Expr)>);

impl TargetPool {
    /// A target is easier if it needs only an easier sheet's operators, and then if its answer
    /// ranks better. Fails if a search is cut short, since its sheet would not match a later key.
    pub fn among(
        targets: &[Rational],
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        let (mut made, mut open) = (Vec::new(), targets.to_vec());
        for difficulty in Difficulty::ALL {
            let mut plain = rules.clone();
            plain.features.retain(|&feature, _| difficulty_of(feature) <= difficulty);
            let mut options = Options::default();
            let is_last = plain == *rules;
            if !is_last {
                options.max_pieces = Some(MAX_PLAIN_PIECES);
            }
            let outcomes = Solver::new(&plain).solve(&open, &options, budget)?.finished()?;
            let known = made.len();
            for (target, outcome) in mem::take(&mut open).into_iter().zip(outcomes) {
                match outcome.answer() {
                    Some(answer) => made.push((target, answer.expr.clone())),
                    None => open.push(target),
                }
            }
            sort_by_key(&mut made[known..], |(_, answer)| rules.cost(answer));
            if is_last {
                break;
            }
        }
        Ok(Self(made))
    }

    pub fn entries(&self) -> &[(Rational, Expr)] {
        &self.0
    }

    /// The places in the pool of a sheet's targets, from the smallest target up.
    pub fn draw(&self, count: usize, difficulty: Difficulty, dice: &mut Dice) -> Vec<usize> {
        let mut drawn = Vec::from_iter(self.window(count, difficulty));
        dice.shuffle(&mut drawn);
        drawn.truncate(count);
        sort_by_key(&mut drawn, |&place| &self.0[place].0);
        drawn
    }

    /// Whether an easy and a hard sheet of `count` draw on mostly the same targets.
    pub fn is_too_small_for_levels(&self, count: usize) -> bool {
        self.window(count, Difficulty::Hard).start * 2 < self.window(count, Difficulty::Easy).end
    }

    /// The easiest, middle or hardest third, widened if pupils' sheets would hardly differ.
    fn window(&self, count: usize, difficulty: Difficulty) -> Range<usize> {
        let all = self.0.len();
        let width = all.div_ceil(3).max(count + count / 2).min(all);
        let start = match difficulty {
            Difficulty::Easy => 0,
            Difficulty::Medium => (all - width) / 2,
            Difficulty::Hard => all - width,
        };
        start..start + width
    }

    /// Gives the targets at `places` the answers that a teacher would write. None of them moves.
    pub fn use_plainest_answers(
        &mut self,
        places: &BTreeSet<usize>,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        let rules = RuleSet { best: Best::Plainest, nearest: false, ..rules.clone() };
        let targets = Vec::from_iter(places.iter().map(|&place| self.0[place].0.clone()));
        // Every target has an answer already, and more effort can cost a minute under large rules.
        let mut options = Options { effort: 1, ..Options::default() };
        if rules.usage == Usage::Any {
            options.max_pieces = Some(MAX_PLAIN_PIECES);
        }
        let outcomes = Solver::new(&rules).solve(&targets, &options, budget)?.finished()?;
        for (&place, outcome) in places.iter().zip(outcomes) {
            let known = &mut self.0[place].1;
            if let Some(answer) = outcome.answer()
                && rules.cost(&answer.expr) < rules.cost(known)
            {
                *known = answer.expr.clone();
            }
        }
        Ok(())
    }
}
