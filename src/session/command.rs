//! All that a user can ask for, and all that the session asks of the world outside.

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

    Clear,
    Random,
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
    /// Drags the board by some pixels.
    Pan(i32, i32),
    /// Steps in, about a pixel or else the middle of the view.
    Zoom(i32, Option<Pixel>),
    SetHistory(History),
    CycleHistory,
    ToggleButtons,

    /// Opens a panel, or closes it if it is open.
    Show(Panel),
    /// Shows the help, and prints it too.
    PrintHelp,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Help,
}

/// Work that only the shell can do.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// A line for stdout.
    Print(String),
    PrintHelp,
    Quit,
}
