//! What stands in for `threads.rs` in a web page. Each job has a stack of its own, and the page's
//! `turns.js` runs them in turn. A job ends its turn where it waits, or checks whether it is cancelled.
//!
//! Why the `unsafe` is sound: the page gives each job's address back exactly as `spawn` made it.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, TrySendError};
use std::time::Duration;

#[link(wasm_import_module = "turns")]
unsafe extern "C" {
    /// Milliseconds since 1970.
    safe fn now() -> f64;
    safe fn enrol(job: *mut ());
    /// How many more calls of `give_way` the running job may make before it asks again, or 0 if its
    /// turn is over.
    safe fn allowance() -> u32;
    /// Ends the job's turn. Outside a job, it gives every job a turn.
    safe fn pause(is_waiting: bool);
}

type Work = Box<dyn FnOnce()>;

pub fn cores() -> usize {
    1
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    enrol(Box::into_raw(Box::<Work>::new(Box::new(work))).cast());
    Ok(())
}

/// Runs a job. To resume one that paused, the page calls this again, and Asyncify (a rewriting of
/// the WebAssembly module that lets it save and restore its stack) skips to where the job left off.
#[unsafe(no_mangle)]
extern "C" fn run_job(job: *mut Work) {
    // SAFETY: see the top of the file.
    let work = unsafe { Box::from_raw(job) };
    work()
}

/// Memory for a job's stack. The page keeps it for later jobs.
#[unsafe(no_mangle)]
extern "C" fn new_stack(bytes: usize) -> *mut u128 {
    Box::leak(Box::<[u128]>::new_uninit_slice(bytes / size_of::<u128>())).as_mut_ptr().cast()
}

pub fn receive<T>(messages: &Receiver<T>, patience: Duration) -> Option<T> {
    let start = Instant::now();
    loop {
        match messages.try_recv() {
            Err(TryRecvError::Empty) if start.elapsed() < patience => pause(true),
            outcome => return outcome.ok(),
        }
    }
}

pub fn send<T>(sender: &SyncSender<T>, mut message: T) -> bool {
    loop {
        match sender.try_send(message) {
            Err(TrySendError::Full(refused)) => message = refused,
            outcome => return outcome.is_ok(),
        }
        pause(true);
    }
}

pub fn sleep(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {
        pause(true);
    }
}

/// Lets other jobs run if this one's turn is over. Reading the clock is slow, so most calls only
/// count down.
#[inline]
pub fn give_way() {
    static LEFT: AtomicU32 = AtomicU32::new(0);
    let left = match LEFT.load(Relaxed) {
        0 => allowance(),
        left => left,
    };
    LEFT.store(left.saturating_sub(1), Relaxed);
    if left == 0 {
        pause(false);
    }
}

pub fn calendar_time() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

pub fn in_parallel<P, R>(
    _: usize,
    parts: impl Iterator<Item = P>,
    work: impl Fn(P) -> R,
) -> Vec<R> {
    parts.map(work).collect()
}

#[derive(Clone, Copy)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(calendar_time())
    }

    pub fn elapsed(&self) -> Duration {
        calendar_time().saturating_sub(self.0)
    }
}
