//! Patterns drawn with one character for each cell: plaintext; Life 1.05, which is plaintext in
//! blocks that `#P x y` lines place; and David Bell's dblife, in which `3O` stands for `OOO`.

use std::io::{self, Write};

use super::rows::write_rows;
use crate::base::geom::{Area, Cell, Coord};
use crate::base::text::excerpt;
use crate::format::Document;
use crate::format::read::body::begins_with_signs;
use crate::format::read::draft::Draft;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::tag::Tag;
use crate::format::read::text::{Line, Lines, begins_with_number, coordinate, is_blank, pair};
use crate::format::read::warning::Doubt;
use crate::model::pattern::Pattern;

const DEAD: char = '.';
const LIVE: [char; 5] = ['O', 'o', '*', 'X', 'x'];

pub fn is_sign(c: char) -> bool {
    c == DEAD || LIVE.contains(&c)
}

/// Whether this is a row such as `2.3O`.
pub fn has_counts(row: Line) -> bool {
    row.text.chars().all(|c| c.is_ascii_digit() || is_sign(c))
        && row.text.contains(|c: char| c.is_ascii_digit())
        && row.text.contains(['O', 'o', '*'])
        && row.text.ends_with(is_sign)
}

/// What the blanks, the digits and the empty lines in a drawing mean. Only the whole drawing can tell.
struct Habits {
    /// There are no dots, so a blank is a dead cell.
    blanks_are_dead: bool,
    /// There is a blank between every two cells.
    is_spaced: bool,
    empty_lines_are_rows: bool,
    digits_are_counts: bool,
}

impl Habits {
    fn of<'a>(rows: impl Lines<'a>, has_blocks: bool) -> Self {
        let is_spaced = |row: Line| row.text.split(is_blank).all(|word| word.len() <= 1);
        let numbers = rows.clone().map(|row| row.number);
        let never_touch = numbers.clone().zip(numbers.skip(1)).all(|(row, next)| next > row + 1);
        // Someone who pads rows with dots would draw an empty row in dots too. So if there is an
        // empty line after every row, those lines came from pasting and are not rows.
        let is_double_spaced = never_touch && rows.clone().any(|row| row.text.ends_with(DEAD));
        Self {
            blanks_are_dead: !rows.clone().any(|row| row.text.contains(DEAD)),
            is_spaced: rows.clone().all(is_spaced),
            empty_lines_are_rows: !has_blocks && !is_double_spaced,
            digits_are_counts: is_counted(rows),
        }
    }
}

/// Whether the digits in a drawing are dblife's repeat counts. If only one row has any, and the
/// picture is otherwise drawn out in full, that row is taken to be damaged instead.
fn is_counted<'a>(rows: impl Lines<'a>) -> bool {
    let mut counted = rows.clone().filter(|&row| has_counts(row));
    let Some(first) = counted.next() else { return false };
    let is_rectangle =
        rows.clone().count() > 1 && rows.clone().all(|row| row.text.len() == first.text.len());
    counted.next().is_some() || !(is_rectangle || rows.clone().any(|row| row.text.contains("....")))
}

pub fn read<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let may_count = lines.clone().any(has_counts);
    let is_drawn = |c: char| is_sign(c) || c == '#' || (may_count && c.is_ascii_digit());
    let body = draft.body(lines.clone(), |line| begins_with_signs(line, is_drawn));
    let rows = body.lines(lines.clone()).filter(|(line, is_row)| *is_row && !line.text.is_empty());
    let has_blocks = lines.clone().any(|line| block_position(line).is_some());
    let habits = Habits::of(rows.map(|(line, _)| line), has_blocks);
    doubt_hashes(lines.clone(), draft)?;
    let mut start = Cell::default();
    for (line, is_row) in body.lines(lines) {
        if let Some(position) = block_position(line) {
            start = position.map_err(|cause| line.error(cause))?;
        } else if let Some(moves) = line.moves() {
            start = moved(start, moves).map_err(|cause| line.error(cause))?;
        } else if !is_row {
            draft.aside(line)?;
        } else if !line.text.is_empty() || habits.empty_lines_are_rows {
            read_row(line, start, &habits, draft)?;
            start.y += 1;
        }
    }
    Ok(draft.take_cells()?)
}

/// The place that a `#P x y` line gives. A bare `#P` is the origin, and `#P30 gun` a remark.
fn block_position(line: Line) -> Option<Result<Cell, Cause>> {
    let after = line.text.strip_prefix("#P")?;
    let place = after.trim_matches(is_blank);
    if place.is_empty() {
        return Some(Ok(Cell::default()));
    }
    let is_remark = if after.starts_with(is_blank) {
        !place.split(is_blank).any(begins_with_number)
    } else {
        !begins_with_number(place) || place.contains(char::is_alphabetic)
    };
    (!is_remark).then(|| pair(place))
}

/// Applies a dblife move such as `5k11h`. The letters are the cursor keys of the editor vi, each
/// after an optional count.
fn moved(mut at: Cell, moves: &str) -> Result<Cell, Cause> {
    for step in moves.split_inclusive(char::is_alphabetic) {
        let (count, key) = step.split_at(step.len() - 1);
        let count = if count.is_empty() { 1 } else { coordinate(count)? };
        match key {
            "h" => at.x -= count,
            "j" => at.y += count,
            "k" => at.y -= count,
            "l" => at.x += count,
            _ => return Err(Cause::CountWithoutCell),
        }
        if !Area::PLANE.contains(at) {
            return Err(Cause::PastLimit(excerpt(moves)));
        }
    }
    Ok(at)
}

/// Checks the doubtful lines of a drawing whose live cells are `#`. A line such as `####` next to a
/// comment may be just a frame round it, and one such as `#QQ` next to a row may be a damaged row.
fn doubt_hashes<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<(), ReadError> {
    let lines = lines.take_while(|line| line.hashes_live).filter(|line| !line.text.is_empty());
    let is_remark = |line: Line| line.text.starts_with('#') && line.is_remark();
    let is_word = |line: Line| {
        is_remark(line)
            && !line.text.contains(is_blank)
            && matches!(Tag::of(line), Tag::Untagged)
            && block_position(line).is_none()
    };
    for (above, below) in lines.clone().zip(lines.skip(1)) {
        if above.could_be_row() && is_word(below) {
            let stray = below.text.chars().find(|&c| c != '#' && c != DEAD).unwrap_or('#');
            return Err(below.stray(stray, HASH_SIGNS));
        }
        if is_word(above) && below.could_be_row() {
            draft.doubt_comment(above);
        }
        for (row, beside) in [(above, below), (below, above)] {
            if row.text.chars().all(|c| c == '#') && is_remark(beside) {
                draft.warn(row.number, Doubt::TakenForCells(excerpt(row.text)));
            }
        }
    }
    Ok(())
}

const SIGNS: &str = "a row has . for a dead cell and O for a live one";
const HASH_SIGNS: &str = "a row has . for a dead cell and # for a live one";

fn read_row(line: Line, start: Cell, habits: &Habits, draft: &mut Draft) -> Result<(), ReadError> {
    let (live, expected) =
        if line.hashes_live { (&['#'][..], HASH_SIGNS) } else { (&LIVE[..], SIGNS) };
    let indent = line.raw.chars().take_while(|&c| is_blank(c) || c == '>').count();
    let mut at = start + Cell::new(if habits.blanks_are_dead { indent as i128 } else { 0 }, 0);
    let mut count: Coord = 0;
    for character in line.text.chars() {
        let length = count.max(1);
        if at.x + length > Area::PLANE.width {
            return Err(line.error(Cause::PastLimit("a run".into())));
        }
        match character {
            '0'..='9' if habits.digits_are_counts && (count > 0 || character != '0') => {
                count = count * 10 + Coord::from(character as u8 - b'0');
                continue;
            }
            DEAD => {}
            _ if live.contains(&character) => draft.add_run(at, length)?,
            ' ' | '\u{a0}' if habits.blanks_are_dead && count == 0 => {}
            _ if is_blank(character) && habits.is_spaced && !habits.blanks_are_dead => continue,
            _ => return Err(line.stray(character, expected)),
        }
        at.x += length;
        count = 0;
    }
    if count > 0 { Err(line.error(Cause::CountWithoutCell)) } else { Ok(()) }
}

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let cells = &document.world.cells;
    document.notes.write(["!Name:", "!Author:", "!"], out)?;
    write_rows(cells, cells.bounds().unwrap_or(Area::new(Cell::default(), 1, 1)), *b".O", out)
}
