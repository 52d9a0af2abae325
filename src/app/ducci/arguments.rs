//! The numbers that choose a game, and the ways in which arguments do not fit together.

use std::num::{IntErrorKind, ParseIntError};

use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind, excerpt},
        number::{Natural, with_commas},
        rules::Targets,
        syntax::Names,
    },
    solve::ducci::{self, Corners},
};

const LARGEST_INDEX: u32 = 50_000;
const MAX_INDICES: usize = 5000;

/// A game whose corners are worked out, and not typed.
pub(super) enum Start<'a> {
    /// From the Tribonacci number with this index.
    Tribonacci(u32),
    /// With corners up to this.
    Longest(&'a str),
    /// The smallest that takes this many steps.
    Lasting(u32),
    Endless,
}

impl Start<'_> {
    pub fn corners(self, names: &Names, budget: &Budget) -> Result<Corners, Diagnostic> {
        let mut corners = Corners::default();
        match self {
            Self::Tribonacci(index) => corners.values = ducci::tribonacci_start(index),
            Self::Longest(text) => {
                corners.values = ducci::longest(&largest(text, names, budget)?, budget)?;
            }
            Self::Lasting(steps) => corners.values = ducci::lasting(steps)?,
            Self::Endless => {
                corners.read(
                    &ducci::ENDLESS_SQUARE.join(" "),
                    &ducci::tribonacci_names()?,
                    budget,
                )?;
            }
        }
        Ok(corners)
    }
}

/// Which Tribonacci starts to play.
#[derive(Clone, Debug)]
pub(super) enum Indices {
    One(u32),
    Many(Vec<u32>),
}

pub(super) fn indices(text: &str) -> Result<Indices, String> {
    let refusal = || {
        format!(
            "give a whole number from 0 to {}, or a range of up to {} of them, such as 0..20",
            with_commas(LARGEST_INDEX),
            with_commas(MAX_INDICES as u64)
        )
    };
    let listed = text.parse::<Targets>().map_err(|_| refusal())?.to_vec();
    let indices: Option<Vec<u32>> = (listed.iter())
        .map(|index| u32::try_from(index.numerator()).ok().filter(|_| index.is_int()))
        .map(|index| index.filter(|&index| index <= LARGEST_INDEX))
        .collect();
    match indices.ok_or_else(refusal)? {
        indices if indices.len() > MAX_INDICES => Err(refusal()),
        indices => match indices[..] {
            [index] if !text.contains("..") => Ok(Indices::One(index)),
            _ => Ok(Indices::Many(indices)),
        },
    }
}

/// A number too large to hold is still a count, and meets the limit of whatever takes it.
pub(super) fn count(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(u32::MAX),
        _ => Err("give a whole number, 0 or more"),
    })
}

/// The bound of `--longest`, which may be an expression such as `10^100`.
fn largest(text: &str, names: &Names, budget: &Budget) -> Result<Natural, Diagnostic> {
    let mut read = Corners::default();
    let outcome = read.read(text, names, budget);
    budget.check()?;
    match (outcome, &read.values[..]) {
        (Err(error), _) if error.kind() == ErrorKind::Limit => {
            return Err(error.in_argument(text));
        }
        (Ok(()), [value]) => value.as_rational().filter(|value| value.is_int()),
        _ => None,
    }
    .and_then(|whole| Natural::try_from(whole.numerator().clone()).ok())
    .ok_or_else(|| Misuse::NoLargestCorner(text.trim()).into())
}

pub(super) enum Misuse<'a> {
    FormatOfText,
    RangeAsOneGame,
    NoFileName,
    /// The game has this many corners.
    NotASquare(usize),
    NoLargestCorner(&'a str),
}

impl From<Misuse<'_>> for Diagnostic {
    fn from(misuse: Misuse<'_>) -> Self {
        match misuse {
            Misuse::FormatOfText => {
                Self::usage("--plain and --squares are text, and take no --format")
            }
            Misuse::RangeAsOneGame => {
                Self::usage("--plain, --squares and --svg show one game, not a range")
                    .with_help("give --tribonacci one number")
            }
            Misuse::NoFileName => Self::usage("--svg needs the name of a file")
                .with_help("write it as --svg game.svg"),
            Misuse::NotASquare(corners) => {
                Self::usage(format!("--squares needs 4 corners, and this game has {corners}"))
                    .with_help("--svg FILE draws any shape")
            }
            Misuse::NoLargestCorner(text) => {
                Self::usage(format!("`{}` cannot be the largest corner", excerpt(text)))
                    .with_help("give --longest a whole number, 0 or more, such as 1000 or 10^100")
            }
        }
    }
}
