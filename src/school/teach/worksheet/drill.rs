//! The questions of one sheet, for every kind but `make`: which skill and level each place has.

use super::{
    class_set::SheetOptions, holes, kind::SheetKind, mistake, question::Question, sheet::Recipient,
    square::Square,
};
use crate::{
    lang::{
        budget::{Budget, Stop},
        syntax::{Expr, misreading::Misconception},
    },
    school::teach::{
        dice::Dice,
        skill::{Difficulty, Level, Skill},
    },
};

/// A check-up tests each misconception this often, and none is called secure on fewer answers.
pub(crate) const QUESTIONS_NEEDED: usize = 3;

/// After this many tries without a new question, a place is taken to have no more.
const TRIES: usize = 200;
/// How many pairs of questions on a sheet differ only in their brackets.
const PAIRS: usize = 2;

pub(super) struct Drill<'a> {
    pub options: &'a SheetOptions,
    pub recipient: &'a Recipient,
    pub dice: Dice,
    pub budget: &'a Budget,
}

/// What one place on a sheet is for.
#[derive(Clone, Copy)]
struct Place {
    kind: SheetKind,
    skill: Skill,
    level: Level,
    catches: Option<Misconception>,
    /// Whether it is in the second half of the places of its kind.
    is_late: bool,
    /// Whether the same line without its brackets goes in front of it.
    is_paired: bool,
}

impl SheetOptions {
    /// The skills that were chosen, in the order that they are taught, or else the usual ones.
    fn skills_at(&self, difficulty: Difficulty) -> Vec<Skill> {
        if !self.skills.is_empty() {
            return Skill::ALL.into_iter().filter(|it| self.skills.contains(it)).collect();
        }
        use Skill::*;
        let usual =
            [TwoOperations, EqualPriority, Brackets, Powers, NestedBrackets, Roots, Negatives];
        let count =
            if self.kind == SheetKind::Checkup { 3 } else { [3, 4, 7][difficulty as usize] };
        usual[..count].to_vec()
    }

    /// What a check-up tests.
    pub(super) fn tested(&self) -> Vec<(Skill, Misconception)> {
        let each = |skill: Skill| skill.misconceptions().iter().map(move |&it| (skill, it));
        self.skills_at(Difficulty::Easy).into_iter().flat_map(each).collect()
    }

    pub(super) fn usual_count(&self) -> usize {
        let needed = if self.kind == SheetKind::Checkup {
            QUESTIONS_NEEDED * self.tested().len()
        } else {
            0
        };
        self.kind.usual_count().max(needed)
    }
}

impl Drill<'_> {
    /// Up to `count` different questions. Each kind has a run of its own, which rises in difficulty.
    pub fn questions(&mut self, count: usize) -> Result<Vec<Question>, Stop> {
        let (kinds, mut questions) = (self.options.kinds(), Vec::new());
        for (index, &kind) in kinds.iter().enumerate() {
            let share = (count + kinds.len() - 1 - index) / kinds.len();
            for place in self.places(kind, share) {
                self.budget.check()?;
                let is_new = |drawn: &Vec<Question>| drawn.iter().all(|it| !questions.contains(it));
                let drawn = (0..TRIES).filter_map(|tries| self.draw(place, tries)).find(is_new);
                questions.extend(drawn.into_iter().flatten());
            }
        }
        Ok(questions)
    }

    /// The places for `count` questions of one `kind`.
    fn places(&self, kind: SheetKind, count: usize) -> Vec<Place> {
        use Difficulty::{Easy, Hard, Medium};
        if kind == SheetKind::Make {
            return Vec::new();
        }
        let Recipient { difficulty, ref focus, .. } = *self.recipient;
        let with_skill = |&misconception: &Misconception| {
            Some((Skill::against(misconception)?, Some(misconception)))
        };
        let mut topics = match kind {
            SheetKind::Checkup => {
                self.options.tested().into_iter().map(|(skill, it)| (skill, Some(it))).collect()
            }
            SheetKind::Followup => Vec::from_iter(focus.iter().filter_map(with_skill)),
            _ => Vec::new(),
        };
        if topics.is_empty() && kind != SheetKind::Checkup {
            let mut skills = self.options.skills_at(difficulty);
            skills.retain(|&skill| suits(kind, skill));
            if skills.is_empty() {
                skills.push(if kind == SheetKind::Rpn { Skill::Rpn } else { Skill::Brackets });
            }
            topics.extend(skills.into_iter().map(|skill| (skill, None)));
        }
        let lengths = match (kind, difficulty) {
            (SheetKind::Checkup, _) | (_, Medium) => [Easy, Medium, Hard],
            (_, Easy) => [Easy, Easy, Medium],
            (_, Hard) => [Medium, Hard, Hard],
        };
        let trap =
            self.options.trap.as_ref().and_then(with_skill).filter(|_| kind == SheetKind::Evaluate);
        let (mut places, mut filled, mut topics) =
            (Vec::<Place>::new(), 0, topics.into_iter().cycle());
        while filled < count
            && let Some((skill, catches)) =
                trap.filter(|_| filled % 2 == 0).or_else(|| topics.next())
        {
            let is_paired = kind == SheetKind::Evaluate
                && skill == Skill::Brackets
                && trap.is_none()
                && filled + 1 < count
                && filled - places.len() < PAIRS;
            let level = Level { length: lengths[3 * filled / count], numbers: difficulty };
            places.push(Place {
                kind,
                skill,
                level,
                catches,
                is_late: 2 * filled >= count,
                is_paired,
            });
            filled += 1 + usize::from(is_paired);
        }
        places
    }

    /// One try at the question for `place`, or at its pair of questions.
    fn draw(&mut self, place: Place, tries: usize) -> Option<Vec<Question>> {
        let Place { kind, skill, level, catches, .. } = place;
        let Self { dice, budget, .. } = self;
        // A long sheet may use up the short patterns with small numbers.
        let is_crowded = tries >= TRIES / 2;
        let level = if is_crowded { Level { numbers: Difficulty::Hard, ..level } } else { level };
        let mut draw = || match catches {
            Some(tested) if kind == SheetKind::Checkup => skill.testing(tested, level, dice),
            Some(caught) => skill.catching(caught, level, dice),
            None => Some(skill.draw(level, dice)),
        };
        let question = match kind {
            SheetKind::Make => return None,
            SheetKind::Ducci => {
                let corners = self.options.corners.clone();
                let corners = corners.unwrap_or_else(|| Square::usual_corners(place.level.numbers));
                Question::Ducci(Square::random(&corners, place.level.numbers, is_crowded, dice)?)
            }
            SheetKind::Greatest => holes::greatest(level.length, dice),
            SheetKind::Brackets => holes::brackets(&draw()?, budget)?,
            SheetKind::Operators => holes::operators(&draw()?, budget)?,
            SheetKind::Needless => holes::needless(&draw()?, dice, budget)?,
            SheetKind::Mistake => {
                let believed = *dice.pick(skill.misconceptions())?;
                Question::Mistake(mistake::working(
                    skill.catching(believed, level, dice)?,
                    believed,
                    budget,
                )?)
            }
            // The first half of a sheet reads RPN, and the second writes it.
            SheetKind::Rpn if place.is_late => Question::ToRpn(draw()?),
            SheetKind::Rpn => Question::FromRpn(draw()?),
            _ if place.is_paired => {
                let expr = draw()?;
                let plain = Misconception::IgnoresBrackets.readings(&expr).next()?.expr;
                return Some(vec![Question::Evaluate(plain), Question::Evaluate(expr)]);
            }
            _ => asking_for_value(skill, draw()?),
        };
        Some(vec![question])
    }
}

/// `expr` as its skill shows it.
pub(super) fn asking_for_value(skill: Skill, expr: Expr) -> Question {
    match skill {
        Skill::FractionBars => Question::Fraction(expr),
        Skill::Rpn => Question::FromRpn(expr),
        _ => Question::Evaluate(expr),
    }
}

/// Whether questions of `kind` can be made from the expressions of `skill`.
pub(super) fn suits(kind: SheetKind, skill: Skill) -> bool {
    use Skill::*;
    match kind {
        SheetKind::Brackets => matches!(skill, Brackets | NestedBrackets),
        SheetKind::Operators | SheetKind::Needless => skill <= NestedBrackets,
        SheetKind::Mistake => skill <= Powers,
        SheetKind::Rpn => skill != FractionBars,
        SheetKind::Checkup => skill != Rpn,
        _ => true,
    }
}
