//! The nodes of one kind, to which several threads may add at once.
//!
//! Each thread takes a block of numbers for itself. It writes a node under the next of them, and
//! only then enters that number in the index, where the others can find it. Nothing moves
//! meanwhile: growing needs `&mut`, and so waits until they have all stopped.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ops::Range;
use std::sync::Mutex;

use super::index::Index;
use crate::base::control::Control;
use crate::base::lock::locked;
use crate::engine::memory;

/// There is no room for another node.
pub struct Full;

/// Numbers have 31 bits.
const MOST_SLOTS: usize = 1 << 31;
/// A huge page, so that threads seldom wait for the system to clear the same one.
const LARGEST_BLOCK_BYTES: usize = 2 << 20;

/// An index below this size grows fourfold, and a larger one twofold.
const SMALL_INDEX_BYTES: usize = 4 << 20;

/// Number 0 is the dead node, and is not in the index.
pub struct Arena<T> {
    /// New nodes lie past its length, until `settle` takes them in.
    nodes: Vec<UnsafeCell<T>>,
    /// The capacity of `nodes`, as far as numbers reach.
    most_nodes: usize,
    index: Index,
    /// How many nodes the index may take.
    most_indexed: usize,
    numbers: Mutex<Numbers>,
}

struct Numbers {
    /// All below this have been handed out.
    taken: usize,
    /// What came back unused.
    spare: Vec<Range<usize>>,
}

// SAFETY: a node is written by the one thread that holds its number, before any other learns of it.
unsafe impl<T: Send + Sync> Sync for Arena<T> {}

/// The bytes still free under the cap.
pub type Room = Mutex<usize>;

/// A node's hash. The dead node has none.
pub trait HashOf<T>: Fn(&T) -> Option<u32> + Sync {}
impl<T, F: Fn(&T) -> Option<u32> + Sync> HashOf<T> for F {}

impl<T: Default + Send + Sync> Arena<T> {
    /// The collector needs a word for each node.
    const NODE_BYTES: usize = size_of::<T>() + size_of::<u32>();

    /// Takes `nodes` as they are, and gives back any memory beyond them.
    pub fn new(nodes: Vec<T>, hash: impl HashOf<T>, control: &Control) -> Self {
        let taken = nodes.len();
        let index = Index::new((2 * taken).next_power_of_two().clamp(64, MOST_SLOTS));
        index.enter_all(taken, |number| hash(&nodes[number]), 1, control);
        let mut nodes: Vec<_> = nodes.into_iter().map(UnsafeCell::new).collect();
        nodes.shrink_to_fit();

        let numbers = Mutex::new(Numbers { taken, spare: Vec::new() });
        let most_nodes = nodes.capacity().min(MOST_SLOTS);
        Self { nodes, most_nodes, most_indexed: index.capacity() / 2, index, numbers }
    }

    pub fn bytes(&self) -> usize {
        locked(&self.numbers).taken * Self::NODE_BYTES + self.index.bytes()
    }

    /// # Safety
    /// `number` must be 0, or that of a node that this arena was made with or has interned.
    #[inline(always)]
    pub unsafe fn get(&self, number: usize) -> &T {
        assert!(number < self.most_nodes);
        // SAFETY: such a node has been written, and is not written again while `self` is shared.
        unsafe { &*UnsafeCell::raw_get(self.nodes.as_ptr().add(number)) }
    }

    #[inline(always)]
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// # Safety
    /// `threads` must be 1 only if there is no other adder, and no adder may be leaked.
    pub unsafe fn adder<'a>(&'a self, room: &'a Room, threads: usize) -> Adder<'a, T> {
        Adder { arena: self, room, threads, block: 0..0 }
    }

    /// Brings the vector's length up to date. Numbers that were never used get dead nodes.
    fn settle(&mut self) {
        let numbers = locked(&self.numbers);
        for number in numbers.spare.iter().cloned().flatten() {
            // SAFETY: numbers are handed out only within the capacity.
            unsafe { self.nodes.as_mut_ptr().add(number).write(UnsafeCell::default()) };
        }
        // SAFETY: each number that was taken has been used or has come back, so all are written.
        unsafe { self.nodes.set_len(numbers.taken) };
    }

    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.settle();
        self.nodes.iter_mut().map(UnsafeCell::get_mut)
    }

    pub fn into_nodes(mut self) -> Vec<T> {
        self.settle();
        self.nodes.into_iter().map(UnsafeCell::into_inner).collect()
    }

    /// Enlarges whatever has run out, and returns whether that makes way for more nodes.
    pub fn grow(
        &mut self,
        room: &mut usize,
        hash: impl HashOf<T>,
        threads: usize,
        control: &Control,
    ) -> bool {
        let taken = locked(&self.numbers).taken;
        let has_more_slots =
            taken >= self.most_indexed && self.grow_index(room, hash, threads, control);
        (taken == self.nodes.capacity() && self.grow_nodes(taken, *room, control)) || has_more_slots
    }

    /// Doubles, or grows by a quarter where address space is scarce, but never far past the `room` left.
    fn grow_nodes(&mut self, taken: usize, room: usize, control: &Control) -> bool {
        self.settle();
        let wanted = if memory::is_address_space_limited() { taken / 4 } else { taken };
        let more = wanted.min(room / Self::NODE_BYTES).max(1024);
        memory::warm_up((taken + more) * size_of::<T>(), control);
        let has_grown =
            memory::can_spare(more * size_of::<T>()) && self.nodes.try_reserve_exact(more).is_ok();
        self.most_nodes = self.nodes.capacity().min(MOST_SLOTS);
        memory::prefer_huge_pages(&self.nodes);
        memory::fill_in_small_pages(&self.nodes);
        has_grown
    }

    /// If the cap leaves no room to double the index, it may get fuller for a while.
    fn grow_index(
        &mut self,
        room: &mut usize,
        hash: impl HashOf<T>,
        threads: usize,
        control: &Control,
    ) -> bool {
        let (bytes, capacity, before) =
            (self.index.bytes(), self.index.capacity(), self.most_indexed);
        // While it is small, filling it again costs more than the room that a larger step wastes.
        let times = if bytes < SMALL_INDEX_BYTES && *room > 64 * bytes { 4 } else { 2 };
        if *room < 2 * bytes || capacity >= MOST_SLOTS {
            self.most_indexed = capacity / 5 * 4;
        } else if memory::can_spare(times * bytes) {
            memory::warm_up(times * bytes, control);
            self.settle();
            self.index = Index::new((times * capacity).min(MOST_SLOTS));
            // SAFETY: `settle` has written every node below the length.
            let hash_of = |number| hash(unsafe { self.get(number) });
            self.index.enter_all(self.nodes.len(), hash_of, threads, control);
            *room -= self.index.bytes() - bytes;
            self.most_indexed = self.index.capacity() / 2;
        }
        self.most_indexed > before
    }
}

/// One thread's means of adding to an arena.
pub struct Adder<'a, T> {
    arena: &'a Arena<T>,
    room: &'a Room,
    threads: usize,
    /// The numbers that are this thread's alone.
    block: Range<usize>,
}

impl<T: Default + Send + Sync> Adder<'_, T> {
    /// The number of the node that `matches`. If there is none, `new` makes it.
    #[inline(always)]
    pub fn intern(
        &mut self,
        hash: u32,
        matches: impl Fn(&T) -> bool,
        new: impl Fn() -> T,
    ) -> Result<u32, Full> {
        let Arena { nodes, index, .. } = self.arena;
        loop {
            // SAFETY: the index holds only the numbers of interned nodes.
            let is_it = |number| matches(unsafe { self.arena.get(number as usize) });
            let position = match index.find(hash, is_it) {
                Ok(number) => return Ok(number),
                Err(position) => position,
            };
            if self.block.is_empty() {
                self.block = self.take_block()?;
            }
            let number = self.block.start;
            // SAFETY: the number is within the capacity, and no other thread knows of it.
            unsafe { UnsafeCell::raw_get(nodes.as_ptr().add(number)).write(new()) };
            // If another thread takes the slot first, it may be for this very node, so look again.
            if index.fill(position, hash, number as u32, self.threads == 1) {
                self.block.start += 1;
                return Ok(number as u32);
            }
        }
    }

    /// Blocks are small beside the arena, so that little of the cap lies idle in them.
    #[cold]
    fn take_block(&self) -> Result<Range<usize>, Full> {
        let mut numbers = locked(&self.arena.numbers);
        if let Some(block) = numbers.spare.pop() {
            return Ok(block);
        }
        let mut room = locked(self.room);
        let first = numbers.taken;
        let limit = self.arena.most_indexed.min(self.arena.most_nodes);
        let count = (first / 32 / self.threads)
            .clamp(1, LARGEST_BLOCK_BYTES / size_of::<T>())
            .min(limit.saturating_sub(first))
            .min(*room / Arena::<T>::NODE_BYTES);
        *room -= count * Arena::<T>::NODE_BYTES;
        numbers.taken += count;
        if count == 0 { Err(Full) } else { Ok(first..numbers.taken) }
    }
}

impl<T> Drop for Adder<'_, T> {
    fn drop(&mut self) {
        if !self.block.is_empty() {
            locked(&self.arena.numbers).spare.push(self.block.clone());
        }
    }
}
