//! How a caller stops, times and watches a long computation.
//!
//! The core reads no clock and no signal of its own: it asks the [`Budget`] it was handed.

use std::{fmt, sync::Arc, time::Duration};

/// Why a computation was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The user asked for it, as with Ctrl-C.
    #[error("interrupted")]
    Interrupted,
    /// The time allowed has passed.
    #[error("the time allowed ran out")]
    TimedOut,
}

/// How far a long computation has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress<'a> {
    pub stage: &'a str,
    pub done: u64,
    /// Zero when the amount of work is unknown.
    pub total: u64,
}

/// The outside world, as a long computation sees it.
pub(crate) trait Watcher: Send + Sync {
    fn stop(&self) -> Option<Stop>;

    fn progress(&self, _progress: Progress<'_>) {}

    /// Time on a steady clock, from any fixed start.
    fn clock(&self) -> Duration {
        Duration::ZERO
    }
}

struct StopWhen<F>(F);

impl<F: Fn() -> Option<Stop> + Send + Sync> Watcher for StopWhen<F> {
    fn stop(&self) -> Option<Stop> {
        self.0()
    }
}

/// Lets a caller stop a computation early. The default never does.
#[derive(Clone, Default)]
pub struct Budget(Option<Arc<dyn Watcher>>);

impl Budget {
    /// A budget that never stops anything. The stated limits on size and work still apply.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// A budget that asks `stop` often, from any thread, and ends the work when it gives a reason.
    pub fn stop_when(stop: impl Fn() -> Option<Stop> + Send + Sync + 'static) -> Self {
        Self::watched_by(Arc::new(StopWhen(stop)))
    }

    pub(crate) fn watched_by(watcher: Arc<dyn Watcher>) -> Self {
        Self(Some(watcher))
    }

    /// May read a clock, so call it every few thousand steps of a hot loop, not on each.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.0.as_ref().and_then(|watcher| watcher.stop()).map_or(Ok(()), Err)
    }

    pub(crate) fn report(&self, stage: &str, done: u64, total: u64) {
        if let Some(watcher) = &self.0 {
            watcher.progress(Progress { stage, done, total });
        }
    }

    pub(crate) fn clock(&self) -> Duration {
        self.0.as_ref().map_or(Duration::ZERO, |watcher| watcher.clock())
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").finish_non_exhaustive()
    }
}
