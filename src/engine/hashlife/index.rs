//! Finds a node by its contents.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use arrayvec::ArrayVec;

use crate::base::control::Control;
use crate::base::threads::in_parallel;
use crate::engine::memory;

/// A thread is worth starting to enter this many nodes.
const NODES_PER_THREAD: usize = 1 << 15;

/// An open-addressed table. A slot is a node's number, or zero if it is free. The bits that no number needs
/// hold a *tag* from the node's hash, so that a wrong node is seldom fetched. A slot is filled once and
/// never changes, so threads need no lock.
pub struct Index {
    slots: Vec<AtomicU32>,
    /// There are 2^this many slots, and fewer numbers.
    bits: u32,
}

impl Index {
    /// It must never be given a number as high as its `capacity`, which is a power of two.
    pub fn new(capacity: usize) -> Self {
        let slots = memory::zeroed_atomics(capacity);
        memory::prefer_huge_pages(&slots);
        memory::fill_in_pages(&slots);
        Self { slots, bits: capacity.ilog2() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The top bits of a hash choose its first slot, and the rest are its tag.
    #[inline(always)]
    fn first_position(&self, hash: u32) -> usize {
        (hash >> (32 - self.bits)) as usize
    }

    /// The number in `slot`, if that has the tag of this hash, and otherwise 0.
    #[inline(always)]
    fn number_in(&self, slot: u32, hash: u32) -> u32 {
        let untagged = slot ^ hash << self.bits;
        std::hint::select_unpredictable((untagged as usize) < self.slots.len(), untagged, 0)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        memory::prefetch(&self.slots[self.first_position(hash)]);
    }

    /// The node that is most likely to have this hash, or 0.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> u32 {
        self.number_in(self.slots[self.first_position(hash)].load(Acquire), hash)
    }

    /// The node with this hash for which `matches` holds, or else the free slot where it belongs.
    #[inline(always)]
    pub fn find(&self, hash: u32, matches: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mut position = self.first_position(hash);
        loop {
            let slot = self.slots[position].load(Acquire);
            match self.number_in(slot, hash) {
                _ if slot == 0 => return Err(position),
                number @ 1.. if matches(number) => return Ok(number),
                _ => position = (position + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Returns false if another thread filled the slot first.
    #[inline(always)]
    pub fn fill(&self, position: usize, hash: u32, number: u32, is_alone: bool) -> bool {
        let (slot, entry) = (&self.slots[position], hash << self.bits | number);
        if is_alone {
            slot.store(entry, Release);
            return true;
        }
        slot.compare_exchange(0, entry, Release, Relaxed).is_ok()
    }

    /// Enters the nodes below number `count`, but for those that have no hash.
    pub fn enter_all(
        &self,
        count: usize,
        hash_of: impl Fn(usize) -> Option<u32> + Sync,
        threads: usize,
        control: &Control,
    ) {
        /// So many slots are fetched at once.
        const BATCH: usize = 64;
        let threads = threads.min(count / NODES_PER_THREAD).max(1);
        in_parallel(threads, (0..count).step_by(NODES_PER_THREAD), |start| {
            for first in (start..count.min(start + NODES_PER_THREAD)).step_by(BATCH) {
                let mut batch = ArrayVec::<_, BATCH>::new();
                for number in first..count.min(first + BATCH) {
                    let Some(hash) = hash_of(number) else { continue };
                    self.prefetch(hash);
                    batch.push((hash, number as u32));
                }
                for &(hash, number) in &batch {
                    control.give_way();
                    while let Err(position) = self.find(hash, |_| false)
                        && !self.fill(position, hash, number, threads == 1)
                    {}
                }
            }
        });
    }
}
