//! Grids of digits. In lifecv's INIT format, each digit is a cell that starts alive with chance
//! digit/8, the grid's size is the size of the torus, and a line of dashes ends the grid. A grid of
//! only 0s and 1s with no such line is read as a plain picture, in which 1 is alive.

use std::io::{self, Write};

use super::rows::{drawn_area, write_rows};
use crate::base::geom::{Cell, Size};
use crate::base::rng::{Purpose, Seed, below};
use crate::base::text::excerpt;
use crate::format::Document;
use crate::format::read::body::begins_with_signs;
use crate::format::read::draft::Draft;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::text::{Line, Lines, is_blank};
use crate::format::read::warning::Doubt;
use crate::model::chance::WHOLE;
use crate::model::pattern::Pattern;
use crate::model::topology::{MAX_BOARD_SIDE, Topology};

const CERTAIN: u8 = 8;

struct Row<'a> {
    line: Line<'a>,
    digits: Vec<u8>,
    is_from_spreadsheet: bool,
}

struct Grid<'a> {
    rows: Vec<Row<'a>>,
    /// Whether a line of dashes followed a row.
    has_end_mark: bool,
}

pub fn read<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let grid = Grid::gather(lines, draft)?;
    grid.check_rows()?;
    if let Some(row) = grid.rows.iter().find(|row| row.has_comma_both_ways()) {
        draft.warn(row.line.number, Doubt::DecimalComma);
    }
    let is_init = grid.has_end_mark || grid.rows.iter().any(|row| row.has(|digit| digit > 1));
    if is_init {
        draft.topology = Topology::Torus(grid.size()?);
    }
    for (y, row) in (0..).zip(&grid.rows) {
        let mut stream = draft.options.seed.branch(Purpose::InitRow, y).stream();
        for (x, &digit) in (0..).zip(&row.digits).filter(|&(_, &digit)| digit > 0) {
            if !is_init || below(CERTAIN.into(), &mut stream) < digit.into() {
                draft.add_run(Cell::new(x, y.into()), 1)?;
            }
        }
    }
    Ok(draft.take_cells()?.moved(-draft.topology.middle()))
}

impl<'a> Grid<'a> {
    fn gather(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Self, ReadError> {
        let mut rows = Vec::new();
        let mut dashed_lines = 0;
        let mut ended = false;
        let is_sign = |c: char| c.is_ascii_digit() || ",;|\"".contains(c);
        let body = draft.body(lines.clone(), |line| begins_with_signs(line, is_sign));
        for (line, is_row) in body.lines(lines).filter(|(line, _)| !line.text.is_empty()) {
            if !ended && line.text.starts_with(['-', '\u{2013}', '\u{2014}']) {
                // Dashes above the grid only underline a title. Dashes after every row are ruled
                // lines, and do not end the grid.
                dashed_lines += usize::from(!rows.is_empty());
                ended = dashed_lines < rows.len();
            } else if is_row && !ended {
                let row = Row::read(line)?;
                draft.budget.spend(2 * size_of::<Row>() + row.digits.capacity())?;
                rows.push(row);
            } else {
                draft.comment(line);
            }
        }
        Ok(Self { rows, has_end_mark: dashed_lines > 0 })
    }

    /// Checks that the rows are of equal length. A spreadsheet's may differ, as it can leave off
    /// empty fields, but it must not hold the digits 2 to 7, which would be chances.
    fn check_rows(&self) -> Result<(), ReadError> {
        let is_spreadsheet = self.rows.iter().any(|row| row.is_from_spreadsheet);
        for row in &self.rows {
            let (found, first) = (row.digits.len(), self.rows[0].digits.len());
            if is_spreadsheet && row.has(|digit| (2..CERTAIN).contains(&digit)) {
                return Err(row.line.error(Cause::ChanceInSpreadsheet));
            }
            if !is_spreadsheet && found != first {
                return Err(row.line.error(Cause::RaggedRow { found, first }));
            }
        }
        Ok(())
    }

    fn size(&self) -> Result<Size, Cause> {
        let width = self.rows.iter().map(|row| row.digits.len()).max().unwrap_or(0);
        let height = self.rows.len();
        if width.max(height) > MAX_BOARD_SIDE as usize {
            return Err(Cause::GridTooLarge(width, height));
        }
        Ok(Size::new(width as u32, height as u32))
    }
}

impl<'a> Row<'a> {
    fn read(line: Line<'a>) -> Result<Self, ReadError> {
        let separator = separator_of(line);
        let digits = match separator {
            Some(separator) => fields(line, separator),
            None => line.text.chars().filter(|&c| !is_blank(c) && c != '"').map(digit).collect(),
        };
        let digits = digits.map_err(|cause| line.error(cause))?;
        Ok(Self { line, digits, is_from_spreadsheet: separator.is_some() })
    }

    /// Whether commas stand both between the fields and inside them.
    fn has_comma_both_ways(&self) -> bool {
        separator_of(self.line) == Some(b',')
            && self.line.text.matches(',').count() >= self.digits.len()
    }

    fn has(&self, is_such: impl Fn(u8) -> bool) -> bool {
        self.digits.iter().copied().any(is_such)
    }
}

fn digit(character: char) -> Result<u8, Cause> {
    match character {
        '0'..='8' => Ok(character as u8 - b'0'),
        _ => Err(Cause::Stray(character, "a row holds only the digits 0 to 8")),
    }
}

/// What a spreadsheet put between the fields of this row, if it is from one.
fn separator_of(line: Line) -> Option<u8> {
    // Tabs after a single digit are a spreadsheet's empty fields. After a longer row they are only
    // trailing blanks.
    let text = if line.text.len() < 2 { line.raw } else { line.raw.trim_end_matches(is_blank) };
    b";\t,|".iter().copied().find(|separator| text.as_bytes().contains(separator))
}

fn fields(line: Line, separator: u8) -> Result<Vec<u8>, Cause> {
    // Tabs at the start of a line are empty fields, not indentation.
    let text = if separator == b'\t' { line.raw } else { line.text };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .from_reader(text.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(field).collect()
}

fn field(text: &str) -> Result<u8, Cause> {
    let text = text.trim_matches(is_blank);
    // A quote with no partner is left in: it shows that `"1,0"` was cut in two at its comma.
    let quoted =
        ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = quoted.unwrap_or(text).trim_matches(is_blank);
    let value = match text.to_ascii_lowercase().as_str() {
        "" | "false" => Some(0.0),
        "true" => Some(1.0),
        number => number.replace(',', ".").parse::<f64>().ok(),
    };
    let digit = (0..=CERTAIN).find(|&digit| Some(f64::from(digit)) == value);
    digit.ok_or_else(|| Cause::Field(excerpt(text)))
}

pub fn write_init(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let world = &document.world;
    let area = drawn_area(world);
    document.notes.write(["# Name:", "# Author:", "#"], out)?;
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
            *character = b'0';
            unwritten -= 1;
            for (digit, left) in &mut left_to_place {
                if ticket < *left {
                    *character = b'0' + *digit;
                    *left -= 1;
                    break;
                }
                ticket -= *left;
            }
        }
        out.write_all(&row)?;
    }
    writeln!(out, "-")
}
