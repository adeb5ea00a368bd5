//! The row of tabs above the board.

use crate::base::geom::Rect;
use crate::gfx::Align;
use crate::session::Command;
use crate::ui::widgets::Ui;

/// The least and the greatest width of a tab, in points.
const WIDTHS: std::ops::RangeInclusive<i32> = 84..=190;

pub fn draw(ui: &mut Ui, mut row: Rect) {
    let (theme, gap, session) = (ui.theme, ui.theme.px(3), ui.session);
    if row.is_empty() {
        return;
    }
    let (count, place, square) = (session.tabs.open.len() + 1, session.tabs.place, row.height);
    ui.relabelled_action(row.cut_right(square + gap).cut_right(square), Some("+"), Command::NewTab);
    // Where they do not all fit, those round the one in view are shown.
    if count as i32 * theme.px(*WIDTHS.start()) > row.width {
        ui.relabelled_action(
            row.cut_right(square + gap).cut_right(square),
            Some("›"),
            Command::CycleTab(true),
        );
        ui.relabelled_action(
            row.cut_right(square + gap).cut_right(square),
            Some("‹"),
            Command::CycleTab(false),
        );
    }
    let shown = ((row.width / theme.px(*WIDTHS.start())) as usize).clamp(1, count);
    let (first, pitch) = (
        (place / shown * shown).min(count - shown),
        (row.width / shown as i32).min(theme.px(*WIDTHS.end())),
    );
    for (index, tab) in session.tabs.with(&session.tab).enumerate().skip(first).take(shown) {
        let (mut face, name) =
            (row.cut_left(pitch).cut_left(pitch - gap), tab.name().unwrap_or("Untitled".into()));
        let is_unsaved = tab.timeline.unsaved().is_some();
        let hint = format!("{name}{}", if is_unsaved { ", with unsaved edits" } else { "" });
        let ink =
            ui.button_face(face, &format!("Tab {}", index + 1), hint, Command::ShowTab(index));
        ui.cross(
            face.cut_right(square),
            &format!("Close tab {}", index + 1),
            ink,
            Command::CloseTab(Some(index)),
        );
        face.cut_left(theme.px(8));
        if is_unsaved {
            let dot =
                face.cut_left(theme.px(11)).cut_left(theme.px(6)).centred(theme.px(6), theme.px(6));
            ui.canvas.fill_rounded(dot, dot.width, ink);
        }
        ui.text(face, &name, theme.text.coloured(ink), Align::Left);
    }
}
