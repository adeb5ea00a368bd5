//! From flags to [`Settings`]: a preset's defaults first, and the user's own choices on top.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Usage;
use super::flags::{Board, Colours, Display, Engine, Input, Interactive, Mark, Preset};
use crate::engine::simd::Simd;
use crate::look::{Look, Marks, Palette};
use crate::rng::Seed;
use crate::settings::{Edges, Scheme, Settings, Source};

/// Settings in which nothing has been chosen yet.
fn fresh() -> Settings {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let seed = now.as_secs() as u32 ^ now.subsec_nanos().rotate_left(2);
    Settings { seed: Seed::new(seed.into()), ..Settings::default() }
}

pub fn headless(input: &Input) -> Result<Settings, Usage> {
    let mut settings = fresh();
    settings.start.source = match &input.source {
        None => Source::Empty,
        Some(name) if name == Path::new("-") => Source::Stdin,
        Some(name) => Source::Named(name.clone()),
    };
    apply_board(&mut settings, &input.board)?;
    apply_engine(&mut settings, &input.engine)?;
    Ok(settings)
}

pub fn interactive(flags: &Interactive) -> Result<Settings, Usage> {
    let mut settings = fresh();
    if flags.pace.preset == Some(Preset::Classic) {
        settings.look = Look { palette: Palette::CLASSIC, grid_lines: false, ..Look::default() };
        (settings.scheme, settings.grain, settings.start.edges) =
            (Scheme::Classic, Some(5), Some(Edges::Bounded));
    }
    settings.start.source = match &flags.words[..] {
        [] => Source::Empty,
        [name] if name == Path::new("-") => {
            return Err(Usage("- means stdin only after a subcommand, as in `life run -`".into()));
        }
        [name] => Source::Named(name.clone()),
        [first, extra, ..] => {
            let hint = crate::shell::source::nearest_name(first)
                .map(|name| format!("; did you mean '{name}'?"))
                .unwrap_or_default();
            return Err(Usage(format!(
                "'{}' is not a subcommand, so '{}' is one SOURCE too many{hint}",
                first.display(),
                extra.display()
            )));
        }
    };
    apply_board(&mut settings, &flags.board)?;
    apply_display(&mut settings, &flags.display);
    apply_engine(&mut settings, &flags.engine)?;
    settings.running |= flags.pace.start;
    settings.speed = flags.pace.speed.unwrap_or(settings.speed);
    Ok(settings)
}

fn apply_board(settings: &mut Settings, board: &Board) -> Result<(), Usage> {
    let start = &mut settings.start;
    match start.source {
        Source::Empty if board.random || board.density.is_some() => start.source = Source::Random,
        Source::Stdin | Source::Named(_) if board.random => {
            return Err(Usage("--random fills the board, so it cannot go with a SOURCE".into()));
        }
        _ => {}
    }
    start.size = board.size.or(start.size);
    start.edges = board.topology.or(start.edges);
    start.density = board.density.unwrap_or(start.density);
    (start.rule, start.generations) = (board.rule, board.generations);
    settings.seed = board.seed.map_or(settings.seed, Seed::new);
    Ok(())
}

fn apply_engine(settings: &mut Settings, engine: &Engine) -> Result<(), Usage> {
    let resources = &mut settings.resources;
    resources.threads = engine.threads.map_or(resources.threads, usize::from);
    if let Some(name) = engine.simd.as_deref().filter(|&name| name != "auto") {
        let simd = Simd::available().find(|simd| simd.name() == name);
        resources.simd = simd.ok_or_else(|| {
            Usage(format!(
                "--simd {name}: this CPU does not have it; its best is {}",
                Simd::best().name()
            ))
        })?;
    }
    Ok(())
}

fn apply_display(settings: &mut Settings, display: &Display) {
    settings.window = display.window.or(settings.window);
    settings.grain = display.grain.or(settings.grain);
    let look = &mut settings.look;
    look.history = display.history.unwrap_or(look.history);
    look.grid_lines &= !display.no_grid_lines;
    apply_colours(look, &display.colours);
    let neither_chosen = !look.marks.created && !look.marks.killed;
    match display.mark {
        Some(Mark::None) => look.marks = Marks::default(),
        Some(mark) if neither_chosen => {
            look.marks = Marks { created: true, killed: true, only_edits: mark == Mark::Edits }
        }
        Some(mark) => look.marks.only_edits = mark == Mark::Edits,
        None => {}
    }
}

fn apply_colours(look: &mut Look, given: &Colours) {
    let Palette { live, dead, created, killed, button, velum, neutral } = &mut look.palette;
    let choices = [
        (live, given.live),
        (dead, given.dead),
        (created, given.created),
        (killed, given.killed),
        (button, given.button),
        (velum, given.velum),
        (neutral, given.neutral),
    ];
    for (colour, choice) in choices {
        *colour = choice.unwrap_or(*colour);
    }
    look.marks.created |= given.created.is_some();
    look.marks.killed |= given.killed.is_some();
}
