//! Reading a pattern: its bounds, its cells in order, the part in view, and how much memory it takes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::node::quarter_offset;
use super::{Node, Pattern, State, TILE_LEVEL, TILE_SIDE, Tile};
use crate::base::geom::{Area, Cell, Coord};

impl Pattern {
    /// The smallest area that holds every live cell.
    pub fn bounds(&self) -> Option<Area> {
        if self.is_empty() {
            return None;
        }
        let columns = |tile: &Tile| tile.iter().fold(0, |bits, row| bits | row);
        let rows =
            |tile: &Tile| tile.iter().rev().fold(0, |bits, &row| bits << 1 | u32::from(row != 0));
        let (west, east, north, south) = ([0, 2], [1, 3], [0, 1], [2, 3]);
        let left = self.margin([west, east], |tile| columns(tile).trailing_zeros());
        let right = self.margin([east, west], |tile| columns(tile).leading_zeros());
        let top = self.margin([north, south], |tile| rows(tile).trailing_zeros());
        let bottom = self.margin([south, north], |tile| rows(tile).leading_zeros());
        let side = 1 << self.level;
        Some(Area::new(
            self.corner + Cell::new(left, top),
            side - left - right,
            side - top - bottom,
        ))
    }

    /// How many dead rows or columns lie along one side of the root. `halves` lists the two quarters next
    /// to that side and then the two others, and `in_tile` gives the same margin for one tile.
    fn margin(&self, halves: [[usize; 2]; 2], in_tile: impl Fn(&Tile) -> u32) -> Coord {
        let mut margin = 0;
        let mut nearest = vec![&self.root];
        for level in (TILE_LEVEL..self.level).rev() {
            let live_in = |half: [usize; 2]| -> Vec<&Node> {
                let quarters =
                    nearest.iter().flat_map(|node| half.map(|index| &node.quarters()[index]));
                quarters.filter(|node| !node.is_empty()).collect()
            };
            let mut next = live_in(halves[0]);
            if next.is_empty() {
                margin += 1 << level;
                next = live_in(halves[1]);
            }
            next.sort_unstable_by_key(|node| node.identity());
            next.dedup_by_key(|node| node.identity());
            nearest = next;
        }
        margin + Coord::from(nearest.iter().map(|leaf| in_tile(leaf.tile())).min().unwrap_or(0))
    }

    /// Visits, with its corner, each live node at `level` that touches `area`. If the whole
    /// pattern is smaller than that level, its root is visited.
    pub fn visit_nodes(&self, area: Area, level: u32, visit: &mut impl FnMut(Cell, &Node)) {
        fn descend(
            node: &Node,
            at: Cell,
            level: u32,
            goal: (&Area, u32),
            visit: &mut impl FnMut(Cell, &Node),
        ) {
            if node.is_empty() || Area::new(at, 1 << level, 1 << level).overlap(*goal.0).is_none() {
                return;
            }
            if level <= goal.1 {
                return visit(at, node);
            }
            for (index, quarter) in node.quarters().iter().enumerate() {
                descend(quarter, at + quarter_offset(index, level), level - 1, goal, visit);
            }
        }
        descend(&self.root, self.corner, self.level, (&area, level.max(TILE_LEVEL)), visit);
    }

    /// Visits each run of cells of one state in reading order, as its first cell, its length and
    /// that state, until `visit` fails. The time taken follows [`Pattern::listing_cost`].
    pub fn visit_runs<E>(
        &self,
        mut visit: impl FnMut(Cell, Coord, State) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut open: Option<(Cell, Coord, State)> = None;
        let mut close = |run: Option<_>| {
            run.map_or(Ok(()), |(first, length, state)| visit(first, length, state))
        };
        let mut extend = |start: Cell, length: Coord, state: State| match &mut open {
            Some((first, so_far, same))
                if *first + Cell::new(*so_far, 0) == start && *same == state =>
            {
                *so_far += length;
                Ok(())
            }
            _ => close(open.replace((start, length, state))),
        };
        let root = Repeated { left: self.corner.x, count: 1, node: &self.root };
        visit_strip(&[root], self.corner.y, self.level, &mut extend)?;
        close(open)
    }

    /// Every live cell, in reading order. For small patterns only.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        let Ok(()) = self.visit_runs(|start, length, _| {
            cells.extend((0..length).map(|dx| start + Cell::new(dx, 0)));
            Ok::<(), std::convert::Infallible>(())
        });
        cells
    }

    /// How many live tiles there would be if none were shared.
    pub fn tile_count(&self) -> u64 {
        self.node_count(TILE_LEVEL)
    }

    /// How many non-empty nodes there would be at `level` if none were shared.
    pub fn node_count(&self, level: u32) -> u64 {
        fn count(node: &Node, depth: u32, known: &mut FxHashMap<usize, u64>) -> u64 {
            if depth == 0 || node.is_empty() {
                return u64::from(!node.is_empty());
            }
            if let Some(&nodes) = known.get(&node.identity()) {
                return nodes;
            }
            let counts = node.quarters().iter().map(|quarter| count(quarter, depth - 1, known));
            let nodes = counts.fold(0, u64::saturating_add);
            if node.is_shared() {
                known.insert(node.identity(), nodes);
            }
            nodes
        }
        count(&self.root, self.level.saturating_sub(level), &mut FxHashMap::default())
    }

    /// How many tiles [`Pattern::visit_runs`] looks at. Equal tiles side by side count as one if
    /// each of their rows is all one state, because runs pass straight through them.
    pub fn listing_cost(&self) -> u64 {
        /// The cost, and whether each row of cells is all live or all dead.
        fn weigh(node: &Node, known: &mut FxHashMap<usize, (u64, bool)>) -> (u64, bool) {
            let Node::Branch(_) = node else {
                let is_striped =
                    node.planes().as_flattened().iter().all(|&row| row == 0 || row == u32::MAX);
                return (u64::from(!node.is_empty()), is_striped);
            };
            if let Some(&weight) = known.get(&node.identity()) {
                return weight;
            }
            let (mut cost, mut is_striped) = (0u64, true);
            for half in node.quarters().chunks(2) {
                let (left_cost, left_is_striped) = weigh(&half[0], known);
                cost = cost.saturating_add(left_cost);
                if !left_is_striped || half[0].identity() != half[1].identity() {
                    cost = cost.saturating_add(weigh(&half[1], known).0);
                    is_striped = false;
                }
            }
            if node.is_shared() {
                known.insert(node.identity(), (cost, is_striped));
            }
            (cost, is_striped)
        }
        weigh(&self.root, &mut FxHashMap::default()).0
    }

    /// The extra memory that it costs to keep this pattern when `other` is kept anyway. The
    /// estimate may be too high.
    pub fn bytes_beyond(&self, other: &Pattern) -> usize {
        fn weigh(node: &Node, other: &Node, seen: &mut FxHashSet<usize>) -> usize {
            let counted = node.identity() == other.identity()
                || (node.is_shared() && !seen.insert(node.identity()));
            match node {
                _ if counted => 0,
                Node::Branch(_) => {
                    let pairs = node.quarters().iter().zip(other.quarters());
                    node.bytes() + pairs.map(|(a, b)| weigh(a, b, seen)).sum::<usize>()
                }
                _ => node.bytes(),
            }
        }
        weigh(&self.root, &other.root, &mut FxHashSet::default())
    }
}

/// One node, `count` times side by side.
struct Repeated<'a> {
    left: Coord,
    count: u64,
    node: &'a Node,
}

impl Repeated<'_> {
    fn lefts(&self, level: u32) -> impl Iterator<Item = Coord> {
        (0..self.count).map(move |index| self.left + (Coord::from(index) << level))
    }
}

/// Visits the runs in a row of nodes. A run may come in pieces.
fn visit_strip<E>(
    strip: &[Repeated],
    top: Coord,
    level: u32,
    visit: &mut impl FnMut(Cell, Coord, State) -> Result<(), E>,
) -> Result<(), E> {
    if strip.is_empty() {
        return Ok(());
    }
    if level > TILE_LEVEL {
        for row in 0..2 {
            let top = top + ((row as Coord) << (level - 1));
            visit_strip(&half_of(strip, row, level), top, level - 1, visit)?;
        }
        return Ok(());
    }
    for (row, y) in (0..TILE_SIDE).zip(top..) {
        for leaves in strip {
            let leaf = leaves.node;
            if leaf.tile()[row] == 0 {
                continue;
            }
            if leaf.planes().iter().all(|tile| tile[row] == 0 || tile[row] == u32::MAX) {
                let state = leaf.row_of_states(row)[0];
                visit(Cell::new(leaves.left, y), Coord::from(leaves.count) << level, state)?;
            } else {
                leaves
                    .lefts(level)
                    .try_for_each(|x| visit_row(leaf, row, Cell::new(x, y), visit))?;
            }
        }
    }
    Ok(())
}

/// The live quarters in the upper or the lower half of a strip.
fn half_of<'a>(strip: &[Repeated<'a>], row: usize, level: u32) -> Vec<Repeated<'a>> {
    let mut half = Vec::new();
    for nodes in strip {
        let [west, east] = [0, 1].map(|column| &nodes.node.quarters()[2 * row + column]);
        if west.identity() != east.identity() {
            for left in nodes.lefts(level) {
                let both = [(left, west), (left + (1 << (level - 1)), east)];
                let live = both.into_iter().filter(|(_, node)| !node.is_empty());
                half.extend(live.map(|(left, node)| Repeated { left, count: 1, node }));
            }
        } else if !west.is_empty() {
            half.push(Repeated { left: nodes.left, count: nodes.count * 2, node: west });
        }
    }
    half
}

fn visit_row<E>(
    leaf: &Node,
    row: usize,
    start: Cell,
    visit: &mut impl FnMut(Cell, Coord, State) -> Result<(), E>,
) -> Result<(), E> {
    if let Node::Layered(_) = leaf {
        let mut cells = (0..).zip(leaf.row_of_states(row)).filter(|&(_, state)| state > 0);
        return cells.try_for_each(|(x, state)| visit(start + Cell::new(x, 0), 1, state));
    }
    let mut bits = u64::from(leaf.tile()[row]);
    while bits != 0 {
        let x = bits.trailing_zeros();
        let length = (bits >> x).trailing_ones();
        visit(start + Cell::new(x.into(), 0), length.into(), 1)?;
        bits &= u64::MAX << (x + length);
    }
    Ok(())
}
