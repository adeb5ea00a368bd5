//! The engine for what is sparse or never repeats: plain tiles, of which only some are awake.
//!
//! Each tile keeps its last two generations, and the next is written over the older. If that
//! changes nothing in a tile or next to it, then the generation after will change nothing in it
//! either: it *sleeps* until a neighbour wakes it. So empty space, still lifes and blinkers cost
//! nothing, and nothing is hashed. The *parts* of a tile sleep apart, and its [`Layout`] says what those are.

mod halves;
mod rim;
mod square;
pub mod stepper;
mod strips;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Extent;
use super::circuit::{Circuit, Rules};
use super::simd::{Kernel, Simd, Vector};
use crate::base::bits::ones;
use crate::base::geom::{Area, Cell, Coord};
use crate::model::pattern::{Node, Pattern};
use crate::model::topology::Topology;
use rim::Seam;
use square::{LEVEL, SIDE, Square};

/// A tile at the board's edge takes as long as this many others.
pub const RIM_PRICE: u64 = 16;

/// A tile's number. Tile 0 is dead for ever, and stands for every tile that there is not.
type Number = u32;
/// A tile's column and row.
type Place = [i64; 2];

/// Some of the parts of a tile, with a bit for each.
type Parts = u16;

/// Which parts of the nine tiles round a tile, in reading order, can see a change in it.
#[derive(Clone, Copy)]
struct Change([Parts; 9]);

/// How a tile's cells lie in memory, and how they are stepped.
pub trait Layout: Clone + PartialEq + Send {
    const DEAD: Self;
    /// How many parts a tile has.
    const PARTS: u32;
    const ALL: Parts = Parts::MAX >> (Parts::BITS - Self::PARTS);

    /// Gives a new tile its cells, and wakes all that can see them.
    fn put(tiles: &mut Tiles<Self>, number: usize, square: Square);

    fn with_square<T>(&self, look: impl FnOnce(&Square) -> T) -> T;

    /// Does [`Tiles::advance`], with whichever circuits suit the layout.
    fn advance(
        tiles: &mut Tiles<Self>,
        rules: Rules,
        generations: u64,
        goes_on: &dyn Fn(&Tiles<Self>) -> bool,
    ) -> u64;

    /// Writes the next generation of the parts that are `awake` over the one before the present, and wakes all
    /// that can see a change. It clears `awake`, and returns how many parts it stepped.
    fn step<V: Vector>(tiles: &mut Tiles<Self>, awake: &mut [Parts], circuit: &impl Circuit)
    -> u64;
}

#[derive(Clone, Copy, Default)]
struct Links {
    /// The nine tiles that it is the middle of, in reading order.
    around: [Number; 9],
    /// Whether it has cells at the board's edge, whose neighbours the topology must find.
    is_on_rim: bool,
    /// For each layer, whether it has changed since that was last made into a pattern.
    is_unshown: [bool; 2],
}

#[derive(Clone)]
pub struct Tiles<L = Square> {
    topology: Topology,
    simd: Simd,
    /// Where the tile at [0, 0] begins.
    origin: Cell,
    /// Every tile's cells, in the present generation and the one before.
    layers: [Vec<L>; 2],
    present: usize,
    links: Vec<Links>,
    places: Vec<Place>,
    numbers: FxHashMap<Place, Number>,
    /// What lies across the board's edges from each tile on the rim, once that has been asked.
    seams: FxHashMap<usize, Arc<[Seam]>>,
    /// The parts of each tile that are to be stepped next. The other list is all zeros.
    awake: Vec<Parts>,
    spare_awake: Vec<Parts>,
    /// The generations since the cells were loaded. In the first two, nothing sleeps.
    age: u64,
    /// At this many tiles, the dead ones are cleared away.
    sweep_at: usize,
    /// Each layer as it was last made into a pattern.
    shown: [Option<Pattern>; 2],
    /// How many tiles the last generation stepped, counting their parts as fractions, and how many were on the rim.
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

impl<L: Layout> Tiles<L> {
    pub fn new(cells: &Pattern, topology: Topology, simd: Simd) -> Self {
        let aligned = topology.align(cells, LEVEL);
        let (_, _, origin) = aligned.tree();
        let mut tiles = Self::empty(topology, simd, origin);
        aligned.visit_nodes(topology.area(), LEVEL, &mut |corner, node| {
            let number = tiles.tile_at(tiles.place_of(corner));
            L::put(&mut tiles, number, Square::of(node));
        });
        tiles.last_work = tiles.len() as u64;
        tiles
    }

    /// Under B0, empty space changes too. The board must be finite.
    pub fn wake_whole_board(&mut self) {
        let board = self.topology.area();
        let [columns, rows] = self.place_of(Cell::new(board.right() - 1, board.bottom() - 1));
        for place in (0..=rows).flat_map(|row| (0..=columns).map(move |column| [column, row])) {
            let number = self.tile_at(place);
            self.awake[number] = L::ALL;
        }
    }

    fn empty(topology: Topology, simd: Simd, origin: Cell) -> Self {
        Self {
            topology,
            simd,
            origin,
            layers: [vec![L::DEAD], vec![L::DEAD]],
            present: 0,
            links: vec![Links::default()],
            places: vec![[0; 2]],
            numbers: FxHashMap::default(),
            seams: FxHashMap::default(),
            awake: vec![0; 8],
            spare_awake: Vec::new(),
            age: 0,
            sweep_at: 64,
            shown: [None, None],
            last_work: 0,
            last_rim_work: 0,
            work: 0,
            rim_work: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Whether it is too soon to tell how much will sleep.
    pub fn is_waking(&self) -> bool {
        self.age <= 2
    }

    fn place_of(&self, cell: Cell) -> Place {
        let Cell { x, y } = cell - self.origin;
        [(x >> LEVEL) as i64, (y >> LEVEL) as i64]
    }

    fn area_at(&self, [column, row]: Place) -> Area {
        let offset = Cell::new(Coord::from(column) << LEVEL, Coord::from(row) << LEVEL);
        Area::new(self.origin + offset, SIDE as Coord, SIDE as Coord)
    }

    /// The tile at `place`, made if need be. Off the board it is tile 0.
    fn tile_at(&mut self, place: Place) -> usize {
        if let Some(&number) = self.numbers.get(&place) {
            return number as usize;
        }
        let (area, board) = (self.area_at(place), self.topology.area());
        if area.overlap(board).is_none() {
            return 0;
        }
        let number = self.len();
        self.numbers.insert(place, number as Number);
        self.places.push(place);
        self.layers.iter_mut().for_each(|layer| layer.push(L::DEAD));
        self.awake.resize((number + 1).next_multiple_of(8), 0);
        let is_on_rim = !board.encloses(area.grown(1));
        self.links.push(Links { is_on_rim, ..Links::default() });
        for side in 0..9 {
            if let Some(&other) = self.numbers.get(&beside(place, side)) {
                self.links[number].around[side] = other;
                self.links[other as usize].around[8 - side] = number as Number;
            }
        }
        number
    }

    #[inline(always)]
    fn wake(&mut self, number: usize, change: Change) {
        // Letting tile 0 be woken spares nine branches that could not be foreseen.
        let (around, awake) = (&self.links[number].around, &mut self.awake[..]);
        let mut of_missing = 0;
        for (&other, parts) in around.iter().zip(change.0) {
            awake[other as usize] |= parts;
            of_missing |= if other == 0 { parts } else { 0 };
        }
        if of_missing != 0 {
            self.wake_new_neighbours(number, change);
        }
    }

    #[cold]
    fn wake_new_neighbours(&mut self, number: usize, Change(change): Change) {
        for (side, parts) in change.into_iter().enumerate().filter(|&(_, parts)| parts != 0) {
            let other = self.tile_at(beside(self.places[number], side));
            self.awake[other] |= parts;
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
        L::advance(self, rules, generations, goes_on)
    }

    fn advance_by(
        &mut self,
        circuits: &[impl Circuit; 2],
        generations: u64,
        goes_on: &dyn Fn(&Self) -> bool,
    ) -> u64 {
        let simd = self.simd;
        simd.run(Run { tiles: self, circuits, generations, goes_on })
    }

    #[inline(always)]
    fn step<V: Vector>(&mut self, circuit: &impl Circuit) {
        self.spare_awake.resize(self.awake.len(), 0);
        let mut due = std::mem::replace(&mut self.awake, std::mem::take(&mut self.spare_awake));
        due[0] = 0;
        self.last_rim_work = 0;
        self.last_work = L::step::<V>(self, &mut due, circuit).div_ceil(L::PARTS.into());
        self.spare_awake = due;
        self.work += self.last_work;
        self.rim_work += self.last_rim_work;
        self.present ^= 1;
        self.age += 1;
        // What the first generation was written over was no generation, so it shows nothing.
        if self.age == 1 {
            self.awake[..self.links.len()].fill(L::ALL);
        }
        if self.len() >= self.sweep_at {
            self.sweep();
        }
    }

    /// Leaves out the tiles that are dead and asleep, and numbers the rest in reading order, so
    /// that neighbours are near each other in memory.
    #[cold]
    fn sweep(&mut self) {
        let is_needed = |&number: &usize| {
            self.awake[number] != 0 || self.layers.iter().any(|it| it[number] != L::DEAD)
        };
        let mut kept: Vec<_> = (1..self.len()).filter(is_needed).collect();
        kept.sort_unstable_by_key(|&number| (self.places[number][1], self.places[number][0]));
        let mut swept = Self::empty(self.topology, self.simd, self.origin);
        for old in kept {
            let new = swept.tile_at(self.places[old]);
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
        self.simd.run(Measure(&self.layers[self.present]))
    }

    /// Only the tiles that have changed since two generations ago are made anew.
    pub fn pattern(&mut self) -> Pattern {
        let changes = self.simd.run(Changes(self));
        let blank = || self.topology.align(&Pattern::default().moved(self.origin), LEVEL);
        let shown = self.shown[self.present].take().unwrap_or_else(blank);
        self.shown[self.present].insert(shown.with_nodes(LEVEL, changes)).clone()
    }
}

/// The place of one of the nine tiles round `place`.
fn beside([column, row]: Place, side: usize) -> Place {
    [column + side as i64 % 3 - 1, row + side as i64 / 3 - 1]
}

/// Visits each tile that is `awake`, with those of its parts that are, and clears them.
#[inline(always)]
fn each_awake(awake: &mut [Parts], mut visit: impl FnMut(usize, Parts)) {
    for (first, eight) in (0..).step_by(8).zip(awake.as_chunks_mut::<8>().0) {
        if *eight != [0; 8] {
            let eight = std::mem::take(eight);
            let flags =
                (0..8).fold(0, |flags, index| flags | u64::from(eight[index] != 0) << index);
            for index in ones(flags) {
                visit(first + index, eight[index % 8]);
            }
        }
    }
}

struct Run<'a, L, C> {
    tiles: &'a mut Tiles<L>,
    circuits: &'a [C; 2],
    generations: u64,
    goes_on: &'a dyn Fn(&Tiles<L>) -> bool,
}

impl<L: Layout, C: Circuit> Kernel for Run<'_, L, C> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let Run { tiles, circuits, generations, goes_on } = self;
        for done in 1..=generations {
            tiles.step::<V>(&circuits[(done - 1) as usize % 2]);
            // With every tile asleep, the two layers only take turns.
            if tiles.last_work == 0 {
                tiles.present ^= ((generations - done) % 2) as usize;
                break;
            }
            if !goes_on(tiles) {
                return done;
            }
        }
        generations
    }
}

/// This and the next are kernels only so that counting cells can use the CPU's own instruction.
struct Measure<'a, L>(&'a [L]);

impl<L: Layout> Kernel for Measure<'_, L> {
    type Output = Extent;

    #[inline(always)]
    fn run<V: Vector>(self) -> Extent {
        let mut all = Extent::default();
        for tile in self.0 {
            let Extent { population, leaves } = tile.with_square(
                #[inline(always)]
                |it| it.extent(),
            );
            all = Extent { population: all.population + population, leaves: all.leaves + leaves };
        }
        all
    }
}

/// The tiles of the present layer that its pattern lacks.
struct Changes<'a, L>(&'a mut Tiles<L>);

impl<L: Layout> Kernel for Changes<'_, L> {
    type Output = Vec<(Cell, Node)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Changes(tiles) = self;
        let (layer, mut changes) = (tiles.present, Vec::new());
        let needs_all = tiles.shown[layer].is_none();
        for number in 1..tiles.len() {
            if std::mem::take(&mut tiles.links[number].is_unshown[layer]) || needs_all {
                let corner = tiles.area_at(tiles.places[number]).corner();
                changes.push((
                    corner,
                    tiles.layers[layer][number].with_square(
                        #[inline(always)]
                        |it| it.node(),
                    ),
                ));
            }
        }
        changes
    }
}
