//! The application: every command, with its storage and documents, for any front end.

pub(crate) mod command;
pub(crate) mod host;
pub(crate) mod output;
pub(crate) mod render;
pub(crate) mod session;
pub(crate) mod state;
pub(crate) mod storage;
