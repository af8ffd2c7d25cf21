//! Two jobs at once.

use std::{panic, thread};

/// `here` runs on this thread, and so need not be `Send`.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let beside = scope.spawn(beside);
        (here(), beside.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}
