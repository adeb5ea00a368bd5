//! Tells the formats apart by what a file holds.

use super::error::{Cause, ReadError};
use super::text::{Line, Lines, is_blank, pair};
use crate::format::kinds::{apgcode, drawing, macrocell, mcell, rle};
use crate::model::rule::RULE_FILE_SIGNATURE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Rle,
    Macrocell,
    MCell,
    Apgcode,
    Drawing,
    /// A drawing whose live cells are `#`.
    HashDrawing,
    Coordinates,
    Digits,
}

pub fn detect<'a>(lines: impl Lines<'a>) -> Result<Content, ReadError> {
    let lines = lines.filter(|line| !line.text.is_empty());
    let Some(first) = lines.clone().next() else { return Err(Cause::Empty.into()) };
    if first.text.starts_with('<') && lines.clone().take(20).any(is_html) {
        return Err(Cause::Html.into());
    }
    if first.text.starts_with(RULE_FILE_SIGNATURE) {
        return Err(Cause::RuleFile.into());
    }

    let mut preamble =
        lines.clone().take_while(|line| !line.could_be_row() || line.text.starts_with('['));
    if preamble.clone().any(|line| line.text.starts_with(macrocell::SIGNATURE)) {
        return Ok(Content::Macrocell);
    }
    if preamble.clone().any(|line| line.text.starts_with(mcell::SIGNATURE))
        && lines.clone().any(|line| line.text.starts_with("#L "))
    {
        return Ok(Content::MCell);
    }
    // A sentence may merely quote an RLE header. So a header with words before it counts only if a
    // `!` ends some cells.
    let has_no_header =
        |&line: &Line| !rle::is_header(line) && rle::header_after_words(line).is_none();
    let is_ended = |line: Line| line.text.contains('!') && !line.is_remark();
    if lines.clone().skip_while(has_no_header).any(|line| rle::is_header(line) || is_ended(line)) {
        return Ok(Content::Rle);
    }
    let mut words = lines.clone().filter(|line| !line.is_remark()).peekable();
    if words.peek().is_some() && words.all(|line| apgcode::is_apgcode(line.text)) {
        return Ok(Content::Apgcode);
    }
    let is_signed = preamble.any(Line::is_life_signature);
    if is_hash_drawing(lines.clone()) {
        return Ok(Content::HashDrawing);
    }
    let mut rows = lines.filter(|line| line.could_be_row());
    let Some(row) = rows.clone().next() else {
        return if is_signed { Ok(Content::Coordinates) } else { Err(Cause::OnlyText.into()) };
    };
    let ends_a_run =
        |row: Line| row.text.contains(['$', '!']) && row.text.contains(['b', 'o', 'A']);
    let has_counts =
        rle::is_plain_runs(row.text) && row.text.contains(|c: char| c.is_ascii_digit() || c == 'b');
    if !is_signed && (has_counts || rows.clone().any(ends_a_run)) {
        Ok(Content::Rle)
    } else if (row.is_mostly(drawing::is_sign) && !row.text.starts_with(char::is_numeric))
        || (row.text.contains(drawing::is_sign) && rows.clone().any(drawing::has_counts))
    {
        Ok(Content::Drawing)
    } else if is_signed || (pair(row.text).is_ok() && rows.any(is_beyond_a_grid)) {
        Ok(Content::Coordinates)
    } else if row.is_mostly(|c| c.is_ascii_digit() || ",;|\"'".contains(c))
        || row.is_mostly_cell_fields()
    {
        Ok(Content::Digits)
    } else {
        Err(row.error(Cause::UnknownFormat))
    }
}

/// Whether this is a cell's coordinates, and could not be a row of two 0s or 1s.
fn is_beyond_a_grid(row: Line) -> bool {
    pair(row.text).is_ok_and(|cell| (cell.x | cell.y) & !1 != 0)
}

fn is_html(line: Line) -> bool {
    let start: String = line.text.chars().take(200).collect();
    ["<!doctype", "<html", "<head", "<body", "<div", "<p>"]
        .iter()
        .any(|tag| start.to_ascii_lowercase().contains(tag))
}

/// Whether lines such as `#..#` are rows. Beside rows of another kind they only decorate remarks.
fn is_hash_drawing<'a>(lines: impl Lines<'a>) -> bool {
    let is_drawn = |line: &Line| line.text.chars().all(|c| c == '.' || c == '#' || is_blank(c));
    let mut drawn = lines.clone().filter(|line| is_drawn(line) && line.text.contains('#'));
    let Some(first) = drawn.clone().next() else { return false };
    if drawn.clone().any(|line| line.text.starts_with('.')) {
        return true;
    }
    let mut others = lines.filter(|line| !is_drawn(line));
    if others.clone().any(|line| line.could_be_row() && !line.text.contains('#')) {
        return false;
    }
    let has_remarks = others.any(|line| line.text.starts_with('#'));
    !has_remarks || drawn.any(|line| line.text.contains('.') || line.text != first.text)
}
