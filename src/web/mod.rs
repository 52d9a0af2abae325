//! The browser's front end: a session, and its output as data for the page in `web/` to draw.
//!
//! Each public method of [`engine::Engine`] is a call that the page can make, and each type that derives
//! `Tsify` is a TypeScript type of the same name. Places in a text count UTF-16 units, as
//! JavaScript does. Only the playground's words may name a flag.

mod board;
mod browser;
mod engine;
mod transfer;
mod view;

use crate::app::{personal_best, rules::page as rules};
