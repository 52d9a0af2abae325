//! Narrows the range of an expression in which huge parts almost cancel.
//!
//! Let X be ((4!)!)!, which has 10^25 digits. Ranges cannot tell (X+4)! from X!, since even the
//! logarithms of their logarithms agree to every digit of a double, and the evaluator cannot hold
//! either. So one huge part is treated as a variable, and each value is kept in one of two forms:
//!
//! - c·X + d
//! - ±exp(a·X ln X + b·X + q·ln X + r)
//!
//! The coefficients are ranges, or exact fractions, which cancel exactly. The logarithm of
//! (X+4)!/X! then comes out as 4 ln X and a bounded rest. Nothing here is a limit or an estimate:
//! each form holds the true value for the true X.

use std::{array, cmp::Ordering};

use crate::{
    lang::{
        operator::Operator,
        syntax::{Expr, Item},
    },
    solve::known::{Fraction, Image, Interval, Known},
};

/// Below this, doubles still tell whole numbers apart.
const MIN_HUGE: f64 = 1e12;

/// Each power of a negative number doubles the forms that a value may have.
const MAX_FORMS: usize = 16;

#[derive(Clone, Copy, Debug)]
enum Form {
    /// `slope`·X + `constant`
    Linear {
        slope: Known,
        constant: Known,
    },
    Exponential(Logarithm),
}

/// The sign of a value that is not zero, and the logarithm of its size.
#[derive(Clone, Copy, Debug)]
struct Logarithm {
    is_negative: bool,
    /// The coefficients of X ln X, X, ln X and 1.
    terms: [Known; 4],
}

impl Form {
    fn constant(value: Known) -> Self {
        Self::Linear { slope: Known::ZERO, constant: value }
    }

    fn as_constant(self) -> Option<Known> {
        match self {
            Self::Linear { slope, constant } if slope == Known::ZERO => Some(constant),
            _ => None,
        }
    }
}

/// For each huge part of `expr`, some ranges. If `expr` has a value, one of each list holds it.
pub(super) fn narrower_ranges(expr: &Expr) -> impl Iterator<Item = Vec<Known>> {
    let parts = huge_parts(expr);
    [false, true].into_iter().flat_map(move |relates_parts| {
        let parts = parts.clone().into_iter();
        parts.map(move |(part, size)| Variable::new(expr, part, size, relates_parts).ranges())
    })
}

/// The nodes whose values are surely huge and positive, with their ranges, the last first.
fn huge_parts(expr: &Expr) -> Vec<(usize, Known)> {
    let mut ranges: Vec<Known> = Vec::new();
    for (index, item) in expr.items().enumerate() {
        let range = match item {
            Item::Literal(literal) => Some(literal.into()),
            Item::Operator(operator) => {
                let operands = expr.operands(index);
                apply(*operator, ranges[operands[0]], ranges[index - 1]).hull()
            }
        };
        ranges.push(range.unwrap_or(Known::ANYTHING));
    }
    let parts = ranges.into_iter().enumerate().rev();
    parts.filter(|(_, range)| range.interval().low >= MIN_HUGE).collect()
}

/// An expression, with one of its parts as X.
struct Variable<'a> {
    expr: &'a Expr,
    part: usize,
    size: Known,
    ln_size: Known,
    /// Whether another huge part is written as a multiple of X, if a variable of their own shows
    /// their ratio. That tells ((X+4)!)! from (X!)!.
    relates_parts: bool,
}

impl<'a> Variable<'a> {
    fn new(expr: &'a Expr, part: usize, size: Known, relates_parts: bool) -> Self {
        Self { expr, part, size, ln_size: size.ln(), relates_parts }
    }

    fn ranges(&self) -> Vec<Known> {
        self.forms(self.expr.root()).into_iter().map(|form| self.range(form)).collect()
    }

    fn items(&self, index: usize) -> impl Iterator<Item = &Item> {
        self.expr.nodes()[self.expr.start_of(index)..=index].iter().map(|node| &node.item)
    }

    /// One of these holds the value of node `index`.
    fn forms(&self, index: usize) -> Vec<Form> {
        if self.items(index).eq(self.items(self.part)) {
            return vec![Form::Linear { slope: Known::ONE, constant: Known::ZERO }];
        }
        let operator = match &self.expr.nodes()[index].item {
            Item::Literal(literal) => return vec![Form::constant(literal.into())],
            Item::Operator(operator) => *operator,
        };
        let operands: Vec<_> =
            self.expr.operands(index).iter().map(|&one| self.forms(one)).collect();
        let pairs: Vec<(Form, Form)> = match &operands[..] {
            [left, right] => {
                left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b))).collect()
            }
            _ => operands[0].iter().map(|&only| (only, only)).collect(),
        };
        let forms: Vec<Form> =
            pairs.into_iter().flat_map(|(a, b)| self.step(operator, a, b)).collect();
        match forms[..] {
            [only] if let Some(slope) = self.ratio(index, only) => {
                vec![Form::Linear { slope, constant: Known::ZERO }]
            }
            _ if forms.len() > MAX_FORMS => vec![Form::constant(Known::ANYTHING)],
            _ => forms,
        }
    }

    /// The value of node `index` over X, if it is huge and a double can hold that ratio.
    fn ratio(&self, index: usize, form: Form) -> Option<Known> {
        form.as_constant()
            .filter(|value| self.relates_parts && value.interval().low >= MIN_HUGE)?;
        let items = self.items(index).chain(self.items(self.part)).cloned();
        let quotient = Expr::from_postfix(items.chain([Item::Operator(Operator::Divide)]))?;
        huge_parts(&quotient).into_iter().find_map(|(part, size)| {
            match Variable::new(&quotient, part, size, false).ranges()[..] {
                [ratio @ Known::Within(Interval { low, high })]
                    if low > 0.0 && high.is_finite() =>
                {
                    Some(ratio)
                }
                _ => None,
            }
        })
    }

    fn step(&self, operator: Operator, a: Form, b: Form) -> Vec<Form> {
        let has_variable = a.as_constant().and(b.as_constant()).is_none();
        let forms = has_variable.then(|| match operator {
            Operator::Add => Some(vec![self.plus(a, b)?]),
            Operator::Subtract => Some(vec![self.plus(a, negated(b))?]),
            Operator::Multiply => Some(vec![self.times(a, b)?]),
            Operator::Divide => Some(vec![self.over(a, b)?]),
            Operator::Negate => Some(vec![negated(a)]),
            Operator::Factorial => Some(vec![self.factorial(a)?]),
            Operator::Sqrt => self.power(a, Form::constant(Fraction::HALF.into())),
            Operator::Power => self.power(a, b),
            _ => None,
        });
        forms.flatten().unwrap_or_else(|| {
            apply(operator, self.range(a), self.range(b)).ranges().map(Form::constant).collect()
        })
    }

    fn range(&self, form: Form) -> Known {
        match form {
            Form::Linear { slope, constant } => slope.times(self.size).plus(constant),
            Form::Exponential(Logarithm { is_negative, terms }) => {
                let size = self.range(self.sum(terms)).exp();
                if is_negative { size.negated() } else { size }
            }
        }
    }

    /// The terms of a logarithm, with ln X worked out.
    fn sum(&self, [a, b, q, r]: [Known; 4]) -> Form {
        let with_ln = |times: Known, more| times.times(self.ln_size).plus(more);
        Form::Linear { slope: with_ln(a, b), constant: with_ln(q, r) }
    }

    /// `None` if the value may be zero.
    fn logarithm(&self, form: Form) -> Option<Logarithm> {
        let (power, factor, rest) = match form {
            Form::Exponential(logarithm) => return Some(logarithm),
            _ if let Some(value) = form.as_constant() => (Known::ZERO, value, Known::ZERO),
            Form::Linear { slope, constant } => {
                let excess = constant.over(self.size)?;
                match excess.over(slope).and_then(nearly_itself) {
                    Some(ln_of_one_plus) => (Known::ONE, slope, ln_of_one_plus),
                    None => (Known::ONE, slope.plus(excess), Known::ZERO),
                }
            }
        };
        let is_negative = factor.sign().filter(|sign| sign.is_ne())?.is_lt();
        let terms = [Known::ZERO, Known::ZERO, power, factor.abs().ln().plus(rest)];
        Some(Logarithm { is_negative, terms })
    }

    fn plus(&self, a: Form, b: Form) -> Option<Form> {
        if let (Form::Linear { slope: c, constant: d }, Form::Linear { slope, constant }) = (a, b) {
            return Some(Form::Linear { slope: slope.plus(c), constant: constant.plus(d) });
        }
        let scaled = |larger: Form, smaller: Form| {
            let factor = match self.over(smaller, larger)? {
                Form::Exponential(Logarithm { is_negative: true, terms })
                    if let Some(excess) = nearly_itself(self.range(self.sum(terms))) =>
                {
                    excess.negated()
                }
                ratio => Known::ONE.plus(self.range(ratio)),
            };
            factor.sign().filter(|_| factor.abs().interval().high.is_finite())?;
            self.times(larger, Form::constant(factor))
        };
        scaled(a, b).or_else(|| scaled(b, a))
    }

    fn times(&self, a: Form, b: Form) -> Option<Form> {
        for (form, other) in [(a, b), (b, a)] {
            match (form, other.as_constant()) {
                (_, Some(factor)) if factor == Known::ZERO => return Some(other),
                (Form::Linear { slope, constant }, Some(factor)) => {
                    let [slope, constant] = [slope, constant].map(|one| one.times(factor));
                    return Some(Form::Linear { slope, constant });
                }
                _ => {}
            }
        }
        let (a, b) = (self.logarithm(a)?, self.logarithm(b)?);
        let terms = array::from_fn(|index| a.terms[index].plus(b.terms[index]));
        Some(Form::Exponential(Logarithm { is_negative: a.is_negative != b.is_negative, terms }))
    }

    /// `None` unless `b` is surely not zero.
    fn over(&self, a: Form, b: Form) -> Option<Form> {
        let logarithm = self.logarithm(b)?;
        let reciprocal = match b.as_constant() {
            Some(divisor) => Form::constant(divisor.reciprocal()?),
            None => Form::Exponential(Logarithm {
                terms: logarithm.terms.map(Known::negated),
                ..logarithm
            }),
        };
        self.times(a, reciprocal)
    }

    fn power(&self, base: Form, exponent: Form) -> Option<Vec<Form>> {
        let base = self.logarithm(base)?;
        let terms = match (base.terms, exponent) {
            (terms, _) if let Some(times) = exponent.as_constant() => {
                terms.map(|one| one.times(times))
            }
            ([a, b, q, r], Form::Linear { slope, constant }) if [a, b] == [Known::ZERO; 2] => {
                [slope.times(q), slope.times(r), constant.times(q), constant.times(r)]
            }
            (terms, _) => {
                let product = self.range(self.times(self.sum(terms), exponent)?);
                [Known::ZERO, Known::ZERO, Known::ZERO, product]
            }
        };
        let signs = [false, true].into_iter().take(1 + usize::from(base.is_negative));
        Some(signs.map(|is_negative| Form::Exponential(Logarithm { is_negative, terms })).collect())
    }

    /// For n = cX + d, Stirling gives ln n! = (n + ½) ln n − n + ρ, with ρ from 0.9 to 1. Here
    /// ln n = ln X + ln c + δ. If |d| ≤ cX/2 then |δ| ≤ 2|d|/cX, so |(n + ½)δ| ≤ 4|d|.
    fn factorial(&self, count: Form) -> Option<Form> {
        let Form::Linear { slope: c, constant: d } = count else { return None };
        let leading = c.times(self.size);
        let is_small =
            |value: Known| value.times(2.into()).compare(leading) == Some(Ordering::Less);
        if !is_small(d.abs()) || !is_small(Known::ONE) {
            return None;
        }
        let (ln_c, d_and_half) = (c.ln(), d.plus(Fraction::HALF.into()));
        let slack = d.abs().times(4.into());
        let rest = Known::Within(Interval::new(0.9, 1.0)).plus(slack.hull(slack.negated()));
        let constant = d_and_half.times(ln_c).minus(d).plus(rest);
        let terms = [c, c.times(ln_c.minus(Known::ONE)), d_and_half, constant];
        Some(Form::Exponential(Logarithm { is_negative: false, terms }))
    }
}

/// Holds both ln(1 + x) and exp(x) − 1, for an x so small that adding 1 would lose its digits.
/// Each is within x² of x.
fn nearly_itself(x: Known) -> Option<Known> {
    let factor = Known::Within(Interval::new(1.0 - 2e-9, 1.0 + 2e-9));
    (x.abs().interval().high < 1e-9).then(|| x.times(factor))
}

fn negated(form: Form) -> Form {
    match form {
        Form::Linear { slope, constant } => {
            Form::Linear { slope: slope.negated(), constant: constant.negated() }
        }
        Form::Exponential(logarithm) => {
            Form::Exponential(Logarithm { is_negative: !logarithm.is_negative, ..logarithm })
        }
    }
}

/// 0^0 is given the value 1, in case the rules define it.
fn apply(operator: Operator, a: Known, b: Known) -> Image {
    if operator == Operator::Power && [a, b] == [Known::ZERO; 2] {
        return Image::One(Known::ONE);
    }
    Known::apply(operator, a, b)
}
