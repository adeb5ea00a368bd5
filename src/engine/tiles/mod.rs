//! The engine for what is sparse or never repeats: plain tiles, of which only some are awake.
//!
//! Each tile keeps its last two generations, and the next is written over the older. If that
//! changes nothing in a tile or next to it, then the generation after will change nothing in it
//! either: it *sleeps* until a neighbour wakes it. So empty space, still lifes and blinkers cost
//! nothing, and nothing is hashed. A tile's upper and lower halves sleep apart.

mod rim;
mod square;
pub mod stepper;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Extent;
use super::circuit::{Circuit, Rules, with_circuits};
use super::simd::{Kernel, Simd, Vector};
use crate::base::geom::{Area, Cell, Coord};
use crate::model::pattern::{Node, Pattern};
use crate::model::topology::Topology;
use rim::Seam;
use square::{BOTH, Change, Halves, LEVEL, SIDE, Square, Surroundings};

/// A tile at the board's edge takes as long as this many others.
pub const RIM_PRICE: u64 = 16;

/// A tile's number. Tile 0 is dead for ever, and stands for every tile that there is not.
type Number = u32;
/// A tile's column and row.
type Place = [i64; 2];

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
pub struct Tiles {
    topology: Topology,
    simd: Simd,
    /// Where the tile at [0, 0] begins.
    origin: Cell,
    /// Every tile's cells, in the present generation and the one before.
    layers: [Vec<Square>; 2],
    present: usize,
    links: Vec<Links>,
    places: Vec<Place>,
    numbers: FxHashMap<Place, Number>,
    /// What lies across the board's edges from each tile on the rim, once that has been asked.
    seams: FxHashMap<usize, Arc<[Seam]>>,
    /// The halves of each tile that are to be stepped next. The other list is all zeros.
    awake: Vec<Halves>,
    spare_awake: Vec<Halves>,
    /// The generations since the cells were loaded. In the first two, nothing sleeps.
    age: u64,
    /// At this many tiles, the dead ones are cleared away.
    sweep_at: usize,
    /// Each layer as it was last made into a pattern.
    shown: [Option<Pattern>; 2],
    /// How many tiles the last generation stepped, two halves to a tile, and how many were on the rim.
    pub last_work: u64,
    pub last_rim_work: u64,
    /// The same for all the generations.
    pub work: u64,
    pub rim_work: u64,
}

impl Tiles {
    pub fn new(cells: &Pattern, topology: Topology, simd: Simd) -> Self {
        let aligned = topology.align(cells, LEVEL);
        let (_, _, origin) = aligned.tree();
        let mut tiles = Self::empty(topology, simd, origin);
        aligned.visit_nodes(topology.area(), LEVEL, &mut |corner, node| {
            let number = tiles.tile_at(tiles.place_of(corner));
            let square = Square::of(node);
            tiles.wake_for(number, &square);
            tiles.layers[0][number] = square;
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
            self.awake[number] = BOTH;
        }
    }

    /// About how many tiles `cells` would take.
    pub fn needed_for(cells: &Pattern) -> u64 {
        cells.node_count(LEVEL)
    }

    fn empty(topology: Topology, simd: Simd, origin: Cell) -> Self {
        Self {
            topology,
            simd,
            origin,
            layers: [vec![Square::DEAD], vec![Square::DEAD]],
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
        self.layers.iter_mut().for_each(|layer| layer.push(Square::DEAD));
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

    /// Wakes every tile that can see the cells that have `changed` in tile `number`.
    fn wake_for(&mut self, number: usize, changed: &Square) {
        self.wake(number, Change::of(changed));
        if self.links[number].is_on_rim {
            self.wake_across_edges(number, changed);
        }
    }

    #[inline(always)]
    fn wake(&mut self, number: usize, change: Change) {
        // Letting tile 0 be woken spares nine branches that could not be foreseen.
        let (around, awake) = (&self.links[number].around, &mut self.awake[..]);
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
            let other = self.tile_at(beside(self.places[number], side));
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
        goes_on: &dyn Fn(&Tiles) -> bool,
    ) -> u64 {
        let simd = self.simd;
        with_circuits!(rules, |circuits| {
            simd.run(Run { tiles: self, circuits, generations, goes_on })
        })
    }

    #[inline(always)]
    fn step<V: Vector>(&mut self, circuit: &impl Circuit) {
        self.spare_awake.resize(self.awake.len(), 0);
        let mut due = std::mem::replace(&mut self.awake, std::mem::take(&mut self.spare_awake));
        due[0] = 0;
        let mut halves = 0;
        self.last_rim_work = 0;
        for (first, eight) in (0..).step_by(8).zip(due.as_chunks_mut::<8>().0) {
            let mut flags = u64::from_le_bytes(std::mem::take(eight));
            halves += u64::from(flags.count_ones());
            while flags != 0 {
                let byte = flags.trailing_zeros() as usize / 8;
                self.step_tile::<V>(first + byte, (flags >> (8 * byte)) as Halves, circuit);
                flags &= !(0xff << (8 * byte));
            }
        }
        self.last_work = halves.div_ceil(2);
        self.spare_awake = due;
        self.work += self.last_work;
        self.rim_work += self.last_rim_work;
        self.present ^= 1;
        self.age += 1;
        // What the first generation was written over was no generation, so it shows nothing.
        if self.age == 1 {
            self.awake[..self.links.len()].fill(BOTH);
        }
        if self.len() >= self.sweep_at {
            self.sweep();
        }
    }

    #[inline(always)]
    fn step_tile<V: Vector>(&mut self, number: usize, due: Halves, circuit: &impl Circuit) {
        let next = self.present ^ 1;
        if self.links[number].is_on_rim {
            let (mut cells, patch) = (Square::DEAD, self.patch_round(number));
            patch.surroundings().step::<V, _>(circuit, BOTH, &mut cells);
            self.last_rim_work += 1;
            return self.replace_on_rim(number, &mut cells);
        }
        let [first, second] = &mut self.layers;
        let (old, new) = if next == 1 { (first, second) } else { (second, first) };
        let links = &mut self.links[number];
        let change = surroundings(old, &links.around).step::<V, _>(circuit, due, &mut new[number]);
        links.is_unshown[next] |= change.0[4] != 0;
        self.wake(number, change);
    }

    /// Leaves out the tiles that are dead and asleep, and numbers the rest in reading order, so
    /// that neighbours are near each other in memory.
    #[cold]
    fn sweep(&mut self) {
        let is_needed = |&number: &usize| {
            self.awake[number] != 0 || self.layers.iter().any(|it| it[number] != Square::DEAD)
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

#[inline(always)]
fn surroundings<'a>(layer: &'a [Square], around: &[Number; 9]) -> Surroundings<'a> {
    let at = |side: usize| &layer[around[side] as usize];
    let last = SIDE - 1;
    Surroundings {
        above: [at(0).row(last), at(1).row(last), at(2).row(last)],
        level: [at(3), at(4), at(5)],
        below: [at(6).row(0), at(7).row(0), at(8).row(0)],
    }
}

struct Run<'a, C> {
    tiles: &'a mut Tiles,
    circuits: &'a [C; 2],
    generations: u64,
    goes_on: &'a dyn Fn(&Tiles) -> bool,
}

impl<C: Circuit> Kernel for Run<'_, C> {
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
struct Measure<'a>(&'a [Square]);

impl Kernel for Measure<'_> {
    type Output = Extent;

    #[inline(always)]
    fn run<V: Vector>(self) -> Extent {
        let mut all = Extent::default();
        for square in self.0 {
            let Extent { population, leaves } = square.extent();
            all = Extent { population: all.population + population, leaves: all.leaves + leaves };
        }
        all
    }
}

/// The tiles of the present layer that its pattern lacks.
struct Changes<'a>(&'a mut Tiles);

impl Kernel for Changes<'_> {
    type Output = Vec<(Cell, Node)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Changes(tiles) = self;
        let (layer, mut changes) = (tiles.present, Vec::new());
        let needs_all = tiles.shown[layer].is_none();
        for number in 1..tiles.len() {
            if std::mem::take(&mut tiles.links[number].is_unshown[layer]) || needs_all {
                let corner = tiles.area_at(tiles.places[number]).corner();
                changes.push((corner, tiles.layers[layer][number].node()));
            }
        }
        changes
    }
}
