//! The quadtree behind a pattern. Nodes never change, so any number of patterns can share them.

use std::sync::Arc;

use crate::base::geom::{Cell, Coord};

/// A node of level `n` is a square with sides of 2^n cells. Leaves are at this level.
pub const TILE_LEVEL: u32 = 5;
pub const TILE_SIDE: usize = 1 << TILE_LEVEL;

/// 32x32 cells, in which the cell (x, y) is bit `x` of element `y`.
pub type Tile = [u32; TILE_SIDE];

/// A dead square is always `Empty`, never a leaf or a branch without cells.
#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    /// A leaf with states above 1, which needs several planes of bits (see `states.rs`). Its last
    /// plane is never blank.
    Layered(Arc<Layered>),
    Branch(Arc<Branch>),
}

pub struct Leaf {
    tile: Tile,
    population: u32,
}

pub struct Layered {
    planes: Box<[Tile]>,
    population: u32,
}

pub struct Branch {
    quarters: [Node; 4],
    population: u128,
}

const ALLOCATION_OVERHEAD: usize = 32;
pub const LEAF_BYTES: usize = size_of::<Leaf>() + ALLOCATION_OVERHEAD;
pub const BRANCH_BYTES: usize = size_of::<Branch>() + ALLOCATION_OVERHEAD;

static EMPTY_QUARTERS: [Node; 4] = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

impl Node {
    #[inline]
    pub fn leaf(tile: Tile) -> Node {
        match tile.iter().map(|row| row.count_ones()).sum() {
            0 => Node::Empty,
            population => Node::Leaf(Arc::new(Leaf { tile, population })),
        }
    }

    /// A leaf with up to `count` planes of bits. The first plane says which cells are not dead, so
    /// no later plane may have a bit that the first lacks.
    #[inline]
    pub fn from_planes(count: usize, mut plane: impl FnMut(usize) -> Tile) -> Node {
        if count <= 1 {
            return Node::leaf(plane(0));
        }
        let mut planes: Vec<Tile> = (0..count).map(plane).collect();
        planes.truncate(planes.iter().rposition(|tile| *tile != Tile::default()).unwrap_or(0) + 1);
        if let [only] = planes[..] {
            return Node::leaf(only);
        }
        let population = planes[0].iter().map(|row| row.count_ones()).sum();
        Node::Layered(Arc::new(Layered { planes: planes.into(), population }))
    }

    /// The quarters are in reading order: north-west, north-east, south-west, south-east.
    pub fn branch(quarters: [Node; 4]) -> Node {
        // Only a file that is about to be refused for its size can saturate this.
        match quarters.iter().map(Node::population).fold(0, u128::saturating_add) {
            0 => Node::Empty,
            population => Node::Branch(Arc::new(Branch { quarters, population })),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Node::Empty)
    }

    pub fn population(&self) -> u128 {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => leaf.population.into(),
            Node::Layered(leaf) => leaf.population.into(),
            Node::Branch(branch) => branch.population,
        }
    }

    /// The cells of a node at [`TILE_LEVEL`] that are not dead.
    pub fn tile(&self) -> &Tile {
        self.plane(0)
    }

    /// The planes of bits of a leaf, which `states.rs` explains. An empty node has none.
    #[inline]
    pub fn planes(&self) -> &[Tile] {
        match self {
            Node::Leaf(leaf) => std::slice::from_ref(&leaf.tile),
            Node::Layered(leaf) => &leaf.planes,
            _ => &[],
        }
    }

    #[inline]
    pub fn plane(&self, index: usize) -> &Tile {
        self.planes().get(index).unwrap_or(&[0; TILE_SIDE])
    }

    /// The quarters of a node above [`TILE_LEVEL`].
    pub fn quarters(&self) -> &[Node; 4] {
        match self {
            Node::Branch(branch) => &branch.quarters,
            _ => &EMPTY_QUARTERS,
        }
    }

    /// The node's address, so nodes with equal identities have equal cells. A walk over the tree
    /// remembers identities in order to visit a shared node only once.
    pub fn identity(&self) -> usize {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => Arc::as_ptr(leaf) as usize,
            Node::Layered(leaf) => Arc::as_ptr(leaf) as usize,
            Node::Branch(branch) => Arc::as_ptr(branch) as usize,
        }
    }

    /// Whether the node has more than one owner, so that a walk over the tree may meet it twice.
    pub fn is_shared(&self) -> bool {
        match self {
            Node::Empty => false,
            Node::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Node::Layered(leaf) => Arc::strong_count(leaf) > 1,
            Node::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    /// The memory that this node takes, without its quarters.
    pub fn bytes(&self) -> usize {
        match self {
            Node::Empty => 0,
            Node::Leaf(_) => LEAF_BYTES,
            Node::Layered(leaf) => size_of_val(&*leaf.planes) + 2 * ALLOCATION_OVERHEAD,
            Node::Branch(_) => BRANCH_BYTES,
        }
    }
}

/// Where quarter `index` of a node at `level` begins, from the node's own corner.
pub fn quarter_offset(index: usize, level: u32) -> Cell {
    Cell::new((index as Coord & 1) << (level - 1), (index as Coord >> 1) << (level - 1))
}

/// The children of `quarters` form a grid of 4x4 nodes. This gives the 2x2 of them whose top left
/// one is at `column` and `row`.
pub fn inner_quarters(quarters: [&Node; 4], column: usize, row: usize) -> [&Node; 4] {
    std::array::from_fn(|index| {
        let (x, y) = (column + index % 2, row + index / 2);
        &quarters[y / 2 * 2 + x / 2].quarters()[y % 2 * 2 + x % 2]
    })
}
