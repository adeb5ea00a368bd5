//! Ctrl+C, and the other requests to end. None of them leaves a half-written file behind.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use crate::base::lock::locked;

/// The shell's usual status for a program ended by Ctrl+C.
pub const INTERRUPTED: u8 = 130;

type Response = Box<dyn FnOnce() + Send>;

static RESPONSE: Mutex<Option<Response>> = Mutex::new(None);
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Says what the next Ctrl+C does. With no response, it ends the program.
pub fn on_interrupt(response: Option<Response>) {
    listen();
    *locked(&RESPONSE) = response;
}

/// While this lives, its file is deleted if a signal ends the program.
pub struct Unfinished(PathBuf);

impl Unfinished {
    /// No signal can come between the making of the file and the noting of its name.
    pub fn make<T>(path: &Path, make: impl FnOnce() -> io::Result<T>) -> io::Result<(T, Self)> {
        listen();
        let mut unfinished = locked(&UNFINISHED);
        let made = make()?;
        unfinished.push(path.into());
        Ok((made, Self(path.into())))
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        locked(&UNFINISHED).retain(|path| *path != self.0);
    }
}

/// Under `ulimit -f`, a write that is too long ends a program on the spot, unless it catches this signal.
pub fn fail_writes_past_the_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Ends the program as Ctrl+C does.
pub fn exit_interrupted() -> ! {
    abandon_files();
    std::process::exit(INTERRUPTED.into())
}

fn interrupt() {
    let response = locked(&RESPONSE).take();
    response.map_or_else(|| exit_interrupted(), |respond| respond());
}

fn abandon_files() {
    let unfinished = locked(&UNFINISHED);
    for path in unfinished.iter() {
        std::fs::remove_file(path).ok();
    }
    // The lock is never freed, so that no other thread begins a file, or reports a lost one.
    std::mem::forget(unfinished);
}

/// Starts to listen for signals, once. If that fails, they still end the program in their usual way.
fn listen() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| drop(start_listening()));
}

#[cfg(not(unix))]
fn start_listening() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(interrupt)?)
}

#[cfg(unix)]
fn start_listening() -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    crate::base::threads::spawn(move || {
        for signal in signals.forever() {
            if signal == SIGINT {
                interrupt();
            } else {
                abandon_files();
                signal_hook::low_level::emulate_default_handler(signal).ok();
            }
        }
    })?;
    // A run under `nohup` must outlive its terminal.
    for signal in [SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)) {
        handle.add_signal(signal)?;
    }
    Ok(handle.add_signal(SIGINT)?)
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
