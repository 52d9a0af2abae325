//! Each operator's arithmetic on values, and its inverse.
//!
//! No match here has a wildcard arm, so a new operator does not compile until it has a meaning.

use std::sync::OnceLock;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::{
    exact::{Made, Miss, Value},
    limits::SizeLimits,
    whole::{Counting, WholeOperation},
};
use crate::lang::operator::{BodyStep, Operator};

/// What an [`Operator`] does to values.
#[derive(Debug)]
pub(in crate::solve::search) enum Operation {
    Unary(Unary),
    Binary(Binary),
}

#[derive(Debug)]
pub(in crate::solve::search) enum Unary {
    Negate,
    Sqrt,
    Square,
    Percent,
    Floor,
    Ceiling,
    Ln,
    Lg,
    Counting(Counting),
    Defined(Formula),
}

#[derive(Debug)]
pub(in crate::solve::search) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Root,
    Log,
    Whole(WholeOperation),
    Defined(Formula),
}

/// The operands from which a unary operator gives one result.
type Operands = SmallVec<[Value; 2]>;

impl Operation {
    pub fn of(operator: Operator) -> Self {
        let counting = |kind| Self::Unary(Unary::Counting(kind));
        let whole = |kind| Self::Binary(Binary::Whole(kind));
        match operator {
            Operator::Negate => Self::Unary(Unary::Negate),
            Operator::Sqrt => Self::Unary(Unary::Sqrt),
            Operator::Square => Self::Unary(Unary::Square),
            Operator::Percent => Self::Unary(Unary::Percent),
            Operator::Floor => Self::Unary(Unary::Floor),
            Operator::Ceiling => Self::Unary(Unary::Ceiling),
            Operator::Ln => Self::Unary(Unary::Ln),
            Operator::Lg => Self::Unary(Unary::Lg),
            Operator::Factorial => counting(Counting::Factorial),
            Operator::DoubleFactorial => counting(Counting::DoubleFactorial),
            Operator::Subfactorial => counting(Counting::Subfactorial),
            Operator::Gamma => counting(Counting::Gamma),
            Operator::Add => Self::Binary(Binary::Add),
            Operator::Subtract => Self::Binary(Binary::Subtract),
            Operator::Multiply => Self::Binary(Binary::Multiply),
            Operator::Divide => Self::Binary(Binary::Divide),
            Operator::Power => Self::Binary(Binary::Power),
            Operator::Root => Self::Binary(Binary::Root),
            Operator::Log => Self::Binary(Binary::Log),
            Operator::And => whole(WholeOperation::And),
            Operator::Or => whole(WholeOperation::Or),
            Operator::Xor => whole(WholeOperation::Xor),
            Operator::ShiftLeft => whole(WholeOperation::ShiftLeft),
            Operator::ShiftRight => whole(WholeOperation::ShiftRight),
            Operator::Modulo => whole(WholeOperation::Modulo),
            Operator::Choose => whole(WholeOperation::Choose),
            Operator::Join => whole(WholeOperation::Join),
            Operator::Defined(defined) => match (operator.arity(), Formula::new(defined.body())) {
                (1, formula) => Self::Unary(Unary::Defined(formula)),
                (_, formula) => Self::Binary(Binary::Defined(formula)),
            },
        }
    }

    /// `last` is the right operand, or the only one again.
    pub fn apply(&self, first: Value, last: Value) -> Made {
        match self {
            Self::Unary(unary) => unary.apply(first, &SizeLimits::WIDEST),
            Self::Binary(binary) => binary.apply(first, last),
        }
    }

    /// Whether a search backward from a result finds every operand that gives it.
    pub fn is_invertible(&self) -> bool {
        match self {
            Self::Unary(unary) => unary.is_invertible(),
            Self::Binary(Binary::Whole(whole)) => whole.is_invertible(),
            Self::Binary(Binary::Log | Binary::Defined(_)) => false,
            Self::Binary(Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide) => {
                true
            }
            Self::Binary(Binary::Power | Binary::Root) => true,
        }
    }

    /// Whether a minus on an operand or on the result can always be moved elsewhere, or dropped.
    /// That of an exponent cannot, and the search treats it apart.
    pub fn lets_minus_move(&self) -> bool {
        use WholeOperation::{And, Choose, Join, Modulo, Or, ShiftLeft, ShiftRight, Xor};
        match self {
            Self::Unary(unary) => match unary {
                Unary::Negate | Unary::Sqrt | Unary::Square | Unary::Percent => true,
                Unary::Counting(_) | Unary::Ln => true,
                Unary::Floor | Unary::Ceiling | Unary::Lg | Unary::Defined(_) => false,
            },
            Self::Binary(binary) => match binary {
                Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => true,
                Binary::Power | Binary::Root | Binary::Whole(Choose | Join) => true,
                Binary::Whole(And | Or | Xor | ShiftLeft | ShiftRight | Modulo) => false,
                Binary::Log | Binary::Defined(_) => false,
            },
        }
    }
}

impl Unary {
    /// A result past `limits` may be refused early.
    #[inline]
    pub fn apply(&self, operand: Value, limits: &SizeLimits) -> Made {
        match self {
            Self::Negate => Ok(-operand),
            Self::Sqrt => operand.sqrt(limits),
            Self::Square => operand.squared(),
            Self::Percent => operand.scaled(1, 100).map(Value::expanded),
            Self::Floor => operand.floor(),
            Self::Ceiling => (-operand).floor().map(|floor| -floor),
            Self::Ln if operand == Value::ONE => Ok(Value::ZERO),
            Self::Ln => Err(if operand.top > 0 { Miss::OutOfBounds } else { Miss::Undefined }),
            Self::Lg => operand.log(Value::small(10)),
            Self::Counting(_) if operand.is_negative() => Err(Miss::Undefined),
            Self::Counting(counting) => counting.apply(operand.require_whole()?.unsigned_abs()),
            Self::Defined(formula) => formula.apply([operand; 2]),
        }
    }

    pub fn is_invertible(&self) -> bool {
        match self {
            Self::Negate | Self::Sqrt | Self::Square | Self::Percent => true,
            Self::Ln | Self::Lg | Self::Counting(_) => true,
            Self::Floor | Self::Ceiling | Self::Defined(_) => false,
        }
    }

    /// The operands that give `result`: all of them if it [is invertible](Self::is_invertible).
    #[inline]
    pub fn undo(&self, result: Value) -> Made<Operands> {
        Ok(match self {
            Self::Negate => smallvec![-result],
            Self::Sqrt | Self::Square if result.is_negative() => smallvec![],
            Self::Sqrt => smallvec![result.squared()?],
            Self::Square => result.sqrt(&SizeLimits::WIDEST).map(|root| smallvec![root, -root])?,
            Self::Percent => smallvec![result.scaled(100, 1)?],
            Self::Floor | Self::Ceiling => smallvec![],
            Self::Ln if result == Value::ZERO => smallvec![Value::ONE],
            Self::Ln => return Err(Miss::OutOfBounds),
            Self::Lg => smallvec![Value::small(10).pow(result)?],
            Self::Counting(counting) => counting.undo(result),
            Self::Defined(formula) => formula.small_operands(result),
        })
    }
}

impl Binary {
    /// `left` is the degree of a `root`, and the base of a `log`.
    pub fn apply(&self, left: Value, right: Value) -> Made {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.plus(-right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
            Self::Power => left.pow(right),
            Self::Root => right.pow(left.reciprocal()?),
            Self::Log => right.log(left),
            Self::Whole(whole) => whole.apply(left.require_whole()?, right.require_whole()?),
            Self::Defined(formula) => formula.apply([left, right]),
        }
    }
}

/// The body of an operator that a rule file defines, in postfix order.
#[derive(Debug)]
pub(in crate::solve::search) struct Formula {
    steps: Vec<FormulaStep>,
    /// For a formula of one operand: each result of a small operand, with those operands.
    inverse: OnceLock<HashMap<Value, Operands>>,
}

#[derive(Debug)]
enum FormulaStep {
    Constant(Made),
    Operand(usize),
    Apply(Operation),
}

impl Formula {
    /// The size of the largest whole operand that a search backward considers.
    const MAX_SMALL_OPERAND: i32 = 2000;

    fn new(body: &[BodyStep]) -> Self {
        let convert = |step: &BodyStep| match step {
            BodyStep::Constant(exact) => {
                FormulaStep::Constant(Value::from_rational(exact).ok_or(Miss::OutOfBounds))
            }
            BodyStep::Operand(position) => FormulaStep::Operand(*position),
            BodyStep::Apply(operator) => FormulaStep::Apply(Operation::of(*operator)),
        };
        Self { steps: body.iter().map(convert).collect(), inverse: OnceLock::new() }
    }

    fn apply(&self, operands: [Value; 2]) -> Made {
        let mut stack: SmallVec<[Value; 8]> = SmallVec::new();
        for step in &self.steps {
            let mut pop = || stack.pop().ok_or(Miss::Undefined);
            let value = match step {
                FormulaStep::Constant(value) => (*value)?,
                FormulaStep::Operand(position) => operands[*position],
                FormulaStep::Apply(Operation::Unary(unary)) => {
                    unary.apply(pop()?, &SizeLimits::WIDEST)?
                }
                FormulaStep::Apply(Operation::Binary(binary)) => {
                    let right = pop()?;
                    binary.apply(pop()?, right)?
                }
            };
            stack.push(value);
        }
        stack.pop().ok_or(Miss::Undefined)
    }

    /// The small whole operands that give `result`. A formula has no inverse in general.
    fn small_operands(&self, result: Value) -> Operands {
        let inverse = self.inverse.get_or_init(|| {
            let mut inverse: HashMap<Value, Operands> = HashMap::new();
            for operand in (-Self::MAX_SMALL_OPERAND..=Self::MAX_SMALL_OPERAND).map(Value::small) {
                if let Ok(result) = self.apply([operand; 2]) {
                    inverse.entry(result).or_default().push(operand);
                }
            }
            inverse
        });
        inverse.get(&result).cloned().unwrap_or_default()
    }
}
