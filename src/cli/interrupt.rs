//! Ctrl-C.

use std::{
    process,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WAITING: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C stop the budget's work, rather than the process. A process that is blocked on its
/// input cannot look at its budget, and ends at once.
pub(super) fn catch_interrupts() {
    // Without the handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Relaxed);
        if WAITING.load(Relaxed) {
            process::exit(130);
        }
    });
}

pub(super) fn forget_interrupt() {
    INTERRUPTED.store(false, Relaxed);
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub(super) fn while_waiting<T>(read: impl FnOnce() -> T) -> T {
    WAITING.store(true, Relaxed);
    let result = read();
    WAITING.store(false, Relaxed);
    result
}
