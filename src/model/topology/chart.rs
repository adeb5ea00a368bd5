//! What lies beyond a seam. Copies of a board tile the plane, some of them shifted, mirrored or
//! turned, and every question about a seam is a question about one of those copies.

use super::{Topology, Way};
use crate::base::geom::{Area, Cell, Coord};
use crate::model::pattern::Pattern;
use crate::model::pattern::Turn::{self, Anticlockwise, Clockwise, Flip, Mirror};

const AS_IT_IS: &[Turn] = &[];
const MIRRORED: &[Turn] = &[Mirror];
const UPSIDE_DOWN: &[Turn] = &[Flip];
const HALF_TURNED: &[Turn] = &[Clockwise, Clockwise];

/// One copy of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chart {
    /// Where it lies on the plane.
    pub area: Area,
    /// These turns about (0, 0), and then this move, lay it on the board itself.
    turns: &'static [Turn],
    shift: Cell,
}

impl Chart {
    pub fn cell_on_board(&self, cell: Cell) -> Cell {
        self.turns.iter().fold(cell, |cell, turn| turn.cell(cell)) + self.shift
    }

    /// Where `area` lies when this copy is laid on the board. Any part that is outside the copy
    /// ends up outside the board.
    pub fn area_on_board(&self, area: Area) -> Area {
        self.turns.iter().fold(area, |area, turn| turn.area(area)).moved(self.shift)
    }

    /// Those of `cells` that are in this copy, moved to where they lie on the board itself.
    pub fn cells_on_board(&self, cells: &Pattern) -> Pattern {
        let inside = cells.within(self.area);
        self.turns.iter().fold(inside, |cells, &turn| cells.turned(turn)).moved(self.shift)
    }

    /// Whether it is mirrored or turned, and not only moved.
    pub fn is_turned(&self) -> bool {
        !self.turns.is_empty()
    }

    pub fn cells_in_copy(&self, cells: &Pattern) -> Pattern {
        self.turns.iter().rfold(cells.moved(-self.shift), |cells, turn| cells.turned(turn.undone()))
    }
}

impl Topology {
    /// The copy that holds `cell`, or `None` beyond a wall.
    pub fn chart_at(self, cell: Cell) -> Option<Chart> {
        let board = self.area();
        let lap_of = |cell: Cell| {
            Cell::new(
                (cell.x - board.x).div_euclid(board.width),
                (cell.y - board.y).div_euclid(board.height),
            )
        };
        // Rows or columns of copies may slide along one another, as bricks do.
        let lap = lap_of(cell);
        let slide = match self {
            Topology::Shifted(_, Way::Across, by) => Cell::new(-lap.y * Coord::from(by), 0),
            Topology::Shifted(_, Way::Down, by) => Cell::new(0, -lap.x * Coord::from(by)),
            Topology::Klein(_, Way::Across, true) => Cell::new(-(lap.y & 1), 0),
            Topology::Klein(_, Way::Down, true) => Cell::new(0, -(lap.x & 1)),
            _ => Cell::default(),
        };
        let lap = lap_of(cell - slide);
        let has_copy = match self {
            Topology::Tube(Way::Across, _) => lap.x == 0,
            Topology::Tube(Way::Down, _) => lap.y == 0,
            _ => self.has_seams() || lap == Cell::default(),
        };
        let turns = match (self, lap.x & 1, lap.y & 1) {
            (Topology::CrossSurface(_) | Topology::Sphere(_), 1, 1) => HALF_TURNED,
            (Topology::CrossSurface(_) | Topology::Klein(_, Way::Across, _), _, 1) => MIRRORED,
            (Topology::CrossSurface(_) | Topology::Klein(_, Way::Down, _), 1, _) => UPSIDE_DOWN,
            (Topology::Sphere(_), 0, 1) => &[Clockwise],
            (Topology::Sphere(_), 1, 0) => &[Anticlockwise],
            _ => AS_IT_IS,
        };
        let area = board.moved(Cell::new(lap.x * board.width, lap.y * board.height) + slide);
        let turned = Chart { area, turns, shift: Cell::default() }.area_on_board(area);
        has_copy.then_some(Chart { area, turns, shift: board.corner() - turned.corner() })
    }

    /// Each copy that `over` touches.
    pub fn charts(self, over: Area) -> Vec<Chart> {
        let board = self.area();
        let Some(over) = (if self.has_seams() { Some(over) } else { over.overlap(board) }) else {
            return Vec::new();
        };
        // Sampling cells one board apart, and the last row and column too, cannot miss any copy.
        let lines = |first: Coord, end: Coord, side: Coord| {
            (0..=(end - first - 1) / side + 1).map(move |lap| (first + lap * side).min(end - 1))
        };
        let mut charts: Vec<_> = lines(over.y, over.bottom(), board.height)
            .flat_map(|y| lines(over.x, over.right(), board.width).map(move |x| Cell::new(x, y)))
            .filter_map(|cell| self.chart_at(cell))
            .collect();
        charts.sort_unstable_by_key(|chart| chart.area.corner());
        charts.dedup();
        charts
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn patterns_cross_seams_as_their_cells_do(topology in crate::testing::any_topology(), cells in crate::testing::any_cells()) {
        use crate::testing::{CellSet, cell_set};
        let area = Area::new(Cell::new(-9, -8), 19, 17);
        let cells: Pattern = cells.into_iter().filter(|&cell| area.contains(cell)).collect();
        let wrapped = topology.wrap(&cells);
        let expected: CellSet = cells.cells().into_iter().filter_map(|it| topology.locate(it)).collect();
        assert_eq!(cell_set(&wrapped), expected);
        let is_alive = |cell: &Cell| topology.locate(*cell).is_some_and(|it| wrapped.is_alive(it));
        let expected: CellSet = Pattern::solid(area).cells().into_iter().filter(is_alive).collect();
        assert_eq!(cell_set(&topology.unwrap(&wrapped, area)), expected);
    }
}
