//! Which cells are in view, and how large.

use super::projection::{FRACTION_BITS, Projection, Zoom, slanted_bounds};

use crate::base::geom::{Area, Cell, Coord, Pixel, Rect};
use crate::model::rule::Neighbourhood;
use crate::model::world::World;

use crate::model::topology::Topology;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub zoom: Zoom,
    viewport: Rect,
    /// The viewport as it was before `make_way` changed it. The view is centred on this, so cells
    /// stay put when a panel opens.
    frame: Rect,
    /// The point in the middle of the frame, in fractions of a cell.
    focus: Cell,
    /// The area that is fitted to the view again whenever the viewport changes. Panning or zooming
    /// clears it.
    fitted: Option<Area>,
    /// Fitting stops here, even if some of the board is then out of view.
    pub least_fitted_grain: Option<i32>,
    topology: Topology,
    is_hexagonal: bool,
    /// A torus is shown this many times across and down, and scrolled round by some cells.
    copies: Coord,
    scroll: Cell,
}

impl Camera {
    pub fn new(world: &World, copies: u32) -> Self {
        Self {
            zoom: Zoom::Grain(1),
            viewport: Rect::default(),
            frame: Rect::default(),
            focus: Cell::default(),
            fitted: None,
            least_fitted_grain: None,
            topology: world.topology,
            is_hexagonal: world.rule.neighbourhood() == Neighbourhood::Hexagonal,
            copies: copies.into(),
            scroll: Cell::default(),
        }
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// Whether it was made for such a board, with cells of such a shape.
    pub fn suits(&self, world: &World) -> bool {
        let fresh = Camera::new(world, 1);
        (fresh.topology, fresh.is_hexagonal) == (self.topology, self.is_hexagonal)
    }

    /// The room that `area` takes on the screen, in cells' widths.
    pub fn extent(&self, area: Area) -> Area {
        if self.is_hexagonal { slanted_bounds(area) } else { area }
    }

    /// All that can be shown: the board with its copies.
    pub fn sheet(&self) -> Area {
        let board = self.topology.area();
        Area { width: board.width * self.copies, height: board.height * self.copies, ..board }
    }

    /// Looks at the middle of `area`: at the given grain, or else so that all of it fits.
    pub fn look_at(&mut self, area: Area, grain: Option<i32>) {
        let area = self.extent(area);
        let middle = |first: Coord, length: Coord| (2 * first + length) << (FRACTION_BITS - 1);
        self.focus = Cell::new(middle(area.x, area.width), middle(area.y, area.height));
        self.zoom = Zoom::Grain(grain.unwrap_or(1));
        self.fitted = grain.is_none().then_some(area);
        self.set_viewport(self.viewport);
    }

    /// Moves a torus's cells along the sheet, wrapping.
    pub fn scroll(&mut self, by: Cell) {
        if let Topology::Torus(_) = self.topology {
            self.scroll = self.topology.locate(self.scroll + by).unwrap_or_default();
        }
    }

    /// The board's cell that is shown at a cell of the sheet, which is the board with its copies.
    pub fn board_cell(&self, shown: Cell) -> Option<Cell> {
        self.reached_cell(shown).filter(|_| self.sheet().contains(shown))
    }

    /// The board's cell under `pixel`, but not wrapped back onto the board, so that a drag over a
    /// seam goes on in a straight line.
    pub fn unwrapped_cell(&self, pixel: Pixel) -> Cell {
        self.reach().nearest(self.projection().cell_at(pixel)) - self.scroll
    }

    /// The area that a drag may cover. On a plain torus that is just the sheet, as the user can scroll a
    /// seam out of the way. Boards with other seams cannot scroll, so a drag may go on past their edges.
    pub fn reach(&self) -> Area {
        let sheet = self.sheet();
        if self.topology.is_plain_board() || !self.topology.has_seams() {
            return sheet;
        }
        sheet.grown(sheet.width.min(sheet.height)).overlap(Area::PLANE).unwrap_or(sheet)
    }

    /// The board's cell that `shown` stands for, if `shown` is within the reach of a drag.
    pub fn reached_cell(&self, shown: Cell) -> Option<Cell> {
        self.topology.locate(shown - self.scroll).filter(|_| self.reach().contains(shown))
    }

    /// For each copy of the board that is in view, how far its cells are moved.
    pub fn copies_in_view(&self) -> Vec<Cell> {
        let (Topology::Torus(_), Some(view)) =
            (self.topology, self.cells_in_view().overlap(self.sheet()))
        else {
            return vec![Cell::default()];
        };
        let charts = self.topology.charts(view.moved(-self.scroll));
        charts.iter().map(|chart| chart.area.corner() + self.scroll).collect()
    }

    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// Changes the viewport when a panel opens or closes, and leaves every cell where it is on the
    /// screen if it can. The view is centred afresh only if something that was wholly in view would
    /// be cut off, or if a fitted view now has more room than it was fitted to.
    pub fn make_way(&mut self, viewport: Rect) {
        let whole = match self.fitted {
            Some(area) if !self.is_hexagonal => self.projection().rect_of(area),
            _ => self.projection().rect_of(self.sheet()),
        };
        let holds = |outer: Rect, inner: Rect| outer.overlap(inner) == inner;
        let is_hidden =
            (self.fitted.is_some() || holds(self.viewport, whole)) && !holds(viewport, whole);
        let has_more_room = self.fitted.is_some() && !holds(self.frame, viewport);
        if viewport != self.viewport && (is_hidden || has_more_room) {
            self.set_viewport(viewport);
        }
        self.viewport = viewport;
    }

    /// Whether it shows just what it was last fitted to.
    pub fn is_fitted(&self) -> bool {
        self.fitted.is_some()
    }

    pub fn set_viewport(&mut self, viewport: Rect) {
        self.viewport = viewport;
        self.frame = viewport;
        if let Some(area) = self.fitted {
            let zoom = Zoom::fitting(area, viewport);
            self.zoom =
                self.least_fitted_grain.map_or(zoom, |least| Zoom::Grain(zoom.grain().max(least)));
        }
    }

    pub fn projection(&self) -> Projection {
        // Counting in half pixels keeps a board that just fits from slipping out by one.
        let (grain, shift) = (Coord::from(self.zoom.grain()), FRACTION_BITS + self.zoom.shrink());
        let origin = |start: i32, length: i32, focus: Coord| {
            let halves = (4 * focus * grain + (1 << shift)) >> (shift + 1);
            Coord::from(start) + ((Coord::from(length) - halves) >> 1)
        };
        let Rect { x, y, width, height } = self.frame;
        Projection {
            zoom: self.zoom,
            is_hexagonal: self.is_hexagonal,
            origin: [origin(x, width, self.focus.x), origin(y, height, self.focus.y)],
        }
    }

    /// The part of the viewport that shows the board.
    pub fn board_rect(&self) -> Rect {
        self.projection().rect_of(self.sheet()).overlap(self.viewport)
    }

    /// The cells in view, on the board or not.
    pub fn cells_in_view(&self) -> Area {
        let projection = self.projection();
        let places = projection.places_in(self.viewport);
        let last = Cell::new(places.right() - 1, places.bottom() - 1);
        Area::spanning(projection.cell_of(places.corner()), projection.cell_of(last))
    }

    /// Drags the board by some pixels.
    pub fn pan(&mut self, dx: i32, dy: i32) {
        self.shift(-dx, -dy);
        self.keep_board_in_view();
    }

    /// Zooms in, or out for negative steps, keeping the cell under `anchor` where it is. It goes
    /// no further out than leaves `subject` large enough to see.
    pub fn zoom_by(&mut self, steps: i32, anchor: Pixel, subject: Area) {
        let (dx, dy) = (anchor.x - self.frame.centre().x, anchor.y - self.frame.centre().y);
        self.shift(dx, dy);
        for _ in 0..steps.unsigned_abs().min(100) {
            let next = if steps > 0 { self.zoom.closer() } else { self.zoom.further() };
            if steps > 0 || next.shows(subject) {
                self.zoom = next;
            }
        }
        self.shift(-dx, -dy);
        self.keep_board_in_view();
    }

    /// Pans by as little as brings `area` of the sheet well into view.
    pub fn reveal(&mut self, area: Area) {
        let (rect, view) = (self.projection().rect_of(area), self.viewport);
        let room = view.inset(view.width / 12, view.height / 12);
        let dx = (room.x - rect.x).max(0) + (room.right() - rect.right()).min(0);
        let dy = (room.y - rect.y).max(0) + (room.bottom() - rect.bottom()).min(0);
        if rect.overlap(view) != rect {
            self.pan(dx, dy);
        }
    }

    /// Puts the middle of `area` in the middle of the view, and zooms out if it does not fit. A
    /// torus is scrolled, so `area` may reach over its seams.
    pub fn keep_in_view(&mut self, mut area: Area) {
        if let Topology::Torus(_) = self.topology {
            let by = self.topology.middle() - area.centre();
            self.scroll(by - self.scroll);
            area = area.moved(by);
        }
        if self.viewport.is_empty() || (self.fitted.is_some() && self.topology.size().is_some()) {
            return;
        }
        let (zoom, fitting) = (self.zoom, Zoom::fitting(self.extent(area), self.viewport));
        self.look_at(area, Some(1));
        let is_too_close = zoom.grain() > fitting.grain() || zoom.shrink() < fitting.shrink();
        self.zoom = if is_too_close { fitting } else { zoom };
    }

    /// Where on the sheet a cell of the board shows: in view, if any copy of it is.
    pub fn sheet_cell(&self, cell: Cell) -> Cell {
        let (view, mut copies) = (self.cells_in_view(), self.copies_in_view().into_iter());
        let shown =
            |copy: &Cell| view.contains(cell + *copy) && self.sheet().contains(cell + *copy);
        let first_copy = self.topology.locate(cell + self.scroll).unwrap_or(cell);
        copies.find(shown).map_or(first_copy, |copy| cell + copy)
    }

    fn shift(&mut self, dx: i32, dy: i32) {
        self.focus = self.focus + Cell::new(self.zoom.fractions(dx), self.zoom.fractions(dy));
        self.fitted = None;
    }

    fn keep_board_in_view(&mut self) {
        let area = self.extent(self.sheet());
        let slack = |pixels: i32| self.zoom.fractions((pixels / 2 - 24).max(0));
        let clamp = |focus: Coord, first: Coord, end: Coord, slack: Coord| {
            focus.clamp((first << FRACTION_BITS) - slack, (end << FRACTION_BITS) + slack)
        };
        self.focus = Cell::new(
            clamp(self.focus.x, area.x, area.right(), slack(self.viewport.width)),
            clamp(self.focus.y, area.y, area.bottom(), slack(self.viewport.height)),
        );
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn plane_camera(rule: &str) -> Camera {
        Camera::new(&World::new(Default::default(), Topology::Plane, rule.parse().unwrap()), 1)
    }

    #[test]
    fn a_hexagon_touches_just_its_six_neighbours() {
        let mut camera = plane_camera("B2/S34H");
        camera.look_at(Area::new(Cell::new(-5, 7), 1, 1), Some(31));
        camera.set_viewport(Rect::new(0, 0, 99, 99));
        let cell_at = |x, y| camera.projection().cell_at(Pixel::new(x, y)) - Cell::new(-5, 7);
        let own = (0..99)
            .flat_map(|x| (0..99).map(move |y| (x, y)))
            .filter(|&(x, y)| cell_at(x, y) == Cell::default());
        let own: Vec<_> = own.collect();
        let touched = own.iter().flat_map(|&(x, y)| {
            [cell_at(x + 1, y), cell_at(x - 1, y), cell_at(x, y + 1), cell_at(x, y - 1)]
        });
        let touched = touched.fold(0, |bits, cell| bits | crate::model::rule::Block::only(cell).0);
        assert_eq!(touched, Neighbourhood::Hexagonal.cells().with_centre(true).0);
        let rows = own.iter().map(|&(_, y)| y);
        assert!(rows.clone().max().unwrap() - rows.min().unwrap() > 36, "it has no tips");
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_pixel_lies_in_the_cell_that_it_picks(x in -1i128 << 61..1 << 61, y in -99..99i128, steps in -70..20, pixel in (0..700, 0..500)) {
            let mut camera = plane_camera("B3/S23");
            camera.look_at(Area::new(Cell::new(x, y), 3, 4), Some(4));
            camera.set_viewport(Rect::new(7, 9, 701, 500));
            camera.zoom_by(steps, Pixel::new(100, 200), Area::PLANE);
            let (projection, pixel) = (camera.projection(), Pixel::new(pixel.0, pixel.1));
            prop_assert!(projection.rect_of(Area::new(projection.cell_at(pixel), 1, 1)).contains(pixel));
        }

        #[test]
        fn a_fitted_board_is_wholly_in_view(width in 1..3000i128, height in 1..3000i128, rect in (1..900, 1..900)) {
            let (area, viewport) = (Area::new(Cell::default(), width, height), Rect::new(5, 5, rect.0, rect.1));
            let mut camera = plane_camera("B3/S23");
            camera.look_at(area, None);
            camera.set_viewport(viewport);
            let drawn = camera.projection().rect_of(area);
            prop_assert_eq!(drawn.overlap(viewport), drawn);
        }
    }
}
