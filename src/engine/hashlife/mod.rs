//! The engine for long leaps on the plane: Gosper's HashLife.
//!
//! Equal squares are stored once, and each remembers the future of its middle, so whatever
//! repeats in space or in time is worked out once. The smallest squares, the *leaves*, suit the
//! rule: the quicker a cell is to step, the larger they are.

#![allow(unsafe_code)]

mod arena;
mod evolve;
mod four_tiles;
mod index;
mod motion;
mod octet;
mod parts;
mod patch;
mod store;
mod streams;
#[cfg(test)]
mod tests;
mod tile;
mod two_halves;

pub use octet::Octets;

use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;

use super::circuit::Rules;
use super::{Halt, Resources, memory};
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::geom::{Area, Cell};
use crate::base::threads::in_parallel;
use crate::model::pattern::{Node, Pattern, TILE_LEVEL, Tile};
use crate::model::rule::Rule;
use arena::Full;
use evolve::{Abandoned, Attempt, LARGEST_BATCH, Plain};
use motion::Motions;
use store::{Id, Span, Store, Writer};

/// The smallest square that is stored. Its default is dead.
pub trait Leaf: Copy + Default + PartialEq + AsRef<[u32]> + Send + Sync {
    const LEVEL: u32;
    /// How much work makes one unit of a budget.
    const WORK_PER_UNIT: u64;
    /// How many tile steps take as long as that unit.
    const PRICE_OF_UNIT: u64;

    /// The work of stepping four leaves. That of dividing a larger square is 1.
    fn work_to_step(quarters: [&Self; 4]) -> u64;

    /// The middle of four, as it is now.
    fn centre(quarters: [&Self; 4]) -> Self;

    /// These two trade one leaf of a pattern, which may be many of ours.
    fn import(store: &mut Writer<Self>, leaf: &Node) -> Result<Id, Full>;
    fn export(store: &Store<Self>, id: Id) -> Node;

    /// Calls [`HashLife::leap_by`] with the way to step such leaves under `rules`.
    fn leap(
        engine: &mut HashLife<Self>,
        rules: Rules,
        generations: u64,
        control: &Control,
    ) -> Result<(), Halt>;
}

/// Roots are never smaller, so that their quarters' quarters are branches too.
const LEAST_ROOT_LEVEL: u32 = TILE_LEVEL + 3;
/// A store this full after a collection gives up its remembered futures too.
const CROWDED: f64 = 0.6;
/// A store still this full would do little but collect.
const HOPELESS: f64 = 0.9;
/// A thread is worth starting for this much work, which takes a millisecond or two. Tests
/// start them sooner, so that small patterns are shared too.
const WORK_PER_THREAD: u64 = if cfg!(test) { 128 } else { 4096 };

/// Threads take smaller batches, so that there are enough to go round, but none smaller than this.
const LEAST_SHARED_BATCH: usize = 8;

/// Who makes an attempt at a leap.
#[derive(Clone, Copy)]
struct Team {
    threads: usize,
    /// How much work each may do.
    allowance: u64,
    batch_size: usize,
}

#[derive(Clone, Copy, Default)]
struct Root {
    id: Id,
    level: u32,
    corner: Cell,
}

type Leap<'a, L> = dyn Fn(&mut Attempt<L>, Root) -> Result<Id, Abandoned> + Sync + 'a;

pub struct HashLife<L = Tile> {
    store: Store<L>,
    root: Root,
    /// What the remembered futures hold for.
    rules: Rules,
    resources: Resources,
    /// How much more work it may do. Threads share it, and may both
    /// pay for a small square, so only on one thread is the count the same each time.
    work_left: u64,
    /// Whether that count must be the same each time, so that a leap stays on one thread.
    counts_exactly: bool,
    /// Whether the cells had passing streams when they were last looked at, and the work that has been done since.
    has_streams: bool,
    work_since_look: u64,
}

impl HashLife<Tile> {
    /// What a leap in layers needs, if this is to be one.
    fn motions_for(&mut self, generations: u64) -> Option<Motions> {
        /// A look takes far less time than this much work.
        const WORK_BETWEEN_LOOKS: u64 = 1 << 16;
        if generations < streams::SHORTEST_LEAP || !generations.is_power_of_two() {
            return None;
        }
        let motions = Motions::new(self.resources.simd);
        if self.work_since_look >= WORK_BETWEEN_LOOKS {
            self.has_streams = streams::has_passing_streams(&self.store, self.root, &motions);
            self.work_since_look = 0;
        }
        self.has_streams.then_some(motions)
    }
}

impl<L: Leaf> HashLife<L> {
    pub fn new(mut resources: Resources) -> Self {
        // Each thread reserves tens of megabytes for its stack and heap.
        if memory::is_address_space_limited() {
            resources.threads = 1;
        }
        Self {
            // SAFETY: no id leaves the engine whose store made it.
            store: unsafe { Store::new(resources.memory) },
            root: Root::default(),
            rules: [Rule::LIFE; 2],
            resources,
            work_left: u64::MAX,
            counts_exactly: false,
            has_streams: false,
            work_since_look: 0,
        }
    }

    /// Replaces the cells. What was learnt from the old ones is kept while there is room.
    pub fn load(&mut self, cells: &Pattern) -> Result<(), Halt> {
        let (node, level, corner) = cells.tree();
        self.work_since_look = u64::MAX;
        let import_to = |store: &mut Store<L>| {
            let mut known = FxHashMap::default();
            store.write(|writer| import(writer, node, &mut known))
        };
        let id = import_to(&mut self.store).or_else(|Full| {
            self.root = Root::default();
            // SAFETY: the root was the only id that is kept, and it has just been dropped.
            unsafe { self.store.collect(&mut [], false) };
            import_to(&mut self.store)
        });
        self.root = Root { id: id.map_err(|Full| self.resources.out_of_memory())?, level, corner };
        Ok(())
    }

    pub fn pattern(&self) -> Pattern {
        self.pattern_of(self.root)
    }

    fn pattern_of(&self, root: Root) -> Pattern {
        Pattern::from_tree(
            export(&self.store, root.id, root.level, &mut FxHashMap::default()),
            root.level,
            root.corner,
        )
    }

    /// The share of its memory that it has taken.
    pub fn fullness(&self) -> f64 {
        self.store.fullness()
    }

    /// The most of `generations` that one leap can take.
    pub fn longest_leap_in(generations: u64) -> u64 {
        if generations < Span::LONG { generations } else { 1 << generations.ilog2() }
    }

    /// Takes all of `generations`, or none. `rules` must not have B0, nor a range above 1.
    pub fn leap(&mut self, rules: Rules, generations: u64, control: &Control) -> Result<(), Halt> {
        assert!(generations > 0 && generations == Self::longest_leap_in(generations));
        L::leap(self, rules, generations, control)
    }

    /// Lets `leap` do up to `allowance` units of work, and takes what it did from the run's `budget`.
    pub fn on_allowance(
        &mut self,
        allowance: u64,
        budget: &mut Budget,
        leap: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let work = allowance.saturating_mul(L::WORK_PER_UNIT);
        self.work_left = work;
        // Where a run that has a budget stops must not depend on the threads.
        self.counts_exactly = !budget.is_unlimited();
        let outcome = leap(self);
        budget.deduct((work - self.work_left).div_ceil(L::WORK_PER_UNIT));
        outcome
    }

    /// Each thread calls `evolver` once, for its own means of stepping leaves.
    fn leap_by<F: Fn([&L; 4], u32) -> L>(
        &mut self,
        rules: Rules,
        evolver: &(impl Fn() -> F + Sync),
        generations: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        let leap = |attempt: &mut Attempt<L>, root: Root| {
            attempt.leap(&mut Plain, [root.id], root.level).map(|[id]| id)
        };
        let threads = if self.counts_exactly { 1 } else { self.resources.threads };
        self.leap_with(rules, evolver, &leap, threads, generations, control)
    }

    /// `leap` is what each attempt does: it finds the future of the middle of a root.
    fn leap_with<F: Fn([&L; 4], u32) -> L>(
        &mut self,
        rules: Rules,
        evolver: &(impl Fn() -> F + Sync),
        leap: &Leap<L>,
        most_threads: usize,
        generations: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.store.forget_futures();
        }
        self.store.control = control.clone();
        let (mut fruitless_collections, mut is_cramped) = (0, false);
        let work_at_first = self.work_left;
        loop {
            control.check()?;
            let mut unfinished = vec![self.root.id];
            let team = match is_cramped {
                true => Team { threads: 1, allowance: self.work_left, batch_size: 1 },
                false => self.team_after(work_at_first - self.work_left, most_threads),
            };
            let is_last_chance = team.allowance == self.work_left;
            match self.attempt(evolver, leap, generations, control, team, &mut unfinished) {
                Ok(next) => return self.within_plane(next).map(|next| self.root = next),
                Err(Abandoned::OutOfWork) if is_last_chance => {
                    control.check()?;
                    self.work_left = 0;
                    return Err(Halt::OutOfWork);
                }
                Err(Abandoned::Full) if !self.store.grow(team.threads) => {
                    control.check()?;
                    if self.collect(&mut unfinished) {
                        fruitless_collections = 0;
                    } else if !is_cramped {
                        // Every unfinished square is kept, so one thread that takes them singly may still fit.
                        is_cramped = true;
                    } else {
                        fruitless_collections += 1;
                    }
                }
                Err(_) => {}
            }
            // One may free little because an index was full while other memory was not.
            if fruitless_collections == 2 {
                return Err(self.resources.out_of_memory());
            }
        }
    }

    /// The team for a leap that has taken `spent` work so far. A leap starts alone, and earns more threads as
    /// it proves long.
    fn team_after(&self, spent: u64, most_threads: usize) -> Team {
        let most = most_threads as u64;
        let earned = 1 + spent / WORK_PER_THREAD;
        let threads = most.min(earned).min(self.work_left / WORK_PER_THREAD).max(1);
        let share = self.work_left / threads;
        let allowance = if earned < most { share.min(2 * WORK_PER_THREAD) } else { share };
        let threads = threads as usize;
        Team { threads, allowance, batch_size: (LARGEST_BATCH / threads).max(LEAST_SHARED_BATCH) }
    }

    /// Sets `threads` on the leap, until the first of them finishes or has to stop.
    fn attempt<F: Fn([&L; 4], u32) -> L>(
        &mut self,
        evolver: &(impl Fn() -> F + Sync),
        leap: &Leap<L>,
        generations: u64,
        control: &Control,
        Team { threads, allowance, batch_size }: Team,
        unfinished: &mut Vec<Id>,
    ) -> Result<Root, Abandoned> {
        let root = self.store.write(|writer| self.root.with_room_for(generations, writer))?;
        let stop = AtomicBool::new(false);
        let ends = in_parallel(threads, self.store.writers(threads), |store| {
            let mut attempt = Attempt {
                store,
                evolve: &evolver(),
                generations,
                control,
                stop: &stop,
                batch_size,
                work_left: allowance,
                unfinished: Vec::new(),
            };
            let outcome = leap(&mut attempt, root);
            stop.store(true, Ordering::Relaxed);
            (outcome, allowance - attempt.work_left, attempt.unfinished)
        });
        let mut verdict = Err(Abandoned::Stopped);
        for (outcome, spent, ids) in ends {
            self.work_left -= spent;
            self.work_since_look = self.work_since_look.saturating_add(spent);
            unfinished.extend(ids);
            if outcome.is_ok() || verdict == Err(Abandoned::Stopped) {
                verdict = outcome;
            }
        }
        verdict.map(|id| root.middle(id))
    }

    fn within_plane(&self, root: Root) -> Result<Root, Halt> {
        let is_inside = |area| Area::PLANE.encloses(area);
        let fits = is_inside(root.frame()) || self.pattern_of(root).bounds().is_none_or(is_inside);
        if fits { Ok(root) } else { Err(Halt::CoordinateLimit) }
    }

    /// Keeps `roots`, of which the first is the root itself. Returns whether that freed much.
    fn collect(&mut self, roots: &mut [Id]) -> bool {
        let before = self.store.fullness();
        // SAFETY: between attempts the only ids are `roots`, and the root's is renewed from them below.
        unsafe {
            self.store.collect(roots, true);
            if self.store.fullness() > CROWDED * before {
                self.store.collect(roots, false);
            }
        }
        self.root.id = roots[0];
        self.store.fullness() <= HOPELESS * before
    }
}

impl Root {
    fn frame(self) -> Area {
        Area::new(self.corner, 1 << self.level, 1 << self.level)
    }

    /// The middle of this root, with `id` for its cells.
    fn middle(self, id: Id) -> Root {
        let margin = 1 << (self.level - 2);
        Root { id, level: self.level - 1, corner: self.corner + Cell::new(margin, margin) }
    }

    /// The least root whose middle still holds everything after `generations` of growth
    /// at the speed of light.
    fn with_room_for<L: Leaf>(
        mut self,
        generations: u64,
        store: &mut Writer<L>,
    ) -> Result<Root, Full> {
        while self.level > LEAST_ROOT_LEVEL && self.has_dead_border(store) {
            self = self.middle(store.branch(store.inner_quarters(store.quarters(self.id)))?);
        }
        if self.level == L::LEVEL {
            self = Root {
                id: store.branch([self.id, Id::EMPTY, Id::EMPTY, Id::EMPTY])?,
                level: self.level + 1,
                ..self
            };
        }
        for _ in 0..(generations.next_power_of_two().ilog2() + 3).saturating_sub(self.level).max(2)
        {
            let quarters = store.quarters(self.id);
            let padded = store.branches_of::<4>(std::array::from_fn(|index| {
                std::array::from_fn(
                    |inner| if inner == 3 - index { quarters[index] } else { Id::EMPTY },
                )
            }))?;
            let margin = 1 << (self.level - 1);
            self = Root {
                id: store.branch(padded)?,
                level: self.level + 1,
                corner: self.corner - Cell::new(margin, margin),
            };
        }
        Ok(self)
    }

    fn has_dead_border(self, store: &Store<impl Leaf>) -> bool {
        store.quarters(self.id).into_iter().enumerate().all(|(index, quarter)| {
            store
                .quarters(quarter)
                .into_iter()
                .enumerate()
                .all(|(inner, id)| inner == 3 - index || id == Id::EMPTY)
        })
    }
}

fn import<L: Leaf>(
    store: &mut Writer<L>,
    node: &Node,
    known: &mut FxHashMap<usize, Id>,
) -> Result<Id, Full> {
    if node.is_empty() {
        return Ok(Id::EMPTY);
    }
    if let Some(&id) = known.get(&node.identity()) {
        return Ok(id);
    }
    let id = if let Node::Branch(_) = node {
        let mut quarters = [Id::EMPTY; 4];
        for (id, quarter) in quarters.iter_mut().zip(node.quarters()) {
            *id = import(store, quarter, known)?;
        }
        store.branch(quarters)?
    } else {
        L::import(store, node)?
    };
    if node.is_shared() {
        known.insert(node.identity(), id);
    }
    Ok(id)
}

fn export<L: Leaf>(store: &Store<L>, id: Id, level: u32, known: &mut FxHashMap<Id, Node>) -> Node {
    if id == Id::EMPTY {
        return Node::Empty;
    }
    if let Some(node) = known.get(&id) {
        return node.clone();
    }
    let node = if level == TILE_LEVEL {
        L::export(store, id)
    } else {
        Node::branch(store.quarters(id).map(|quarter| export(store, quarter, level - 1, known)))
    };
    known.insert(id, node.clone());
    node
}
