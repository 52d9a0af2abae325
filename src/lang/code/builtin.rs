//! The functions that code has beside the operators' own, such as `sqrt` and `floor`.

use std::{cmp::Ordering, slice, sync::Arc};

use super::{
    error::{CodeError, Outcome},
    gauge::Gauge,
    token::Comparison,
    value::{self, CodeFunction, List, Picks, Sequence, Value, ValueKind, Walk},
};
use crate::lang::{
    number::{self, Integer, Natural, Number, Rational, UnsignedAbs},
    operator::{Fixity, Operator},
};

pub(crate) struct Builtin {
    pub name: &'static str,
    /// The fewest values that it takes, and the most.
    pub takes: (usize, usize),
    pub about: &'static str,
    /// A call, and what `print` shows for it.
    pub example: (&'static str, &'static str),
    run: fn(&[Value], &mut Gauge) -> Outcome<Value>,
}

impl Builtin {
    #[inline]
    pub(super) fn call(&self, values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
        check_count(self.takes, values.len(), || self.name.to_owned())?;
        (self.run)(values, gauge)
    }
}

#[inline]
pub(super) fn check_count(
    (least, most): (usize, usize),
    given: usize,
    name: impl FnOnce() -> String,
) -> Outcome<()> {
    if (least..=most).contains(&given) {
        return Ok(());
    }
    Err(CodeError::ArgumentCount { name: name(), least, most, given }.into())
}

/// The position of `abs`, which the machine works out by itself for a small whole number.
pub(super) const ABS: u32 = 0;

const MANY: usize = usize::MAX;

macro_rules! builtins {
    ($($name:literal, $takes:expr, $about:literal, $call:literal => $shown:literal, $run:expr;)*) => {
        pub(crate) static BUILTINS: &[Builtin] = &[$(Builtin {
            name: $name, takes: $takes, about: $about, example: ($call, $shown), run: $run,
        }),*];
    };
}

builtins! {
    "abs", (1, 1), "a number without its sign", "abs(-3/2)" => "3/2", abs;
    "round", (1, 1), "the nearest whole number; a half goes away from zero", "round(5/2)" => "3",
        |values, gauge| rounded(&values[0], &Value::Whole(1), gauge);
    "min", (1, MANY), "the smallest of a list, or of several values", "min(4, 2)" => "2",
        |values, gauge| extreme(values, Ordering::Less, gauge);
    "max", (1, MANY), "the largest of a list, or of several values", "max([4, 9, 2])" => "9",
        |values, gauge| extreme(values, Ordering::Greater, gauge);
    "sum", (1, MANY), "the total of a list", "sum(1..100)" => "5050",
        |values, gauge| folded(values, Value::Whole(0), value::add, gauge);
    "product", (1, MANY), "a list's items multiplied together", "product(1..5)" => "120",
        |values, gauge| folded(values, Value::Whole(1), value::multiply, gauge);
    "gcd", (1, MANY), "the greatest common divisor", "gcd(12, 18)" => "6",
        |values, gauge| folded(values, Value::Whole(0), gcd, gauge);
    "lcm", (1, MANY), "the least common multiple", "lcm(1..6)" => "60",
        |values, gauge| folded(values, Value::Whole(1), lcm, gauge);
    "all", (1, 1), "whether every truth of a list holds", "all(n > 0 for n in 1..3)" => "true",
        |values, gauge| holds_for_any(&values[0], false, gauge).map(|found| Value::Truth(!found));
    "any", (1, 1), "whether some truth of a list holds", "any([false, true])" => "true",
        |values, gauge| holds_for_any(&values[0], true, gauge).map(Value::Truth);
    "len", (1, 1), "how many items a list has, or characters a text", "len(0..9)" => "10",
        |values, gauge| values[0].length(gauge).map(whole);
    "sort", (1, 1), "a list from its smallest item", "sort([3, 1, 2])" => "[1, 2, 3]", sort;
    "reverse", (1, 1), "a list or a text backwards", "reverse(1..3)" => "[3, 2, 1]", reverse;
    "unique", (1, 1), "a list without its repeats", "unique([4, 1, 4])" => "[4, 1]", unique;
    "permutations", (1, 2), "every order of a list's items, or of that many of them",
        "permutations([1, 2])" => "[[1, 2], [2, 1]]", |values, gauge| picks(values, true, gauge);
    "combinations", (2, 2), "every choice of that many of a list's items",
        "combinations(1..3, 2)" => "[[1, 2], [1, 3], [2, 3]]",
        |values, gauge| picks(values, false, gauge);
    "is_whole", (1, 1), "whether a number is whole", "is_whole(sqrt(4))" => "true", is_whole;
    "is_prime", (1, 1), "whether a number is prime", "is_prime(2027)" => "true", is_prime;
    "factors", (1, 1), "the prime factors, with their repeats", "factors(12)" => "[2, 2, 3]",
        |values, gauge| wholes(prime_factors(&values[0], gauge)?, gauge);
    "divisors", (1, 1), "every number that divides it", "divisors(12)" => "[1, 2, 3, 4, 6, 12]",
        divisors;
    "digits", (1, 1), "the decimal digits of a whole number", "digits(120)" => "[1, 2, 0]", digits;
    "numerator", (1, 1), "the top of a fraction in its lowest terms", "numerator(6/4)" => "3",
        |values, gauge| Ok(whole(fraction(&values[0], gauge)?.numerator().clone()));
    "denominator", (1, 1), "the bottom of a fraction in its lowest terms", "denominator(6/4)" => "2",
        |values, gauge| Ok(whole(fraction(&values[0], gauge)?.denominator().clone()));
    "decimal", (2, 2), "a number as a text, rounded to that many places",
        "decimal(sqrt(2), 3)" => "1.414", decimal;
    "number", (1, 1), "the value of a text, read as an answer is", "number(\"1.5\")" => "3/2", spelt_number;
    "join", (1, 2), "a list as one text, with another between its items",
        "join(1..3, \"+\")" => "1+2+3", join;
    "split", (2, 2), "the parts of a text between each use of another",
        "split(\"a,b\", \",\")" => "[\"a\", \"b\"]", split;
    "keys", (1, 1), "the names of a record's fields", "keys({n: 7})" => "[\"n\"]", keys;
}

/// The built-in function, or the operator written as a function, that is called `name`.
pub(super) fn named(name: &str) -> Option<CodeFunction> {
    let is_named =
        |it: &Operator| matches!(it.row().fixity, Fixity::Call(_)) && it.row().ascii == name;
    let builtin = BUILTINS.iter().position(|builtin| builtin.name == name);
    (builtin.map(|index| CodeFunction::Builtin(index as u32))).or_else(|| {
        Operator::ALL.iter().position(is_named).map(|at| CodeFunction::Operator(at as u32))
    })
}

/// The fewest values that the function called `name` takes, and the most, if it is built in.
pub(crate) fn arity(name: &str) -> Option<(usize, usize)> {
    match named(name)? {
        CodeFunction::Builtin(index) => Some(BUILTINS[index as usize].takes),
        CodeFunction::Operator(index) => Some([Operator::ALL[index as usize].arity(); 2].into()),
        CodeFunction::Defined(_) => None,
    }
}

fn whole(number: impl Into<Integer>) -> Value {
    Value::number(Number::rational(number.into()))
}

fn wholes(numbers: Vec<Natural>, gauge: &mut Gauge) -> Outcome<Value> {
    List::of(numbers.into_iter().map(whole))?.finish(gauge)
}

fn fraction(value: &Value, gauge: &mut Gauge) -> Outcome<Rational> {
    value.to_rational(0, gauge)?.ok_or_else(|| value.is_not("a fraction or a whole number", 0))
}

fn count(value: &Value, operand: usize, gauge: &mut Gauge) -> Outcome<usize> {
    let count = usize::try_from(value.to_integer(operand, gauge)?);
    count.map_err(|_| value.is_not("a count, from 0 up,", operand))
}

fn is_negative(value: &Value, gauge: &mut Gauge) -> Outcome<bool> {
    value.to_number(0)?;
    value::compare(Comparison::Less, value, &Value::Whole(0), gauge)
}

fn abs(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    match &values[0] {
        value if is_negative(value, gauge)? => value::apply(Operator::Negate, value, value, gauge),
        value => Ok(value.clone()),
    }
}

/// The whole number nearest to `value` times `scale`.
fn rounded(value: &Value, scale: &Value, gauge: &mut Gauge) -> Outcome<Value> {
    let scaled = value::multiply(&abs(slice::from_ref(value), gauge)?, scale, gauge)?;
    let raised = value::add(&scaled, &Value::Fraction { top: 1, bottom: 2 }, gauge)?;
    let size = value::apply(Operator::Floor, &raised, &raised, gauge)?;
    let sign = Value::Whole(if is_negative(value, gauge)? { -1 } else { 1 });
    value::multiply(&size, &sign, gauge)
}

fn decimal(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    let places = count(&values[1], 1, gauge)?;
    let scale = value::apply(Operator::Power, &Value::Whole(10), &values[1], gauge)?;
    scale.to_integer(1, gauge)?;
    let scaled = rounded(&values[0], &scale, gauge)?.to_integer(0, gauge)?;
    let (sign, digits) =
        (if scaled < Integer::ZERO { "-" } else { "" }, scaled.unsigned_abs().to_string());
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (before, after) = digits.split_at(digits.len() - places);
    Value::new_text([sign, before, if places == 0 { "" } else { "." }, after].concat(), gauge)
}

/// Calls `visit` for each item of a lone list, or else for each of several values.
#[inline]
fn for_each_item(
    values: &[Value],
    gauge: &mut Gauge,
    mut visit: impl FnMut(&Value, &mut Gauge) -> Outcome<()>,
) -> Outcome<()> {
    let items = match values {
        [Value::List(list)] => list.items(),
        [sequence @ Value::Sequence(_)] => {
            let mut walk = Walk::over(sequence, 0)?;
            while let Some(item) = walk.next(gauge)? {
                visit(&item, gauge)?;
            }
            return Ok(());
        }
        [other] if other.kind() != ValueKind::Number => return Err(other.is_not("a list", 0)),
        several => several,
    };
    gauge.work(size_of_val(items))?;
    items.iter().try_for_each(|item| visit(item, gauge))
}

fn extreme(values: &[Value], wanted: Ordering, gauge: &mut Gauge) -> Outcome<Value> {
    let mut best = Value::Unset;
    for_each_item(
        values,
        gauge,
        #[inline(always)]
        |item, gauge| {
            if matches!(best, Value::Unset) || value::order(item, &best, gauge)? == wanted {
                best.set_copy(item);
            }
            Ok(())
        },
    )?;
    if matches!(best, Value::Unset) { Err(CodeError::EmptyList.into()) } else { Ok(best) }
}

fn folded(
    values: &[Value],
    mut total: Value,
    combine: fn(&Value, &Value, &mut Gauge) -> Outcome<Value>,
    gauge: &mut Gauge,
) -> Outcome<Value> {
    let folding = for_each_item(values, gauge, |item, gauge| {
        combine(&total, item, gauge).map(|combined| total.set(combined))
    });
    // The item at fault need not be the second argument, so the whole call is blamed.
    folding.map(|()| total).map_err(|mut error| {
        if let CodeError::WrongKind { operand: operand @ 1, found, .. } = &mut *error {
            (*operand, *found) = (usize::MAX, format!("given {found}"));
        }
        error
    })
}

fn gcd(left: &Value, right: &Value, gauge: &mut Gauge) -> Outcome<Value> {
    let (left, right) = (left.to_integer(0, gauge)?, right.to_integer(1, gauge)?);
    Ok(whole(number::gcd(&left, &right, &mut gauge.meter()?)?))
}

fn lcm(left: &Value, right: &Value, gauge: &mut Gauge) -> Outcome<Value> {
    match gcd(left, right, gauge)? {
        zero @ Value::Whole(0) => Ok(zero),
        common => {
            let part = value::apply(Operator::Divide, left, &common, gauge)?;
            abs(&[value::multiply(&part, right, gauge)?], gauge)
        }
    }
}

fn holds_for_any(list: &Value, truth: bool, gauge: &mut Gauge) -> Outcome<bool> {
    let mut walk = Walk::over(list, 0)?;
    while let Some(item) = walk.next(gauge)? {
        if item.to_truth(0).map_err(|_| list.is_not("a list of truths", 0))? == truth {
            return Ok(true);
        }
    }
    Ok(false)
}

fn sort(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    let list = values[0].to_list(0, gauge)?;
    let (items, positions) = (list.items(), value::sorted(list.items(), gauge)?);
    // Values of different kinds would stand at the two ends.
    if let [first, .., last] = positions[..] {
        value::order(&items[first], &items[last], gauge)?;
    }
    List::of(positions.into_iter().map(|at| items[at].clone()))?.finish(gauge)
}

fn unique(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    let list = values[0].to_list(0, gauge)?;
    let (items, mut is_first) = (list.items(), vec![true; list.items().len()]);
    for pair in value::sorted(items, gauge)?.windows(2) {
        is_first[pair[1]] =
            value::compare(Comparison::NotEqual, &items[pair[0]], &items[pair[1]], gauge)?;
    }
    let kept = items.iter().zip(is_first).filter(|(_, is_first)| *is_first);
    List::of(kept.map(|(item, _)| item.clone()))?.finish(gauge)
}

fn reverse(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    match values[0].as_text() {
        Some(text) => Value::new_text(text.chars().rev().collect(), gauge),
        None => List::of(values[0].to_list(0, gauge)?.items().iter().rev().cloned())?.finish(gauge),
    }
}

fn picks(values: &[Value], is_ordered: bool, gauge: &mut Gauge) -> Outcome<Value> {
    let items = values[0].to_list(0, gauge)?;
    let count = values.get(1).map_or(Ok(items.items().len()), |value| count(value, 1, gauge))?;
    let sequence = Value::Sequence(Arc::new(Sequence::Picks(Picks { items, count, is_ordered })));
    // A list would refuse it if it is nested too deep.
    List::of([sequence.clone()]).map(|_| sequence)
}

fn is_whole(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    Ok(Value::Truth(match &values[0] {
        Value::Whole(_) => true,
        Value::Fraction { .. } => false,
        other => other.to_number(0)?.is_whole(&mut gauge.meter()?)?,
    }))
}

fn is_prime(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    if !is_whole(values, gauge)?.to_truth(0)? {
        return Ok(Value::Truth(false));
    }
    let number = Natural::try_from(values[0].to_integer(0, gauge)?).unwrap_or_default();
    let is_prime = number::is_prime(&number, &mut gauge.meter()?)?;
    Ok(Value::Truth(is_prime.ok_or(CodeError::NotProvedPrime)?))
}

fn prime_factors(value: &Value, gauge: &mut Gauge) -> Outcome<Vec<Natural>> {
    let number = Natural::try_from(value.to_integer(0, gauge)?).ok().filter(|it| !it.is_zero());
    let number = number.ok_or_else(|| value.is_not("a whole number, from 1 up,", 0))?;
    Ok(number::prime_factors(number, &mut gauge.meter()?)?.ok_or(CodeError::NotProvedPrime)?)
}

fn divisors(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    let mut found = List::of([Value::Whole(1)])?;
    for repeats in prime_factors(&values[0], gauge)?.chunk_by(|one, other| one == other) {
        // Each use of the prime multiplies the divisors that the use before it made.
        let (prime, width) = (whole(repeats[0].clone()), found.items().len());
        for index in 0..width * repeats.len() {
            gauge.tick()?;
            found.push(value::multiply(&found.items()[index], &prime, gauge)?)?;
        }
    }
    sort(&[found.finish(gauge)?], gauge)
}

fn digits(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    let written = values[0].to_integer(0, gauge)?.unsigned_abs().to_string();
    List::of(written.bytes().map(|digit| Value::Whole((digit - b'0').into())))?.finish(gauge)
}

fn text(values: &[Value], operand: usize) -> Outcome<&str> {
    values[operand].as_text().ok_or_else(|| values[operand].is_not("a text", operand))
}

fn spelt_number(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    if values[0].kind() == ValueKind::Number {
        return Ok(values[0].clone());
    }
    Value::spelt(text(values, 0)?, &gauge.budget)
}

fn join(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    values[0].joined(if values.len() == 2 { text(values, 1)? } else { "" }, gauge)
}

fn split(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    let (whole, separator) = (text(values, 0)?, text(values, 1)?);
    if separator.is_empty() {
        return Walk::over(&values[0], 0)?.into_value(gauge);
    }
    let parts = List::of(whole.split(separator).map(|part| Value::text(part.to_owned())))?;
    gauge.allocate(whole.len())?;
    parts.finish(gauge)
}

fn keys(values: &[Value], gauge: &mut Gauge) -> Outcome<Value> {
    let fields = values[0].fields().ok_or_else(|| values[0].is_not("a record", 0))?;
    List::of(fields.map(|(name, _)| Value::text(name.to_owned())))?.finish(gauge)
}
