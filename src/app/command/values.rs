//! Defaults and ranges that hold for a request, whether clap or the page fills it.

use clap::builder::{MapValueParser, RangedU64ValueParser, TypedValueParser, ValueParserFactory};
use serde::Deserialize;
use ts_rs::TS;

/// The request that a command gets with no arguments, for its `Default`. With `#[serde(default)]`
/// on the struct, the page then gets the defaults that the help shows.
pub(crate) fn defaults<C: clap::Args>() -> C {
    let matches = C::augment_args(clap::Command::new("")).try_get_matches_from([""]);
    let request = matches.and_then(|mut matches| C::from_arg_matches_mut(&mut matches));
    request.expect("a command with no required argument")
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "usize")]
pub(crate) struct Within<const MIN: usize, const MAX: usize>(pub usize);

impl<const MIN: usize, const MAX: usize> TryFrom<usize> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        if (MIN..=MAX).contains(&number) {
            Ok(Self(number))
        } else {
            Err(format!("{number} is not from {MIN} to {MAX}"))
        }
    }
}

impl<const MIN: usize, const MAX: usize> ValueParserFactory for Within<MIN, MAX> {
    type Parser = MapValueParser<RangedU64ValueParser<usize>, fn(usize) -> Self>;

    fn value_parser() -> Self::Parser {
        RangedU64ValueParser::new().range(MIN as u64..=MAX as u64).map(Self)
    }
}

impl<const MIN: usize, const MAX: usize> TS for Within<MIN, MAX> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &ts_rs::Config) -> String {
        usize::name(config)
    }

    fn inline(config: &ts_rs::Config) -> String {
        usize::name(config)
    }
}
