//! Tests that drive the real binary, one module for each feature.
#![allow(clippy::unwrap_used)]

mod support;

mod eval;
mod exact;
mod limits;
