//! The recursion: the future of the middle of a square, from the futures of smaller squares.
//!
//! Every thread runs the same recursion from the same root. It claims a square before it works on
//! it, and passes over those that others have claimed. When only those are left it goes down into
//! one, and there finds smaller squares to claim. So the work is split as high up as it can be,
//! with no queue. A claim is only advice: two threads that work out one future get the same id.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Leaf;
use super::arena::Full;
use super::store::{Id, Span, Writer};
use crate::base::bits::ones;
use crate::base::control::Control;
use crate::model::pattern::TILE_LEVEL;

/// Threads claim no smaller square, as it takes less time to work out than to share.
const LEAST_SHARED_LEVEL: u32 = TILE_LEVEL + 2;
/// How often to look for the future of a square of that level, before working it out a second time.
const PATIENCE: u32 = 200;

/// Why the recursion was abandoned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Abandoned {
    Full,
    OutOfWork,
    /// On request, or because another thread has stopped.
    Stopped,
}

impl From<Full> for Abandoned {
    fn from(_: Full) -> Self {
        Abandoned::Full
    }
}

/// One thread's attempt at a leap of so many `generations`.
///
/// Nothing is collected in the middle of it, so ids stay put and the fast path keeps no list of
/// roots. When the store fills, the recursion unwinds and each level notes what it was working on.
/// Those nodes survive the collection, and the next attempt finds its way straight back.
pub struct Attempt<'a, L, F> {
    pub store: Writer<'a, L>,
    /// Gives the middle of four leaves, some generations on.
    pub evolve: F,
    pub generations: u64,
    pub control: &'a Control,
    /// Raised by the first thread to stop. A thread that is alone has none.
    pub stop: Option<&'a AtomicBool>,
    pub work_left: u64,
    pub unfinished: Vec<Id>,
}

/// The two by two squares at `column` and `row` of a grid that is `width` across.
#[inline(always)]
pub fn square_at<T: Copy>(grid: &[T], width: usize, column: usize, row: usize) -> [T; 4] {
    let first = row * width + column;
    [grid[first], grid[first + 1], grid[first + width], grid[first + width + 1]]
}

impl<L: Leaf, F: Fn([&L; 4], u32) -> L> Attempt<'_, L, F> {
    /// The middles of `nodes`, some `generations` on. A square of level n can see no further than
    /// 2^(n - 2) generations, which is its *full* span.
    #[inline(always)]
    pub fn futures<const N: usize>(
        &mut self,
        nodes: [Id; N],
        level: u32,
        generations: u64,
    ) -> Result<[Id; N], Abandoned> {
        let span = Span::of(generations);
        if self.stop.is_some() && level >= LEAST_SHARED_LEVEL {
            return self.shared(nodes, level, span).inspect_err(|_| self.unfinished.extend(nodes));
        }
        let mut futures = [Id::EMPTY; N];
        for (future, &node) in futures.iter_mut().zip(&nodes) {
            *future = match self.store.future(node, span) {
                Some(known) => known,
                None => self
                    .work_out(node, level, span)
                    .inspect_err(|_| self.unfinished.extend(nodes))?,
            };
        }
        Ok(futures)
    }

    /// The same among other threads: first those that nobody has claimed, and then the rest.
    #[inline(never)]
    fn shared<const N: usize>(
        &mut self,
        nodes: [Id; N],
        level: u32,
        span: Span,
    ) -> Result<[Id; N], Abandoned> {
        let mut futures = [Id::EMPTY; N];
        let mut passed_over = 0;
        for (index, &node) in nodes.iter().enumerate() {
            if let Some(known) = self.store.future(node, span) {
                futures[index] = known;
            } else if self.store.claim(node, span) {
                futures[index] =
                    self.work_out(node, level, span).inspect_err(|_| self.store.release(node))?;
            } else {
                passed_over |= 1 << index;
            }
        }
        for index in ones(passed_over) {
            futures[index] = self.help_with(nodes[index], level, span)?;
        }
        Ok(futures)
    }

    /// The future of a square that another thread has claimed, and pays for.
    #[inline(never)]
    fn help_with(&mut self, node: Id, level: u32, span: Span) -> Result<Id, Abandoned> {
        // The least has no parts to share. The wait is short, as its thread may have lost its core.
        let looks = if level == LEAST_SHARED_LEVEL { PATIENCE } else { 1 };
        for _ in 0..looks {
            if let Some(known) = self.store.future(node, span) {
                return Ok(known);
            }
            std::hint::spin_loop();
        }
        self.check_stop()?;
        let future = self.divide(node, level, span)?;
        self.store.set_future(node, span, future);
        Ok(future)
    }

    #[inline(always)]
    fn work_out(&mut self, node: Id, level: u32, span: Span) -> Result<Id, Abandoned> {
        let future = if level == L::LEVEL + 1 {
            self.step_tiles(node, span)?
        } else {
            self.pay_for_a_square()?;
            // The next attempt pays for what this one leaves unfinished.
            self.divide(node, level, span).inspect_err(|_| self.work_left += 1)?
        };
        self.store.set_future(node, span, future);
        Ok(future)
    }

    /// This is also where the attempt looks whether it has been told to stop.
    #[inline(always)]
    pub fn pay_for_a_square(&mut self) -> Result<(), Abandoned> {
        let left = self.work_left.checked_sub(1).ok_or(Abandoned::OutOfWork)?;
        self.check_stop().map(|()| self.work_left = left)
    }

    #[inline(always)]
    fn check_stop(&self) -> Result<(), Abandoned> {
        let must_stop =
            self.control.check().is_err() || self.stop.is_some_and(|stop| stop.load(Relaxed));
        if must_stop { Err(Abandoned::Stopped) } else { Ok(()) }
    }

    #[inline(never)]
    fn step_tiles(&mut self, node: Id, span: Span) -> Result<Id, Abandoned> {
        let quarters = self.store.tiles(self.store.quarters_of_square(node));
        let (tile, work) =
            ((self.evolve)(quarters, span.generations() as u32), L::work_to_step(quarters));
        let future = self.store.leaf(&tile)?;
        self.work_left = self.work_left.saturating_sub(work);
        Ok(future)
    }

    /// Nine overlapping squares of half the size give nine middles, their full span on. Those make
    /// four overlapping squares, whose middles, after the rest of the time, make the answer.
    #[inline(never)]
    fn divide(&mut self, node: Id, level: u32, span: Span) -> Result<Id, Abandoned> {
        let quarters @ [nw, ne, sw, se] = self.store.quarters_of_square(node);
        let sixteen = self.store.sixteenths(quarters);
        let at = |column, row| square_at(&sixteen, 4, column, row);

        let (nine, middles);
        let (mut rest, half) = (span.generations(), 1 << (level - 3).min(63));
        if rest > half {
            let [north, west, centre, east, south] =
                self.store.branches_of([at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)])?;
            nine = [nw, north, ne, west, centre, east, sw, south, se];
            middles = self.futures(nine, level - 1, half)?;
            rest -= half;
        } else {
            // The span is short enough to fit in the second half, so the first takes no time.
            nine = [Id::EMPTY; 9];
            middles = nine_middles(&mut self.store, quarters, level)?;
        }
        // In a leap that is no power of two, one square may be asked for both its full span and
        // what is left over.
        let is_left_over = rest != half && rest != self.generations;
        self.second_half(&middles, level, rest, is_left_over)
            .inspect_err(|_| self.unfinished.extend(nine))
    }

    #[inline(always)]
    fn second_half(
        &mut self,
        middles: &[Id; 9],
        level: u32,
        generations: u64,
        is_left_over: bool,
    ) -> Result<Id, Abandoned> {
        let at = |column, row| square_at(middles, 3, column, row);
        let mut four = self.store.branches_of([at(0, 0), at(1, 0), at(0, 1), at(1, 1)])?;
        if is_left_over {
            four = self.store.stand_ins(four)?;
        }
        let quarters = self.futures(four, level - 1, generations)?;
        Ok(self.store.branch(quarters).inspect_err(|_| self.unfinished.extend(four))?)
    }
}

/// The middles, as they are now, of the nine overlapping parts of the square at `level` that has these quarters.
pub fn nine_middles<L: Leaf>(
    store: &mut Writer<L>,
    quarters: [Id; 4],
    level: u32,
) -> Result<[Id; 9], Full> {
    let (sixteen, mut parts) = (store.sixteenths(quarters), [[Id::EMPTY; 4]; 9]);
    for (index, part) in parts.iter_mut().enumerate() {
        *part = square_at(&sixteen, 4, index % 3, index / 3);
    }
    if level > L::LEVEL + 2 {
        parts.iter_mut().for_each(|part| *part = store.inner_quarters(*part));
        return store.branches_of(parts);
    }
    let mut middles = [Id::EMPTY; 9];
    for (middle, part) in middles.iter_mut().zip(parts).filter(|(_, part)| *part != [Id::EMPTY; 4])
    {
        *middle = store.leaf(&L::centre(store.tiles(part)))?;
    }
    Ok(middles)
}
