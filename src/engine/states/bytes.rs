//! A sheet of one byte a cell, which will do for any rule.

use std::ops::Range;

use super::sheet::{Sheet, TilePart, Window};
use crate::base::geom::Area;
use crate::engine::simd::{Kernel, Simd, Vector};
use crate::model::pattern::{self, Node, State};
use crate::model::rule::{Family, RangeRule, Rule, decayed};

/// Rows are a multiple of this long. Under a range of 1 they are never longer.
const STRIDE: usize = 128;

#[derive(Default)]
pub struct Bytes {
    stride: usize,
    states: Vec<State>,
    /// Under a range of 1, the cells of each row that have just changed.
    changed: Vec<[u64; 2]>,
    /// Room to list the cells that are looked up.
    due: Vec<u16>,
    /// The rule that made this generation, if it was not painted.
    made_by: Option<Rule>,
    lookups: u64,
}

impl Bytes {
    #[inline(always)]
    fn row(&self, y: usize) -> &[State] {
        &self.states[y * self.stride..][..self.stride]
    }

    #[inline(always)]
    fn row_mut(&mut self, y: usize) -> &mut [State] {
        &mut self.states[y * self.stride..][..self.stride]
    }
}

impl Sheet for Bytes {
    fn reset(&mut self, area: Area) {
        (self.stride, self.made_by) = ((area.width as usize).next_multiple_of(STRIDE), None);
        self.changed.clear();
        self.changed.resize(area.height as usize, [0; 2]);
        self.states.clear();
        self.states.resize(self.stride * area.height as usize, 0);
    }

    fn paint(
        &mut self,
        leaf: &Node,
        TilePart { on_sheet: Window { columns, rows }, x, y }: TilePart,
    ) {
        for (own, y) in rows.zip(y..).filter(|&(_, y)| leaf.tile()[y] != 0) {
            self.row_mut(own)[columns.clone()]
                .copy_from_slice(&leaf.row_of_states(y)[x..][..columns.len()]);
            let live = u128::from(leaf.tile()[y] >> x).unbounded_shl(columns.start as u32);
            let [west, east] = self.changed[own];
            self.changed[own] = [west | live as u64, east | (live >> 64) as u64];
        }
    }

    fn leaf(&self, TilePart { on_sheet: Window { columns, rows }, x, y }: TilePart) -> Node {
        let mut bytes = pattern::Bytes::default();
        for (row, own) in bytes[y..].iter_mut().zip(rows) {
            row[x..][..columns.len()].copy_from_slice(&self.row(own)[columns.clone()]);
        }
        Node::from_bytes(&bytes)
    }

    fn live_columns(&self, y: usize, columns: &Range<usize>) -> Option<Range<usize>> {
        let row = Some(&self.row(y)[columns.clone()]).filter(|row| !is_dead(row))?;
        let (first, last) =
            (row.iter().position(|&it| it != 0)?, row.iter().rposition(|&it| it != 0)?);
        Some(columns.start + first..columns.start + last + 1)
    }

    fn lookups(&self) -> u64 {
        self.lookups
    }

    fn step(&self, rule: &Rule, to: &mut Self, window: Window, simd: Simd) {
        match rule.family() {
            Family::Range(rule) => simd.run(InRange(&rule, self, to, window)),
            _ => cell_by_cell(rule, self, to, window),
        }
    }
}

/// How many cells are looked up at once.
const TOGETHER: usize = 4;
/// How far each of 3x3 cells is from the first of them.
const OFFSETS: [usize; 9] =
    [0, 1, 2, STRIDE, STRIDE + 1, STRIDE + 2, 2 * STRIDE, 2 * STRIDE + 1, 2 * STRIDE + 2];

/// A cell near which nothing has changed stays as it is. What was painted has changed from dead.
fn cell_by_cell(rule: &Rule, from: &Bytes, to: &mut Bytes, Window { columns, rows }: Window) {
    let can_skip = from.made_by.map_or(!rule.has_b0(), |last| last == *rule);
    let within = (u128::MAX >> (128 - columns.len())) << columns.start;
    let changed = |y: usize| u128::from(from.changed[y][0]) | u128::from(from.changed[y][1]) << 64;
    to.made_by = Some(*rule);
    to.due.clear();
    for y in rows {
        // The other sheet still has the generation before, which will do for a row that has not changed.
        if changed(y) != 0 {
            to.row_mut(y)[..STRIDE].copy_from_slice(&from.row(y)[..STRIDE]);
        }
        to.changed[y] = [0; 2];
        let near = changed(y - 1) | changed(y) | changed(y + 1);
        let due = within & if can_skip { near << 1 | near | near >> 1 } else { !0 };
        for (first, mut due) in [(0, due as u64), (64, (due >> 64) as u64)] {
            to.due.extend((0..due.count_ones()).map(|_| {
                let x = first + due.trailing_zeros() as usize;
                due &= due.wrapping_sub(1);
                (y * STRIDE + x) as u16
            }));
        }
    }
    to.lookups += to.due.len() as u64;
    // The last few are filled up with a cell that is due anyway.
    let filler = to.due.last().copied().unwrap_or_default();
    to.due.resize(to.due.len().next_multiple_of(TOGETHER), filler);
    let (states, next, changed) =
        (&from.states[..], &mut to.states[..], to.changed.as_flattened_mut());
    for cells in to.due.as_chunks::<TOGETHER>().0 {
        let mut blocks = [&[0; 2 * STRIDE + 3]; TOGETHER];
        for (block, &cell) in blocks.iter_mut().zip(cells) {
            *block =
                states[usize::from(cell) - STRIDE - 1..].first_chunk().expect("it is on the sheet");
        }
        let state_at = |cell: usize, place: usize| blocks[cell][OFFSETS[place]];
        for (&cell, state) in cells.iter().zip(rule.next_states::<TOGETHER>(state_at)) {
            let cell = usize::from(cell);
            next[cell] = state;
            changed[cell / 64] |= u64::from(states[cell] != state) << (cell % 64);
        }
    }
}

/// It is a kernel only so that the compiler may use the widest vectors for the plain loops of [`in_range`].
struct InRange<'a>(&'a RangeRule, &'a Bytes, &'a mut Bytes, Window);

impl Kernel for InRange<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        in_range(self.0, self.1, self.2, self.3)
    }
}

/// Quicker than stopping at the first live cell, as it takes whole vectors at a time.
#[inline(always)]
fn is_dead(cells: &[State]) -> bool {
    cells.iter().fold(0, |all, &state| all | state) == 0
}

/// Adds up the cells above and to the left of every point. Four of those sums then give any rectangle,
/// and a neighbourhood is a few rectangles with weights.
#[inline(always)]
fn in_range(rule: &RangeRule, from: &Bytes, to: &mut Bytes, Window { columns, rows }: Window) {
    let range = rule.range as usize;
    let stride = columns.len() + 2 * range + 1;
    let worths: [i32; 256] = std::array::from_fn(|state| rule.weights.of_state(state as State));
    let mut sums = vec![0i32; stride * (rows.len() + 2 * range + 1)];
    for (above, y) in (0..).step_by(stride).zip(rows.start - range..rows.end + range) {
        let (above, own) = sums[above..].split_at_mut(stride);
        let (cells, mut across) = (&from.row(y)[columns.start - range..][..stride - 1], 0);
        if worths[0] == 0 && is_dead(cells) {
            own[..stride].copy_from_slice(above);
            continue;
        }
        for ((sum, above), &state) in own[1..].iter_mut().zip(&above[1..]).zip(cells) {
            across += worths[usize::from(state)];
            *sum = above + across;
        }
    }

    let spans = [false, true].map(|alive| rule.totals(alive).collect::<Vec<_>>());
    let mut totals = vec![0i32; columns.len()];
    for (middle, y) in (range as i32..).zip(rows) {
        totals.fill(0);
        for it in &rule.weights.rectangles {
            let [upper, lower] = [it.top, it.bottom + 1].map(|down| {
                let from = |right: i32| {
                    &sums[(middle + down) as usize * stride + (range as i32 + right) as usize..]
                };
                from(it.right + 1)
                    .iter()
                    .zip(from(it.left))
                    .map(|(east, west)| east.wrapping_sub(*west))
            });
            for (total, (upper, lower)) in totals.iter_mut().zip(upper.zip(lower)) {
                *total = total.wrapping_add(lower.wrapping_sub(upper).wrapping_mul(it.weight));
            }
        }
        // The row first holds whether each cell is in one of its spans, and then what comes of that.
        let (next, own) = (&mut to.row_mut(y)[columns.clone()], &from.row(y)[columns.clone()]);
        next.fill(0);
        for (is_alive, spans) in [false, true].into_iter().zip(&spans) {
            for (low, high) in spans.iter().map(|span| (*span.start(), *span.end())) {
                for ((lives, &own), &total) in next.iter_mut().zip(own).zip(&totals) {
                    *lives |= u8::from(((own != 0) == is_alive) & (low <= total) & (total <= high));
                }
            }
        }
        next.iter_mut()
            .zip(own)
            .for_each(|(next, &own)| *next = decayed(own, *next != 0, rule.states));
    }
}
