//! Files: where fours keeps its own, and how it reads and writes its users'.

mod config;
mod home;
mod lines;
mod player;
pub(crate) mod sheet;
mod store;
mod text;

pub(crate) use config::{Charset, ColorChoice, Config};
pub(crate) use home::Home;
pub(crate) use lines::{Line, Lines};
pub(crate) use player::Player;
pub(crate) use store::{Kept, Reset, Store};
pub(crate) use text::{cannot, read_text, write_output};
