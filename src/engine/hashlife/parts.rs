//! Trading one leaf of a pattern for the many smaller leaves of a store.

use super::Leaf;
use super::arena::Full;
use super::store::{Id, Store, Writer};

/// A column and a row within the pattern's leaf.
type Spot = [usize; 2];

fn quarter([x, y]: Spot, index: usize, level: u32) -> Spot {
    [x + ((index % 2) << (level - 1)), y + ((index / 2) << (level - 1))]
}

impl<L: Leaf> Writer<'_, L> {
    pub(super) fn import_parts(
        &mut self,
        level: u32,
        at: Spot,
        leaf_at: &impl Fn(Spot) -> L,
    ) -> Result<Id, Full> {
        if level == L::LEVEL {
            return self.leaf(&leaf_at(at));
        }
        let mut quarters = [Id::EMPTY; 4];
        for (index, id) in quarters.iter_mut().enumerate() {
            *id = self.import_parts(level - 1, quarter(at, index, level), leaf_at)?;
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
