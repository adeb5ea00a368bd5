//! All that a user can ask for, and all that the session asks of the world outside.

use super::globe::Axis;
use super::task::Task;
use crate::geom::{Cell, Pixel};
use crate::look::History;
use crate::pattern::{Pattern, Turn};

/// A key, a button and a gesture that do the same thing send the same command.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Start,
    Stop,
    Next,
    Reset,
    Slower,
    Faster,
    ToggleGenerationsPerView,
    Remember,
    WriteRemembered,
    ToggleStatistics,

    Clear,
    Random,
    /// Brings random cells to life, up to the greatest population allowed.
    Create,
    /// Kills random cells, down to the least.
    Destroy,
    /// Part of a stroke of the mouse.
    Paint {
        cells: Pattern,
        alive: bool,
        begins_stroke: bool,
    },
    /// Arms the library's pattern with this id, or disarms it.
    Arm(&'static str),
    /// Drops the armed pattern, centred on a cell.
    Drop(Cell),
    Turn(Turn),
    Cancel,

    Fit,
    /// Drags the board, or turns the sphere, by some pixels.
    Pan(i32, i32),
    /// Steps in, about a pixel or else the middle of the view.
    Zoom(i32, Option<Pixel>),
    /// Moves a torus round under the view.
    Scroll(Cell),
    ToggleSphere,
    /// Sets a slider, from -1 to 1.
    Spin(Axis, f64),

    HaltSphere,
    ResetSphere,
    SetHistory(History),
    CycleHistory,
    ToggleButtons,
    /// Between lifecv's one row of buttons and all of them.
    ToggleMore,

    /// Opens a panel, or closes it if it is open.
    Show(Panel),
    /// Shows the help, and prints it too.
    PrintHelp,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Help,
    Library,
}

/// Work that only the shell can do.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// A line for stdout.
    Print(String),
    Do(Task),
    PrintHelp,
    Quit,
}
