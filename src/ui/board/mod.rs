//! The board's part of the window: the cells, and what is drawn over them.

mod seams;

use super::controls::sliders::Slider;

use super::widgets::{Target, Ui};
use crate::base::geom::{Area, Cell, Pixel, Rect};
use crate::gfx::Align;
use crate::session::Session;
use crate::view::globe::Axis;
use crate::view::sphere::Mapping;
use crate::view::{Ghosts, Painters};

fn sphere_mapping(session: &Session) -> Option<Mapping> {
    let board = session.world().topology.size().filter(|_| session.tab.viewport.shows_sphere())?;
    Some(Mapping::new(
        session.tab.viewport.camera.viewport(),
        board,
        &session.tab.viewport.look,
        &session.tab.viewport.globe,
    ))
}

/// The board's cell at `pixel`, if one is drawn there.
pub fn cell_at(session: &Session, pixel: Pixel) -> Option<Cell> {
    let camera = &session.tab.viewport.camera;
    let cell = match sphere_mapping(session) {
        Some(mapping) => mapping.pick(pixel),
        None => camera.board_cell(camera.projection().cell_at(pixel)),
    };
    cell.filter(|_| camera.viewport().contains(pixel))
}

/// The cells that the pointer crossed between two pixels, with no gaps.
pub fn cells_along(session: &Session, from: Pixel, to: Pixel) -> Vec<Cell> {
    if session.tab.viewport.shows_sphere() {
        let pixels =
            Cell::new(from.x.into(), from.y.into()).line_to(Cell::new(to.x.into(), to.y.into()));
        return pixels
            .filter_map(|at| cell_at(session, Pixel::new(at.x as i32, at.y as i32)))
            .collect();
    }
    let (projection, view) =
        (session.tab.viewport.camera.projection(), session.tab.viewport.camera.cells_in_view());
    let places = projection.place_at(from).line_to(projection.place_at(to));
    let shown = places.map(|place| projection.cell_of(place));
    shown
        .filter(|&cell| view.contains(cell))
        .filter_map(|cell| session.tab.viewport.camera.reached_cell(cell))
        .collect()
}

/// The cell at the keyboard's cursor, or else under the pointer. There is none while a panel is open.
pub fn pointed_cell(ui: &Ui) -> Option<Cell> {
    let pointed = ui.pointer.and_then(|pointer| cell_at(ui.session, pointer));
    ui.session.editor.cursor.keyed().or(pointed).filter(|_| ui.session.panels.open.is_none())
}

pub fn draw(ui: &mut Ui, place: Rect, sliders: &Option<[Slider; 3]>, painters: &mut Painters) {
    let session = ui.session;
    // While the pointer is on a button such as Turn, the pattern waits where it can be seen.
    let is_waiting = ui.pointer.is_some() && session.panels.open.is_none();
    let in_hand = pointed_cell(ui)
        .or_else(|| is_waiting.then(|| session.tab.viewport.middle_cell()))
        .map(|cell| {
            session.world().topology.wrap(&session.editor.armed_at(cell, &session.world().rule))
        })
        .unwrap_or_default();
    let forecast = session.watches.forecast.as_ref().and_then(|watch| watch.forecast.found());
    let mut ghosts =
        Ghosts { in_hand, foreseen: forecast.map(|it| it.result.clone()).unwrap_or_default() };
    let (tracked, mut look) = (session.tab.timeline.present(), session.tab.viewport.look);
    if session.tab.viewport.shows_counts() {
        // Explain shows coming births and deaths in the colours that otherwise show past ones, so highlights
        // and trails are switched off.
        look.highlights = Default::default();
        look.trails = Default::default();
    }
    let look = &look;
    if let Some(mapping) = sphere_mapping(session) {
        // A frame cannot be drawn round a cell of the ball, so there the cursor is shown as a one-cell
        // pattern in hand.
        if ghosts.in_hand.is_empty() {
            ghosts.in_hand = session.editor.cursor.keyed().into_iter().collect();
        }
        let simd = session.settings.resources.simd;
        ui.canvas.clipped(place, |canvas| {
            painters.sphere.paint(canvas, &mapping, tracked, look, &ghosts, simd)
        });
    } else {
        if !session.tab.viewport.camera.projection().is_hexagonal {
            ui.canvas.outline(
                session.tab.viewport.camera.board_rect().inset(-1, -1),
                1,
                ui.theme.line,
            );
        }
        ui.canvas.clipped(place, |canvas| {
            painters.flat.paint(canvas, tracked, look, &session.tab.viewport.camera, &ghosts)
        });
        if !session.panels.hides_labels {
            let (labels, camera) = (&session.tab.reading.labels, &session.tab.viewport.camera);
            ui.canvas.clipped(place, |canvas| {
                labels.paint(canvas, ui.font, session.world(), look, camera)
            });
        }
        seams::draw(ui);
        selection(ui);
        cursor(ui);
    }
    sliders.iter().flatten().for_each(|slider| draw_slider(ui, slider));
}

fn draw_slider(ui: &mut Ui, slider: &Slider) {
    let (theme, thickness) = (ui.theme, slider.rect.width.min(slider.rect.height));
    let offset = (ui.session.tab.viewport.globe.spins[slider.axis as usize]
        * f64::from(slider.reach()))
    .round() as i32;
    let middle = slider.rect.centred(thickness, thickness);
    let (knob, notch) = match slider.axis {
        Axis::Y => (Rect { x: middle.x + offset, ..middle }, middle.centred(2, thickness / 2)),
        _ => (Rect { y: middle.y + offset, ..middle }, middle.centred(thickness / 2, 2)),
    };
    ui.canvas.fill_rounded(slider.rect, thickness, theme.button);
    ui.canvas.fill(notch, theme.button.ink_with_contrast(3.0));
    let knob_colour = theme.button.ink_with_contrast(8.0);
    ui.canvas.fill_rounded(knob, thickness, knob_colour);
    let name = ["x", "y", "z"][slider.axis as usize];
    ui.text(
        Rect { y: knob.y - 1, ..knob },
        name,
        theme.heading.coloured(knob_colour.ink()),
        Align::Centre,
    );
    let hint = format!("Spin about {name}. Drag to the ball to halt it, or to a corner to reset");
    ui.hotspot(slider.rect, &format!("Slider {name}"), hint, Target::Slider(*slider));
}

/// Every place where `area` shows on the *sheet*, the flat surface that the camera looks at. There may be
/// several, as an area can cross joined edges, and the sheet can hold several copies of the board.
fn copies_of(session: &Session, area: Area) -> Vec<Area> {
    let copies = session.tab.viewport.camera.copies_in_view();
    let charts = session.world().topology.charts(area);
    let on_board = charts.iter().map(|chart| chart.area_on_board(area));
    let mut areas: Vec<_> =
        on_board.flat_map(|area| copies.iter().map(move |&by| area.moved(by))).collect();
    areas.sort_unstable_by_key(|area| area.corner());
    areas.dedup();
    areas
}

/// The rectangles of the window in which an area of the board shows.
pub fn rects_of(session: &Session, area: Area) -> Vec<Rect> {
    let projection = session.tab.viewport.camera.projection();
    copies_of(session, area).into_iter().map(|area| projection.rect_of(area)).collect()
}

fn selection(ui: &mut Ui) {
    let (session, camera) = (ui.session, &ui.session.tab.viewport.camera);
    let Some(selection) = session.editor.selection() else { return };
    let colour = session.tab.viewport.look.palette.dead.ink_with_contrast(9.0);
    let on_sheet =
        copies_of(session, selection.area).into_iter().filter_map(|it| it.overlap(camera.sheet()));
    ui.canvas.clipped(camera.viewport(), |canvas| {
        for area in on_sheet {
            let rect = camera.projection().rect_of(area);
            let shown = canvas.visible(rect.inset(-camera.zoom.grain(), 0));
            for y in shown.y..shown.bottom() {
                let mut line = camera.projection().line_of(area, y);
                let is_end = y == rect.y || y == rect.bottom() - 1;
                canvas.fill(line.cut_left(if is_end { line.width } else { 1 }), colour);
                canvas.fill(line.cut_right(1), colour);
                canvas.tint(line, colour, 36);
            }
        }
    });
}

fn cursor(ui: &mut Ui) {
    let (session, thickness) = (ui.session, ui.theme.px(2));
    let Some(cell) = session.editor.cursor.keyed() else { return };
    let colour = session.tab.viewport.look.palette.dead.ink();
    ui.canvas.clipped(session.tab.viewport.camera.viewport(), |canvas| {
        for rect in rects_of(session, Area::new(cell, 1, 1)) {
            canvas.outline(rect.inset(-thickness, -thickness), thickness, colour);
        }
    });
}
