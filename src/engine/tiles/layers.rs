//! What tiles and bricks do alike: each writes a generation over the older of two layers.

use crate::engine::simd::{Kernel, Vector};

/// Cells in two layers, which a circuit of type `C` can step.
pub trait Layered<C> {
    fn step<V: Vector>(&mut self, circuit: &C);

    /// Whether all of the cells sleep, so that from now on the two layers only take turns.
    fn is_asleep(&self) -> bool;

    /// Lets them take turns for some `generations`.
    fn sleep_for(&mut self, generations: u64);
}

/// Takes up to `generations`, with the `circuits` in turn, and gives how many it took. It stops early once `goes_on` is false.
pub struct Advance<'a, T, C> {
    pub cells: &'a mut T,
    pub circuits: &'a [C; 2],
    pub generations: u64,
    pub goes_on: &'a dyn Fn(&T) -> bool,
}

impl<T: Layered<C>, C> Kernel for Advance<'_, T, C> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let Advance { cells, circuits, generations, goes_on } = self;
        for done in 1..=generations {
            cells.step::<V>(&circuits[(done - 1) as usize % 2]);
            if cells.is_asleep() {
                cells.sleep_for(generations - done);
                break;
            }
            if !goes_on(cells) {
                return done;
            }
        }
        generations
    }
}

/// One `layer`, and the other.
#[inline(always)]
pub fn own_and_other<T>([first, second]: &mut [T; 2], layer: usize) -> (&mut T, &mut T) {
    if layer == 0 { (first, second) } else { (second, first) }
}
