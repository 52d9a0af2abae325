//! The levels. Each allows the signs of those before it, and one more.

use crate::lang::{
    diagnostic::{Message, math, message},
    operator::Operator,
    rules::{Best, Feature, Form, RuleSet},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    FourSigns,
    Brackets,
    Joining,
    Root,
    Point,
    Factorial,
}

impl Level {
    pub const ALL: [Self; 6] =
        [Self::FourSigns, Self::Brackets, Self::Joining, Self::Root, Self::Point, Self::Factorial];

    /// Its name in an address and in the stored stars.
    pub fn key(self) -> &'static str {
        match self {
            Self::FourSigns => "four-signs",
            Self::Brackets => "brackets",
            Self::Joining => "joining",
            Self::Root => "root",
            Self::Point => "point",
            Self::Factorial => "factorial",
        }
    }

    pub fn title(self) -> Message {
        Message::from(match self {
            Self::FourSigns => "Four signs",
            Self::Brackets => "Brackets",
            Self::Joining => "Side by side",
            Self::Root => "Square roots",
            Self::Point => "The decimal point",
            Self::Factorial => "Factorials",
        })
    }

    /// What is new in it, as on a key.
    pub fn sign(self) -> Message {
        match self {
            Self::FourSigns => "+ ×".into(),
            Self::Brackets => "( )".into(),
            Self::Joining => math("44").into(),
            Self::Root => math("sqrt(4)").into(),
            Self::Point => math(".4").into(),
            Self::Factorial => math("4!").into(),
        }
    }

    /// One example of what is new in it.
    pub fn example(self) -> Message {
        match self {
            Self::FourSigns => message!("For example, {}.", math("4+4+4 = 12")),
            Self::Brackets => message!("Brackets are worked out first: {}.", math("(4+4)/4 = 2")),
            Self::Joining => {
                message!("Two 4s side by side make forty-four: {}.", math("44+4 = 48"))
            }
            Self::Root => message!("{}, because {}.", math("sqrt(4) = 2"), math("2*2 = 4")),
            Self::Point => message!("{} is four tenths, so {}.", math(".4"), math("4/.4 = 10")),
            Self::Factorial => message!("{} is short for {}.", math("4!"), math("4*3*2*1 = 24")),
        }
    }

    pub fn previous(self) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&level| level < self)
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.into_iter().find(|&level| level > self)
    }

    /// `full`, less all that this level has not yet brought in.
    pub(super) fn rules(self, full: &RuleSet) -> RuleSet {
        use Operator::{Add, Divide, Factorial, Multiply, Sqrt, Subtract};
        let first_level = |feature: Feature| match feature {
            Feature::Operator(Add | Subtract | Multiply | Divide) => Some(Self::FourSigns),
            Feature::Form(Form::Joining) => Some(Self::Joining),
            Feature::Operator(Sqrt) => Some(Self::Root),
            Feature::Form(Form::LeadingPoint | Form::InnerPoint) => Some(Self::Point),
            Feature::Operator(Factorial) => Some(Self::Factorial),
            _ => None,
        };
        let mut rules = full.clone();
        rules
            .features
            .retain(|&feature, _| first_level(feature).is_some_and(|first| first <= self));
        // They are no longer the preset, so no message may call them by its name.
        rules.name.clear();
        RuleSet { brackets: self >= Self::Brackets, best: Best::Plainest, ..rules }
    }
}
