//! The engine for what is sparse or never repeats: plain tiles, of which only some are awake.
//!
//! Each tile keeps its last two generations, in two *layers*, and the next is written over the older. If that
//! changes nothing in a tile or next to it, then the generation after will change nothing in it
//! either: it *sleeps* until a neighbour wakes it. So empty space, still lifes and blinkers cost
//! nothing, and nothing is hashed. The two halves of a tile sleep apart, and [`bricks`] sleep in far smaller parts.

mod bricks;
mod halves;
mod layers;
mod map;
mod rim;
mod square;
pub mod stepper;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Extent;
use super::circuit::{Circuit, Rules, with_circuits};
use super::simd::{EACH_BYTE, Simd, Vector};
use crate::base::bits::ones;
use crate::base::geom::Cell;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use layers::{Advance, Layered};
use map::{Place, TileMap};
use rim::Seam;
use square::{LEVEL, Square};

/// A tile at the board's edge takes as long as this many others.
pub const RIM_PRICE: u64 = 16;

/// Some of a tile: its upper half is bit 0, and its lower half bit 1.
type Halves = u8;
const BOTH: Halves = 0b11;

/// Which halves of the nine tiles round a tile, in reading order, can see a change in it.
#[derive(Clone, Copy)]
struct Change([Halves; 9]);

#[derive(Clone)]
pub struct Tiles {
    map: TileMap,
    simd: Simd,
    /// Every tile's cells, in the present generation and the one before.
    layers: [Vec<Square>; 2],
    present: usize,
    /// What lies across the board's edges from each tile on the rim, once that has been asked.
    seams: FxHashMap<usize, Arc<[Seam]>>,
    /// The halves of each tile that are to be stepped next. The other list is all zeros.
    awake: Vec<Halves>,
    spare_awake: Vec<Halves>,
    /// The generations since the cells were loaded. In the first two, nothing sleeps.
    age: u64,
    /// At this many tiles, the dead ones are cleared away.
    sweep_at: usize,
    /// How many tiles the last generation stepped, counting a half as a half, and how many were on the rim.
    pub last_work: u64,
    pub last_rim_work: u64,
    /// The same for all the generations.
    pub work: u64,
    pub rim_work: u64,
}

/// About how many tiles `cells` would take.
pub fn needed_for(cells: &Pattern) -> u64 {
    cells.node_count(LEVEL)
}

impl Tiles {
    pub fn new(cells: &Pattern, topology: Topology, simd: Simd) -> Self {
        let mut squares = vec![Square::DEAD];
        let map = TileMap::of(cells, topology, |square| squares.push(square));
        let mut tiles = Self::on(map, squares, simd);
        for number in 1..tiles.len() {
            tiles.wake_for(number, &tiles.layers[0][number].clone());
        }
        tiles.last_work = tiles.len() as u64;
        tiles
    }

    /// Under B0, empty space changes too. The board must be finite.
    pub fn wake_whole_board(&mut self) {
        let board = self.map.topology.area();
        let [columns, rows] = self.map.place_of(Cell::new(board.right() - 1, board.bottom() - 1));
        for place in (0..=rows).flat_map(|row| (0..=columns).map(move |column| [column, row])) {
            let number = self.tile_at(place);
            self.awake[number] = BOTH;
        }
    }

    /// With these `squares` for the tiles of the `map`, all asleep.
    fn on(map: TileMap, squares: Vec<Square>, simd: Simd) -> Self {
        Self {
            simd,
            layers: [squares, vec![Square::DEAD; map.len()]],
            present: 0,
            seams: FxHashMap::default(),
            awake: vec![0; map.len().next_multiple_of(8)],
            spare_awake: Vec::new(),
            age: 0,
            sweep_at: 64,
            last_work: 0,
            last_rim_work: 0,
            work: 0,
            rim_work: 0,
            map,
        }
    }

    pub fn len(&self) -> usize {
        self.map.len()
    }

    /// Whether it is too soon to tell how much will sleep.
    pub fn is_waking(&self) -> bool {
        self.age <= 2
    }

    /// The tile at `place`, made if need be. Off the board it is tile 0.
    fn tile_at(&mut self, place: Place) -> usize {
        let number = self.map.tile_at(place);
        self.layers.iter_mut().for_each(|layer| layer.resize(self.map.len(), Square::DEAD));
        self.awake.resize(self.len().next_multiple_of(8), 0);
        number
    }

    #[inline(always)]
    fn wake(&mut self, number: usize, change: Change) {
        // Letting tile 0 be woken spares nine branches that could not be foreseen.
        let (around, awake) = (&self.map.links[number].around, &mut self.awake[..]);
        let mut of_missing = 0;
        for (&other, halves) in around.iter().zip(change.0) {
            awake[other as usize] |= halves;
            of_missing |= if other == 0 { halves } else { 0 };
        }
        if of_missing != 0 {
            self.wake_new_neighbours(number, change);
        }
    }

    #[cold]
    fn wake_new_neighbours(&mut self, number: usize, Change(change): Change) {
        for (side, halves) in change.into_iter().enumerate().filter(|&(_, halves)| halves != 0) {
            let other = self.tile_at(self.map.beside(number, side));
            self.awake[other] |= halves;
        }
    }

    /// Takes up to `generations`, and returns how many it took. It stops early once `goes_on` is
    /// false. The rules must go on taking turns from call to call, and may have B0 only if the
    /// whole board was woken.
    pub fn advance(
        &mut self,
        rules: Rules,
        generations: u64,
        goes_on: &dyn Fn(&Self) -> bool,
    ) -> u64 {
        let simd = self.simd;
        with_circuits!(rules, |circuits| simd.run(Advance {
            cells: self,
            circuits,
            generations,
            goes_on
        }))
    }

    /// Leaves out the tiles that are dead and asleep, and numbers the rest in reading order, so
    /// that neighbours are near each other in memory.
    #[cold]
    fn sweep(&mut self) {
        let is_needed = |&number: &usize| {
            self.awake[number] != 0 || self.layers.iter().any(|it| it[number] != Square::DEAD)
        };
        let (mut kept, places): (Vec<_>, _) =
            ((1..self.len()).filter(is_needed).collect(), &self.map.places);
        kept.sort_unstable_by_key(|&number| (places[number][1], places[number][0]));
        let mut swept = Self::on(self.map.emptied(), vec![Square::DEAD], self.simd);
        for old in kept {
            let new = swept.tile_at(places[old]);
            swept.awake[new] = self.awake[old];
            for (to, from) in swept.layers.iter_mut().zip(&self.layers) {
                to[new] = from[old].clone();
            }
        }
        let Self { present, age, last_work, last_rim_work, work, rim_work, .. } = *self;
        let sweep_at = swept.len() * 3 / 2 + 64;
        *self = Self { present, age, last_work, last_rim_work, work, rim_work, sweep_at, ..swept };
    }

    pub fn extent(&self) -> Extent {
        let squares = &self.layers[self.present];
        self.map.extent(
            self.simd,
            #[inline(always)]
            |around| squares[around[4] as usize].extent(),
        )
    }

    /// Only the tiles that have changed since two generations ago are made anew.
    pub fn pattern(&mut self) -> Pattern {
        let squares = &self.layers[self.present];
        self.map.pattern(self.present, self.simd, |around| &squares[around[4] as usize])
    }
}

impl<C: Circuit> Layered<C> for Tiles {
    #[inline(always)]
    fn step<V: Vector>(&mut self, circuit: &C) {
        self.spare_awake.resize(self.awake.len(), 0);
        let mut due = std::mem::replace(&mut self.awake, std::mem::take(&mut self.spare_awake));
        due[0] = 0;
        self.last_rim_work = 0;
        let mut stepped = 0;
        for (first, eight) in (0..).step_by(8).zip(due.as_chunks_mut::<8>().0) {
            if *eight != [0; 8] {
                let halves = u64::from_le_bytes(std::mem::take(eight));
                stepped += u64::from(halves.count_ones());
                for bit in ones((halves | halves >> 1) & EACH_BYTE) {
                    self.step_tile::<V>(first + bit / 8, (halves >> bit) as Halves, circuit);
                }
            }
        }
        self.last_work = stepped.div_ceil(2);
        self.spare_awake = due;
        self.work += self.last_work;
        self.rim_work += self.last_rim_work;
        self.present ^= 1;
        self.age += 1;
        // What the first generation was written over was no generation, so it shows nothing.
        if self.age == 1 {
            self.awake[..self.map.len()].fill(BOTH);
        }
        if self.len() >= self.sweep_at {
            self.sweep();
        }
    }

    #[inline(always)]
    fn is_asleep(&self) -> bool {
        self.last_work == 0
    }

    fn sleep_for(&mut self, generations: u64) {
        self.present ^= (generations % 2) as usize;
    }
}
