//! Which lines of a sheet are steps of one answer, and which are answers of their own.

use std::mem;

use smallvec::SmallVec;

use super::claim::Claim;
use crate::{
    lang::{
        answer::{self, Fit, MAX_STEPS, Puzzle, Remark, Step},
        number::Rational,
        rules::Usage,
        syntax::Expr,
    },
    school::marking::note::Note,
};

/// Joins each answer with the steps that it builds on, and takes those out. The claims of a cell
/// with one target are `together`, and those of a list need not be.
pub(super) fn join(claims: &mut Vec<Claim>, together: bool, puzzle: Puzzle) {
    if claims.len() < 2 {
        return;
    }
    let wholes = claims.iter().map(|claim| whole(claim.result.as_ref()?)).collect();
    let mut lines = Lines { is_taken: vec![false; claims.len()], claims, wholes, together, puzzle };
    let (building_on_above, building_on_below) = lines.builders();
    // Finished answers go first, so that a wrong one below cannot take their steps.
    building_on_above.iter().for_each(|&at| lines.build(at, Direction::Above, true));
    building_on_above.iter().rev().for_each(|&at| lines.build(at, Direction::Above, false));
    building_on_below.iter().for_each(|&at| lines.build(at, Direction::Below, false));
    let mut is_taken = lines.is_taken.into_iter();
    claims.retain(|_| is_taken.next() == Some(false));
}

/// Takes out each true step that no answer uses, and leaves a remark with the answer it was for.
pub(super) fn pass_over_unused(claims: &mut Vec<Claim>, together: bool, puzzle: Puzzle) {
    let is_aside = |claim: &Claim| {
        let is_off_target = |target: &Rational| {
            claim.result.as_ref() != Some(target)
                || puzzle.has_tiles() && !puzzle.rules.targets.contains(target)
        };
        claim.result.is_some() && claim.target.as_ref().is_some_and(is_off_target)
    };
    let unused = |claim: &Claim| {
        let step = is_aside(claim).then(|| puzzle.parse(&claim.side.text))??;
        let is_true = puzzle.value(&claim.side.text) == claim.result;
        (is_true && step.root() > 0 && !puzzle.is_spent_by(&step)).then_some(step)
    };
    if claims.len() < 2 || !claims.iter().any(is_aside) {
        return;
    }
    let steps: Vec<Option<Expr>> = claims.iter().map(unused).collect();
    // A cell's steps may also follow its answer.
    let mut answer =
        steps.iter().rposition(Option::is_none).or(Some(claims.len() - 1)).filter(|_| together);
    let mut is_kept = vec![true; claims.len()];
    for (at, step) in steps.into_iter().enumerate().rev() {
        let is_for = |&answer: &usize| {
            let (step, answer) = (&claims[at], &claims[answer]);
            together
                || step.tiles.is_none()
                    && (answer.is_joined || step.target == answer.target && !is_aside(answer))
        };
        match step.zip(answer.filter(|&answer| answer != at).filter(is_for)) {
            Some((step, answer)) => {
                claims[answer].note(Note::Working(Remark::Unused(step)));
                is_kept[at] = false;
            }
            None => answer = Some(at).filter(|_| !claims[at].is_blank()),
        }
    }
    let mut is_kept = is_kept.into_iter();
    claims.retain(|_| is_kept.next() == Some(true));
}

/// The digits that a later line has to hold, to mention `result`. A fraction has many spellings.
fn whole(result: &Rational) -> Option<Mention> {
    let whole = i64::try_from(result.numerator()).ok().filter(|_| result.is_int());
    Some(whole.map_or(Mention::Any, |whole| Mention::Digits(whole.unsigned_abs())))
}

#[derive(Clone, Copy)]
enum Mention {
    Digits(u64),
    Any,
}

/// Where the steps of an answer stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Above,
    Below,
}

struct Lines<'a> {
    claims: &'a mut [Claim],
    wholes: Vec<Option<Mention>>,
    /// Whether each claim has become a step of another.
    is_taken: Vec<bool>,
    together: bool,
    puzzle: Puzzle<'a>,
}

impl Lines<'_> {
    /// The claims that mention a result above them, and those that mention one below. Few lines do,
    /// and the rest need not be parsed.
    fn builders(&self) -> (Vec<usize>, Vec<usize>) {
        let (mut above, mut below) = (Vec::new(), Vec::new());
        let size = |mention: &Mention| match mention {
            Mention::Digits(digits) => *digits,
            Mention::Any => 0,
        };
        // In a long list of answers, nearly every result is larger than the numbers in a line.
        let least: Vec<u64> = (self.wholes.chunks(MAX_STEPS))
            .map(|chunk| chunk.iter().flatten().map(size).min().unwrap_or(u64::MAX))
            .collect();
        for (at, claim) in self.claims.iter().enumerate() {
            let runs = claim.side.text.as_bytes().split(|byte| !byte.is_ascii_digit());
            let number = |digits| str::from_utf8(digits).ok()?.parse().ok();
            let numbers: SmallVec<[u64; 8]> =
                runs.filter(|run| !run.is_empty()).filter_map(number).collect();
            let (start, end) =
                (at.saturating_sub(MAX_STEPS), self.claims.len().min(at + 1 + MAX_STEPS));
            if numbers.iter().max() < least[start / MAX_STEPS..=(end - 1) / MAX_STEPS].iter().min()
            {
                continue;
            }
            let is_mentioned = |mention: &Mention| match mention {
                Mention::Digits(digits) => numbers.contains(digits),
                Mention::Any => true,
            };
            above.extend(self.wholes[start..at].iter().flatten().any(is_mentioned).then_some(at));
            below.extend(self.wholes[at + 1..end].iter().flatten().any(is_mentioned).then_some(at));
        }
        (above, below)
    }

    /// The claims that may be steps of the one `at`, nearest first, up to a heading or other tiles.
    fn neighbours(&self, at: usize, direction: Direction) -> Vec<usize> {
        let own = &self.claims[at];
        let place = |distance: usize| match direction {
            Direction::Above => at.checked_sub(distance),
            Direction::Below => Some(at + distance).filter(|&place| place < self.claims.len()),
        };
        let mut found = Vec::new();
        for place in (1..=MAX_STEPS).map_while(place).filter(|&place| !self.is_taken[place]) {
            let other = &self.claims[place];
            let has_other_tiles =
                other.tiles.is_some() && (other.source, &other.tiles) != (own.source, &own.tiles);
            let starts_working =
                has_other_tiles && own.tiles.is_none() && direction == Direction::Above;
            if other.is_blank() || has_other_tiles && !starts_working {
                break;
            }
            found.push(place);
            if starts_working {
                break;
            }
        }
        found
    }

    /// Joins the claim `at` with its steps, if that is a finished answer or it need not be.
    fn build(&mut self, at: usize, direction: Direction, must_finish: bool) {
        if self.is_taken[at] || must_finish && self.puzzle.rules.usage == Usage::Any {
            return;
        }
        let places = self.neighbours(at, direction);
        let mut claims = [at].into_iter().chain(places.iter().copied()).map(|at| &self.claims[at]);
        let tiles = claims.find_map(|claim| claim.tiles.clone());
        let puzzle = self.puzzle;
        puzzle.with_tiles(tiles.as_ref(), |puzzle| {
            let (expr, used) = self.matched(at, &places, must_finish, puzzle)?;
            let mut claim = mem::take(&mut self.claims[at]);
            for (place, step) in used.into_iter().rev() {
                self.is_taken[place] = true;
                claim.absorb(mem::take(&mut self.claims[place]), &step);
            }
            claim.rewrite(&expr, puzzle);
            self.claims[at] = claim;
            Some(())
        });
    }

    /// The claim `at` with some of those at `places` put into it, and which.
    fn matched(
        &self,
        at: usize,
        places: &[usize],
        must_finish: bool,
        puzzle: Puzzle,
    ) -> Option<(Expr, Vec<(usize, Step)>)> {
        let last = puzzle.parse(&self.claims[at].side.text)?;
        let step = |&place: &usize| {
            let claim = &self.claims[place];
            let (result, expr) = (claim.result.clone()?, puzzle.parse(&claim.side.text)?);
            let is_answer = if self.together {
                claim.result == claim.target
            } else {
                is_answer(claim, &expr, puzzle)
            };
            Some((place, Step::new(expr, result, !is_answer, puzzle)))
        };
        let mut steps: Vec<(usize, Step)> = places.iter().filter_map(step).collect();
        let is_answer: Vec<bool> = steps.iter().map(|(_, step)| !step.is_expected).collect();
        loop {
            let found = answer::join(&last, &Vec::from_iter(steps.iter().map(|it| &it.1)), puzzle)?;
            // In a list of answers, `5 = 4+1` does not take the answer for 1 from further up.
            let passed =
                (0..*found.used.last()?).find(|at| !found.used.contains(at) && is_answer[*at]);
            if let Some(passed) = passed.filter(|_| !self.together && !puzzle.has_tiles()) {
                // The line between may be a step that the answer can also do without.
                if mem::replace(&mut steps[passed].1.is_expected, true) {
                    steps.truncate(passed);
                }
                continue;
            }
            let is_finished = found.fit == Fit::Answer && puzzle.is_spent_by(&found.expr);
            let used = found.used.iter().map(|&at| steps[at].clone()).collect();
            return (is_finished || !must_finish).then_some((found.expr, used));
        }
    }
}

/// Whether `claim`, whose expression is `expr`, is an answer by itself.
fn is_answer(claim: &Claim, expr: &Expr, puzzle: Puzzle) -> bool {
    // A list made from digits may run far past the rules' targets, or have none.
    let is_set = |target: &Rational| !puzzle.has_tiles() || puzzle.rules.targets.contains(target);
    puzzle.is_spent_by(expr) && !puzzle.has_tiles()
        || claim.target.as_ref().is_some_and(is_set) && puzzle.rules.check(expr).is_ok()
}
