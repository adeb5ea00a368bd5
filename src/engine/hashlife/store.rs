//! Every distinct square that the engine has seen, stored once, within a cap on memory.
//!
//! Every read checks that its id lies inside the arena. That the id also names a node which has been
//! written is a contract of the only two functions that could break it: `new` and `collect`.
#![allow(unsafe_code)]

use std::ops::Deref;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Leaf;
use super::arena::{Adder, Arena, Full, Room};
use crate::base::bits::ones;
use crate::base::control::Control;
use crate::base::lock::locked;
use crate::engine::memo::{fold, joined};
use crate::engine::memory;

/// Names a square. Equal squares have equal ids. Only the store makes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(u32);

impl Id {
    /// A dead square, of any level.
    pub const EMPTY: Id = Id(0);
    const LEAF: u32 = 1 << 31;
    /// Marks a stand-in or a pair. It names no square, as the dead leaf is always [`Id::EMPTY`].
    const STAND_IN: Id = Id(Self::LEAF);

    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// Its place among the leaves, or among the branches.
    pub fn number(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// A number of generations, in the 32 bits that a memo has for it. It is never zero.
#[derive(Clone, Copy)]
pub struct Span(u32);

impl Span {
    /// From this many generations on, a span must be a power of two, and its exponent is kept.
    pub const LONG: u64 = 1 << 31;

    #[inline(always)]
    pub fn of(generations: u64) -> Self {
        let long = Self::LONG as u32 | generations.trailing_zeros();
        Self(if generations < Self::LONG { generations as u32 } else { long })
    }

    #[inline(always)]
    pub fn generations(self) -> u64 {
        let number = u64::from(self.0);
        if number < Self::LONG { number } else { 1 << (number - Self::LONG) }
    }
}

#[derive(Default)]
struct Branch {
    quarters: [Id; 4],
    /// A `Memo`, in one word so that threads see all of it or none.
    memo: AtomicU64,
}

/// What is known of a branch's future.
#[derive(Clone, Copy, Default)]
struct Memo {
    /// The middle of the square, some generations on.
    future: Id,
    /// The [`Span`] of those generations, or zero if there is no future yet.
    known: u32,
}

impl Memo {
    const NONE: u64 = 0;
    /// A thread is working it out.
    const CLAIMED: u64 = u64::MAX << 32;

    fn unpack(word: u64) -> Self {
        Self { future: Id(word as u32), known: (word >> 32) as u32 }
    }

    fn pack(self) -> u64 {
        u64::from(self.known) << 32 | u64::from(self.future.0)
    }
}

pub struct Store<L> {
    leaves: Arena<L>,
    branches: Arena<Branch>,
    cap: usize,
    room: Room,
    /// Growing and collecting take long, so in a web page they give way to other jobs through this.
    pub control: Control,
    /// How many times it has been collected.
    pub collections: u64,
}

/// One thread's means of adding to the store.
pub struct Writer<'a, L> {
    store: &'a Store<L>,
    leaves: Adder<'a, L>,
    branches: Adder<'a, Branch>,
}

/// The quarters of four quarters, in reading order.
#[inline(always)]
pub fn sixteenths_of<T: Copy>([a, b, c, d]: [&[T; 4]; 4]) -> [T; 16] {
    [a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3], c[0], c[1], d[0], d[1], c[2], c[3], d[2], d[3]]
}

/// The quarters of a *pair*: a branch that stands for two squares, so that they can have a future together.
#[inline(always)]
pub fn pair_of([first, second]: [Id; 2]) -> [Id; 4] {
    let mark = if first.0 | second.0 == 0 { Id::EMPTY } else { Id::STAND_IN };
    [first, mark, second, mark]
}

/// The answer cannot be foreseen, so this compares them without a jump.
#[inline(always)]
fn are_same(a: &[Id; 4], b: &[Id; 4]) -> bool {
    let halves = |it: &[Id; 4]| [joined([it[0].0, it[1].0]), joined([it[2].0, it[3].0])];
    let ([a, b], [c, d]) = (halves(a), halves(b));
    (a ^ c) | (b ^ d) == 0
}

#[inline(always)]
fn hash_words([a, b, c, d]: [u32; 4], salt: u64) -> u64 {
    fold(joined([a, b]) ^ salt, joined([c, d]))
}

#[inline(always)]
fn hash_quarters(quarters: [Id; 4]) -> u32 {
    (hash_words(quarters.map(|id| id.0), 0).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

#[inline(always)]
fn hash_branch(branch: &Branch) -> Option<u32> {
    (branch.quarters != [Id::EMPTY; 4]).then(|| hash_quarters(branch.quarters))
}

#[inline(always)]
fn hash_tile<L: Leaf>(tile: &L) -> Option<u32> {
    if tile.as_ref().iter().fold(0, |any, row| any | row) == 0 {
        return None;
    }
    // The salt differs along the tile, so the same cells higher or lower hash differently.
    let (mut sum, mut salt) = (0u64, 0u64);
    for &rows in tile.as_ref().as_chunks().0 {
        salt = salt.wrapping_add(0x94d0_49bb_1331_11eb);
        sum = sum.wrapping_add(hash_words(rows, salt));
    }
    Some((fold(sum, 0) >> 32) as u32)
}

impl<L: Leaf> Store<L> {
    /// `cap` is in bytes.
    ///
    /// # Safety
    /// The store must never be given an id that another store made.
    pub unsafe fn new(cap: usize) -> Self {
        Self::holding(vec![L::default()], vec![Branch::default()], cap, Control::default())
    }

    fn holding(leaves: Vec<L>, branches: Vec<Branch>, cap: usize, control: Control) -> Self {
        let leaves = Arena::new(leaves, hash_tile, &control);
        let branches = Arena::new(branches, hash_branch, &control);
        let room = Room::new(cap.saturating_sub(leaves.bytes() + branches.bytes()));
        Self { leaves, branches, cap, room, control, collections: 0 }
    }

    /// The share of the cap that is taken.
    pub fn fullness(&self) -> f64 {
        1.0 - *locked(&self.room) as f64 / self.cap as f64
    }

    /// One for each of `threads`.
    pub fn writers(&mut self, threads: usize) -> impl ExactSizeIterator<Item = Writer<'_, L>> {
        let store = &*self;
        // SAFETY: `&mut self` shows that there are no other adders, and writers are always dropped.
        (0..threads).map(move |_| unsafe {
            let leaves = store.leaves.adder(&store.room, threads);
            Writer { store, leaves, branches: store.branches.adder(&store.room, threads) }
        })
    }

    /// Does `job` on this thread, and again each time that the store must grow for it.
    pub fn write<T>(
        &mut self,
        mut job: impl FnMut(&mut Writer<L>) -> Result<T, Full>,
    ) -> Result<T, Full> {
        loop {
            let outcome = job(&mut self.writers(1).next().expect("there is one"));
            if outcome.is_ok() || !self.grow(1) {
                return outcome;
            }
        }
    }

    /// Returns whether it made way for more nodes. No id changes.
    pub fn grow(&mut self, threads: usize) -> bool {
        let room = &mut locked(&self.room);
        self.leaves.grow(room, hash_tile, threads, &self.control)
            | self.branches.grow(room, hash_branch, threads, &self.control)
    }

    #[inline(always)]
    pub fn tile(&self, leaf: Id) -> &L {
        assert!(leaf.is_leaf() || leaf == Id::EMPTY);
        // SAFETY: by the contracts of `new` and `collect`, this arena gave the number.
        unsafe { self.leaves.get(leaf.number()) }
    }

    #[inline(always)]
    pub fn tiles(&self, [nw, ne, sw, se]: [Id; 4]) -> [&L; 4] {
        [self.tile(nw), self.tile(ne), self.tile(sw), self.tile(se)]
    }

    #[inline(always)]
    fn node(&self, branch: Id) -> &Branch {
        // SAFETY: as for a leaf. A leaf's own id is too large to pass the arena's check.
        unsafe { self.branches.get(branch.0 as usize) }
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> [Id; 4] {
        self.node(branch).quarters
    }

    /// The quarters of a square's quarters, in reading order.
    #[inline(always)]
    pub fn sixteenths(&self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 16] {
        sixteenths_of([
            &self.quarters(nw),
            &self.quarters(ne),
            &self.quarters(sw),
            &self.quarters(se),
        ])
    }

    /// Of the square that has these quarters, the four sixteenths that meet in its middle.
    #[inline(always)]
    pub fn inner_quarters(&self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 4] {
        [self.quarters(nw)[3], self.quarters(ne)[2], self.quarters(sw)[1], self.quarters(se)[0]]
    }

    /// The two squares of a pair.
    #[inline(always)]
    pub fn unpaired(&self, pair: Id) -> [Id; 2] {
        let [first, _, second, _] = self.quarters(pair);
        [first, second]
    }

    /// The quarters of `branch`, or of the square that it stands in for.
    #[inline(always)]
    pub fn quarters_of_square(&self, branch: Id) -> [Id; 4] {
        match self.quarters(branch) {
            [square, Id::STAND_IN, ..] => self.quarters(square),
            quarters => quarters,
        }
    }

    /// The middle of `branch` after `span`, if that has been worked out.
    #[inline(always)]
    pub fn future(&self, branch: Id, span: Span) -> Option<Id> {
        let memo = Memo::unpack(self.node(branch).memo.load(Acquire));
        ((memo.known == span.0) | (branch == Id::EMPTY)).then_some(memo.future)
    }

    #[inline(always)]
    pub fn set_future(&self, branch: Id, span: Span, future: Id) {
        self.node(branch).memo.store(Memo { future, known: span.0 }.pack(), Release);
    }

    /// Marks its future as under way, unless it is already. Two threads may both succeed, which only wastes work.
    #[inline(always)]
    pub fn claim(&self, branch: Id) -> bool {
        let memo = &self.node(branch).memo;
        let is_open = memo.load(Relaxed) != Memo::CLAIMED;
        if is_open {
            memo.store(Memo::CLAIMED, Relaxed);
        }
        is_open
    }

    #[inline(always)]
    pub fn prefetch(&self, branch: Id) {
        memory::prefetch(self.node(branch));
    }

    /// Gives up a claim, unless another thread has found the future meanwhile.
    pub fn release(&self, branch: Id) {
        self.node(branch).memo.compare_exchange(Memo::CLAIMED, Memo::NONE, Relaxed, Relaxed).ok();
    }

    pub fn forget_futures(&mut self) {
        self.branches.nodes_mut().for_each(|branch| *branch.memo.get_mut() = Memo::NONE);
    }

    /// Frees all that cannot be reached from `roots`, whose ids are brought up to date. The roots'
    /// futures are kept. Those of the nodes below them are kept only if `generous`.
    ///
    /// # Safety
    /// The store must never again be given an id from before this call, other than those in `roots`.
    pub unsafe fn collect(&mut self, roots: &mut [Id], generous: bool) {
        let empty =
            Self::holding(vec![L::default()], vec![Branch::default()], 0, Control::default());
        let Self { leaves, branches, cap, control, collections, .. } =
            std::mem::replace(self, empty);
        let (mut leaves, mut branches) = (leaves.into_nodes(), branches.into_nodes());
        let future_of = |id: Id| Memo::unpack(branches[id.number()].memo.load(Relaxed)).future;

        // For branches and then leaves: first whether each is kept, and later its new number.
        let mut numbers = [vec![0u32; branches.len()], vec![0u32; leaves.len()]];
        let mut pending: Vec<Id> = roots.to_vec();
        pending.extend(roots.iter().filter(|root| !root.is_leaf()).map(|&root| future_of(root)));
        while let Some(id) = pending.pop() {
            control.give_way();
            if std::mem::replace(&mut numbers[usize::from(id.is_leaf())][id.number()], 1) == 0
                && !id.is_leaf()
            {
                pending.extend(branches[id.number()].quarters);
                pending.extend(generous.then(|| future_of(id)));
            }
        }
        compact(&mut branches, &mut numbers[0]);
        compact(&mut leaves, &mut numbers[1]);

        let moved = |id: Id| match numbers[usize::from(id.is_leaf())][id.number()] {
            0 if id == Id::STAND_IN => id,
            0 => Id::EMPTY,
            number => Id(number | id.0 & Id::LEAF),
        };
        for branch in &mut branches {
            control.give_way();
            let old = Memo::unpack(*branch.memo.get_mut());
            let memo = Memo { future: moved(old.future), ..old };
            let is_lost = memo.future == Id::EMPTY && old.future != Id::EMPTY;
            *branch.memo.get_mut() = if is_lost { Memo::NONE } else { memo.pack() };
            branch.quarters = branch.quarters.map(moved);
        }
        roots.iter_mut().for_each(|root| *root = moved(*root));
        drop(numbers);
        *self =
            Self { collections: collections + 1, ..Self::holding(leaves, branches, cap, control) };
    }
}

impl<L> Deref for Writer<'_, L> {
    type Target = Store<L>;

    #[inline(always)]
    fn deref(&self) -> &Store<L> {
        self.store
    }
}

impl<L: Leaf> Writer<'_, L> {
    #[inline(always)]
    pub fn leaf(&mut self, tile: &L) -> Result<Id, Full> {
        let Some(hash) = hash_tile(tile) else { return Ok(Id::EMPTY) };
        Ok(Id(Id::LEAF | self.leaves.intern(hash, |known| known == tile, || *tile)?))
    }

    #[inline(always)]
    pub fn branch(&mut self, quarters: [Id; 4]) -> Result<Id, Full> {
        if are_same(&quarters, &[Id::EMPTY; 4]) {
            return Ok(Id::EMPTY);
        }
        let matches = |known: &Branch| are_same(&known.quarters, &quarters);
        let new = || Branch { quarters, ..Branch::default() };
        self.branches.intern(hash_quarters(quarters), matches, new).map(Id)
    }

    /// A square remembers only one future. A *stand-in* is a branch that remembers a second for it.
    pub fn stand_ins<const N: usize>(&mut self, squares: [Id; N]) -> Result<[Id; N], Full> {
        self.branches_of(squares.map(|square| match square {
            Id::EMPTY => [Id::EMPTY; 4],
            _ => [square, Id::STAND_IN, Id::EMPTY, Id::EMPTY],
        }))
    }

    #[inline(always)]
    pub fn branches_of<const N: usize>(&mut self, all: [[Id; 4]; N]) -> Result<[Id; N], Full> {
        let mut ids = [Id::EMPTY; N];
        self.find_branches(&all, &mut ids).map(|()| ids)
    }

    /// Does [`Self::branch`] for each of `all`. It takes them through each step together, so that their cache
    /// misses overlap. Most are found by a guess, with no jump that the processor could not foresee.
    #[inline(never)]
    pub fn find_branches(&mut self, all: &[[Id; 4]], ids: &mut [Id]) -> Result<(), Full> {
        const AT_ONCE: usize = u64::BITS as usize;
        let (store, mut hashes) = (self.store, [0; AT_ONCE]);
        for (all, ids) in all.chunks(AT_ONCE).zip(ids.chunks_mut(AT_ONCE)) {
            for (hash, &quarters) in hashes.iter_mut().zip(all) {
                *hash = hash_quarters(quarters);
                store.branches.index().prefetch(*hash);
            }
            for (id, &hash) in ids.iter_mut().zip(&hashes[..all.len()]) {
                *id = Id(store.branches.index().guess(hash));
                store.prefetch(*id);
            }
            let mut wrong = 0;
            for (&id, quarters) in ids.iter().zip(all).rev() {
                wrong = 2 * wrong + u64::from(!are_same(&store.node(id).quarters, quarters));
            }
            for place in ones(wrong) {
                ids[place] = self.branch(all[place])?;
            }
        }
        Ok(())
    }
}

/// Slides the marked nodes down, in order, and turns each mark into the node's new number.
fn compact<T>(nodes: &mut Vec<T>, marks: &mut [u32]) {
    marks[0] = 0;
    let mut kept = 1;
    for (old, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != 0) {
        nodes.swap(kept, old);
        *mark = kept as u32;
        kept += 1;
    }
    nodes.truncate(kept);
}
