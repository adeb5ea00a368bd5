//! The real window, under Xvfb.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result};

use super::row;
use super::screen::Screen;

/// Makes this program the window, as a window must be the first thing that a process opens.
pub const CHILD_FLAG: &str = "--be-the-window";

struct Showing {
    first_frame_seconds: f64,
    frames_a_second: f64,
    generations_a_second: f64,
}

fn show(screen: &Screen, line: &str, seconds: u64) -> Result<Showing> {
    let mut command = screen.command(std::env::current_exe()?);
    let begun = Instant::now();
    let mut child =
        command.args([CHILD_FLAG, line, &seconds.to_string()]).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("no stdout")?).lines();
    lines.next().context("the window did not open")??;
    let first_frame_seconds = begun.elapsed().as_secs_f64();
    let rates = lines.next().context("the window closed")??;
    child.wait()?;
    let (frames, generations) = rates.split_once(' ').context("no rates")?;
    Ok(Showing {
        first_frame_seconds,
        frames_a_second: frames.parse()?,
        generations_a_second: generations.parse()?,
    })
}

pub fn frames() -> Result<()> {
    let screen = Screen::start();
    let mut launches: Vec<f64> =
        (0..9).map(|_| Ok(show(&screen, "", 0)?.first_frame_seconds)).collect::<Result<_>>()?;
    launches.sort_by(f64::total_cmp);
    row("launch to first frame", "median of 9", &format!("{:.0} ms", launches[4] * 1e3), "50 ms");

    for (side, window) in [
        (100, "1080x664"),
        (1024, "1080x664"),
        (4096, "1080x664"),
        (16384, "1080x664"),
        (1024, "1920x1080"),
    ] {
        // Under Life the board would settle, and the headless run would then skip its laps.
        let board = format!("--random --seed 1 --size {side} --rule B34/S34 --threads 1");
        let shown = show(&screen, &format!("{board} --window {window} --start --speed max"), 4)?;
        let generations = shown.generations_a_second as u64 * 2;
        let headless =
            generations as f64 / life::bench::run(&format!("{board} -n {generations}"))?.0;
        let result = format!("{:.0}% of headless", 100.0 * shown.generations_a_second / headless);
        row(
            &format!("{side}x{side} at full speed in {window}"),
            &format!("{:.1} frames/s", shown.frames_a_second),
            &result,
            "60; 70%",
        );
    }
    Ok(())
}

pub fn drawing() -> Result<()> {
    let screen = Screen::start();
    let far = super::peers::start_file(
        &format!("{}/HashLife/gotts-dots.mc -n 2^40", super::plane::PATTERNS),
        "far.mc",
    )?;
    let scenes = [
        ("the sphere, turning, 600x600 with a/2", "-s - S/1 a/2"),
        (
            "100x100 with trails, 1920x1080",
            "--random --seed 1 --window 1920x1080 --history fading --start --speed 60",
        ),
        (
            "gotts-dots at 2^40, all in view, 1920x1080",
            &format!("{} --window 1920x1080", far.display()),
        ),
    ];
    for (work, line) in scenes {
        let milliseconds = life::bench::frame_seconds(line)? * 1e3;
        row(
            work,
            &format!("{milliseconds:.1} ms to draw"),
            &format!("{:.1} frames/s", show(&screen, line, 3)?.frames_a_second),
            "60",
        );
    }
    Ok(())
}
