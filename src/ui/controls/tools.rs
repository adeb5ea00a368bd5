//! The tools for a pattern in hand or a selection, which show beside the board while there is one.

use crate::base::geom::Rect;
use crate::model::pattern::Turn::{Anticlockwise, Clockwise, Flip, Mirror};
use crate::session::Command;
use crate::session::Command::*;
use crate::session::Session;
use crate::session::editor::Blend;
use crate::session::gallery::Search;
use crate::settings::{Face, Scheme};
use crate::ui::widgets::Ui;

const TURNS: &[Command] = &[Turn(Anticlockwise), Turn(Clockwise), Turn(Mirror), Turn(Flip)];
const PHASES: &[Command] = &[Age(true), Age(false)];

const FIRST_FACE: &[&[Command]] = &[&[Turn(Clockwise), Turn(Mirror), Turn(Flip)], &[Cancel]];
const IN_HAND: &[&[Command]] = &[
    TURNS,
    PHASES,
    &[ToggleForecast, NextPlace, Press],
    &[SetBlend(Blend::Or), SetBlend(Blend::Xor), SetBlend(Blend::Copy)],
    &[Cancel],
];
const SELECTED: &[&[Command]] = &[
    TURNS,
    PHASES,
    &[
        ToggleForecast,
        Command::Search(Search::Collide),
        Command::Search(Search::Catalysts),
        Command::Search(Search::Synthesis),
        Command::Search(Search::Complete),
        Command::Search(Search::Parent(1)),
    ],
    &[Cut, Delete, Shrink, ClearOutside, FitSelection],
];

/// The width of the column of tools, in points. On the first face it is narrow enough to fit beside the
/// default board, which then need not move.
pub fn width(session: &Session) -> i32 {
    if session.panels.face == Face::First { 64 } else { 100 }
}

/// The groups of buttons that apply now.
pub fn groups(session: &Session) -> &'static [&'static [Command]] {
    let Session { editor, panels, settings, .. } = session;
    match settings.scheme {
        _ if panels.buttons_hidden || panels.is_compact => &[],
        Scheme::Classic => &[],
        _ if panels.face == Face::First
            && (editor.armed().is_some() || editor.selection().is_some()) =>
        {
            FIRST_FACE
        }
        _ if editor.armed().is_some() => IN_HAND,
        _ if editor.selection().is_some() => SELECTED,
        _ => &[],
    }
}

pub fn draw(ui: &mut Ui, mut rect: Rect) {
    let (groups, gap) = (groups(ui.session), ui.theme.px(3));
    let count = groups.iter().map(|group| group.len() as i32).sum::<i32>().max(1);
    let between = if ui.theme.cramped { gap } else { 3 * gap };
    let pitch = ((rect.height - between * groups.len() as i32) / count).min(ui.theme.px(33));
    for &group in groups {
        group.iter().for_each(|command| {
            let label = match command {
                Cancel => Some("Put away"),
                Press => Some("Drop"),
                Turn(Clockwise) if ui.session.panels.face == Face::First => Some("Turn"),
                _ => None,
            };
            ui.relabelled_action(rect.cut_top(pitch).cut_top(pitch - gap), label, command.clone())
        });
        rect.cut_top(between);
    }
}
