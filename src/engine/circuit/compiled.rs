//! Runs a [`DecisionDiagram`] on vectors.
//!
//! Loads and stores take longer than gates. So the value in hand stays in registers, one for each
//! row of the batch, and each step changes it. Most nodes are needed only by the next, and are
//! never stored.
#![allow(unsafe_code)]

use super::batch::stride_in;
use super::decisions::{ALIVE, CELLS, DEAD, DIGITS, DecisionDiagram, MOST_NODES, NODES};
use super::{BATCH, Batch, SCATTERED, STACKED, total};
use crate::engine::simd::Vector;

/// How many vectors of a [`Batch`] come before a value.
type Slot = u16;

#[derive(Clone, Copy)]
enum Step {
    Fill(bool),
    Load(Slot),
    Store(Slot),
    /// Where the first slot's bits are set, the value in hand takes those of the second slot.
    WhereSet(Slot, Slot),
    WhereClear(Slot, Slot),
    // These are `WhereSet` and `WhereClear` for a second value that is all dead or all alive.
    And(Slot),
    AndNot(Slot),
    Or(Slot),
    OrNot(Slot),
}

pub struct CompiledDiagram {
    stacked: Vec<Step>,
    scattered: Vec<Step>,
    needs_total: bool,
}

impl CompiledDiagram {
    pub fn new(diagram: &DecisionDiagram) -> Self {
        assert!(diagram.nodes.len() <= MOST_NODES);
        let [stacked, scattered] = [STACKED, SCATTERED].map(|rows| Self::steps(diagram, rows));
        Self { stacked, scattered, needs_total: diagram.needs_total() }
    }

    /// For a batch that takes so many `rows`.
    fn steps(diagram: &DecisionDiagram, rows: usize) -> Vec<Step> {
        let (digits_at, nodes_at) = (3 * rows, 3 * rows + 4 * BATCH);
        let is_stored = |index: usize| {
            diagram.nodes.iter().skip(index + 2).any(|later| later.contains(&(NODES + index)))
        };
        let slot = |value: usize| match value {
            ..DIGITS => (value - CELLS) % 3 * rows + (value - CELLS) / 3 * stride_in(rows),
            DIGITS..NODES => digits_at + (value - DIGITS) * BATCH,
            _ => nodes_at + (0..value - NODES).filter(|&index| is_stored(index)).count() * BATCH,
        } as Slot;
        let take = |value| match value {
            DEAD | ALIVE => Step::Fill(value == ALIVE),
            _ => Step::Load(slot(value)),
        };

        let (mut steps, mut in_hand) = (Vec::new(), None);
        for (index, &[which, if_set, if_clear]) in diagram.nodes.iter().enumerate() {
            // Only the previous node's value can be in hand, and that would be the later of the two.
            let first = if_set.max(if_clear);
            if in_hand != Some(first) {
                steps.push(take(first));
            }
            steps.push(match (first == if_set, if_set.min(if_clear)) {
                (true, DEAD) => Step::And(slot(which)),
                (true, ALIVE) => Step::OrNot(slot(which)),
                (true, other) => Step::WhereClear(slot(which), slot(other)),
                (false, DEAD) => Step::AndNot(slot(which)),
                (false, ALIVE) => Step::Or(slot(which)),
                (false, other) => Step::WhereSet(slot(which), slot(other)),
            });
            in_hand = Some(NODES + index);
            if is_stored(index) {
                steps.push(Step::Store(slot(NODES + index)));
            }
        }
        // The root is the last node, unless there is none.
        if steps.is_empty() {
            steps.push(take(diagram.root));
        }
        steps
    }

    #[inline(always)]
    pub(super) fn next<V: Vector, const ROWS: usize>(
        &self,
        batch: &mut Batch<V, ROWS>,
    ) -> [V; BATCH] {
        const { assert!(ROWS == STACKED || ROWS == SCATTERED) };
        if self.needs_total {
            for y in 0..BATCH {
                let digits = total(batch.around(y));
                for (place, &digit) in batch.digits.iter_mut().zip(&digits) {
                    place[y].write(digit);
                }
            }
        }

        let (start, alive) = (std::ptr::from_mut(batch).cast::<V>(), V::splat(!0));
        // SAFETY: `steps` gives out only slots that lie in the batch. A step reads only the
        // cells, the digits if they were written above, and the nodes that earlier steps stored.
        let read = |slot: Slot, y: usize| unsafe { start.add(usize::from(slot) + y).read() };
        // SAFETY: likewise, the slot lies in the batch.
        let write = |slot: Slot, y: usize, value: V| unsafe {
            start.add(usize::from(slot) + y).write(value);
            value
        };
        let mut hand = [alive; BATCH];
        macro_rules! each_row {
            (|$y:pat_param| $value:expr) => {
                for y in 0..BATCH {
                    let $y = y;
                    hand[y] = $value;
                }
            };
        }
        for &step in if ROWS == STACKED { &self.stacked } else { &self.scattered } {
            match step {
                Step::Fill(state) => each_row!(|_| V::splat(u64::from(state).wrapping_neg())),
                Step::Load(a) => each_row!(|y| read(a, y)),
                Step::Store(a) => each_row!(|y| write(a, y, hand[y])),
                Step::WhereSet(a, b) => each_row!(|y| V::choose(read(a, y), read(b, y), hand[y])),
                Step::WhereClear(a, b) => each_row!(|y| V::choose(read(a, y), hand[y], read(b, y))),
                Step::And(a) => each_row!(|y| hand[y] & read(a, y)),
                Step::AndNot(a) => each_row!(|y| hand[y].and_not(read(a, y))),
                Step::Or(a) => each_row!(|y| hand[y] | read(a, y)),
                Step::OrNot(a) => each_row!(|y| hand[y] | (read(a, y) ^ alive)),
            }
        }
        // The array is taken apart and rebuilt so that it stays in registers. If `hand` itself were returned,
        // the compiler would keep it in the caller's memory all along.
        let [a, b, c, d, e, f, g, h] = hand;
        [a, b, c, d, e, f, g, h]
    }
}
