//! The built program, used as a person or a script would use it.

mod analysis;
mod building;
mod check;
#[cfg(target_os = "linux")]
mod faults;
mod files;
#[cfg(target_os = "linux")]
mod golly;
mod lifecv;
#[cfg(target_os = "linux")]
mod manual;
mod plane;
mod released;
mod render;
#[cfg(target_os = "linux")]
mod rules;
mod run;
#[cfg(target_os = "linux")]
mod screen;
mod solve;
#[cfg(target_os = "linux")]
mod states;
#[cfg(target_os = "linux")]
mod window;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

const LIFE: &str = env!("CARGO_BIN_EXE_life");

/// Where Debian's `golly` puts its patterns.
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

/// An empty folder to run the program in, with no display.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn life_with_input(&self, line: &str, input: &[u8]) -> Outcome {
        finish(self.command(LIFE).args(line.split_whitespace()), input)
    }

    /// A bash that finds this build as `life`.
    #[cfg(target_os = "linux")]
    fn bash(&self, script: &str) -> Command {
        let folder = Path::new(LIFE).parent().unwrap().display();
        let mut bash = self.command("bash");
        bash.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        bash.args(["-e", "-o", "pipefail", "-c", script]);
        bash
    }

    fn life(&self, line: &str) -> Outcome {
        self.life_with_input(line, b"")
    }

    /// What a command line that must succeed prints.
    fn stdout(&self, line: &str) -> String {
        let outcome = self.life(line);
        assert_eq!(outcome.status, Some(0), "{line}: {}", outcome.stderr);
        outcome.stdout
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a command line fails with this status, and a message that holds `cause`.
    fn refuses(&self, line: &str, status: i32, cause: &str) {
        let outcome = self.life(line);
        assert!(
            outcome.status == Some(status)
                && outcome.stderr.contains(cause)
                && outcome.stdout.is_empty(),
            "{line}: {outcome:?}"
        );
    }
}

fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child =
        command.spawn().unwrap_or_else(|cause| panic!("{command:?}: {cause}; see tests/run"));
    // A program that fails early does not read its input.
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}
