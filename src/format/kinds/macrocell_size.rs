//! Predicts that a macrocell file would be over the size limit, far faster than writing it would show.

use rustc_hash::FxHashSet;

use crate::format::MAX_FILE_BYTES;
use crate::model::pattern::{Node, Pattern, TILE_SIDE};

/// Sixteen leaves of 8x8, each a line of eight full rows.
const MOST_BYTES_A_TILE: u64 = 16 * (8 * 9 + 1);

/// Whether the distinct 8x8 leaves alone pass the limit. In a soup they are most of the file.
pub fn overflows_macrocell(cells: &Pattern) -> bool {
    leaves_pass(cells, MAX_FILE_BYTES)
}

fn leaves_pass(cells: &Pattern, limit: u64) -> bool {
    let mut tally = Tally { room: limit, nodes: Default::default(), leaves: Default::default() };
    cells.tile_count() > limit / MOST_BYTES_A_TILE && tally.add(cells.tree().0).is_none()
}

struct Tally {
    room: u64,
    nodes: FxHashSet<usize>,
    leaves: FxHashSet<u64>,
}

impl Tally {
    /// Returns `None` when the room runs out.
    fn add(&mut self, node: &Node) -> Option<()> {
        if node.is_empty() || (node.is_shared() && !self.nodes.insert(node.identity())) {
            return Some(());
        }
        if let Node::Branch(_) = node {
            return node.quarters().iter().try_for_each(|quarter| self.add(quarter));
        }
        // Tiles with more than two states are not written as 8x8 leaves, so they are not counted
        // here. If they make the file too long, that is found while it is written.
        for band in node.tile().as_chunks::<8>().0.iter().filter(|_| node.planes().len() == 1) {
            for x in (0..TILE_SIDE).step_by(8) {
                let rows = band.map(|row| (row >> x) as u8);
                let leaf = u64::from_le_bytes(rows);
                if self.leaves.insert(leaf) {
                    let cells: u32 = rows.iter().map(|row| 8 - row.leading_zeros()).sum();
                    let row_ends = 8 - leaf.leading_zeros() / 8;
                    self.room = self.room.checked_sub((cells + row_ends + 1).into())?;
                }
            }
        }
        Some(())
    }
}

#[cfg(test)]
#[test]
fn a_soup_is_foreseen_to_be_nearly_as_long_as_it_is() {
    use crate::base::geom::Size;
    use crate::format::{Document, Format, Kind};
    use crate::model::{rule::Rule, topology::Topology, world::World};

    let mut random = crate::testing::Dice::new(1);
    let tile = |_| Node::leaf(std::array::from_fn(|_| random.below(u32::MAX as usize) as u32));
    let cells = Pattern::from_leaves((0..64).map(tile).collect(), 8);
    let world = World::new(cells.clone(), Topology::Torus(Size::square(256)), Rule::LIFE);
    let (document, mut file) = (Document { world, notes: Default::default() }, Vec::new());
    Format::from(Kind::Macrocell).write(&document, &mut file).unwrap();
    let length = file.len() as u64;
    assert!(leaves_pass(&cells, length * 4 / 5) && !leaves_pass(&cells, length));
}
