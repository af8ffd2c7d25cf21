//! Ctrl-C and the other signals that end a program, while it has files half written.

use std::sync::Once;

use crate::store::abandon_drafts;

/// From here on, an interruption ends the program as it would have, but leaves no half-written file.
pub(super) fn tidy_if_interrupted() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(watch);
}

#[cfg(unix)]
fn watch() {
    use nix::sys::signal::{SigSet, Signal, raise};

    let signals: SigSet = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]
        .into_iter()
        .filter(|signal| !is_ignored(*signal as i32))
        .collect();
    // Later threads inherit the block, which leaves these signals to the one that waits for them.
    if signals.thread_block().is_ok() {
        std::thread::spawn(move || {
            let Ok(signal) = signals.wait() else { return };
            abandon_drafts();
            // A shell stops its loop only for a program that has died by the signal.
            let _ = signals.thread_unblock().and_then(|()| raise(signal));
            std::process::exit(128 + signal as i32)
        });
    }
}

/// Whether the program was started deaf to `signal`, as under `nohup`. Linux would hand it to a waiting thread even so.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

#[cfg(not(unix))]
fn watch() {
    // This fails, rightly, where the host program has a handler of its own.
    let _ = ctrlc::try_set_handler(|| {
        abandon_drafts();
        std::process::exit(130)
    });
}
