//! Ending on a signal without leaving a temporary file behind.

use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use nix::sys::signal::{SigSet, raise};

use crate::output;

/// Call it before any thread starts, as threads inherit which signals are blocked.
pub fn watch() {
    let endings = SIGINT | SIGTERM | SIGHUP;
    // With SIGXFSZ blocked, a write past the file size limit fails like any other.
    _ = (endings | SIGXFSZ).thread_block();
    if std::thread::Builder::new().spawn(move || end_between_writes(endings)).is_err() {
        _ = endings.thread_unblock();
    }
}

fn end_between_writes(endings: SigSet) {
    while let Ok(signal) = endings.wait() {
        let _writing = output::wait_for_writes();
        _ = endings.thread_unblock();
        if signal == SIGINT {
            output::tell("\nInterrupted. No file is left half written.");
        }
        // Unlike an exit code, this also stops a shell's loop; and under nohup it does nothing.
        _ = raise(signal);
        _ = endings.thread_block();
    }
}
