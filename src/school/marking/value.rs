//! A reply that gives a value, perhaps after its working: `3 + 4×2 = 3 + 8 = 11`.

use crate::lang::{
    answer::{Puzzle, Remark, chains},
    budget::Budget,
    diagnostic::{Diagnostic, ErrorKind, Span, message},
    number::{Rational, Signed},
    operator::Operator::{Divide, Negate},
    rules::{RuleSet, Targets},
    syntax::{Expr, Notation, Reader},
};

/// What stands between two `=` signs.
#[derive(Clone, Debug)]
pub(crate) struct Stated {
    pub expr: Expr,
    pub value: Rational,
    /// Whether it is a number such as `7`, `-0.25`, `2/3` or `3 1/2`, with nothing to work out.
    pub is_number: bool,
    span: Span,
}

/// The sides of each equation in `reply` that have a value. Words such as `answer` are left out.
pub(crate) fn stated_values(reply: &str, notation: Notation, budget: &Budget) -> Vec<Vec<Stated>> {
    let rules = &RuleSet::unrestricted();
    let reader = Reader { notation, ..Reader::new(rules.dialect()) };
    let puzzle = Puzzle { rules, reader, budget };
    let stated = |&span: &Span| {
        let text = span.of(reply).trim_end_matches('.');
        let mixed = mixed_number(text);
        let expr =
            puzzle.parse(&mixed.as_ref().map_or_else(|| text.to_owned(), Rational::to_string))?;
        let value = puzzle.values(&expr).pop()?.as_rational()?.clone();
        let is_number = match Vec::from_iter(expr.operators())[..] {
            [] | [Negate] => true,
            // `8/2` is still to be worked out.
            [Divide] | [Negate, Divide] | [Divide, Negate] => !value.is_int(),
            _ => false,
        };
        Some(Stated { expr, value, is_number, span })
    };
    let chain = |sides: &Vec<Span>| Vec::from_iter(sides.iter().filter_map(stated));
    chains(reply, puzzle).iter().map(chain).filter(|sides| !sides.is_empty()).collect()
}

/// The number that ends the working, or else the one that begins its last line. It is `None` if
/// the working stops short of one. A false step is an error, and so is a list of guesses.
pub(crate) fn final_value(reply: &str, budget: &Budget) -> Result<Option<Rational>, Diagnostic> {
    let chains = stated_values(reply, Notation::Infix, budget);
    chains.iter().try_for_each(|chain| check_steps(chain, reply, budget))?;
    let Some(last) = chains.last() else { return Ok(None) };
    let Some(given) = [last.last(), last.first()].into_iter().flatten().find(|it| it.is_number)
    else {
        return Ok(None);
    };
    let mut alone = chains.iter().filter_map(|chain| chain.first().filter(|_| chain.len() == 1));
    match alone.find(|other| other.is_number && other.value != given.value) {
        Some(other) => Err(guesses(other, given)),
        None => Ok(Some(given.value.clone())),
    }
}

/// Fails at the first `=` whose sides differ. In a run such as `4×2 = 8+3 = 11`, a side may go on
/// from the value before it.
pub(crate) fn check_steps(
    chain: &[Stated],
    reply: &str,
    budget: &Budget,
) -> Result<(), Diagnostic> {
    let rules = &RuleSet::unrestricted();
    let start = |side: &Stated| {
        Puzzle::new(rules, budget).values(&side.expr).first()?.as_rational().cloned()
    };
    for [step, next] in chain.array_windows() {
        if step.value == next.value || !next.is_number && start(next).as_ref() == Some(&step.value)
        {
            continue;
        }
        if step.expr.root() == 0 && next.expr.root() == 0 {
            return Err(guesses(step, next));
        }
        let (value, stated) = (step.value.clone(), next.span.of(reply).to_owned());
        let fault = Remark::FalseStep { step: step.expr.clone(), value, stated };
        return Err(Diagnostic::new(ErrorKind::Claim, fault.message()).at(next.span, "here"));
    }
    Ok(())
}

fn guesses(one: &Stated, other: &Stated) -> Diagnostic {
    let message = message!("this gives two answers, {} and {}", &one.value, &other.value);
    Diagnostic::new(ErrorKind::Claim, message).at(other.span, "here").with_help("give just one")
}

/// `3 1/2`.
fn mixed_number(text: &str) -> Option<Rational> {
    let (whole, part) = text.split_once(' ')?;
    let whole = Targets::parse_one(whole).ok().filter(Rational::is_int)?;
    let part = (Targets::parse_one(part).ok())
        .filter(|it| part.contains('/') && it.is_positive() && *it < Rational::ONE)?;
    Some(if whole.is_negative() { whole - part } else { whole + part })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(reply: &str) -> String {
        match final_value(reply, &Budget::unlimited()) {
            Ok(value) => value.map_or("unfinished".to_owned(), |value| value.to_string()),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn working_may_come_before_the_value() {
        for reply in [
            "11",
            "11.",
            "= 11",
            "answer = 11",
            "3+4×2 = 3+8 = 11",
            "11 = 3+8",
            "4×2 = 8, 3+8 = 11",
            "4×2 = 8+3 = 11",
            "3+8\n= 11",
            "11\n11",
            "22/2 = 11",
        ] {
            assert_eq!(given(reply), "11", "{reply}");
        }
        assert_eq!((given("3 1/2"), given("3+8")), ("7/2".into(), "unfinished".into()));
    }

    #[test]
    fn a_false_step_or_a_list_of_guesses_gives_no_value() {
        assert_eq!(given("1+1=99=17"), "a step is false: `1+1` makes 2, not `99`");
        assert_eq!(given("3+4×2 = 14\n3+4×2 = 11"), "a step is false: `3+4*2` makes 11, not `14`");
        for reply in ["14 = 11", "14\n11", "14\n3+8 = 11"] {
            assert_eq!(given(reply), "this gives two answers, 14 and 11", "{reply}");
        }
    }
}
