//! What a feedback card teaches: one wrong answer worked through, and two questions to try.

use super::{drill::asking_for_value, example::Example, problem::Problem, question::Question};
use crate::{
    lang::{budget::Budget, rules::RuleSet, syntax::misreading::Misconception},
    school::{
        marking::Slip,
        teach::{
            dice::Dice,
            skill::{Difficulty, Level, Skill},
        },
    },
};

pub(crate) struct Correction {
    /// The pupil's own question, where its working is short enough to print.
    pub example: Option<Example>,
    pub to_try: Vec<Problem>,
}

impl Correction {
    /// For the commonest misconception among the questions that a pupil got `wrong`, or else for the
    /// first of them. `None` if the order of operations plays no part in any.
    pub fn of(
        wrong: &[(Question, Option<Slip>)],
        dice: &mut Dice,
        budget: &Budget,
    ) -> Option<Self> {
        let rules = &RuleSet::unrestricted();
        let shows = |misconception: Misconception| {
            wrong.iter().filter(move |(_, slip)| slip.is_some() && *slip == Slip::of(misconception))
        };
        let shown = Misconception::ALL.into_iter().rev().filter(|&it| shows(it).next().is_some());
        let commonest = shown.max_by_key(|&it| shows(it).count());
        let questions = || commonest.into_iter().flat_map(shows).chain(wrong).map(|(it, _)| it);
        let problem = |question: Question| Problem::new(question, None, rules, budget);
        let example = questions().find_map(|it| Example::new(&problem(it.clone()), rules, budget));
        // After a slip in arithmetic, the pupil tries the skill that the question was for.
        let possible = questions().filter_map(Question::expr).flat_map(|expr| expr.misreadings());
        let mut topics = commonest.into_iter().chain(possible.map(|it| it.misconception));
        let (skill, misconception) = topics.find_map(|it| Some((Skill::against(it)?, it)))?;
        let mut to_try = Vec::new();
        for length in [Difficulty::Easy, Difficulty::Medium] {
            let level = Level { length, numbers: Difficulty::Medium };
            let drawn = std::iter::from_fn(|| skill.catching(misconception, level, dice));
            let mut new = drawn.take(wrong.len() + 10).map(|expr| asking_for_value(skill, expr));
            to_try.extend(new.find(|new| questions().all(|old| old != new)).map(problem));
        }
        Some(Self { example, to_try })
    }
}
