//! What the worker lends to the engine. `web/src/engine/worker.ts` is the other side.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use wasm_bindgen::prelude::*;

use crate::app::{
    host::{Budget, MemoryHost, Progress, Stop, Watcher},
    page::{Browser, Notice},
};

/// How often progress is worth telling.
const PROGRESS_MILLIS: u64 = 50;

#[wasm_bindgen(js_namespace = foursBrowser)]
extern "C" {
    /// Milliseconds on a steady clock.
    fn now() -> f64;
    fn year() -> i32;
    /// The day of the year, from 1.
    fn day() -> u16;
    /// From 0 up to 1.
    fn random() -> f64;
    fn write(path: &str, contents: Option<Vec<u8>>);
    fn notify(notice: &str);
}

pub(super) struct Worker;

impl Browser for Worker {
    fn store(&self, path: &str, contents: Option<&[u8]>) {
        write(path, contents.map(<[u8]>::to_vec));
    }

    fn notify(&self, notice: &Notice) {
        if let Ok(json) = serde_json::to_string(notice) {
            notify(&json);
        }
    }
}

pub(super) fn host() -> MemoryHost {
    let host = MemoryHost { budget: Box::new(budget), day: day(), ..MemoryHost::new(year()) };
    host.seed.set((random() * f64::from(u32::MAX)) as u64);
    host
}

/// A budget that ends `timeout` from now. The page stops other work by ending the worker.
fn budget(timeout: Option<Duration>) -> Budget {
    let deadline = timeout.map(|timeout| clock().saturating_add(timeout));
    Budget::watched_by(Arc::new(Watch { deadline, last_told: AtomicU64::new(0) }))
}

fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

struct Watch {
    deadline: Option<Duration>,
    /// When progress was last told, in milliseconds.
    last_told: AtomicU64,
}

impl Watcher for Watch {
    fn stop(&self) -> Option<Stop> {
        self.deadline.filter(|&deadline| clock() >= deadline).map(|_| Stop::TimedOut)
    }

    fn progress(&self, Progress { stage, done, total }: Progress<'_>) {
        let millis = now() as u64;
        if millis >= self.last_told.load(Ordering::Relaxed) + PROGRESS_MILLIS {
            self.last_told.store(millis, Ordering::Relaxed);
            let (stage, done, total) = (stage.into(), done as f64, total as f64);
            Worker.notify(&Notice::Progress { stage, done, total });
        }
    }

    fn clock(&self) -> Duration {
        clock()
    }
}
