//! A rule as a decision tree, which asks the state of one cell after another. `@TREE` lists one,
//! and `@TABLE` is compiled into one.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::{Fault, Located, Lookup, Machine, Section};
use crate::model::pattern::State;
use crate::model::rule::Neighbourhood;

/// Where a branch leads. A value below 256 is the cell's next state, and [`STAYS`] keeps its state.
/// From [`FIRST_NODE`] on, it is the index at which another node's branches begin.
pub type Branch = u32;

/// The cell keeps its state. Having one value for this, whatever the state, lets many states share nodes.
pub const STAYS: Branch = 256;
const FIRST_NODE: Branch = 257;

const MOST_BRANCHES: usize = 1 << 24;

pub struct Tree {
    /// The cells that it asks about, by their places in the reading order of 3x3.
    order: &'static [usize],
    /// The branches of all the nodes, end to end. Each node has one branch for each state, and leads only
    /// to nodes. The last ones stand for results: each leads to itself, and has its result just after it.
    branches: Vec<Branch>,
    states: usize,
    root: Branch,
}

impl Tree {
    /// The next states of several cells. `state_at` is given one of them, and a place of its 3x3 block.
    ///
    /// Every walk takes all the steps, as to leave early would be a jump that the CPU cannot foresee. The walks
    /// go side by side, as each step must wait for the memory that the last one read.
    #[inline(always)]
    pub fn next<const N: usize>(&self, state_at: impl Fn(usize, usize) -> State) -> [State; N] {
        let mut nodes = [self.root; N];
        for &place in self.order {
            for (cell, node) in nodes.iter_mut().enumerate() {
                *node = self.branches[*node as usize + usize::from(state_at(cell, place))];
            }
        }
        let mut next = [0; N];
        for (cell, next) in next.iter_mut().enumerate() {
            let result = self.branches[nodes[cell] as usize + self.states];
            *next = select_unpredictable(result == STAYS, state_at(cell, 4), result as State);
        }
        next
    }
}

/// Makes a tree from its leaves up, with each distinct node once.
pub struct TreeBuilder {
    branches: Vec<Branch>,
    known: FxHashMap<Vec<Branch>, Branch>,
}

impl TreeBuilder {
    pub fn new() -> Self {
        Self { branches: vec![0; FIRST_NODE as usize], known: FxHashMap::default() }
    }

    pub fn node(&mut self, branches: Vec<Branch>) -> Result<Branch, Fault> {
        if branches[0] < FIRST_NODE && branches.iter().all(|&branch| branch == branches[0]) {
            return Ok(branches[0]);
        }
        if self.branches.len() > MOST_BRANCHES {
            return Err(Fault::TooLarge);
        }
        Ok(*self.known.entry(branches).or_insert_with_key(|branches| {
            self.branches.extend(branches);
            (self.branches.len() - branches.len()) as Branch
        }))
    }

    pub fn tree(self, root: Branch, states: u16, order: &'static [usize]) -> Tree {
        let (mut branches, states) = (self.branches, Branch::from(states));
        let end = branches.len() as Branch;
        let as_node = |branch: Branch| match branch {
            FIRST_NODE.. => branch,
            result => end + result.min(states) * (states + 1),
        };
        branches.iter_mut().for_each(|branch| *branch = as_node(*branch));
        for result in (0..states).chain([STAYS]) {
            branches.extend((0..states).map(|_| as_node(result)).chain([result]));
        }
        // A state that the rule lacks then leads astray, but not out of bounds.
        branches.extend([0; 256]);
        Tree { order, branches, states: states as usize, root: as_node(root) }
    }
}

pub fn read(section: &Section) -> Result<Machine, Located> {
    let mut lines = section.lines();
    let [states, neighbours, count] =
        section.settings(&mut lines, ["num_states", "num_neighbors", "num_nodes"])?;
    let states = states.states()?;
    let (neighbourhood, order): (_, &[usize]) = match neighbours.text {
        "4" => (Neighbourhood::VonNeumann, &[1, 3, 5, 7, 4]),
        "8" => (Neighbourhood::Moore, &[0, 2, 6, 8, 1, 3, 5, 7, 4]),
        _ => return Err(neighbours.unexpected("4 or 8 neighbours")),
    };
    let (mut builder, mut nodes) = (TreeBuilder::new(), Vec::<(usize, Branch)>::new());
    for line in lines {
        let numbers: Option<Vec<usize>> =
            line.text.split_whitespace().map(|it| it.parse().ok()).collect();
        let Some([depth, numbers @ ..]) =
            numbers.as_deref().filter(|it| it.len() == usize::from(states) + 1)
        else {
            return Err(line.unexpected("a depth, and then one number for each state"));
        };
        let branch = |&number: &usize| match nodes.get(number) {
            _ if *depth == 1 && number < states.into() => Ok(number as Branch),
            _ if *depth == 1 => Err(Fault::NoSuchState(number, states)),
            Some(&(below, branch)) if below + 1 == *depth => Ok(branch),
            _ => Err(Fault::NoSuchNode(number)),
        };
        let branches = numbers.iter().map(branch).collect::<Result<_, _>>();
        nodes.push((
            *depth,
            branches.and_then(|it| builder.node(it)).map_err(|cause| line.error(cause))?,
        ));
    }
    match nodes.last() {
        _ if count.text.parse() != Ok(nodes.len()) => {
            Err(count.error(Fault::NodeCount(nodes.len())))
        }
        Some(&(depth, root)) if depth == order.len() => Ok(Machine {
            states,
            neighbourhood,
            lookup: Lookup::Tree(builder.tree(root, states, order)),
        }),
        _ => Err(count.error(Fault::NoRoot)),
    }
}
