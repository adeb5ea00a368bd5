//! Set operations. Their cost follows the number of distinct nodes, not the number of cells.

use rustc_hash::FxHashMap;

use super::node::{inner_quarters, quarter_offset};
use super::{Node, Pattern, TILE_LEVEL, TILE_SIDE, Tile};
use crate::base::geom::{Area, Cell, Coord};

/// How two patterns are combined. A cell that is taken from the first keeps its state.
#[derive(Clone, Copy, PartialEq)]
enum Operation {
    /// Where both patterns have a cell, `first_wins` says whose state it gets.
    Union {
        first_wins: bool,
    },
    Intersection,
    Difference,
    Unlike,
    /// The second pattern's cells are added to this plane of bits of the first.
    Layer(usize),
}

impl Pattern {
    /// The cells of both patterns. Where both have a cell, it gets its state from `other`.
    pub fn union(&self, other: &Pattern) -> Pattern {
        // The larger pattern keeps its nodes, and the smaller is cut up to line up with them, which
        // costs less.
        let first_wins = self.population() < other.population();
        let (base, added) = if first_wins { (other, self) } else { (self, other) };
        match added.bounds() {
            Some(bounds) => base.grown_over(bounds).combine(added, Operation::Union { first_wins }),
            None => base.clone(),
        }
    }

    /// The cells that are in another state in `other`, or dead there.
    pub fn unlike(&self, other: &Pattern) -> Pattern {
        self.combine(other, Operation::Unlike)
    }

    /// The cells that are in one state here and in another in `other`.
    pub fn differences(&self, other: &Pattern) -> Pattern {
        self.unlike(other).union(&other.without(self))
    }

    /// This pattern with `bits` added to one of its planes. Each cell of `bits` must be a cell of
    /// this pattern.
    pub(super) fn with_plane(&self, plane: usize, bits: &Pattern) -> Pattern {
        self.combine(bits, Operation::Layer(plane))
    }

    pub fn intersection(&self, other: &Pattern) -> Pattern {
        self.combine(other, Operation::Intersection)
    }

    pub fn without(&self, other: &Pattern) -> Pattern {
        self.combine(other, Operation::Difference)
    }

    /// The cells inside `area`.
    pub fn within(&self, area: Area) -> Pattern {
        self.intersection(&Pattern::solid(area))
    }

    /// The node at `level` whose top left cell is `corner`.
    pub fn square(&self, corner: Cell, level: u32) -> Node {
        // First grow the root until it is at least as large as the wanted square. On a grid of
        // squares of the root's size, the wanted one then overlaps at most 2x2. One of those may be
        // the root, and the rest are empty.
        let mut whole = self.clone();
        while whole.level < level {
            whole = whole.doubled(0);
        }
        let offset = corner - whole.corner;
        let straddled = [0, 1, 2, 3].map(|index| {
            let is_root = (offset.x >> whole.level) + index % 2 == 0
                && (offset.y >> whole.level) + index / 2 == 0;
            if is_root { &whole.root } else { &Node::Empty }
        });
        let straddled = (level..whole.level).rev().fold(straddled, |quarters, below| {
            inner_quarters(quarters, bit(offset.x, below), bit(offset.y, below))
        });
        shift(straddled, level, offset, &mut FxHashMap::default())
    }

    /// This pattern with each of `nodes` replacing whatever was at the corner given with it. The
    /// nodes are all of `level`, and must line up with the pattern's own nodes of that level.
    pub fn with_nodes(&self, level: u32, mut nodes: Vec<(Cell, Node)>) -> Pattern {
        let areas = nodes.iter().map(|&(corner, _)| Area::new(corner, 1 << level, 1 << level));
        let grown = areas.reduce(Area::joined).map_or(self.clone(), |all| self.grown_over(all));
        nodes.iter_mut().for_each(|(corner, _)| *corner = *corner - grown.corner);
        Pattern { root: replace(&grown.root, grown.level, level, &mut nodes), ..grown }
    }

    fn combine(&self, other: &Pattern, operation: Operation) -> Pattern {
        let aligned = other.square(self.corner, self.level);
        let root = merge(&self.root, &aligned, operation, &mut FxHashMap::default());
        Pattern { root, ..*self }
    }

    fn grown_over(&self, area: Area) -> Pattern {
        let mut grown = self.clone();
        while !grown.frame().encloses(area) {
            let quarter =
                usize::from(area.y < grown.corner.y) * 2 + usize::from(area.x < grown.corner.x);
            grown = grown.doubled(quarter);
        }
        grown
    }

    /// The same cells under a root one level up, of which the old root is `quarter`.
    fn doubled(self, quarter: usize) -> Pattern {
        let mut quarters: [Node; 4] = Default::default();
        quarters[quarter] = self.root;
        let level = self.level + 1;
        Pattern::from_tree(
            Node::branch(quarters),
            level,
            self.corner - quarter_offset(quarter, level),
        )
    }
}

fn bit(value: Coord, index: u32) -> usize {
    (value >> index & 1) as usize
}

/// `node` with its descendants at level `goal` replaced by those in `new`, whose corners are
/// counted from the root's corner.
fn replace(node: &Node, level: u32, goal: u32, new: &mut [(Cell, Node)]) -> Node {
    match new {
        [] => return node.clone(),
        [(_, only), ..] if level == goal => return std::mem::take(only),
        _ => {}
    }
    let quarter_of = |(at, _): &(Cell, Node)| bit(at.y, level - 1) * 2 + bit(at.x, level - 1);
    new.sort_unstable_by_key(quarter_of);
    let mut rest = new;
    Node::branch(std::array::from_fn(|index| {
        let count = rest.partition_point(|entry| quarter_of(entry) == index);
        let inside = rest.split_off_mut(..count).unwrap_or_default();
        replace(&node.quarters()[index], level - 1, goal, inside)
    }))
}

/// Cuts one node out of `four`, which are 2x2 nodes of the same level. It begins at `offset`,
/// modulo the side of a node, from their top left corner.
fn shift(
    four: [&Node; 4],
    level: u32,
    offset: Cell,
    known: &mut FxHashMap<[usize; 4], Node>,
) -> Node {
    let aligned = (offset.x | offset.y) & ((1 << level) - 1) == 0;
    if aligned || four.iter().all(|node| node.is_empty()) {
        return four[0].clone();
    }
    let key = four.map(Node::identity);
    if let Some(node) = known.get(&key) {
        return node.clone();
    }
    let node = if level == TILE_LEVEL {
        let planes = four.iter().map(|leaf| leaf.planes().len()).max().unwrap_or(0);
        Node::from_planes(planes, |plane| {
            let tiles = four.map(|leaf| leaf.plane(plane));
            std::array::from_fn(|y| {
                let y = y + (offset.y & 31) as usize;
                let half = |side: usize| u64::from(tiles[y / TILE_SIDE * 2 + side][y % TILE_SIDE]);
                ((half(0) | half(1) << TILE_SIDE) >> (offset.x & 31)) as u32
            })
        })
    } else {
        let (column, row) = (bit(offset.x, level - 1), bit(offset.y, level - 1));
        Node::branch(std::array::from_fn(|index| {
            shift(
                inner_quarters(four, column + index % 2, row + index / 2),
                level - 1,
                offset,
                known,
            )
        }))
    };
    known.insert(key, node.clone());
    node
}

fn merge(
    a: &Node,
    b: &Node,
    operation: Operation,
    known: &mut FxHashMap<[usize; 2], Node>,
) -> Node {
    let key = [a.identity(), b.identity()];
    let same = key[0] == key[1];
    match operation {
        Operation::Union { .. } if a.is_empty() => return b.clone(),
        Operation::Union { .. } | Operation::Intersection if same => return a.clone(),
        Operation::Difference | Operation::Unlike if same => return Node::Empty,
        Operation::Intersection if b.is_empty() => return Node::Empty,
        _ if a.is_empty() || b.is_empty() => return a.clone(),
        _ => {}
    }
    let may_recur = a.is_shared() || b.is_shared();
    if may_recur && let Some(node) = known.get(&key) {
        return node.clone();
    }
    // An unchanged node is reused and not rebuilt, so that undo and the recovery journal need not
    // store it again.
    let node = if let Node::Branch(_) = a {
        let quarters: [Node; 4] =
            std::array::from_fn(|i| merge(&a.quarters()[i], &b.quarters()[i], operation, known));
        let is_same =
            quarters.iter().map(Node::identity).eq(a.quarters().iter().map(Node::identity));
        if is_same { a.clone() } else { Node::branch(quarters) }
    } else {
        let leaf = merge_leaves(a, b, operation);
        if leaf.planes() == a.planes() { a.clone() } else { leaf }
    };
    if may_recur {
        known.insert(key, node.clone());
    }
    node
}

fn merge_leaves(a: &Node, b: &Node, operation: Operation) -> Node {
    fn zip(a: &Tile, b: &Tile, join: impl Fn(u32, u32) -> u32) -> Tile {
        std::array::from_fn(|y| join(a[y], b[y]))
    }
    let planes = a.planes().len().max(b.planes().len());
    let kept = |mask: &Tile| {
        Node::from_planes(a.planes().len(), |it| zip(a.plane(it), mask, |a, mask| a & mask))
    };
    match operation {
        Operation::Union { first_wins } => {
            let (top, bottom) = if first_wins { (a, b) } else { (b, a) };
            Node::from_planes(planes, |plane| {
                let showing = zip(bottom.plane(plane), top.tile(), |bottom, top| bottom & !top);
                zip(top.plane(plane), &showing, |top, showing| top | showing)
            })
        }
        Operation::Intersection => kept(b.tile()),
        Operation::Difference => kept(&b.tile().map(|row| !row)),
        Operation::Unlike => kept(&std::array::from_fn(|y| {
            (0..planes).fold(0, |differing, it| differing | (a.plane(it)[y] ^ b.plane(it)[y]))
        })),
        Operation::Layer(added) => Node::from_planes(planes.max(added + 1), |plane| {
            zip(a.plane(plane), b.tile(), |own, new| if plane == added { own | new } else { own })
        }),
    }
}
