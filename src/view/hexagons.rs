//! Draws the shades of a view as hexagons.

use super::camera::Camera;
use super::look::Look;
use super::shades::{self, Shades, grid_line};
use crate::base::geom::{Area, Cell, Pixel, Rect};
use crate::gfx::Canvas;

/// A pixel near the top left of the view: its place, and whether it is on that place's edge.
struct Sample {
    column: i32,
    row: i32,
    is_edge: bool,
}

/// Paints `rect` with hexagons. Their outlines repeat every column and every second row, so the projection
/// is asked only about the pixels of one such repeat. `shades` must cover the places in `rect`.
pub fn blit(canvas: &mut Canvas, rect: Rect, shades: &Shades, look: &Look, camera: &Camera) {
    let projection = camera.projection();
    let (grain, places) = (projection.zoom.grain(), projection.places_in(rect));
    let sample = |x: i32, y: i32| {
        let at = |dx, dy| projection.place_at(Pixel::new(rect.x + x + dx, rect.y + y + dy));
        let Cell { x: column, y: row } = at(0, 0) - places.corner();
        let is_edge = at(1, 0) != at(0, 0) || at(0, 1) != at(0, 0);
        Sample { column: column as i32, row: row as i32, is_edge }
    };
    let samples: Vec<Vec<_>> =
        (0..2 * grain).map(|y| (0..grain).map(|x| sample(x, y)).collect()).collect();

    let (sheet, shrink) = (camera.sheet(), projection.zoom.shrink());
    let first = Cell::new(sheet.x >> shrink, sheet.y >> shrink);
    let last = Cell::new((sheet.right() - 1) >> shrink, (sheet.bottom() - 1) >> shrink);
    let Some(own) = Area::spanning(first, last).overlap(places) else { return };
    let own = own.moved(-places.corner());
    let on_board = Rect::new(own.x as i32, own.y as i32, own.width as i32, own.height as i32);

    let (colours, line) = (shades::colours(look), grid_line(look, grain));
    let (shades, width) = shades.all();
    for (y, pixels) in canvas.rows(rect) {
        let (laps, down) = ((y - rect.y) / (2 * grain), (y - rect.y) % (2 * grain));
        for (across, pixels) in (laps..).zip(pixels.chunks_mut(grain as usize)) {
            for (pixel, sample) in pixels.iter_mut().zip(&samples[down as usize]) {
                let place = Pixel::new(sample.column + across, sample.row + 2 * laps);
                if on_board.contains(place) {
                    let shade = shades[place.y as usize * width + place.x as usize];
                    *pixel =
                        line.filter(|_| sample.is_edge).unwrap_or(colours[usize::from(shade)]).0;
                }
            }
        }
    }
}
