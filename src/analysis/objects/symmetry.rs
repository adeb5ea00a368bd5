//! The rotations and reflections of a grid of squares, or of hexagons.

use crate::base::geom::Cell;
use crate::model::rule::{Block, Neighbourhood, Rule};

/// Where it takes a step to the right, and a step down.
#[derive(Clone, Copy)]
pub struct Symmetry([Cell; 2]);

impl Symmetry {
    const IDENTITY: Symmetry = Symmetry([Cell::new(1, 0), Cell::new(0, 1)]);
    const QUARTER_TURN: Symmetry = Symmetry([Cell::new(0, 1), Cell::new(-1, 0)]);
    const SIXTH_TURN: Symmetry = Symmetry([Cell::new(1, 1), Cell::new(-1, 0)]);

    /// The square's eight, or the hexagon's twelve.
    pub fn all(neighbourhood: Neighbourhood) -> Vec<Symmetry> {
        let (turn, count) = match neighbourhood {
            Neighbourhood::Hexagonal => (Self::SIXTH_TURN, 6),
            _ => (Self::QUARTER_TURN, 4),
        };
        let turned = |Symmetry(steps): &Symmetry| Some(Symmetry(steps.map(|it| turn.cell(it))));
        let rotations = std::iter::successors(Some(Self::IDENTITY), turned).take(count);
        rotations.flat_map(|Symmetry([x, y])| [Symmetry([x, y]), Symmetry([y, x])]).collect()
    }

    pub fn cell(self, Cell { x, y }: Cell) -> Cell {
        let Symmetry([right, down]) = self;
        Cell::new(x * right.x + y * down.x, x * right.y + y * down.y)
    }

    pub fn cells(self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    /// Whether `rule` cannot tell a block from its image. It must be one of the rule's grid.
    pub fn keeps(self, rule: &Rule) -> bool {
        let counted = rule.neighbourhood().cells().with_centre(true);
        let mut blocks = Block::all().filter(|block| block.0 & !counted.0 == 0);
        rule.is_totalistic()
            || rule.has_letters()
            || blocks.all(|it| rule.outcome(it) == rule.outcome(it.moved(|at| self.cell(at))))
    }
}
