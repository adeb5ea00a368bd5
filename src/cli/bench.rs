//! Measuring rigs for `benches/`, behind the `bench` feature. Each takes a command line without
//! the program's name. This is not a stable interface.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Parser;

use super::flags::{Cli, Subcommand};
use super::settings_for;
use crate::analysis::objects::cycle::Cycle;
use crate::analysis::solve::{self, Effort};
use crate::base::control::Control;
use crate::base::threads::Instant;
use crate::shell::io::source;
use crate::shell::window::Window;
use crate::ui::input::event::{Event, Key};

/// The seconds that the `-n` generations take, without the loading, and the population after them.
pub fn run(line: &str) -> Result<(f64, u128)> {
    let settings = settings_for(line)?;
    let (mut simulator, _) = source::load(&settings)?;
    let begun = Instant::now();
    simulator.advance(settings.start.generations.unwrap_or(0), &Control::default())?;
    Ok((begun.elapsed().as_secs_f64(), simulator.into_world().cells.population()))
}

/// The seconds that `life search` takes without starting up, and whether it finds anything.
pub fn search(line: &str) -> Result<(f64, bool)> {
    let words = std::iter::once("life search").chain([line]).flat_map(|it| it.split(' '));
    let Some(Subcommand::Search { period, shift, size, symmetry, rule, .. }) =
        Cli::try_parse_from(words)?.subcommand
    else {
        bail!("not a search")
    };
    let (begun, mut effort) = (Instant::now(), Effort::new(Effort::USUAL, &Control::default()));
    let cycle = Cycle { period, shift };
    let answer = solve::search(rule, cycle, size, symmetry.unwrap_or_default(), &mut effort)?;
    Ok((begun.elapsed().as_secs_f64(), answer.world.is_some()))
}

/// A finite board's first cells, row by row, one bit each.
pub fn cell_bits(line: &str) -> Result<Vec<u8>> {
    let world = source::load(&settings_for(line)?)?.0.into_world();
    let size = world.topology.size().context("the board is not finite")?;
    let mut bytes = vec![0; size.count().div_ceil(8) as usize];
    world.cells.visit_runs(|start, length, _| {
        let first = start.y as usize * size.width as usize + start.x as usize;
        (first..first + length as usize).for_each(|bit| bytes[bit / 8] |= 1 << (bit % 8));
        anyhow::Ok(())
    })?;
    Ok(bytes)
}

/// [`run`], one generation at a time.
pub fn single_steps(line: &str) -> Result<(f64, u128)> {
    let settings = settings_for(line)?;
    let (mut simulator, _) = source::load(&settings)?;
    let (begun, control) = (Instant::now(), Control::default());
    (0..settings.start.generations.unwrap_or(0))
        .try_for_each(|_| simulator.advance(1, &control))?;
    Ok((begun.elapsed().as_secs_f64(), simulator.into_world().cells.population()))
}

/// The median time that a frame takes, with no window to show it in. The view moves each time.
pub fn frame_seconds(line: &str) -> Result<f64> {
    let mut app = source::open_app(settings_for(line)?, Vec::new())?;
    let mut times: [f64; 101] = std::array::from_fn(|frame| {
        let begun = Instant::now();
        let key = if frame % 2 == 0 { Key::Left } else { Key::Right };
        app.frame(&[Event::Key(key)], Duration::from_millis(16));
        begun.elapsed().as_secs_f64()
    });
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// Opens the real window and prints `shown` once its first frame is. Then it runs for `time`, and
/// prints the frames and the generations in a second.
pub fn window(line: &str, time: Duration) -> Result<()> {
    let mut window = Window::open(settings_for(line)?)?;
    window.turn()?;
    println!("shown");
    let progress =
        |window: &Window| (window.frames as f64, window.app.session().world().generation as f64);
    let mut run_for = |time: Duration| {
        let begun = Instant::now();
        while begun.elapsed() < time {
            // Every frame is drawn, as it is while the pointer moves.
            window.app.invalidate();
            window.turn()?;
        }
        anyhow::Ok((progress(&window), begun.elapsed().as_secs_f64()))
    };
    let (warm, _) = run_for(time / 4)?;
    let (end, seconds) = run_for(time)?;
    println!("{} {}", (end.0 - warm.0) / seconds, (end.1 - warm.1) / seconds);
    Ok(())
}
