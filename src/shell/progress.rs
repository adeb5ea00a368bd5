//! Long work at the command line: a progress bar on a terminal, and Ctrl+C.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::Control;

/// The shell's usual status for a program ended by Ctrl+C.
pub const INTERRUPTED: u8 = 130;
/// Work that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);

/// Runs `work`, which reports its way through `span`, counted in `unit`. The first Ctrl+C asks
/// it to stop. A second, or one after the work, ends the program.
pub fn watch<T>(unit: &'static str, span: Range<u64>, work: impl FnOnce(&Control) -> T) -> T {
    static WORKING: AtomicBool = AtomicBool::new(false);
    let control = Control::default();
    let for_handler = control.clone();
    WORKING.store(true, Relaxed);
    // Without a handler Ctrl+C still ends the program, only less gracefully.
    ctrlc::set_handler(move || {
        if WORKING.swap(false, Relaxed) {
            for_handler.cancel()
        } else {
            std::process::exit(INTERRUPTED.into())
        }
    })
    .ok();

    let (working, finished) = mpsc::channel::<()>();
    let outcome = std::thread::scope(|scope| {
        let control = &control;
        scope.spawn(move || {
            // indicatif draws nothing unless stderr is a terminal.
            let style =
                ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {elapsed}");
            let bar = ProgressBar::new(span.end - span.start)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_message(unit);
            while finished.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(control.progress().saturating_sub(span.start));
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let outcome = work(control);
        drop(working);
        outcome
    });
    WORKING.store(false, Relaxed);
    outcome
}
