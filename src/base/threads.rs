//! Threads, the clock and timed waits. The rest of the program reaches them only through this file,
//! and a web page, which has no threads, gets `turns.rs` in its place.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender};
pub use std::thread::sleep;
pub use std::time::Instant;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::lock::locked;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Starts `work` on a thread of its own. To hear what comes of it, use a [`super::job::Job`].
pub fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    // Boxed, all work is of one type, and so the code that starts a thread is compiled only once.
    let work: Box<dyn FnOnce() + Send> = Box::new(work);
    std::thread::Builder::new().spawn(work).map(drop)
}

/// The next message, if it comes within `patience`.
pub fn receive<T>(messages: &Receiver<T>, patience: Duration) -> Option<T> {
    messages.recv_timeout(patience).ok()
}

/// Waits until there is room for `message`. Returns whether anybody is listening.
pub fn send<T>(sender: &SyncSender<T>, message: T) -> bool {
    sender.send(message).is_ok()
}

/// Lets other work run. A real thread has no need to.
#[inline(always)]
pub fn give_way() {}

/// The time since 1970.
pub fn calendar_time() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// Runs `work` on each of `parts`, and returns the results in no particular order. Up to `threads` threads
/// share the parts, counting this one. If the system can start no more, this thread does them all.
pub fn in_parallel<P: Send, R: Send>(
    threads: usize,
    mut parts: impl Iterator<Item = P> + Send,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    if threads <= 1 {
        return parts.map(work).collect();
    }
    let (parts, results) = (Mutex::new(&mut parts), Mutex::new(Vec::new()));
    with_helpers(threads - 1, &|| {
        for result in std::iter::from_fn(|| locked(&parts).next()).map(&work) {
            locked(&results).push(result);
        }
    });
    std::mem::take(&mut locked(&results))
}

/// Runs `task` on this thread and on `count` others at once.
fn with_helpers(count: usize, task: &(dyn Fn() + Sync)) {
    // The helper threads are kept between calls, because stepping a finite board needs them a thousand
    // times a second. Each calling thread has its own pool, so that a long search cannot hold up the board.
    thread_local!(static HELPERS: Cell<Option<ThreadPool>> = const { Cell::new(None) });
    let kept = HELPERS.take().filter(|helpers| helpers.current_num_threads() >= count);
    let Some(helpers) = kept.or_else(|| ThreadPoolBuilder::new().num_threads(count).build().ok())
    else {
        return task();
    };
    helpers.in_place_scope(|scope| {
        (0..count).for_each(|_| scope.spawn(|_| task()));
        task();
    });
    HELPERS.set(Some(helpers));
}

#[cfg(test)]
#[test]
fn every_part_is_done_once_on_any_number_of_threads_even_when_nested() {
    for threads in [1, 2, 5] {
        let inner = |part: u64| in_parallel(threads, 0..part, |it| it).into_iter().sum::<u64>();
        let mut sums = in_parallel(threads, 1..6, inner);
        sums.sort_unstable();
        assert_eq!(sums, [0, 1, 3, 6, 10]);
    }
}
