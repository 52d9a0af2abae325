//! Sharing work among threads, within the limits of time and memory.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use crate::{
    lang::budget::Budget,
    solve::{
        parallel,
        search::{
            error::Halt,
            tuning::{BATCH, STEPS_PER_TASK},
        },
    },
};

/// Counts the bytes that tables hold.
#[derive(Clone, Debug, Default)]
pub(in crate::solve::search) struct Memory(Arc<AtomicUsize>);

impl Memory {
    pub fn held(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub(super) fn lease(&self, bytes: usize) -> Lease {
        let lease = Lease { memory: self.clone(), bytes: AtomicUsize::new(0) };
        lease.grow(bytes);
        lease
    }
}

/// Bytes that count as held until this is dropped.
#[derive(Debug)]
pub(super) struct Lease {
    memory: Memory,
    bytes: AtomicUsize,
}

impl Lease {
    pub fn grow(&self, bytes: usize) {
        self.bytes.fetch_add(bytes, Relaxed);
        self.memory.0.fetch_add(bytes, Relaxed);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.0.fetch_sub(*self.bytes.get_mut(), Relaxed);
    }
}

/// The limits on one search.
#[derive(Clone, Copy)]
pub(in crate::solve::search) struct Work<'a> {
    pub budget: &'a Budget,
    pub memory: &'a Memory,
    pub memory_limit: usize,
    /// What to tell the user is being done.
    pub stage: &'a str,
}

impl Work<'_> {
    pub fn check(&self) -> Result<(), Halt> {
        self.budget.check().map_err(Halt::Stopped)?;
        if self.memory.held() > self.memory_limit { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    /// Runs `task` in parallel on runs of `rows`, each of which takes about `width` steps.
    fn share(
        &self,
        rows: usize,
        width: usize,
        task: &(dyn Fn(Range<usize>) + Sync),
    ) -> Result<(), Halt> {
        let run = (STEPS_PER_TASK / width.max(1)).max(1);
        if rows <= run {
            task(0..rows);
            return self.check();
        }
        let (runs, done) = (rows.div_ceil(run), AtomicU64::new(0));
        parallel::try_each(runs, |index| {
            task(index * run..rows.min((index + 1) * run));
            if index % 8 != 0 {
                return Ok(());
            }
            self.budget.report(self.stage, done.fetch_add(8, Relaxed), runs as u64);
            self.check()
        })
    }

    /// Like [`Self::share`], for a task that makes things; `keep` gets them in batches.
    pub(super) fn gather<T>(
        &self,
        rows: usize,
        width: usize,
        make: impl Fn(usize, &mut Vec<T>) + Sync,
        keep: impl Fn(&[T]) + Sync,
    ) -> Result<(), Halt> {
        self.share(rows, width, &|run| {
            let mut batch = Vec::with_capacity(run.len().saturating_mul(width).min(BATCH) / 4);
            for row in run {
                make(row, &mut batch);
                if batch.len() >= BATCH {
                    keep(&batch);
                    batch.clear();
                }
            }
            keep(&batch);
        })
    }
}
