//! Runs fuzzed bytes as a script.

use std::time::{Duration, Instant};

use crate::{
    app::session::{Request, Standing, testing::InMemory},
    lang::budget::{Budget, Stop},
};

/// Whatever the bytes and their encoding, each line gives a result or an error that can be drawn.
pub fn script(bytes: &[u8]) {
    let mut fours = InMemory::with_files(&[("fuzzed", bytes)]);
    // A search or a loop may rightly take very long.
    let deadline = Instant::now() + Duration::from_secs(2);
    fours.host.budget = Box::new(move |_| {
        Budget::stop_when(move || (Instant::now() >= deadline).then_some(Stop::Interrupted))
    });
    fours.enter(":run fuzzed");
    while !matches!(fours.response, Some(Standing::Ended(_))) {
        fours.send(Request::End);
    }
}
