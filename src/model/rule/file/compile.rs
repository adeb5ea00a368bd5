//! Compiles a rule table into a decision tree. A *transition* is one line of the table: for each cell it
//! *asks* for a set of states, and it gives the middle cell's next state if all of them match.
//!
//! Each node of the tree stands for the transitions that still match, given the cells looked at so far.
//! Only what they ask of the remaining cells is kept, so different paths that leave the same questions
//! share a node. That is why the symmetry `permute` needs no list of the 40,320 orders of eight neighbours.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Fault;
use super::tree::{Branch, STAYS, Tree, TreeBuilder};
use crate::model::pattern::State;

const MOST_TRANSITIONS: usize = 1 << 20;
/// Limits on the work of compiling, counted in tries of a transition against a state. The usual limit takes
/// a few hundredths of a second, and a table that needs more is searched directly by a `Matcher`. If that
/// would take too much memory, compiling gets the higher limit, which takes a second or two.
pub const USUAL_WORK: usize = 1 << 21;
pub const MOST_WORK: usize = 1 << 27;

/// The most transitions that the compiler may hold, in total, in its record of finished nodes.
const MOST_KEPT: usize = 1 << 22;

/// A set of states, by its index in `Transitions::sets`.
type Set = u16;

const ANY: Set = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    /// The transition's place in the table. Of those that match, the one with the lowest rank decides.
    rank: u32,
    /// The set of states that it allows for each cell not yet looked at. The unused entries at the
    /// end are [`ANY`].
    pub asks: [Set; 9],
    pub result: Branch,
}

pub struct Transitions {
    pub states: u16,
    cells: usize,
    /// The orders in which the neighbours may be read, or `None` for any order.
    images: Option<Vec<Vec<usize>>>,
    pub list: Vec<Transition>,
    sets: Vec<[bool; 256]>,
    numbers: FxHashMap<Vec<State>, Set>,
}

impl Transitions {
    pub fn new(states: u16, cells: usize, images: Option<Vec<Vec<usize>>>) -> Self {
        Self {
            states,
            cells,
            images,
            list: Vec::new(),
            sets: vec![[true; 256]],
            numbers: FxHashMap::default(),
        }
    }

    fn set_of(&mut self, members: &[State]) -> Result<Set, Fault> {
        if members.len() == usize::from(self.states) {
            return Ok(ANY);
        }
        if let Some(&known) = self.numbers.get(members) {
            return Ok(known);
        }
        let number = self.sets.len().try_into().map_err(|_| Fault::TooLarge)?;
        self.sets.push(std::array::from_fn(|state| members.contains(&(state as State))));
        self.numbers.insert(members.into(), number);
        Ok(number)
    }

    /// `asked` has the states that each cell may be in, the middle one first.
    pub fn add(&mut self, asked: &[&[State]], result: State) -> Result<(), Fault> {
        let mut own =
            Transition { rank: self.list.len() as u32, asks: [ANY; 9], result: result.into() };
        for (set, members) in own.asks.iter_mut().zip(asked) {
            *set = self.set_of(members)?;
        }
        match &self.images {
            Some(images) => self.list.extend(images.iter().map(|image| {
                let mut seen = own;
                seen.asks[1..]
                    .iter_mut()
                    .zip(image)
                    .for_each(|(set, from)| *set = own.asks[1 + from]);
                seen
            })),
            None => {
                own.asks[1..].sort_unstable_by(|a, b| b.cmp(a));
                self.list.push(own);
            }
        }
        if self.list.len() > MOST_TRANSITIONS { Err(Fault::TooLarge) } else { Ok(()) }
    }

    pub fn allows(&self, set: Set, state: State) -> bool {
        self.sets[usize::from(set)][usize::from(state)]
    }

    pub fn is_in_any_order(&self) -> bool {
        self.images.is_none()
    }

    /// `None` if the tree would be too large to be worth having.
    pub fn compile(&self, order: &'static [usize], most_work: usize) -> Option<Tree> {
        // If nothing matches, a cell stays as it is.
        let otherwise = Transition { rank: u32::MAX, asks: [ANY; 9], result: STAYS };
        let mut compiler = Compiler {
            table: self,
            builder: TreeBuilder::new(),
            known: Default::default(),
            most_work,
            work: 0,
            kept: 0,
        };
        let root = compiler.branch([&self.list[..], &[otherwise]].concat(), 0).ok()?;
        Some(compiler.builder.tree(root, self.states, order))
    }

    /// How many of a transition's remaining sets the cell at `depth` may be matched against. That
    /// is just the next one, or all of them if the neighbours may come in any order.
    fn answerable(&self, depth: usize) -> usize {
        if self.images.is_none() && depth > 0 { self.cells - depth } else { 1 }
    }

    /// The transitions that still match if the cell at `depth` is in `state`, each without the set
    /// that this cell matched.
    fn after(&self, matching: &[Transition], depth: usize, state: usize) -> Vec<Transition> {
        let (answerable, mut left) = (self.answerable(depth), Vec::new());
        for transition @ Transition { asks, .. } in matching {
            for index in (0..answerable).filter(|&it| it == 0 || asks[it] != asks[it - 1]) {
                if self.sets[usize::from(asks[index])][state] {
                    let mut rest = *transition;
                    rest.asks.copy_within(index + 1.., index);
                    rest.asks[8] = ANY;
                    left.push(rest);
                }
            }
        }
        left
    }
}

struct Compiler<'a> {
    table: &'a Transitions,
    builder: TreeBuilder,
    /// For each depth, the node that was already made for each list of matching transitions.
    known: [FxHashMap<Vec<Transition>, Branch>; 9],
    most_work: usize,
    work: usize,
    kept: usize,
}

impl Compiler<'_> {
    /// Makes the subtree for the transitions that still match at `depth`. The list includes one
    /// that matches any cells, so there is always a result.
    fn branch(&mut self, mut matching: Vec<Transition>, depth: usize) -> Result<Branch, Fault> {
        matching.sort_unstable();
        matching.dedup();
        if let Some(sure) = matching.iter().position(|it| it.asks == [ANY; 9]) {
            matching.truncate(sure + 1);
        }
        if matching.iter().all(|it| it.result == matching[0].result) {
            return Ok(matching[0].result);
        }
        if let Some(&known) = self.known[depth].get(&matching) {
            return Ok(known);
        }
        let table = self.table;
        let mut asked: Vec<_> =
            matching.iter().flat_map(|it| &it.asks[..table.answerable(depth)]).collect();
        asked.sort_unstable();
        asked.dedup();
        self.kept += matching.len();
        // States that answer every question alike share a branch.
        let (mut branches, mut alike) = (Vec::new(), FxHashMap::default());
        for state in 0..table.states.into() {
            self.work += asked.len() / 4 + 4;
            if self.work > self.most_work || self.kept > MOST_KEPT {
                return Err(Fault::TooLarge);
            }
            let answers: Vec<_> =
                asked.iter().map(|&&set| table.sets[usize::from(set)][state]).collect();
            branches.push(match alike.entry(answers) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    self.work += matching.len();
                    *new.insert(self.branch(table.after(&matching, depth, state), depth + 1)?)
                }
            });
        }
        let node = self.builder.node(branches)?;
        self.known[depth].insert(matching, node);
        Ok(node)
    }
}
