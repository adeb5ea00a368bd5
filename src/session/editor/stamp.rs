//! What a click makes or takes away in lifecv's windows.

use crate::base::geom::{Cell, Coord};
use crate::model::pattern::{Pattern, State};
use crate::model::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stamp {
    Cell,
    Block,
    TrafficLight,
}

impl Stamp {
    /// Its cells in each phase, from the place of the click that makes it.
    fn phases(self) -> Vec<Vec<Cell>> {
        let four_ways = |arm: [(Coord, Coord); 3]| {
            let turned = arm.into_iter().flat_map(|(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)]);
            turned.collect()
        };
        let phases: Vec<Vec<_>> = match self {
            Stamp::Cell => vec![vec![(0, 0)]],
            Stamp::Block => vec![vec![(0, 0), (1, 0), (0, 1), (1, 1)]],
            Stamp::TrafficLight => {
                vec![four_ways([(2, 0), (3, 0), (4, 0)]), four_ways([(3, -1), (3, 0), (3, 1)])]
            }
        };
        phases.iter().map(|cells| cells.iter().map(|&(x, y)| Cell::new(x, y)).collect()).collect()
    }

    /// The cells that a click on `cell` sets, and whether it puts them in `state`. It takes away a
    /// whole shape that a click there would have made, or that has a cell there.
    pub fn click(self, cell: Cell, world: &World, state: State) -> (Pattern, bool) {
        let is_alive = |cell| world.state_at(cell) == state;
        let placed = |phase: &[Cell], at: Cell| phase.iter().map(|&it| at + it).collect::<Vec<_>>();
        let phases = self.phases();
        let made_here = phases.iter().map(|phase| placed(phase, cell));
        let through_here =
            phases.iter().flat_map(|phase| phase.iter().map(|&own| placed(phase, cell - own)));
        match made_here.chain(through_here).find(|shape| shape.iter().copied().all(is_alive)) {
            Some(whole) => (whole.into_iter().collect(), false),
            None => (Pattern::from_iter(placed(&phases[0], cell)).in_state(state), !is_alive(cell)),
        }
    }
}
