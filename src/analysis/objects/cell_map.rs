//! A table with a value for each of some cells, which is quick when each is asked for beside the last.

use rustc_hash::FxHashMap;

use crate::base::geom::Cell;

/// Cells are looked up by the square of 8x8 that they are in, so a cell's neighbours seldom take another hash.
#[derive(Default)]
pub struct CellMap<T> {
    /// In the order in which they were first asked for.
    entries: Vec<(Cell, T)>,
    /// For each cell of each square, its place in `entries` counted from 1, or else 0.
    squares: Vec<[u32; 64]>,
    numbers: FxHashMap<[i64; 2], usize>,
    /// The square that was last asked for, and its number.
    last: Option<([i64; 2], usize)>,
}

impl<T: Default> CellMap<T> {
    /// A cell that has no value yet is given the default.
    #[inline(always)]
    pub fn entry(&mut self, cell: Cell) -> &mut T {
        let square = [(cell.x >> 3) as i64, (cell.y >> 3) as i64];
        let number = match self.last {
            Some((last, number)) if (last[0] ^ square[0]) | (last[1] ^ square[1]) == 0 => number,
            _ => self.number_of(square),
        };
        let place = &mut self.squares[number][((cell.y & 7) << 3 | cell.x & 7) as usize];
        if *place == 0 {
            self.entries.push((cell, T::default()));
            *place = self.entries.len() as u32;
        }
        &mut self.entries[*place as usize - 1].1
    }

    fn number_of(&mut self, square: [i64; 2]) -> usize {
        let number = *self.numbers.entry(square).or_insert(self.squares.len());
        self.squares.resize(self.numbers.len(), [0; 64]);
        self.last = Some((square, number));
        number
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (Cell, T)> {
        self.squares.clear();
        self.numbers.clear();
        self.last = None;
        self.entries.drain(..)
    }

    /// With room for what `count` live cells and their neighbours usually take.
    pub fn for_live_cells(count: usize) -> Self {
        let mut map = Self::default();
        map.entries.reserve(5 * count + 8);
        map.numbers.reserve(count / 2 + 4);
        map
    }
}
