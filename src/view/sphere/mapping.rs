//! From a point of the screen to a cell of the board. Drawing and picking both go through here.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::base::geom::{Cell, Pixel, Rect, Size};
use crate::view::globe::Globe;
use crate::view::look::Look;

/// An orthographic ball with the board wrapped round it: columns are longitude, rows latitude.
#[derive(Clone, Copy)]
pub struct Mapping {
    pub centre: [f32; 2],
    pub radius: f32,
    axes: [[f32; 3]; 3],
    board: Size,
    copies: f32,
    pole: f32,
    table: usize,
}

impl Mapping {
    pub fn new(viewport: Rect, board: Size, look: &Look, globe: &Globe) -> Self {
        let Rect { x, y, width, height } = viewport;
        Self {
            centre: [x as f32 + width as f32 / 2.0, y as f32 + height as f32 / 2.0],
            radius: (look.sphere.radius * width.min(height) as f32).max(0.5),
            axes: globe.axes(),
            board,
            copies: look.copies() as f32,
            pole: look.sphere.pole.to_radians(),
            table: look.sphere.table,
        }
    }

    /// Converts a point of the screen to coordinates in which the ball is centred, its radius is 1,
    /// and y is up.
    #[inline(always)]
    pub fn flatten(&self, x: f32, y: f32) -> [f32; 2] {
        let scale = 1.0 / self.radius;
        [(x - self.centre[0]) * scale, (self.centre[1] - y) * scale]
    }

    /// The column at a point of the screen, and the entry of the arcsine table that gives its row.
    /// It has no branches and no calls, so that a loop over it compiles to vector code.
    #[inline(always)]
    pub fn locate(&self, x: f32, y: f32) -> (u32, u32) {
        let [x, y] = self.flatten(x, y);
        let z = larger(1.0 - x * x - y * y, 0.0).sqrt();
        let along = |axis: [f32; 3]| axis[0] * x + axis[1] * y + axis[2] * z;
        // The middle of one copy faces us at rest.
        let laps = atan2(along(self.axes[0]), along(self.axes[2])) * (self.copies / TAU)
            + (0.5 + self.copies);
        let across = laps - floor_below(laps, 256.0) as f32;
        let (width, entries) = (self.board.width as f32, self.table as f32);
        (
            floor_below(across * width, width),
            floor_below((1.0 - along(self.axes[1])) * 0.5 * entries, entries),
        )
    }

    /// The row for an entry of the arcsine table, or `None` in a cap.
    pub fn row(&self, entry: u32) -> Option<u32> {
        let latitude = (1.0 - (entry as f32 + 0.5) * 2.0 / self.table as f32).asin();
        let down = (self.pole - latitude) / (2.0 * self.pole);
        (0.0..=1.0)
            .contains(&down)
            .then(|| ((down * self.board.height as f32) as u32).min(self.board.height - 1))
    }

    /// All that [`Mapping::row`] depends on.
    pub fn table_key(&self) -> (usize, f32, u32) {
        (self.table, self.pole, self.board.height)
    }

    /// The cell in the middle of `pixel`.
    pub fn pick(&self, pixel: Pixel) -> Option<Cell> {
        let (x, y) = (pixel.x as f32 + 0.5, pixel.y as f32 + 0.5);
        let [right, up] = self.flatten(x, y);
        let (column, entry) = self.locate(x, y);
        let row = self.row(entry).filter(|_| right * right + up * up <= 1.0)?;
        Some(Cell::new(column.into(), row.into()))
    }
}

// Unlike `f32::max` and `f32::min`, which must mind NaN, these are one instruction each.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `value` rounded down, and kept from 0 up to but not including `limit`, which is at most 2^22.
///
/// A float of 2^23 or more has no fraction, so adding 2^23 leaves the rounded number in the low
/// bits. `as` would do it too, but its saturation keeps a loop from being vectorised.
#[inline(always)]
pub fn floor_below(value: f32, limit: f32) -> u32 {
    const NO_FRACTION: f32 = (1 << 23) as f32;
    (smaller(larger(value - 0.5, 0.0), limit - 1.0) + NO_FRACTION).to_bits() - NO_FRACTION.to_bits()
}

/// Right to about 0.00001 radians, by Hastings's polynomial.
#[inline(always)]
fn atan2(y: f32, x: f32) -> f32 {
    let ratio = smaller(x.abs(), y.abs()) / larger(larger(x.abs(), y.abs()), f32::MIN_POSITIVE);
    let square = ratio * ratio;
    let octant = ratio
        * (0.999_866
            + square
                * (-0.330_299_5
                    + square * (0.180_141 + square * (-0.085_133 + square * 0.020_835_1))));
    let quadrant = if y.abs() > x.abs() { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}
