//! The map between pixels and cells, which drawing and picking share.

use std::fmt;
use std::ops::Range;

use crate::base::geom::{Area, Cell, Coord, Pixel, Rect};

pub const MAX_GRAIN: i32 = 256;
const MAX_SHRINK: u32 = 62;
/// The focus is kept to a fraction of a cell, so that zooming in and out again does not drift.
pub const FRACTION_BITS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// A cell is this many pixels wide.
    Grain(i32),
    /// A pixel is 2^n cells wide, for n of 1 or more.
    Shrunk(u32),
}

/// As people write a scale: pixels to cells.
impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Zoom::Shrunk(shrink @ 10..) => write!(f, "1:2^{shrink}"),
            _ => write!(f, "{}:{}", self.grain(), 1 << self.shrink()),
        }
    }
}

impl Zoom {
    /// The closest zoom at which `area` fits in `rect`.
    pub fn fitting(area: Area, rect: Rect) -> Zoom {
        let (width, height) = (Coord::from(rect.width.max(1)), Coord::from(rect.height.max(1)));
        match (width / area.width).min(height / area.height) {
            0 => {
                let fits = |&shrink: &u32| {
                    area.width <= width << shrink && area.height <= height << shrink
                };
                Zoom::Shrunk((1..MAX_SHRINK).find(fits).unwrap_or(MAX_SHRINK))
            }
            grain => Zoom::Grain(grain.min(MAX_GRAIN.into()) as i32),
        }
    }

    /// The zoom that is most like so many pixels for each cell.
    pub fn near(pixels: f64) -> Zoom {
        match (-pixels.log2()).round() {
            shrink @ 1.0.. => Zoom::Shrunk((shrink as u32).min(MAX_SHRINK)),
            _ => Zoom::Grain((pixels.round() as i32).clamp(1, MAX_GRAIN)),
        }
    }

    pub fn grain(self) -> i32 {
        if let Zoom::Grain(grain) = self { grain } else { 1 }
    }

    pub fn shrink(self) -> u32 {
        if let Zoom::Shrunk(shrink) = self { shrink } else { 0 }
    }

    /// Whether `area` is large enough on the screen, at this zoom, to be more than a speck.
    pub fn shows(self, area: Area) -> bool {
        const LEAST_PIXELS: Coord = 48;
        (area.width.max(area.height) * Coord::from(self.grain())) >> self.shrink() >= LEAST_PIXELS
    }

    pub fn closer(self) -> Zoom {
        match self {
            Zoom::Shrunk(1) => Zoom::Grain(1),
            Zoom::Shrunk(shrink) => Zoom::Shrunk(shrink - 1),
            Zoom::Grain(grain) => Zoom::Grain((grain + (grain + 2) / 3).min(MAX_GRAIN)),
        }
    }

    pub fn further(self) -> Zoom {
        match self {
            Zoom::Grain(1) => Zoom::Shrunk(1),
            Zoom::Grain(grain) => Zoom::Grain(grain * 3 / 4),
            Zoom::Shrunk(shrink) => Zoom::Shrunk((shrink + 1).min(MAX_SHRINK)),
        }
    }

    /// A distance in pixels, in fractions of a cell.
    pub fn fractions(self, pixels: i32) -> Coord {
        (Coord::from(pixels) << (FRACTION_BITS + self.shrink())) / Coord::from(self.grain())
    }
}

/// Converts between pixels and *places*. A place is one cell, or when zoomed out, the square of
/// cells that one pixel shows.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub zoom: Zoom,
    /// The pixel at which the cell (0, 0) begins. It may be very far outside the window.
    pub origin: [Coord; 2],
    /// Whether places are hexagons. Each row then lies half a place left of the one above.
    pub is_hexagonal: bool,
}

/// Pixel coordinates are clamped to this, which is well outside any window, so that they fit in an `i32`.
const FAR: Coord = 1 << 20;

impl Projection {
    fn grain(&self) -> Coord {
        self.zoom.grain().into()
    }

    fn offsets(&self, pixel: Pixel) -> [Coord; 2] {
        [Coord::from(pixel.x) - self.origin[0], Coord::from(pixel.y) - self.origin[1]]
    }

    /// How many pixels a row of places lies to the left.
    fn slant(&self, row: Coord) -> Coord {
        if self.is_hexagonal { (row * self.grain()) >> 1 } else { 0 }
    }

    pub fn place_at(&self, pixel: Pixel) -> Cell {
        let ([x, y], grain) = (self.offsets(pixel), self.grain());
        let mut row = y.div_euclid(grain);
        if self.is_hexagonal {
            // Rows of hexagons lie like rows of bricks, except that the corners of each brick
            // belong to the tips of the hexagons above and below it.
            let from_middle = (2 * (x + self.slant(row)).rem_euclid(grain) + 1 - grain).abs();
            let cut = 2 * from_middle - grain;
            let down = 6 * y.rem_euclid(grain) + 3;
            row += Coord::from(6 * grain - down < cut) - Coord::from(down < cut);
        }
        Cell::new((x + self.slant(row)).div_euclid(grain), row)
    }

    /// How far `pixel` is from the top left of its place, if that is a square.
    pub fn within_place(&self, pixel: Pixel) -> Pixel {
        let [x, y] = self.offsets(pixel).map(|offset| offset.rem_euclid(self.grain()) as i32);
        Pixel::new(x, y)
    }

    /// The least area that holds every place in `rect`.
    pub fn places_in(&self, rect: Rect) -> Area {
        // Slanted rows reach furthest at these two corners, too.
        let last = Pixel::new(rect.right() - 1, rect.bottom() - 1);
        let area = Area::spanning(self.place_at(Pixel::new(rect.x, rect.y)), self.place_at(last));
        area.grown(self.is_hexagonal.into())
    }

    pub fn cell_at(&self, pixel: Pixel) -> Cell {
        self.cell_of(self.place_at(pixel))
    }

    /// The first cell of a place.
    pub fn cell_of(&self, place: Cell) -> Cell {
        Cell::new(place.x << self.zoom.shrink(), place.y << self.zoom.shrink())
    }

    /// The places of `area` in one direction.
    fn places(&self, first: Coord, end: Coord) -> Range<Coord> {
        first >> self.zoom.shrink()..((end - 1) >> self.zoom.shrink()) + 1
    }

    /// The least rectangle that holds `area`, but for the tips of hexagons.
    pub fn rect_of(&self, area: Area) -> Rect {
        let (columns, rows) =
            (self.places(area.x, area.right()), self.places(area.y, area.bottom()));
        let pixel =
            |place: Coord, origin: Coord| (place * self.grain() + origin).clamp(-FAR, FAR) as i32;
        let left = pixel(columns.start, self.origin[0] - self.slant(rows.end - 1));
        let right = pixel(columns.end, self.origin[0] - self.slant(rows.start));
        let [top, bottom] = [rows.start, rows.end].map(|row| pixel(row, self.origin[1]));
        Rect::new(left, top, right - left, bottom - top)
    }

    /// The pixels of `area` on one line of the window. Among hexagons it is a parallelogram.
    pub fn line_of(&self, area: Area, y: i32) -> Rect {
        let columns = self.places(area.x, area.right());
        let down = Coord::from(y) - self.origin[1];
        let slant = if self.is_hexagonal { (down - self.grain() / 2) >> 1 } else { 0 };
        let [left, right] = [columns.start, columns.end]
            .map(|place| (place * self.grain() + self.origin[0] - slant).clamp(-FAR, FAR) as i32);
        Rect::new(left, y, right - left, 1)
    }
}

/// The room that `area` takes as hexagons, in squares of the same grain.
pub fn slanted_bounds(area: Area) -> Area {
    let (left, right) = (area.x - (area.bottom() >> 1), area.right() - (area.y >> 1));
    Area { x: left, width: right - left, ..area }
}
