//! Whether all the cells of a square fly together as gliders do, and along which diagonals.

use rustc_hash::FxHashMap;

use super::arena::Full;
use super::evolve::square_at;
use super::four_tiles::{SIDE, row_of};
use super::store::{Id, Store, Writer};
use crate::base::geom::{Cell, Coord};
use crate::engine::circuit::{Circuit, Life};
use crate::engine::simd::{Kernel, Simd, Vector};
use crate::model::pattern::{TILE_LEVEL, Tile};

/// A glider flies one cell along a diagonal in this many generations.
const PERIOD: usize = 4;

/// The ways to fly. The first two are along one diagonal, and the last two along the other.
const HEADINGS: [(isize, isize); 4] = [(1, 1), (-1, -1), (-1, 1), (1, -1)];
const SOUTHWARD: u8 = 0b0101;

/// Cells that share a neighbour are at most this many lanes apart.
const NEAR: Coord = 4;
/// Beyond this many, the two nearest are taken as one.
const MOST_BANDS: usize = 4;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Motion {
    /// A bit for each heading such that a period moves every cell one step that way, as far as the square
    /// itself can tell.
    headings: u8,
    /// For each diagonal that it flies along, some bands that hold all the *lanes* that its cells touch in that
    /// period, from the lowest. A cell's lanes are x - y and x + y, from the square's corner.
    bands: [Vec<[Coord; 2]>; 2],
}

fn flies_along(headings: u8, diagonal: usize) -> bool {
    headings >> (2 * diagonal) & 0b11 != 0
}

impl Motion {
    /// Its bands are those of `parts`, each of which is given with its corner.
    fn of<'a>(
        headings: u8,
        parts: impl Iterator<Item = (Cell, [&'a [[Coord; 2]]; 2])> + Clone,
    ) -> Motion {
        let mut motion = Motion { headings, ..Motion::default() };
        for diagonal in [0, 1].into_iter().filter(|&diagonal| flies_along(headings, diagonal)) {
            let bands = &mut motion.bands[diagonal];
            for (Cell { x, y }, own) in parts.clone() {
                let by = [x - y, x + y][diagonal];
                bands.extend(own[diagonal].iter().map(|&[low, high]| [low + by, high + by]));
            }
            bands.sort_unstable();
            bands.dedup_by(|next, band| {
                let joins = next[0] <= band[1] + NEAR;
                band[1] = if joins { band[1].max(next[1]) } else { band[1] };
                joins
            });
            while bands.len() > MOST_BANDS
                && let Some(next) =
                    (1..bands.len()).min_by_key(|&it| bands[it][0] - bands[it - 1][1])
            {
                bands[next - 1][1] = bands.remove(next)[1];
            }
        }
        motion
    }

    pub fn flies(&self) -> bool {
        self.headings != 0
    }

    pub fn flies_north(&self) -> bool {
        self.flies() && self.headings & SOUTHWARD == 0
    }

    pub fn flies_south(&self) -> bool {
        self.flies() && self.headings & !SOUTHWARD == 0
    }

    /// Whether two layers of one square fly along the same diagonal, on lanes so far apart that no cell is
    /// ever next to both.
    pub fn passes(&self, other: &Motion) -> bool {
        (0..2).any(|diagonal| {
            let is_clear = |a: &[Coord; 2]| {
                other.bands[diagonal].iter().all(|b| a[1] + NEAR < b[0] || b[1] + NEAR < a[0])
            };
            [self, other].iter().all(|it| flies_along(it.headings, diagonal))
                && self.bands[diagonal].iter().all(is_clear)
        })
    }
}

/// The motions of a store's squares under Life, as far as they have been asked for.
pub struct Motions {
    simd: Simd,
    /// For each branch, its motion's place in `distinct`, or else 0.
    places: Vec<u32>,
    distinct: Vec<Motion>,
    known: FxHashMap<Motion, u32>,
    /// How often the store had been collected, which renumbers its branches.
    collections: u64,
}

impl Motions {
    pub fn new(simd: Simd) -> Self {
        let (places, distinct, known) = Default::default();
        Self { simd, places, distinct, known, collections: u64::MAX }
    }

    /// Of squares of four tiles, or larger ones.
    #[inline(always)]
    pub fn of<const N: usize>(
        &mut self,
        store: &mut Writer<Tile>,
        squares: [Id; N],
        level: u32,
    ) -> Result<[&Motion; N], Full> {
        if std::mem::replace(&mut self.collections, store.collections) != store.collections {
            self.forget();
        }
        let mut places = [0; N];
        for (place, square) in places.iter_mut().zip(squares) {
            *place = self.place_of(store, square, level)?;
        }
        Ok(places.map(|place| &self.distinct[place]))
    }

    /// Of a square of four tiles. It is not remembered.
    pub fn of_tiles(&self, store: &Store<Tile>, square: Id) -> Motion {
        self.simd.run(Watch(store.tiles(store.quarters(square))))
    }

    /// Keeps only the motion of a dead square, which flies every way.
    #[cold]
    fn forget(&mut self) {
        self.distinct = vec![Motion::default(), Motion { headings: 0b1111, ..Motion::default() }];
        (self.places, self.known) = (vec![1], FxHashMap::default());
    }

    #[inline(always)]
    fn place_of(
        &mut self,
        store: &mut Writer<Tile>,
        square: Id,
        level: u32,
    ) -> Result<usize, Full> {
        match self.places.get(square.number()) {
            Some(&place @ 1..) => Ok(place as usize),
            _ => self.work_out(store, square, level),
        }
    }

    #[inline(never)]
    fn work_out(
        &mut self,
        store: &mut Writer<Tile>,
        square: Id,
        level: u32,
    ) -> Result<usize, Full> {
        let motion = match level - TILE_LEVEL {
            1 => self.of_tiles(store, square),
            _ => self.of_parts(store, square, level)?,
        };
        let place = *self.known.entry(motion).or_insert_with_key(|motion| {
            self.distinct.push(motion.clone());
            self.distinct.len() as u32 - 1
        });
        self.places.resize(self.places.len().max(square.number() + 1), 0);
        self.places[square.number()] = place;
        Ok(place as usize)
    }

    /// Nine overlapping parts can tell of every cell that the whole can. The quarters come first, as they are
    /// already made, and one that does not fly settles it.
    fn of_parts(
        &mut self,
        store: &mut Writer<Tile>,
        square: Id,
        level: u32,
    ) -> Result<Motion, Full> {
        let (sixteen, mut places, mut headings) =
            (store.sixteenths(store.quarters(square)), [0; 9], !0);
        for index in [0, 2, 6, 8, 1, 3, 4, 5, 7] {
            let part = store.branch(square_at(&sixteen, 4, index % 3, index / 3))?;
            places[index] = self.place_of(store, part, level - 1)?;
            headings &= self.distinct[places[index]].headings;
            if headings == 0 {
                return Ok(Motion::default());
            }
        }
        let parts = (0..).zip(places).map(|(index, place): (Coord, _)| {
            let [down, up] = &self.distinct[place].bands;
            (Cell::new((index % 3) << (level - 2), (index / 3) << (level - 2)), [&down[..], up])
        });
        Ok(Motion::of(headings, parts))
    }
}

/// Finds the motion of four tiles by stepping them.
struct Watch<'a>([&'a Tile; 4]);

impl Kernel for Watch<'_> {
    type Output = Motion;

    #[inline(always)]
    fn run<V: Vector>(self) -> Motion {
        // Row y is word y + 1. After g generations, only the cells that are g or more from the edge are known.
        let mut first = [0; SIDE + 2];
        (0..SIDE).for_each(|y| first[y + 1] = row_of(self.0, y));
        let known = |g: usize| (g..SIDE - g, u64::MAX >> (2 * g) << g);
        let (mut cells, mut touched) = (first, [0; SIDE]);
        for generation in 0..PERIOD {
            let ((rows, columns), last) = (known(generation), cells);
            rows.for_each(|y| touched[y] |= last[y + 1] & columns);
            for y in (0..SIDE).step_by(V::LANES) {
                let rows = [V::load(&last[y..]), V::load(&last[y + 1..]), V::load(&last[y + 2..])];
                Life.next_by_columns(rows).store(&mut cells[y + 1..]);
            }
        }
        let mut headings = 0;
        for (bit, (across, down)) in HEADINGS.into_iter().enumerate() {
            let (mut rows, columns) = known(PERIOD);
            let moved =
                |y: usize| first[(y + 1).wrapping_add_signed(-down)].rotate_left(across as u32);
            headings |= u8::from(rows.all(|y| (cells[y + 1] ^ moved(y)) & columns == 0)) << bit;
        }
        let rows = (0..).zip(touched).filter(|&(_, row)| row != 0 && headings != 0);
        let rows: Vec<_> =
            rows.map(|(y, row)| (y, [[row.trailing_zeros().into(), row.ilog2().into()]])).collect();
        Motion::of(headings, rows.iter().map(|(y, ends)| (Cell::new(0, *y), [&ends[..]; 2])))
    }
}
