//! Cells that are not dead, each with its state, in any number and anywhere.
//!
//! A pattern is an immutable quadtree. Cloning or moving one is free, an edit copies only the
//! path that it touches, and repeated parts are stored once. Boards, files, the clipboard and
//! undo all hold their cells this way.

mod assemble;
mod builder;
mod combine;
mod node;
mod scan;
mod soup;
mod states;
#[cfg(test)]
mod tests;
mod transform;

pub use builder::{Builder, level_for};
pub use node::{Node, TILE_LEVEL, TILE_SIDE, Tile, quarter_offset};
pub use soup::Soup;
pub use states::{Bytes, MOST_PLANES, State};
pub use transform::Turn;

use crate::base::geom::{Area, Cell};

/// No file may hold a taller tree. It is far more than the plane needs, and still safe to work out places in.
pub const HIGHEST_LEVEL: u32 = 100;

#[derive(Clone)]
pub struct Pattern {
    root: Node,
    level: u32,
    /// Where the root's top left cell is.
    corner: Cell,
}

impl Default for Pattern {
    fn default() -> Self {
        Self::from_tree(Node::Empty, TILE_LEVEL, Cell::default())
    }
}

impl Pattern {
    pub fn from_tree(root: Node, level: u32, corner: Cell) -> Self {
        Self { root, level, corner }
    }

    /// The root, its level and its top left cell.
    pub fn tree(&self) -> (&Node, u32, Cell) {
        (&self.root, self.level, self.corner)
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn population(&self) -> u128 {
        self.root.population()
    }

    pub fn moved(&self, by: Cell) -> Pattern {
        Self { corner: self.corner + by, ..self.clone() }
    }

    /// Moved so that the middle of its bounds is at `centre`.
    pub fn centred_on(&self, centre: Cell) -> Pattern {
        self.moved(self.bounds().map_or(Cell::default(), |bounds| centre - bounds.centre()))
    }

    /// Whether the cell is in any state but dead.
    pub fn is_alive(&self, cell: Cell) -> bool {
        self.state_at(cell) != 0
    }

    /// The leaf that holds `cell`, and the cell's column and row in it.
    fn leaf_at(&self, cell: Cell) -> (&Node, [usize; 2]) {
        if !self.frame().contains(cell) {
            return (&Node::Empty, [0; 2]);
        }
        let Cell { x, y } = cell - self.corner;
        let leaf = (TILE_LEVEL..self.level).rev().fold(&self.root, |node, level| {
            &node.quarters()[((y >> level & 1) * 2 + (x >> level & 1)) as usize]
        });
        (leaf, [x as usize % TILE_SIDE, y as usize % TILE_SIDE])
    }

    /// Whether one is a clone of the other. Unlike `==` this takes no time.
    pub fn is_clone_of(&self, other: &Pattern) -> bool {
        self.root.identity() == other.root.identity() && self.corner == other.corner
    }

    /// The square that the root covers.
    fn frame(&self) -> Area {
        Area::new(self.corner, 1 << self.level, 1 << self.level)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        self.population() == other.population() && self.unlike(other).is_empty()
    }
}

impl std::fmt::Debug for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} cells in {:?}", self.population(), self.bounds())
    }
}
