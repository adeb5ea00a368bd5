//! A board with no window round it, for `life render`.

use std::f64::consts::TAU;

use super::Views;
use super::shades::places_across;
use super::sphere::Mapping;
use crate::geom::{Area, Cell, Coord, Rect, Size};
use crate::gfx::Canvas;
use crate::look::View;
use crate::pattern::Pattern;
use crate::scene::Scene;
use crate::session::camera::{Camera, Zoom};
use crate::session::globe::Globe;
use crate::settings::{MAX_WINDOW_SIDE, Settings};
use crate::world::Topology;

/// A picture whose size and grain are left open fits in this, with cells no larger than this.
const USUAL_SIZE: Size = Size::square(800);
const LARGEST_USUAL_GRAIN: i32 = 16;
const USUAL_SPHERE_SIZE: Size = Size::square(600);
/// Dead cells round a pattern on the plane.
const MARGIN: Coord = 2;

/// What a picture shows, and how large it is.
pub struct Framing {
    pub size: Size,
    camera: Camera,
}

impl Framing {
    /// `reach` holds every cell that is to be seen on the plane. A finite board is shown whole.
    pub fn new(
        settings: &Settings,
        topology: Topology,
        reach: Option<Area>,
    ) -> Result<Self, String> {
        let area = match topology {
            Topology::Plane => reach.unwrap_or(Area::new(Cell::default(), 1, 1)).grown(MARGIN),
            _ => topology.area(),
        };
        let zoom = match (settings.grain, Zoom::fitting(area, Rect::of(USUAL_SIZE))) {
            (Some(grain), _) => Zoom::Grain(grain),
            (None, Zoom::Grain(grain)) => Zoom::Grain(grain.min(LARGEST_USUAL_GRAIN)),
            (None, shrunk) => shrunk,
        };
        let [width, height] = [area.width, area.height]
            .map(|cells| places_across(cells, zoom.shrink()) * Coord::from(zoom.grain()));
        let size = match settings.window {
            Some(size) => size,
            None if settings.look.view == View::Sphere => USUAL_SPHERE_SIZE,
            None if width.max(height) <= MAX_WINDOW_SIDE.into() => {
                Size::new(width as u32, height as u32)
            }
            None => {
                let limit = Size::square(MAX_WINDOW_SIDE);
                return Err(format!(
                    "the picture would be {width}x{height} pixels, and the limit is {limit}: lower --grain, or give --window"
                ));
            }
        };
        let mut camera = Camera::new(topology, 1);
        camera.set_viewport(Rect::of(size));
        camera.look_at(area, settings.grain);
        if settings.window.is_none() {
            camera.zoom = zoom;
        }
        Ok(Self { size, camera })
    }
}

pub struct Picture<'a> {
    settings: &'a Settings,
    camera: Camera,
    canvas: Canvas,
    views: Views,
}

impl<'a> Picture<'a> {
    pub fn new(settings: &'a Settings, Framing { size, camera }: Framing) -> Self {
        Self { settings, camera, canvas: Canvas::new(size), views: Views::default() }
    }

    /// As `progress` goes from 0 to 1, a sphere turns by one copy of the board, so a loop has no jump.
    pub fn paint(&mut self, scene: &Scene, progress: f64) -> &Canvas {
        let Self { settings: Settings { look, resources, .. }, camera, canvas, views } = self;
        let (whole, no_ghost) = (Rect::of(canvas.size()), Pattern::default());
        canvas.fill(whole, look.palette.velum);
        match scene.world.topology.size().filter(|_| look.view == View::Sphere) {
            Some(board) => {
                let mut globe = Globe::default();
                globe.turn([0.0, progress * TAU / f64::from(look.copies()), 0.0]);
                let mapping = Mapping::new(whole, board, look, &globe);
                views.sphere.paint(canvas, &mapping, scene, look, &no_ghost, resources.simd);
            }
            None => views.flat.paint(canvas, scene, look, camera, &no_ghost),
        }
        canvas
    }
}
