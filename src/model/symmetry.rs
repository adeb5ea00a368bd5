//! The rotations and reflections of a grid of squares, or of hexagons.

use std::collections::BTreeSet;

use super::pattern::{Builder, Pattern, State, Turn};
use super::rule::{Block, Family, Neighbourhood, Rule};
use crate::base::geom::Cell;

/// A rotation or a reflection, stored as what it makes of one step to the right and of one step down.
#[derive(Clone, Copy, PartialEq)]
pub struct Symmetry([Cell; 2]);

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry([Cell::new(1, 0), Cell::new(0, 1)]);
    const QUARTER_TURN: Symmetry = Symmetry([Cell::new(0, 1), Cell::new(-1, 0)]);
    const SIXTH_TURN: Symmetry = Symmetry([Cell::new(1, 1), Cell::new(-1, 0)]);

    pub fn of_squares(turn: Turn) -> Symmetry {
        Symmetry(Self::IDENTITY.0.map(|step| turn.cell(step)))
    }

    /// The same turn on a grid of hexagons, where a rotation is by 60 degrees. Each row of that
    /// grid is drawn half a cell to the left of the one above.
    fn of_hexagons(turn: Turn) -> Symmetry {
        match turn {
            Turn::Clockwise => Self::SIXTH_TURN,
            Turn::Anticlockwise => Symmetry([Cell::new(0, -1), Cell::new(1, 1)]),
            Turn::Mirror => Symmetry([Cell::new(-1, 0), Cell::new(1, 1)]),
            Turn::Flip => Symmetry([Cell::new(1, 0), Cell::new(-1, -1)]),
        }
    }

    pub fn then(self, next: Symmetry) -> Symmetry {
        Symmetry(self.0.map(|step| next.cell(step)))
    }

    /// All eight symmetries of a square, or all twelve of a hexagon.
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

    /// Whether `rule` has this symmetry, so that any pattern and its turned image evolve in the same way.
    pub fn keeps(self, rule: &Rule) -> bool {
        let counted = rule.neighbourhood().cells().with_centre(true);
        let offsets = || Block::offsets().filter(|&at| counted.has(at));
        let place = |at: Cell| (4 + 3 * at.y + at.x) as usize;
        match rule.family() {
            Family::Range(rule) => {
                let weights = || {
                    rule.weights
                        .offsets()
                        .map(|(x, y, weight)| (Cell::new(x.into(), y.into()), weight))
                };
                BTreeSet::from_iter(weights())
                    == weights().map(|(at, weight)| (self.cell(at), weight)).collect()
            }
            _ if !offsets().all(|at| offsets().any(|other| other == self.cell(at))) => false,
            // A rule file may have too many states to try every 3x3 block, so only the first three
            // states are tried.
            Family::File(file) => (0..3u16.pow(9)).all(|number| {
                let state_at =
                    |place: usize| (number / 3u16.pow(place as u32) % 3 % file.states) as State;
                let mut image = [0; 9];
                offsets().for_each(|at| image[place(self.cell(at))] = state_at(place(at)));
                rule.next_state(state_at) == rule.next_state(|place| image[place])
            }),
            _ => {
                let mut blocks = Block::all().filter(|block| block.0 & !counted.0 == 0);
                rule.is_totalistic()
                    || rule.has_letters()
                    || blocks
                        .all(|it| rule.outcome(it) == rule.outcome(it.moved(|at| self.cell(at))))
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("on hexagons, a pattern of over a million cells cannot be turned")]
pub struct TooLargeToTurn;

/// `cells` turned about the cell (0, 0), on the grid that `rule` has.
pub fn turned(cells: &Pattern, turn: Turn, rule: &Rule) -> Result<Pattern, TooLargeToTurn> {
    if rule.neighbourhood() != Neighbourhood::Hexagonal {
        return Ok(cells.turned(turn));
    }
    // A turn of hexagons does not map the tree's squares onto squares, so the cells are moved one by one.
    if cells.population() > 1 << 20 {
        return Err(TooLargeToTurn);
    }
    let (symmetry, mut image) = (Symmetry::of_hexagons(turn), Builder::default());
    for cell in cells.cells() {
        image.add_run_in(cells.state_at(cell), symmetry.cell(cell), 1);
    }
    Ok(image.finish())
}
