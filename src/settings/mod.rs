//! All that a command line can choose, checked and with its defaults filled in. They never change:
//! a window copies those that it begins from into its own state.

mod preferences;

pub use preferences::{Face, Preference, Preferences};

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::base::geom::{Coord, Size};
use crate::base::rng::Seed;
use crate::engine::Resources;
use crate::model::catagolue::SoupSymmetry;
use crate::model::chance::Chance;
use crate::model::pattern::{Pattern, Soup};
use crate::model::rule::Rule;
use crate::model::topology::{Edges, MAX_BOARD_SIDE, Topology};
use crate::view::look::{Look, Surface};

pub const SCALES: RangeInclusive<f32> = 0.5..=4.0;
const DEFAULT_BOARD: Size = Size::square(100);

/// Where links point unless `--page` is given: the address at which the manual has you try the web page.
pub const LOCAL_PAGE: &str = "http://localhost:8000/";

#[derive(Clone, Debug)]
pub struct Settings {
    pub start: Start,
    /// The patterns named after the first. Each opens in a tab of its own.
    pub more_sources: Vec<PathBuf>,
    pub seed: Seed,
    /// Where to look for rule files, besides the usual places.
    pub rule_folders: Vec<PathBuf>,
    /// Folders and zips of patterns, beside the library.
    pub collections: Vec<PathBuf>,
    pub resources: Resources,
    pub look: Look,
    pub scheme: Scheme,
    pub window: Option<Size>,
    /// Pixels for each point of the interface. Without it, the shell asks the display.
    pub scale: Option<f32>,
    pub grain: Option<i32>,
    pub speed: Speed,
    pub starts_running: bool,
    pub follows: bool,
    pub generations_per_view: u64,
    /// Radians a second at the end of one of the sphere's sliders.
    pub fastest_spin: f64,
    pub prints_statistics: bool,
    pub prints_seed: bool,
    /// What `?` prints after the window's help.
    pub more_help: String,
    /// Whether text mode clears the terminal before each frame.
    pub wipes_terminal: bool,
    pub face: Option<Face>,
    /// Whether a flag set the theme, and the speed. A flag overrides the stored preferences and a
    /// file's viewer script.
    pub is_theme_given: bool,
    pub is_speed_given: bool,
    pub preferences: Preferences,
    pub has_damaged_preferences: bool,
    /// The address of the web page that a shared link leads to.
    pub page: String,
    pub is_in_browser: bool,
}

pub const GRAIN_IS_FLAT: &str = "The grain is for the flat view. On the sphere, a cell's size follows from the ball's size and from how many copies go round it";

impl Settings {
    pub fn ignores_grain(&self) -> bool {
        self.grain.is_some() && self.look.surface == Surface::Sphere
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            start: Start::default(),
            seed: Seed::default(),
            rule_folders: Vec::new(),
            collections: Vec::new(),
            resources: Resources::default(),
            look: Look::default(),
            scheme: Scheme::Standard,
            window: None,
            scale: None,
            grain: None,
            speed: Speed::Rate(10.0),
            starts_running: false,
            follows: false,
            generations_per_view: 1,
            fastest_spin: std::f64::consts::FRAC_PI_2,
            prints_statistics: false,
            prints_seed: false,
            more_help: String::new(),
            wipes_terminal: false,
            more_sources: Vec::new(),
            face: None,
            is_theme_given: false,
            is_speed_given: false,
            preferences: Preferences::default(),
            has_damaged_preferences: false,
            page: LOCAL_PAGE.into(),
            is_in_browser: false,
        }
    }
}

/// The world to begin with. What is `None` comes from the source, or failing that the default.
#[derive(Clone, Debug)]
pub struct Start {
    pub source: Source,
    pub edges: Option<Edges>,
    pub size: Option<Size>,
    /// From a suffix on the rule, which says all that `edges` and `size` would.
    pub topology: Option<Topology>,
    /// The board for a source that states none.
    pub default_size: Size,
    /// Whether that board grows for a pattern that is too large for it.
    pub grows: bool,
    pub rule: Option<Rule>,
    pub chance: Chance,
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
            topology: None,
            default_size: DEFAULT_BOARD,
            grows: false,
            rule: None,
            chance: Chance::default(),
            density: Soup::DEFAULT_DENSITY,
            generations: None,
        }
    }
}

impl Start {
    /// The default board, or a larger one if `cells` need it.
    pub fn size_to_hold(&self, cells: &Pattern) -> Size {
        /// Keeps a pattern that only just fits from touching itself round the torus.
        const MARGIN: Coord = 20;
        match cells.bounds().map_or(0, |bounds| bounds.width.max(bounds.height)) {
            needed if needed <= self.default_size.width.into() => self.default_size,
            needed => Size::square((needed + MARGIN).min(MAX_BOARD_SIDE.into()) as u32),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Empty,
    Random,
    /// One of Catagolue's soups, by its id and its symmetry.
    Soup(String, SoupSymmetry),
    Stdin,
    /// A file, or if there is none, a pattern of the library or an apgcode.
    Named(PathBuf),
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        if let Source::Named(path) = self { Some(path) } else { None }
    }
}

/// Which program the window follows, in its buttons and in what the mouse does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Standard,
    Classic,
    Lifecv,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// Views a second. A view is one generation, unless `generations_per_view` is more.
    Rate(f64),
    /// On the plane: 2^n generations for each frame.
    Leap(u32),
    /// As fast as the engine goes.
    Max,
}
