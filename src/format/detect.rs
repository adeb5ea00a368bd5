//! Tells the formats apart by what a file holds.

use super::text::{Line, Lines, is_blank};
use super::{ReadError, macrocell, rle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Rle,
    Macrocell,
    Digits,
}

pub fn detect<'a>(lines: impl Lines<'a>) -> Result<Content, ReadError> {
    let lines = lines.filter(|line| !line.text.is_empty());
    let refuse = |cause: &str| Err(ReadError::File(cause.into()));
    let Some(first) = lines.clone().next() else { return refuse("the file is empty") };
    if first.text.starts_with('<') && lines.clone().take(20).any(is_html) {
        return refuse(
            "this is an HTML page, not a pattern: save the pattern's own file, or copy its text",
        );
    }
    let mut preamble = lines.clone().take_while(|line| {
        line.is_remark() || line.is_prose() || line.is_ruled_line() || line.text.starts_with('[')
    });
    if preamble.any(|line| line.text.starts_with(macrocell::SIGNATURE)) {
        return Ok(Content::Macrocell);
    }
    if lines.clone().any(rle::is_header) {
        return Ok(Content::Rle);
    }
    let mut rows =
        lines.filter(|line| !line.is_remark() && !line.is_prose() && !line.is_ruled_line());
    match rows.clone().next() {
        Some(_)
            if rows.any(|row| row.text.contains(['$', '!']) && row.text.contains(['b', 'o'])) =>
        {
            Ok(Content::Rle)
        }
        Some(row)
            if rle::is_plain_runs(row.text)
                && row.text.contains(|c: char| c.is_ascii_digit() || c == 'b') =>
        {
            Ok(Content::Rle)
        }
        Some(row) if is_mostly(row, |c| c.is_ascii_digit() || ",;|\"".contains(c)) => {
            Ok(Content::Digits)
        }
        Some(row) => Err(row.error("this is not a pattern in any format that we read")),
        None => refuse("there is no pattern in it, only text"),
    }
}

fn is_html(line: Line) -> bool {
    let start: String = line.text.chars().take(200).collect();
    ["<!doctype", "<html", "<head", "<body", "<div", "<p>"]
        .iter()
        .any(|tag| start.to_ascii_lowercase().contains(tag))
}

/// Whether at least half of a line is of one kind. The rest are then errors, with their line.
fn is_mostly(line: Line, is_of_kind: impl Fn(char) -> bool) -> bool {
    let signs = line.text.chars().filter(|&c| !is_blank(c));
    signs.clone().filter(|&c| is_of_kind(c)).count() * 2 >= signs.count()
}
