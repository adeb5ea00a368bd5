//! The one table of actions. The keys, the buttons' labels and hints, and the help all come from
//! it, so they cannot disagree.

use std::sync::LazyLock;

use super::event::Key::{self, Char, Ctrl, CtrlShift};
use crate::base::geom::Cell;
use crate::base::text::{folded, sentence};
use crate::library;
use crate::model::pattern::Turn;
use crate::model::rule::{Rule, named_rules};
use crate::session::editor::Blend;
use crate::session::gallery::Search;
use crate::session::{Command, Panel, Session};
use crate::view::globe::Axis;
use crate::view::look::Trails;

/// Pixels for each press of an arrow key, and each notch of sideways scrolling.
pub const PAN_STEP: i32 = 48;

pub struct Action {
    /// Its name, on its button if it has one, and for Find.
    pub label: &'static str,
    pub keys: &'static [Key],
    pub command: Command,
    /// The rest of a sentence that begins with its key or its name.
    pub does: &'static str,
}

const fn action(
    label: &'static str,
    keys: &'static [Key],
    command: Command,
    does: &'static str,
) -> Action {
    Action { label, keys, command, does }
}

#[rustfmt::skip]
static GROUPS: &[(&str, &[Action])] = &[
    ("Running", &[
        action("Start", &[Char(' ')], Command::Start, "runs, or pauses."),
        action("Stop", &[Char(' ')], Command::Stop, "runs, or pauses."),
        action("Next", &[Char('.')], Command::Next, "goes one generation on."),
        action("Back", &[Char(',')], Command::Back, "goes one generation back."),
        action("Step", &[Char('t')], Command::Step, "takes one step, of the length that Go to sets."),
        action("Go to", &[Ctrl('g')], Command::Show(Panel::Go), "goes to any generation or any cell, or sets the step."),
        action("Reset", &[], Command::Reset, "returns to the last edit, and from there to the start."),
        action("Faster", &[Char('+'), Char('=')], Command::Faster, "speeds up the run."),
        action("Slower", &[Char('-')], Command::Slower, "slows down the run."),
        action("Skip generations", &[Char('g')], Command::ToggleGenerationsPerView, "shows every generation, or every fourth."),
        action("Remember", &[Char('s')], Command::Remember, "saves the state in memory."),
        action("Restart", &[Char('r')], Command::Restart, "returns to the start, or the saved state."),
        action("Write state", &[Char('w')], Command::WriteRemembered, "writes that state to a new file."),
        action("Statistics", &[Char('v')], Command::ToggleStatistics, "prints statistics, or stops."),
    ]),
    ("Editing", &[
        action("Undo", &[Ctrl('z')], Command::Undo, "takes back a stroke, a command or a run."),
        action("Redo", &[Ctrl('y'), CtrlShift('z')], Command::Redo, "does what was undone."),
        action("Cursor left", &[Key::ShiftLeft], Command::Nudge(Cell::new(-1, 0)), NUDGES),
        action("Cursor right", &[Key::ShiftRight], Command::Nudge(Cell::new(1, 0)), NUDGES),
        action("Cursor up", &[Key::ShiftUp], Command::Nudge(Cell::new(0, -1)), NUDGES),
        action("Cursor down", &[Key::ShiftDown], Command::Nudge(Cell::new(0, 1)), NUDGES),
        action("Toggle or drop", &[Key::Enter], Command::Press, "toggles that cell, or drops the pattern."),
        action("Next state", &[Char('}')], Command::CycleState(1), STATES),
        action("Previous state", &[Char('{')], Command::CycleState(-1), STATES),
        action("Select", &[], Command::ToggleSelecting, "lets you drag out a rectangle, to move, turn or copy its cells."),
        action("All", &[Ctrl('a')], Command::SelectAll, "selects every live cell."),
        action("Cut", &[Ctrl('x')], Command::Cut, "cuts the selection."),
        action("Copy", &[Ctrl('c')], Command::Copy, "copies the selection, or everything."),
        action("Paste", &[Ctrl('v')], Command::Paste, "pastes a pattern, in any format."),
        action("Clear trail", &[], Command::ClearTrail, "forgets where cells have been alive under History, and keeps the marks."),
        action("Delete", &[Key::Delete, Key::Backspace], Command::Delete, "clears the selection."),
        action("Shrink", &[], Command::Shrink, "shrinks the selection to fit its cells."),
        action("Crop", &[], Command::ClearOutside, "clears all that is outside the selection."),
        action("Notes", &[], Command::Show(Panel::Notes), "shows and edits the name, the author and the comments."),
        action("Rule", &[], Command::Show(Panel::Rule), "changes the rule."),
        action("Size", &[], Command::Show(Panel::Size), "changes the board's size, and its edges."),
        action("Clear", &[], Command::Clear, "empties the board."),
        action("Random", &[], Command::Random, "fills the selection, or the board, at random."),
        action("Library", &[], Command::Show(Panel::Library), "offers the classic patterns."),
        action("Create", &[Char('c')], Command::Create, "creates random cells."),
        action("Destroy", &[Char('d')], Command::Destroy, "destroys random cells."),
        action("Cancel", &[Key::Esc], Command::Cancel, "puts away a pattern or a panel."),
    ]),
    ("Building", &[
        action("Forecast", &[Char('p')], Command::ToggleForecast, "shows what would come of the pattern in hand, or the selection."),
        action("Next place", &[Char('j')], Command::NextPlace, "takes the pattern in hand to the next place nearby where it does something and stays whole."),
        action("Turn left", &[Char('[')], Command::Turn(Turn::Anticlockwise), "rotates anticlockwise."),
        action("Turn right", &[Char(']')], Command::Turn(Turn::Clockwise), "rotates clockwise."),
        action("Mirror", &[Char('m')], Command::Turn(Turn::Mirror), "mirrors left to right."),
        action("Flip", &[Char('u')], Command::Turn(Turn::Flip), "mirrors top to bottom."),
        action("Next phase", &[Char('>')], Command::Age(true), "takes just the pattern in hand, or the selection, one generation on."),
        action("Previous phase", &[Char('<')], Command::Age(false), "takes it one generation back."),
        action("Collide", &[], Command::Search(Search::Collide), "shows all that a glider can make of the selected object."),
        action("Catalysts", &[], Command::Search(Search::Catalysts), "tries still lifes all round the selection, or the board, for those that change it and recover."),
        action("Synthesis", &[], Command::Search(Search::Synthesis), "finds how to make the selected object from gliders."),
        action("Find a parent", &[], Command::Search(Search::Parent(1)), "searches for a pattern that turns into the selection, or the board."),
        action("Complete", &[], Command::Search(Search::Complete), "adds cells to the selection until it is a still life or an oscillator."),
        action("Find by period", &[], Command::Show(Panel::Hunt), "searches this rule for an oscillator or a spaceship of a period or a speed."),
        action("Discover", &[], Command::Show(Panel::Discover), "searches random soups for rare objects."),
        action("Add to cells", &[], Command::SetBlend(Blend::Or), "makes a dropped pattern join the cells that are there."),
        action("Invert cells", &[], Command::SetBlend(Blend::Xor), "makes a dropped pattern kill the live cells that it lands on."),
        action("Replace cells", &[], Command::SetBlend(Blend::Copy), "makes a dropped pattern wipe out all else within its rectangle."),
    ]),
    ("Looking", &[
        action("Fit", &[Key::Home], Command::Fit, "brings everything into view."),
        action("Fit selection", &[], Command::FitSelection, "fills the view with the selection."),
        action("Follow", &[Char('l')], Command::ToggleFollow, "keeps a moving or growing pattern in view."),
        action("Pan left", &[Key::Left], Command::Pan(PAN_STEP, 0), PANS),
        action("Pan right", &[Key::Right], Command::Pan(-PAN_STEP, 0), PANS),
        action("Pan up", &[Key::Up], Command::Pan(0, PAN_STEP), PANS),
        action("Pan down", &[Key::Down], Command::Pan(0, -PAN_STEP), PANS),
        action("Hand", &[], Command::ToggleHand, "makes a drag pan, as Shift does."),
        action("Zoom in", &[Key::PageUp], Command::Zoom(1, None), "makes the cells larger."),
        action("Zoom out", &[Key::PageDown], Command::Zoom(-1, None), "makes the cells smaller."),
        action("Trails", &[], Command::CycleTrails, "shows fading trails (f), six generations (h), the envelope (e) or none (n)."),
        action("Fading trails", &[Char('f')], Command::SetTrails(Trails::Fading), "lets dead cells fade."),
        action("Six generations", &[Char('h')], Command::SetTrails(Trails::Six), "shows a history of six generations."),
        action("Envelope", &[Char('e')], Command::SetTrails(Trails::Envelope), "shows every cell that has been alive."),
        action("No trails", &[Char('n')], Command::SetTrails(Trails::None), "shows no history."),
        action("Explain", &[], Command::ToggleExplaining, "shows each cell's neighbours, and what will become of it."),
        action("Identify", &[Char('i')], Command::ToggleIdentifying, "names what is on the board."),
        action("Details", &[], Command::ToggleDetails, "shows or hides the figures under Identify."),
        action("Comments", &[], Command::ToggleWords, "shows or hides the card with the pattern's own words."),
        action("Labels", &[], Command::ToggleLabels, "shows or hides the labels and arrows that a file has."),
        action("Graph", &[], Command::ToggleGraph, "draws the population over time."),
        action("Theme", &[], Command::CycleTheme, "switches the colours: dark, light or high contrast."),
        action("Larger text", &[Ctrl('+'), Ctrl('=')], Command::Rescale(true), "makes the interface larger."),
        action("Smaller text", &[Ctrl('-')], Command::Rescale(false), "makes the interface smaller."),
        action("Hide buttons", &[Key::Tab], Command::ToggleButtons, "hides or shows the buttons."),
        action("More", &[], Command::ToggleMore, "shows the workbench with all the buttons, or only the first few."),
    ]),
    ("Sphere", &[
        action("Sphere", &[], Command::ToggleSphere, "wraps a finite board round a ball."),
        action("Halt x", &[Char('x')], Command::Spin(Axis::X, 0.0), HALTS),
        action("Halt y", &[Char('y')], Command::Spin(Axis::Y, 0.0), HALTS),
        action("Halt z", &[Char('z')], Command::Spin(Axis::Z, 0.0), HALTS),
        action("Halt", &[Char('a')], Command::HaltSphere, "halts all spin."),
        action("Reset angles", &[Char('0')], Command::ResetSphere, "halts the ball, and resets its angles."),
    ]),
    ("Tabs", &[
        action("New tab", &[Ctrl('t')], Command::NewTab, "opens an empty tab."),
        action("Close tab", &[Ctrl('w')], Command::CloseTab(None), "closes the tab. Unsaved edits are offered back."),
        action("Next tab", &[Key::CtrlTab], Command::CycleTab(true), "goes to the next tab."),
        action("Previous tab", &[Key::CtrlShiftTab], Command::CycleTab(false), "goes to the tab before."),
        action("Open clipboard", &[CtrlShift('o')], Command::OpenClipboard, "opens the pattern on the clipboard in a tab."),
    ]),
    ("Program", &[
        action("Learn", &[], Command::Show(Panel::Learn), "opens a course of small puzzles."),
        action("Hint", &[], Command::ShowHint, "shows the task's next hint."),
        action("Start again", &[], Command::RestartTask, "puts the task's own cells back."),
        action("Find", &[Ctrl('k')], Command::Show(Panel::Find), "finds any action by name."),
        action("Open", &[Ctrl('o')], Command::Show(Panel::Open), "opens a pattern file."),
        action("Save", &[Ctrl('s')], Command::Show(Panel::Save), "saves the board to a file, or a picture of it."),
        action("Add to Library", &[], Command::AddToLibrary, "keeps the selection, or the board, among your own patterns."),
        action("Share", &[], Command::Share, "copies a link that holds the whole pattern, with its notes."),
        action("Help", &[], Command::Show(Panel::Help), "tells the rules, the mouse and the keys (?)."),
        action("Print help", &[Char('?')], Command::PrintHelp, "shows this help, and prints it."),
        action("Close", &[Char('q')], Command::Quit, "quits."),
    ]),
];

const NUDGES: &str = "moves the cursor, the pattern in hand or the selection.";
const STATES: &str = "picks another state to draw in, if the rule has more.";
const PANS: &str = "pans the view.";
const HALTS: &str = "halts the spin about that axis.";

pub fn groups() -> impl Iterator<Item = (&'static str, &'static [Action])> {
    GROUPS.iter().copied()
}

fn all() -> impl Iterator<Item = &'static Action> {
    groups().flat_map(|(_, actions)| actions)
}

/// Of the actions that share a key, the first that can be done now.
pub fn for_key(key: Key, session: &Session) -> Option<Command> {
    let key = key.as_shortcut();
    let action =
        all().find(|action| action.keys.contains(&key) && session.allows(&action.command))?;
    Some(action.command.clone())
}

pub fn for_command(command: &Command) -> Option<&'static Action> {
    all().find(|action| action.command == *command)
}

/// An action for each named rule. These have no key or button, and only the Find panel offers them.
static RULES: LazyLock<Vec<Action>> = LazyLock::new(|| {
    let choice = |(name, text, character): (_, &str, _)| {
        let does = format!("is a rule. {character}.").leak();
        Some(action(name, &[], Command::SetRule(text.parse::<Rule>().ok()?.into()), does))
    };
    named_rules().filter_map(choice).collect()
});

/// The same for each pattern of the library.
static PATTERNS: LazyLock<Vec<Action>> = LazyLock::new(|| {
    let choice = |entry: &'static library::Entry| {
        let does = format!("is a pattern. {}", entry.claim()).leak();
        action(entry.name(), &[], Command::Arm(entry.id), does)
    };
    library::entries().iter().map(choice).collect()
});

/// The actions that have every word of `search`, and then the rules and the patterns.
pub fn matching(search: &str) -> Vec<&'static Action> {
    let mut found = matching_among(all(), search);
    found.extend([&RULES, &PATTERNS].iter().flat_map(|more| matching_among(more.iter(), search)));
    found.sort_by_key(|action| folded(action.label) != folded(search));
    found
}

/// The actions whose name or description has every word of `search`. Those that match by name come first.
fn matching_among(
    actions: impl Iterator<Item = &'static Action>,
    search: &str,
) -> Vec<&'static Action> {
    let has_words =
        |text: &str| search.split_whitespace().all(|it| folded(text).contains(&folded(it)));
    let mut found: Vec<_> = actions.filter(|it| has_words(&[it.label, it.does].concat())).collect();
    found.sort_by_key(|action| {
        let (name, search) = (folded(action.label), folded(search));
        (name != search, !name.starts_with(&search), !has_words(action.label))
    });
    found
}

impl Action {
    /// For the status line: what it does, and its key.
    pub fn hint(&self) -> String {
        let does = sentence(self.does.trim_end_matches('.'));
        self.keys.first().map_or(does.clone(), |key| format!("{does}  ( {key} )"))
    }
}
