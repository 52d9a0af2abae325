//! Random expressions that keep the rules, and that a pupil can work without a calculator.

use super::kind::Difficulty::{self, Easy, Hard, Medium};
use crate::{
    lang::{
        budget::Budget,
        eval,
        number::{Rational, Signed, UnsignedAbs},
        operator::Operator::{self, *},
        rules::{Feature, Form, Order, RuleSet, Stock, Usage},
        syntax::{Expr, Item, Literal},
    },
    school::teach::dice::Dice,
};

/// Those of school arithmetic.
const OPERATORS: [Operator; 8] = [Add, Subtract, Multiply, Divide, Power, Sqrt, Factorial, Negate];

/// With fewer numbers, no question of order arises.
const MIN_NUMBERS: usize = 3;

/// Where operators other than `+ - * /` may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placement {
    Any,
    /// A row of `+ - * /`, with a root or a factorial only on a single number.
    Row,
}

/// An expression, and what it comes to.
#[derive(Clone)]
pub(super) struct Valued {
    pub expr: Expr,
    pub value: Rational,
}

pub(super) struct ExprGenerator<'a> {
    pub rules: &'a RuleSet,
    pub difficulty: Difficulty,
    pub dice: Dice,
    pub budget: &'a Budget,
}

impl ExprGenerator<'_> {
    /// One try, built from the numbers up so that every step can be worked in the head.
    pub fn generate(&mut self, placement: Placement) -> Option<Valued> {
        const TRIES_FOR_EACH_SIGN: usize = 8;
        let mut parts = Vec::new();
        for literal in self.numbers() {
            let number = self.worked(&[], Item::Literal(literal))?;
            parts.push(self.perhaps_with_function(number, placement));
        }
        let signs = self.operators(2, placement);
        for _ in 0..TRIES_FOR_EACH_SIGN * parts.len() {
            if parts.len() == 1 {
                break;
            }
            let (at, &sign) = (self.dice.below(parts.len() - 1), self.dice.pick(&signs)?);
            let Some(mut joined) = self.step(&parts[at..at + 2], sign) else { continue };
            if placement == Placement::Any {
                joined = self.perhaps_with_function(joined, placement);
            }
            parts.splice(at..at + 2, [joined]);
        }
        let [whole] = <[Valued; 1]>::try_from(parts).ok()?;
        let is_a_question = whole.expr.operators().next().is_some();
        (is_a_question && self.rules.check(&whole.expr).is_ok()).then_some(whole)
    }

    /// Whether `expr` is within this difficulty.
    pub fn could_generate(&self, expr: &Expr) -> bool {
        let is_short = expr.literals().count() <= self.max_numbers();
        let mut values = eval::trace(expr, self.rules, self.budget).0.into_iter();
        (is_short || self.rules.usage == Usage::Exactly)
            && expr.items().flat_map(Feature::needed_by).all(|feature| self.may_use(feature))
            && values.all(|value| value.as_rational().is_some_and(|it| self.is_manageable(it)))
    }

    fn max_numbers(&self) -> usize {
        if self.difficulty == Hard { 5 } else { 4 }
    }

    /// The digits or tiles to use, with the first of them last.
    fn pieces(&mut self) -> Vec<u64> {
        let (wanted, largest) = match self.difficulty {
            Easy => (MIN_NUMBERS + self.dice.below(2), 9),
            Medium => (self.max_numbers(), 9),
            Hard => (self.max_numbers(), 12),
        };
        let mut pieces = self.rules.stock.pieces();
        if pieces.is_empty() {
            pieces.extend(2..=largest);
        }
        if self.rules.order == Order::Any {
            self.dice.shuffle(&mut pieces);
        }
        let mut pieces = match self.rules.usage {
            Usage::Exactly if self.rules.stock != Stock::Anything => pieces,
            Usage::Any => pieces.into_iter().cycle().take(wanted).collect(),
            _ => pieces.into_iter().take(wanted).collect(),
        };
        if self.rules.order == Order::Kept {
            pieces.reverse();
        }
        pieces
    }

    /// The pieces as written numbers, now and then joined or with a point.
    fn numbers(&mut self) -> Vec<Literal> {
        let (mut pieces, mut numbers) = (self.pieces(), Vec::new());
        let are_digits = matches!(self.rules.stock, Stock::Digits(_));
        while let Some(piece) = pieces.pop() {
            let has_spare = numbers.len() + pieces.len() >= MIN_NUMBERS;
            let mut chooses = |form: Form| {
                are_digits && piece > 0 && self.may_use(form) && self.dice.below(7) == 0
            };
            numbers.push(if has_spare && chooses(Form::Joining) {
                Literal::whole(pieces.pop().map_or(piece, |units| 10 * piece + units))
            } else if chooses(Form::LeadingPoint) {
                Literal::new(&[piece as u8], 1, 0)
            } else if chooses(Form::Recurring) {
                Literal::new(&[piece as u8], 1, 1)
            } else {
                Literal::whole(piece)
            });
        }
        numbers
    }

    fn may_use(&self, feature: impl Into<Feature> + Copy) -> bool {
        self.rules.allows(feature) && Difficulty::of(feature) <= self.difficulty
    }

    fn operators(&self, arity: usize, placement: Placement) -> Vec<Operator> {
        let suits = |&operator: &Operator| {
            operator.arity() == arity
                && self.may_use(operator)
                && (placement == Placement::Any || !matches!(operator, Power | Negate))
        };
        OPERATORS.into_iter().filter(suits).collect()
    }

    fn perhaps_with_function(&mut self, part: Valued, placement: Placement) -> Valued {
        let functions = self.operators(1, placement);
        let function = self.dice.pick(&functions).filter(|_| self.dice.below(3) == 0);
        let applied =
            function.and_then(|&function| self.step(std::slice::from_ref(&part), function));
        applied.filter(|applied| applied.value != part.value).unwrap_or(part)
    }

    /// `operator` on `operands`, if that is worth asking and can be worked in the head.
    fn step(&self, operands: &[Valued], operator: Operator) -> Option<Valued> {
        let last = operands.last()?.expr.items().last()?;
        let has_idle_brackets = matches!(
            (operator, last),
            (Add, Item::Operator(Add | Subtract)) | (Multiply, Item::Operator(Multiply | Divide))
        );
        let hides_a_slip = matches!(operator, Multiply | Divide | Power)
            && operands.iter().any(|operand| operand.value.is_zero());
        if has_idle_brackets || hides_a_slip {
            return None;
        }
        self.worked(operands, Item::Operator(operator))
            .filter(|step| self.is_manageable(&step.value))
    }

    fn is_manageable(&self, value: &Rational) -> bool {
        let most = match self.difficulty {
            Easy => 100,
            Medium => 300,
            Hard if value.is_int() => 600,
            Hard => 50,
        };
        let largest_piece = self.rules.stock.pieces().into_iter().max().unwrap_or(0);
        let is_small =
            value.numerator().unsigned_abs() <= largest_piece.saturating_mul(2).max(most).into();
        match self.difficulty {
            Hard => is_small && *value.denominator() <= 10u8.into(),
            _ => is_small && value.is_int() && !value.is_negative(),
        }
    }

    fn worked(&self, operands: &[Valued], last: Item) -> Option<Valued> {
        let items = operands.iter().flat_map(|operand| operand.expr.items().cloned());
        let expr = Expr::from_postfix(items.chain([last]))?;
        let result = eval::evaluate(&expr, self.rules, self.budget).ok()?;
        Some(Valued { value: result.value.as_rational()?.clone(), expr })
    }
}
