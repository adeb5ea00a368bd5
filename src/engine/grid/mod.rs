//! The engine for a busy torus or bounded board: one bit a cell, stepped in place.
//!
//! The board is cut into [`Slab`]s of whole rows, each small enough to stay in cache. A slab
//! carries a *halo*: copies of the rows above and below it. That lets it run as many generations
//! as the halo is deep, a *pass*, without looking at its neighbours. So memory is read once a
//! pass and not once a generation, and threads meet only between passes. A small torus may
//! be one slab with no halo, whose last row leads round to its first.

mod decay;
mod kernel;
mod order;
mod ring;
mod slab;
mod stochastic;
#[cfg(test)]
mod tests;

pub use decay::digits_for;

use std::ops::Range;

use super::circuit::with_circuits;
use super::{Engine, Halt, Resources, Run};
use crate::base::geom::{Area, Size};
use crate::base::threads::in_parallel;
use crate::model::pattern::{Pattern, Soup, TILE_SIDE};
use decay::{ALL_DIGITS, Decay, FEW_DIGITS};
use kernel::{CellUpdate, Pass};
use order::Order;
use slab::{Border, Slab};
use stochastic::Stochastic;

/// The size to aim at for a slab. It fits the second-level cache of most CPUs, with room to spare.
const SLAB_BYTES: usize = 512 << 10;
/// A torus of up to this size is stepped whole if it can be, as the caches lose less on that than halos would cost.
const MOST_BYTES_WITHOUT_HALO: usize = 2 << 20;
/// The generations in a pass that has no halo to limit it.
const PASS_WITHOUT_HALO: u64 = 16;
/// Below this many cells for each thread, waking the threads costs more than they save.
const CELLS_PER_THREAD: u64 = 1 << 21;

/// How a board is cut up.
#[derive(Clone, Copy, Debug)]
struct Partition {
    slabs: usize,
    halo: usize,
    threads: usize,
}

impl Partition {
    fn new(size: Size, wraps: bool, Resources { threads, simd, .. }: Resources) -> Self {
        let (height, row_bytes) = (size.height as usize, (size.width as usize).div_ceil(64) * 8);
        let threads = threads.min((size.count() / CELLS_PER_THREAD) as usize).max(1);
        let is_small = threads == 1 && height * row_bytes <= MOST_BYTES_WITHOUT_HALO;
        if wraps && is_small && Slab::is_filled_by(height, simd) {
            return Self { slabs: 1, halo: 0, threads };
        }
        let rows = (SLAB_BYTES / row_bytes).clamp(128, 1024);
        let slabs = (height / rows).max(1).next_multiple_of(threads).min(height / TILE_SIDE).max(1);
        // A halo's rows are stepped twice over, and take memory. A deep one is worth that only
        // where each pass has to fetch its slab again, or wait for other threads.
        let halo = match slabs {
            1 => (height / 24).clamp(6, 16),
            _ => (height / slabs / 7).saturating_sub(12).clamp(6, 24),
        };
        Self { slabs, halo, threads }
    }
}

pub struct Grid {
    size: Size,
    wraps: bool,
    slabs: Vec<Slab>,
    /// Each slab's outermost rows as the last pass left them, and room for the next pass's.
    borders: [Vec<Border>; 2],
    halo: usize,
    resources: Resources,
    threads: usize,
}

impl Grid {
    /// An empty torus if `wraps`, and otherwise an empty bounded board.
    pub fn new(size: Size, wraps: bool, resources: Resources) -> Result<Self, Halt> {
        Self::with_partition(size, wraps, resources, Partition::new(size, wraps, resources))
    }

    fn with_partition(
        size: Size,
        wraps: bool,
        resources: Resources,
        partition: Partition,
    ) -> Result<Self, Halt> {
        // Slabs begin on tile boundaries, so that no tile of a pattern straddles two.
        let height = size.height as usize;
        let top = |slab: usize| {
            if slab == partition.slabs {
                height
            } else {
                height / TILE_SIDE * slab / partition.slabs * TILE_SIDE
            }
        };
        let slabs = (0..partition.slabs)
            .map(|slab| Slab::new(size, top(slab)..top(slab + 1), partition.halo, resources.simd));
        let slabs: Vec<Slab> = slabs.collect::<Option<_>>().ok_or(Halt::NoRoomForBoard)?;
        let borders = || slabs.iter().map(Slab::empty_border).collect();

        Ok(Self {
            size,
            wraps,
            borders: [borders(), borders()],
            slabs,
            halo: partition.halo,
            resources,
            threads: partition.threads,
        })
    }

    /// Adds room for `digits` binary digits of each cell's age, which a Generations rule needs.
    pub fn with_digits(mut self, digits: usize) -> Result<Self, Halt> {
        let simd = self.resources.simd;
        for slab in &mut self.slabs {
            let ages =
                (0..digits).map(|_| Slab::new(slab.board, slab.rows.clone(), slab.halo, simd));
            slab.ages = ages.collect::<Option<_>>().ok_or(Halt::NoRoomForBoard)?;
        }
        self.borders = [(); 2].map(|()| self.slabs.iter().map(Slab::empty_border).collect());
        Ok(self)
    }

    fn load_with(&mut self, cells_for: impl Fn(Area) -> Pattern) {
        for (slab, border) in self.slabs.iter_mut().zip(&mut self.borders[0]) {
            slab.load(&cells_for(slab.area()), self.resources.simd);
            slab.publish(border);
        }
    }

    fn tile_columns(&self) -> usize {
        (self.size.width as usize).div_ceil(64) * 2
    }

    fn advance_decaying<const DIGITS: usize>(&mut self, run: &mut Run) -> Result<(), Halt> {
        let (simd, wraps, rule) = (self.resources.simd, self.wraps, run.rule);
        self.run_passes(Order::Dealt, run, &|slab, generations| {
            let mut ages = std::mem::take(&mut slab.ages);
            simd.run(Pass {
                slab,
                update: &Decay::<DIGITS>::new(rule, &mut ages),
                wraps,
                generations,
            });
            slab.ages = ages;
        })
    }

    fn advance_under<U: CellUpdate + Sync>(
        &mut self,
        update: &U,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let (simd, wraps) = (self.resources.simd, self.wraps);
        self.run_passes(U::ORDER, run, &|slab, generations| {
            simd.run(Pass { slab, update, wraps, generations })
        })
    }

    fn run_passes(
        &mut self,
        order: Order,
        run: &mut Run,
        step: &(dyn Fn(&mut Slab, Range<u64>) + Sync),
    ) -> Result<(), Halt> {
        for (slab, border) in self.slabs.iter_mut().zip(&mut self.borders[0]) {
            if slab.order() != order {
                slab.reorder(order, self.resources.simd);
                slab.publish(border);
            }
        }
        let longest = if self.halo == 0 { PASS_WITHOUT_HALO } else { self.halo as u64 };
        while run.goes_on()? {
            let length = run.remaining().min(longest);
            let [last, next] = &mut self.borders;
            let slabs = self.slabs.iter_mut().zip(next).enumerate();
            in_parallel(self.threads, slabs, |(index, (slab, border))| {
                let above = if index == 0 { last.len() - 1 } else { index - 1 };
                let below = if index + 1 == last.len() { 0 } else { index + 1 };
                slab.fill_halo(&last[above], &last[below]);
                step(slab, run.generation..run.generation + length);
                slab.publish(border);
            });
            self.borders.swap(0, 1);
            run.took(length);
        }
        Ok(())
    }
}

impl Engine for Grid {
    fn load(&mut self, cells: &Pattern) {
        self.load_with(|_| cells.clone());
    }

    fn load_soup(&mut self, soup: &Soup) -> Result<(), Halt> {
        self.load_with(|area| soup.rows(area.y as u32..area.bottom() as u32));
        Ok(())
    }

    fn pattern(&mut self) -> Pattern {
        let leaves = self.slabs.iter().flat_map(|slab| slab.leaves(self.resources.simd)).collect();
        Pattern::from_leaves(leaves, self.tile_columns())
    }

    fn into_pattern(self: Box<Self>) -> Pattern {
        let (columns, simd) = (self.tile_columns(), self.resources.simd);
        drop(self.borders);
        Pattern::from_leaves(
            self.slabs.into_iter().flat_map(|slab| slab.leaves(simd)).collect(),
            columns,
        )
    }

    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        match digits_for(&run.rule) {
            FEW_DIGITS => self.advance_decaying::<FEW_DIGITS>(run),
            ALL_DIGITS => self.advance_decaying::<ALL_DIGITS>(run),
            _ if run.chance.has_rates() => {
                self.advance_under(&Stochastic::new(run.rule, &run.chance), run)
            }
            _ => with_circuits!([run.rule; 2], |[circuit, _]| self.advance_under(circuit, run)),
        }
    }
}
