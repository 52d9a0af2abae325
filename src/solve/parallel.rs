//! Numbered tasks on the current rayon pool.
//!
//! Each chain of rayon's iterators compiles its own scheduler, so all work goes through one here.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// The fewest shares that long work is cut into, since its tasks are seldom equal.
const SHARES: usize = 256;

/// Runs `task` on each number below `count`. After an error, no further task begins.
pub(crate) fn try_each<E: Send>(
    count: usize,
    task: impl Fn(usize) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let first_error: Mutex<Option<(usize, E)>> = Mutex::new(None);
    while_true(count, &|index| {
        let Err(error) = task(index) else { return true };
        let mut first = first_error.lock().unwrap_or_else(PoisonError::into_inner);
        if first.as_ref().is_none_or(|&(earlier, _)| index < earlier) {
            *first = Some((index, error));
        }
        false
    });
    let first = first_error.into_inner().unwrap_or_else(PoisonError::into_inner);
    first.map_or(Ok(()), |(_, error)| Err(error))
}

/// What `task` makes of each item, in order. A thread takes `run` items at a time, and so one run
/// alone wakes no other thread.
pub(crate) fn try_map<T: Send, U: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    run: usize,
    task: impl Fn(T) -> Result<U, E> + Sync,
) -> Result<Vec<U>, E> {
    let mut slots: Vec<_> = items.into_iter().map(|item| (Some(item), None)).collect();
    let runs: Vec<_> = slots.chunks_mut(run).map(Mutex::new).collect();
    try_each(runs.len(), |index| {
        for (item, result) in runs[index].lock().unwrap_or_else(PoisonError::into_inner).iter_mut()
        {
            *result = item.take().map(&task).transpose()?;
        }
        Ok(())
    })?;
    Ok(slots.into_iter().filter_map(|(_, result)| result).collect())
}

/// [`try_map`] for a task that cannot fail.
pub(crate) fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    run: usize,
    task: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let Ok(results) = try_map(items, run, |item| Ok::<_, std::convert::Infallible>(task(item)));
    results
}

fn while_true(count: usize, task: &(dyn Fn(usize) -> bool + Sync)) {
    match count {
        0 => {}
        1 => _ = task(0),
        _ => _ = (0..count).into_par_iter().with_max_len(count.div_ceil(SHARES)).all(task),
    }
}
