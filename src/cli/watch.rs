//! The clock, the deadline and the progress line behind a budget.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt::is_interrupted;
use crate::app::host::{Progress, Stop, Watcher};

/// Work that ends sooner than this shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// Drawn on standard error, if that is a terminal.
#[derive(Default)]
pub(super) struct ProgressLine(Mutex<Option<ProgressBar>>);

impl ProgressLine {
    fn show(&self, Progress { stage, done, total }: Progress<'_>) {
        // A worker never waits to draw: the next report will do.
        let Ok(mut shown) = self.0.try_lock() else { return };
        let bar = shown.get_or_insert_with(ProgressBar::no_length);
        if bar.length() != Some(total) {
            let layout =
                if total == 0 { "{msg} ({elapsed})" } else { "{msg} [{bar:24}] {percent}%" };
            let style = ProgressStyle::with_template(layout)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            bar.set_style(style.progress_chars("=> "));
            bar.set_length(total);
        }
        bar.set_position(done);
        bar.set_message(stage.to_owned());
    }

    pub fn clear(&self) {
        if let Some(bar) = self.0.lock().ok().and_then(|mut shown| shown.take()) {
            bar.finish_and_clear();
        }
    }
}

pub(super) struct Watch {
    started: Instant,
    timeout: Option<Duration>,
    line: Arc<ProgressLine>,
}

impl Watch {
    pub fn start(timeout: Option<Duration>, line: Arc<ProgressLine>) -> Self {
        Self { started: Instant::now(), timeout, line }
    }
}

impl Watcher for Watch {
    fn stop(&self) -> Option<Stop> {
        if is_interrupted() {
            return Some(Stop::Interrupted);
        }
        self.timeout.is_some_and(|allowed| self.clock() >= allowed).then_some(Stop::TimedOut)
    }

    fn progress(&self, progress: Progress<'_>) {
        if self.clock() >= QUIET_TIME {
            self.line.show(progress);
        }
    }

    fn clock(&self) -> Duration {
        self.started.elapsed()
    }
}
