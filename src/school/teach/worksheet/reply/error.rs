//! What can be wrong with a reply, and how that is said.

use crate::{
    lang::{
        diagnostic::{Diagnostic, ErrorKind, Message, counted, message},
        syntax::{Expr, Notation, misreading::Misreading},
    },
    school::{
        marking::{Mark, Slip},
        teach::worksheet::question::as_typed,
    },
};

#[derive(Clone, Debug)]
pub(super) enum ReplyError {
    NotANumber,
    /// It is not the value of this.
    WrongValue(Expr),
    /// It differs from this line in more than brackets.
    LineChanged(Expr),
    /// It is not in this notation, but in the other.
    WrongNotation(Notation),
    OtherItems,
    NumbersReordered,
    OtherCalculation,
    /// It does not have the numbers and brackets of a line with missing operators.
    NumbersChanged,
    /// It does not have the signs and digits of a line with boxes.
    NotTheDigits,
    NotGreatest,
    SeveralAnswers,
    ValueChanged,
    SpareBrackets,
    NotSteps,
    WrongSteps(usize),
    /// The first wrong square is that of this step.
    WrongSquare(usize),
    Unfinished,
}

impl ReplyError {
    pub fn mark(self, reply: &str) -> Mark {
        Mark::from_check(Err(self.about(reply)))
    }

    pub fn about(self, reply: &str) -> Diagnostic {
        let wrong = |message: &str| Diagnostic::new(ErrorKind::Claim, message);
        let error = match self {
            Self::NotANumber => Diagnostic::syntax("this is not one number")
                .with_help("work it out to the end, and write it like 7, -3, 0.25 or 2/3"),
            Self::WrongValue(expr) => {
                wrong(&format!("this is not the value of {}", as_typed(&expr)))
            }
            Self::LineChanged(line) => Diagnostic::rule("this changes more than the brackets")
                .with_help(format!("write {} again, with brackets in it", as_typed(&line))),
            Self::WrongNotation(Notation::Rpn) => Diagnostic::rule("this is not RPN")
                .with_help("in RPN an operator comes after its values"),
            Self::WrongNotation(_) => Diagnostic::rule("this is still RPN")
                .with_help("write each operator between its values"),
            Self::OtherItems => Diagnostic::rule("this has other numbers or operators")
                .with_help("use just those of the question"),
            Self::NumbersReordered => Diagnostic::rule("the numbers have changed places")
                .with_help("keep them in the order of the question"),
            Self::OtherCalculation => wrong("this is another calculation than the question's"),
            Self::NumbersChanged => Diagnostic::rule("this changes more than the operators")
                .with_help("write the whole line, with its numbers and brackets as they are"),
            Self::NotTheDigits => Diagnostic::rule("this does not fill the boxes")
                .with_help("write the whole line, with each digit in one box"),
            Self::SeveralAnswers => {
                wrong("this gives more than one answer").with_help("give just one")
            }
            Self::NotGreatest => wrong("a greater value can be made")
                .with_help("think where a large digit does the most good"),
            Self::ValueChanged => wrong("this changes the value")
                .with_help("keep any brackets that change the order of the steps"),
            Self::SpareBrackets => wrong("this still has brackets that it does not need")
                .with_help("without them, would the same step come first?"),
            Self::NotSteps => Diagnostic::syntax("this is not a number of steps")
                .with_help("write how many steps it takes, or the four numbers of every square"),
            Self::WrongSteps(steps) => {
                wrong(&format!("this square does not take {}", counted(steps, "step")))
                    .with_help("count every new square, with the one of four zeros")
            }
            Self::WrongSquare(step) => wrong(&format!("step {step} has a wrong difference")),
            Self::Unfinished => {
                wrong("this stops too soon").with_help("go on until all four numbers are 0")
            }
        };
        error.at(0..reply.len(), "here")
    }
}

/// The slip that a misreading shows, and its cause in words.
pub(super) fn slip_of(misreading: &Misreading) -> Option<(Slip, Message)> {
    let (misconception, rule) = (misreading.misconception, misreading.rule());
    Some((Slip::of(misconception)?, message!("you {}, but {}", misconception.did(), rule)))
}
