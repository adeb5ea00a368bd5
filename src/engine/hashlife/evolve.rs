//! The recursion: the future of the middle of a square, from the futures of smaller squares.
//!
//! Most of its time would go on waiting for memory. So it works on a *batch* of squares of one level at a
//! time, and takes each step for all of them before the next. Their cache misses then overlap.
//!
//! Every thread runs the same recursion from the same root. It claims a square before it works on
//! it, and passes over those that others have claimed. When only those are left it goes down into
//! them, and there finds smaller squares to claim. So the work is split as high up as it can be,
//! with no queue. A claim is only advice: two threads that work out one future get the same id.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::Leaf;
use super::arena::Full;
use super::store::{Id, Span, Writer};
use crate::base::control::Control;

/// With nine parts for each square of a batch, a byte can number them all.
pub const LARGEST_BATCH: usize = u8::MAX as usize / 9;

pub type Batch<T> = ArrayVec<T, LARGEST_BATCH>;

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
pub struct Attempt<'a, L> {
    pub store: Writer<'a, L>,
    /// Gives the middle of four leaves, some generations on.
    pub evolve: &'a dyn Fn([&L; 4], u32) -> L,
    pub generations: u64,
    pub batch_size: usize,
    pub control: &'a Control,
    /// Raised by the first thread to stop.
    pub stop: &'a AtomicBool,
    pub work_left: u64,
    pub unfinished: Vec<Id>,
}

/// Asks for the middles of some `squares`, a `span` on. A square of level n can see no further than
/// 2^(n - 2) generations, which is its *full* span.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub squares: &'a [Id],
    pub level: u32,
    pub span: Span,
}

/// The two points at which the recursion [in layers](super::streams) differs from the plain one.
pub trait Recursion<L: Leaf>: Sized {
    /// How many squares of a batch each of its nodes takes, when it is divided.
    const LAYERS: usize;

    fn find_futures(
        &mut self,
        attempt: &mut Attempt<L>,
        question: Question,
        futures: &mut [Id],
    ) -> Result<(), Abandoned>;

    /// For a batch of nodes whose futures are not remembered. Returns the work that their own level took.
    fn work_out(
        &mut self,
        attempt: &mut Attempt<L>,
        batch: Question,
        futures: &mut [Id],
    ) -> Result<u64, Abandoned>;
}

pub struct Plain;

impl<L: Leaf> Recursion<L> for Plain {
    const LAYERS: usize = 1;

    #[inline(always)]
    fn find_futures(
        &mut self,
        attempt: &mut Attempt<L>,
        question: Question,
        futures: &mut [Id],
    ) -> Result<(), Abandoned> {
        attempt.recall_or_work_out(self, question, futures)
    }

    #[inline(always)]
    fn work_out(
        &mut self,
        attempt: &mut Attempt<L>,
        batch: Question,
        futures: &mut [Id],
    ) -> Result<u64, Abandoned> {
        if batch.level == L::LEVEL + 1 {
            return Ok(attempt.step_leaves(batch, futures)?);
        }
        attempt.divide(self, batch, futures).map(|()| batch.squares.len() as u64)
    }
}

/// The two by two squares at `column` and `row` of a grid that is `width` across.
#[inline(always)]
pub fn square_at<T: Copy>(grid: &[T], width: usize, column: usize, row: usize) -> [T; 4] {
    let first = row * width + column;
    [grid[first], grid[first + 1], grid[first + width], grid[first + width + 1]]
}

impl<L: Leaf> Attempt<'_, L> {
    /// The middles of `squares` at the end of the leap.
    pub fn leap<const N: usize>(
        &mut self,
        recursion: &mut impl Recursion<L>,
        squares: [Id; N],
        level: u32,
    ) -> Result<[Id; N], Abandoned> {
        let (question, mut futures) =
            (Question { squares: &squares, level, span: Span::of(self.generations) }, squares);
        recursion.find_futures(self, question, &mut futures).map(|()| futures)
    }

    #[inline(always)]
    pub fn recall_or_work_out(
        &mut self,
        recursion: &mut impl Recursion<L>,
        question: Question,
        futures: &mut [Id],
    ) -> Result<(), Abandoned> {
        // Which of them are known cannot be foreseen, so they are sorted out without a jump.
        let (mut unknown, mut count) = ([0; 256], 0u8);
        for (place, (&square, future)) in (0..).zip(question.squares.iter().zip(&mut *futures)) {
            let known = self.store.future(square, question.span);
            *future = known.unwrap_or_default();
            unknown[usize::from(count)] = place;
            count += u8::from(known.is_none());
        }
        // First come those that nobody has claimed, and then the rest. A square that is asked about twice
        // is claimed the first time, and so is worked out once.
        let mut unknown = &mut unknown[..count.into()];
        for is_helping in [false, true] {
            if !unknown.is_empty() {
                let passed_over = self
                    .work_out_in_batches(recursion, question, unknown, is_helping, futures)
                    .inspect_err(|_| self.unfinished.extend(question.squares))?;
                unknown = &mut unknown[..passed_over];
            }
        }
        Ok(())
    }

    /// Answers for the squares at the `unknown` places. Unless it `is_helping`, it passes over those that are
    /// claimed. It leaves their places at the front of the list, and returns how many they are.
    #[inline(never)]
    fn work_out_in_batches<R: Recursion<L>>(
        &mut self,
        recursion: &mut R,
        question: Question,
        unknown: &mut [u8],
        is_helping: bool,
        futures: &mut [Id],
    ) -> Result<usize, Abandoned> {
        let (mut batch, mut places, mut passed_over) = (Batch::new(), Batch::<usize>::new(), 0);
        for index in 0..unknown.len() {
            let place = usize::from(unknown[index]);
            let square = question.squares[place];
            if let Some(known) = self.store.future(square, question.span) {
                futures[place] = known;
            } else if is_helping || self.store.claim(square) {
                batch.push(square);
                places.push(place);
            } else {
                unknown[passed_over] = unknown[index];
                passed_over += 1;
            }
            let is_full = batch.len() * R::LAYERS >= self.batch_size;
            if is_full || (index + 1 == unknown.len() && !batch.is_empty()) {
                let found = &mut [Id::EMPTY; LARGEST_BATCH][..batch.len()];
                let work = recursion
                    .work_out(self, Question { squares: &batch, ..question }, found)
                    .inspect_err(|_| batch.iter().for_each(|&it| self.store.release(it)))?;
                // Work is paid for when it is done, by the thread that has claimed it.
                self.work_left = self.work_left.saturating_sub(if is_helping { 0 } else { work });
                for ((&square, &place), &future) in batch.iter().zip(&places).zip(&*found) {
                    self.store.set_future(square, question.span, future);
                    futures[place] = future;
                }
                batch.clear();
                places.clear();
            }
        }
        Ok(passed_over)
    }

    #[inline(always)]
    fn check_may_go_on(&self) -> Result<(), Abandoned> {
        match self.work_left {
            0 => Err(Abandoned::OutOfWork),
            _ if self.control.check().is_err() || self.stop.load(Relaxed) => {
                Err(Abandoned::Stopped)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn step_leaves(&mut self, batch: Question, futures: &mut [Id]) -> Result<u64, Full> {
        let mut work = 0;
        for (&square, future) in batch.squares.iter().zip(futures) {
            let quarters = self.store.tiles(self.store.quarters_of_square(square));
            work += L::work_to_step(quarters);
            let tile = (self.evolve)(quarters, batch.span.generations() as u32);
            *future = self.store.leaf(&tile)?;
        }
        Ok(work)
    }

    /// Nine overlapping squares of half the size give nine middles, their full span on. Those make
    /// four overlapping squares, whose middles, after the rest of the time, make the answer.
    #[inline(never)]
    pub fn divide(
        &mut self,
        recursion: &mut impl Recursion<L>,
        Question { squares, level, span }: Question,
        futures: &mut [Id],
    ) -> Result<(), Abandoned> {
        self.check_may_go_on()?;
        let quarters = &mut [[Id::EMPTY; 4]; LARGEST_BATCH][..squares.len()];
        for (quarters, &square) in quarters.iter_mut().zip(squares) {
            *quarters = self.store.quarters_of_square(square);
            quarters.iter().for_each(|&it| self.store.prefetch(it));
        }
        let (mut nines, mut middles) = (Batch::new(), Batch::new());
        let (mut rest, half) = (span.generations(), 1 << (level - 3).min(63));
        if rest > half {
            nine_parts(&mut self.store, quarters, &mut nines)?;
            nines.iter().for_each(|&nine| middles.push(nine));
            let first_half =
                Question { squares: nines.as_flattened(), level: level - 1, span: Span::of(half) };
            recursion.find_futures(self, first_half, middles.as_flattened_mut())?;
            rest -= half;
        } else {
            // The span is short enough to fit in the second half, so the first takes no time.
            for &quarters in &*quarters {
                middles.push(nine_middles(&mut self.store, quarters, level)?);
            }
        }
        // In a leap that is no power of two, one square may be asked for both its full span and
        // what is left over.
        let is_left_over = rest != half && rest != self.generations;
        self.second_half(recursion, &middles, (level - 1, Span::of(rest)), is_left_over, futures)
            .inspect_err(|_| self.unfinished.extend(nines.as_flattened()))
    }

    #[inline(always)]
    fn second_half(
        &mut self,
        recursion: &mut impl Recursion<L>,
        middles: &[[Id; 9]],
        (level, span): (u32, Span),
        is_left_over: bool,
        futures: &mut [Id],
    ) -> Result<(), Abandoned> {
        let fours = &mut [[Id::EMPTY; 4]; LARGEST_BATCH][..middles.len()];
        four_parts(&mut self.store, middles, fours)?;
        if is_left_over {
            for four in &mut *fours {
                *four = self.store.stand_ins(*four)?;
            }
        }
        let (squares, quarters) =
            (fours.as_flattened(), &mut [[Id::EMPTY; 4]; LARGEST_BATCH][..middles.len()]);
        recursion.find_futures(
            self,
            Question { squares, level, span },
            quarters.as_flattened_mut(),
        )?;
        Ok(self
            .store
            .find_branches(quarters, futures)
            .inspect_err(|_| self.unfinished.extend(squares))?)
    }
}

/// The nine overlapping parts of each square that has these quarters. This and the next are kept out of line, so that
/// their lists are not on the stack at every level.
#[inline(never)]
fn nine_parts<L: Leaf>(
    store: &mut Writer<L>,
    quarters: &[[Id; 4]],
    nines: &mut Batch<[Id; 9]>,
) -> Result<(), Full> {
    let (mut overlaps, mut fives) = (Batch::new(), [[Id::EMPTY; 5]; LARGEST_BATCH]);
    for &quarters in quarters {
        let sixteen = store.sixteenths(quarters);
        let at = |column, row| square_at(&sixteen, 4, column, row);
        overlaps.push([at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)]);
    }
    store.find_branches(overlaps.as_flattened(), fives.as_flattened_mut())?;
    for (&[nw, ne, sw, se], &[north, west, centre, east, south]) in quarters.iter().zip(&fives) {
        nines.push([nw, north, ne, west, centre, east, sw, south, se]);
    }
    Ok(())
}

/// The four overlapping squares that each nine `middles` make.
#[inline(never)]
fn four_parts<L: Leaf>(
    store: &mut Writer<L>,
    middles: &[[Id; 9]],
    fours: &mut [[Id; 4]],
) -> Result<(), Full> {
    let mut overlaps = Batch::new();
    for middles in middles {
        let at = |column, row| square_at(middles, 3, column, row);
        overlaps.push([at(0, 0), at(1, 0), at(0, 1), at(1, 1)]);
    }
    store.find_branches(overlaps.as_flattened(), fours.as_flattened_mut())
}

/// The middles, as they are now, of the nine overlapping parts of the square at `level` that has these quarters.
#[inline(never)]
fn nine_middles<L: Leaf>(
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
