//! What a list of cells is stepped by: the board, and the rule of each generation from now.

use crate::base::geom::{Cell, Coord};
use crate::base::text::excerpt;
use crate::model::rule::{Block, Neighbourhood, Rule};
use crate::model::symmetry::Symmetry;
use crate::model::topology::Topology;
use crate::model::world::World;

/// Where each of a cell's neighbours is, and the place of the cell in that one's block.
const NEIGHBOURS: [(i8, i8, Block); 8] = {
    let (mut all, mut index) = ([(0, 0, Block::CENTRE); 8], 0);
    while index < 8 {
        let place = (index + index / 4) as i8;
        let (x, y) = (place % 3 - 1, place / 3 - 1);
        all[index] = (x, y, Block::only(Cell::new(-x as Coord, -y as Coord)));
        index += 1;
    }
    all
};

#[derive(Clone, Copy, PartialEq)]
pub struct Physics {
    pub topology: Topology,
    /// For even generations and for odd ones.
    pub rules: [Rule; 2],
    /// Every period is a multiple of this. It is 2 where the background flashes, and otherwise 1.
    pub beat: u64,
    /// The present generation, modulo the beat.
    pub phase: u64,
}

impl Physics {
    pub const LIFE: Physics =
        Physics { topology: Topology::Plane, rules: [Rule::LIFE; 2], beat: 1, phase: 0 };

    pub fn of(world: &World) -> Physics {
        let World { topology, rule, generation, .. } = *world;
        let flashes = rule.has_live_background(0) != rule.has_live_background(1);
        let beat = if flashes && topology.size().is_none() { 2 } else { 1 };
        Physics {
            topology,
            rules: [0, 1].map(|at| world.rule_at(at)),
            beat,
            phase: generation % beat,
        }
    }

    /// For generation 0 on the plane.
    pub fn of_rule(rule: Rule) -> Physics {
        Physics::of(&World::new(Default::default(), Topology::Plane, rule))
    }

    pub fn on_the_plane(&self) -> Physics {
        Physics { topology: Topology::Plane, ..*self }
    }

    pub fn after(&self, generations: u64) -> Physics {
        Physics { phase: (self.phase + generations) % self.beat, ..*self }
    }

    /// The rule for the next step.
    pub fn rule(&self) -> &Rule {
        &self.rules[self.phase as usize]
    }

    /// Whether a pattern can be split into objects. That takes a plain rule, so that a list of live cells
    /// describes it fully, and no B0, so that the empty space round it stays empty.
    pub fn has_objects(&self) -> bool {
        self.rule().is_plain() && !self.rule().has_b0()
    }

    pub fn is_life(&self) -> bool {
        self.beat == 1 && self.rule().acts_like(&Rule::LIFE)
    }

    /// The fewest neighbours that give a birth in the next step, or 8 if none do.
    pub fn fewest_parents(&self) -> u8 {
        self.rule().counts(false).next().unwrap_or(8)
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.rule().neighbourhood()
    }

    /// The ways to turn a pattern on the plane that make no difference to how it behaves.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut all = Symmetry::all(self.neighbourhood());
        all.retain(|symmetry| self.rules.iter().all(|rule| symmetry.keeps(rule)));
        all
    }

    /// Visits each cell that has `cell` as a neighbour, with the place of `cell` in its block.
    #[inline(always)]
    pub fn visit_neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell, Block)) {
        let counted = self.neighbourhood().cells();
        let is_inland = self.topology == Topology::Plane || {
            let board = self.topology.area();
            [-1, 1].iter().all(|&by| board.contains(cell + Cell::new(by, by)))
        };
        if is_inland {
            for (x, y, place) in NEIGHBOURS {
                if counted.0 & place.0 != 0 {
                    visit(cell + Cell::new(x.into(), y.into()), place);
                }
            }
            return;
        }
        for neighbour in cell.neighbours() {
            // Across a twisted seam, the neighbour sees the cell on a different side.
            let Some(chart) = self.topology.chart_at(neighbour) else { continue };
            let neighbour = chart.cell_on_board(neighbour);
            let offset = chart.cell_on_board(cell) - neighbour;
            if counted.has(offset) {
                visit(neighbour, Block::only(offset));
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoObjects {
    #[error("the rule {0} has B0, under which no object stands alone on a finite board")]
    B0(String),
    #[error(
        "objects are not told apart under {0}, only under rules of two states and the nearest neighbours"
    )]
    Family(String),
    #[error("objects are not told apart where there are boundary cells")]
    Boundary,
}

/// Says why `world` cannot be split into objects, if it cannot.
pub fn check_for_objects(world: &World) -> Result<(), NoObjects> {
    let (world, name) = (&world.unmarked(), excerpt(&world.rule.to_string()));
    match world.rule {
        _ if Physics::of(world).has_objects() => Ok(()),
        rule if rule.is_plain() => Err(NoObjects::B0(name)),
        rule if rule.has_marks() => Err(NoObjects::Boundary),
        _ => Err(NoObjects::Family(name)),
    }
}
