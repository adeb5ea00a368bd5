//! The engine for a busy torus or bounded board: one bit a cell, stepped in place.
//!
//! The board is cut into [`Slab`]s of whole rows, each small enough to stay in cache. A slab
//! carries a *halo*: copies of the rows above and below it. That lets it run as many generations
//! as the halo is deep, a *pass*, without looking at its neighbours. So memory is read once a
//! pass and not once a generation, and threads meet only between passes.

mod decay;
mod kernel;
mod order;
mod ring;
mod slab;
mod stochastic;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use decay::digits_for;
use rayon::prelude::*;

use super::circuit::with_circuits;
use super::{Halt, Resources};
use crate::base::control::Control;
use crate::base::geom::{Area, Size};
use crate::model::chance::Chance;
use crate::model::pattern::{Pattern, Soup, TILE_SIDE};
use crate::model::rule::Rule;
use decay::{ALL_DIGITS, Decay, FEW_DIGITS};
use kernel::{CellUpdate, Pass};
use order::Order;
use slab::{Border, Slab};
use stochastic::Stochastic;

/// Fits the second-level cache of most CPUs, with room to spare.
const SLAB_BYTES: usize = 512 << 10;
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
    fn new(size: Size, threads: usize) -> Self {
        let (height, row_bytes) = (size.height as usize, (size.width as usize).div_ceil(64) * 8);
        let threads = threads.min((size.count() / CELLS_PER_THREAD) as usize).max(1);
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
    pool: Option<rayon::ThreadPool>,
}

impl Grid {
    /// An empty torus if `wraps`, and otherwise an empty bounded board.
    pub fn new(size: Size, wraps: bool, resources: Resources) -> Result<Self, Halt> {
        Self::with_partition(size, wraps, resources, Partition::new(size, resources.threads))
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
            .map(|slab| Slab::new(size, top(slab)..top(slab + 1), partition.halo));
        let slabs: Vec<Slab> = slabs.collect::<Option<_>>().ok_or(Halt::NoRoomForBoard)?;
        let borders = || slabs.iter().map(Slab::empty_border).collect();
        // If the system has no threads to give, one does the same work.
        let pool = (partition.threads > 1)
            .then(|| rayon::ThreadPoolBuilder::new().num_threads(partition.threads).build().ok());
        Ok(Self {
            size,
            wraps,
            borders: [borders(), borders()],
            slabs,
            halo: partition.halo,
            resources,
            pool: pool.flatten(),
        })
    }

    /// With room for so many digits of each cell's age.
    pub fn with_digits(mut self, digits: usize) -> Result<Self, Halt> {
        for slab in &mut self.slabs {
            let ages = (0..digits).map(|_| Slab::new(slab.board, slab.rows.clone(), slab.halo));
            slab.ages = ages.collect::<Option<_>>().ok_or(Halt::NoRoomForBoard)?;
        }
        self.borders = [(); 2].map(|()| self.slabs.iter().map(Slab::empty_border).collect());
        Ok(self)
    }

    /// Replaces the board's cells, which must all lie on it.
    pub fn load(&mut self, cells: &Pattern) {
        self.load_with(|_| cells.clone());
    }

    /// Replaces the cells with a soup, without ever holding a second copy of the board.
    pub fn load_soup(&mut self, soup: &Soup) {
        self.load_with(|area| soup.rows(area.y as u32..area.bottom() as u32));
    }

    fn load_with(&mut self, cells_for: impl Fn(Area) -> Pattern) {
        for (slab, border) in self.slabs.iter_mut().zip(&mut self.borders[0]) {
            slab.load(&cells_for(slab.area()), self.resources.simd);
            slab.publish(border);
        }
    }

    pub fn pattern(&self) -> Pattern {
        let leaves = self.slabs.iter().flat_map(|slab| slab.leaves(self.resources.simd)).collect();
        Pattern::from_leaves(leaves, self.tile_columns())
    }

    /// Like [`Grid::pattern`], but frees each slab as it goes.
    pub fn into_pattern(self) -> Pattern {
        let (columns, simd) = (self.tile_columns(), self.resources.simd);
        drop(self.borders);
        Pattern::from_leaves(
            self.slabs.into_iter().flat_map(|slab| slab.leaves(simd)).collect(),
            columns,
        )
    }

    fn tile_columns(&self) -> usize {
        (self.size.width as usize).div_ceil(64) * 2
    }

    /// Runs `generation` up to `target`, or until it is cancelled.
    pub fn advance(
        &mut self,
        rule: Rule,
        chance: &Chance,
        generation: &mut u64,
        target: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        if !rule.is_plain() {
            match digits_for(&rule) {
                FEW_DIGITS => {
                    self.advance_decaying::<FEW_DIGITS>(rule, generation, target, control)
                }
                _ => self.advance_decaying::<ALL_DIGITS>(rule, generation, target, control),
            }
        } else if chance.has_rates() {
            self.advance_under(&Stochastic::new(rule, chance), generation, target, control)
        } else {
            with_circuits!([rule; 2], |[circuit, _]| {
                self.advance_under(circuit, generation, target, control)
            })
        }
    }

    fn advance_decaying<const DIGITS: usize>(
        &mut self,
        rule: Rule,
        generation: &mut u64,
        target: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        let (simd, wraps) = (self.resources.simd, self.wraps);
        self.run_passes(Order::Dealt, generation, target, control, &|slab, generations| {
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

    fn advance_under<L: CellUpdate + Sync>(
        &mut self,
        update: &L,
        generation: &mut u64,
        target: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        let (simd, wraps) = (self.resources.simd, self.wraps);
        self.run_passes(L::ORDER, generation, target, control, &|slab, generations| {
            simd.run(Pass { slab, update, wraps, generations })
        })
    }

    fn run_passes(
        &mut self,
        order: Order,
        generation: &mut u64,
        target: u64,
        control: &Control,
        step: &(dyn Fn(&mut Slab, Range<u64>) + Sync),
    ) -> Result<(), Halt> {
        let (simd, halo) = (self.resources.simd, self.halo as u64);
        for (slab, border) in self.slabs.iter_mut().zip(&mut self.borders[0]) {
            if slab.order() != order {
                slab.reorder(order, simd);
                slab.publish(border);
            }
        }
        let mut passes = |in_parallel: bool| {
            while *generation < target {
                control.check()?;
                let generations = *generation..target.min(*generation + halo);
                let [last, next] = &mut self.borders;
                let pass = |(index, (slab, border)): (usize, (&mut Slab, &mut Border))| {
                    let above = if index == 0 { last.len() - 1 } else { index - 1 };
                    let below = if index + 1 == last.len() { 0 } else { index + 1 };
                    slab.fill_halo(&last[above], &last[below]);
                    step(slab, generations.clone());
                    slab.publish(border);
                };
                if in_parallel {
                    self.slabs.par_iter_mut().zip(next).enumerate().for_each(pass);
                } else {
                    self.slabs.iter_mut().zip(next).enumerate().for_each(pass);
                }
                self.borders.swap(0, 1);
                *generation = generations.end;
                control.report(*generation);
            }
            Ok(())
        };
        match &self.pool {
            Some(pool) => pool.install(|| passes(true)),
            None => passes(false),
        }
    }
}
