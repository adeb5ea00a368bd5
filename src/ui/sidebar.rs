//! The buttons beside the board.

use super::actions;
use super::layout::Layout;
use super::widgets::Ui;
use crate::geom::Rect;
use crate::library;
use crate::session::Command::{self, *};
use crate::session::Panel;
use crate::settings::Scheme;
use crate::view::flat;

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

const RUN_ROWS: &[&[Command]] = &[&[Start, Stop, Next], &[Reset, Slower, Faster]];
const BOARD_ROWS: &[&[Command]] = &[&[Clear, Random]];
const VIEW_ROWS: &[&[Command]] = &[&[Fit, CycleHistory]];
const LAST_ROW: &[Command] = &[Show(Panel::Help), Quit];
const PATTERN_ROWS: i32 = 3;

pub fn draw(ui: &mut Ui, layout: &Layout) {
    if layout.buttons.is_empty() {
        return;
    }
    // While a panel is open, the buttons behind it do not light up.
    let pointer = ui.pointer;
    ui.pointer = pointer.filter(|_| ui.session.panel.is_none());
    match ui.session.settings.scheme {
        Scheme::Classic => classic(ui, layout.buttons),
        Scheme::Standard => full(ui, layout.buttons),
    }
    ui.pointer = pointer;
}

fn classic(ui: &mut Ui, mut rect: Rect) {
    let height = ui.theme.px(36);
    if ui.session.settings.running {
        ui.action(rect.cut_top(height), Stop);
    } else {
        let hint = actions::for_command(&Start).map(actions::Action::hint).unwrap_or_default();
        ui.button(rect.cut_top(height), "Go", hint, Start);
    }
    ui.action(rect.cut_bottom(height), Quit);
}

/// As room runs short the pictures go first, then the headings, and then the rows get lower.
fn full(ui: &mut Ui, mut rect: Rect) {
    let theme = ui.theme;
    let rows = (RUN_ROWS.len() + BOARD_ROWS.len() + VIEW_ROWS.len()) as i32 + PATTERN_ROWS + 1;
    let pitch = (theme.button_height() + theme.gap()).min((rect.height + theme.gap()) / rows);
    let (headings, picture) = (4 * theme.px(32), theme.px(36));
    let spare = rect.height + theme.gap() - rows * pitch;
    let has_headings = spare >= headings;
    let picture = if spare >= headings + PATTERN_ROWS * picture { picture } else { 0 };
    let height = pitch - theme.gap();

    ui.actions(rect.cut_bottom(height), LAST_ROW);
    for (heading, rows) in [
        ("Run", Some(RUN_ROWS)),
        ("Board", Some(BOARD_ROWS)),
        ("Patterns", None),
        ("View", Some(VIEW_ROWS)),
    ] {
        if has_headings {
            ui.heading(&mut rect, heading);
        }
        match rows {
            Some(rows) => {
                rows.iter().for_each(|row| ui.actions(rect.cut_top(pitch).cut_top(height), row))
            }
            None => patterns(ui, rect.cut_top(PATTERN_ROWS * (pitch + picture)), picture),
        }
        rect.cut_top(if has_headings { theme.px(10) } else { spare.min(theme.px(32)) / 4 });
    }
}

fn patterns(ui: &mut Ui, rect: Rect, picture: i32) {
    let (gap, pitch) = (ui.theme.gap(), rect.height / PATTERN_ROWS);
    let slot = |index: usize| {
        Rect::new(rect.x, rect.y + index as i32 / 3 * pitch, rect.width, pitch - gap).column(
            index % 3,
            3,
            gap,
        )
    };
    for (index, (label, id)) in PATTERN_BUTTONS.into_iter().enumerate() {
        let Some(entry) = library::find(id) else { continue };
        let mut face = slot(index);
        let ink = ui.button_face(
            face,
            label,
            format!("{}: pick it up, then click the board", entry.name()),
            Arm(id),
        );
        if picture > 0 {
            let frame = face.cut_top(picture + gap).inset(gap, 0).cut_bottom(picture);
            let tone = if ui.session.is_on(&Arm(id)) { ink } else { ui.theme.accent };
            flat::thumbnail(ui.canvas, frame, &entry.document.world.cells, tone, ui.theme.px(6));
            face.cut_bottom(gap / 3);
        }
        ui.label(face, label, ink);
    }
}
