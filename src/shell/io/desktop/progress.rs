//! Long work at the command line: a progress bar on a terminal, and Ctrl+C.

use std::ops::Range;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::signals;
use crate::analysis::{Analyst, default_limit};
use crate::base::control::{Cancelled, Control};
use crate::base::job::Job;
use crate::base::threads::sleep;
use crate::model::world::World;
use crate::settings::Settings;
use crate::shell::io::terminal;

/// Work that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);

/// The span of work whose length is not known. It gets a count, and no bar.
pub const NO_END: Range<u64> = 0..u64::MAX;

/// Runs `work`, which reports its progress through `span`, counted in `unit`. The first Ctrl+C asks
/// it to stop. A second, or one after the work, ends the program.
pub fn watch<T>(unit: &'static str, span: Range<u64>, work: impl FnOnce(&Control) -> T) -> T {
    follow(unit, span, |control, _| control.cancel(), work)
}

/// [`watch`] for work that has long stretches with no pause, and nothing to report if it is
/// stopped. The first Ctrl+C ends the program.
pub fn watch_or_exit<T>(
    unit: &'static str,
    span: Range<u64>,
    work: impl FnOnce(&Control) -> T,
) -> T {
    let exit = |_: &Control, bar: &ProgressBar| {
        bar.finish_and_clear();
        terminal::tell(&Cancelled.to_string());
        signals::exit_interrupted()
    };
    follow(unit, span, exit, work)
}

fn follow<T>(
    unit: &'static str,
    span: Range<u64>,
    interrupt: fn(&Control, &ProgressBar),
    work: impl FnOnce(&Control) -> T,
) -> T {
    let control = Control::default();
    // indicatif draws nothing unless stderr is a terminal.
    let style = ProgressStyle::with_template(match span == NO_END {
        true => "{human_pos} {msg}, {elapsed}",
        false => "{wide_bar} {human_pos}/{human_len} {msg}, {elapsed}",
    });
    let bar = ProgressBar::new(span.end - span.start)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(unit);
    signals::on_interrupt(Some(Box::new({
        let (control, bar) = (control.clone(), bar.clone());
        move || interrupt(&control, &bar)
    })));

    let shown = {
        let (control, bar) = (control.clone(), bar.clone());
        Job::<()>::start(move |showing| {
            loop {
                sleep(DELAY);
                if showing.check().is_err() {
                    return Ok(());
                }
                bar.set_position(control.progress().min(span.end).saturating_sub(span.start));
                bar.tick();
            }
        })
    };
    let outcome = work(&control);
    drop(shown);
    bar.finish_and_clear();
    signals::on_interrupt(None);
    outcome
}

/// [`watch`] for a search from `world`. `work` is given the limit that `-n` sets, or the default.
pub fn analyse<T>(
    settings: &Settings,
    world: &World,
    work: impl FnOnce(&mut Analyst, u64) -> T,
) -> T {
    let limit = settings.start.generations.unwrap_or(default_limit(world.topology));
    watch("generations", world.generation..world.generation + limit, |control| {
        work(&mut Analyst::new(settings.resources, control), limit)
    })
}
