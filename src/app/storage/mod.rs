//! Files, through the host: where fours keeps its own, and how it reads and writes its users'.

pub(crate) mod archive;
mod config;
mod decode;
mod file;
mod files;
mod lines;
mod player;
pub(crate) mod roster;
pub(crate) mod sheet;
mod shelf;
mod store;

pub(crate) use config::Config;
pub(crate) use decode::{Encoding, decode};
pub(crate) use file::{Draft, cannot, write_whole};
pub(crate) use files::Files;
pub(crate) use lines::{Line, Lines};
pub(crate) use player::Player;
pub(crate) use shelf::Shelf;
pub(crate) use store::{Reset, Store, Stored, merged};
