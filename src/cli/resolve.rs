//! From flags to [`Settings`]: a preset's defaults first, and the user's own choices on top.

use std::path::{Path, PathBuf};

use super::flags::{Board, Colours, Display, Engine, Input, Interactive, Lifecv, Mark, Preset};
use super::lifecv::{self, Generator};
use super::usage::Usage;
use crate::base::geom::Size;
use crate::base::rng::Seed;
use crate::base::text::did_you_mean;
use crate::engine::simd::Simd;
use crate::format::Doubt;
use crate::model::rule::means_another_rule_in_lifeviewer;
use crate::model::topology::{Edges, Topology};
use crate::settings::{Scheme, Settings, Source, Speed, Start};
use crate::shell::io::rule_folders::RuleFolders;
use crate::shell::io::source::{SUBCOMMANDS, is_a_source, nearest_name};
use crate::shell::io::terminal;
use crate::view::look::{Given, Highlights, Look, Surface, Theme};

/// Settings in which nothing has been chosen yet.
fn fresh() -> Settings {
    let now = crate::base::threads::calendar_time();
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

pub fn engine_only(engine: &Engine) -> Result<Settings, Usage> {
    let mut settings = fresh();
    apply_engine(&mut settings, engine).map(|()| settings)
}

/// For a subcommand that has nothing to say of the default, empty board.
pub fn with_cells(input: &Input) -> Result<Settings, Usage> {
    Some(headless(input)?).filter(|settings| settings.start.source != Source::Empty).ok_or(Usage(
        "a SOURCE is needed: a file, a name from the library, - for stdin, or --random".into(),
    ))
}

pub fn soups(mut input: Input) -> Result<Settings, Usage> {
    if edges_given(&input.board).is_some_and(|edges| edges != Edges::Plane) {
        return Err(Usage("--soups are always on the plane".into()));
    }
    if input.board.soup.is_some() {
        return Err(Usage("--soup is one soup, and --soups is many: choose one".into()));
    }
    input.board.random = true;
    headless(&input)
}

pub fn picture(input: &Input, display: &Display) -> Result<Settings, Usage> {
    let mut settings = headless(input)?;
    apply_display(&mut settings, display);
    Ok(settings)
}

pub fn generator(flags: &Interactive) -> Result<(Settings, Generator), Usage> {
    let mut settings = fresh();
    let generator = lifecv::generator(&mut settings, &flags.words)?;
    apply_board(&mut settings, &flags.board)?;
    Ok((settings, generator))
}

pub fn interactive(flags: &Interactive) -> Result<Settings, Usage> {
    let Lifecv { sphere, rectangle, text, .. } = flags.lifecv;
    let mut settings =
        if sphere || rectangle || text { as_lifecv(flags)? } else { as_life(flags)? };
    apply_board(&mut settings, &flags.board)?;
    apply_display(&mut settings, &flags.display);
    apply_engine(&mut settings, &flags.engine)?;
    settings.scale = flags.pace.scale;
    settings.face = flags.pace.face;
    settings.page = flags.pace.page.clone().unwrap_or(settings.page);
    settings.is_speed_given = flags.pace.speed.is_some();
    settings.is_theme_given = flags.display.theme.is_some();
    settings.starts_running |= flags.pace.start;
    settings.speed = flags.pace.speed.unwrap_or(settings.speed);
    Ok(settings)
}

fn as_lifecv(flags: &Interactive) -> Result<Settings, Usage> {
    if let Some(edges) = edges_given(&flags.board).filter(|&edges| edges != Edges::Torus) {
        let asked = edges.topology(Size::square(1)).name();
        return Err(Usage(format!(
            "with -s, -r or -t the board is always a torus, and never '{asked}'"
        )));
    }
    if flags.pace.preset.is_some() {
        return Err(Usage("--preset cannot go with -s, -r or -t".into()));
    }
    let Lifecv { sphere, rectangle, text, .. } = flags.lifecv;
    let defaults = fresh();
    let mut settings = Settings {
        start: Start {
            source: Source::Random,
            edges: Some(Edges::Torus),
            default_size: Size::square(if text { 20 } else { 100 }),
            grows: true,
            density: 0.4,
            ..defaults.start
        },
        look: Look {
            first_theme: Theme::Lifecv,
            highlights: Highlights { created: text, killed: text, only_edits: false },
            grid_lines: false,
            surface: if sphere { Surface::Sphere } else { Surface::Flat },
            ..defaults.look
        },
        scheme: Scheme::Lifecv,
        more_help: format!("\n\n{}", lifecv::args_text()),
        speed: Speed::Rate(1000.0 / 8.0),
        starts_running: true,
        generations_per_view: if rectangle { 4 } else { 1 },
        ..defaults
    };
    lifecv::apply(&mut settings, &flags.words)?;
    Ok(settings)
}

fn as_life(flags: &Interactive) -> Result<Settings, Usage> {
    let mut settings = fresh();
    if flags.pace.preset == Some(Preset::Classic) {
        settings.look = Look { first_theme: Theme::Classic, grid_lines: false, ..Look::default() };
        settings.scheme = Scheme::Classic;
        settings.grain = Some(5);
        settings.start.edges = Some(Edges::Bounded);
    }
    settings.start.source = match &flags.words[..] {
        [] => Source::Empty,
        [name] if name == Path::new("-") => {
            return Err(Usage("- means stdin only after a subcommand, as in `life run -`".into()));
        }
        [name] => Source::Named(name.clone()),
        [first, ..] if SUBCOMMANDS.iter().any(|subcommand| first == Path::new(subcommand)) => {
            return Err(Usage(format!(
                "'{0}' must come first, with the options after it: life {0} ...",
                first.display()
            )));
        }
        [first, more @ ..] if is_a_source(first) => {
            settings.more_sources = more.into();
            Source::Named(first.clone())
        }
        [first, extra, ..] => {
            let hint = did_you_mean(nearest_name(first));
            return Err(Usage(format!(
                "'{}' is not a subcommand, so '{}' is one SOURCE too many{hint}",
                first.display(),
                extra.display()
            )));
        }
    };
    Ok(settings)
}

fn edges_given(board: &Board) -> Option<Edges> {
    let suffix = board.rule.as_ref().and_then(|rule| rule.split_once(':'));
    board
        .topology
        .or(suffix.and_then(|(_, suffix)| Topology::from_suffix(suffix).ok()).map(Topology::edges))
}

fn apply_board(settings: &mut Settings, board: &Board) -> Result<(), Usage> {
    let start = &mut settings.start;
    match (&board.soup, &start.source) {
        (Some(_), Source::Stdin | Source::Named(_)) => {
            return Err(Usage("--soup is a source, so it cannot go with another".into()));
        }
        (Some(id), _) => {
            start.source = Source::Soup(id.clone(), board.symmetry.unwrap_or_default())
        }
        (None, _) if board.symmetry.is_some() => {
            return Err(Usage("--symmetry goes with --soup, or with --root".into()));
        }
        (None, _) => {}
    }
    match start.source {
        Source::Empty if board.random || board.density.is_some() => start.source = Source::Random,
        Source::Stdin | Source::Named(_) if board.random => {
            return Err(Usage("--random fills the board, so it cannot go with a SOURCE".into()));
        }
        _ => {}
    }
    start.size = board.size.or(start.size);
    start.edges = board.topology.or(start.edges);
    if start.edges == Some(Edges::Plane) && start.size.is_some() && start.source != Source::Random {
        return Err(Usage(
            "the plane has no size: --size goes with it only to size a --random soup".into(),
        ));
    }
    start.density = board.density.unwrap_or(start.density);
    if let Some(folder) = board.rules.iter().find(|folder| !folder.is_dir()) {
        return Err(Usage(format!("--rules {}: there is no such folder", folder.display())));
    }
    settings.rule_folders = board.rules.clone();
    settings.collections = existing(&board.patterns)?;
    let given = board
        .rule
        .as_ref()
        .map(|text| RuleFolders::new(start.source.path(), &board.rules).find_on_board(text));
    let given = given.transpose().map_err(|cause| Usage(format!("--rule: {cause}")))?;
    if board
        .rule
        .as_ref()
        .and_then(|it| it.split(':').next())
        .is_some_and(means_another_rule_in_lifeviewer)
    {
        terminal::tell(&Doubt::HexLife.to_string());
    }
    start.rule = given.map(|given| given.rule);
    start.topology = given.and_then(|given| given.topology);
    if start.topology.is_some() && (board.size.is_some() || board.topology.is_some()) {
        return Err(Usage(
            "the rule's suffix gives the board, so leave out --size and --topology".into(),
        ));
    }
    start.generations = board.generations;
    settings.seed = board.seed.map_or(settings.seed, Seed::new);
    Ok(())
}

pub fn existing(collections: &[PathBuf]) -> Result<Vec<PathBuf>, Usage> {
    match collections.iter().find(|path| !path.exists()) {
        Some(path) => {
            Err(Usage(format!("--patterns {}: there is no such folder or zip", path.display())))
        }
        None => Ok(collections.into()),
    }
}

fn apply_engine(settings: &mut Settings, engine: &Engine) -> Result<(), Usage> {
    let resources = &mut settings.resources;
    resources.threads = engine.threads.map_or(resources.threads, usize::from);
    resources.memory = engine
        .memory
        .map_or(resources.memory, |mebibytes| (mebibytes as usize).saturating_mul(1 << 20));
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
    settings.follows = display.follow;
    let look = &mut settings.look;
    apply_colours(look, &display.colours);
    look.set_theme(display.theme.unwrap_or(look.first_theme));
    look.surface = display.view.unwrap_or(look.surface);
    look.trails = display.history.unwrap_or(look.trails);
    look.grid_lines &= !display.no_grid_lines;

    let neither_chosen = !look.highlights.created && !look.highlights.killed;
    match display.mark {
        Some(Mark::None) => look.highlights = Highlights::default(),
        Some(mark) if neither_chosen => {
            look.highlights =
                Highlights { created: true, killed: true, only_edits: mark == Mark::Edits }
        }
        Some(mark) => look.highlights.only_edits = mark == Mark::Edits,
        None => {}
    }
}

/// The long options override lifecv's ARGs.
fn apply_colours(look: &mut Look, given: &Colours) {
    let Given { live, dead, created, killed, button, velum, neutral } = &mut look.given;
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
        *colour = choice.or(*colour);
    }
    look.highlights.created |= look.given.created.is_some();
    look.highlights.killed |= look.given.killed.is_some();
}
