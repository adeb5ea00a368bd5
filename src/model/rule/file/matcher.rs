//! Finds a cell's next state by searching a rule table's transitions directly. It is used for a
//! table whose decision tree would be too large.

use super::compile::{Transition, Transitions};
use super::tree::STAYS;
use crate::model::pattern::State;

pub struct Matcher {
    table: Transitions,
    /// The cells that a transition asks about, by their places in the reading order of 3x3.
    order: &'static [usize],
    /// For each of those cells and each state, a bit for every transition that allows it.
    allowing: Vec<u64>,
}

impl Matcher {
    pub fn bytes_for(table: &Transitions) -> usize {
        9 * usize::from(table.states) * table.list.len() / 8
    }

    pub fn new(table: Transitions, order: &'static [usize]) -> Self {
        let mut allowing = Vec::new();
        for (cell, state) in
            (0..order.len()).flat_map(|cell| (0..table.states).map(move |it| (cell, it)))
        {
            // If the neighbours may come in any order, every state is allowed here and `can_pair`
            // checks them later.
            let allows = |it: &Transition| {
                (cell > 0 && table.is_in_any_order()) || table.allows(it.asks[cell], state as State)
            };
            let word = |some: &[Transition]| {
                some.iter().rev().fold(0, |bits, it| bits << 1 | u64::from(allows(it)))
            };
            allowing.extend(table.list.chunks(64).map(word));
        }
        Self { table, order, allowing }
    }

    /// `block` has 3x3 states in reading order.
    pub fn next(&self, block: [State; 9]) -> State {
        let (states, words) = (usize::from(self.table.states), self.table.list.len().div_ceil(64));
        let mut cells = [0; 9];
        cells.iter_mut().zip(self.order).for_each(|(cell, &place)| *cell = block[place]);
        let cells = &cells[..self.order.len()];
        for word in 0..words {
            let allowing = |(cell, &state): (usize, &State)| {
                self.allowing[(cell * states + usize::from(state)) * words + word]
            };
            let mut matching =
                cells.iter().enumerate().map(allowing).fold(!0, |all, bits| all & bits);
            while matching != 0 {
                let transition = &self.table.list[64 * word + matching.trailing_zeros() as usize];
                if !self.table.is_in_any_order()
                    || self.can_pair(&transition.asks[1..], &cells[1..], 0)
                {
                    return if transition.result == STAYS {
                        cells[0]
                    } else {
                        transition.result as State
                    };
                }
                matching &= matching - 1;
            }
        }
        cells[0]
    }

    /// Whether the remaining neighbours can be paired off with `asks`, each with a set that allows
    /// its state. `taken` has a bit for each neighbour that is paired already.
    fn can_pair(&self, asks: &[u16], neighbours: &[State], taken: u32) -> bool {
        let free = || (0..neighbours.len()).filter(|it| taken >> it & 1 == 0);
        // Neighbours in one state are as good as each other, so only the first is tried.
        let mut firsts = free()
            .filter(|&it| free().find(|&other| neighbours[other] == neighbours[it]) == Some(it));
        free().next().is_none()
            || firsts.any(|it| {
                self.table.allows(asks[0], neighbours[it])
                    && self.can_pair(&asks[1..], neighbours, taken | 1 << it)
            })
    }
}
