//! Finds a node by its contents.

use crate::engine::memory;

/// An open-addressed table. A slot is 32 bits of a hash above a node's number, or zero if it is
/// free. Keeping the hash means that a wrong node is almost never fetched, and that the table
/// grows without fetching any.
pub struct Index {
    slots: Vec<u64>,
    /// A hash's top bits choose its slot, so growing writes the new table in order.
    shift: u32,
}

impl Index {
    pub fn for_nodes(count: usize) -> Self {
        let length = (count * 2).next_power_of_two().max(64);
        let slots = vec![0; length];
        memory::prefer_huge_pages(&slots);
        Self { slots, shift: 32 - length.ilog2() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        memory::prefetch(&self.slots[(hash >> self.shift) as usize]);
    }

    /// The node with this hash for which `matches` holds, or else the free slot where it belongs.
    #[inline(always)]
    pub fn find(&self, hash: u32, matches: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mut position = (hash >> self.shift) as usize;
        loop {
            match self.slots[position] {
                0 => return Err(position),
                slot if (slot >> 32) as u32 == hash && matches(slot as u32) => {
                    return Ok(slot as u32);
                }
                _ => position = (position + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, position: usize, hash: u32, number: u32) {
        self.slots[position] = u64::from(hash) << 32 | u64::from(number);
    }

    /// Adds a node that is known not to be there.
    pub fn insert(&mut self, hash: u32, number: u32) {
        if let Err(position) = self.find(hash, |_| false) {
            self.fill(position, hash, number);
        }
    }

    pub fn double(&mut self) {
        let old = std::mem::replace(self, Self::for_nodes(self.slots.len()));
        for slot in old.slots.into_iter().filter(|&slot| slot != 0) {
            self.insert((slot >> 32) as u32, slot as u32);
        }
    }
}
