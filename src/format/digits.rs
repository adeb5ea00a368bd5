//! Grids of digits. In lifecv's INIT, a cell starts alive with chance digit/8, the grid is the
//! torus, and a line of dashes ends it. A grid of only 0s and 1s, with no such line, is a picture.

use std::io::{self, Write};

use super::draft::{Draft, origin_of, write_notes};
use super::text::{Line, Lines, body_lines, is_blank};
use super::write::{drawn_area, write_rows};
use super::{Document, ReadError};
use crate::chance::WHOLE;
use crate::geom::{Cell, Size};
use crate::pattern::{Builder, Pattern};
use crate::rng::{Purpose, Seed, below};
use crate::words::excerpt;
use crate::world::{MAX_BOARD_SIDE, Topology};

const CERTAIN: u8 = 8;

/// What a spreadsheet puts between its fields.
fn separator_in(text: &str) -> Option<char> {
    [';', '\t', ',', '|'].into_iter().find(|&separator| text.contains(separator))
}

pub fn read<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let rows = body_lines(lines).filter(|(line, _)| !line.text.is_empty());
    let is_dash = |line: &Line| line.text.starts_with(['-', '\u{2013}', '\u{2014}']);
    let mut is_init = false;
    let mut grid: Vec<(Line, Vec<u8>)> = Vec::new();
    let (mut dashes, mut ended) = (0, false);
    for (line, is_row) in rows {
        if is_dash(&line) && !ended {
            // Dashes above the grid only underline a title. One after each row does not end it.
            (is_init, dashes) = (!grid.is_empty(), dashes + usize::from(!grid.is_empty()));
            ended = dashes < grid.len();
        } else if !is_row || ended {
            draft.comment(line);
        } else {
            grid.push((line, digits_of(line)?));
        }
    }
    let is_spreadsheet = grid.iter().any(|(line, _)| separator_in(line.text).is_some());
    is_init |= grid.iter().flat_map(|(_, digits)| digits).any(|&digit| digit > 1);
    if is_spreadsheet
        && let Some((line, _)) = grid
            .iter()
            .find(|(_, digits)| digits.iter().any(|&digit| digit > 1 && digit != CERTAIN))
    {
        return Err(line.error("a spreadsheet's cells must be 0, 1 or empty"));
    }
    let width = grid.first().map_or(0, |(_, digits)| digits.len());
    if !is_spreadsheet
        && let Some((line, digits)) = grid.iter().find(|(_, digits)| digits.len() != width)
    {
        return Err(line.error(format!(
            "this row has {} digits and the first has {width}: all must be of equal length",
            digits.len()
        )));
    }
    let width = grid.iter().map(|(_, digits)| digits.len()).max().unwrap_or(0);
    if is_init {
        if width.max(grid.len()) > MAX_BOARD_SIDE as usize {
            return Err(ReadError::File(format!(
                "the grid is {width}x{}, past the limit of 65536x65536",
                grid.len()
            )));
        }
        draft.topology = Topology::Torus(Size::new(width as u32, grid.len() as u32));
    }
    let mut cells = Builder::default();
    for (y, (_, digits)) in (0..).zip(&grid) {
        let mut stream = draft.options.seed.branch(Purpose::InitRow, y).stream();
        for (x, &digit) in (0..).zip(digits).filter(|&(_, &digit)| digit > 0) {
            if !is_init || below(CERTAIN.into(), &mut stream) < digit.into() {
                cells.add(Cell::new(x, y.into()));
            }
        }
    }
    Ok(cells.finish().moved(-origin_of(draft.topology)))
}

fn digits_of(line: Line) -> Result<Vec<u8>, ReadError> {
    let digit = |character: char| match character {
        '0'..='8' => Ok(character as u8 - b'0'),
        _ => Err(line.stray(character, "a row holds only the digits 0 to 8")),
    };
    let Some(separator) = separator_in(line.raw.trim_end_matches(is_blank))
        .or(separator_in(line.raw).filter(|_| line.text.len() < 2))
    else {
        return line.text.chars().filter(|&c| !is_blank(c) && c != '"').map(digit).collect();
    };
    // Tabs at the start of a line are empty fields, not indentation.
    let fields = if separator == '\t' { line.raw } else { line.text }.split(separator);
    let field_digit = |field: &str| {
        let field = field.trim_matches(|c| is_blank(c) || c == '"' || c == '\'');
        match field.to_ascii_lowercase().replace(',', ".").as_str() {
            "" | "false" => Ok(0),
            "true" => Ok(1),
            number => number
                .parse::<f64>()
                .ok()
                .and_then(|value| (0..=CERTAIN).find(|&digit| f64::from(digit) == value))
                .ok_or_else(|| line.error(format!("'{}' is not 0 or 1", excerpt(field)))),
        }
    };
    fields.map(field_digit).collect()
}

pub fn write_init(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let world = &document.world;
    let area = drawn_area(world);
    write_notes(&document.notes, ["# Name:", "# Author:", "#"], out)?;
    write_rows(&world.cells, area, *b"08", out)?;
    writeln!(out, "-")
}

/// Writes an INIT grid in which each digit takes exactly its share, at random places.
pub fn generate_init(
    size: Size,
    shares: &[(u8, u16)],
    seed: Seed,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Rounding the running total, and not each share, keeps the sum from passing the whole.
    let (mut share_so_far, mut cells_so_far) = (0, 0);
    let mut left_to_place: Vec<(u8, u64)> = Vec::new();
    for &(digit, share) in shares {
        share_so_far += u64::from(share);
        let cells = (size.count() * share_so_far + u64::from(WHOLE) / 2) / u64::from(WHOLE);
        left_to_place.push((digit, cells - std::mem::replace(&mut cells_so_far, cells)));
    }
    let (mut stream, mut unwritten) = (seed.branch(Purpose::InitGrid, 0).stream(), size.count());
    let mut row = vec![b'\n'; size.width as usize + 1];
    for _ in 0..size.height {
        for character in &mut row[..size.width as usize] {
            let mut ticket = below(unwritten, &mut stream);
            (*character, unwritten) = (b'0', unwritten - 1);
            for (digit, left) in &mut left_to_place {
                if ticket < *left {
                    (*character, *left) = (b'0' + *digit, *left - 1);
                    break;
                }
                ticket -= *left;
            }
        }
        out.write_all(&row)?;
    }
    writeln!(out, "-")
}
