//! The engine for searches, which run millions of small patterns and look at each many times.
//!
//! A *dish* is a square of the plane that widens when it must. It is cut into upright *strips*, in
//! which each row is one word. The two outer bits at each end of a word are copies of the next
//! strip's cells, so a strip can take two generations without looking at any other.
//!
//! Eight rows of a strip are a *slat*. One is stepped only if the last two generations changed a
//! row in it, or within two of it. So still lifes and blinkers cost nothing, and a glider little.

mod step;
mod survey;
#[cfg(test)]
mod tests;

use super::circuit::{Rules, with_circuits};
use super::simd::{MAX_LANES, Simd};
use crate::base::bits::ones;
use crate::base::geom::{Area, Cell, Coord};
use crate::model::pattern::{Pattern, TILE_LEVEL};
use step::Steps;

/// A cell's column and row, which in a dish are small.
pub type Spot = [i32; 2];

/// The bits of a word that are copies, at each end, and the cells between those.
const MARGIN: u32 = 2;
const WIDTH: u32 = 64 - 2 * MARGIN;
const OWN: u64 = (u64::MAX >> (2 * MARGIN)) << MARGIN;

const SLAT: usize = MAX_LANES;

/// The dish has this many rows for each of its strips. It keeps that many, and a whole strip, clear at its rim.
const ROWS_PER_STRIP: usize = 64;
/// In this many generations, nothing can cross that rim.
const LONGEST_LEG: u64 = 32;

/// A set of slats, with a bit for each.
#[derive(Clone)]
struct Slats(Vec<u64>);

impl Slats {
    /// Adds those that can see a change in some `rows` of `slat`, which must not be the first or the last.
    #[inline(always)]
    fn add_near(&mut self, slat: usize, rows: u8) {
        /// For each set of rows, whether the slat above, this one and the one below can see them.
        const SEEN_BY: [u8; 256] = {
            let (mut all, mut rows) = ([0; 256], 1);
            while rows < 256 {
                all[rows] = (rows & 0b11 != 0) as u8 | 2 | ((rows >> (SLAT - 2) != 0) as u8) << 2;
                rows += 1;
            }
            all
        };
        let (three, word, bit) =
            (u64::from(SEEN_BY[usize::from(rows)]), (slat - 1) / 64, (slat - 1) % 64);
        self.0[word] |= three << bit;
        if bit > 61 {
            self.0[word + 1] |= three >> (64 - bit);
        }
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        let words = (0..).step_by(64).zip(&self.0);
        words.flat_map(|(first, &word)| ones(word).map(move |bit| first + bit))
    }
}

#[derive(Clone)]
pub struct Dish {
    rules: Rules,
    simd: Simd,
    corner: Spot,
    strips: usize,
    /// The present generation, strip after strip, and the one before it.
    cells: Vec<u64>,
    between: Vec<u64>,
    /// The slats that are to be stepped next, and those that ever have been.
    awake: Slats,
    used: Slats,
    /// The slats that the last two generations stepped, and the cells that changed in each of them.
    stepped: Vec<u32>,
    changes: Vec<[u64; SLAT]>,
    /// How many times a slat has been stepped.
    work: u64,
}

impl Dish {
    /// `cells` must lie in `area`, which must be near the origin. Its middle is put in the middle of a
    /// strip. The rules take turns, and must not have B0.
    pub fn new(cells: &Pattern, area: Area, rules: Rules, simd: Simd) -> Self {
        let strips = (area.width.max(area.height) as usize / WIDTH as usize + 5) | 1;
        let half = |each: usize| (strips * each / 2) as Coord;
        let corner = area.centre() - Cell::new(half(WIDTH as usize), half(ROWS_PER_STRIP));
        let mut dish = Self::empty(spot_of(corner), strips, rules, simd);
        cells.visit_nodes(area, TILE_LEVEL, &mut |corner, leaf| {
            let [x, top] = spot_of(corner);
            for (y, &row) in (top..).zip(leaf.tile()).filter(|&(_, &row)| row != 0) {
                dish.flip_row([x, y], row);
            }
        });
        dish
    }

    fn empty(corner: Spot, strips: usize, rules: Rules, simd: Simd) -> Self {
        let words = strips * strips * ROWS_PER_STRIP;
        let none = Slats(vec![0; words / SLAT / 64 + 1]);
        let (cells, between, awake, used) = (vec![0; words], vec![0; words], none.clone(), none);
        let (stepped, changes) = (Vec::with_capacity(64), Vec::new());
        Self { rules, simd, corner, strips, cells, between, awake, used, stepped, changes, work: 0 }
    }

    /// `generations` must be even.
    pub fn advance(&mut self, mut generations: u64) {
        while generations > 0 && !self.is_asleep() {
            let (slats, rim) = ((self.height() / SLAT) as u32, (ROWS_PER_STRIP / SLAT) as u32);
            let is_inner = |slat: u32| {
                (1..self.strips as u32 - 1).contains(&(slat / slats))
                    && (rim..slats - rim).contains(&(slat % slats))
            };
            if !self.awake.iter().all(|slat| is_inner(slat as u32)) {
                self.widen();
            }
            let (simd, leg) = (self.simd, generations.min(LONGEST_LEG));
            with_circuits!(self.rules, |circuits| {
                simd.run(Steps { dish: self, circuits, count: leg / 2 })
            });
            generations -= leg;
        }
    }

    /// Whether every cell is known to be as it was two generations ago.
    pub fn is_asleep(&self) -> bool {
        self.awake.0.iter().all(|&word| word == 0)
    }

    /// How many times a slat has been stepped.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// All that it has room for at present.
    pub fn area(&self) -> Area {
        let width = self.strips * WIDTH as usize;
        Area::new(cell_at(self.corner), width as Coord, self.height() as Coord)
    }

    /// Kills those of `cells` that are alive, and brings the others to life.
    pub fn flip(&mut self, cells: impl Iterator<Item = Cell>) {
        for cell in cells {
            while !self.area().grown(-(ROWS_PER_STRIP as Coord)).contains(cell) {
                self.widen();
            }
            self.flip_row(spot_of(cell), 1);
        }
    }

    /// Flips up to 32 cells, from `first` to the right, in each strip that has them or copies of them.
    fn flip_row(&mut self, first: Spot, cells: u32) {
        let (word, bit) = self.place_of(first);
        let cells = u128::from(cells) << bit;
        let (west, east) = ((cells as u64) << WIDTH, (cells >> WIDTH) as u64);
        let strip = self.height();
        for (word, cells) in [(word - strip, west), (word, cells as u64), (word + strip, east)] {
            if cells != 0 {
                self.cells[word] ^= cells;
                self.awake.add_near(word / SLAT, 1 << (word % SLAT));
            }
        }
    }

    /// Adds room on every side.
    #[cold]
    fn widen(&mut self) {
        let more = self.strips / 4 + 1;
        let [x, y] = self.corner;
        let corner = [x - more as i32 * WIDTH as i32, y - (more * ROWS_PER_STRIP) as i32];
        let mut wider = Self::empty(corner, self.strips + 2 * more, self.rules, self.simd);
        let (old, new) = (self.height(), wider.height());
        let moved = |word: usize| (word / old + more) * new + word % old + more * ROWS_PER_STRIP;
        for (from, to) in [(&self.cells, &mut wider.cells), (&self.between, &mut wider.between)] {
            for first in (0..from.len()).step_by(old) {
                to[moved(first)..][..old].copy_from_slice(&from[first..][..old]);
            }
        }
        for (from, to) in [(&self.awake, &mut wider.awake), (&self.used, &mut wider.used)] {
            for slat in from.iter().map(|slat| moved(slat * SLAT) / SLAT) {
                to.0[slat / 64] |= 1 << (slat % 64);
            }
        }
        *self = Self { work: self.work, ..wider };
    }

    /// This is also how many words it is from a row to the same row of the next strip.
    fn height(&self) -> usize {
        self.strips * ROWS_PER_STRIP
    }

    /// The word that has a cell of the dish as its own, and its bit.
    fn place_of(&self, [x, y]: Spot) -> (usize, u32) {
        let [x, y] = [(x - self.corner[0]) as u32, (y - self.corner[1]) as u32];
        ((x / WIDTH) as usize * self.height() + y as usize, x % WIDTH + MARGIN)
    }

    /// The cell that is the lowest bit of a word.
    fn spot_of(&self, word: usize) -> Spot {
        let (word, height) = (word as u32, self.height() as u32);
        let [x, y] = self.corner;
        [x + (word / height * WIDTH) as i32 - MARGIN as i32, y + (word % height) as i32]
    }
}

pub fn cell_at([x, y]: Spot) -> Cell {
    Cell::new(x.into(), y.into())
}

fn spot_of(cell: Cell) -> Spot {
    [cell.x as i32, cell.y as i32]
}
