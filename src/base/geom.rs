//! Places and extents. Cells and pixels have separate types, so that neither passes for the other.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A cell coordinate. It is far wider than [`LIMIT`], so sums and differences never overflow.
pub type Coord = i128;

/// The largest coordinate and the last generation.
pub const LIMIT: u64 = 1 << 62;

/// The place of one cell. y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub x: Coord,
    pub y: Coord,
}

impl Cell {
    pub const fn new(x: Coord, y: Coord) -> Self {
        Self { x, y }
    }

    pub fn neighbours(self) -> impl Iterator<Item = Cell> {
        const AROUND: [(Coord, Coord); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        AROUND.iter().map(move |&(dx, dy)| self + Cell::new(dx, dy))
    }

    /// The cells of a gapless line to `end`, with both ends.
    pub fn line_to(self, end: Cell) -> impl Iterator<Item = Cell> {
        let span = end - self;
        let steps = span.x.abs().max(span.y.abs());
        let along = move |length: Coord, step: Coord| {
            (2 * length * step + steps).div_euclid(2 * steps.max(1))
        };
        (0..=steps).map(move |step| self + Cell::new(along(span.x, step), along(span.y, step)))
    }
}

impl Add for Cell {
    type Output = Cell;
    fn add(self, other: Cell) -> Cell {
        Cell::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Cell;
    fn sub(self, other: Cell) -> Cell {
        self + -other
    }
}

impl Neg for Cell {
    type Output = Cell;
    fn neg(self) -> Cell {
        Cell::new(-self.x, -self.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Area {
    pub x: Coord,
    pub y: Coord,
    pub width: Coord,
    pub height: Coord,
}

impl Area {
    /// Every cell whose coordinates are within [`LIMIT`].
    pub const PLANE: Area = {
        let limit = LIMIT as Coord;
        Area::new(Cell::new(-limit, -limit), 2 * limit + 1, 2 * limit + 1)
    };

    pub const fn new(corner: Cell, width: Coord, height: Coord) -> Self {
        Self { x: corner.x, y: corner.y, width, height }
    }

    /// The smallest area that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        let corner = Cell::new(a.x.min(b.x), a.y.min(b.y));
        Self::new(corner, (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    pub fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// One past the last column.
    pub fn right(self) -> Coord {
        self.x + self.width
    }

    /// One past the last row.
    pub fn bottom(self) -> Coord {
        self.y + self.height
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    pub fn encloses(self, other: Area) -> bool {
        self.overlap(other) == Some(other)
    }

    pub fn overlap(self, other: Area) -> Option<Area> {
        let corner = Cell::new(self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()) - corner.x;
        let height = self.bottom().min(other.bottom()) - corner.y;
        (width > 0 && height > 0).then_some(Area::new(corner, width, height))
    }

    /// Whether it would overlap `other` if it grew by `distance`.
    #[inline]
    pub fn is_within(&self, distance: Coord, other: &Area) -> bool {
        self.y - distance < other.bottom()
            && other.y - distance < self.bottom()
            && self.x - distance < other.right()
            && other.x - distance < self.right()
    }

    /// The smallest area that holds both.
    pub fn joined(self, other: Area) -> Area {
        let corner = Cell::new(self.x.min(other.x), self.y.min(other.y));
        let end = Cell::new(self.right().max(other.right()), self.bottom().max(other.bottom()));
        Area::new(corner, end.x - corner.x, end.y - corner.y)
    }

    pub fn moved(self, by: Cell) -> Area {
        Area::new(self.corner() + by, self.width, self.height)
    }

    pub fn grown(self, margin: Coord) -> Area {
        let corner = self.corner() - Cell::new(margin, margin);
        Area::new(corner, self.width + 2 * margin, self.height + 2 * margin)
    }

    /// The cell of this area that is nearest to `cell`.
    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(self.x, self.right() - 1), cell.y.clamp(self.y, self.bottom() - 1))
    }
}

/// The size of a board or a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub const fn square(side: u32) -> Self {
        Self::new(side, side)
    }

    /// Reads `WxH`, or `N` for a square.
    pub fn parse(text: &str, longest: u32) -> Result<Size, NotASize> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side =
            |text: &str| text.trim().parse().ok().filter(|side| (1..=longest).contains(side));
        let size = side(width).zip(side(height)).map(|(width, height)| Size::new(width, height));
        size.ok_or(NotASize(longest))
    }

    pub fn count(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The cells of a board of this size: the top left one is (0, 0).
    pub fn area(self) -> Area {
        Area::new(Cell::default(), self.width.into(), self.height.into())
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a size is WxH or N, from 1x1 to {0}x{0}")]
pub struct NotASize(u32);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The place of one pixel in a window or a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
}

impl Pixel {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// A rectangle of pixels. Its width and height are never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub fn of(size: Size) -> Self {
        Self::new(0, 0, size.width as i32, size.height as i32)
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn centre(self) -> Pixel {
        Pixel::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn contains(self, pixel: Pixel) -> bool {
        (self.x..self.right()).contains(&pixel.x) && (self.y..self.bottom()).contains(&pixel.y)
    }

    /// The shared part, which may be empty.
    pub fn overlap(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Rect::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    pub fn inset(self, dx: i32, dy: i32) -> Rect {
        Rect::new(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)
    }

    /// A rectangle with the same centre, no larger than this one.
    pub fn centred(self, width: i32, height: i32) -> Rect {
        let (width, height) = (width.min(self.width), height.min(self.height));
        Rect::new(
            self.x + (self.width - width) / 2,
            self.y + (self.height - height) / 2,
            width,
            height,
        )
    }

    /// Takes a strip off the top and returns it. The window is laid out with this and the three
    /// other `cut_` methods.
    pub fn cut_top(&mut self, height: i32) -> Rect {
        let strip = Rect::new(self.x, self.y, self.width, height.min(self.height));
        self.y += strip.height;
        self.height -= strip.height;
        strip
    }

    pub fn cut_bottom(&mut self, height: i32) -> Rect {
        let rest = self.cut_top(self.height - height);
        std::mem::replace(self, rest)
    }

    pub fn cut_left(&mut self, width: i32) -> Rect {
        let strip = Rect::new(self.x, self.y, width.min(self.width), self.height);
        self.x += strip.width;
        self.width -= strip.width;
        strip
    }

    pub fn cut_right(&mut self, width: i32) -> Rect {
        let rest = self.cut_left(self.width - width);
        std::mem::replace(self, rest)
    }

    /// Column `index` of `count` equal ones, with `gap` between them.
    pub fn column(self, index: usize, count: usize, gap: i32) -> Rect {
        let edge = |index: usize| self.x + (self.width + gap) * index as i32 / count as i32;
        Rect::new(edge(index), self.y, edge(index + 1) - edge(index) - gap, self.height)
    }
}
