//! Finds a node by its contents.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::base::control::Control;
use crate::base::threads::in_parallel;
use crate::engine::memory;

/// A thread is worth starting to move this many slots.
const SLOTS_PER_THREAD: usize = 1 << 16;

/// An open-addressed table. A slot is 32 bits of a hash above a node's number, or zero if it is
/// free. Keeping the hash means that a wrong node is almost never fetched, and that the table
/// grows without fetching any. A slot is filled once and never changes, so threads need no lock.
pub struct Index {
    slots: Vec<AtomicU64>,
    /// A hash's top bits choose its slot, so growing writes the new table in order.
    shift: u32,
}

impl Index {
    pub fn for_nodes(count: usize) -> Self {
        let length = (count * 2).next_power_of_two().max(64);
        let slots = memory::zeroed_atomics(length);
        memory::prefer_huge_pages(&slots);
        memory::fill_in_pages(&slots);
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
            match self.slots[position].load(Acquire) {
                0 => return Err(position),
                slot if (slot >> 32) as u32 == hash && matches(slot as u32) => {
                    return Ok(slot as u32);
                }
                _ => position = (position + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Returns false if another thread filled the slot first.
    #[inline(always)]
    pub fn fill(&self, position: usize, hash: u32, number: u32, is_alone: bool) -> bool {
        let (slot, entry) = (&self.slots[position], u64::from(hash) << 32 | u64::from(number));
        if is_alone {
            slot.store(entry, Release);
            return true;
        }
        slot.compare_exchange(0, entry, Release, Relaxed).is_ok()
    }

    /// Adds a node that is known not to be there.
    #[inline(always)]
    pub fn insert(&self, hash: u32, number: u32, is_alone: bool) {
        while let Err(position) = self.find(hash, |_| false)
            && !self.fill(position, hash, number, is_alone)
        {}
    }

    /// Makes it so many `times` as large, which must be a power of two.
    pub fn grow(&mut self, times: usize, threads: usize, control: &Control) {
        let old = std::mem::replace(self, Self::for_nodes(self.slots.len() * times / 2));
        let threads = threads.min(old.slots.len() / SLOTS_PER_THREAD).max(1);
        in_parallel(threads, old.slots.chunks(old.slots.len().div_ceil(threads)), |part| {
            for slot in part.iter().map(|slot| slot.load(Relaxed)).filter(|&slot| slot != 0) {
                control.give_way();
                self.insert((slot >> 32) as u32, slot as u32, threads == 1);
            }
        });
    }
}
