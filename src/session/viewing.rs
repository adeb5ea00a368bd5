//! Fit, pan and zoom, for whichever view is showing.

use super::camera::{Camera, Zoom};
use super::{Session, Tool};
use crate::geom::{Area, Cell, Coord, Pixel, Size};
use crate::look::{SphereLook, View};
use crate::settings::Scheme;
use crate::world::Topology;

/// The least grain at which a cell has room for its count.
const LEAST_EXPLAINED_GRAIN: i32 = 13;

impl Session {
    pub fn shows_sphere(&self) -> bool {
        self.settings.look.view == View::Sphere && self.world().topology.size().is_some()
    }

    /// Whether each cell has its count and its fate written on it.
    pub fn shows_counts(&self) -> bool {
        self.explains && self.camera.zoom.grain() >= LEAST_EXPLAINED_GRAIN && !self.shows_sphere()
    }

    pub(super) fn toggle_sphere(&mut self) {
        self.settings.look.view = if self.shows_sphere() { View::Flat } else { View::Sphere };
        if let Tool::Select(_) = self.tool {
            self.tool = Tool::Draw;
        }
    }

    /// Moves in on the cells in view, if they are too small to write on, and afterwards out again.
    pub(super) fn toggle_explaining(&mut self) {
        self.explains ^= true;
        if !self.explains {
            self.camera = self.camera_before_explaining.take().unwrap_or(self.camera);
            return;
        }
        self.settings.look.view = View::Flat;
        if self.camera.zoom.grain() < LEAST_EXPLAINED_GRAIN {
            self.camera_before_explaining = Some(self.camera);
            let area = self.central_cells().grown(3);
            let grain = Zoom::fitting(area, self.camera.viewport()).grain().clamp(18, 40);
            self.camera.look_at(area, Some(grain));
        }
    }

    /// The bounds of the live cells in some area of the sheet.
    pub fn bounds_within(&self, area: Area) -> Option<Area> {
        let of_copy = |offset| self.world().cells.moved(offset).within(area).bounds();
        self.camera.copies_in_view().into_iter().filter_map(of_copy).reduce(Area::joined)
    }

    /// A handful of live cells near the middle of the view, or else that middle.
    fn central_cells(&self) -> Area {
        const HANDFUL: Coord = 12;
        let dot = |cell| Area::new(cell, 1, 1);
        let middle = dot(self.camera.sheet().nearest(self.camera.view().centre()));
        let nearest = (2..=62).find_map(|exponent| self.bounds_within(middle.grown(1 << exponent)));
        // The bounds of cells that are far apart are mostly empty, but there is a cell on each edge.
        let on_top_edge = nearest.and_then(|area| self.bounds_within(Area { height: 1, ..area }));
        on_top_edge
            .and_then(|row| self.bounds_within(dot(row.corner()).grown(HANDFUL)))
            .unwrap_or(middle)
    }

    /// Points a new camera at the whole world, at the given grain or else so that it fits.
    pub(super) fn aim_camera(&mut self, grain: Option<i32>) {
        let (topology, viewport) = (self.world().topology, self.camera.viewport());
        let copies = self.settings.look.copies.filter(|_| matches!(topology, Topology::Torus(_)));
        (self.camera, self.camera_before_explaining) =
            (Camera::new(topology, copies.unwrap_or(1)), None);
        self.camera.least_fitted_grain =
            (self.settings.scheme == Scheme::Lifecv && topology != Topology::Plane).then_some(2);
        self.camera.set_viewport(viewport);
        self.camera.look_at(self.home_area(), grain);
    }

    fn home_area(&self) -> Area {
        if self.world().topology != Topology::Plane {
            return self.camera.sheet();
        }
        // With a margin, and room for a small pattern to do something.
        let bounds = self.world().cells.bounds().unwrap_or(Area::new(Cell::default(), 1, 1));
        let longest = bounds.width.max(bounds.height);
        bounds.grown((longest / 24).max((64 - longest) / 2).max(4))
    }

    /// The cells that Random, `c` and `d` work on: the board, or on the plane what is in view.
    pub(super) fn working_area(&self) -> Area {
        /// Zoomed far out, a view holds more cells than any memory.
        const REACH: Coord = 1024;
        let (topology, view) = (self.world().topology, self.camera.view());
        let near = Area::new(topology.area().nearest(view.centre()), 1, 1);
        let in_view =
            view.overlap(near.grown(REACH)).and_then(|area| area.overlap(topology.area()));
        topology.size().map_or(in_view.unwrap_or(near), Size::area)
    }

    pub(super) fn fit(&mut self) {
        if self.shows_sphere() {
            self.settings.look.sphere.radius = SphereLook::FITTING_RADIUS;
        } else {
            self.camera.look_at(self.home_area(), None);
        }
    }

    pub(super) fn pan(&mut self, dx: i32, dy: i32) {
        if !self.shows_sphere() {
            return self.camera.pan(dx, dy);
        }
        // The surface under the pointer keeps up with it.
        let viewport = self.camera.viewport();
        let radius = f64::from(self.settings.look.sphere.radius)
            * f64::from(viewport.width.min(viewport.height).max(1));
        self.globe.turn([f64::from(dy) / radius, f64::from(dx) / radius, 0.0]);
    }

    pub(super) fn zoom(&mut self, steps: i32, anchor: Option<Pixel>) {
        if self.shows_sphere() {
            let radius = &mut self.settings.look.sphere.radius;
            *radius = (*radius * 1.15f32.powi(steps)).clamp(0.05, 10.0);
        } else {
            self.camera.zoom_by(steps, anchor.unwrap_or(self.camera.viewport().centre()));
        }
    }
}
