//! The board's part of the window: the cells, and what is drawn over them.

use super::layout::Layout;
use super::widgets::Ui;
use crate::geom::{Cell, Pixel};
use crate::gfx::Align;
use crate::session::{Session, Tool};
use crate::settings::Scheme;
use crate::view::flat;

/// The board's cell at `pixel`, if one is drawn there.
pub fn cell_at(session: &Session, pixel: Pixel) -> Option<Cell> {
    let on_board = session.camera.board_rect(session.world().topology).contains(pixel);
    on_board.then(|| session.camera.projection().cell_at(pixel))
}

/// The cells that the pointer crossed between two pixels, with no gaps.
pub fn cells_along(session: &Session, from: Pixel, to: Pixel) -> Vec<Cell> {
    let (projection, view) = (session.camera.projection(), session.camera.view());
    let (shrink, board) = (projection.zoom.shrink(), session.world().topology.area());
    let places = projection.place_at(from).line_to(projection.place_at(to));
    let cells = places.map(|place| Cell::new(place.x << shrink, place.y << shrink));
    cells.filter(|&cell| view.contains(cell) && board.contains(cell)).collect()
}

pub fn pointed_cell(ui: &Ui) -> Option<Cell> {
    cell_at(ui.session, ui.pointer.filter(|_| ui.session.panel.is_none())?)
}

pub fn draw(ui: &mut Ui, layout: &Layout) {
    let session = ui.session;
    let ghost = pointed_cell(ui).map(|cell| session.ghost(cell)).unwrap_or_default();
    let frame = session.camera.board_rect(session.world().topology).inset(-1, -1);
    ui.canvas.outline(frame, 1, ui.theme.line);
    ui.canvas.clipped(layout.board, |canvas| {
        flat::paint(canvas, &session.scene, &session.settings.look, &session.camera, &ghost)
    });
    invite(ui);
}

/// An empty board says how to begin.
fn invite(ui: &mut Ui) {
    let (session, theme) = (ui.session, ui.theme);
    let is_new = session.world().cells.is_empty()
        && session.world().generation == 0
        && session.scene.removed.is_empty();
    if !is_new || !matches!(session.tool, Tool::Draw) {
        return;
    }
    let advice = match session.settings.scheme {
        Scheme::Classic => return,
        _ => "Click or drag to draw cells, pick a pattern, or press Random. Then press Start.",
    };
    let room =
        session.camera.board_rect(session.world().topology).inset(theme.margin(), theme.margin());
    let padding = theme.margin();
    let (width, height) =
        ui.measure(advice, theme.faint, room.width.min(theme.px(330)) - 2 * padding);
    let (width, height) = (width + 2 * padding, height + theme.title.line_height() + 2 * padding);
    if width > room.width || height > room.height {
        return;
    }
    let card = room.centred(width, height);
    ui.card(card, theme.card);
    let mut inside = card.inset(padding, padding);
    ui.text(
        inside.cut_top(theme.title.line_height()),
        "An empty world",
        theme.title,
        Align::Centre,
    );
    ui.paragraph(&mut inside, advice, theme.faint, Align::Centre);
}
