//! The card that says what to do when the board shows nothing.

use crate::gfx::Align;
use crate::session::{Session, Tool};
use crate::settings::Scheme;
use crate::ui::widgets::Ui;

/// A heading and some advice.
fn guidance(session: &Session) -> Option<(&'static str, &'static str)> {
    /// With this many cells or more, some are taken to be in view, as checking in every frame would be slow.
    const FEW: u128 = 10_000;
    let world = session.world();
    let is_busy = !matches!(session.editor.tool, Tool::Draw | Tool::Hand)
        || session.editor.cursor.keyed().is_some()
        || session.tab.reading.task.is_some();
    if is_busy || session.settings.scheme == Scheme::Classic {
        return None;
    }
    match world.cells.population() {
        0 if world.generation == 0 && session.tab.timeline.present().removed.is_empty() => Some((
            "An empty world",
            "Click to draw cells, pick a pattern, or press Random. Then press Start. New to Life? Press Learn for a short course.",
        )),
        1..FEW
            if !session.tab.viewport.shows_sphere()
                && session
                    .tab
                    .viewport
                    .bounds_within(
                        &session.world().cells,
                        session.tab.viewport.camera.cells_in_view(),
                    )
                    .is_none() =>
        {
            Some((
                "Nothing in view",
                "The live cells are somewhere else. Press Fit, or Home, to find them.",
            ))
        }
        _ => None,
    }
}

pub fn draw(ui: &mut Ui) {
    let (session, theme) = (ui.session, ui.theme);
    let Some((heading, advice)) = guidance(session) else { return };
    let mut room = session.tab.viewport.camera.viewport().inset(theme.margin(), theme.margin());
    let padding = theme.margin();
    let (width, height) =
        ui.measure(advice, theme.faint, room.width.min(theme.px(330)) - 2 * padding);
    let (width, height) = (width + 2 * padding, height + theme.title.line_height() + 2 * padding);
    if width > room.width || height > room.height {
        return;
    }
    // With Explain on, the card goes at the top, to keep clear of the middle, where the first cells will be
    // drawn.
    let card = if session.tab.viewport.explains { room.cut_top(height) } else { room }
        .centred(width, height);
    ui.card(card, theme.card);
    let mut inside = card.inset(padding, padding);
    ui.text(inside.cut_top(theme.title.line_height()), heading, theme.title, Align::Centre);
    ui.paragraph(&mut inside, advice, theme.faint, Align::Centre);
}
