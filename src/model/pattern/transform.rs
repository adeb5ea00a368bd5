//! Rotating and mirroring.

use rustc_hash::FxHashMap;

use super::{Node, Pattern, TILE_SIDE, Tile};
use crate::base::geom::{Area, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    /// Swaps left and right.
    Mirror,
    /// Swaps top and bottom.
    Flip,
}

impl Turn {
    /// Made one after another, these pass through all eight orientations.
    pub const THROUGH_ALL_ORIENTATIONS: [Turn; 8] = {
        use Turn::{Clockwise as C, Mirror};
        [C, C, C, C, Mirror, C, C, C]
    };

    /// Where a cell goes when the plane turns about the cell (0, 0).
    pub fn cell(self, Cell { x, y }: Cell) -> Cell {
        match self {
            Turn::Clockwise => Cell::new(-y, x),
            Turn::Anticlockwise => Cell::new(y, -x),
            Turn::Mirror => Cell::new(-x, y),
            Turn::Flip => Cell::new(x, -y),
        }
    }

    pub fn undone(self) -> Turn {
        match self {
            Turn::Clockwise => Turn::Anticlockwise,
            Turn::Anticlockwise => Turn::Clockwise,
            Turn::Mirror | Turn::Flip => self,
        }
    }

    pub fn area(self, area: Area) -> Area {
        let last = Cell::new(area.right() - 1, area.bottom() - 1);
        Area::spanning(self.cell(area.corner()), self.cell(last))
    }

    /// For each quarter of a turned node, the index of the quarter that it was before the turn.
    fn sources(self) -> [usize; 4] {
        match self {
            Turn::Clockwise => [2, 0, 3, 1],
            Turn::Anticlockwise => [1, 3, 0, 2],
            Turn::Mirror => [1, 0, 3, 2],
            Turn::Flip => [2, 3, 0, 1],
        }
    }

    fn tile(self, tile: &Tile) -> Tile {
        let column = |x: usize| tile.iter().rev().fold(0, |bits, row| bits << 1 | row >> x & 1);
        std::array::from_fn(|y| match self {
            Turn::Clockwise => column(y).reverse_bits(),
            Turn::Anticlockwise => column(TILE_SIDE - 1 - y),
            Turn::Mirror => tile[y].reverse_bits(),
            Turn::Flip => tile[TILE_SIDE - 1 - y],
        })
    }

    fn node(self, node: &Node, known: &mut FxHashMap<usize, Node>) -> Node {
        if let Some(turned) = known.get(&node.identity()) {
            return turned.clone();
        }
        let turned = match node {
            Node::Empty => Node::Empty,
            Node::Leaf(_) | Node::Layered(_) => {
                Node::from_planes(node.planes().len(), |plane| self.tile(node.plane(plane)))
            }
            Node::Branch(_) => {
                Node::branch(self.sources().map(|index| self.node(&node.quarters()[index], known)))
            }
        };
        known.insert(node.identity(), turned.clone());
        turned
    }
}

impl Pattern {
    /// Turned about the cell (0, 0).
    pub fn turned(&self, turn: Turn) -> Pattern {
        let root = turn.node(&self.root, &mut FxHashMap::default());
        Pattern::from_tree(root, self.level, turn.area(self.frame()).corner())
    }
}
