//! The flags, as clap reads them. The comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};

use super::values;
use crate::analysis::solve::BoxSymmetry;
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell, Size};
use crate::model::catagolue::SoupSymmetry;
use crate::model::rule::Rule;
use crate::model::topology::Edges;
use crate::settings::{Face, Speed};
use crate::view::look::{Surface, Theme, Trails};
use crate::view::projection::MAX_GRAIN;

const EXAMPLES: &str = "\
Examples:
  life                                 an empty board to draw on
  life glider-gun --start              a pattern from the library, running
  life -s -100 A M/2                   a random torus on a sphere, as lifecv does it
  life run acorn -n 5206 --json        the result, with no window
  life identify found.rle              what kind of pattern a file holds
  life collide glider glider           all that two gliders can make
  life render pulsar -o pulsar.gif     a picture that loops";

/// The headings of `--help`, each with its subcommands.
pub const GROUPS: [(&str, &[&str]); 4] = [
    ("Run a pattern with no window", &["run", "render"]),
    ("Learn about patterns", &["identify", "census", "patterns", "check"]),
    ("Search for new ones", &["collide", "catalysts", "synthesis", "parent", "complete", "search"]),
    ("Set up your system", &["completions", "manpage", "desktop-entry"]),
];

/// Conway's Game of Life: cells on a grid live or die by how many live neighbours they have.
/// With no command, a window opens. Press Learn in it for a short course
#[derive(Parser)]
#[command(name = "life", version, args_conflicts_with_subcommands = true, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub interactive: Interactive,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Run for some generations, then report or save the result
    Run {
        /// Write the result, in the format that the extension names; - is RLE on stdout
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Stop where it dies, freezes or begins to repeat; -n is then the most to run
        #[arg(long)]
        until_stable: bool,
        /// Report as one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        input: Input,
    },
    /// Draw a PNG, or a GIF that loops
    Render {
        /// The picture to write, FILE.png or FILE.gif
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// A GIF's frames [default: the fewest whole periods that make 60]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
        frames: Option<u64>,
        /// Generations from one frame to the next
        #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive_count)]
        every: u64,
        /// Frames a second
        #[arg(long, value_name = "N", default_value = "10", value_parser = values::frame_rate)]
        speed: u16,
        /// Show only these cells
        #[arg(long, value_name = "X,Y,W,H", value_parser = values::region, allow_hyphen_values = true)]
        region: Option<Area>,
        /// Draw the labels and arrows of the file's viewer script
        #[arg(long)]
        labels: bool,
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        display: Display,
    },
    /// Say what a pattern is: its kind, period, speed and name
    Identify {
        /// Also give its heat, its range of rules, its engine and what it sends out
        #[arg(long)]
        long: bool,
        /// Report as one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        input: Input,
    },
    /// Count the objects that a pattern settles into
    Census {
        /// Total this many random 16x16 soups on the plane
        #[arg(long, value_name = "N", value_parser = values::positive_count, conflicts_with = "source")]
        soups: Option<u64>,
        /// Search Catagolue's soups TEXT0, TEXT1 and on, and lead with the best finds
        #[arg(long, value_name = "TEXT", requires = "soups", conflicts_with_all = ["size", "density", "seed", "soup"])]
        root: Option<String>,
        /// Report as one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        input: Input,
    },
    /// Try every way in which a spaceship can hit another object
    Collide {
        /// A spaceship, as for SOURCE
        #[arg(value_name = "A")]
        ship: PathBuf,
        /// A spaceship, an oscillator or a still life
        #[arg(value_name = "B")]
        target: PathBuf,
        /// Keep only the outcomes that hold this object, by its name or its apgcode
        #[arg(long, value_name = "NAME")]
        makes: Option<String>,
        /// Report as one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        board: Board,
        #[command(flatten)]
        engine: Engine,
    },
    /// Find where a still life changes a reaction, and is whole again afterwards
    Catalysts {
        /// A still life or an oscillator to try, as for SOURCE [default: nine common still lifes]
        #[arg(long, value_name = "NAME")]
        with: Vec<PathBuf>,
        /// Report as one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        input: Input,
    },
    /// Find the fewest gliders that make SOURCE, and nothing else
    Synthesis {
        /// The most gliders to try; with more than 3 it runs until it is stopped
        #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u8).range(1..=20))]
        gliders: u8,
        /// Report as one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        input: Input,
    },
    /// Find a pattern that turns into SOURCE, or prove that none does
    Parent {
        #[command(flatten)]
        reach: Reach,
        #[command(flatten)]
        finding: Finding,
        #[command(flatten)]
        input: Input,
    },
    /// Add cells to SOURCE until it is a still life, or an oscillator
    Complete {
        /// The generations after which it must repeat
        #[arg(long, value_name = "P", default_value = "1")]
        period: u64,
        #[command(flatten)]
        reach: Reach,
        #[command(flatten)]
        finding: Finding,
        #[command(flatten)]
        input: Input,
    },
    /// Search a box for an oscillator or a spaceship
    Search {
        /// The generations after which it must repeat, and no sooner
        #[arg(long, value_name = "P")]
        period: u64,
        /// How far it must move in that time: right, and down
        #[arg(long = "move", value_name = "DX,DY", value_parser = values::shift, allow_hyphen_values = true, default_value = "0,0")]
        shift: Cell,
        /// The box that every phase must fit in
        #[arg(long, value_name = "WxH", value_parser = values::board_size)]
        size: Size,
        /// The symmetry it must have: D2_+ for a mirror, C2 for a half turn, or one of Catagolue's, such as D2_+1 [default: C1, none]
        #[arg(long, value_name = "S")]
        symmetry: Option<BoxSymmetry>,
        /// Any rule of two states and the nearest neighbours
        #[arg(long, default_value = "B3/S23")]
        rule: Rule,
        #[command(flatten)]
        finding: Finding,
        #[command(flatten)]
        engine: Engine,
    },
    /// Mark a class's answers to a task
    Check {
        /// A pattern file with a comment such as "Goal: oscillator; period 2"
        task: PathBuf,
        /// The pupils' files or links, or a folder of them
        #[arg(value_name = "FILE", required = true)]
        answers: Vec<PathBuf>,
        /// Report as a JSON list
        #[arg(long, conflicts_with = "csv")]
        json: bool,
        /// Report as a spreadsheet
        #[arg(long)]
        csv: bool,
        #[command(flatten)]
        engine: Engine,
    },
    /// List the library of classic patterns
    Patterns {
        /// As a JSON list
        #[arg(long)]
        json: bool,
        /// List this folder or zip of patterns too
        #[arg(long, value_name = "PATH")]
        patterns: Vec<PathBuf>,
    },
    /// Print a shell's completion script
    #[cfg(not(target_family = "wasm"))]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Manpage,
    /// Add Life to the applications menu of a Linux desktop
    DesktopEntry,
}

impl Subcommand {
    /// What `--patterns` names.
    pub fn collections(&self) -> &[PathBuf] {
        use Subcommand::*;
        match self {
            Run { input, .. }
            | Render { input, .. }
            | Identify { input, .. }
            | Census { input, .. } => &input.board.patterns,
            Catalysts { input, .. }
            | Synthesis { input, .. }
            | Parent { input, .. }
            | Complete { input, .. } => &input.board.patterns,
            Collide { board, .. } => &board.patterns,
            Patterns { patterns, .. } => patterns,
            _ => &[],
        }
    }
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Reach {
    /// How many cells beyond SOURCE the answer may reach [default: as many as it needs]
    #[arg(long, value_name = "M")]
    pub margin: Option<u32>,
    /// Prove that no answer within the margin has fewer cells
    #[arg(long)]
    pub fewest: bool,
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Finding {
    /// Write what is found, in the format that the extension names
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// What every subcommand starts from.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Input {
    /// A pattern file, a name from the library, an apgcode, or - for stdin
    pub source: Option<PathBuf>,
    #[command(flatten)]
    pub board: Board,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Interactive {
    /// A pattern file, a name from `life patterns`, or an object's code such as xq4_153. Each opens in a tab
    #[arg(value_name = "SOURCE", allow_negative_numbers = true)]
    pub words: Vec<PathBuf>,
    #[command(flatten)]
    pub lifecv: Lifecv,
    #[command(flatten)]
    pub board: Board,
    #[command(flatten)]
    pub pace: Pace,
    #[command(flatten)]
    pub display: Display,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
#[group(multiple = false)]
#[command(
    next_help_heading = "As lifecv, an older Life program whose commands still work (`life manpage` lists the ARGs that may follow)"
)]
pub struct Lifecv {
    /// A torus wrapped round a turning sphere
    #[arg(short = 's')]
    pub sphere: bool,
    /// A torus as a rectangle that scrolls
    #[arg(short = 'r')]
    pub rectangle: bool,
    /// A torus as text on stdout
    #[arg(short = 't')]
    pub text: bool,
    /// Write an INIT file: W/WIDTH/HEIGHT [DIGIT/SHARE..]
    #[arg(short = 'g')]
    pub generate: bool,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Board")]
pub struct Board {
    /// The board's size, WxH or N; alone it means a torus
    #[arg(long, value_name = "WxH", value_parser = values::board_size)]
    pub size: Option<Size>,
    /// What lies beyond the edge
    #[arg(long, value_name = "KIND", value_parser = values::one_of(values::EDGES))]
    pub topology: Option<Edges>,
    /// The rule, such as HighLife, B2-a/S12, 345/2/4 or WireWorld; a suffix such as :K30*,20 gives the board
    #[arg(long)]
    pub rule: Option<String>,
    /// A folder of Golly's .rule files
    #[arg(long, value_name = "DIR")]
    pub rules: Vec<PathBuf>,
    /// A folder or a zip of patterns, to use as a SOURCE and to take names from
    #[arg(long, value_name = "PATH")]
    pub patterns: Vec<PathBuf>,
    /// Fill the board at random
    #[arg(long)]
    pub random: bool,
    /// The share of live cells in a random fill [default: 0.375]
    #[arg(long, value_name = "P", value_parser = values::fraction, allow_negative_numbers = true)]
    pub density: Option<f64>,
    /// Start from Catagolue's soup of this id
    #[arg(long, value_name = "ID", conflicts_with_all = ["random", "density"])]
    pub soup: Option<String>,
    /// That soup's symmetry, such as D2_+1 or C4_4 [default: C1]
    #[arg(long, value_name = "S")]
    pub symmetry: Option<SoupSymmetry>,
    /// Make everything random repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Generations, such as 500, 1e6 or 2^40: how far to run, how far a search may look, or how far back a parent is
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    pub generations: Option<u64>,
}

#[derive(Args)]
#[command(next_help_heading = "Window")]
pub struct Pace {
    /// Begin running
    #[arg(long)]
    pub start: bool,
    /// Generations a second, or max [default: 10]
    #[arg(long, value_name = "N", value_parser = values::speed)]
    pub speed: Option<Speed>,
    /// The size of the interface, such as 1.5 [default: the display's]
    #[arg(long, value_name = "F", value_parser = values::scale)]
    pub scale: Option<f32>,
    /// The first face has few buttons, and the workbench all of them [default: as it was left]
    #[arg(long, value_name = "FACE", value_parser = values::one_of(values::FACES))]
    pub face: Option<Face>,
    /// Where the web page is, for the links that Share copies [default: http://localhost:8000/]
    #[arg(long, value_name = "URL")]
    pub page: Option<String>,
    /// Look like the old Windows form: black on white, with only Go and Close
    #[arg(long, value_name = "NAME")]
    pub preset: Option<Preset>,
}

#[derive(Args)]
#[command(next_help_heading = "Display")]
pub struct Display {
    /// The size of the window or the picture, in pixels
    #[arg(long, value_name = "WxH", value_parser = values::window_size)]
    pub window: Option<Size>,
    /// The size of a cell, in pixels
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(i32).range(1..=i64::from(MAX_GRAIN)))]
    pub grain: Option<i32>,
    /// Draw the board flat, or round a sphere, which needs a finite board
    #[arg(long, value_name = "VIEW", value_parser = values::one_of(values::SURFACES))]
    pub view: Option<Surface>,
    /// A set of colours, for those that no option gives [default: dark]
    #[arg(long, value_name = "NAME", value_parser = values::one_of(values::THEMES))]
    pub theme: Option<Theme>,
    /// Trails behind the cells
    #[arg(long, value_name = "KIND", value_parser = values::one_of(values::TRAILS))]
    pub history: Option<Trails>,
    /// Keep a moving or growing pattern in view
    #[arg(long)]
    pub follow: bool,
    /// Which cells get the created and killed colours: all that change, or only those that you edit
    #[arg(long, value_name = "WHICH")]
    pub mark: Option<Mark>,
    /// Leave out the lines between cells
    #[arg(long)]
    pub no_grid_lines: bool,
    #[command(flatten)]
    pub colours: Colours,
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Colours (R,G,B, or as in CSS: teal, #0a8)")]
pub struct Colours {
    /// Live cells
    #[arg(long = "live-color", alias = "live-colour", value_name = "C")]
    pub live: Option<Colour>,
    /// Dead cells
    #[arg(long = "dead-color", alias = "dead-colour", value_name = "C")]
    pub dead: Option<Colour>,
    /// Cells that have just come alive; turns that mark on
    #[arg(long = "created-color", alias = "created-colour", value_name = "C")]
    pub created: Option<Colour>,
    /// Cells that have just died; turns that mark on
    #[arg(long = "killed-color", alias = "killed-colour", value_name = "C")]
    pub killed: Option<Colour>,
    /// Buttons and sliders
    #[arg(long = "button-color", alias = "button-colour", value_name = "C")]
    pub button: Option<Colour>,
    /// The backdrop
    #[arg(long = "velum-color", alias = "velum-colour", value_name = "C")]
    pub velum: Option<Colour>,
    /// The sphere's polar caps
    #[arg(long = "neutral-color", alias = "neutral-colour", value_name = "C")]
    pub neutral: Option<Colour>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Engine (results never depend on these)")]
pub struct Engine {
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The processor's vector instructions to use [default: auto, the fastest that it has]
    #[arg(long, value_name = "SET", value_parser = ["auto", "avx512", "avx2", "neon", "portable"])]
    pub simd: Option<String>,
    /// The most memory that the engine may use, except on a torus or a bounded board [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub memory: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Preset {
    Classic,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mark {
    Changes,
    Edits,
    None,
}
