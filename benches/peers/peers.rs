//! The other programs, each timed without its loading.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::Timing;

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn beside_this_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name)
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Reads `SECONDS POPULATION` from the last line.
fn timing(printed: &str) -> Result<Timing> {
    let (seconds, population) =
        printed.lines().last().and_then(|line| line.split_once(' ')).context("no timing")?;
    Ok((seconds.parse()?, population.parse()?))
}

/// Writes the result of a command line as a file that the peers can read.
pub fn start_file(line: &str, name: &str) -> Result<PathBuf> {
    let file = scratch(name);
    output(
        Command::new(env!("CARGO_BIN_EXE_life"))
            .arg("run")
            .args(line.split(' '))
            .arg("-o")
            .arg(&file),
    )?;
    Ok(file)
}

pub struct Shiftless(PathBuf);

impl Shiftless {
    pub fn build(for_avx2: bool) -> Result<Self> {
        let program = scratch(if for_avx2 { "shiftless-avx2" } else { "shiftless" });
        let mut gcc = Command::new("gcc");
        gcc.args(["-O3", "-march=native"]).args(for_avx2.then_some("-mno-avx512f"));
        output(gcc.arg(beside_this_file("shiftless.c")).arg("-o").arg(&program))?;
        Ok(Self(program))
    }

    pub fn run(&self, side: u64, generations: u64, cells: &[u8]) -> Result<Timing> {
        let mut command = Command::new(&self.0);
        command.args([side, generations].map(|number| number.to_string()));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().context("no stdin")?.write_all(cells)?;
        timing(&String::from_utf8(child.wait_with_output()?.stdout)?)
    }
}

/// With `-b`, bgolly prints `SECONDS GENERATION: POPULATION` before and after the run.
pub fn bgolly(algorithm: &str, file: &Path, generations: u64) -> Result<Timing> {
    let count = generations.to_string();
    let printed = output(
        Command::new("bgolly")
            .args(["-s", "/usr/share/golly/Rules/"])
            .args(["-b", "-a", algorithm, "-M", "2000", "-m", &count, "-i", &count])
            .arg(file),
    )?;
    let mut stamps = printed.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        Some((
            words.next()?.parse::<f64>().ok()?,
            words.last()?.replace(',', "").parse::<u128>().ok()?,
        ))
    });
    let (first, last) =
        stamps.next().zip(stamps.next_back()).with_context(|| format!("bgolly said: {printed}"))?;
    Ok((last.0 - first.0, last.1))
}

/// The Python of an environment that has lifelib.
pub struct Lifelib(PathBuf);

impl Lifelib {
    pub fn install() -> Result<Self> {
        let python = scratch("lifelib/bin/python");
        if !python.exists() {
            output(Command::new("python3").args(["-m", "venv"]).arg(scratch("lifelib")))?;
        }
        output(Command::new(&python).args(["-m", "pip", "install", "python-lifelib"]))?;
        Ok(Self(python))
    }

    pub fn hashlife(&self, file: &Path, generations: u64) -> Result<Timing> {
        self.run(file, generations, "1")
    }

    pub fn streamlife(&self, file: &Path, generations: u64) -> Result<Timing> {
        self.run(file, generations, "-1")
    }

    fn run(&self, file: &Path, generations: u64, layers: &str) -> Result<Timing> {
        timing(&output(
            Command::new(&self.0)
                .arg(beside_this_file("time_lifelib.py"))
                .arg(file)
                .args([&generations.to_string(), layers]),
        )?)
    }
}
