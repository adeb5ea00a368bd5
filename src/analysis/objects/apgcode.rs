//! The codes by which Catagolue and LifeWiki know objects, such as `xq4_153` for the glider.

use std::collections::BTreeMap;

use super::cycle::Cycle;
use super::physics::Physics;
use super::shape::{Shape, bounds};
use crate::base::geom::{Cell, Coord};
use crate::format::STRIP_HEIGHT;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// `y` and a digit stand for 4 to this many empty columns.
const LONGEST_GAP: Coord = 39;
/// An object whose drawing is longer is *oversized*, and its code tells only its kind.
const LONGEST_DRAWING: usize = 1280;

pub fn apgcode(phases: &[Vec<Cell>], cycle: Cycle, physics: &Physics) -> String {
    let kind = match cycle {
        _ if cycle.moves() => format!("q{}", cycle.period),
        Cycle { period: 1, .. } => format!("s{}", phases.first().map_or(0, Vec::len)),
        Cycle { period, .. } => format!("p{period}"),
    };
    canonical(phases, physics).map_or(format!("ov_{kind}"), |drawing| format!("x{kind}_{drawing}"))
}

/// The letter and the number that a code begins with: `q` and `4` for the glider.
pub fn prefix_of(code: &str) -> Option<(&str, &str)> {
    code.trim_start_matches("ov_").trim_start_matches('x').split('_').next()?.split_at_checked(1)
}

/// Of the drawings of every phase in every orientation, the shortest and then the first in order.
///
/// The pattern that is read back from the code must behave as this one does. So only orientations that the
/// rule cannot tell apart are used, and where the background flashes, only the phases of even generations.
pub fn canonical(phases: &[Vec<Cell>], physics: &Physics) -> Option<String> {
    let may_fit = |cells: &&Vec<Cell>| {
        let (area, longest) = (bounds(cells), LONGEST_DRAWING as Coord);
        cells.len() as Coord <= longest * STRIP_HEIGHT
            && area.width.max(area.height) <= longest * LONGEST_GAP
    };
    let symmetries = physics.symmetries();
    let phases = phases.iter().skip(physics.phase as usize).step_by(physics.beat as usize);
    let drawings = phases.filter(may_fit).flat_map(|cells| {
        symmetries.iter().map(|symmetry| drawing(&Shape::of(&symmetry.cells(cells)).0))
    });
    drawings
        .filter(|drawing| drawing.len() <= LONGEST_DRAWING)
        .min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// Wechsler's format: strips of five rows with `z` between them, and one digit for each column.
fn drawing(shape: &Shape) -> String {
    let mut columns: BTreeMap<(Coord, Coord), usize> = BTreeMap::new();
    for cell in shape.cells() {
        *columns.entry((cell.y / STRIP_HEIGHT, cell.x)).or_default() |=
            1 << (cell.y % STRIP_HEIGHT);
    }
    let (mut text, mut last_strip, mut next_x) = (String::new(), 0, 0);
    for ((strip, x), bits) in columns {
        if strip > last_strip {
            text += &"z".repeat((strip - last_strip) as usize);
            (last_strip, next_x) = (strip, 0);
        }
        text += &"yz".repeat(((x - next_x) / LONGEST_GAP) as usize);
        match ((x - next_x) % LONGEST_GAP) as usize {
            gap @ 0..4 => text += ["", "0", "w", "x"][gap],
            gap => text.extend(['y', DIGITS[gap - 4].into()]),
        }
        text.push(DIGITS[bits].into());
        next_x = x + 1;
    }
    text
}
