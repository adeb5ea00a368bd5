//! `life -t`: generation after generation as text on stdout.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;

use crate::base::control::Control;
use crate::base::threads::{Instant, sleep};
use crate::engine::tracked::{Detail, Statistics, TrackedWorld};
use crate::settings::{Settings, Speed};
use crate::shell::io::{source, terminal};
use crate::view::text;

const WIPE: &[u8] = b"\x1b[2J\x1b[H";

pub fn run(settings: &Settings) -> Result<()> {
    let (mut simulator, _) = source::load(settings)?;
    let mut tracked = TrackedWorld::new(simulator.world().clone());
    let per_view = settings.generations_per_view;
    let detail = Detail {
        past: settings.look.past_needed().min(1),
        envelope: false,
        statistics: settings.prints_statistics.then_some(per_view),
    };
    tracked.statistics.extend(settings.prints_statistics.then(|| Statistics::of(&tracked.world)));

    let is_terminal = io::stdout().is_terminal();
    let colours = if is_terminal { settings.look.given } else { Default::default() };
    let pause = match settings.speed {
        Speed::Rate(rate) if is_terminal => Duration::from_secs_f64(1.0 / rate),
        _ => Duration::ZERO,
    };
    let mut remaining = settings.start.generations;
    loop {
        let begun = Instant::now();
        terminal::write(|out| {
            if settings.wipes_terminal {
                out.write_all(WIPE)?;
            }
            text::write_frame(&tracked, &settings.look, colours, out)?;
            tracked.statistics.iter().try_for_each(|statistics| writeln!(out, "{statistics}"))
        })?;
        let step = per_view.min(remaining.unwrap_or(per_view));
        if step == 0 {
            return Ok(());
        }
        remaining = remaining.map(|remaining| remaining - step);
        tracked = tracked.advanced(&mut simulator, step, detail, &Control::default())?;
        sleep(pause.saturating_sub(begun.elapsed()));
    }
}
