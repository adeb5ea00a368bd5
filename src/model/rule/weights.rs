//! The neighbourhood of a range rule, as a weight for each offset from the middle cell.

use super::Neighbourhood;
use super::range_fault::RangeFault;
use crate::base::text::excerpt;

const LONGEST_GAUSSIAN: i32 = 50;

/// Offsets that all have one weight. Its edges are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
    pub weight: i32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Weights {
    /// What follows the `N` in a rule, such as `M` or `@BECC2D`.
    pub name: String,
    /// These do not overlap, and together they cover every offset that counts, including the middle cell.
    pub rectangles: Vec<Rectangle>,
    /// What a neighbour in each state is worth. The states after these are worth nothing.
    pub of_states: Vec<u8>,
    /// Whether the cells are drawn as squares or as hexagons.
    pub grid: Neighbourhood,
}

impl Weights {
    /// `name` is in capitals.
    pub fn read(name: &str, range: i32, states: u16) -> Result<Self, RangeFault> {
        let fault = |cause| RangeFault::Shape(excerpt(&format!("N{name}")), cause);
        let is_listed = name.starts_with(['@', 'W']);
        if name == "L" || (is_listed && name.ends_with('L')) {
            return Err(RangeFault::Triangular);
        }
        let is_hexagonal = ["H", "A", "3"].contains(&name) || (is_listed && name.ends_with('H'));
        let grid = if is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
        let mut of_states = vec![0, 1];
        let rectangles = if is_listed {
            let digits = name[1..].strip_suffix('H').unwrap_or(&name[1..]);
            let (digits, worths) =
                digits.split_once(',').map_or((digits, None), |(a, b)| (a, Some(b)));
            if let Some(worths) = worths {
                of_states = hex_digits(worths)
                    .filter(|it| it.len() == usize::from(states) && name.starts_with('W'))
                    .ok_or(fault("after NW's comma comes one hexadecimal digit for each state"))?;
            }
            let side = 2 * range + 1;
            let listed = match name.starts_with('@') {
                true => listed_bits(digits, side)
                    .ok_or(fault("N@ takes a bit for each neighbour, in hexadecimal")),
                false => listed_weights(digits, side)
                    .ok_or(fault("NW takes one or two hexadecimal digits for each cell")),
            }?;
            rectangles_of(range, |x, y| listed[((y + range) * side + x + range) as usize])
        } else if name == "G" && range > LONGEST_GAUSSIAN {
            return Err(fault("its range is at most 50"));
        } else {
            let weight = named_shape(name).ok_or(fault(
                "the neighbourhood is N and one of M N C 2 B D + X * # H A 3 G @ W",
            ))?;
            rectangles_of(range, |x, y| weight(x, y, range))
        };
        Ok(Self { name: name.into(), rectangles, of_states, grid })
    }

    pub fn is_square(&self) -> bool {
        self.name == "M"
    }

    /// Whether the rule lists the middle cell's weight itself. Its `M` field, which says whether a
    /// cell counts itself, is then ignored.
    pub fn weighs_middle(&self) -> bool {
        self.name.starts_with('W')
    }

    /// Each offset that counts, with its weight.
    pub fn offsets(&self) -> impl Iterator<Item = (i32, i32, i32)> {
        self.rectangles.iter().flat_map(|it| {
            (it.top..=it.bottom)
                .flat_map(move |y| (it.left..=it.right).map(move |x| (x, y, it.weight)))
        })
    }

    pub fn of_state(&self, state: u8) -> i32 {
        self.of_states.get(usize::from(state)).map_or(0, |&worth| worth.into())
    }

    /// The sum of the weights that `is_counted` picks.
    pub fn sum(&self, is_counted: fn(i32) -> bool) -> i32 {
        let counted = self.rectangles.iter().filter(|it| is_counted(it.weight));
        counted.map(|it| (it.right - it.left + 1) * (it.bottom - it.top + 1) * it.weight).sum()
    }
}

/// For a neighbourhood's letter, the function from `x`, `y` and the range to the weight at that offset.
fn named_shape(name: &str) -> Option<fn(i32, i32, i32) -> i32> {
    Some(match name {
        "M" => |_, _, _| 1,
        "N" => |x, y, range| (x.abs() + y.abs() <= range).into(),
        "C" => |x, y, range| (x * x + y * y <= range * range + range).into(),
        "2" => |x, y, range| (x * x + y * y <= range * range).into(),
        "B" => |x, y, _| ((x + y) % 2 != 0 || (x, y) == (0, 0)).into(),
        "D" => |x, y, _| ((x + y) % 2 == 0).into(),
        "+" => |x, y, _| (x == 0 || y == 0).into(),
        "X" => |x, y, _| (x.abs() == y.abs()).into(),
        "*" => |x, y, _| (x == 0 || y == 0 || x.abs() == y.abs()).into(),
        "#" => |x, y, _| (x.abs() == 1 || y.abs() == 1 || (x, y) == (0, 0)).into(),
        "H" => |x, y, range| ((x - y).abs() <= range).into(),
        "A" => |x, y, _| (x == 0 || y == 0 || x == y).into(),
        "3" => |x, y, _| ((x == 0 && y < 0) || (y == 0 && x <= 0) || (x == y && x > 0)).into(),
        // The Gaussian's middle cell has 1 added, because a rule that does not count the middle
        // (`M0`) takes 1 off.
        "G" => |x, y, range| {
            (range + 1 - x.abs()) * (range + 1 - y.abs()) + i32::from((x, y) == (0, 0))
        },
        _ => return None,
    })
}

pub fn hex_digits(text: &str) -> Option<Vec<u8>> {
    text.chars().map(|c| Some(c.to_digit(16)? as u8)).collect()
}

/// One bit for each cell of the square in reading order, but for the middle, which always counts.
fn listed_bits(text: &str, side: i32) -> Option<Vec<i32>> {
    let digits = hex_digits(text).filter(|it| 4 * it.len() + 1 == (side * side) as usize)?;
    let mut bits: Vec<_> =
        digits.iter().flat_map(|it| [3, 2, 1, 0].map(|bit| i32::from(it >> bit & 1))).collect();
    bits.insert(bits.len() / 2, 1);
    Some(bits)
}

/// One digit or two for each cell of the square. The top bit of each number is its sign.
fn listed_weights(text: &str, side: i32) -> Option<Vec<i32>> {
    let digits = hex_digits(text)?;
    let each = [1, 2].into_iter().find(|each| each * (side * side) as usize == digits.len())?;
    let sign = 1 << (4 * each - 1);
    let numbers = digits
        .chunks(each)
        .map(|it| it.iter().fold(0, |number, &digit| number << 4 | i32::from(digit)));
    Some(numbers.map(|number| if number & sign == 0 { number } else { sign - number }).collect())
}

/// Finds each row's runs of one weight, and joins each to an equal run just above it.
fn rectangles_of(range: i32, weight_at: impl Fn(i32, i32) -> i32) -> Vec<Rectangle> {
    let mut rectangles: Vec<Rectangle> = Vec::new();
    let mut latest = rustc_hash::FxHashMap::<_, usize>::default();
    for y in -range..=range {
        let row: Vec<_> = (-range..=range).map(|x| (x, weight_at(x, y))).collect();
        for run in row.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != 0) {
            let key @ (left, right, weight) = (run[0].0, run[run.len() - 1].0, run[0].1);
            match latest.get(&key).map(|&index| &mut rectangles[index]) {
                Some(above) if above.bottom == y - 1 => above.bottom = y,
                _ => {
                    latest.insert(key, rectangles.len());
                    rectangles.push(Rectangle { left, right, top: y, bottom: y, weight });
                }
            }
        }
    }
    rectangles
}
