//! The things that a rule set allows or forbids: operators, and ways to write a number.

use smallvec::SmallVec;

use crate::lang::{
    operator::Operator,
    syntax::{Item, Literal},
};

/// A way to write a number with more than one bare digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    /// `44`, and the `44` of `.44`.
    Joining,
    /// `.4`
    LeadingPoint,
    /// `4.4`
    InnerPoint,
    /// `.4_`
    Recurring,
    /// `.44_` and `4.4_`
    LongRecurring,
    /// `027`, which throws its zero away.
    LeadingZero,
}

impl Form {
    pub const ALL: [Self; 6] = [
        Self::Joining,
        Self::LeadingPoint,
        Self::InnerPoint,
        Self::Recurring,
        Self::LongRecurring,
        Self::LeadingZero,
    ];

    /// Its key in a rule file, what a message calls it, and an example.
    fn row(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Joining => ("joining", "joining digits", "44"),
            Self::LeadingPoint => ("leading-point", "a point in front", ".4"),
            Self::InnerPoint => ("inner-point", "a point between digits", "4.4"),
            Self::Recurring => ("recurring", "a recurring digit", ".4_"),
            Self::LongRecurring => ("long-recurring", "a longer recurring decimal", "4.4_"),
            Self::LeadingZero => ("leading-zero", "a zero in front of other digits", "04"),
        }
    }

    /// The forms that a rule set must allow for `literal` to be written.
    pub fn needed_by(literal: &Literal) -> impl Iterator<Item = Self> + use<> {
        let (before, after) = (literal.before_point().len(), literal.after_point().len());
        let recurs = literal.recurring() > 0;
        [
            (Self::Joining, before > 1 || after > 1),
            (Self::LeadingPoint, before == 0 && !recurs),
            (Self::InnerPoint, before > 0 && after > 0),
            (Self::Recurring, recurs),
            (Self::LongRecurring, recurs && before + after > 1),
            (Self::LeadingZero, matches!(literal.before_point(), [0, _, ..])),
        ]
        .into_iter()
        .filter_map(|(form, needed)| needed.then_some(form))
    }
}

/// Something that a rule set may allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Feature {
    Operator(Operator),
    Form(Form),
}

impl Feature {
    pub fn all() -> impl Iterator<Item = Self> {
        let operators = Operator::ALL.iter().copied().map(Self::Operator);
        operators.chain(Form::ALL.map(Self::Form))
    }

    pub fn needed_by(item: &Item) -> SmallVec<[Self; 5]> {
        match item {
            Item::Literal(literal) => Form::needed_by(literal).map(Self::Form).collect(),
            Item::Operator(operator) => SmallVec::from_slice(&[Self::Operator(*operator)]),
        }
    }

    pub fn operator(self) -> Option<Operator> {
        match self {
            Self::Operator(operator) => Some(operator),
            Self::Form(_) => None,
        }
    }

    /// How a rule file spells it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Operator(operator) => operator.key(),
            Self::Form(form) => form.row().0,
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        let by_sign = || Operator::ALL.iter().copied().find(|known| known.row().unicode == key);
        Self::all()
            .find(|feature| feature.key() == key)
            .or_else(|| Operator::from_word(key).or_else(by_sign).map(Self::Operator))
    }

    /// What a message calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Operator(operator) => operator.row().name,
            Self::Form(form) => form.row().1,
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Operator(operator) => operator.row().example.0,
            Self::Form(form) => form.row().2,
        }
    }
}

impl From<Operator> for Feature {
    fn from(operator: Operator) -> Self {
        Self::Operator(operator)
    }
}

impl From<Form> for Feature {
    fn from(form: Form) -> Self {
        Self::Form(form)
    }
}
