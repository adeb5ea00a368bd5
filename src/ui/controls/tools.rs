//! The tools for a pattern in hand or a selection, which show beside the board while there is one.

use crate::base::geom::Rect;
use crate::model::pattern::Turn::{Anticlockwise, Clockwise, Flip, Mirror};
use crate::session::Command;
use crate::session::Command::*;
use crate::session::editor::Blend;
use crate::session::{Panel, Session};
use crate::settings::Scheme;
use crate::ui::widgets::Ui;

const IN_HAND: &[&[Command]] = &[
    &[ToggleForecast],
    &[Turn(Anticlockwise), Turn(Clockwise), Turn(Mirror), Turn(Flip)],
    &[Age(true), Age(false)],
    &[SetBlend(Blend::Or), SetBlend(Blend::Xor), SetBlend(Blend::Copy)],
    &[Cancel],
];

/// The sidebar has the others.
const SELECTED: &[&[Command]] = &[
    &[ToggleForecast],
    &[Age(true), Age(false)],
    &[Shrink, ClearOutside],
    &[Show(Panel::Collide)],
];

/// The groups of buttons that apply now.
pub fn groups(session: &Session) -> &'static [&'static [Command]] {
    let Session { editor, panels, settings, .. } = session;
    match settings.scheme {
        _ if panels.buttons_hidden || panels.is_compact => &[],
        Scheme::Classic => &[],
        _ if editor.armed().is_some() => IN_HAND,
        _ if editor.selection().is_some() => SELECTED,
        _ => &[],
    }
}

pub fn draw(ui: &mut Ui, mut rect: Rect) {
    let (groups, gap) = (groups(ui.session), ui.theme.px(3));
    let count = groups.iter().map(|group| group.len() as i32).sum::<i32>().max(1);
    let between = 3 * gap;
    let pitch = ((rect.height - between * groups.len() as i32) / count).min(ui.theme.px(29));
    for &group in groups {
        group.iter().for_each(|command| {
            let label = (*command == Cancel).then_some("Put away");
            ui.relabelled_action(rect.cut_top(pitch).cut_top(pitch - gap), label, command.clone())
        });
        rect.cut_top(between);
    }
}
