//! The slips that marking can name in a wrong answer.

mod finder;
mod fixes;

pub(super) use finder::SlipFinder;

use crate::lang::{
    diagnostic::{Message, excerpt, math, message},
    number::Number,
    rules::Stock,
    syntax::misreading::Misconception,
};

/// A kind of mistake that can be put right with one small change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Slip {
    /// It is right if worked from left to right, with no regard for precedence.
    LeftToRight,
    /// It is right with brackets in other places.
    Brackets,
    /// It is right with one more `!`.
    MissingFactorial,
    /// It is right with a decimal point.
    MissingPoint,
    /// It is right with one more square root.
    MissingRoot,
    /// It is right if a decimal recurs.
    MissingRecurring,
    /// It is right with one of `+ - * /` changed.
    WrongSign,
    /// It spends too many digits or tiles.
    TooMany,
    /// It spends too few digits or tiles.
    TooFew,
    /// Its value is near the target, but not equal to it.
    Close,
    /// It is a right answer for another of the puzzle's targets.
    OtherTarget,
    /// It is right if `*` comes before `/`.
    MultiplyFirst,
    /// It is right if `+` comes before `-`.
    AddFirst,
    /// It is right if `*` comes before `/`, and also `+` before `-`.
    StrictOrder,
    /// It is right if a minus in front comes before a power.
    MinusFirst,
    /// It is right if `√9!` is `(√9)!`.
    RootBeforeFactorial,
    /// It is right if a root without brackets covers more than the next number.
    RootTooFar,
    /// It is right if a root covers only the first number in its brackets.
    RootTooShort,
    /// It is right if an operator takes its two values the other way round.
    SwappedOperands,
    /// In the four numbers game, two corners were added where their difference was wanted.
    AddedCorners,
    /// It is right if its brackets are left out.
    IgnoresBrackets,
    /// It is right if a power is a product, so that `4^2` is 8.
    PowerAsProduct,
}

impl Slip {
    const ALL: [Self; 22] = {
        use Slip::*;
        [
            LeftToRight,
            Brackets,
            MissingFactorial,
            MissingPoint,
            MissingRoot,
            MissingRecurring,
            WrongSign,
            TooMany,
            TooFew,
            Close,
            OtherTarget,
            MultiplyFirst,
            AddFirst,
            StrictOrder,
            MinusFirst,
            RootBeforeFactorial,
            RootTooFar,
            RootTooShort,
            SwappedOperands,
            AddedCorners,
            IgnoresBrackets,
            PowerAsProduct,
        ]
    };

    pub(crate) fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|slip| slip.key() == key)
    }

    /// `None` for a misconception that never changes a value.
    pub(crate) fn of(misconception: Misconception) -> Option<Self> {
        Some(match misconception {
            Misconception::LeftToRight => Self::LeftToRight,
            Misconception::MultiplyFirst => Self::MultiplyFirst,
            Misconception::DivideFirst => return None,
            Misconception::AddFirst => Self::AddFirst,
            Misconception::StrictOrder => Self::StrictOrder,
            Misconception::MinusFirst => Self::MinusFirst,
            Misconception::RootBeforeFactorial => Self::RootBeforeFactorial,
            Misconception::RootTooFar => Self::RootTooFar,
            Misconception::RootTooShort => Self::RootTooShort,
            Misconception::IgnoresBrackets => Self::IgnoresBrackets,
            Misconception::PowerAsProduct => Self::PowerAsProduct,
        })
    }

    /// Its name in JSON and CSV.
    pub(crate) fn key(self) -> &'static str {
        self.words().0
    }

    /// A heading, for a puzzle whose pieces are those of `stock`.
    pub(crate) fn title(self, stock: &Stock) -> String {
        self.words().1.replace("{piece}", stock.noun())
    }

    fn words(self) -> (&'static str, &'static str) {
        use Misconception as M;
        match self {
            Self::LeftToRight => (M::LeftToRight.key(), "worked left to right"),
            Self::MultiplyFirst => (M::MultiplyFirst.key(), "multiplied before dividing"),
            Self::AddFirst => (M::AddFirst.key(), "added before subtracting"),
            Self::StrictOrder => (M::StrictOrder.key(), "multiplied first and added first"),
            Self::MinusFirst => (M::MinusFirst.key(), "a minus before a power"),
            Self::RootBeforeFactorial => (M::RootBeforeFactorial.key(), "a root before a !"),
            Self::RootTooFar => (M::RootTooFar.key(), "a root that reaches too far"),
            Self::RootTooShort => (M::RootTooShort.key(), "a root that stops too soon"),
            Self::IgnoresBrackets => (M::IgnoresBrackets.key(), "ignored the brackets"),
            Self::PowerAsProduct => (M::PowerAsProduct.key(), "took a power for a product"),
            Self::SwappedOperands => ("swapped-operands", "operands the wrong way round"),
            Self::AddedCorners => ("added-corners", "added the corners of a square"),
            Self::Brackets => ("brackets", "brackets missing or misplaced"),
            Self::MissingFactorial => ("missing-factorial", "a missing !"),
            Self::MissingPoint => ("missing-point", "a missing point"),
            Self::MissingRoot => ("missing-root", "a missing square root"),
            Self::MissingRecurring => ("missing-recurring", "a missing recurring mark"),
            Self::WrongSign => ("wrong-sign", "one wrong sign"),
            Self::TooMany => ("too-many", "too many {piece}s"),
            Self::TooFew => ("too-few", "too few {piece}s"),
            Self::Close => ("close", "close but not equal"),
            Self::OtherTarget => ("other-target", "right for another target"),
        }
    }
}

/// The slip in one answer.
#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub slip: Slip,
    /// What went wrong, in words that do not give the answer away.
    pub(super) cause: Message,
    /// The answer with its slip put right, in the notation that the pupil used. It has been read
    /// back and marked correct.
    pub correction: Option<String>,
}

impl Diagnosis {
    pub(super) fn new(slip: Slip, cause: impl Into<Message>) -> Self {
        Self { slip, cause: cause.into(), correction: None }
    }

    /// The cause, and then the correction if there is one.
    pub(super) fn in_full(&self, target: &Number) -> Message {
        let Some(text) = &self.correction else { return self.cause.clone() };
        message!("{}: {} makes {}", &self.cause, math(excerpt(text)), target)
    }
}
