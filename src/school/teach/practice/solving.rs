//! One question, which the pupil works out a step at a time in any valid order.

use std::ops::RangeInclusive;

use super::{order::Obstacle, row::PracticeRow};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Message, math, message},
        number::{Number, Rational},
        operator::Operator::{Add, Multiply, Power},
        rules::RuleSet,
        syntax::{Expr, Notation, misreading::Misconception},
    },
    school::{
        marking::{Stated, check_steps, stated_values},
        teach::{
            dialogue::{Event, Praise, QuestionLog},
            explain::traps,
        },
    },
};

/// The working so far.
#[derive(Clone, Debug)]
pub(crate) struct Solving {
    /// The question, and each line since. The last is the one being worked on.
    lines: Vec<PracticeRow>,
    value: Rational,
    /// Whether its divisions are drawn as fractions.
    pub has_bars: bool,
    /// The sign that the pupil has picked, and whose result is awaited.
    chosen: Option<usize>,
    /// Whether a hint has named the next step of this line.
    is_hinted: bool,
    pub effort: QuestionLog,
}

/// A step that is not taken, and what is said to that.
type Refused = Vec<Event>;

impl Solving {
    /// `None` if `expr` is not made of the signs that practice teaches, or has no plain value.
    pub fn new(expr: &Expr, is_rpn: bool, has_bars: bool) -> Option<Self> {
        let row = PracticeRow::new(expr, is_rpn)?;
        let (value, effort) = (row.value()?, QuestionLog::default());
        Some(Self { lines: vec![row], value, has_bars, chosen: None, is_hinted: false, effort })
    }

    pub fn lines(&self) -> &[PracticeRow] {
        &self.lines
    }

    pub fn row(&self) -> &PracticeRow {
        &self.lines[self.lines.len() - 1]
    }

    pub fn value(&self) -> &Rational {
        &self.value
    }

    pub fn is_solved(&self) -> bool {
        self.row().signs().next().is_none()
    }

    /// The sign whose result is awaited, and that step by itself.
    pub fn chosen(&self) -> Option<(usize, PracticeRow)> {
        let at = self.chosen?;
        Some((at, self.row().part(self.row().step(at).ok()?)))
    }

    /// Picks the sign at place `at` of the row as the next to do.
    pub fn choose(&mut self, at: usize) -> Vec<Event> {
        self.chosen = None;
        match self.row().step(at) {
            Ok(step) => {
                self.chosen = Some(at);
                vec![Event::StepChosen(self.row().part(step).message())]
            }
            Err(obstacle) => self.wrong_choice(at, obstacle),
        }
    }

    /// Takes a typed reply: the value, the next line, one step such as `4*2 = 8`, or the result of
    /// the step that was chosen.
    pub fn reply(&mut self, text: &str, budget: &Budget) -> Vec<Event> {
        let notation = if self.row().is_rpn { Notation::Auto } else { Notation::Infix };
        let chains = stated_values(text, notation, budget);
        if chains.is_empty() || self.is_solved() {
            let example = math("4*2 = 8");
            return vec![Event::Wrong(message!(
                "Give a number, the next line, or one step such as {}.",
                example
            ))];
        }
        let before = self.lines.len();
        let refused = chains.iter().try_for_each(|chain| self.take(chain, text, budget)).err();
        if refused.is_some() && self.is_solved() {
            // An answer does not count while something false stands beside it.
            self.lines.truncate(before);
        }
        let shown = self.lines[before..].iter().filter(|row| row.signs().next().is_some());
        let mut events = Vec::from_iter(shown.map(|row| Event::NextLine(row.message())));
        events.extend(refused.into_iter().flatten());
        events.extend(self.is_solved().then_some(Event::Right(Praise::Right)));
        events
    }

    /// The first hint for a line names the step to do, and the second does it.
    pub fn hint(&mut self) -> Vec<Event> {
        let Some((at, step, result)) = self.next_step() else { return vec![Event::NoMoreHints] };
        self.effort.hints += 1;
        let part = self.row().part(step.clone()).message();
        if !self.is_hinted && self.chosen != Some(at) {
            (self.chosen, self.is_hinted) = (Some(at), true);
            return vec![Event::Hint(message!("Work out {} next.", part))];
        }
        let next = self.row().replacing(step, result.clone());
        if next.signs().next().is_none() {
            return vec![Event::NoMoreHints];
        }
        self.push(next);
        vec![
            Event::Hint(message!("{} is {}.", part, &result)),
            Event::NextLine(self.row().message()),
        ]
    }

    /// Does every step that is left, for a pupil who gives up.
    pub fn finish(&mut self) -> Vec<Event> {
        let before = self.lines.len();
        while let Some((_, step, result)) = self.next_step() {
            self.push(self.row().replacing(step, result));
        }
        self.effort.is_given_up = true;
        self.lines[before..].iter().map(|row| Event::NextLine(row.message())).collect()
    }

    /// The step that was chosen, or else the one that is taught as next, with its result.
    fn next_step(&self) -> Option<(usize, RangeInclusive<usize>, Rational)> {
        let at = self.chosen.or_else(|| self.row().next_sign())?;
        let step = self.row().step(at).ok()?;
        Some((at, step.clone(), self.row().part(step).value()?))
    }

    fn push(&mut self, row: PracticeRow) {
        self.lines.push(row);
        (self.chosen, self.is_hinted) = (None, false);
    }

    /// Takes the sides of one equation.
    fn take(&mut self, chain: &[Stated], text: &str, budget: &Budget) -> Result<(), Refused> {
        let taken = match chain {
            [result] if result.is_number => self.take_result(&result.value),
            [step] if self.chosen.is_some() && self.places_of(step) == self.chosen => Some(Err(
                vec![Event::Advice("Work it out, and give the result as one number.".into())],
            )),
            [step] if step.value != self.value => {
                self.places_of(step).map(|at| Err(self.choose(at)))
            }
            [step, result] | [result, step] if result.is_number && !step.is_number => {
                self.take_step(step, &result.value)
            }
            // A run such as `4*2 = 8+3 = 11` is true in spirit.
            [_, _, .., last]
                if last.is_number
                    && last.value == self.value
                    && check_steps(chain, text, budget).is_ok() =>
            {
                Some(self.take_line(last, budget))
            }
            _ => None,
        };
        taken.unwrap_or_else(|| {
            let is_copied = |(at, side): &(usize, &Stated)| {
                *at == 0
                    && chain.len() > 1
                    && self.as_row(side).is_some_and(|it| self.lines.contains(&it))
            };
            let sides = Vec::from_iter(chain.iter().enumerate().filter(|it| !is_copied(it)));
            sides.into_iter().try_for_each(|(_, side)| self.take_line(side, budget))
        })
    }

    fn as_row(&self, side: &Stated) -> Option<PracticeRow> {
        if side.is_number {
            return Some(self.row().replacing(0..=self.row().tokens.len() - 1, side.value.clone()));
        }
        PracticeRow::new(&side.expr, self.row().is_rpn).map(PracticeRow::with_fractions)
    }

    /// The sign of the row that the single `step` stands for. One that may be done is preferred.
    fn places_of(&self, step: &Stated) -> Option<usize> {
        let (row, typed) = (self.row(), self.as_row(step)?);
        let mut turned = typed.clone();
        if typed.signs().all(|at| matches!(typed.sign(at), Some(Add | Multiply)))
            && typed.tokens.len() == 3
        {
            turned.tokens.swap(0, if row.is_rpn { 1 } else { 2 });
        }
        let is_meant = |&at: &usize| {
            let part = row.step(at).ok().map(|step| row.part(step));
            let part = part.or_else(|| row.read_with_first(at).map(|(read, step)| read.part(step)));
            part.is_some_and(|part| part == typed || part == turned)
        };
        row.signs().filter(is_meant).min_by_key(|&at| row.step(at).is_err())
    }

    /// A lone number, if it is meant for the step that was chosen.
    fn take_result(&mut self, result: &Rational) -> Option<Result<(), Refused>> {
        let step = self.row().step(self.chosen?).ok()?;
        let is_final =
            *result == self.value && self.row().part(step.clone()).value().as_ref() != Some(result);
        (!is_final).then(|| self.work_out(step, result))
    }

    /// `step = result`, if `step` is a part of the row.
    fn take_step(&mut self, step: &Stated, result: &Rational) -> Option<Result<(), Refused>> {
        let (row, typed) = (self.row().clone(), self.as_row(step)?);
        let sign = self.places_of(step);
        if let Some(places) = sign.and_then(|at| row.step(at).ok()) {
            return Some(self.work_out(places, result));
        }
        if let (Some(left), Some(between), Some(right), 3) =
            (typed.number(0), typed.sign(1), typed.number(2), typed.tokens.len())
            && let Some(next) = row.gathering([left, right], between, &step.value)
        {
            return Some(self.check_result(&typed, result).map(|()| self.push(next)));
        }
        if let Some(at) = sign.filter(|_| step.value != self.value) {
            return Some(Err(self.choose(at)));
        }
        // Several steps at once, such as all that is in one pair of brackets.
        let length = Some(typed.tokens.len()).filter(|&length| length < row.tokens.len())?;
        let places = row.tokens.windows(length).enumerate().filter(|(_, it)| *it == typed.tokens);
        let mut places = places.map(|(at, _)| at..=at + length - 1);
        let places = places
            .find(|it| row.replacing(it.clone(), step.value.clone()).value() == row.value())?;
        Some(self.work_out(places, result))
    }

    fn work_out(
        &mut self,
        places: RangeInclusive<usize>,
        result: &Rational,
    ) -> Result<(), Refused> {
        self.check_result(&self.row().part(places.clone()), result)?;
        self.push(self.row().replacing(places, result.clone()));
        Ok(())
    }

    /// Fails if `step`, which may be done now, does not make `result`.
    fn check_result(&mut self, step: &PracticeRow, result: &Rational) -> Result<(), Refused> {
        if step.value().as_ref() == Some(result) {
            return Ok(());
        }
        if let (Some(base), Some(Power), Some(exponent)) =
            (step.number(0), step.sign(1), step.number(2))
            && base * exponent == *result
        {
            self.effort.wrong_choices.push(Some(Misconception::PowerAsProduct));
            let product = math(format!("{base}*{exponent}"));
            let advice = "A power says how many copies of the number are multiplied together.";
            return Err(vec![
                Event::Wrong(message!("That is {}, not {}.", product, step.message())),
                Event::Advice(advice.into()),
            ]);
        }
        self.effort.slips += 1;
        let words =
            message!("That is the right step to do, but {} is not {}.", step.message(), result);
        Err(vec![Event::Wrong(words)])
    }

    /// A whole line of working, or the value.
    fn take_line(&mut self, side: &Stated, budget: &Budget) -> Result<(), Refused> {
        let (row, typed) = (self.row().clone(), self.as_row(side));
        if side.value == self.value {
            return match typed.filter(|it| it.signs().count() < row.signs().count()) {
                Some(shorter) => {
                    self.push(shorter);
                    Ok(())
                }
                None if self.is_solved() => Ok(()),
                None => Err(vec![Event::Wrong(
                    "That has as much to work out as before. Do one step of it.".into(),
                )]),
            };
        }
        // A line that differs from a right one only in its new number has a slip in its arithmetic.
        for step in row.signs().filter_map(|at| row.step(at).ok()) {
            let near = typed
                .iter()
                .flat_map(|typed| (0..typed.tokens.len()).filter_map(|at| typed.number(at)));
            let mut near =
                near.filter(|&it| typed.as_ref() == Some(&row.replacing(step.clone(), it.clone())));
            if let Some(result) = near.next() {
                return self.check_result(&row.part(step.clone()), result);
            }
        }
        let is_behind_it = |&at: &usize| {
            row.read_with_first(at)
                .is_some_and(|(read, _)| read.value().as_ref() == Some(&side.value))
        };
        if let Some((at, obstacle)) =
            row.signs().filter(is_behind_it).find_map(|at| Some((at, row.step(at).err()?)))
        {
            return Err(self.wrong_choice(at, obstacle));
        }
        Err(self.misreading(&side.value, budget).unwrap_or_else(|| {
            self.effort.misses += 1;
            let words = if side.is_number {
                "Not quite."
            } else {
                "That does not make the same as the line above."
            };
            vec![Event::Wrong(words.into()), Event::Advice("Try one step at a time.".into())]
        }))
    }

    /// What to say if a misconception that is followed to the end of the row gives `value`.
    fn misreading(&mut self, value: &Rational, budget: &Budget) -> Option<Refused> {
        let expr = self.row().expr().filter(|_| !self.row().is_rpn)?;
        let all =
            traps(&expr, &Number::rational(self.value.clone()), &RuleSet::unrestricted(), budget);
        let read = all.into_iter().find(|trap| trap.wrong_value() == Some(value))?.misreading;
        self.effort.wrong_choices.push(Some(read.misconception));
        let words = message!("You {}, but {}.", read.misconception.did(), read.rule());
        Some(vec![
            Event::Wrong(words),
            self.readings(math(read.infix()).into(), Some(value.clone())),
        ])
    }

    fn wrong_choice(&mut self, at: usize, obstacle: Obstacle) -> Refused {
        let Some(sign) = self.row().sign(at) else { return vec![Event::Choices] };
        self.effort.wrong_choices.push(obstacle.misconception(sign));
        let rule = match obstacle {
            Obstacle::Brackets if self.has_bars => {
                "the top and the bottom of a fraction come first, as if in brackets".into()
            }
            _ => obstacle.rule(sign),
        };
        let read = self
            .row()
            .read_with_first(at)
            .map(|(read, _)| self.readings(read.message(), read.value()));
        [Event::Wrong(message!("Not that step yet: {}.", rule))].into_iter().chain(read).collect()
    }

    /// The pupil's reading beside the right one, whose value is kept back.
    fn readings(&self, wrong: Message, value: Option<Rational>) -> Event {
        let is_lucky = value.as_ref() == Some(&self.value);
        let wrong = match value.filter(|_| !is_lucky) {
            Some(value) => message!("{} = {}", wrong, &value),
            None => wrong,
        };
        Event::TwoReadings { wrong, right: self.row().marking_next().message(), is_lucky }
    }
}
