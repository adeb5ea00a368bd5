//! Reads an apgcode, such as `xq4_153`: an object's kind, and its drawing in Wechsler's format.

use crate::base::geom::{Cell, Coord};
use crate::base::text::excerpt;
use crate::format::read::draft::Draft;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::text::Lines;
use crate::model::pattern::Pattern;

/// The rows in each strip of a drawing.
pub const STRIP_HEIGHT: Coord = 5;

/// Whether `text` is one word that begins as Catagolue's codes do, even those with no drawing.
pub fn is_apgcode(text: &str) -> bool {
    let rest = ["xs", "xp", "xq", "yl", "ov_s", "ov_p", "ov_q"]
        .into_iter()
        .find_map(|kind| text.strip_prefix(kind));
    let is_word = |rest: &&str| !rest.contains(|c: char| c.is_whitespace() || "./\\".contains(c));
    rest.filter(is_word)
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()) && text.contains('_'))
}

pub fn read<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let mut population = None;
    for line in lines.filter(|line| !line.text.is_empty()) {
        if !is_apgcode(line.text) {
            draft.aside(line)?;
            continue;
        }
        let bad = |why| line.error(Cause::Apgcode(excerpt(line.text), why));
        let (kind, drawing) = line
            .text
            .strip_prefix('x')
            .and_then(|code| code.split_once('_'))
            .ok_or(bad("it has no drawing in it"))?;
        let number: u128 = kind[1..].parse().map_err(|_| bad("a number must come before the _"))?;
        if population.is_some() {
            return Err(bad("it is the second here, and only one can be read"));
        }
        let (mut at, mut count) = (Cell::default(), 0);
        let mut digits = drawing
            .chars()
            .map(|c| c.to_digit(36).filter(|_| !c.is_ascii_uppercase()).map(Coord::from));
        while let Some(digit) = digits.next() {
            let stray =
                || bad("after the _ come only digits and small letters, and one more after each y");
            // `w` and `x` skip two and three columns, `y` and the next digit skip four or more, and
            // `z` ends a strip. Any other digit is one column of five cells.
            at.x += match digit.ok_or_else(stray)? {
                gap @ (32 | 33) => gap - 30,
                34 => 4 + digits.next().flatten().ok_or_else(stray)?,
                35 => {
                    at.y += STRIP_HEIGHT;
                    -at.x
                }
                bits => {
                    for y in (0..STRIP_HEIGHT).filter(|y| bits >> y & 1 == 1) {
                        draft.add_run(at + Cell::new(0, y), 1)?;
                        count += 1;
                    }
                    1
                }
            };
        }
        if (kind.starts_with('s') && count != number) || (count == 0 && number > 0) {
            return Err(bad("its drawing does not have the cells that it says"));
        }
        population = Some(count);
    }
    Ok(draft.take_cells()?)
}
