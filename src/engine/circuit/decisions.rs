//! The search for a small decision diagram.
//!
//! Each node is a choice, by one *input*, between two values that are already known. The inputs are
//! the nine cells of a block and the four digits of their total. Most rules go by the total but for
//! a few exceptions. Once the total is known, an exception need only be told from the other blocks
//! of that total, which takes few nodes. And the fewer nodes, the faster the rule.

use std::array::from_fn;

use crate::model::rule::{Block, Rule};

// The values are numbered: dead, alive, the cells in reading order, the digits from the lowest,
// and then the nodes.
pub const DEAD: usize = 0;
pub const ALIVE: usize = 1;
pub const CELLS: usize = 2;
pub const DIGITS: usize = CELLS + 9;
pub const NODES: usize = DIGITS + 4;

/// A larger diagram would be slower than looking the rule up.
pub const MOST_NODES: usize = 48;

/// Adding up the total takes about as long as this many nodes.
const PRICE_OF_TOTAL: usize = 4;

/// Orders of the cells to start from: a spiral, the rows, and the sides before the corners.
const STARTS: [[usize; 9]; 3] =
    [[4, 0, 1, 2, 5, 8, 7, 6, 3], [0, 1, 2, 3, 4, 5, 6, 7, 8], [4, 1, 7, 3, 5, 0, 8, 2, 6]];

/// How many nodes the search may make, which keeps it to a few milliseconds.
const EFFORT: usize = 8000;

/// A set of blocks, one bit each. A value is known by the blocks for which it is set.
#[derive(Clone, Copy)]
struct Blocks([u64; 8]);

impl Blocks {
    const NONE: Self = Self([0; 8]);
    const ALL: Self = Self([!0; 8]);

    fn from_fn(has: impl Fn(Block) -> bool) -> Self {
        let mut words = [0; 8];
        for Block(bits) in Block::all().filter(|&block| has(block)) {
            words[usize::from(bits / 64)] |= 1 << (bits % 64);
        }
        Self(words)
    }

    /// Those of `if_set` that are in this set, and those of `if_clear` that are not.
    fn choose(self, if_set: Self, if_clear: Self) -> Self {
        Self(from_fn(|at| self.0[at] & if_set.0[at] | !self.0[at] & if_clear.0[at]))
    }

    fn agrees_with(&self, other: &Self, among: &Self) -> bool {
        (0..8).fold(0, |any, at| any | (self.0[at] ^ other.0[at]) & among.0[at]) == 0
    }
}

pub struct DecisionDiagram {
    /// For each node: the input that it asks about, its value if that is set, and its value if not.
    pub nodes: Vec<[usize; 3]>,
    /// The value that is the rule's outcome.
    pub root: usize,
    values: Vec<Blocks>,
}

impl DecisionDiagram {
    /// The size of a diagram depends on the order in which it asks about the inputs. From the best
    /// start, this moves one input to another place in the order, for as long as that helps.
    /// It is `None` if the best has too many nodes.
    pub fn find(rule: Rule) -> Option<Self> {
        let outcome = Blocks::from_fn(|block| rule.outcome(block));
        let mut inputs = vec![Blocks::NONE, Blocks::ALL];
        inputs.extend(Block::offsets().map(|cell| Blocks::from_fn(|block| block.has(cell))));
        inputs
            .extend((0..4).map(|place| Blocks::from_fn(|it| it.0.count_ones() >> place & 1 == 1)));
        let in_order = |order: Vec<usize>| {
            let mut diagram = Self { nodes: Vec::new(), root: DEAD, values: inputs.clone() };
            // An order without the digits must not come to need them by chance.
            diagram.values[CELLS + order.len()..].fill(Blocks::NONE);
            diagram.root = diagram.value_for(&outcome, Blocks::ALL, &order);
            (diagram, order)
        };

        let starts = STARTS.iter().flat_map(|start| {
            let cells = start.iter().map(|cell| CELLS + cell);
            [cells.clone().collect(), (DIGITS..NODES).rev().chain(cells).collect()]
        });
        let (mut best, mut order) =
            starts.map(in_order).min_by_key(|(diagram, _)| diagram.price())?;
        // The search seldom saves a third of the nodes, so a start that is this large is not worth improving.
        if best.nodes.len() > MOST_NODES * 3 / 2 {
            return None;
        }
        let length = order.len();
        let (tries, mut fruitless) = (EFFORT / (best.price() + 1), 0);
        for (from, to) in (0..tries).map(|index| (index / length % length, index % length)) {
            let mut moved = order.clone();
            let input = moved.remove(from);
            moved.insert(to, input);
            let (diagram, moved) = in_order(moved);
            fruitless += 1;
            if diagram.price() < best.price() {
                (best, order, fruitless) = (diagram, moved, 0);
            } else if fruitless == length * length {
                break;
            }
        }
        (best.nodes.len() <= MOST_NODES).then_some(best)
    }

    pub fn needs_total(&self) -> bool {
        let mut used = self.nodes.as_flattened().iter().chain([&self.root]);
        used.any(|value| (DIGITS..NODES).contains(value))
    }

    fn price(&self) -> usize {
        self.nodes.len() + if self.needs_total() { PRICE_OF_TOTAL } else { 0 }
    }

    /// A value that gives the `outcome` of the blocks that are `possible` after the questions so
    /// far. What it gives for the others does not matter, so an old value will often do.
    fn value_for(&mut self, outcome: &Blocks, possible: Blocks, order: &[usize]) -> usize {
        let will_do = |value: &Blocks| value.agrees_with(outcome, &possible);
        if let Some(old) = self.values.iter().position(will_do) {
            return old;
        }
        // `order` cannot be empty here: once every cell is known, dead or alive would have done above.
        let (which, input) = (order[0], self.values[order[0]]);
        let halves = [input.choose(Blocks::NONE, possible), input.choose(possible, Blocks::NONE)];
        let mut answers = [0; 2];
        for (answer, half) in answers.iter_mut().zip(halves) {
            *answer = self.value_for(outcome, half, &order[1..]);
            if will_do(&self.values[*answer]) {
                return *answer;
            }
        }
        let [if_clear, if_set] = answers;
        self.nodes.push([which, if_set, if_clear]);
        self.values.push(input.choose(self.values[if_set], self.values[if_clear]));
        self.values.len() - 1
    }
}

#[cfg(test)]
#[test]
fn common_rules_take_few_nodes() {
    for (rule, most) in [("B2-a/S12", 14), ("B3/S2-i34q", 19), ("B2/S34H", 19), ("W204", 1)] {
        let size = DecisionDiagram::find(rule.parse().unwrap()).unwrap().nodes.len();
        assert!(size <= most, "{rule}: {size}");
    }
}
