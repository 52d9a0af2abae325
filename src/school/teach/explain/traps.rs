//! Brackets that change nothing, and what each misreading would give.

use super::Explanation;
use crate::lang::{
    budget::{Budget, Stop},
    diagnostic::{ErrorKind, Span, message},
    eval::{self, Evaluation},
    number::{Meter, Number, Rational},
    rules::RuleSet,
    syntax::{
        Expr, Notation, Reader, Reading,
        misreading::{Misconception, Misreading},
    },
};

/// Each pair of brackets costs a reading of the line.
const MAX_PAIRS: usize = 200;

/// What can mislead in a line of infix. RPN has none of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traps {
    /// The likeliest of each misconception.
    pub misreadings: Vec<Trap>,
    /// Also where a narrower misconception has the same reading.
    pub left_to_right: Option<Trap>,
    pub brackets: IdleBrackets,
}

/// A misreading, and what it comes to.
#[derive(Clone, Debug)]
pub(crate) struct Trap {
    pub misreading: Misreading,
    /// `None` if it has no value.
    pub value: Option<Number>,
    /// Whether that is the right value all the same.
    pub is_lucky: bool,
}

/// Typed brackets that could go, each from its opening to its closing.
#[derive(Clone, Debug, Default)]
pub(crate) struct IdleBrackets {
    /// Without all of these, the steps are the same.
    pub same_steps: Vec<Span>,
    /// Without any one of these, the steps are others but the value is the same.
    pub same_value: Vec<Span>,
}

/// The misreadings of `expr`, whose value is `right`, the likeliest first. One of which nothing can
/// be proved is left out.
pub(crate) fn traps(expr: &Expr, right: &Number, rules: &RuleSet, budget: &Budget) -> Vec<Trap> {
    let trap = |misreading| Trap::new(misreading, right, rules, budget);
    expr.misreadings().into_iter().filter_map(trap).collect()
}

impl Trap {
    fn new(
        misreading: Misreading,
        right: &Number,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Option<Self> {
        let (value, is_lucky) = compared(&misreading.expr, right, rules, budget)?;
        Some(Self { misreading, value, is_lucky })
    }

    /// The whole number or fraction that it gives in place of the right value.
    pub fn wrong_value(&self) -> Option<&Rational> {
        self.value.as_ref().filter(|_| !self.is_lucky)?.as_rational()
    }
}

/// The value of `expr` if it has one, and whether that is `right`. `None` if neither is proved.
fn compared(
    expr: &Expr,
    right: &Number,
    rules: &RuleSet,
    budget: &Budget,
) -> Option<(Option<Number>, bool)> {
    // A limit such as Countdown's on fractions does not stop a pupil from getting a value.
    let rules = RuleSet { zero_to_the_zero: rules.zero_to_the_zero, ..RuleSet::unrestricted() };
    match eval::evaluate(expr, &rules, budget) {
        Ok(Evaluation { value, .. }) => {
            let is_right = value.compare(right, &mut Meter::new(budget)).ok()?.is_eq();
            Some((Some(value), is_right))
        }
        Err(error) => (error.kind() == ErrorKind::Domain).then_some((None, false)),
    }
}

impl Explanation {
    /// The traps in `typed`, which `reader` made into `reading`.
    pub fn traps(
        &self,
        reading: &Reading,
        typed: &str,
        reader: Reader<'_>,
        budget: &Budget,
    ) -> Result<Traps, Stop> {
        if reading.notation != Notation::Infix {
            return Ok(Traps::default());
        }
        let brackets = self.idle_brackets(reading, typed, reader, budget)?;
        let Ok(Evaluation { value, .. }) = &self.outcome else {
            return Ok(Traps { brackets, ..Traps::default() });
        };
        let mut misreadings = traps(&self.expr, value, &self.rules, budget);
        misreadings.dedup_by_key(|trap| trap.misreading.misconception);
        let left_to_right = Misconception::LeftToRight.readings(&self.expr).next();
        let left_to_right = left_to_right.and_then(|it| Trap::new(it, value, &self.rules, budget));
        budget.check()?;
        Ok(Traps { misreadings, left_to_right, brackets })
    }

    /// "Working from left to right would give (4 + 4) ÷ 4. That is 2, not 5."
    pub fn describe(&self, trap: &Trap) -> String {
        let right = self.shown(self.expr.root()).unwrap_or_default();
        let misconception = trap.misreading.misconception;
        let verdict = match &trap.value {
            None => "has no value".to_owned(),
            Some(_) if misconception == Misconception::DivideFirst => {
                format!("is also {right}: this change of order never changes the value")
            }
            Some(_) if trap.is_lucky => format!("is also {right}, but only by luck"),
            Some(wrong) => format!("is {}, not {right}", self.stand_in_for(wrong).text),
        };
        let reading = trap.misreading.print(self.printer);
        message!("{} would give {reading}. That {verdict}.", misconception.doing())
            .capitalised()
            .to_string()
    }

    /// Rubs out each pair in `typed`, the infix that `reader` read, to see what becomes of it.
    fn idle_brackets(
        &self,
        reading: &Reading,
        typed: &str,
        reader: Reader<'_>,
        budget: &Budget,
    ) -> Result<IdleBrackets, Stop> {
        let reader = Reader { notation: Notation::Infix, ..reader };
        let read = |text: &str| reader.expression(text).ok().map(|reading| reading.expr);
        let (mut idle, mut text, mut working) =
            (IdleBrackets::default(), typed.to_owned(), Vec::new());
        // An idle pair stays rubbed out, since only one of the two in `((4+4))*4` can go.
        for (open, close) in reading.tree.grouping_brackets(typed).into_iter().take(MAX_PAIRS) {
            budget.check()?;
            let without = rubbed_out(&text, [open, close]);
            if read(&without).as_ref() == Some(&self.expr) {
                text = without;
                idle.same_steps.push(open.to(close));
            } else {
                working.push((open, close));
            }
        }
        let Ok(right) = &self.outcome else { return Ok(idle) };
        for (open, close) in working {
            let other = read(&rubbed_out(&text, [open, close]))
                .and_then(|expr| compared(&expr, &right.value, &self.rules, budget));
            budget.check()?;
            idle.same_value.extend(other.filter(|&(_, is_right)| is_right).map(|_| open.to(close)));
        }
        Ok(idle)
    }
}

fn rubbed_out(text: &str, brackets: [Span; 2]) -> String {
    let mut without = text.to_owned();
    for bracket in brackets {
        bracket.overwrite(&mut without, "");
    }
    without
}
