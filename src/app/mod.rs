//! The application: every feature, with its storage and documents, for any front end.
//!
//! A feature is one folder, and one line of [`registry`]. [`convert`] is the smallest example, and
//! [`explain`] is one whose page shows more than its JSON does.
//!
//! # Adding a command
//!
//! 1. Write the request: a struct that derives `clap::Args`, whose comments are its help. The help
//!    ends with `Examples:`.
//! 2. Implement [`command::Command`]. Its `run` does the work and returns a response, and prints
//!    nothing. Output that is long goes out piece by piece through [`command::Context::show`], and
//!    a command that has nothing left to show returns a [`command::Flow`].
//! 3. Derive `Serialize` for the response and for each piece, which gives the JSON. Implement
//!    [`output::Response`], whose `text` gives every other format.
//! 4. Declare the module below, and add a line to [`registry`]. It says where the command is offered:
//!    in the shell, at the prompt and in scripts, as a function in code, and to the page.
//! 5. A function gives the command's JSON, so name in `Command::NUMBERS` the fields whose texts are
//!    numbers. Its name cannot have a `-`, which is a minus in code, or be that of a built-in.
//! 6. Add its name to `grammar/command.ebnf`, and a function's to `grammar/fours.tmLanguage.json`.
//!    Give its JSON in `docs/reference.md`, and list a function in `docs/language.md`.
//!
//! # Adding a call for the page
//!
//! 1. Derive `Deserialize` and `TS` for the request, and `Serialize` and `TS` for the reply. A
//!    command's request is the struct that clap fills. [`command::defaults`] and [`command::Within`]
//!    give it the same defaults and ranges on both sides.
//! 2. Implement `PageCall`, in the feature's `page` module. `Page::run` gives a command's typed
//!    response, from which the reply is made. The reply may hold more than the published JSON, such
//!    as typeset mathematics, and may change between releases.
//! 3. Add `Page` to the command's line in [`registry`], or add a line for a call that is no command.
//!    `cargo test` then declares the types, and the page can write
//!    `engine.call("explain", { expression })`.
//!
//! A test needs no browser and no disk: `Page::for_tests().call(request)` gives the typed reply, and
//! `session::testing::InMemory` runs lines as the prompt does.
//!
//! # Cargo features
//!
//! Only a `mod` line or a line of the registry is gated. The `page` modules are compiled for the page
//! and for the tests. Anything else is always compiled, even if only one front end uses it.

pub(crate) mod command;
pub(crate) mod host;
pub(crate) mod output;
#[cfg(any(test, feature = "web"))]
pub(crate) mod page;
mod registry;
pub(crate) mod render;
pub(crate) mod session;
pub(crate) mod state;
pub(crate) mod storage;

// The features.

#[cfg(any(test, feature = "web"))]
pub(crate) mod answer;
mod board;
#[cfg(any(test, feature = "web"))]
mod challenge;
pub(crate) mod class;
mod dialogue;
mod learn;
#[cfg(any(test, feature = "web"))]
pub(crate) mod personal_best;
mod play;
pub(crate) mod practice;

mod check;

mod convert;

mod coverage;
mod diagnose;
mod ducci;
mod explain;

mod fill;

pub(crate) mod editing;
pub(crate) mod help;
#[cfg(any(test, feature = "web"))]
mod playground;
pub(crate) mod rules;
pub(crate) mod script;
mod search;
mod set;
#[cfg(feature = "cli")]
mod shell_help;
#[cfg(any(test, feature = "web"))]
pub(crate) mod work;
mod worksheet;
