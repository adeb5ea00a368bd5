//! What is in view and how it looks: Fit, pan and zoom, flat or on the sphere.

use std::time::Duration;

use crate::base::geom::{Area, Cell, Coord, Pixel, Rect, Size};
use crate::format::script::Script;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::settings::{Scheme, Settings};
use crate::view::camera::Camera;
use crate::view::follow::Follower;
use crate::view::globe::Globe;
use crate::view::look::{Look, SphereLook, Surface, Trails};
use crate::view::projection::{MAX_GRAIN, Zoom};

/// The least grain at which a cell has room for its count.
const LEAST_EXPLAINED_GRAIN: i32 = 13;

pub struct Viewport {
    pub camera: Camera,
    pub globe: Globe,
    pub look: Look,
    pub explains: bool,
    /// While Follow is on.
    pub follower: Option<Follower>,
    camera_before_explaining: Option<Camera>,
    /// All the room for the board and the cards beside it.
    room: Rect,
    /// Radians a second at the end of one of the sphere's sliders.
    fastest_spin: f64,
    scheme: Scheme,
}

impl Viewport {
    pub fn new(settings: &Settings, world: &World, grain: Option<i32>) -> Self {
        let mut viewport = Self {
            camera: Camera::new(world, 1),
            globe: Globe { frozen: !settings.starts_running, ..Globe::default() },
            look: settings.look.under(world.rule),
            explains: false,
            follower: settings.follows.then(Follower::default),
            camera_before_explaining: None,
            room: Rect::default(),
            fastest_spin: settings.fastest_spin,
            scheme: settings.scheme,
        };
        viewport.aim(world, grain);
        viewport
    }

    /// Gives the board its part of the `room` that it shares with cards. A card that opens or
    /// closes moves no cell, unless it would hide some of a board that was all in view.
    pub fn place(&mut self, room: Rect, board: Rect) {
        let is_resized = std::mem::replace(&mut self.room, room) != room;
        for camera in [&mut self.camera].into_iter().chain(&mut self.camera_before_explaining) {
            if is_resized { camera.set_viewport(board) } else { camera.make_way(board) }
        }
    }

    /// Returns whether the sphere moved.
    pub fn spin(&mut self, elapsed: Duration) -> bool {
        self.shows_sphere() && self.globe.spin(elapsed, self.fastest_spin)
    }

    pub fn toggle_following(&mut self) {
        self.follower = self.follower.is_none().then(Follower::default);
    }

    /// Returns whether the view may have moved.
    pub fn follow(&mut self, world: &World) -> bool {
        let follower = self.follower.as_mut().filter(|_| !self.room.is_empty());
        let Some(frame) = follower.and_then(|it| it.track(world)) else { return false };
        self.camera.keep_in_view(frame.grown(2 + frame.width.max(frame.height) / 16));
        true
    }

    /// Returns what to say of the new ones.
    pub fn cycle_trails(&mut self) -> &'static str {
        let (trails, text) = match self.look.trails {
            Trails::None => (Trails::Fading, "Trails: dead cells fade away"),
            Trails::Fading => (Trails::Six, "Trails: a cell's colour tells its last six states"),
            Trails::Six => (Trails::Envelope, "Trails: every cell that has been alive"),
            Trails::Envelope => (Trails::None, "Trails: off"),
        };
        self.look.trails = trails;
        text
    }

    /// The board's cell in the middle of the view, or the nearest.
    pub fn middle_cell(&self) -> Cell {
        let cell = self.camera.unwrapped_cell(self.camera.viewport().centre());
        self.camera.topology().locate(cell).unwrap_or_default()
    }

    /// The board's cells that are in view. On a torus they may reach over the seam.
    pub fn board_in_view(&self) -> Area {
        if self.shows_sphere() {
            return self.camera.topology().area();
        }
        let rect = self.camera.viewport();
        let corners = [Pixel::new(rect.x, rect.y), Pixel::new(rect.right() - 1, rect.bottom() - 1)];
        let [first, last] = corners.map(|pixel| self.camera.unwrapped_cell(pixel));
        Area::spanning(first, last)
    }

    /// Whether all of a finite board is in view, or all the cells of an endless one as far as is quick to tell.
    pub fn shows_all(&self, world: &World) -> bool {
        let is_small = world.cells.population() < 10_000;
        let wanted = world
            .topology
            .size()
            .map(Size::area)
            .or_else(|| if is_small { world.cells.bounds() } else { None });
        self.shows_sphere()
            || wanted.map_or(is_small || self.camera.is_fitted(), |area| {
                self.camera.cells_in_view().encloses(area)
            })
    }

    pub fn shows_sphere(&self) -> bool {
        self.look.surface == Surface::Sphere && self.camera.topology().size().is_some()
    }

    /// Whether each cell has its count and its fate written on it.
    pub fn shows_counts(&self) -> bool {
        self.explains && self.camera.zoom.grain() >= LEAST_EXPLAINED_GRAIN && !self.shows_sphere()
    }

    pub fn toggle_sphere(&mut self) {
        self.look.surface = if self.shows_sphere() { Surface::Flat } else { Surface::Sphere };
    }

    /// Moves in, if the cells are too small to write on, and afterwards out again. The `pointed`
    /// cell stays where it is.
    pub fn toggle_explaining(&mut self, world: &World, pointed: Option<Cell>, scale: f32) {
        self.explains ^= true;
        if !self.explains {
            self.camera = self.camera_before_explaining.take().unwrap_or(self.camera);
            return;
        }
        let pointed = pointed.filter(|_| !self.shows_sphere());
        self.look.surface = Surface::Flat;
        let [least, usual, _] = self.explain_grains(scale);
        if self.camera.zoom.grain() >= least {
            return;
        }
        self.camera_before_explaining = Some(self.camera);
        let Some(cell) = pointed else { return self.look_closely(&world.cells, scale) };
        let anchor =
            self.camera.projection().rect_of(Area::new(self.camera.sheet_cell(cell), 1, 1));
        while self.camera.zoom.grain() < usual {
            self.zoom(1, Some(anchor.centre()), world);
        }
    }

    /// The grain below which Explain zooms in, and the least and the most that it zooms to.
    fn explain_grains(&self, scale: f32) -> [i32; 3] {
        // A large window is read from further away, whatever the interface's scale.
        let scale = scale.max(self.room.width.min(self.room.height) as f32 / 640.0);
        let grains = [20, 26, 44].map(|grain| (grain as f32 * scale) as i32);
        grains.map(|grain| grain.clamp(LEAST_EXPLAINED_GRAIN, MAX_GRAIN))
    }

    fn look_closely(&mut self, cells: &Pattern, scale: f32) {
        let [_, least, most] = self.explain_grains(scale);
        let area = self.central_cells(cells).grown(3);
        let grain = Zoom::fitting(area, self.camera.viewport()).grain().clamp(least, most);
        self.camera.look_at(area, Some(grain));
    }

    /// The bounds of the live cells in some area of the sheet.
    pub fn bounds_within(&self, cells: &Pattern, area: Area) -> Option<Area> {
        let of_copy = |offset| cells.moved(offset).within(area).bounds();
        self.camera.copies_in_view().into_iter().filter_map(of_copy).reduce(Area::joined)
    }

    /// A handful of live cells near the middle of the view, or else that middle.
    fn central_cells(&self, cells: &Pattern) -> Area {
        const HANDFUL: Coord = 12;
        let dot = |cell| Area::new(cell, 1, 1);
        let middle = dot(self.camera.sheet().nearest(self.camera.cells_in_view().centre()));
        let nearest =
            (2..=62).find_map(|exponent| self.bounds_within(cells, middle.grown(1 << exponent)));
        // The bounds of cells that are far apart are mostly empty, but there is a cell on each edge.
        let on_top_edge =
            nearest.and_then(|area| self.bounds_within(cells, Area { height: 1, ..area }));
        on_top_edge
            .and_then(|row| self.bounds_within(cells, dot(row.corner()).grown(HANDFUL)))
            .unwrap_or(middle)
    }

    /// Points a new camera at the whole world, at the given grain or else so that it fits.
    pub fn aim(&mut self, world: &World, grain: Option<i32>) {
        let (topology, viewport) = (world.topology, self.camera.viewport());
        let copies = self.look.copies.filter(|_| matches!(topology, Topology::Torus(_)));
        self.camera = Camera::new(world, copies.unwrap_or(1));
        self.camera_before_explaining = None;
        self.follower = self.follower.map(|_| Follower::default());
        self.camera.least_fitted_grain =
            (self.scheme == Scheme::Lifecv && topology != Topology::Plane).then_some(2);
        self.camera.set_viewport(viewport);
        self.camera.look_at(self.home_area(&world.cells), grain);
    }

    /// Takes any place and zoom that a script opens with. Its pixels are the interface's points.
    pub fn open_as_scripted(&mut self, script: &Script, world: &World, scale: f32) {
        let Some(bounds) =
            world.cells.bounds().filter(|_| script.zoom.is_some() || script.offset != [None; 2])
        else {
            return;
        };
        let [x, y] = script.offset.map(|offset| offset.unwrap_or(0.0) as Coord);
        let subject = if script.zoom.is_some() { bounds } else { self.home_area(&world.cells) };
        self.camera.look_at(subject.moved(Cell::new(x, y)), script.zoom.map(|_| 1));
        if let Some(zoom) = script.zoom {
            self.camera.zoom = Zoom::near(zoom * f64::from(scale));
        }
    }

    /// Puts an area of the board in the middle of the view, at a zoom that it fits.
    pub fn fit_to(&mut self, area: Area) {
        (self.follower, self.look.surface) = (None, Surface::Flat);
        let area = area.moved(self.camera.sheet_cell(area.corner()) - area.corner());
        self.camera.look_at(area.grown(1 + area.width.max(area.height) / 24), None);
    }

    /// Puts a cell in the middle of the view, from close enough to see it.
    pub fn look_at_cell(&mut self, cell: Cell) {
        (self.follower, self.look.surface) = (None, Surface::Flat);
        self.camera.look_at(
            Area::new(self.camera.sheet_cell(cell), 1, 1),
            Some(self.camera.zoom.grain().max(8)),
        );
    }

    fn home_area(&self, cells: &Pattern) -> Area {
        let topology = self.camera.topology();
        if topology.size().is_some() {
            return self.camera.sheet();
        }
        // With a margin, and room for a small pattern to do something.
        let bounds = cells.bounds().unwrap_or(Area::new(topology.middle(), 1, 1));
        let longest = bounds.width.max(bounds.height);
        topology.shown_round(bounds.grown((longest / 24).max((64 - longest) / 2).max(4)))
    }

    /// The cells that Random, `c` and `d` work on: the board, or on the plane what is in view.
    pub fn working_area(&self) -> Area {
        /// Zoomed far out, a view holds more cells than any memory.
        const REACH: Coord = 1024;
        let (topology, view) = (self.camera.topology(), self.camera.cells_in_view());
        let near = Area::new(topology.area().nearest(view.centre()), 1, 1);
        let in_view =
            view.overlap(near.grown(REACH)).and_then(|area| area.overlap(topology.area()));
        topology.size().map_or(in_view.unwrap_or(near), Size::area)
    }

    /// With Explain on, it goes no further out than the counts can be read from.
    pub fn fit(&mut self, world: &World, scale: f32) {
        if self.shows_sphere() {
            self.look.sphere.radius = SphereLook::FITTING_RADIUS;
            return;
        }
        self.camera.look_at(self.home_area(&world.cells), None);
        if self.explains && self.camera.zoom.grain() < self.explain_grains(scale)[0] {
            self.camera_before_explaining = Some(self.camera);
            self.look_closely(&world.cells, scale);
        }
    }

    pub fn pan(&mut self, dx: i32, dy: i32) {
        if !self.shows_sphere() {
            // Whoever looks elsewhere does not want to be pulled back.
            self.follower = None;
            return self.camera.pan(dx, dy);
        }
        // The surface under the pointer keeps up with it.
        let viewport = self.camera.viewport();
        let radius = f64::from(self.look.sphere.radius)
            * f64::from(viewport.width.min(viewport.height).max(1));
        self.globe.turn([f64::from(dy) / radius, f64::from(dx) / radius, 0.0]);
    }

    pub fn zoom(&mut self, steps: i32, anchor: Option<Pixel>, world: &World) {
        if self.shows_sphere() {
            let radius = &mut self.look.sphere.radius;
            *radius = (*radius * 1.15f32.powi(steps)).clamp(0.05, 10.0);
        } else {
            let anchor = anchor.unwrap_or(self.camera.viewport().centre());
            self.camera.zoom_by(steps, anchor, self.home_area(&world.cells));
        }
    }
}
