//! Replies and errors for the calls that are still methods of the engine.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

pub(super) use crate::app::page::view::*;

/// What a call gives the page, which gets a [`Problem`] as an exception.
pub(super) type Reply<T> = Result<Ts<T>, Problem>;

pub(super) fn reply<T: Tsify + Serialize>(value: T) -> Reply<T> {
    Ok(value.into_ts()?)
}

impl From<tsify::Error> for Problem {
    fn from(error: tsify::Error) -> Self {
        Self::new("The page was given something that it cannot read.").with_help(error.to_string())
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        problem.into_ts().map_or(Self::NULL, Self::from)
    }
}
