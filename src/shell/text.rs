//! `life -t`: generation after generation as text on stdout.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{source, terminal};
use crate::engine::Control;
use crate::scene::{Detail, Scene, Statistics};
use crate::settings::{Settings, Speed};
use crate::view::text;

const WIPE: &[u8] = b"\x1b[2J\x1b[H";

pub fn run(settings: &Settings) -> Result<()> {
    let (mut universe, _) = source::load(settings)?;
    let mut scene = Scene::new(universe.world().clone());
    let per_view = settings.generations_per_view;
    let detail = Detail {
        past: settings.look.past_needed().min(1),
        statistics: settings.prints_statistics.then_some(per_view),
    };
    scene.statistics.extend(settings.prints_statistics.then(|| Statistics::of(&scene.world)));

    let is_terminal = io::stdout().is_terminal();
    let colours = if is_terminal { settings.text.colours } else { [None; 4] };
    let pause = match settings.speed {
        Speed::Rate(rate) if is_terminal => Duration::from_secs_f64(1.0 / rate),
        _ => Duration::ZERO,
    };
    let mut remaining = settings.start.generations;
    loop {
        let begun = Instant::now();
        terminal::write(|out| {
            if settings.text.wipes {
                out.write_all(WIPE)?;
            }
            text::write_frame(&scene, &settings.look, colours, out)?;
            scene.statistics.iter().try_for_each(|statistics| writeln!(out, "{statistics}"))
        })?;
        let step = per_view.min(remaining.unwrap_or(per_view));
        if step == 0 {
            return Ok(());
        }
        remaining = remaining.map(|remaining| remaining - step);
        scene = scene.advanced(&mut universe, step, detail, &Control::default())?;
        std::thread::sleep(pause.saturating_sub(begun.elapsed()));
    }
}
