//! Steps the halves of one tile, on any board.

use super::layers::own_and_other;
use super::map::Number;
use super::square::{DEPTH, SIDE, Square};
use super::{BOTH, Change, Halves, Tiles};
use crate::engine::circuit::{Batch, Circuit, Row, STACKED};
use crate::engine::simd::{MAX_LANES, Vector};

impl Tiles {
    /// Wakes every tile that can see the cells that have `changed` in tile `number`.
    pub(super) fn wake_for(&mut self, number: usize, changed: &Square) {
        self.wake(number, Change::of(changed));
        if self.map.links[number].is_on_rim {
            self.wake_across_edges(number, changed);
        }
    }

    #[inline(always)]
    pub(super) fn step_tile<V: Vector>(
        &mut self,
        number: usize,
        due: Halves,
        circuit: &impl Circuit,
    ) {
        let next = self.present ^ 1;
        if self.map.links[number].is_on_rim {
            let (mut cells, patch) = (Square::DEAD, self.patch_round(number));
            patch.surroundings().step::<V, _>(circuit, BOTH, &mut cells);
            self.last_rim_work += 1;
            return self.replace_on_rim(number, &mut cells);
        }
        let (new, old) = own_and_other(&mut self.layers, next);
        let links = &mut self.map.links[number];
        let change = surroundings(old, &links.around).step::<V, _>(circuit, due, &mut new[number]);
        links.is_unshown[next] |= change.0[4] != 0;
        self.wake(number, change);
    }
}

const HALF: usize = SIDE / 2;
const ENDS_OF_HALVES: [usize; 4] = [0, HALF - 1, HALF, SIDE - 1];

impl Change {
    /// From the cells that changed.
    fn of(cells: &Square) -> Self {
        Self::new(cells.columns(), ENDS_OF_HALVES.map(|y| cells.row(y)))
    }

    /// From the columns that changed in each half, and the cells that did in each half's first and last rows.
    #[inline(always)]
    fn new([upper, lower]: [u64; 2], [top, upper_end, lower_end, bottom]: [u64; 4]) -> Self {
        let [a, b, c, _] = (seen_by(top) << 1).to_le_bytes();
        let [d, e, f, _] =
            (seen_by(upper | lower_end) | seen_by(lower | upper_end) << 1).to_le_bytes();
        let [g, h, i, _] = seen_by(bottom).to_le_bytes();
        Self([a, b, c, d, e, f, g, h, i])
    }
}

/// Whether the tile to the west, this one and the one to the east see any of a row's cells. A byte each.
#[inline(always)]
fn seen_by(row: u64) -> u32 {
    (row & 1) as u32 | u32::from(row != 0) << 8 | ((row >> 63) as u32) << 16
}

/// All that a tile's next generation depends on. Each field has the west, the middle and the east.
pub struct Surroundings<'a> {
    pub above: [u64; 3],
    pub level: [&'a Square; 3],
    pub below: [u64; 3],
}

#[inline(always)]
pub fn surroundings<'a>(layer: &'a [Square], around: &[Number; 9]) -> Surroundings<'a> {
    let at = |side: usize| &layer[around[side] as usize];
    let last = SIDE - 1;
    Surroundings {
        above: [at(0).row(last), at(1).row(last), at(2).row(last)],
        level: [at(3), at(4), at(5)],
        below: [at(6).row(0), at(7).row(0), at(8).row(0)],
    }
}

impl Surroundings<'_> {
    /// Writes the next generation of the middle tile's `due` halves over `next`, and tells how that
    /// changed `next`. A vector that reaches into both halves steps both.
    #[inline(always)]
    fn step<V: Vector, C: Circuit>(&self, circuit: &C, due: Halves, next: &mut Square) -> Change {
        let [a, b, c, d] = ENDS_OF_HALVES;
        let old = [next.row(a), next.row(b), next.row(c), next.row(d)];
        let mut columns = [0; 2];
        for part in 0..MAX_LANES / V::LANES {
            let (lane, mut changed) = (part * V::LANES, V::splat(0));
            let half = 2 * lane / MAX_LANES;
            if V::LANES < MAX_LANES && due >> half & 1 == 0 {
                continue;
            }
            // Above a band's first row is the last row of the band before, one lane over.
            let above = self.row::<V>(SIDE - MAX_LANES + lane - 1, FIRST, lane, self.above);
            if C::LIKES_BATCHES {
                let mut batch = Batch::<V, STACKED>::new();
                batch.set(0, above);
                for depth in 0..=DEPTH {
                    batch.set(depth + 1, self.row_at(depth, lane));
                }
                for (depth, &cells) in circuit.next_each(&mut batch).iter().enumerate() {
                    changed = changed | next.replace(depth, lane, cells);
                }
            } else {
                let mut rows = [above, above, self.row_at(0, lane)];
                for depth in 0..DEPTH {
                    rows = [rows[1], rows[2], self.row_at(depth + 1, lane)];
                    changed = changed | next.replace(depth, lane, circuit.next(rows));
                }
            }
            if V::LANES < MAX_LANES {
                columns[half] |= changed.any_lane();
            } else {
                let upper = V::load(&UPPER);
                columns = [(changed & upper).any_lane(), changed.and_not(upper).any_lane()];
            }
        }
        let new = [next.row(a), next.row(b), next.row(c), next.row(d)];
        Change::new(columns, [old[0] ^ new[0], old[1] ^ new[1], old[2] ^ new[2], old[3] ^ new[3]])
    }

    /// The rows so far down the bands from `lane` on, or those just below the bands.
    #[inline(always)]
    fn row_at<V: Vector>(&self, depth: usize, lane: usize) -> Row<V> {
        match depth {
            DEPTH => self.row(lane + 1, LAST, lane, self.below),
            _ => self.row(depth * MAX_LANES + lane, NONE, lane, [0; 3]),
        }
    }

    /// The rows from `word` on, added across. The lanes that `outer` marks take `outside` instead.
    #[inline(always)]
    fn row<V: Vector>(&self, word: usize, outer: Lanes, lane: usize, outside: [u64; 3]) -> Row<V> {
        let outer = V::load(&outer[lane..]);
        let mut words = [outer; 3];
        for side in 0..3 {
            let own = V::load(&self.level[side].0[word..]);
            words[side] = own.and_not(outer) | (V::splat(outside[side]) & outer);
        }
        let [west, cells, east] = words;
        Row::new(cells.shl(1) | west.shr(63), cells, cells.shr(1) | east.shl(63))
    }
}

type Lanes = [u64; MAX_LANES];
const NONE: Lanes = [0; MAX_LANES];
const FIRST: Lanes = [!0, 0, 0, 0, 0, 0, 0, 0];
const UPPER: Lanes = [!0, !0, !0, !0, 0, 0, 0, 0];
const LAST: Lanes = [0, 0, 0, 0, 0, 0, 0, !0];
