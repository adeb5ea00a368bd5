//! A sheet of one byte a cell, which will do for any rule.

use std::ops::Range;

use super::sheet::{Lookups, Sheet, TilePart, Window};
use crate::base::bits::ones;
use crate::base::geom::Area;
use crate::engine::quads::{QuadRule, middle_of};
use crate::engine::simd::{Kernel, Simd, Vector};
use crate::model::pattern::{self, Node, State};
use crate::model::rule::{Family, RangeRule, Rule, decayed};

/// Rows are a multiple of this long. Under a range of 1 they are never longer.
const STRIDE: usize = 128;

#[derive(Default)]
pub struct Bytes {
    stride: usize,
    states: Vec<State>,
    /// Under a range of 1, the quads that have just changed, with a word for each row of them.
    changed: Vec<u64>,
    /// The generations since it was painted. The first quad begins so many cells in from the corner.
    age: usize,
    /// The rule that made this generation, if it was not painted.
    made_by: Option<Rule>,
    lookups: Lookups,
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
        self.age = 0;
        self.changed.clear();
        self.changed.resize(area.height as usize / 2 + 2, 0);
        self.states.clear();
        // The last quads may stick out by a row.
        self.states.resize(self.stride * (area.height as usize + 1), 0);
    }

    fn paint(
        &mut self,
        leaf: &Node,
        TilePart { on_sheet: Window { columns, rows }, x, y }: TilePart,
    ) {
        for (own, y) in rows.zip(y..).filter(|&(_, y)| leaf.tile()[y] != 0) {
            self.row_mut(own)[columns.clone()]
                .copy_from_slice(&leaf.row_of_states(y)[x..][..columns.len()]);
            let live = u64::from(leaf.tile()[y] >> x) << (columns.start % 2);
            self.changed[own / 2] |= quads_of(live).unbounded_shl(columns.start as u32 / 2);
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

    fn lookups(&self) -> Lookups {
        self.lookups
    }

    fn step(&self, rule: &Rule, to: &mut Self, window: Window, simd: Simd) {
        match rule.family() {
            Family::Range(rule) => simd.run(InRange(&rule, self, to, window)),
            _ => quad_by_quad(rule, self, to, window),
        }
    }
}

/// A bit for each two of `cells`, which is set if either is.
fn quads_of(cells: u64) -> u64 {
    // Each round closes up the gaps between groups of twice as many bits.
    let groups_of = |bits: u32| u64::MAX / ((1 << bits) + 1);
    let spread = (cells | cells >> 1) & groups_of(1);
    [1, 2, 4, 8, 16]
        .iter()
        .fold(spread, |quads, &bits| (quads | quads >> bits) & groups_of(2 * bits))
}

/// Each generation's quads lie one cell further down and to the right, so each depends on just four of the
/// generation before. If none of those has changed, it stays as it is. What was painted has changed from dead.
fn quad_by_quad(rule: &Rule, from: &Bytes, to: &mut Bytes, Window { columns, rows }: Window) {
    let can_skip = from.made_by.map_or(!rule.has_b0(), |last| last == *rule);
    (to.made_by, to.age) = (Some(*rule), from.age + 1);
    // The other sheet still has the generation before, which will do for rows that have not changed.
    for (row, _) in from.changed.iter().enumerate().filter(|&(_, &changed)| changed != 0) {
        let cells = (2 * row + from.age) * STRIDE..(2 * row + from.age + 2) * STRIDE;
        to.states[cells.clone()].copy_from_slice(&from.states[cells]);
    }
    to.changed.fill(0);

    let (rule, age) = (QuadRule::of(*rule), to.age);
    let quads_in = |cells: &Range<usize>| (cells.start - age) / 2..(cells.end - age).div_ceil(2);
    let within = u64::MAX >> (64 - quads_in(&columns).len()) << quads_in(&columns).start;
    let (mut quads, misses) = (0, rule.misses.get());
    for row in quads_in(&rows) {
        let near = from.changed[row] | from.changed[row + 1];
        let due = within & if can_skip { near | near >> 1 } else { !0 };
        if due == 0 {
            continue;
        }
        let old = &from.states[(2 * row + age - 1) * STRIDE..][..4 * STRIDE];
        let (new, mut changed) = (&mut to.states[(2 * row + age) * STRIDE..][..2 * STRIDE], 0);
        for column in ones(due) {
            // No patch is that near the end of a row, but saying so spares the bounds checks.
            let x = (2 * column + age - 1).min(STRIDE - 4);
            let row_at =
                |y: usize| u32::from_le(bytemuck::pod_read_unaligned(&old[y * STRIDE + x..][..4]));
            let [a, b, c, d] = [row_at(0), row_at(1), row_at(2), row_at(3)];
            let patch = [
                a & 0xffff | b << 16,
                a >> 16 | b & !0xffff,
                c & 0xffff | d << 16,
                c >> 16 | d & !0xffff,
            ];
            let next = rule.next(patch);
            changed |= u64::from(next != middle_of(patch)) << column;
            new[x + 1..][..2].copy_from_slice(&(next as u16).to_le_bytes());
            new[STRIDE + x + 1..][..2].copy_from_slice(&((next >> 16) as u16).to_le_bytes());
        }
        // A quad may stick out of the window, and so off the board, where nothing is born.
        for (y, cells) in (2 * row + age..).zip(new.as_chunks_mut::<STRIDE>().0) {
            (cells[columns.start - 1], cells[columns.end]) = (0, 0);
            if !rows.contains(&y) {
                cells.fill(0);
            }
        }
        to.changed[row] = changed;
        quads += u64::from(due.count_ones());
    }
    to.lookups.all += quads;
    to.lookups.missed += rule.misses.get() - misses;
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
