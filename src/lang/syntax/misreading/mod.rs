//! The ways in which pupils misread infix, each as another reading of the same signs.
//!
//! `explain`, marking, lessons and worksheet keys all ask this module, so they agree.
//!
//! A reading that two misconceptions share goes to the earlier of them. `divide-first` never changes a
//! value, so it is never given as the cause of a wrong answer.

mod reread;
#[cfg(test)]
mod tests;

use reread::{Habit, reread};

use super::{Expr, Markup, Printer, Style};
use crate::lang::{
    diagnostic::{Message, math, message},
    operator::{Fixity, Operator, Precedence},
};

/// A longer expression has no misreadings. The limit bounds the depth of [`reread`].
const MAX_NODES: usize = 200;

/// A wrong belief about the order of operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Misconception {
    /// `-4^2` as `(-4)^2`.
    MinusFirst,
    /// `4+4/4` as `(4+4)/4`.
    LeftToRight,
    /// `12/2*3` as `12/(2*3)`, from the letters of PEMDAS.
    MultiplyFirst,
    /// `12*2/3` as `12*(2/3)`, from the letters of BODMAS. It never changes the value.
    DivideFirst,
    /// `4-4+4` as `4-(4+4)`.
    AddFirst,
    /// Both `MultiplyFirst` and `AddFirst`.
    StrictOrder,
    /// `√9!` as `(√9)!`.
    RootBeforeFactorial,
    /// `√9+16` as `√(9+16)`.
    RootTooFar,
    /// `√(9+16)` as `√9+16`.
    RootTooShort,
    /// `(2+3)*4` as `2+3*4`.
    IgnoresBrackets,
    /// `4^2` as `4*2`.
    PowerAsProduct,
}

/// What an expression means to someone with a misconception.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Misreading {
    pub misconception: Misconception,
    pub expr: Expr,
}

impl Expr {
    /// Every other way in which this line of infix may be read, the likeliest first. A reading that
    /// two misconceptions share goes to the first.
    pub fn misreadings(&self) -> Vec<Misreading> {
        let mut all: Vec<Misreading> = Vec::new();
        for misreading in Misconception::ALL.into_iter().flat_map(|it| it.readings(self)) {
            if all.iter().all(|earlier| earlier.expr != misreading.expr) {
                all.push(misreading);
            }
        }
        all
    }
}

impl Misconception {
    pub const ALL: [Self; 11] = [
        Self::MinusFirst,
        Self::LeftToRight,
        Self::MultiplyFirst,
        Self::DivideFirst,
        Self::AddFirst,
        Self::StrictOrder,
        Self::RootBeforeFactorial,
        Self::RootTooFar,
        Self::RootTooShort,
        Self::IgnoresBrackets,
        Self::PowerAsProduct,
    ];

    /// Those of its readings of `expr` that are not the right one.
    pub fn readings(self, expr: &Expr) -> impl Iterator<Item = Misreading> {
        let habits = if expr.nodes().len() <= MAX_NODES { self.habits(expr) } else { Vec::new() };
        let readings = habits.into_iter().filter_map(|habit| reread(expr, habit));
        readings
            .filter(move |reading| reading != expr)
            .map(move |expr| Misreading { misconception: self, expr })
    }

    /// Whether every form of it misreads `expr`. Of those who work from left to right, some do
    /// powers first, and so get `1+2^3` right.
    pub fn always_misreads(self, expr: &Expr) -> bool {
        self.readings(expr).count() == self.habits(expr).len()
    }

    fn habits(self, expr: &Expr) -> Vec<Habit> {
        use Operator::{Add, Divide, Modulo, Multiply, Sqrt};
        let roots = (0..=expr.root()).filter(|&node| expr.operator_at(node) == Some(Sqrt));
        match self {
            // No acronym says where `mod` comes.
            Self::MultiplyFirst | Self::DivideFirst | Self::StrictOrder
                if expr.operators().any(|operator| operator == Modulo) =>
            {
                Vec::new()
            }
            Self::MinusFirst => vec![Habit::TightMinus],
            Self::LeftToRight => vec![Habit::EverySignInTurn, Habit::SumsAndProductsInTurn],
            Self::MultiplyFirst => vec![Habit::Favour(&[Multiply])],
            Self::DivideFirst => vec![Habit::Favour(&[Divide])],
            Self::AddFirst => vec![Habit::Favour(&[Add])],
            Self::StrictOrder => vec![Habit::Favour(&[Multiply, Add])],
            Self::RootBeforeFactorial => vec![Habit::TightRoot],
            Self::RootTooFar => {
                const MAX_SIGNS: usize = 4;
                let reaches =
                    |root| (1..=MAX_SIGNS).map(move |signs| Habit::LongRoot { root, signs });
                roots
                    .filter(|&root| expr.nodes()[root].style == Style::Bare)
                    .flat_map(reaches)
                    .collect()
            }
            Self::RootTooShort => roots.map(|root| Habit::ShortRoot { root }).collect(),
            Self::IgnoresBrackets => vec![Habit::NoBrackets],
            Self::PowerAsProduct => vec![Habit::PowerMultiplies],
        }
    }

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        self.words()[0]
    }

    /// "working from left to right", to come before "would give".
    pub fn doing(self) -> &'static str {
        self.words()[1]
    }

    /// "worked from left to right", to come after "you".
    pub fn did(self) -> &'static str {
        self.words()[2]
    }

    /// "left to right", where there is little room, as in a worksheet's key.
    pub fn label(self) -> &'static str {
        self.words()[3]
    }

    fn words(self) -> [&'static str; 4] {
        match self {
            Self::MinusFirst => [
                "minus-first",
                "doing the minus before the power",
                "did the minus before the power",
                "minus first",
            ],
            Self::LeftToRight => [
                "left-to-right",
                "working from left to right",
                "worked from left to right",
                "left to right",
            ],
            Self::MultiplyFirst => [
                "multiply-first",
                "multiplying before dividing",
                "multiplied before you divided",
                "multiplying first",
            ],
            Self::DivideFirst => [
                "divide-first",
                "dividing before multiplying",
                "divided before you multiplied",
                "dividing first",
            ],
            Self::AddFirst => [
                "add-first",
                "adding before subtracting",
                "added before you subtracted",
                "adding first",
            ],
            Self::StrictOrder => [
                "strict-order",
                "multiplying before dividing and adding before subtracting",
                "multiplied before you divided, and added before you subtracted",
                "a strict order",
            ],
            Self::RootBeforeFactorial => [
                "root-before-factorial",
                "taking the root before the factorial",
                "took the root before the factorial",
                "root first",
            ],
            Self::RootTooFar => [
                "root-too-far",
                "letting the root reach too far",
                "let the root reach too far",
                "too long a root",
            ],
            Self::RootTooShort => [
                "root-too-short",
                "taking the root of only the first number",
                "took the root of only the first number",
                "too short a root",
            ],
            Self::IgnoresBrackets => [
                "ignores-brackets",
                "ignoring the brackets",
                "ignored the brackets",
                "ignoring brackets",
            ],
            Self::PowerAsProduct => [
                "power-as-product",
                "taking a power for a product",
                "took a power for a product",
                "power as product",
            ],
        }
    }
}

impl Misreading {
    /// The rule that it breaks, as a clause.
    pub fn rule(&self) -> Message {
        use Misconception::*;
        use Operator::{Add, Divide, Multiply, Subtract};
        use Precedence::{Power, Product, Sum};
        let has = |wanted: fn(Precedence) -> bool| {
            self.expr
                .operators()
                .any(|it| matches!(it.row().fixity, Fixity::Infix(at) if wanted(at)))
        };
        let products = message!("{} and {}", Multiply, Divide);
        let sums = message!("{} and {}", Add, Subtract);
        match self.misconception {
            MinusFirst => "a power comes before a minus in front".into(),
            LeftToRight if has(|at| !matches!(at, Sum | Product | Power)) => {
                "some signs come before others, unless brackets say so".into()
            }
            LeftToRight if has(|at| at == Power) => {
                message!("powers come first, from the right, then {}, and then {}", products, sums)
            }
            LeftToRight => message!("{} come before {}, unless brackets say so", products, sums),
            MultiplyFirst | DivideFirst => {
                message!("{} are equals, and go from left to right", products)
            }
            AddFirst => message!("{} are equals, and go from left to right", sums),
            StrictOrder => "each of those pairs are equals, and go from left to right".into(),
            RootBeforeFactorial => "a factorial comes first, even under a root".into(),
            RootTooFar => "a root without brackets covers only the next number".into(),
            RootTooShort => "a root covers all that is in its brackets".into(),
            IgnoresBrackets => "what is in brackets is worked out first".into(),
            PowerAsProduct => {
                message!("a power multiplies a number by itself: {}", math("5^3 = 5*5*5"))
            }
        }
    }

    /// The reading with brackets round all that it does early, as in `(4*4)/(4*4)`.
    pub fn print(&self, printer: Printer<'_>) -> String {
        use Operator::{Add, Divide, Multiply, Subtract};
        let pairs: &[_] = match self.misconception {
            Misconception::MultiplyFirst => &[(Multiply, Divide)],
            Misconception::DivideFirst => &[(Divide, Multiply)],
            Misconception::AddFirst => &[(Add, Subtract)],
            Misconception::StrictOrder => &[(Multiply, Divide), (Add, Subtract)],
            _ => &[],
        };
        let expr = &self.expr;
        let early_operands = |parent: usize| {
            expr.operands(parent).into_iter().filter(move |&operand| {
                let signs = expr.operator_at(operand).zip(expr.operator_at(parent));
                signs.is_some_and(|signs| pairs.contains(&signs))
            })
        };
        let bracketed: Vec<usize> = (0..=expr.root()).flat_map(early_operands).collect();
        Printer { bracketed: &bracketed, ..printer }.print(expr)
    }

    /// [`Self::print`] in ASCII.
    pub fn infix(&self) -> String {
        self.print(Printer::new(Markup::Ascii))
    }
}
