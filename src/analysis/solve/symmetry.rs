//! The symmetries that a search can be held to, by Catagolue's names.

use std::str::FromStr;

use super::puzzle::CannotAsk;
use crate::base::geom::{Cell, Coord, Size};
use crate::model::pattern::Turn::{self, Clockwise, Flip, Mirror};
use crate::model::rule::Rule;
use crate::model::symmetry::Symmetry;

const HALF_TURN: &[Turn] = &[Mirror, Flip];
const DIAGONAL: &[Turn] = &[Clockwise, Mirror];
const OTHER_DIAGONAL: &[Turn] = &[Clockwise, Flip];

/// Each name, and for each way in which it can lie, the moves that leave a pattern as it was.
#[rustfmt::skip]
const NAMES: [(&str, &[&[&[Turn]]]); 8] = [
    ("C1", &[&[]]),
    ("C2", &[&[HALF_TURN]]),
    ("C4", &[&[&[Clockwise]]]),
    ("D2_+", &[&[&[Mirror]], &[&[Flip]]]),
    ("D2_x", &[&[DIAGONAL], &[OTHER_DIAGONAL]]),
    ("D4_+", &[&[&[Mirror], &[Flip]]]),
    ("D4_x", &[&[DIAGONAL, OTHER_DIAGONAL]]),
    ("D8", &[&[&[Clockwise], &[Flip]]]),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoxSymmetry {
    index: usize,
    /// How many cells are in the very middle. Without it, that is as the box has it.
    middle: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "it must be one of C1, C2, C4, D2_+, D2_x, D4_+, D4_x and D8, or one of Catagolue's, such as D2_+1 or C4_4"
)]
pub struct UnknownSymmetry;

impl FromStr for BoxSymmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let text = plain(text.trim());
        let with_middle = NAMES
            .iter()
            .enumerate()
            .find_map(|(index, (name, _))| Some((index, text.strip_prefix(&plain(name))?)));
        match with_middle.ok_or(UnknownSymmetry)? {
            (index, "") => Ok(Self { index, middle: None }),
            (index @ 1.., middle @ ("1" | "2" | "4")) => {
                Ok(Self { index, middle: middle.parse().ok() })
            }
            _ => Err(UnknownSymmetry),
        }
    }
}

/// A box, and all the moves about its middle that leave a pattern as it was.
pub struct SymmetricBox {
    pub size: Size,
    moves: Vec<Symmetry>,
}

impl SymmetricBox {
    /// Where `cell` goes when the box is turned about its middle.
    pub fn turned(&self, cell: Cell, turn: Symmetry) -> Cell {
        // Counting in half cells puts the middle of the box on a whole number.
        let middle = Cell::new(Coord::from(self.size.width) - 1, Coord::from(self.size.height) - 1);
        let Cell { x, y } = turn.cell(cell + cell - middle) + middle;
        Cell::new(x / 2, y / 2)
    }

    /// The first of the cells that must be like `cell`.
    pub fn first_like(&self, cell: Cell) -> Cell {
        self.moves.iter().map(|&it| self.turned(cell, it)).fold(cell, Cell::min)
    }

    /// No turn at all, and then any reflection that keeps these ways, the rule and the box's own symmetry.
    pub fn turns_that_keep(&self, ways: [Cell; 2], rule: &Rule) -> impl Iterator<Item = Symmetry> {
        let reflections =
            [Mirror, Flip].map(Symmetry::of_squares).into_iter().filter(move |turn| {
                ways.iter().all(|&way| turn.cell(way) == way)
                    && turn.keeps(rule)
                    && !self.moves.contains(turn)
                    && self.moves.iter().all(|&it| self.moves.contains(&turn.then(it).then(*turn)))
            });
        std::iter::once(Symmetry::IDENTITY).chain(reflections)
    }

    /// Whether a pattern can be slid one cell this way and still be symmetric.
    pub fn can_slide(&self, way: Cell) -> bool {
        self.moves.iter().all(|it| it.cell(way) == way)
    }
}

impl BoxSymmetry {
    pub const MIRRORED: BoxSymmetry = BoxSymmetry { index: 3, middle: None };

    /// Each way in which it can lie in a box of this size, for a pattern that moves by `shift`.
    pub fn boxes(
        self,
        size: Size,
        shift: Cell,
        rule: &Rule,
    ) -> Result<Vec<SymmetricBox>, CannotAsk> {
        let mut boxes = Vec::new();
        for turns in NAMES[self.index].1 {
            let joined = |turns: &&[Turn]| {
                turns
                    .iter()
                    .map(|&it| Symmetry::of_squares(it))
                    .fold(Symmetry::IDENTITY, Symmetry::then)
            };
            let mut moves = vec![Symmetry::IDENTITY];
            for generator in turns.iter().map(joined) {
                let (known, powers) = (
                    moves.clone(),
                    std::iter::successors(Some(generator), |it| Some(it.then(generator))),
                );
                moves.extend(
                    powers.take(3).flat_map(|power| known.iter().map(move |it| it.then(power))),
                );
            }
            if moves.iter().all(|it| it.cell(shift) == shift && it.keeps(rule)) {
                boxes.extend(
                    self.sizes(size, &moves)
                        .map(|size| SymmetricBox { size, moves: moves.clone() }),
                );
            }
        }
        if boxes.is_empty() {
            return Err(CannotAsk::Symmetry(
                "no pattern in this box can have that symmetry, move in that way and follow this rule",
            ));
        }
        Ok(boxes)
    }

    /// The largest boxes within `size` that the moves take to themselves, and that have the right middle.
    fn sizes(self, size: Size, moves: &[Symmetry]) -> impl Iterator<Item = Size> {
        let [across, down] = [Cell::new(1, 0), Cell::new(0, 1)];
        let is_square = moves.iter().any(|it| it.cell(across).x == 0);
        let size = if is_square { Size::square(size.width.min(size.height)) } else { size };
        let [may_narrow, may_lower] = [across, down]
            .map(|way| self.middle.is_some() && moves.iter().any(|it| it.cell(way) != way));
        let smaller = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .filter(move |&(x, y)| (may_narrow || x == 0) && (may_lower || y == 0));
        smaller.map(move |(x, y)| Size::new(size.width - x, size.height - y)).filter(move |size| {
            let middle = |side: u32, counts: bool| if counts { 2 - side % 2 } else { 1 };
            let middle = middle(size.width, may_narrow) * middle(size.height, may_lower);
            size.count() > 0
                && (!is_square || size.width == size.height)
                && self.middle.is_none_or(|it| it == middle)
        })
    }
}
