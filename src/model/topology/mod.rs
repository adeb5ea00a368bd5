//! The kinds of board: what lies beyond an edge, if there is one.

mod chart;
mod suffix;

use std::fmt;

pub use suffix::{BoardError, RuleOnBoard};

use super::pattern::{Pattern, level_for};
use crate::base::geom::{Area, Cell, Coord, Size};

/// The longest side of a finite board.
pub const MAX_BOARD_SIDE: u32 = if cfg!(target_family = "wasm") { 4096 } else { 65536 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Torus(Size),
    /// A board with walls: everything beyond its edges is dead.
    Bounded(Size),
    Plane,
    /// A torus on which the two edges that run in the given direction are joined with a shift of so
    /// many cells.
    Shifted(Size, Way, i32),
    /// A Klein bottle: the two edges that run in the given direction are joined with a twist. If
    /// the flag is true, they are also shifted by one cell.
    Klein(Size, Way, bool),
    /// Both pairs of edges are joined with a twist.
    CrossSurface(Size),
    /// The top edge is joined to the left, and the right to the bottom.
    Sphere(u32),
    /// A board that is endless in the given direction, and wraps round after so many cells in the other.
    Tube(Way, u32),
    /// A board that is endless in the given direction, with so many cells between two walls.
    Strip(Way, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Across,
    Down,
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.size(), self.sides()) {
            (Some(size), _) => write!(f, "{size} {}", self.name()),
            (_, [Some(width), _]) => write!(f, "{} {width} wide", self.name()),
            (_, [_, Some(height)]) => write!(f, "{} {height} high", self.name()),
            _ => f.write_str(self.name()),
        }
    }
}

impl Topology {
    /// The width and the height, where they are not endless.
    pub fn sides(self) -> [Option<u32>; 2] {
        use Topology::*;
        match self {
            Torus(size)
            | Bounded(size)
            | Shifted(size, ..)
            | Klein(size, ..)
            | CrossSurface(size) => [Some(size.width), Some(size.height)],
            Sphere(side) => [Some(side); 2],
            Tube(Way::Across, girth) | Strip(Way::Across, girth) => [None, Some(girth)],
            Tube(Way::Down, girth) | Strip(Way::Down, girth) => [Some(girth), None],
            Plane => [None; 2],
        }
    }

    /// `None` unless it is finite both ways.
    pub fn size(self) -> Option<Size> {
        let [width, height] = self.sides();
        Some(Size::new(width?, height?))
    }

    /// Every cell that there is. A side that has an end begins at 0.
    pub fn area(self) -> Area {
        let [(x, width), (y, height)] = self
            .sides()
            .map(|side| side.map_or((Area::PLANE.x, Area::PLANE.width), |it| (0, it.into())));
        Area { x, y, width, height }
    }

    /// The cell in the middle, which files call (0, 0).
    pub fn middle(self) -> Cell {
        self.area().centre()
    }

    /// The area to show: the whole board in a direction in which it is finite, and only as much as
    /// `area` covers in one in which it is endless.
    pub fn shown_round(self, area: Area) -> Area {
        let ([width, height], board) = (self.sides(), self.area());
        let (across, down) = (width.map_or(area, |_| board), height.map_or(area, |_| board));
        Area { x: across.x, width: across.width, y: down.y, height: down.height }
    }

    /// Whether it is a plain torus or a bounded board, the two that lifecv's chances work on.
    pub fn is_plain_board(self) -> bool {
        matches!(self, Topology::Torus(_) | Topology::Bounded(_))
    }

    /// Whether any of its edges are joined to each other.
    pub fn has_seams(self) -> bool {
        !matches!(self, Topology::Bounded(_) | Topology::Plane | Topology::Strip(..))
    }

    pub fn edges(self) -> Edges {
        match self {
            Topology::Torus(_) => Edges::Torus,
            Topology::Bounded(_) => Edges::Bounded,
            Topology::Plane => Edges::Plane,
            Topology::Shifted(..) => Edges::Shifted,
            Topology::Klein(..) => Edges::Klein,
            Topology::CrossSurface(_) => Edges::CrossSurface,
            Topology::Sphere(_) => Edges::Sphere,
            Topology::Tube(..) => Edges::Tube,
            Topology::Strip(..) => Edges::Strip,
        }
    }

    pub fn name(self) -> &'static str {
        match self.edges() {
            Edges::Torus => "torus",
            Edges::Bounded => "bounded",
            Edges::Plane => "plane",
            Edges::Shifted => "shifted-torus",
            Edges::Klein => "klein",
            Edges::CrossSurface => "cross-surface",
            Edges::Sphere => "sphere",
            Edges::Tube => "tube",
            Edges::Strip => "strip",
        }
    }

    /// The board's name for use inside a sentence, such as "a 100x100 torus" or "the plane".
    pub fn in_words(self) -> String {
        let size = self.size().map(|size| size.to_string()).unwrap_or_default();
        match self.edges() {
            Edges::Plane => "the plane".into(),
            Edges::Bounded => format!("a {size} board"),
            Edges::Shifted => format!("a {size} shifted torus"),
            Edges::Klein => format!("a {size} Klein bottle"),
            _ => format!("a {self}"),
        }
    }

    /// The cell of the board that `cell` stands for. Beyond a seam that is the cell on the other
    /// side, and beyond a wall there is none.
    pub fn locate(self, cell: Cell) -> Option<Cell> {
        if self.area().contains(cell) {
            return Some(cell);
        }
        Some(self.chart_at(cell)?.cell_on_board(cell))
    }

    /// [`Topology::locate`] for a whole pattern, which must be about the board's size or less.
    pub fn wrap(self, cells: &Pattern) -> Pattern {
        let Some(bounds) = cells.bounds().filter(|&bounds| !self.area().encloses(bounds)) else {
            return cells.clone();
        };
        let parts = self.charts(bounds).into_iter().map(|chart| chart.cells_on_board(cells));
        parts.fold(Pattern::default(), |wrapped, part| wrapped.union(&part))
    }

    /// The board's `cells` as they lie in `area`, which may reach over seams.
    pub fn unwrap(self, cells: &Pattern, area: Area) -> Pattern {
        let parts = self.charts(area).into_iter().map(|it| it.cells_in_copy(cells).within(area));
        parts.fold(Pattern::default(), |all, part| all.union(&part))
    }

    /// The part of `area` that is on the board. It may reach over a seam, but it goes round no
    /// more than once.
    pub fn clip(self, area: Area) -> Option<Area> {
        let board = self.area();
        let once =
            Area::new(area.corner(), area.width.min(board.width), area.height.min(board.height));
        if self.has_seams() { Some(once) } else { area.overlap(board) }
    }

    /// The same cells under a root of at least `least_level`. On a finite board that root starts at
    /// the board's corner and covers all of it. On an endless one it keeps its corner, so that no
    /// node has to be cut up.
    pub fn align(self, cells: &Pattern, least_level: u32) -> Pattern {
        let (_, own_level, own_corner) = cells.tree();
        let (corner, level) = match self.size() {
            Some(size) => (Cell::default(), level_for(size.width.max(size.height).into())),
            None => (own_corner, own_level),
        };
        let level = level.max(least_level);
        Pattern::from_tree(cells.square(corner, level), level, corner)
    }

    /// Refuses a pattern that is larger than the board.
    pub fn check_fit(self, cells: &Pattern) -> Result<(), DoesNotFit> {
        let board = self.area();
        match cells.bounds().filter(|_| self != Topology::Plane) {
            Some(Area { width, height, .. }) if width > board.width || height > board.height => {
                Err(DoesNotFit { width, height, board: self })
            }
            _ => Ok(()),
        }
    }

    /// `cells` in the middle of the board, or as they are on the plane.
    pub fn centre(self, cells: &Pattern) -> Result<Pattern, DoesNotFit> {
        self.check_fit(cells)?;
        Ok(if self == Topology::Plane { cells.clone() } else { cells.centred_on(self.middle()) })
    }
}

/// A topology without its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Torus,
    Bounded,
    Plane,
    Klein,
    CrossSurface,
    Tube,
    Shifted,
    Sphere,
    Strip,
}

impl Edges {
    /// The usual board of this kind. A suffix on the rule can give any other.
    pub fn topology(self, size: Size) -> Topology {
        match self {
            Edges::Torus => Topology::Torus(size),
            Edges::Bounded => Topology::Bounded(size),
            Edges::Plane => Topology::Plane,
            Edges::Klein => Topology::Klein(size, Way::Across, false),
            Edges::CrossSurface => Topology::CrossSurface(size),
            Edges::Tube => Topology::Tube(Way::Across, size.height),
            Edges::Shifted => Topology::Shifted(size, Way::Across, size.width.div_ceil(10) as i32),
            Edges::Sphere => Topology::Sphere(size.width.max(size.height)),
            Edges::Strip => Topology::Strip(Way::Across, size.height),
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the pattern is {width}x{height} and does not fit the {}", board.size().map_or(board.to_string(), |size| format!("{size} board")))]
pub struct DoesNotFit {
    width: Coord,
    height: Coord,
    board: Topology,
}
