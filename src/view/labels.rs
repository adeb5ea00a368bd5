//! The labels and arrows of a pattern's script, drawn over its cells.

use super::camera::Camera;
use super::look::Look;
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell, Coord, Pixel, Rect};
use crate::format::Notes;
use crate::format::script::{Marking, Script, Shape};
use crate::gfx::{Align, Canvas, Font, Style};
use crate::model::world::World;

/// In pixels. Smaller text could not be read, and larger would hide the cells.
const TEXT_SIZES: std::ops::RangeInclusive<f64> = 9.0..=96.0;
/// A marking is hidden once zooming has made it more than this many times larger or smaller than
/// its stated size.
const ZOOM_RANGE: f64 = 6.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    pub script: Script,
    moved_by: Cell,
}

impl Labels {
    pub fn of(notes: &Notes) -> Self {
        Self {
            script: Script::read(&notes.comments, |name| name.parse().ok()),
            moved_by: notes.moved_by,
        }
    }

    /// Each marking that shows in this generation, with the cell that it starts at.
    fn placed(&self, world: &World) -> impl Iterator<Item = (&Marking, Cell, [f64; 2])> {
        let (origin, generation) = (world.topology.middle() + self.moved_by, world.generation);
        let due =
            self.script.markings.iter().filter(move |it| it.pen.generations.contains(&generation));
        due.map(move |marking| {
            let age = (generation - marking.pen.generations.start()) as f64;
            let [x, y] = [0, 1].map(|axis| {
                (marking.at[axis] + marking.pen.velocity[axis] * age).clamp(-1e18, 1e18)
            });
            (
                marking,
                origin + Cell::new(x.floor() as Coord, y.floor() as Coord),
                [x - x.floor(), y - y.floor()],
            )
        })
    }

    /// The cells that the markings stand on.
    pub fn bounds(&self, world: &World) -> Option<Area> {
        self.placed(world).map(|(_, cell, _)| Area::new(cell, 1, 1).grown(4)).reduce(Area::joined)
    }

    /// Labels that are too small are drawn at the least size, for as long as there is room for them.
    pub fn paint(
        &self,
        canvas: &mut Canvas,
        font: &mut Font,
        world: &World,
        look: &Look,
        camera: &Camera,
    ) {
        let (projection, view, ground) =
            (camera.projection(), camera.viewport(), look.palette.dead);
        let zoom = f64::from(camera.zoom.grain()) / 2f64.powi(camera.zoom.shrink() as i32);
        let mut taken: Vec<Rect> = Vec::new();
        for (Marking { shape, at, zoom: own_zoom, pen }, cell, fraction) in self.placed(world) {
            let middle = projection.rect_of(Area::new(cell, 1, 1)).centre();
            let start = [
                f64::from(middle.x) + fraction[0] * zoom,
                f64::from(middle.y) + fraction[1] * zoom,
            ];
            let scale = if pen.is_fixed { 1.0 } else { zoom / own_zoom };
            if !(1.0 / ZOOM_RANGE..=ZOOM_RANGE).contains(&scale) {
                continue;
            }
            // A script's colours were chosen for a black board.
            let colour = pen.colour.filter(|it| it.contrast(ground) >= 2.0).unwrap_or(ground.ink());
            let colour = ground.mix(colour, (pen.opacity * 255.0) as u8);
            let text = match shape {
                Shape::Label(text) => text,
                Shape::ArrowTo(end) => {
                    let end = [0, 1].map(|axis| start[axis] + (end[axis] - at[axis]) * zoom);
                    arrow(canvas, start, end, (pen.size * scale).clamp(1.0, 24.0), colour);
                    continue;
                }
            };
            let (size, centre) = (pen.size * scale, Pixel::new(start[0] as i32, start[1] as i32));
            if !view.inset(-view.width / 2, -view.height / 4).contains(centre) {
                continue;
            }
            let style = Style {
                size: size.clamp(*TEXT_SIZES.start(), *TEXT_SIZES.end()) as i32,
                bold: false,
                colour,
            };
            let lines = || text.lines().take(20);
            let width = lines().map(|line| font.width(line, style)).max().unwrap_or(0).min(1 << 14);
            let pitch = style.size * 6 / 5;
            let height = lines().count() as i32 * pitch;
            let mut rect = Rect::new(centre.x - width / 2, centre.y - height / 2, width, height);
            if size < *TEXT_SIZES.start()
                && taken.iter().any(|other| !other.overlap(rect).is_empty())
            {
                continue;
            }
            taken.push(rect.inset(-4, -1));
            canvas.tint(rect.inset(-2, 0), ground, (pen.opacity * 150.0) as u8);
            lines().for_each(|line| {
                font.draw(canvas, rect.cut_top(pitch), line, style, Align::Centre)
            });
        }
    }
}

fn arrow(canvas: &mut Canvas, start: [f64; 2], end: [f64; 2], width: f64, colour: Colour) {
    let (dx, dy) = (start[0] - end[0], start[1] - end[1]);
    let barb = (dx.hypot(dy) / 3.0).min(6.0 + 3.0 * width);
    canvas.line(start, end, width, colour);
    for angle in [-0.5, 0.5].map(|aside| dy.atan2(dx) + aside) {
        canvas.line(end, [end[0] + barb * angle.cos(), end[1] + barb * angle.sin()], width, colour);
    }
}
