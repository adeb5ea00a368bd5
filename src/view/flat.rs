//! The flat view: cells of one grain, as squares or as hexagons.

use super::camera::Camera;
use super::hexagons;
use super::look::{Look, Trails};
use super::projection::{Projection, Zoom};
use super::shades::{self, Ghosts, Shades, grid_line};
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell, Pixel, Rect};
use crate::engine::tracked::TrackedWorld;
use crate::gfx::Canvas;
use crate::model::pattern::{Pattern, State};
use crate::model::rule::Rule;

/// Paints flat boards. Zoomed out, shading may read millions of cells, so the last result is kept.
#[derive(Default)]
pub struct Flat {
    zoomed_out: Option<(Pattern, Vantage, Shades)>,
}

/// What the kept shades depend on besides the cells: the places in view, how far the view is zoomed
/// out, where each copy of the board is, and the kind of trails.
type Vantage = (Area, u32, Vec<Cell>, Trails, Rule);

impl Flat {
    /// Paints the part of the board that `camera` sees, and leaves the rest of its viewport alone.
    pub fn paint(
        &mut self,
        canvas: &mut Canvas,
        tracked: &TrackedWorld,
        look: &Look,
        camera: &Camera,
        ghosts: &Ghosts,
    ) {
        let projection = camera.projection();
        // The tips of hexagons reach beyond their rows.
        let tips = if projection.is_hexagonal { projection.zoom.grain() / 6 + 1 } else { 0 };
        let rect = canvas.visible(camera.board_rect().inset(0, -tips).overlap(camera.viewport()));
        if rect.is_empty() {
            return;
        }
        let places = projection.places_in(rect);
        let vantage = (
            places,
            projection.zoom.shrink(),
            camera.copies_in_view(),
            look.trails,
            tracked.world.rule,
        );
        let mut shades = self.shade(tracked, look, &vantage);
        vantage.2.into_iter().for_each(|offset| shades.add_ghosts(ghosts, offset));
        if projection.is_hexagonal {
            hexagons::blit(canvas, rect, &shades, look, camera);
        } else {
            blit(canvas, rect, &shades, look, &projection);
        }
    }

    fn shade(&mut self, tracked: &TrackedWorld, look: &Look, vantage: &Vantage) -> Shades {
        if let Some((cells, known, shades)) = &self.zoomed_out
            && cells.is_clone_of(&tracked.world.cells)
            && known == vantage
        {
            return shades.clone();
        }
        let (places, shrink, copies, ..) = vantage;
        let mut shades = Shades::new(*places, *shrink);
        copies.iter().for_each(|&offset| shades.add_world(tracked, look, offset));
        // Shades are kept only when zoomed out. Closer in they also show the past and highlights,
        // which can change while the cells do not.
        self.zoomed_out =
            (*shrink > 0).then(|| (tracked.world.cells.clone(), vantage.clone(), shades.clone()));
        shades
    }
}

/// Each row of places becomes one row of pixels, which is then copied down the grain.
fn blit(canvas: &mut Canvas, rect: Rect, shades: &Shades, look: &Look, projection: &Projection) {
    let colours = shades::colours(look).map(|colour| colour.0);
    let grain = projection.zoom.grain();
    let (lined, line) = grid_line(look, grain).map_or((false, 0), |line| (true, line.0));
    let hidden = projection.within_place(Pixel::new(rect.x, rect.y));
    let mut pixels = vec![0; shades.row(0).len() * grain as usize];
    let mut expanded = None;
    for (y, row) in canvas.rows(rect) {
        let down = y - rect.y + hidden.y;
        if lined && down % grain == grain - 1 {
            row.fill(line);
            continue;
        }
        let source = shades.row((down / grain) as usize);
        if grain == 1 {
            row.iter_mut()
                .zip(source)
                .for_each(|(pixel, &shade)| *pixel = colours[usize::from(shade) % shades::SHADES]);
            continue;
        }
        if expanded.replace(down / grain) != Some(down / grain) {
            for (cell, &shade) in pixels.chunks_exact_mut(grain as usize).zip(source) {
                cell.fill(colours[usize::from(shade)]);
                if lined {
                    cell[grain as usize - 1] = line;
                }
            }
        }
        row.copy_from_slice(&pixels[hidden.x as usize..][..row.len()]);
    }
}

/// Draws `cells` as large as they fit in `rect`, up to `largest_grain`, over what is there. If
/// several cells must share a pixel, all of them get the colour of state 1.
pub fn thumbnail(
    canvas: &mut Canvas,
    rect: Rect,
    cells: &Pattern,
    colour_of: impl Fn(State) -> Colour,
    largest_grain: i32,
) {
    let Some(bounds) = cells.bounds().filter(|_| !canvas.visible(rect).is_empty()) else { return };
    let zoom = Zoom::fitting(bounds, rect);
    let (grain, shrink) = (zoom.grain().min(largest_grain), zoom.shrink());
    let across = |cells| shades::places_across(cells, shrink);
    let places = Area::new(Cell::default(), across(bounds.width), across(bounds.height));
    let mut shades = Shades::new(places, shrink);
    shades.add_any(&cells.moved(-bounds.corner()), |_| shades::LIVE);
    let frame = rect.centred(places.width as i32 * grain, places.height as i32 * grain);
    let side = grain - i32::from(grain >= 4);
    for y in 0..places.height as i32 {
        for (x, _) in (0..).zip(shades.row(y as usize)).filter(|&(_, &shade)| shade != shades::DEAD)
        {
            let state = if shrink > 0 {
                1
            } else {
                cells.state_at(bounds.corner() + Cell::new(x.into(), y.into()))
            };
            canvas.fill(
                Rect::new(frame.x + x * grain, frame.y + y * grain, side, side),
                colour_of(state),
            );
        }
    }
}
