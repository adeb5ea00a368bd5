//! stdout and stderr.

use std::io::{self, Write};

use anyhow::{Context, Result};

use crate::base::text::{printable, steers_terminals};

/// Writes a result to stdout, as one line.
pub fn print(line: &str) -> Result<()> {
    write(|out| writeln!(out, "{line}"))
}

/// Writes a result as JSON. Characters that could steer a terminal are written as escapes.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let escaped =
        |c: char| if steers_terminals(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    print(&serde_json::to_string(value)?.chars().map(escaped).collect::<String>())
}

pub fn write(contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    contents(&mut out).and_then(|()| out.flush()).context("cannot write to stdout")
}

/// Writes a message to stderr. If that fails there is nowhere left to say so.
pub fn tell(message: &str) {
    writeln!(io::stderr(), "life: {}", printable(message)).ok();
}

/// Whether `error` only means that the reader of our output has gone.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
