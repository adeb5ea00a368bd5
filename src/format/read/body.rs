//! Where a file's rows of cells begin and end, among the text around them.

use std::ops::RangeInclusive;

use super::text::{Line, Lines, is_blank};

pub struct Body<'a> {
    numbers: RangeInclusive<usize>,
    /// The text just above and below the rows, if it might be one more of them.
    pub doubtful: [Option<Line<'a>>; 2],
}

impl<'a> Body<'a> {
    /// Finds the first and the last row. Prose between them counts as a row, so that a damaged row is an
    /// error and is not skipped as a comment. So does a line just after the last row, if `begins_like_row`
    /// accepts it. Such a line above the first row may well be a title, so it is only marked as doubtful.
    pub fn find(lines: impl Lines<'a>, begins_like_row: impl Fn(Line) -> bool) -> Self {
        let mut rows: Option<RangeInclusive<usize>> = None;
        let (mut above, mut below) = (None, None);
        let mut follows_row = false;
        for line in lines.filter(|line| !line.text.is_empty() && !line.is_remark()) {
            let is_row = line.could_be_row() || (follows_row && begins_like_row(line));
            if is_row {
                rows = Some(rows.map_or(line.number, |rows| *rows.start())..=line.number);
                below = None;
            } else if rows.is_none() {
                above = Some(line).filter(|&line| begins_like_row(line));
            } else if follows_row && line.is_prose() && !line.text.contains(is_blank) {
                below = Some(line);
            }
            follows_row = is_row;
        }
        Self { numbers: rows.unwrap_or(0..=0), doubtful: [above, below] }
    }

    /// Pairs each line with whether it is a row. Empty lines are left out, but for those between rows.
    pub fn lines(&self, lines: impl Lines<'a>) -> impl Iterator<Item = (Line<'a>, bool)> + Clone {
        let is_row = |line: Line| self.numbers.contains(&line.number) && !line.is_remark();
        let tagged = lines.map(move |line| (line, is_row(line)));
        tagged.filter(|&(line, is_row)| !line.text.is_empty() || is_row)
    }
}

/// Whether `line` is one word that begins with a sign for a cell, or has such signs before any word.
pub fn begins_with_signs(line: Line, is_sign: impl Fn(char) -> bool) -> bool {
    let words = line.text.split(is_blank);
    let drawn = words.take_while(|word| word.chars().all(&is_sign)).map(str::len).sum::<usize>();
    drawn > 1 || (line.text.starts_with(&is_sign) && !line.text.contains(is_blank))
}
