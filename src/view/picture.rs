//! A board with no window round it, for a PNG or a GIF.

use std::f64::consts::TAU;
use std::path::Path;

use super::camera::Camera;
use super::globe::Globe;
use super::labels::Labels;
use super::look::{Look, Surface};
use super::projection::Zoom;
use super::shades::places_across;
use super::sphere::Mapping;
use super::{Ghosts, Painters};
use crate::base::geom::{Area, Coord, Rect, Size};
use crate::engine::simd::Simd;
use crate::engine::tracked::TrackedWorld;
use crate::gfx::{Canvas, Font, MAX_CANVAS_SIDE};
use crate::model::topology::Topology;
use crate::model::world::World;

/// A picture that is given no size or grain fits in `USUAL_SIZE`, with cells no larger than
/// `LARGEST_USUAL_GRAIN`.
const USUAL_SIZE: Size = Size::square(800);
const LARGEST_USUAL_GRAIN: i32 = 16;
const USUAL_SPHERE_SIZE: Size = Size::square(600);
/// Dead cells round a pattern on the plane.
const MARGIN: Coord = 2;

#[derive(Debug, thiserror::Error)]
#[error("the picture would be {0}x{1} pixels, and the limit is {limit}", limit = Size::square(MAX_CANVAS_SIDE))]
pub struct PictureTooLarge(Coord, Coord);

/// How a picture should be. What is `None` follows from the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureOptions {
    pub look: Look,
    pub size: Option<Size>,
    pub grain: Option<i32>,
    /// The cells to show. It may reach over a seam.
    pub region: Option<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Png,
    Gif,
}

impl PictureKind {
    pub fn of(path: &Path) -> Option<Self> {
        let is = |extension| crate::format::has_extension(path, &[extension]);
        is("png").then_some(Self::Png).or(is("gif").then_some(Self::Gif))
    }
}

/// Which generations a picture shows, after the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmOptions {
    pub kind: PictureKind,
    pub frames: Option<u64>,
    pub every: u64,
    pub frames_a_second: u16,
    /// Whether it keeps up with the cells as they move.
    pub follows: bool,
}

impl FilmOptions {
    /// The number of frames that was asked for, or else the default. A GIF may get more than the
    /// default, so that it shows whole periods.
    pub fn fewest_frames(&self) -> u64 {
        self.frames.unwrap_or(if self.kind == PictureKind::Gif { 60 } else { 1 })
    }
    /// A GIF counts in hundredths of a second. Rounding the moment at which each frame begins,
    /// and not its length, keeps the speed true.
    pub fn delay(self, frame: u64) -> u16 {
        let rate = u64::from(self.frames_a_second);
        let begins = |frame: u64| (frame * 100 + rate / 2) / rate;
        (begins(frame + 1) - begins(frame)) as u16
    }
}

/// What a picture shows, and how large it is.
pub struct Framing {
    pub size: Size,
    camera: Camera,
}

impl Framing {
    /// `reach` holds every cell that is to be seen on the plane. A finite board is shown whole.
    pub fn new(
        options: PictureOptions,
        world: &World,
        reach: Option<Area>,
    ) -> Result<Self, PictureTooLarge> {
        let reach = reach.unwrap_or(Area::new(world.topology.middle(), 1, 1));
        let shown = options.region.unwrap_or(world.topology.shown_round(reach.grown(MARGIN)));
        // A region is cut out of its board, and laid on the plane.
        let topology = options.region.map_or(world.topology, |_| Topology::Plane);
        let mut camera = Camera::new(&World { topology, ..world.clone() }, 1);
        let area = camera.extent(shown);
        let zoom = match (options.grain, Zoom::fitting(area, Rect::of(USUAL_SIZE))) {
            (Some(grain), _) => Zoom::Grain(grain),
            (None, Zoom::Grain(grain)) => Zoom::Grain(grain.min(LARGEST_USUAL_GRAIN)),
            (None, shrunk) => shrunk,
        };
        let [width, height] = [area.width, area.height]
            .map(|cells| places_across(cells, zoom.shrink()) * Coord::from(zoom.grain()));
        let size = match options.size {
            Some(size) => size,
            None if options.look.surface == Surface::Sphere => USUAL_SPHERE_SIZE,
            None if width.max(height) <= MAX_CANVAS_SIDE.into() => {
                Size::new(width as u32, height as u32)
            }
            None => return Err(PictureTooLarge(width, height)),
        };

        camera.set_viewport(Rect::of(size));
        camera.look_at(shown, options.grain);
        if options.size.is_none() {
            camera.zoom = zoom;
        }
        Ok(Self { size, camera })
    }
}

pub struct Picture {
    look: Look,
    simd: Simd,
    camera: Camera,
    canvas: Canvas,
    painters: Painters,
    /// The pattern's labels, and the font to draw them in. Only the flat view shows them.
    pub labels: Option<(Labels, Font)>,
}

impl Picture {
    pub fn new(look: Look, simd: Simd, Framing { size, camera }: Framing) -> Self {
        Self {
            look,
            simd,
            camera,
            canvas: Canvas::new(size),
            painters: Painters::default(),
            labels: None,
        }
    }

    /// As `progress` goes from 0 to 1, a sphere turns by one copy of the board, so a loop has no jump.
    pub fn paint(&mut self, tracked: &TrackedWorld, progress: f64) -> &Canvas {
        let Self { look, simd, camera, canvas, painters, labels } = self;
        let look = &look.under(tracked.world.rule);
        let (whole, no_ghost) = (Rect::of(canvas.size()), Ghosts::default());
        canvas.fill(whole, look.palette.velum);
        match tracked.world.topology.size().filter(|_| look.surface == Surface::Sphere) {
            Some(board) => {
                let mut globe = Globe::default();
                globe.turn([0.0, progress * TAU / f64::from(look.copies()), 0.0]);
                let mapping = Mapping::new(whole, board, look, &globe);
                painters.sphere.paint(canvas, &mapping, tracked, look, &no_ghost, *simd);
            }
            None => {
                painters.flat.paint(canvas, tracked, look, camera, &no_ghost);
                labels.iter_mut().for_each(|(labels, font)| {
                    labels.paint(canvas, font, &tracked.world, look, camera)
                });
            }
        }
        canvas
    }
}
