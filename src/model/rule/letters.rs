//! The letters that tell apart the arrangements of so many live neighbours: Alan Hensel's for squares,
//! and Paul Callahan's for hexagons.

use std::sync::LazyLock;

use super::block::{Block, Neighbourhood};
use crate::base::geom::Cell;
use crate::model::pattern::Turn;

/// For one to four neighbours, each letter with one of its arrangements, row by row. With five to
/// seven, a letter goes by where the dead neighbours are.
#[rustfmt::skip]
const ARRANGEMENTS: [&[(char, u16)]; 4] = [
    &[('c', 0b001_000_000), ('e', 0b010_000_000)],
    &[('a', 0b011_000_000), ('c', 0b101_000_000), ('e', 0b010_001_000), ('i', 0b010_000_010),
      ('k', 0b010_000_001), ('n', 0b001_000_100)],
    &[('a', 0b011_001_000), ('c', 0b101_000_001), ('e', 0b010_101_000), ('i', 0b111_000_000),
      ('j', 0b011_100_000), ('k', 0b010_001_100), ('n', 0b011_000_001), ('q', 0b011_000_100),
      ('r', 0b011_000_010), ('y', 0b010_000_101)],
    &[('a', 0b011_001_001), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b011_000_011),
      ('j', 0b011_100_010), ('k', 0b011_100_001), ('n', 0b111_000_001), ('q', 0b011_001_100),
      ('r', 0b011_001_010), ('t', 0b111_000_010), ('w', 0b011_100_100), ('y', 0b011_000_101),
      ('z', 0b011_000_110)],
];

/// Hensel's letters for a count, in alphabetical order. Each comes with an example: a dead cell
/// whose neighbours are in that arrangement.
pub fn letters(count: u8) -> impl Iterator<Item = (char, Block)> {
    let listed = usize::from(count.min(8u8.saturating_sub(count))).checked_sub(1);
    listed.map_or(&[][..], |index| ARRANGEMENTS[index]).iter().map(move |&(letter, cells)| {
        let cells = if count > 4 { cells ^ Neighbourhood::Moore.cells().0 } else { cells };
        (letter, Block(cells))
    })
}

/// Hensel's letter for the block's arrangement of neighbours. It is `None` for no live neighbours
/// or for eight, which can lie only one way.
pub fn letter_of(block: Block) -> Option<char> {
    static LETTERS: LazyLock<Vec<Option<char>>> = LazyLock::new(|| {
        let mut table = vec![None; Block::COUNT.into()];
        for (letter, mut block) in (1..8).flat_map(letters) {
            for turn in Turn::THROUGH_ALL_ORIENTATIONS {
                block = block.moved(|cell| turn.cell(cell));
                table[usize::from(block.0)] = Some(letter);
            }
        }
        table
    });
    LETTERS[usize::from(block.with_centre(false).0)]
}

/// The letters `o`, `m` and `p` (ortho, meta and para) say whether two live neighbours, or two dead
/// ones, are adjacent, one apart or opposite. With three neighbours, `o` is side by side, `p` is
/// alternating, and `m` is the rest.
fn hexagonal_letter_of(block: Block) -> Option<char> {
    const RING: [(i128, i128); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
    let count = Neighbourhood::Hexagonal.count(block);
    let is_marked = RING.map(|(x, y)| block.has(Cell::new(x, y)) != (count > 3));
    let pairs_apart =
        |gap: usize| (0..6).filter(|&at| is_marked[at] && is_marked[(at + gap) % 6]).count();
    match (count, pairs_apart(1), pairs_apart(2)) {
        (2 | 4, 1, _) | (3, 2, _) => Some('o'),
        (2 | 4, _, 1) | (3, 1, _) => Some('m'),
        (2..=4, ..) => Some('p'),
        _ => None,
    }
}

impl Neighbourhood {
    pub fn letter_of(self, block: Block) -> Option<char> {
        match self {
            Neighbourhood::Moore => letter_of(block),
            Neighbourhood::Hexagonal => hexagonal_letter_of(block),
            Neighbourhood::VonNeumann => None,
        }
    }

    /// This neighbourhood's letters for a count, each with an example, as [`letters`] gives them
    /// for Moore's.
    pub fn letters(self, count: u8) -> Vec<(char, Block)> {
        let arranged = |letter| {
            let is_such =
                |&it: &Block| (self.count(it), self.letter_of(it)) == (count, Some(letter));
            Some((letter, Block::all().find(is_such)?))
        };
        match self {
            Neighbourhood::Moore => letters(count).collect(),
            _ => "omp".chars().filter_map(arranged).collect(),
        }
    }
}
