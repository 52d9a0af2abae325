//! An exercise of each kind, from the one line that a teacher writes for it.

use super::{
    Exercise,
    exercise::{Demand, ExerciseTask, WritingTask, read_numbers},
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, Message, excerpt, math, message},
        eval,
        number::{Number, Rational},
        rules::{Feature, RuleSet, Stock, Targets, Usage},
        syntax::{Expr, Item, Notation, Reader},
    },
    school::teach::{
        dialogue::Goal,
        explain::{Trap, traps},
        hint,
        worked::{self, Worked},
    },
    solve::ducci::Game,
};

type Drafted = Result<Exercise, Diagnostic>;

/// Every right answer and worked example comes from the evaluator, and none from the file.
pub(super) struct Drafter<'a> {
    pub rules: &'a RuleSet,
    pub budget: &'a Budget,
}

impl Drafter<'_> {
    pub fn show(&self, text: &str) -> Result<Worked, Diagnostic> {
        let reading = Reader::new(self.rules.dialect()).expression(text)?;
        match reading.notation {
            Notation::Rpn => worked::stacks(&reading.expr, self.rules, self.budget),
            _ => worked::steps(&reading.expr, self.rules, self.budget),
        }
    }

    pub fn show_game(&self, corners: &str) -> Result<Worked, Diagnostic> {
        self.game(corners).map(|game| worked::game(&game))
    }

    pub fn value(&self, text: &str) -> Drafted {
        let reading = Reader::new(self.rules.dialect()).expression(text)?;
        let value = self.exact(&reading.expr)?;
        let traps = match reading.notation {
            Notation::Infix => {
                traps(&reading.expr, &Number::rational(value.clone()), self.rules, self.budget)
            }
            _ => Vec::new(),
        };
        let working = self.show(text)?;
        // Each stops short of the step that gives the value.
        let (question, hints) = if reading.notation == Notation::Rpn {
            let early = working.iter().zip(reading.expr.items()).take(reading.expr.root());
            let early = early.filter(|(_, item)| matches!(item, Item::Operator(_)));
            let hints = early.map(|(line, _)| {
                message!("After the {}, the {}", Message::from(&line.subject), &line.remark)
            });
            (Message::from(format!("Work out this RPN: {text}")), hints.collect())
        } else {
            let early = working.iter().take(working.len().saturating_sub(2));
            (message!("Work out {}", math(text)), early.map(|line| line.remark.clone()).collect())
        };
        Ok(Exercise {
            question,
            answer: (reading.expr.as_decimal(&Number::rational(value.clone())))
                .unwrap_or_else(|| value.to_string()),
            hints,
            working,
            task: ExerciseTask::Numbers {
                right: vec![value],
                subject: text.to_owned(),
                slips: traps.iter().filter_map(slip).collect(),
            },
        })
    }

    /// The stack after the first `words` of an expression in RPN.
    pub fn stack(&self, text: &str, words: usize) -> Drafted {
        let expr = self.read(text, Notation::Rpn)?;
        let mut working = worked::stacks(&expr, self.rules, self.budget)?;
        if !(1..=working.len()).contains(&words) {
            return Err(Diagnostic::usage(format!("`after` must be from 1 to {}", working.len())));
        }
        working.truncate(words);
        let mut waiting: Vec<usize> = Vec::new();
        for node in 0..words {
            waiting.truncate(waiting.len() - expr.operands(node).len());
            waiting.push(node);
        }
        let stack = waiting.into_iter().map(|node| self.exact(&expr.part(node)));
        let typed: Vec<&str> = working.iter().map(|line| line.subject.as_str()).collect();
        let question =
            Message::from(format!("List the stack, bottom first, after {}", typed.join(" ")));
        let hint = "A number goes on top. An operator swaps its numbers for their result.";
        Ok(numbers(question, stack.collect::<Result<_, _>>()?, hint, working))
    }

    pub fn next_row(&self, corners: &str) -> Drafted {
        let game = self.game(corners)?;
        let next = game.rows().next().ok_or_else(|| Diagnostic::usage("this game has no step"))?;
        let right = next.iter().filter_map(Number::as_rational).cloned().collect();
        let question = message!("Type the row that comes after {}", worked::row(game.start()));
        let hint = "Take the gap between each number and the next. The last goes with the first.";
        Ok(numbers(question, right, hint, Worked::new()))
    }

    pub fn steps(&self, corners: &str) -> Drafted {
        let game = self.game(corners)?;
        let end = if game.period().is_some() { "a row that comes back" } else { "all zeros" };
        let start = worked::row(game.start());
        let question = message!("How many steps take {start} to {end}?");
        let hint = "Write each row under the one before. The starting row is not a step.";
        Ok(numbers(question, vec![game.steps().into()], hint, worked::game(&game)))
    }

    pub fn outlast(&self, steps: u64, answer: &str) -> Drafted {
        Ok(Exercise {
            question: message!("Find four numbers whose game takes at least {steps} steps."),
            answer: answer.to_owned(),
            working: self.show_game(answer)?,
            hints: Vec::new(),
            task: ExerciseTask::Outlast(steps),
        })
    }

    pub fn make(
        &self,
        target: &str,
        answer: &str,
        using: Vec<Feature>,
        notation: Notation,
    ) -> Drafted {
        let (target, expr) = (Targets::parse_one(target)?, self.read(answer, notation)?);
        let rules = self.rules.for_target(&target)?.into_owned();
        let mut question = message!("Make {target} with {}", rules.spending());
        if !using.is_empty() {
            question.push(message!(
                ", using {}",
                Message::list(using.iter().copied().map(hint::named), "and")
            ));
        }
        question.push(if notation == Notation::Rpn { ", in RPN." } else { "." });
        let hints = hint::clues(&expr, &using, &rules, self.budget).into();
        let task =
            WritingTask { goal: Goal { target, rules }, notation, demand: Demand::Using(using) };
        Ok(Exercise { hints, ..self.written(question, answer, task)? })
    }

    /// The question is `answer` without its brackets.
    pub fn brackets(&self, answer: &str) -> Drafted {
        let expr = self.read(answer, Notation::Infix)?;
        let task = self.rewriting(&expr, Notation::Infix, Demand::Brackets)?;
        let question = message!(
            "Put brackets into {} so that it makes {}.",
            math(expr.unbracketed()),
            &task.goal.target
        );
        let mut exercise = self.written(question, answer, task)?;
        let first = exercise.working.first().map(|line| line.remark.clone());
        exercise.hints.extend(first);
        Ok(exercise)
    }

    pub fn in_rpn(&self, text: &str) -> Drafted {
        let expr = self.read(text, Notation::Infix)?;
        let task = self.rewriting(&expr, Notation::Rpn, Demand::Items)?;
        let exercise =
            self.written(message!("Write {} in RPN.", math(text)), &expr.spaced_rpn(), task)?;
        let hint = "Keep the numbers in order. Write each operator once its numbers are ready.";
        Ok(Exercise { hints: vec![hint.into()], ..exercise })
    }

    pub fn in_infix(&self, text: &str) -> Drafted {
        let expr = self.read(text, Notation::Rpn)?;
        let task = self.rewriting(&expr, Notation::Infix, Demand::Items)?;
        let question = Message::from(format!("Write this RPN the everyday way: {text}"));
        let hint = "The last operator is the last step, so what comes before it may need brackets.";
        Ok(Exercise {
            hints: vec![hint.into()],
            ..self.written(question, &expr.to_string(), task)?
        })
    }

    fn written(&self, question: Message, answer: &str, task: WritingTask) -> Drafted {
        let (working, task) = (self.show(answer)?, ExerciseTask::Make(Box::new(task)));
        Ok(Exercise { question, answer: answer.to_owned(), working, hints: Vec::new(), task })
    }

    /// The question gives the numbers, so the rules do not count them.
    fn rewriting(
        &self,
        expr: &Expr,
        notation: Notation,
        demand: fn(Expr) -> Demand,
    ) -> Result<WritingTask, Diagnostic> {
        let (stock, usage, targets) = (Stock::Anything, Usage::Any, Targets::default());
        let rules = RuleSet { stock, usage, targets, ..self.rules.clone() };
        Ok(WritingTask {
            goal: Goal { target: self.exact(expr)?, rules },
            notation,
            demand: demand(expr.clone()),
        })
    }

    fn read(&self, text: &str, notation: Notation) -> Result<Expr, Diagnostic> {
        Ok(Reader { notation, ..Reader::new(self.rules.dialect()) }.expression(text)?.expr)
    }

    fn exact(&self, expr: &Expr) -> Result<Rational, Diagnostic> {
        let value = eval::evaluate(expr, self.rules, self.budget)?.value;
        value.as_rational().cloned().ok_or_else(|| {
            Diagnostic::usage(format!("this makes {}, which a pupil cannot type", value.brief()))
                .with_help("an exercise must come to a whole number or a fraction")
        })
    }

    fn game(&self, corners: &str) -> Result<Game, Diagnostic> {
        Game::play(list(corners)?.into_iter().map(Number::rational), self.budget)
    }
}

/// The wrong reply that `trap` leads to, and what to say to it.
fn slip(trap: &Trap) -> Option<(Vec<Rational>, Message)> {
    let misreading = &trap.misreading;
    let (did, rule) = (misreading.misconception.did(), misreading.rule());
    let words =
        message!("That is what {} makes. You {did}, but {}.", math(misreading.infix()), rule);
    Some((vec![trap.wrong_value()?.clone()], words))
}

pub(super) fn list(text: &str) -> Result<Vec<Rational>, Diagnostic> {
    read_numbers(text).ok_or_else(|| {
        Diagnostic::usage(format!("`{}` is not a row of plain numbers", excerpt(text)))
            .with_help("write numbers such as 7, -3 or 2/3, with spaces between them")
    })
}

fn numbers(question: Message, right: Vec<Rational>, hint: &str, working: Worked) -> Exercise {
    let answer = right.iter().map(Rational::to_string).collect::<Vec<_>>().join(" ");
    let task = ExerciseTask::Numbers { right, subject: String::new(), slips: Vec::new() };
    Exercise { question, answer, working, hints: vec![hint.into()], task }
}
