//! Every pattern of Golly's own collection, beside the best way that bgolly has to run it.
//!
//! Whole processes are timed, on one thread. `SWEEP=FOLDER` takes another collection.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::{ROUNDS, peers, row};

const COUNTS: [u64; 2] = [1000, 10_001];
/// Seconds. A run in which both sides take less says more of starting up than of running.
const LEAST: f64 = 0.05;
const CAP: f64 = 2.0;
/// bgolly is stopped once it has taken this many times as long, so no ratio is higher. It is also stopped at twice the cap,
/// so that a run of ours which only just ends is not counted as a tie.
const HIGHEST_RATIO: f64 = 6.0;
const MOST_ROUNDS: usize = 25;
const SECONDS_FOR_ROUNDS: f64 = 5.0;

fn files_in(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| files_in(&entry.path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The rule's family, and those of bgolly's algorithms that may run it.
fn family_of(rule: &str) -> (&'static str, &'static [&'static str]) {
    let rule = rule.split(':').next().unwrap_or(rule);
    let is_two_state =
        (rule.starts_with('B') && rule.contains("/S") && rule.matches('/').count() == 1)
            || rule.starts_with("MAP");
    match rule.as_bytes() {
        [b'R', digit, ..] if digit.is_ascii_digit() => ("Larger than Life", &["Larger than Life"]),
        _ if !is_two_state => ("many states", &["Generations", "JvN", "RuleLoader"]),
        text if text.iter().all(|it| b"BS/012345678".contains(it)) => {
            ("two states, by counts", &["QuickLife", "HashLife"])
        }
        _ => ("isotropic, and other neighbourhoods", &["QuickLife", "HashLife"]),
    }
}

/// Seconds, or `cap` if it was stopped then. `None` if it failed.
fn time(command: &mut Command, cap: f64) -> Result<Option<f64>> {
    let (start, mut child) =
        (Instant::now(), command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    while start.elapsed().as_secs_f64() < cap {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success().then(|| start.elapsed().as_secs_f64()));
        }
        std::thread::sleep(Duration::from_micros(300));
    }
    child.kill()?;
    child.wait()?;
    Ok(Some(cap))
}

fn life(file: &Path, generations: u64) -> Command {
    let mut life = Command::new(env!("CARGO_BIN_EXE_life"));
    life.arg("run").arg(file).args(["--json", "--threads", "1", "-n", &generations.to_string()]);
    life
}

/// Our time and bgolly's best, if both can run it.
fn race(file: &Path, generations: u64, algorithms: &[&str]) -> Result<Option<[f64; 2]>> {
    let Some(mut best) = race_once(file, generations, algorithms)? else { return Ok(None) };
    // One timing may be out by half, so a close race is run again, and a short one many times.
    let is_close = best[1] < 2.0 * best[0] && (LEAST..CAP).contains(&best[0].max(best[1]));
    let rounds = ((SECONDS_FOR_ROUNDS / (best[0] + best[1])) as usize).clamp(ROUNDS, MOST_ROUNDS);
    for _ in (1..rounds).filter(|_| is_close) {
        let again = race_once(file, generations, algorithms)?.unwrap_or(best);
        best = [best[0].min(again[0]), best[1].min(again[1])];
    }
    Ok(Some(best))
}

fn race_once(file: &Path, generations: u64, algorithms: &[&str]) -> Result<Option<[f64; 2]>> {
    let Some(ours) = time(&mut life(file, generations), CAP)? else { return Ok(None) };
    let (count, mut best) = (generations.to_string(), None);
    for algorithm in algorithms {
        // Without -i, bgolly takes powers of two. Only QuickLife may do better in one step.
        for step in [&[][..], &["-i", &count]].into_iter().take(if *algorithm == "QuickLife" {
            2
        } else {
            1
        }) {
            let mut bgolly = Command::new("bgolly");
            bgolly.args([
                "-q",
                "-q",
                "-s",
                "/usr/share/golly/Rules/",
                "-M",
                "2000",
                "-a",
                algorithm,
                "-m",
                &count,
            ]);
            let cap = best.unwrap_or((HIGHEST_RATIO * ours).clamp(1.2 * LEAST, 2.0 * CAP));
            best = time(bgolly.args(step).arg(file), cap)?.or(best);
        }
    }
    Ok(best.map(|theirs| [ours, theirs]))
}

pub fn collection() -> Result<()> {
    let folder = std::env::var_os("SWEEP").unwrap_or("/usr/share/golly/Patterns".into());
    let (mut files, mut families) = (files_in(folder.as_ref()), BTreeMap::<_, Vec<_>>::new());
    // bgolly opens no archives.
    files.retain(|file| file.extension().is_none_or(|it| it != "zip"));
    files.sort();
    for file in files {
        let Ok(report) = peers::output(&mut life(&file, 0)) else { continue };
        let report: serde_json::Value = serde_json::from_str(&report)?;
        let (family, algorithms) = family_of(report["rule"].as_str().unwrap_or_default());
        for generations in COUNTS {
            let Some([ours, theirs]) = race(&file, generations, algorithms)? else { continue };
            let name = format!("{}, {generations}", file.file_name().unwrap_or_default().display());
            if ours.max(theirs) > LEAST && ours.min(theirs) < CAP {
                eprintln!("{:.2}  {ours:.3} s  {name}  ({family})", theirs / ours);
                families.entry(family).or_default().push((theirs / ours, name));
            }
            if ours.min(theirs) >= CAP {
                break;
            }
        }
    }
    for (family, mut runs) in families {
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (slower, (worst, name)) = (runs.iter().filter(|it| it.0 < 1.0).count(), &runs[0]);
        let result =
            format!("median {:.1} x bgolly, worst {worst:.2} ({name})", runs[runs.len() / 2].0);
        row(
            family,
            &format!("{} runs, {slower} slower", runs.len()),
            &result,
            "median 2, none slower",
        );
    }
    Ok(())
}
