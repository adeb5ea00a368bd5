//! Cells of more than two states.
//!
//! A leaf has one or more *planes*, each with one bit for each cell. The first says which cells are
//! not dead, and is all that bounds, populations and zoomed-out views need. The others hold the
//! binary digits of each cell's state minus one, lowest digit first. So a pattern whose cells are
//! all in state 1 has only the first plane, and pays nothing for the rest.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Node, Pattern, TILE_LEVEL, TILE_SIDE, Tile, quarter_offset};
use crate::base::bits::ones;
use crate::base::geom::Cell;

/// What a cell is. 0 is dead.
pub type State = u8;

/// A leaf's cells, a byte each.
pub type Bytes = [[State; TILE_SIDE]; TILE_SIDE];

pub const MOST_PLANES: usize = 1 + State::BITS as usize;

/// The lowest bit of each byte.
const ONES: u64 = u64::MAX / 255;

/// For each value of eight bits, a word in which each of those bits has a byte to itself.
const SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1usize);
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// The lowest bits of eight bytes, side by side.
#[inline(always)]
fn gathered(bytes: u64) -> u8 {
    ((bytes & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Whether a cell in `state`, which is not dead, has a bit in `plane`.
pub fn is_in_plane(state: State, plane: usize) -> bool {
    plane == 0 || (state - 1) >> (plane - 1) & 1 == 1
}

impl Node {
    #[inline]
    pub fn from_bytes(bytes: &Bytes) -> Node {
        let less_one = bytes.as_flattened().iter().map(|state| state.saturating_sub(1));
        let digits = State::BITS - less_one.fold(0, |all, it| all | it).leading_zeros();
        Node::from_planes(1 + digits as usize, |plane| {
            let mut bits = *bytes;
            match plane {
                0 => bits.as_flattened_mut().iter_mut().for_each(|it| *it = (*it).min(1)),
                _ => bits
                    .as_flattened_mut()
                    .iter_mut()
                    .for_each(|it| *it = it.saturating_sub(1) >> (plane - 1)),
            }
            let mut tile = [0; TILE_SIDE];
            for (row, bits) in tile.iter_mut().zip(&bits) {
                let eight = |part: usize| gathered(u64::from_le_bytes(bits.as_chunks().0[part]));
                *row = u32::from_le_bytes([eight(0), eight(1), eight(2), eight(3)]);
            }
            tile
        })
    }

    /// One row of a leaf.
    #[inline]
    pub fn row_of_states(&self, y: usize) -> [State; TILE_SIDE] {
        let mut words = [0; TILE_SIDE / 8];
        for (plane, tile) in self.planes().iter().enumerate() {
            for (word, bits) in words.iter_mut().zip(tile[y].to_le_bytes()) {
                *word += SPREAD[usize::from(bits)] << plane.saturating_sub(1);
            }
        }
        let mut row = [0; TILE_SIDE];
        row.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        row
    }

    pub fn to_bytes(&self) -> Bytes {
        let mut bytes = Bytes::default();
        for y in (0..TILE_SIDE).filter(|&y| self.tile()[y] != 0) {
            bytes[y] = self.row_of_states(y);
        }
        bytes
    }
}

impl Pattern {
    pub fn state_at(&self, cell: Cell) -> State {
        let (leaf, [x, y]) = self.leaf_at(cell);
        let bits = leaf.planes().iter().map(|tile| (tile[y] >> x & 1) as State);
        bits.enumerate().map(|(plane, bit)| bit << plane.saturating_sub(1)).sum()
    }

    /// Each cell that is not dead, leaf by leaf.
    pub fn into_states(self) -> impl Iterator<Item = (Cell, State)> {
        let mut pending = vec![(self.root, self.level, self.corner)];
        let leaves = std::iter::from_fn(move || {
            loop {
                let (node, level, corner) = pending.pop()?;
                if level == TILE_LEVEL {
                    return Some((corner, node.to_bytes()));
                }
                let quarters = node.quarters().iter().enumerate().filter(|(_, it)| !it.is_empty());
                pending.extend(quarters.map(|(index, it)| {
                    (it.clone(), level - 1, corner + quarter_offset(index, level))
                }));
            }
        });
        leaves.flat_map(|(corner, bytes)| {
            let cells = (0..).zip(bytes.into_iter().flatten()).filter(|&(_, state)| state > 0);
            cells.map(move |(index, state)| {
                (corner + Cell::new(index & 31, index >> TILE_LEVEL), state)
            })
        })
    }

    /// The same cells, all in one state, which is not dead.
    pub fn in_state(&self, state: State) -> Pattern {
        self.map_leaves(|leaf| {
            let plane =
                |plane| if is_in_plane(state, plane) { *leaf.tile() } else { Tile::default() };
            Node::from_planes(MOST_PLANES, plane)
        })
    }

    /// With each state that is not dead changed to another.
    pub fn map_states(&self, change: impl Fn(State) -> State) -> Pattern {
        let table: [State; 256] =
            std::array::from_fn(|it| if it == 0 { 0 } else { change(it as State) });
        self.map_leaves(|leaf| match leaf.planes() {
            [_] if table[1] == 1 => leaf.clone(),
            _ => Node::from_bytes(&leaf.to_bytes().map(|row| row.map(|it| table[usize::from(it)]))),
        })
    }

    /// The cells that `pick` chooses, all put in state 1. It is given a leaf and a row number, and
    /// returns that row's bits.
    pub fn picked(&self, pick: impl Fn(&Node, usize) -> u32) -> Pattern {
        self.map_leaves(|leaf| Node::leaf(std::array::from_fn(|y| pick(leaf, y))))
    }

    /// The cells in state 1.
    pub fn ones(&self) -> Pattern {
        self.picked(|leaf, y| {
            leaf.planes()[1..].iter().fold(leaf.tile()[y], |row, it| row & !it[y])
        })
    }

    /// The cells in odd states, all put in state 1. Under History and Super these are the live cells.
    pub fn odd_ones(&self) -> Pattern {
        self.picked(|leaf, y| leaf.tile()[y] & !leaf.plane(1)[y])
    }

    /// How many cells are in odd states.
    pub fn odd_population(&self) -> u128 {
        let evens = |(leaf, copies): (&Node, u128)| {
            copies * leaf.plane(1).iter().map(|row| u128::from(row.count_ones())).sum::<u128>()
        };
        self.population() - self.distinct_leaves().into_iter().map(evens).sum::<u128>()
    }

    /// How many cells there are in each state that has any, but for the dead.
    pub fn state_counts(&self) -> BTreeMap<State, u128> {
        let mut counts = [0u128; 256];
        for (leaf, copies) in self.distinct_leaves() {
            let mut add = |state: State, cells: u128| {
                let count = &mut counts[usize::from(state)];
                *count = count.saturating_add(cells.saturating_mul(copies));
            };
            match leaf.planes() {
                [] | [_] => add(1, leaf.population()),
                planes => {
                    let mut own = [0u16; 256];
                    for y in (0..TILE_SIDE).filter(|&y| planes[0][y] != 0) {
                        let states = leaf.row_of_states(y);
                        ones(planes[0][y].into()).for_each(|x| own[usize::from(states[x])] += 1);
                    }
                    let possible = (0..=State::MAX).zip(own).take((1 << (planes.len() - 1)) + 1);
                    possible.for_each(|(state, cells)| add(state, cells.into()));
                }
            }
        }
        (0..=State::MAX).zip(counts).filter(|&(state, count)| state > 0 && count > 0).collect()
    }

    /// Each distinct leaf, with the number of places at which it appears in the pattern.
    fn distinct_leaves(&self) -> Vec<(&Node, u128)> {
        let mut nodes = vec![(&self.root, 1u128)];
        for _ in TILE_LEVEL..self.level {
            let (mut below, mut places) = (Vec::<(&Node, u128)>::new(), FxHashMap::default());
            for (node, copies) in nodes {
                for quarter in node.quarters().iter().filter(|quarter| !quarter.is_empty()) {
                    let mut place = below.len();
                    if quarter.is_shared() {
                        place = *places.entry(quarter.identity()).or_insert(place);
                    }
                    match below.get_mut(place) {
                        Some((_, known)) => *known = known.saturating_add(copies),
                        None => below.push((quarter, copies)),
                    }
                }
            }
            nodes = below;
        }
        nodes
    }

    fn map_leaves(&self, change: impl Fn(&Node) -> Node) -> Pattern {
        fn map(
            node: &Node,
            change: &impl Fn(&Node) -> Node,
            known: &mut FxHashMap<usize, Node>,
        ) -> Node {
            if let Some(changed) = known.get(&node.identity()) {
                return changed.clone();
            }
            let changed = match node {
                Node::Empty => Node::Empty,
                Node::Branch(_) => {
                    Node::branch(node.quarters().each_ref().map(|it| map(it, change, known)))
                }
                leaf => change(leaf),
            };
            if node.is_shared() {
                known.insert(node.identity(), changed.clone());
            }
            changed
        }
        Pattern { root: map(&self.root, &change, &mut FxHashMap::default()), ..*self }
    }
}
