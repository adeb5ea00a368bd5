//! All that a user can ask for.

use std::path::PathBuf;

use super::editor::{Blend, Stamp};
use super::gallery::{FindKind, FindUse, Search};
use super::timeline::Note;
use crate::base::geom::{Area, Cell, Pixel, Size};
use crate::format::Document;
use crate::library::collection::Item;
use crate::model::catagolue::SoupSymmetry;
use crate::model::pattern::{Pattern, State, Turn};
use crate::model::topology::{Edges, RuleOnBoard};
use crate::view::globe::Axis;
use crate::view::look::Trails;

/// A key, a button and a gesture that do the same thing send the same command.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Start,
    Stop,
    Next,
    Back,
    /// Takes one step, however many generations that is.
    Step,
    SetStep(u64),
    GoTo(u64),
    /// Back to the last edit, and from there to the start.
    Reset,
    /// Back to the start.
    Restart,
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
    /// Chooses the state to draw in.
    PickState(State),
    CycleState(i32),
    /// A click in one of lifecv's windows.
    Stamp(Stamp, Cell),
    /// Arms the library's pattern with this id, or disarms it.
    Arm(&'static str),
    /// Arms a pattern from the user's collections.
    Fetch(&'static Item),
    /// Saves the selection, or the board, in the user's own collection.
    AddToLibrary,
    /// Drops the armed pattern, centred on a cell.
    Drop(Cell),
    /// Turns the armed pattern or the selection.
    Turn(Turn),
    /// Advances the armed pattern or the selection by itself, or takes that back.
    Age(bool),
    SetBlend(Blend),
    ToggleForecast,
    /// Takes the pattern in hand to the next place nearby at which it would do something.
    NextPlace,
    /// The pointer has moved to this cell, or off the board.
    Point(Option<Cell>),
    /// Moves the cursor with the pattern in hand, or else the selection.
    Nudge(Cell),
    /// Does at the cursor what a click would.
    Press,
    ToggleHand,
    Cancel,
    Undo,
    Redo,

    ToggleSelecting,
    Select(Option<Area>),
    SelectAll,
    /// Selects the object at a cell.
    SelectObject(Cell),
    Shrink,
    ClearOutside,
    MoveSelection {
        by: Cell,
        begins_stroke: bool,
    },
    Cut,
    Copy,
    CopyText(String),
    /// Copies a link that holds the pattern.
    Share,
    Paste,
    /// Opens what is on the clipboard in a tab.
    OpenClipboard,
    Delete,
    ClearTrail,

    SetRule(RuleOnBoard),
    /// Sets a rule from its text, which may name a rule file.
    FindRule(String),
    /// Whether a cell with so many neighbours survives, or is born: in every arrangement, or in one.
    ToggleCount {
        alive: bool,
        neighbours: u8,
        letter: Option<char>,
    },
    /// Shows the letters of a count, for live cells or dead ones, or hides them.
    OpenCount(bool, u8),
    SetEdges(Edges),
    /// On the plane, this makes a torus.
    SetSize(Size),

    /// Replaces the text in the open panel's field.
    Type(String),
    /// Chooses the line of the notes that the field edits.
    EditNote(Note),
    RemoveNote,
    List(PathBuf),
    Preview(PathBuf),
    Open(PathBuf),
    Save {
        path: PathBuf,
        overwrite: bool,
    },
    /// Searches the soups that have this symmetry.
    Discover(SoupSymmetry),
    /// Starts a search, whose finds show in the gallery.
    Search(Search),
    PauseSearch,
    /// Shows only the finds of one kind, or all of them.
    FilterFinds(Option<FindKind>),
    /// Whether the pointer is on the finds, which then keep their places.
    HoldFinds(bool),
    UseFind(usize, FindUse),
    /// Opens a document in a tab, with the file that it came from.
    Load(Box<Document>, Option<PathBuf>),
    NewTab,
    /// By its place in the row. Without one, the tab in view.
    CloseTab(Option<usize>),
    ShowTab(usize),
    /// Goes to the next tab, or to the one before.
    CycleTab(bool),
    /// Chooses whether Save takes the pattern as it was drawn.
    SaveAsDrawn(bool),
    /// Goes on from asking for the pupil's name to saving or sharing the answer.
    SignAnswer,
    /// By its place in the course.
    OpenLesson(usize),
    ShowHint,
    /// Puts the task's own cells back.
    RestartTask,
    ToggleWords,
    ToggleLabels,
    ToggleDetails,
    /// Turns to a page of the open panel.
    Page(usize),
    RestoreLeftover,
    /// Deletes so many of the earlier windows' unsaved edits, the newest first.
    DiscardLeftovers(usize),

    Fit,
    FitSelection,
    LookAt(Cell),
    ToggleFollow,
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
    SetTrails(Trails),
    CycleTrails,
    ToggleExplaining,
    ToggleIdentifying,
    ToggleGraph,
    ToggleButtons,
    /// Makes the interface larger, or smaller.
    Rescale(bool),
    CycleTheme,
    /// Between the first face, or lifecv's one row of buttons, and the workbench.
    ToggleMore,

    /// Opens a panel, or closes it if it is open.
    Show(Panel),
    /// Closes the panel, and then does this.
    Choose(Box<Command>),
    /// Shows the help, and prints it too.
    PrintHelp,
    Quit,
}

impl Command {
    /// Whether it reads or changes the cells, and so must wait for an edit that is under way.
    pub fn needs_the_cells(&self) -> bool {
        use Command::*;
        let runs = matches!(self, Start | Next | Back | Restart | Remember | WriteRemembered);
        let draws = matches!(self, Clear | Random | Create | Destroy | Paint { .. } | Stamp(..));
        let holds = matches!(self, Arm(_) | Drop(_) | Turn(_) | MoveSelection { .. } | Delete);
        let selects = matches!(
            self,
            ToggleSelecting | Select(_) | SelectAll | Cut | Copy | Share | AddToLibrary
        );
        let sets = matches!(self, SetRule(_) | ToggleCount { .. } | SetEdges(_) | SetSize(_));
        let travels = matches!(self, Step | GoTo(_) | Reset);
        let builds = matches!(self, Age(_) | SelectObject(_) | Shrink | ClearOutside | ClearTrail);
        let switches = matches!(
            self,
            Load(..) | NewTab | CloseTab(_) | ShowTab(_) | CycleTab(_) | OpenLesson(_)
        );
        let finds = matches!(self, Search(_) | UseFind(..) | RestoreLeftover | RestartTask);
        runs || switches
            || finds
            || travels
            || builds
            || draws
            || holds
            || selects
            || sets
            || matches!(self, Undo | Redo | Save { .. } | Nudge(_) | Press)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Discover,
    Find,
    /// What the last search other than Discover has found.
    Finds,
    /// Asks for a period or a speed to search for.
    Hunt,
    Learn,
    /// Asks for the name of a pupil who is saving an answer.
    Pupil,
    Go,
    Help,
    Library,
    Notes,
    Open,
    Save,
    Rule,
    Size,
}
