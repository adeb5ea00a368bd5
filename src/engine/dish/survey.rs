//! Looking at a dish's cells where they lie, which takes far less time than making a pattern of them.

use std::ops::Range;

use super::{Dish, OWN, SLAT, Slats, Spot, WIDTH, cell_at, spot_of};
use crate::base::bits::ones;
use crate::base::geom::{Area, Coord};

/// Changes that are no further apart than this are reported together.
const GAP: Coord = 3;

impl Dish {
    /// Makes `areas` cover every cell that the last two generations changed. There must have been no
    /// edit since.
    pub fn changes(&self, areas: &mut Vec<Area>) {
        areas.clear();
        if self.is_asleep() {
            return;
        }
        let mut add = |(first, end, columns): (u32, u32, u64)| {
            let mut area = self.area_of(first as usize, columns, end - first);
            while let Some(near) = areas.iter().rposition(|it| it.is_within(GAP, &area)) {
                area = area.joined(areas.swap_remove(near));
            }
            areas.push(area);
        };
        // Slats that follow on in a strip are joined first, as that is far quicker. Such a run has its first word,
        // the word after its last, and its columns.
        let mut run: Option<(u32, u32, u64)> = None;
        for (&slat, words) in self.stepped.iter().zip(&self.changes) {
            let (columns, rows) = summary_of(words);
            let (first, end) = (slat * SLAT as u32 + rows.start, slat * SLAT as u32 + rows.end);
            match &mut run {
                _ if columns == 0 => {}
                Some(run) if first.wrapping_sub(run.1) < GAP as u32 => {
                    *run = (run.0, end, run.2 | columns)
                }
                _ => run.replace((first, end, columns)).into_iter().for_each(&mut add),
            }
        }
        run.into_iter().for_each(add);
    }

    /// The bounds of `columns`, in some rows from `word` down.
    fn area_of(&self, word: usize, columns: u64, height: u32) -> Area {
        let ([x, y], left) = (self.spot_of(word), columns.trailing_zeros());
        Area::new(cell_at([x + left as i32, y]), (columns.ilog2() + 1 - left).into(), height.into())
    }

    /// The first word of each slat that may have live cells, with those cells.
    fn live_slats(&self) -> Vec<(usize, [u64; SLAT])> {
        let used = Slats(self.used.0.iter().zip(&self.awake.0).map(|(a, b)| a | b).collect());
        let slats = self.cells.as_chunks::<SLAT>().0;
        let own = used.iter().map(|slat| (slat * SLAT, slats[slat].map(|row| row & OWN)));
        own.filter(|(_, rows)| rows.iter().fold(0, |all, row| all | row) != 0).collect()
    }

    pub fn population(&self) -> u32 {
        self.live_slats().iter().flat_map(|(_, rows)| rows).map(|row| row.count_ones()).sum()
    }

    pub fn bounds(&self) -> Option<Area> {
        let bounds = |(first, rows): (usize, [u64; SLAT])| {
            let (columns, lines) = summary_of(&rows);
            self.area_of(first + lines.start as usize, columns, lines.end - lines.start)
        };
        self.live_slats().into_iter().map(bounds).reduce(Area::joined)
    }

    /// Visits the live cells of `area`, strip by strip.
    pub fn visit(&self, area: Area, mut visit: impl FnMut(Spot)) {
        let Some(area) = area.overlap(self.area()) else { return };
        let ((mut first, mut left), mut width) =
            (self.place_of(spot_of(area.corner())), area.width);
        while width > 0 {
            let columns = (u64::MAX >> (64 - width.min(64))) << left & OWN;
            let [x, top] = self.spot_of(first);
            for (y, row) in (top..).zip(&self.cells[first..][..area.height as usize]) {
                ones(row & columns).for_each(|bit| visit([x + bit as i32, y]));
            }
            width -= Coord::from(columns.ilog2() + 1 - left);
            (first, left) = (first + self.height(), OWN.trailing_zeros());
        }
    }

    pub fn has_any_in(&self, area: Area) -> bool {
        let mut has_any = false;
        self.visit(area, |_| has_any = true);
        has_any
    }

    /// Splits a dish that is asleep into clusters such that no cell is ever next to two of them.
    /// `visit` is given each one's present cells.
    pub fn into_clusters(mut self, mut visit: impl FnMut(&mut [Spot])) {
        let mut unvisited = std::mem::take(&mut self.between);
        let words = self.live_slats().into_iter().flat_map(|(first, rows)| (first..).zip(rows));
        let live: Vec<_> = words.filter(|&(_, cells)| cells != 0).collect();
        live.iter().for_each(|&(word, cells)| unvisited[word] |= cells);
        let (mut reached, mut cluster, strip) = (Vec::new(), Vec::new(), self.height() as isize);
        for (word, cells) in live {
            while let Some(bit) = ones(unvisited[word] & cells).next() {
                unvisited[word] ^= 1 << bit;
                reached.push((word, 1 << bit));
                while let Some((word, found)) = reached.pop() {
                    let [x, y] = self.spot_of(word);
                    cluster.extend(ones(self.cells[word] & found).map(|bit| [x + bit as i32, y]));
                    let near = found << 2 | found << 1 | found | found >> 1 | found >> 2;
                    for (across, near) in
                        [(-strip, near << WIDTH), (0, near), (strip, near >> WIDTH)]
                    {
                        if near & OWN != 0 {
                            let middle = word.wrapping_add_signed(across);
                            move_cells(
                                &mut unvisited,
                                middle - 2..middle + 3,
                                near & OWN,
                                &mut reached,
                            );
                        }
                    }
                }
                visit(&mut cluster);
                cluster.clear();
            }
        }
    }
}

/// Moves the cells in some `columns` of some `rows` from `words` to a list, each row's with its number.
fn move_cells(words: &mut [u64], rows: Range<usize>, columns: u64, list: &mut Vec<(usize, u64)>) {
    for (row, word) in rows.clone().zip(&mut words[rows]) {
        list.extend((*word & columns != 0).then_some((row, *word & columns)));
        *word &= !columns;
    }
}

/// The columns of a slat that have any cells, and its rows from the first that has to the last.
fn summary_of(words: &[u64; SLAT]) -> (u64, Range<u32>) {
    let columns = words.iter().fold(0, |all, word| all | word);
    let rows = words.iter().rev().fold(0u32, |all, &word| all << 1 | u32::from(word != 0));
    (columns, rows.trailing_zeros()..u32::BITS - rows.leading_zeros())
}
