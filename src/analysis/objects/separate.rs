//! Splits cells into groups that do not affect one another.
//!
//! Nearness will not do. The quarters of a pulsar never touch, yet each needs the others, while
//! two blocks can stand one cell apart and not notice. So the cells are run for a while, each
//! carrying the mark of its ancestors, and groups are joined only where they make a difference
//! to each other: round a live cell, or round a dead one that some group alone would give birth to.
//! Only the neighbours that the rule counts are looked at.

use super::cell_map::CellMap;
use super::physics::Physics;
use super::shape::most_swollen;
use crate::analysis::limits::price_of_list;
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::geom::Cell;
use crate::engine::Halt;
use crate::model::rule::{Block, Rule};

/// A mark is the index of one of the starting cells. Each later cell carries the mark of an ancestor.
type Mark = u32;

/// The marks of a cell's live neighbours, and its own if it is alive.
#[derive(Clone, Copy, Default)]
struct Neighbourhood {
    marks: [Mark; 8],
    /// Which bit of the block each of those neighbours is.
    places: [u8; 8],
    count: u8,
    block: Block,
    own: Option<Mark>,
}

impl Neighbourhood {
    fn marks(&self) -> &[Mark] {
        &self.marks[..self.count.into()]
    }

    fn add(&mut self, mark: Mark, place: Block) {
        self.marks[usize::from(self.count)] = mark;
        self.places[usize::from(self.count)] = place.0.trailing_zeros() as u8;
        self.count += 1;
        self.block.0 |= place.0;
    }
}

/// Which marks have been joined: a union-find forest.
struct Families(Vec<Mark>);

impl Families {
    fn head(&mut self, mut mark: Mark) -> Mark {
        while self.0[mark as usize] != mark {
            let grandparent = self.0[self.0[mark as usize] as usize];
            (self.0[mark as usize], mark) = (grandparent, grandparent);
        }
        mark
    }

    fn join(&mut self, first: Mark, others: &[Mark]) -> Mark {
        let head = self.head(first);
        for &other in others {
            let other = self.head(other);
            self.0[other as usize] = head;
        }
        head
    }

    /// Whether one family's share of a dead cell's neighbours would bring it to life.
    fn is_held_back(&mut self, around: &Neighbourhood, rule: &Rule) -> bool {
        let heads = around.marks.map(|mark| self.head(mark));
        let heads = &heads[..around.count.into()];
        let share = |head| {
            let own = heads.iter().zip(around.places).filter(|&(other, _)| other == head);
            Block(own.map(|(_, place)| 1 << place).sum())
        };
        heads.iter().any(|head| rule.outcome(share(head)))
    }
}

/// Some of the starting cells, and what they have become at the end.
#[derive(Clone, Default)]
pub struct Group {
    pub first: Vec<Cell>,
    pub last: Vec<Cell>,
}

/// For `generations`, each group evolves just as it would alone. The physics must have objects.
///
/// Cells that explode are not followed: they are one group, with nothing for its `last`.
pub fn separate(
    cells: &[Cell],
    physics: &Physics,
    generations: u64,
    control: &Control,
    budget: &mut Budget,
) -> Result<Vec<Group>, Halt> {
    let mut families = Families((0..cells.len() as Mark).collect());
    let mut living: Vec<(Cell, Mark)> = cells.iter().copied().zip(0..).collect();
    let mut around = CellMap::<Neighbourhood>::for_live_cells(cells.len());
    // Dead cells that stayed dead among enough neighbours for a birth, and the physics's phase then.
    let mut crowded = Vec::new();
    for generation in 0..generations {
        let physics = physics.after(generation);
        let fewest_parents = physics.fewest_parents();
        control.check()?;
        if living.len() > most_swollen(cells.len()) {
            return Ok(vec![Group { first: cells.to_vec(), last: Vec::new() }]);
        }
        budget.spend(price_of_list(living.len()))?;
        for (cell, mark) in living.drain(..) {
            around.entry(cell).own = Some(mark);
            physics.visit_neighbours(cell, |other, place| around.entry(other).add(mark, place));
        }
        for (cell, there) in around.drain() {
            let lives = physics.rule().outcome(there.block.with_centre(there.own.is_some()));
            if lives || there.own.is_some() {
                let mark = families.join(there.own.unwrap_or(there.marks[0]), there.marks());
                living.extend(lives.then_some((cell, mark)));
            } else if there.count > fewest_parents
                && there.marks().iter().any(|&mark| mark != there.marks[0])
            {
                crowded.push((there, physics.phase as usize));
            }
        }
    }
    // Joining two families makes a larger one, which alone might give birth somewhere else, so this repeats
    // until nothing changes. Each round finds all its joins before it makes any, so that their order does not
    // matter.
    while let held_back = crowded
        .extract_if(.., |(there, phase)| families.is_held_back(there, &physics.rules[*phase]))
        .collect::<Vec<_>>()
        && !held_back.is_empty()
    {
        budget.spend(crowded.len() as u64 / 8)?;
        for (there, _) in held_back {
            families.join(there.marks[0], there.marks());
        }
    }
    let mut groups = vec![Group::default(); cells.len()];
    for (mark, &cell) in (0..).zip(cells) {
        groups[families.head(mark) as usize].first.push(cell);
    }
    for (cell, mark) in living {
        groups[families.head(mark) as usize].last.push(cell);
    }
    groups.retain(|group| !group.first.is_empty());
    Ok(groups)
}
