//! The buttons beside the board.

use crate::base::geom::Rect;
use crate::base::text::rounded;
use crate::gfx::Align;
use crate::library;
use crate::model::pattern::Turn::{Anticlockwise, Clockwise, Flip, Mirror};
use crate::session::Command;
use crate::session::Command::*;
use crate::session::Panel;
use crate::settings::Scheme;
use crate::ui::input::actions;
use crate::ui::layout::Layout;
use crate::ui::panels::library::tile;
use crate::ui::widgets::Ui;

/// The patterns that have a button of their own: the label, and the id in the library.
const PATTERN_BUTTONS: [(&str, &str); 8] = [
    ("Glider", "glider"),
    ("Exploder", "exploder"),
    ("Tumbler", "tumbler"),
    ("Spaceship", "spaceship"),
    ("Pulsar", "pulsar"),
    ("Glider gun", "glider-gun"),
    ("R-pentomino", "r-pentomino"),
    ("Acorn", "acorn"),
];

const RUN_ROWS: &[&[Command]] =
    &[&[Start, Stop, Next, Show(Panel::Go)], &[Back, Reset, Slower, Faster]];
/// With a step of more than one generation.
const STEPPING_ROWS: &[&[Command]] =
    &[&[Start, Stop, Next, Step], &[Back, Reset, Slower, Faster, Show(Panel::Go)]];
const BOARD_ROWS: &[&[Command]] = &[
    &[Clear, Random, Undo, Redo],
    &[
        Show(Panel::Rule),
        Show(Panel::Size),
        Show(Panel::Notes),
        Show(Panel::Open),
        Show(Panel::Save),
    ],
];
/// While selecting, these stand where the patterns do.
const SELECTION_ROWS: &[&[Command]] = &[
    &[Cut, Copy, Paste],
    &[Turn(Anticlockwise), Turn(Clockwise), Turn(Mirror), Turn(Flip)],
    &[SelectAll, Delete],
];
const VIEW_ROWS: &[&[Command]] = &[
    &[ToggleSelecting, ToggleHand, Zoom(1, None), Zoom(-1, None)],
    &[Fit, ToggleSphere, CycleTrails, CycleTheme],
    &[ToggleExplaining, ToggleIdentifying, ToggleGraph, ToggleFollow],
];
const LAST_ROW: &[Command] = &[Show(Panel::Discover), Show(Panel::Find), Show(Panel::Help), Quit];
const PATTERN_ROWS: i32 = 3;
const SELECTION_ADVICE: &str = "Drag on the board to select, or double-click an object. Drag inside the selection to move it. Press Select again to go back to drawing.";

pub fn draw(ui: &mut Ui, layout: &Layout) {
    if layout.buttons.is_empty() {
        return;
    }
    // While a panel is open, the buttons behind it do not light up.
    let pointer = ui.pointer;
    ui.pointer = pointer.filter(|_| ui.session.panels.open.is_none());
    match ui.session.settings.scheme {
        Scheme::Classic => classic(ui, layout.buttons),
        _ if ui.session.panels.is_compact => one_row(ui, layout.buttons),
        _ => full(ui, layout.buttons),
    }
    ui.pointer = pointer;
}

/// Step says how far it goes.
fn draw_row(ui: &mut Ui, rect: Rect, commands: &[Command]) {
    let step = format!("+{}", rounded(ui.session.player.generations_per_view as f64));
    let label = |command: &Command| match command {
        Step => step.as_str(),
        _ => actions::for_command(command).map_or("", |action| action.label),
    };
    let labels: Vec<_> = commands.iter().map(label).collect();
    for ((place, label), command) in ui.row(rect, &labels).into_iter().zip(labels).zip(commands) {
        ui.relabelled_action(place, Some(label), command.clone());
    }
}

fn one_row(ui: &mut Ui, rect: Rect) {
    let run = if ui.session.player.is_running() { Stop } else { Start };
    let buttons = [
        (run, None),
        (Next, None),
        (Clear, None),
        (Random, None),
        (Show(Panel::Library), Some("Patterns")),
        (ToggleMore, None),
    ];
    for (index, (command, label)) in buttons.into_iter().enumerate() {
        ui.relabelled_action(rect.column(index, 6, ui.theme.gap()), label, command);
    }
}

fn classic(ui: &mut Ui, mut rect: Rect) {
    let height = ui.theme.px(36);
    if ui.session.player.is_running() {
        ui.action(rect.cut_top(height), Stop);
    } else {
        ui.relabelled_action(rect.cut_top(height), Some("Go"), Start);
    }
    ui.action(rect.cut_bottom(height), Quit);
}

/// As room runs short the pictures go first, then the headings, and then the rows get lower.
fn full(ui: &mut Ui, mut rect: Rect) {
    let theme = ui.theme;
    let rows = (RUN_ROWS.len() + BOARD_ROWS.len() + VIEW_ROWS.len()) as i32 + PATTERN_ROWS + 1;
    let pitch = (theme.button_height() + theme.gap()).min((rect.height + theme.gap()) / rows);
    let headings = 4 * theme.px(30);
    let spare = rect.height + theme.gap() - rows * pitch;
    let has_headings = spare >= headings;
    let picture = ((spare - headings) / PATTERN_ROWS).min(theme.px(36));
    let picture = if picture >= theme.px(24) { picture } else { 0 };
    let height = pitch - theme.gap();

    let mut last_row = rect.cut_bottom(height);
    if ui.session.settings.scheme == Scheme::Lifecv {
        // It stands where More did, so that a second click does not land on Close.
        ui.relabelled_action(last_row.cut_right(rect.width / 4), Some("Less"), ToggleMore);
        last_row.cut_right(theme.gap());
    }
    draw_row(ui, last_row, LAST_ROW);
    let is_selecting = ui.session.is_on(&ToggleSelecting);
    for (heading, rows) in [
        (
            "Run",
            Some(if ui.session.player.generations_per_view > 1 { STEPPING_ROWS } else { RUN_ROWS }),
        ),
        ("Board", Some(BOARD_ROWS)),
        (if is_selecting { "Selection" } else { "Patterns" }, None),
        ("View", Some(VIEW_ROWS)),
    ] {
        if has_headings {
            ui.heading(&mut rect, heading);
        }
        match rows {
            Some(rows) => {
                rows.iter().for_each(|row| draw_row(ui, rect.cut_top(pitch).cut_top(height), row))
            }
            None if is_selecting => {
                let mut room = rect.cut_top(PATTERN_ROWS * (pitch + picture));
                SELECTION_ROWS
                    .iter()
                    .for_each(|row| draw_row(ui, room.cut_top(pitch).cut_top(height), row));
                if picture > 0 {
                    ui.paragraph(&mut room, SELECTION_ADVICE, theme.faint, Align::Left);
                }
            }
            None => patterns(ui, rect.cut_top(PATTERN_ROWS * (pitch + picture))),
        }
        rect.cut_top(if has_headings { theme.px(8) } else { spare.min(theme.px(32)) / 4 });
    }
}

fn patterns(ui: &mut Ui, rect: Rect) {
    let (gap, pitch) = (ui.theme.gap(), rect.height / PATTERN_ROWS);
    let slot = |index: usize| {
        Rect::new(rect.x, rect.y + index as i32 / 3 * pitch, rect.width, pitch - gap).column(
            index % 3,
            3,
            gap,
        )
    };
    for (index, (label, id)) in PATTERN_BUTTONS.into_iter().enumerate() {
        if let Some(entry) = library::get(id) {
            tile(ui, slot(index), label, entry);
        }
    }
    ui.action(slot(PATTERN_BUTTONS.len()), Show(Panel::Library));
}
