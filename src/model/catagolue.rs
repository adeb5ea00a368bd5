//! Soups as Catagolue makes them: the SHA-256 of a soup's id, laid out with some symmetry.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::pattern::{Pattern, Turn};
use super::rule::Rule;
use super::symmetry::Symmetry;
use crate::base::geom::{Cell, Coord};
use crate::base::text::excerpt;

const NAMES: [&str; 20] = [
    "C1", "8x32", "4x64", "2x128", "1x256", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1",
    "D2_+2", "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
];

/// A soup's symmetry or shape, by Catagolue's name for it. In a name such as `C2_4` or `D4_+1`, the
/// last digit is how many cells meet at the centre of symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry(&'static str);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("there is no symmetry '{0}': it must be one of {names}", names = NAMES.join(", "))]
pub struct UnknownSymmetry(String);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the rule {0} does not have the symmetry {1}, so a soup would lose it at once")]
pub struct LacksSymmetry(String, SoupSymmetry);

impl Default for SoupSymmetry {
    fn default() -> Self {
        Self(NAMES[0])
    }
}

impl FromStr for SoupSymmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let known = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(text.trim()));
        known.map(Self).ok_or_else(|| UnknownSymmetry(excerpt(text)))
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

type Spot = (Coord, Coord);

/// `cells`, and their images too.
fn with_images(mut cells: Vec<Spot>, image: impl Fn(Spot) -> Spot) -> Vec<Spot> {
    (0..cells.len()).for_each(|index| cells.push(image(cells[index])));
    cells
}

impl SoupSymmetry {
    /// The soup with this `id`. If the rule tells left from right, the soup lies as the search program
    /// apgsearch runs it. Otherwise it is the mirror image of that, which is how Catagolue's pages show it.
    pub fn soup_under(self, id: &str, rule: &Rule) -> Pattern {
        let soup = self.soup(id);
        if Symmetry::of_squares(Turn::Mirror).keeps(rule) {
            soup
        } else {
            soup.turned(Turn::Mirror)
        }
    }

    pub fn check(self, rule: &Rule) -> Result<(), LacksSymmetry> {
        use Turn::{Clockwise, Flip, Mirror};
        // Each entry of `needed` is a sequence of turns that leaves the soup unchanged, so the rule
        // must be unchanged by it too.
        let diagonal: &[Turn] = if Symmetry::of_squares(Mirror).keeps(rule) {
            &[Clockwise, Mirror]
        } else {
            &[Clockwise, Flip]
        };
        let needed: &[&[Turn]] = match self.0.get(..4).unwrap_or_default() {
            "C2_1" | "C2_2" | "C2_4" => &[&[Mirror, Flip]],
            "C4_1" | "C4_4" => &[&[Clockwise]],
            "D2_+" => &[&[Flip]],
            "D2_x" => &[diagonal],
            "D4_+" => &[&[Mirror], &[Flip]],
            "D4_x" => &[diagonal, &[Mirror, Flip]],
            "D8_1" | "D8_4" => &[&[Clockwise], &[Flip]],
            _ => &[],
        };
        let keeps = |turns: &&[Turn]| {
            turns
                .iter()
                .map(|&it| Symmetry::of_squares(it))
                .fold(Symmetry::IDENTITY, Symmetry::then)
                .keeps(rule)
        };
        if needed.iter().all(keeps) { Ok(()) } else { Err(LacksSymmetry(rule.short_name(), self)) }
    }

    fn soup(self, id: &str) -> Pattern {
        let Self(name) = self;
        let width = name
            .split_once('x')
            .filter(|_| name.starts_with(char::is_numeric))
            .and_then(|it| it.1.parse().ok());
        let (width, digest): (Coord, _) = (width.unwrap_or(16), Sha256::digest(id));
        let bits = (0..256).filter(|&bit| digest[bit as usize / 8] << (bit % 8) & 0x80 != 0);
        let cells: Vec<Spot> = bits.map(|bit| (bit % width, bit / width)).collect();

        // The mirrors map x to `m - x`, and y to `p - y`.
        let (m, p) = (-Coord::from(!name.ends_with('1')), -Coord::from(name.ends_with('4')));
        let transposed = |(x, y): Spot| (y, x);
        let half = |is_in: fn(&Spot) -> bool| {
            with_images(cells.iter().copied().filter(is_in).collect(), transposed)
        };
        let half_turned = |cells| with_images(cells, |(x, y)| (m - x, p - y));
        let mirrored = |cells| with_images(cells, |(x, y)| (x, p - y));
        let cells = match name {
            "D2_+1" | "D2_+2" => with_images(cells, |(x, y)| (x, m - y)),
            "D2_x" => half(|(x, y)| x >= y),
            // The soups of one searching program, whose ids have this prefix, lie the other way.
            "C2_2" if !id.starts_with("l_") => {
                half_turned(cells.into_iter().map(transposed).collect())
            }
            "C2_1" | "C2_2" | "C2_4" => half_turned(cells),
            "C4_1" | "C4_4" => half_turned(with_images(cells, |(x, y)| (y, p - x))),
            "D4_+1" | "D4_+2" | "D4_+4" => half_turned(mirrored(cells)),
            "D8_1" | "D8_4" => half_turned(mirrored(half(|(x, y)| x >= y))),
            "D4_x1" | "D4_x4" => {
                let other = half(|(x, y)| x <= y).into_iter().map(|(x, y)| (x, p - y));
                half_turned(other.chain(half(|(x, y)| x >= y)).collect())
            }
            _ => cells,
        };
        cells.into_iter().map(|(x, y)| Cell::new(x, y)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sums are from lifelib 2.5.6's `hashsoup`, whose soups are these mirrored left to right.
    #[test]
    fn soups_are_lifelibs() {
        let weighed = |name| {
            let soup = SoupSymmetry(name).soup("test0");
            let outside = soup.bounds().unwrap().corner() - Cell::new(1, 1);
            soup.moved(-outside).cells().iter().map(|cell| cell.x * cell.x * cell.y).sum::<Coord>()
        };
        let sums = [
            108461, 229323, 476839, 1010291, 2655274, 1833408, 1941832, 2056659, 2611872, 2949144,
            395296, 415470, 110770, 2599424, 2830624, 2987160, 2685344, 3038574, 2866304, 3292608,
        ];
        assert_eq!(NAMES.map(weighed), sums);
    }

    #[test]
    fn a_soup_keeps_each_symmetry_that_its_rule_is_allowed() {
        let hexagonal: Rule = "B2/S34H".parse().unwrap();
        let allowed = NAMES.into_iter().filter(|name| SoupSymmetry(name).check(&hexagonal).is_ok());
        assert_eq!(
            Vec::from_iter(allowed.skip(5)),
            ["C2_1", "C2_2", "C2_4", "D2_x", "D4_x1", "D4_x4"]
        );
        let [life, hexagons] =
            [Rule::LIFE, hexagonal].map(|rule| SoupSymmetry::default().soup_under("a", &rule));
        assert_eq!(life.turned(Turn::Mirror), hexagons);
    }
}
