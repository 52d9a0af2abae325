//! Marking the reply to an exercise, by its value and the rules and never by its text.

use crate::{
    lang::{
        answer::{Puzzle, Working, chains},
        budget::Budget,
        diagnostic::{Diagnostic, Message, counted, math, message},
        eval::evaluate,
        number::{Number, Rational},
        rules::{Feature, RuleSet, Targets},
        syntax::{Expr, Notation, Reader},
    },
    school::{
        marking::{Slip, Verdict, final_value},
        teach::{
            dialogue::{Attempt, Goal},
            hint::named,
            worked::{self, Worked},
        },
    },
    solve::ducci::Game,
};

#[derive(Debug)]
pub(crate) struct Exercise {
    pub question: Message,
    /// One right reply.
    pub answer: String,
    /// How to get it.
    pub working: Worked,
    pub hints: Vec<Message>,
    pub(super) task: ExerciseTask,
}

#[derive(Debug)]
pub(super) enum ExerciseTask {
    /// Give these numbers, in order.
    Numbers {
        right: Vec<Rational>,
        /// What was asked about, which is no reply even where it reads as a number.
        subject: String,
        /// Likely wrong replies, and what to say to each.
        slips: Vec<(Vec<Rational>, Message)>,
    },
    Make(Box<WritingTask>),
    /// Give four numbers whose game takes at least this many steps.
    Outlast(u64),
}

/// Write an expression.
#[derive(Debug)]
pub(super) struct WritingTask {
    pub(super) goal: Goal,
    pub(super) notation: Notation,
    pub(super) demand: Demand,
}

/// What an expression must do, besides make its target.
#[derive(Debug)]
pub(super) enum Demand {
    Using(Vec<Feature>),
    /// Differ from this in nothing but brackets.
    Brackets(Expr),
    /// Have the numbers and operators of this.
    Items(Expr),
}

#[derive(Debug)]
pub(super) enum Assessment<'a> {
    /// With the expression, if one was asked for.
    Right(Option<(&'a Goal, Box<Attempt>)>),
    /// A right step of working, but not yet the value.
    Unfinished,
    Wrong(Message, Worked),
    /// An expression that does not make its target, or not yet.
    Marked(&'a Goal, Box<Attempt>),
}

impl Assessment<'_> {
    fn wrong(words: impl Into<Message>) -> Self {
        Self::Wrong(words.into(), Worked::new())
    }
}

impl Exercise {
    /// `steps` are the true steps of the earlier replies.
    pub(super) fn respond(
        &self,
        reply: &str,
        steps: &mut Working,
        budget: &Budget,
    ) -> Result<Assessment<'_>, Diagnostic> {
        Ok(match &self.task {
            ExerciseTask::Numbers { right, subject, slips } => {
                let value = match final_value(reply, budget) {
                    Ok(value) => value.filter(|_| right.len() == 1 && !subject.is_empty()),
                    Err(error) => return Ok(Assessment::wrong(error.what().clone().sentence())),
                };
                match (
                    value.map(|value| vec![value]).or_else(|| read_numbers(reply)),
                    right.as_slice(),
                ) {
                    (Some(given), _) if !given.is_empty() => {
                        compare(reply, &given, right, subject, slips)
                    }
                    (_, [right]) if !subject.is_empty() => {
                        unfinished(reply, right, subject, slips, budget)
                    }
                    _ => ask_for(right.len()),
                }
            }
            ExerciseTask::Make(task) => task.respond(reply, steps, budget),
            ExerciseTask::Outlast(steps) => outlast(reply, *steps, budget)?,
        })
    }

    /// Where the reply is an expression.
    pub(super) fn goal(&self) -> Option<&Goal> {
        let ExerciseTask::Make(task) = &self.task else { return None };
        Some(&task.goal)
    }

    /// Whether the reply is an expression in RPN.
    pub(super) fn asks_for_rpn(&self) -> bool {
        matches!(&self.task, ExerciseTask::Make(task) if task.notation == Notation::Rpn)
    }

    /// An answer, if the exercise is to put brackets in.
    pub(super) fn bracketed(&self) -> Option<&Expr> {
        let ExerciseTask::Make(task) = &self.task else { return None };
        if let Demand::Brackets(answer) = &task.demand { Some(answer) } else { None }
    }

    pub fn has_many_answers(&self) -> bool {
        !matches!(self.task, ExerciseTask::Numbers { .. })
    }
}

/// Plain numbers, after the last `=` if the reply shows its working.
pub(super) fn read_numbers(reply: &str) -> Option<Vec<Rational>> {
    let reply = last_side(reply);
    let reply = reply.strip_suffix('.').unwrap_or(reply).trim_end_matches("steps");
    if let Ok(only) = Targets::parse_one(reply) {
        return Some(vec![only]);
    }
    let words = reply.split([' ', '\t', ',']).filter(|word| !word.is_empty() && *word != "and");
    words.map(|word| Targets::parse_one(word).ok()).collect()
}

fn last_side(reply: &str) -> &str {
    let (rules, budget) = (&RuleSet::unrestricted(), &Budget::unlimited());
    let sides = if reply.contains('=') {
        chains(reply, Puzzle::new(rules, budget)).concat()
    } else {
        Vec::new()
    };
    sides.last().map_or(reply.trim(), |side| side.of(reply))
}

fn ask_for(count: usize) -> Assessment<'static> {
    Assessment::wrong(match count {
        1 => "Type just one number, written like 7, -3, 0.25 or 2/3.".to_owned(),
        _ => format!("Type {count} numbers, with spaces between them."),
    })
}

fn compare(
    reply: &str,
    given: &[Rational],
    right: &[Rational],
    subject: &str,
    slips: &[(Vec<Rational>, Message)],
) -> Assessment<'static> {
    if given == right {
        let shown: String = right.iter().map(Rational::to_string).collect();
        let is_copied =
            squeezed(last_side(reply)) == squeezed(subject) && shown != squeezed(subject);
        return if is_copied {
            Assessment::wrong("That is the question again. Work it out.")
        } else {
            Assessment::Right(None)
        };
    }
    if let Some((_, words)) = slips.iter().find(|(slip, _)| *slip == given) {
        return Assessment::wrong(words);
    }
    match (given, right) {
        _ if given.len() != right.len() => ask_for(right.len()),
        ([given], [right]) if is_rounding(given, right) => {
            Assessment::wrong("Close, but not exact. Write it as a fraction, like 2/3.")
        }
        ([_], _) => Assessment::wrong("Not quite. Try again, or ask for a hint."),
        _ if given.iter().eq(right.iter().rev()) => {
            Assessment::wrong("The right numbers, but backward.")
        }
        _ => {
            let good = given.iter().zip(right).filter(|(given, right)| given == right).count();
            Assessment::wrong(format!("That has {good} of the {} right. Try again.", right.len()))
        }
    }
}

/// A reply that is still an expression, where its value was asked for.
fn unfinished(
    reply: &str,
    right: &Rational,
    subject: &str,
    slips: &[(Vec<Rational>, Message)],
    budget: &Budget,
) -> Assessment<'static> {
    let rules = RuleSet::unrestricted();
    let read = |text| Reader::new(rules.dialect()).expression(text).ok().map(|it| it.expr);
    let expr = read(last_side(reply));
    let value = expr.as_ref().and_then(|expr| evaluate(expr, &rules, budget).ok()?.made());
    let Some(value) = value else { return ask_for(1) };
    match slips.iter().find(|(slip, _)| matches!(&slip[..], [wrong] if *wrong == value)) {
        _ if expr == read(subject) => {
            Assessment::wrong("That is the question again. Type just one number: its value.")
        }
        _ if value == *right => Assessment::Unfinished,
        Some((_, words)) => Assessment::wrong(words),
        None => Assessment::wrong("That does not make the same as the question. Check each step."),
    }
}

fn squeezed(text: &str) -> String {
    text.replace(' ', "")
}

fn is_rounding(given: &Rational, right: &Rational) -> bool {
    !right.is_int() && Number::rational(given - right).to_f64().abs() < 0.01
}

fn outlast(reply: &str, wanted: u64, budget: &Budget) -> Result<Assessment<'static>, Diagnostic> {
    const CORNERS: usize = 4;
    let Some(corners) = read_numbers(reply).filter(|corners| corners.len() == CORNERS) else {
        return Ok(ask_for(CORNERS));
    };
    let game = Game::play(corners.into_iter().map(Number::rational), budget)?;
    if game.steps() >= wanted {
        return Ok(Assessment::Right(None));
    }
    let steps = counted(game.steps() as usize, "step");
    Ok(Assessment::Wrong(message!("That game ends after {steps}."), worked::game(&game)))
}

impl WritingTask {
    fn respond(&self, reply: &str, steps: &mut Working, budget: &Budget) -> Assessment<'_> {
        let goal = &self.goal;
        let reader = |notation| Reader { notation, ..Reader::new(goal.rules.dialect()) };
        let read_as = |notation| {
            Attempt::new(reply, &mut Working::default(), goal, &reader(notation), budget)
        };
        // Where the way of writing is the exercise, steps must not be joined for the pupil.
        let mut attempt = match (&self.demand, self.notation) {
            (Demand::Using(_), Notation::Auto | Notation::Infix) => {
                Attempt::new(reply, steps, goal, &reader(self.notation), budget)
            }
            _ => read_as(self.notation),
        };
        let verdict = attempt.mark.verdict();
        match (attempt.mark.expr(), self.notation) {
            (None, Notation::Rpn) if read_as(Notation::Infix).mark.expr().is_some() => {
                return Assessment::wrong(
                    "That is the everyday way. In RPN an operator comes after its numbers.",
                );
            }
            (None, Notation::Infix) if read_as(Notation::Rpn).mark.expr().is_some() => {
                return Assessment::wrong(
                    "That is RPN. Write it with each operator between its numbers.",
                );
            }
            // RPN stays out of sight, unless the question is about it.
            (None, Notation::Auto) => attempt = read_as(Notation::Infix),
            (None, _) => {}
            (Some(expr), _) => match self.demand.unmet_by(expr, verdict) {
                Some(words) => return Assessment::wrong(words),
                None if verdict == Verdict::Correct => {
                    return Assessment::Right(Some((goal, Box::new(attempt))));
                }
                // The target is given here, so a misreading that happens to make it proves nothing.
                None if matches!(self.demand, Demand::Brackets(_)) => {
                    let advice = "put brackets round the part that must come first";
                    attempt.mark = attempt.mark.with_slip(Slip::Brackets, advice);
                }
                None => {}
            },
        }
        Assessment::Marked(goal, Box::new(attempt))
    }
}

impl Demand {
    fn unmet_by(&self, expr: &Expr, verdict: Verdict) -> Option<Message> {
        match self {
            Self::Using(features) => {
                let used: Vec<Feature> = expr.items().flat_map(Feature::needed_by).collect();
                let missing = features.iter().find(|feature| !used.contains(feature))?;
                (verdict == Verdict::Correct)
                    .then(|| message!("The value is right. Now do it with {}.", named(*missing)))
            }
            Self::Brackets(model) => (expr.unbracketed() != model.unbracketed()).then(|| {
                message!(
                    "Type {} again with brackets in it. Change nothing else.",
                    math(model.unbracketed())
                )
            }),
            Self::Items(model) => (!expr.has_the_items_of(model))
                .then(|| "Use just the numbers and operators of the question.".into()),
        }
    }
}
