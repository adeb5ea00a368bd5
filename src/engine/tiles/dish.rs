//! Tiles for one small pattern on the plane, which can be looked over and edited where they lie.
//! That takes far less time than making a [`Pattern`] of them.

use super::Tiles;
use super::square::{LEVEL, SIDE, Square};
use crate::base::geom::{Area, Cell, Coord};
use crate::engine::circuit::Rules;
use crate::engine::simd::{Kernel, Simd, Vector};
use crate::model::pattern::{Pattern, level_for};
use crate::model::topology::Topology;

/// A cell's column and row. A dish has its own coordinates, which stay small.
pub type Spot = [i32; 2];

/// The live cells of one tile.
#[derive(Clone, Copy, PartialEq)]
pub struct Clump {
    pub bounds: Area,
    pub population: u32,
    tile: usize,
}

#[derive(Clone)]
pub struct Dish {
    /// The cell of the pattern that is at the dish's (0, 0).
    pub origin: Cell,
    tiles: Tiles,
    rules: Rules,
    /// What each tile held when it was last looked at.
    clumps: Vec<Option<Clump>>,
}

impl Dish {
    /// `cells` must lie in `area`, which is put in the middle of its tiles so as to wake few others.
    /// The rules take turns, and must not have B0.
    pub fn new(cells: &Pattern, area: Area, rules: Rules, simd: Simd) -> Self {
        let margin = |side: Coord| (-side).rem_euclid(SIDE as Coord) / 2;
        let corner = area.corner() - Cell::new(margin(area.width), margin(area.height));
        let level = level_for(area.width.max(area.height)).max(LEVEL);
        let centred = Pattern::from_tree(cells.square(corner, level), level, Cell::default());
        let mut tiles = Tiles::new(&centred, Topology::Plane, simd);
        // Tiles must keep their numbers.
        tiles.sweep_at = usize::MAX;
        tiles.links.iter_mut().for_each(|links| links.is_unshown = [true; 2]);
        Self { origin: corner, tiles, rules, clumps: Vec::new() }
    }

    /// `generations` must be even, so that the same layer is always the present one.
    pub fn advance(&mut self, generations: u64) {
        self.tiles.advance(self.rules, generations, &|_| true);
    }

    /// Whether every cell is known to be as it was two generations ago.
    pub fn is_asleep(&self) -> bool {
        !self.tiles.is_waking() && self.tiles.last_work == 0
    }

    /// How many times a tile has been stepped.
    pub fn work(&self) -> u64 {
        self.tiles.work
    }

    /// Lists every tile that has live cells.
    pub fn survey(&mut self, clumps: &mut Vec<Clump>) {
        self.tiles.simd.run(Survey(self));
        clumps.clear();
        clumps.extend(self.clumps.iter().flatten());
    }

    pub fn cells_of(&self, clump: &Clump) -> Vec<Spot> {
        let square = &self.tiles.layers[self.tiles.present][clump.tile];
        let [left, top] = self.corner_of(clump.tile);
        let row = |y: usize| ones(square.row(y)).map(move |x| [left + x, top + y as i32]);
        (0..SIDE).flat_map(row).collect()
    }

    /// Takes out a clump that has nothing to do with what will stay, as if it had never been there.
    pub fn remove(&mut self, clump: &Clump) {
        let tiles = &mut self.tiles;
        // A generation ago it may have reached one cell further, and so into the next tile.
        let area = clump.bounds.grown(1);
        for number in tiles.links[clump.tile].around.map(|number| number as usize) {
            let whole = tiles.area_at(tiles.places[number]);
            let Some(part) = area.overlap(whole).filter(|_| number != 0) else { continue };
            let part = part.moved(-whole.corner());
            let columns = u64::MAX >> (64 - part.width) << part.x;
            for layer in &mut tiles.layers {
                (part.y..part.bottom())
                    .for_each(|y| *layer[number].row_mut(y as usize) &= !columns);
            }
            tiles.links[number].is_unshown = [true; 2];
        }
    }

    /// Brings cells to life that are far from every other.
    pub fn insert(&mut self, cells: impl Iterator<Item = Cell>) {
        let tiles = &mut self.tiles;
        for cell in cells {
            let number = tiles.tile_at(tiles.place_of(cell));
            let mut alone = Square::DEAD;
            let y = (cell.y & 63) as usize;
            *alone.row_mut(y) = 1 << (cell.x & 63);
            *tiles.layers[tiles.present][number].row_mut(y) |= alone.row(y);
            tiles.links[number].is_unshown = [true; 2];
            tiles.wake_for(number, &alone, &Square::DEAD);
        }
        // The older layer no longer leads to the present one, just as after a load.
        tiles.age = 0;
    }

    /// Splits a dish that is asleep, and surveyed, into clusters such that no cell is ever next to
    /// two of them. `visit` is given each one's present cells.
    pub fn into_clusters(mut self, mut visit: impl FnMut(&mut [Spot])) {
        let (present, unvisited) = (self.tiles.present, self.tiles.present ^ 1);
        let clumps: Vec<Clump> = self.clumps.iter().flatten().copied().collect();
        for clump in &clumps {
            let cells = self.tiles.layers[present][clump.tile].clone();
            let both = &mut self.tiles.layers[unvisited][clump.tile];
            both.0.iter_mut().zip(cells.0).for_each(|(both, word)| *both |= word);
        }
        let (mut reached, mut cluster) = (Vec::new(), Vec::new());
        for Clump { tile: number, bounds, .. } in clumps {
            let [left, top] = self.corner_of(number);
            for y in (bounds.y as usize % SIDE..).take(bounds.height as usize) {
                while let Some(x) = ones(self.tiles.layers[unvisited][number].row(y)).next() {
                    *self.tiles.layers[unvisited][number].row_mut(y) ^= 1 << x;
                    reached.push((number, [left + x, top + y as i32]));
                    while let Some((number, [x, y])) = reached.pop() {
                        let row = self.tiles.layers[present][number].row((y & 63) as usize);
                        cluster.extend((row >> (x & 63) & 1 == 1).then_some([x, y]));
                        self.reach_from(number, [x, y], &mut reached);
                    }
                    visit(&mut cluster);
                    cluster.clear();
                }
            }
        }
    }

    /// Moves the cells within two of a spot in tile `number` from the older layer to `reached`.
    fn reach_from(&mut self, number: usize, [x, y]: Spot, reached: &mut Vec<(usize, Spot)>) {
        let around = &self.tiles.links[number].around;
        let unvisited = &mut self.tiles.layers[self.tiles.present ^ 1];
        for column in (x - 2) >> LEVEL..((x + 2) >> LEVEL) + 1 {
            let left = column << LEVEL;
            let near = (0b11111_u128 << (x + 2 - left) >> 4) as u64;
            for near_y in y - 2..y + 3 {
                let side = 4 + 3 * ((near_y >> LEVEL) - (y >> LEVEL)) + column - (x >> LEVEL);
                let other = around[side as usize] as usize;
                let row = unvisited[other].row_mut((near_y & 63) as usize);
                for bit in ones(*row & near) {
                    reached.push((other, [left + bit, near_y]));
                }
                *row &= !near;
            }
        }
    }

    fn corner_of(&self, number: usize) -> Spot {
        self.tiles.places[number].map(|place| (place << LEVEL) as i32)
    }
}

/// The positions of the bits that are set.
fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as i32);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Measures the tiles that have changed. It is a kernel so that it can use the CPU's own counting.
struct Survey<'a>(&'a mut Dish);

impl Kernel for Survey<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Dish { tiles, clumps, .. } = self.0;
        clumps.resize(tiles.len(), None);
        for (tile, clump) in clumps.iter_mut().enumerate().skip(1) {
            if !std::mem::take(&mut tiles.links[tile].is_unshown[tiles.present]) {
                continue;
            }
            let square = &tiles.layers[tiles.present][tile];
            let columns = square.0.iter().fold(0, |all, row| all | row);
            *clump = None;
            if columns != 0 {
                let is_alive = |&y: &usize| square.row(y) != 0;
                let top = (0..SIDE).find(is_alive).unwrap_or(0) as Coord;
                let bottom = (0..SIDE).rfind(is_alive).unwrap_or(0) as Coord;
                let first = Cell::new(columns.trailing_zeros().into(), top);
                let last = Cell::new(columns.ilog2().into(), bottom);
                let corner = tiles.area_at(tiles.places[tile]).corner();
                let bounds = Area::spanning(first, last).moved(corner);
                let population = square.0.iter().map(|row| row.count_ones()).sum();
                *clump = Some(Clump { bounds, population, tile });
            }
        }
    }
}
