//! The Find panel: every action in the table, named rule and library pattern, narrowed by typing.

use super::{PanelState, frame, scrolled};
use crate::base::geom::Rect;
use crate::gfx::{Align, Style};
use crate::session::{Command, Session};
use crate::ui::input::actions::{self, Action};
use crate::ui::widgets::Ui;

/// The action that Enter picks: the best match for the typed text that is allowed now.
pub fn best_match(session: &Session) -> Option<&'static Action> {
    let search = Some(session.panels.typed.trim()).filter(|search| !search.is_empty())?;
    actions::matching(search).into_iter().find(|action| session.allows(&action.command))
}

pub fn choice(action: &Action) -> Command {
    Command::Choose(action.command.clone().into())
}

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, pitch) = (ui.theme, ui.theme.px(30));
    let mut inside = frame(ui, body, "Find an action", "Done", (660, 520));
    state.field.draw(ui, &mut inside, "Type what you want to do, and press Enter");
    let found = actions::matching(&ui.session.panels.typed);
    if found.is_empty() {
        ui.text(inside, "No action matches that", theme.faint, Align::Centre);
    }
    if ui.focus.is_none() {
        ui.focus = best_match(ui.session).map(|action| action.label.into());
    }
    scrolled(ui, inside, found.len() as i32 * pitch, state, |ui, mut page| {
        for action in found {
            let row = page.cut_top(pitch).cut_top(pitch - theme.px(2));
            let ink = ui.button_face(row, action.label, String::new(), choice(action));
            let (mut line, style) = (row.inset(theme.px(10), 0), theme.text.coloured(ink));
            let key = action.keys.first().map(ToString::to_string).unwrap_or_default();
            let key_width = ui.font.width(&key, style) + theme.gap();
            ui.text(line.cut_right(key_width), &key, style, Align::Right);
            ui.inline(&mut line, action.label, Style { bold: true, ..style });
            ui.text(
                line,
                &format!(" {}", action.does),
                style.coloured(ink.mix(theme.button, 60)),
                Align::Left,
            );
        }
    });
}
