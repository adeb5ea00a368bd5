//! Trading one leaf of a pattern for the many smaller leaves of a store.

use super::Leaf;
use super::arena::Full;
use super::store::{Id, Store, Writer};
use crate::model::pattern::Tile;

/// A column and a row within the pattern's leaf.
type Spot = [usize; 2];

fn quarter([x, y]: Spot, index: usize, level: u32) -> Spot {
    [x + ((index % 2) << (level - 1)), y + ((index / 2) << (level - 1))]
}

impl<L: Leaf> Writer<'_, L> {
    /// It asks for no leaf where `occupied` has no cells.
    pub(super) fn import_parts(
        &mut self,
        occupied: &Tile,
        level: u32,
        at @ [x, y]: Spot,
        leaf_at: &impl Fn(Spot) -> L,
    ) -> Result<Id, Full> {
        let columns = occupied[y..][..1 << level].iter().fold(0, |any, row| any | row);
        if (columns >> x).trailing_zeros() >= 1 << level {
            return Ok(Id::EMPTY);
        }
        if level == L::LEVEL {
            return self.leaf(&leaf_at(at));
        }
        let mut quarters = [Id::EMPTY; 4];
        for (index, id) in quarters.iter_mut().enumerate() {
            *id = self.import_parts(occupied, level - 1, quarter(at, index, level), leaf_at)?;
        }
        self.branch(quarters)
    }
}

impl<L: Leaf> Store<L> {
    pub(super) fn export_parts(
        &self,
        id: Id,
        level: u32,
        at: Spot,
        paint: &mut impl FnMut(Spot, &L),
    ) {
        if id.is_leaf() {
            paint(at, self.tile(id));
        } else if id != Id::EMPTY {
            for (index, id) in self.quarters(id).into_iter().enumerate() {
                self.export_parts(id, level - 1, quarter(at, index, level), paint);
            }
        }
    }
}
