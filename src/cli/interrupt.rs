//! Ctrl-C.

use std::{
    process,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WAITING: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C stop the budget's work, rather than the process. A process that is blocked on its
/// input cannot look at its budget, and ends at once.
pub(super) fn catch_interrupts() {
    // Without the handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, SeqCst);
        if WAITING.load(SeqCst) {
            process::exit(130);
        }
    });
}

pub(super) fn forget_interrupt() {
    INTERRUPTED.store(false, SeqCst);
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

pub(super) fn while_waiting<T>(read: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    // Ctrl-C may have come just before, when the handler saw no wait to end.
    if is_interrupted() {
        process::exit(130);
    }
    let result = read();
    WAITING.store(false, SeqCst);
    result
}
