//! What lessons, games and practice have in common: a reply goes in, and events come out.
//!
//! None of them waits for input or touches storage, so a terminal and a page can both run them.

mod attempt;
mod event;
mod reply;
mod words;

pub(crate) use attempt::Attempt;
pub(crate) use event::*;
pub(crate) use reply::{Choice, Reply};
pub(crate) use words::{LUCK, Purpose};

use crate::lang::{budget::Budget, diagnostic::Diagnostic, syntax::Reader};

/// A lesson, a game or a round of practice that is in progress.
pub(crate) trait Activity {
    /// Fails only if `budget` stops the marking, and the question is then as it was.
    fn reply(
        &mut self,
        line: &str,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Result<Vec<Event>, Diagnostic>;

    /// Ends it early.
    fn stop(&mut self) -> Vec<Event>;

    /// `None` once it is over.
    fn awaiting(&self) -> Option<Awaiting>;
}

/// What kind of reply is wanted next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awaiting {
    Answer,
    /// Whether to go on to another lesson.
    Choice,
}
