//! All that a command line can choose, checked and with its defaults filled in.

use std::path::PathBuf;

use crate::engine::Resources;
use crate::geom::Size;
use crate::look::Look;
use crate::pattern::Soup;
use crate::rng::Seed;
use crate::rule::Rule;

pub const DEFAULT_BOARD: Size = Size::square(100);
pub const MAX_WINDOW_SIDE: u32 = 16384;
pub const MAX_GRAIN: i32 = 256;

#[derive(Clone, Debug)]
pub struct Settings {
    pub start: Start,
    pub seed: Seed,
    pub resources: Resources,
    pub look: Look,
    pub scheme: Scheme,
    pub window: Option<Size>,
    pub grain: Option<i32>,
    pub speed: Speed,
    pub running: bool,
    pub generations_per_view: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            start: Start::default(),
            seed: Seed::default(),
            resources: Resources::default(),
            look: Look::default(),
            scheme: Scheme::Standard,
            window: None,
            grain: None,
            speed: Speed::Rate(10.0),
            running: false,
            generations_per_view: 1,
        }
    }
}

/// The world to begin with. What is `None` comes from the source, or failing that the default.
#[derive(Clone, Debug)]
pub struct Start {
    pub source: Source,
    pub edges: Option<Edges>,
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    /// The share of live cells in a random start, and for the Random button.
    pub density: f64,
    /// How many generations to run.
    pub generations: Option<u64>,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            source: Source::Empty,
            edges: None,
            size: None,
            rule: None,
            density: Soup::DEFAULT_DENSITY,
            generations: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Empty,
    Random,
    Stdin,
    /// A file, or if there is none, a pattern of the library.
    Named(PathBuf),
}

/// A topology without its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Edges {
    Torus,
    Bounded,
}

/// Which program the window follows, in its buttons and in what the mouse does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Standard,
    Classic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// Views a second. A view is one generation, unless `g` makes it more.
    Rate(f64),
    /// As fast as the engine goes.
    Max,
}
