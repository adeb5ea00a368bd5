//! The board's part of the window: the cells, and what is drawn over them.

use super::layout::Layout;
use super::widgets::Ui;
use crate::geom::{Area, Cell, Pixel, Rect};
use crate::gfx::Align;
use crate::session::{Session, Tool};
use crate::settings::Scheme;
use crate::view::Views;
use crate::view::sphere::Mapping;

fn sphere_mapping(session: &Session) -> Option<Mapping> {
    let board = session.world().topology.size().filter(|_| session.shows_sphere())?;
    Some(Mapping::new(session.camera.viewport(), board, &session.settings.look, &session.globe))
}

/// The board's cell at `pixel`, if one is drawn there.
pub fn cell_at(session: &Session, pixel: Pixel) -> Option<Cell> {
    let camera = &session.camera;
    let cell = match sphere_mapping(session) {
        Some(mapping) => mapping.pick(pixel),
        None => camera.board_cell(camera.projection().cell_at(pixel)),
    };
    cell.filter(|_| camera.viewport().contains(pixel))
}

/// The cells that the pointer crossed between two pixels, with no gaps.
pub fn cells_along(session: &Session, from: Pixel, to: Pixel) -> Vec<Cell> {
    if session.shows_sphere() {
        let pixels =
            Cell::new(from.x.into(), from.y.into()).line_to(Cell::new(to.x.into(), to.y.into()));
        return pixels
            .filter_map(|at| cell_at(session, Pixel::new(at.x as i32, at.y as i32)))
            .collect();
    }
    let (projection, view) = (session.camera.projection(), session.camera.view());
    let shrink = projection.zoom.shrink();
    let places = projection.place_at(from).line_to(projection.place_at(to));
    let shown = places.map(|place| Cell::new(place.x << shrink, place.y << shrink));
    shown
        .filter(|&cell| view.contains(cell))
        .filter_map(|cell| session.camera.board_cell(cell))
        .collect()
}

pub fn pointed_cell(ui: &Ui) -> Option<Cell> {
    cell_at(ui.session, ui.pointer.filter(|_| ui.session.panel.is_none())?)
}

pub fn draw(ui: &mut Ui, layout: &Layout, views: &mut Views) {
    let session = ui.session;
    let ghost = pointed_cell(ui).map(|cell| session.ghost(cell)).unwrap_or_default();
    let (scene, mut look) = (&session.scene, session.settings.look);
    if session.shows_counts() {
        // Explain uses the marks' colours for what is about to happen, so the past is left out.
        (look.marks, look.history) = Default::default();
    }
    let look = &look;
    if let Some(mapping) = sphere_mapping(session) {
        let simd = session.settings.resources.simd;
        ui.canvas.clipped(layout.board, |canvas| {
            views.sphere.paint(canvas, &mapping, scene, look, &ghost, simd)
        });
    } else {
        ui.canvas.outline(session.camera.board_rect().inset(-1, -1), 1, ui.theme.line);
        ui.canvas.clipped(layout.board, |canvas| {
            views.flat.paint(canvas, scene, look, &session.camera, &ghost)
        });
        selection(ui);
    }
    layout.sliders.iter().flatten().for_each(|slider| slider.draw(ui));
}

/// Each place in the window where an area of the board shows: a torus may have several.
pub fn rects_of(session: &Session, area: Area) -> Vec<Rect> {
    let (camera, topology) = (&session.camera, session.world().topology);
    let copies = camera.copies_in_view();
    let mut moves: Vec<_> = topology
        .unwrappings(area)
        .flat_map(|lap| copies.iter().map(move |&copy| copy - lap))
        .collect();
    moves.sort_unstable();
    moves.dedup();
    moves.into_iter().map(|by| camera.projection().rect_of(area.moved(by))).collect()
}

fn selection(ui: &mut Ui) {
    let (session, palette) = (ui.session, ui.session.settings.look.palette);
    let Some(selection) = session.selection() else { return };
    let colour = palette.dead.ink_with_contrast(9.0);
    ui.canvas.clipped(session.camera.board_rect(), |canvas| {
        for rect in rects_of(session, selection.area) {
            canvas.tint(rect, colour, 36);
            canvas.outline(rect, 1, colour);
        }
    });
}

/// A heading and some advice, for a board with nothing to see.
fn guidance(session: &Session) -> Option<(&'static str, &'static str)> {
    /// Looking for more cells than this in every frame would be slow, and some are sure to show.
    const FEW: u128 = 10_000;
    let world = session.world();
    if !matches!(session.tool, Tool::Draw) || session.settings.scheme == Scheme::Classic {
        return None;
    }
    match world.cells.population() {
        0 if world.generation == 0 && session.scene.removed.is_empty() => Some((
            "An empty world",
            "Click to draw cells, pick or paste a pattern, or press Random. Then press Start.",
        )),
        1..FEW
            if !session.shows_sphere()
                && session.bounds_within(session.camera.view()).is_none() =>
        {
            Some((
                "Nothing in view",
                "The live cells are somewhere else. Press Fit, or Home, to find them.",
            ))
        }
        _ => None,
    }
}

pub fn invite(ui: &mut Ui) {
    let (session, theme) = (ui.session, ui.theme);
    let Some((heading, advice)) = guidance(session) else { return };
    let mut room = session.camera.viewport().inset(theme.margin(), theme.margin());
    let padding = theme.margin();
    let (width, height) =
        ui.measure(advice, theme.faint, room.width.min(theme.px(330)) - 2 * padding);
    let (width, height) = (width + 2 * padding, height + theme.title.line_height() + 2 * padding);
    if width > room.width || height > room.height {
        return;
    }
    // With Explain on, the middle is where the first cells will be drawn.
    let card = if session.explains { room.cut_top(height) } else { room }.centred(width, height);
    ui.card(card, theme.card);
    let mut inside = card.inset(padding, padding);
    ui.text(inside.cut_top(theme.title.line_height()), heading, theme.title, Align::Centre);
    ui.paragraph(&mut inside, advice, theme.faint, Align::Centre);
}
