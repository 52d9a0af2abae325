//! The plainest interpreter of a random program: it walks the tree, looks names up in a map, copies
//! every list, and has one kind of number.

use std::{collections::HashMap, fmt};

use super::programs::{Program, Step, Term};
use crate::lang::number::{Abs, BitTest, Rational};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Plain {
    Truth(bool),
    Number(Rational),
    List(Vec<Self>),
}

enum Exit {
    Break,
    Continue,
    Return(Plain),
    Error,
    /// The program is too slow to be worth comparing.
    TooLarge,
}

type Names = HashMap<&'static str, Plain>;

struct Oracle<'a> {
    function: &'a [Step],
    printed: Vec<String>,
    work: usize,
}

/// What the program prints, and whether it then fails.
pub(super) fn run(program: &Program) -> Option<(Vec<String>, bool)> {
    let mut oracle = Oracle { function: &program.function, printed: Vec::new(), work: 0 };
    match oracle.steps(&program.main, &mut Names::new()) {
        Err(Exit::TooLarge) => None,
        outcome => Some((oracle.printed, outcome.is_err())),
    }
}

impl Oracle<'_> {
    fn steps(&mut self, steps: &[Step], names: &mut Names) -> Result<(), Exit> {
        steps.iter().try_for_each(|step| self.step(step, names))
    }

    /// Whether the loop goes on after this pass.
    fn pass(&mut self, steps: &[Step], names: &mut Names) -> Result<bool, Exit> {
        match self.steps(steps, names) {
            Ok(()) | Err(Exit::Continue) => Ok(true),
            Err(Exit::Break) => Ok(false),
            Err(exit) => Err(exit),
        }
    }

    fn step(&mut self, step: &Step, names: &mut Names) -> Result<(), Exit> {
        match step {
            Step::Assign(targets, value) => {
                let value = self.value(value, names)?;
                let values = if targets.len() == 1 { vec![value] } else { value.items() };
                names.extend(targets.iter().copied().zip(values));
            }
            Step::SetItem(index, value) => {
                let (position, mut items) =
                    (self.value(index, names)?.position(), names["xs"].clone().items());
                items[position] = self.value(value, names)?;
                names.insert("xs", Plain::List(items));
            }
            Step::Print(value) => {
                let text = self.value(value, names)?.to_string();
                self.printed.push(text);
            }
            Step::If(arms) => {
                for (condition, steps) in arms {
                    if condition.as_ref().map_or(Ok(true), |it| self.holds(it, names))? {
                        return self.steps(steps, names);
                    }
                }
            }
            Step::For(name, list, steps) => {
                let earlier = names[name].clone();
                for item in self.value(list, names)?.items() {
                    names.insert(name, item);
                    if !self.pass(steps, names)? {
                        break;
                    }
                }
                names.insert(name, earlier);
            }
            Step::While(_, steps) => {
                let mut passes = 0..3;
                while passes.next().is_some() && self.pass(steps, names)? {}
            }
            Step::Break => return Err(Exit::Break),
            Step::Continue => return Err(Exit::Continue),
            Step::Return(value) => return Err(Exit::Return(self.value(value, names)?)),
        }
        Ok(())
    }

    fn holds(&mut self, condition: &Term, names: &Names) -> Result<bool, Exit> {
        Ok(self.value(condition, names)? == Plain::Truth(true))
    }

    fn value(&mut self, term: &Term, names: &Names) -> Result<Plain, Exit> {
        let value = match term {
            Term::Numeral("1.5") => Plain::Number("3/2".parse().unwrap()),
            Term::Numeral(".4") => Plain::Number("2/5".parse().unwrap()),
            Term::Numeral(whole) => Plain::Number(whole.parse().unwrap()),
            Term::Name(name) => names[name].clone(),
            Term::Unary("-", inside) => Plain::Number(-self.value(inside, names)?.number()),
            Term::Unary(_, inside) => Plain::Truth(!self.holds(inside, names)?),
            Term::Binary("and", sides) => {
                Plain::Truth(self.holds(&sides[0], names)? && self.holds(&sides[1], names)?)
            }
            Term::Binary("or", sides) => {
                Plain::Truth(self.holds(&sides[0], names)? || self.holds(&sides[1], names)?)
            }
            Term::Binary(sign, sides) => {
                binary(sign, self.value(&sides[0], names)?, self.value(&sides[1], names)?)?
            }
            Term::If(parts) => {
                let chosen = if self.holds(&parts[0], names)? { 1 } else { 2 };
                self.value(&parts[chosen], names)?
            }
            Term::List(items) => Plain::List(self.values(items, names)?),
            Term::Index(parts) => self
                .value(&parts[0], names)?
                .items()
                .swap_remove(self.value(&parts[1], names)?.position()),
            Term::Comprehension(parts) => {
                let (mut inner, mut items) = (names.clone(), Vec::new());
                for item in self.value(&parts[1], names)?.items() {
                    inner.insert("b", item);
                    if self.holds(&parts[2], &inner)? {
                        items.push(self.value(&parts[0], &inner)?);
                    }
                }
                Plain::List(items)
            }
            Term::Call("f", arguments) => {
                let mut own: Names =
                    ["a", "b", "n"].into_iter().zip(self.values(arguments, names)?).collect();
                own.insert("g", names["g"].clone());
                match self.steps(self.function, &mut own) {
                    Err(Exit::Return(value)) => value,
                    outcome => return Err(outcome.expect_err("the function ends with `return`")),
                }
            }
            Term::Call(name, arguments) => builtin(name, self.value(&arguments[0], names)?)?,
        };
        self.work += match &value {
            Plain::Number(number) => {
                1 + (number.numerator().bit_len() + number.denominator().bit_len()) / 64
            }
            Plain::List(items) => items.len(),
            Plain::Truth(_) => 1,
        };
        if self.work > 4000 { Err(Exit::TooLarge) } else { Ok(value) }
    }

    fn values(&mut self, terms: &[Term], names: &Names) -> Result<Vec<Plain>, Exit> {
        terms.iter().map(|term| self.value(term, names)).collect()
    }
}

fn binary(sign: &str, left: Plain, right: Plain) -> Result<Plain, Exit> {
    Ok(match (sign, left, right) {
        ("in", item, list) => Plain::Truth(list.items().contains(&item)),
        ("+", Plain::List(left), right) => Plain::List([left, right.items()].concat()),
        ("..", first, last) => Plain::List(
            (first.position()..=last.position()).map(|it| Plain::Number((it + 1).into())).collect(),
        ),
        (_, left, right) => match (sign, left.number(), right.number()) {
            ("/", _, zero) if zero.is_zero() => return Err(Exit::Error),
            ("+", a, b) => Plain::Number(a + b),
            ("-", a, b) => Plain::Number(a - b),
            ("*", a, b) => Plain::Number(a * b),
            ("/", a, b) => Plain::Number(a / b),
            ("^", a, _) => Plain::Number(&a * &a * &a),
            ("mod", a, b) => Plain::Number(&a - Rational::from((&a / &b).floor()) * b),
            ("<", a, b) => Plain::Truth(a < b),
            ("<=", a, b) => Plain::Truth(a <= b),
            (">", a, b) => Plain::Truth(a > b),
            (">=", a, b) => Plain::Truth(a >= b),
            ("==", a, b) => Plain::Truth(a == b),
            (_, a, b) => Plain::Truth(a != b),
        },
    })
}

fn builtin(name: &str, value: Plain) -> Result<Plain, Exit> {
    let Plain::List(mut items) = value else {
        let number = value.number();
        return Ok(Plain::Number(if name == "abs" { number.abs() } else { number.floor().into() }));
    };
    match name {
        "len" => return Ok(Plain::Number(items.len().into())),
        "max" => return items.into_iter().max().ok_or(Exit::Error),
        "sum" => {
            return items
                .into_iter()
                .try_fold(Plain::Number(Rational::ZERO), |sum, it| binary("+", sum, it));
        }
        "sort" => items.sort(),
        "reverse" => items.reverse(),
        _ => {
            let firsts = (0..items.len()).filter(|&at| !items[..at].contains(&items[at]));
            items = firsts.map(|at| items[at].clone()).collect();
        }
    }
    Ok(Plain::List(items))
}

impl Plain {
    fn number(self) -> Rational {
        let Self::Number(number) = self else { panic!("{self} is no number") };
        number
    }

    fn items(self) -> Vec<Self> {
        let Self::List(items) = self else { panic!("{self} is no list") };
        items
    }

    fn position(self) -> usize {
        usize::try_from(self.number().numerator()).unwrap() - 1
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(truth) => truth.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
