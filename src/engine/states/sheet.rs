//! A *sheet* is a rectangle of cells, laid out as some kernel needs them.

use std::ops::Range;

use crate::base::geom::{Area, Cell, Coord};
use crate::engine::simd::Simd;
use crate::model::pattern::{Node, TILE_SIDE};
use crate::model::rule::Rule;

pub trait Sheet: Default {
    /// Makes it the size of `area`, and all dead.
    fn reset(&mut self, area: Area);
    fn paint(&mut self, leaf: &Node, part: TilePart);
    fn leaf(&self, part: TilePart) -> Node;
    /// From the first live cell of row `y` to the last. They must all be in `columns`.
    fn live_columns(&self, y: usize, columns: &Range<usize>) -> Option<Range<usize>>;

    /// The bounds of the live cells, which must all be in `area`. The sheet is of `whole`.
    fn bounds(&self, area: Area, whole: Area) -> Option<Area> {
        let Window { columns, rows } = Window::of(area, whole);
        let spans = rows.filter_map(|y| Some((y, self.live_columns(y, &columns)?)));
        let areas = spans.map(|(y, it)| {
            Area::new(Cell::new(it.start as Coord, y as Coord), it.len() as Coord, 1)
        });
        areas.reduce(Area::joined).map(|area| area.moved(whole.corner()))
    }

    /// How many times four cells have been looked up, for all the generations that were written on it.
    fn lookups(&self) -> Lookups {
        Lookups::default()
    }

    /// Writes the next generation of `window` in `to`. All that is in range of it must be on the sheet.
    fn step(&self, rule: &Rule, to: &mut Self, window: Window, simd: Simd);
}

#[derive(Clone, Copy, Default)]
pub struct Lookups {
    pub all: u64,
    /// Those that had to be worked out. This depends on what the thread has run before.
    pub missed: u64,
}

/// Some of a sheet's columns and rows.
pub struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Window {
    /// `area` must lie within the `sheet`'s.
    pub fn of(area: Area, sheet: Area) -> Self {
        let area = area.moved(-sheet.corner());
        Self {
            columns: area.x as usize..area.right() as usize,
            rows: area.y as usize..area.bottom() as usize,
        }
    }
}

/// Part of a tile: where it is on the sheet, and its first column and row in the tile.
pub struct TilePart {
    pub on_sheet: Window,
    pub x: usize,
    pub y: usize,
}

impl TilePart {
    /// As much of the tile at `corner` as is in `area`.
    pub fn of(corner: Cell, area: Area, sheet: Area) -> Option<Self> {
        let part = Area::new(corner, TILE_SIDE as Coord, TILE_SIDE as Coord).overlap(area)?;
        Some(Self {
            on_sheet: Window::of(part, sheet),
            x: (part.x - corner.x) as usize,
            y: (part.y - corner.y) as usize,
        })
    }
}
