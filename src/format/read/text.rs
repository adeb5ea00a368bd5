//! From bytes to clean lines. Every format is read through here, so each one copes with the same
//! encodings, line ends and forum markup.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::error::{Cause, ReadError};
use crate::base::geom::{Cell, Coord, LIMIT};
use crate::base::text::{excerpt, split_lines};

/// The encoding is judged from this much of a file, as judging is slow.
const SAMPLE_BYTES: usize = 1 << 16;

/// A hint for guessing the encoding, as a web domain. A pattern has too few words to guess from
/// alone, and most old ones were saved in Western Europe's encoding.
const LIKELY_REGION: &[u8] = b"uk";

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    let text = detector.guess(Some(LIKELY_REGION), Utf8Detection::Allow).decode(bytes).0;
    if text.trim_end_matches('\0').contains('\0') {
        return Err(Cause::Binary);
    }
    Ok(text)
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    /// Without the blanks and the markup around it.
    pub text: &'a str,
    pub raw: &'a str,
    /// Whether the file draws its live cells with `#`, which otherwise begins a remark.
    pub hashes_live: bool,
}

impl Line<'_> {
    pub fn among_hashes(self) -> Self {
        Self { hashes_live: true, ..self }
    }

    pub fn error(self, cause: Cause) -> ReadError {
        ReadError { line: Some(self.number), cause }
    }

    pub fn stray(self, character: char, expected: &'static str) -> ReadError {
        self.error(Cause::Stray(character, expected))
    }

    /// Whether at least half of the line's characters, not counting blanks, are of one kind. Half is enough
    /// so that a damaged row is still read as a row, and its stray characters are reported with their line.
    pub fn is_mostly(self, is_of_kind: impl Fn(char) -> bool) -> bool {
        let signs = self.text.chars().filter(|&c| !is_blank(c));
        signs.clone().filter(|&c| is_of_kind(c)).count() * 2 >= signs.count()
    }

    /// The steps in a dblife line such as `5k11h@!`, which places the picture below it.
    pub fn moves(&self) -> Option<&str> {
        let moves = self.text.strip_suffix("@!").or(self.text.strip_suffix('@'))?;
        moves.chars().all(|c| c.is_ascii_digit() || "hjkl".contains(c)).then_some(moves)
    }

    /// `#Life 1.05` or `#Life 1.06`.
    pub fn is_life_signature(self) -> bool {
        strip_prefix_ignoring_case(self.text, "#Life")
            .is_some_and(|version| version.trim_start_matches(is_blank).starts_with("1.0"))
    }

    pub fn is_remark(self) -> bool {
        // A spreadsheet's errors begin with # too.
        const ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"];
        let is_marked = self.text.starts_with(['#', '!'])
            && !ERRORS.iter().any(|error| self.text.starts_with(error));
        (is_marked && !self.is_drawn_in_hashes()) || self.moves().is_some()
    }

    /// A row such as `#..#`, even with a stray letter in it.
    fn is_drawn_in_hashes(self) -> bool {
        let has_words =
            || self.text.contains(is_blank) && self.text.contains(char::is_alphanumeric);
        self.hashes_live
            && self.text.starts_with('#')
            && !["#N", "#O", "#C", "#D", "#P"].contains(&self.text)
            && self.is_mostly(|c| c == '.' || c == '#')
            && !has_words()
    }

    /// `-----` or `=====`, as under a title.
    fn is_ruled_line(self) -> bool {
        self.text.chars().all(|c| "-=_\u{2013}\u{2014}".contains(c))
    }

    pub fn could_be_row(self) -> bool {
        !self.is_remark() && !self.is_ruled_line() && !self.is_prose()
    }

    /// Whether this is a title or a remark, and could not be a damaged row of cells.
    pub fn is_prose(self) -> bool {
        self.without_script().reads_as_words()
    }

    /// Without a viewer's script that follows the end mark of its cells.
    pub fn without_script(self) -> Self {
        let cells = self
            .text
            .split_once("[[")
            .map(|(cells, _)| cells.trim_end())
            .filter(|it| it.ends_with('!'));
        Self { text: cells.unwrap_or(self.text), ..self }
    }

    fn reads_as_words(self) -> bool {
        let signs = || self.text.chars().filter(|&c| !is_blank(c) && !",;\"".contains(c));
        let letters = signs().filter(|&c| c.is_alphabetic() && !"bBoOxX".contains(c)).count();
        let is_runs = || {
            self.text.contains(['$', '!'])
                && self.text.chars().all(|c| c.is_ascii_digit() || ".A$!".contains(c))
        };
        let looks_drawn = || {
            !self.text.contains(is_blank)
                && (self.text.starts_with('.') || self.text.matches(['.', '*', '$']).count() > 2)
        };
        letters >= 2
            && letters * 10 >= signs().count() * 3
            && !looks_drawn()
            && !is_runs()
            && !self.is_mostly_cell_fields()
    }

    /// A spreadsheet's row, even if an error or a word has got into it.
    pub fn is_mostly_cell_fields(self) -> bool {
        let fields = self
            .text
            .split(|c| is_blank(c) || ",;|\"".contains(c))
            .filter(|field| !field.is_empty());
        let is_cell = |field: &str| {
            ["0", "1", "true", "false"].iter().any(|cell| cell.eq_ignore_ascii_case(field))
        };
        fields.map(|field| if is_cell(field) { 1 } else { -1 }).sum::<i64>() > 0
    }
}

pub trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}
impl<'a, I: Iterator<Item = Line<'a>> + Clone> Lines<'a> for I {}

/// Leaves out lines that are only markup.
pub fn lines(text: &str) -> impl Lines<'_> {
    split_lines(text).zip(1..).filter_map(|(raw, number)| {
        Some(Line { number, text: without_markup(raw)?, raw, hashes_live: false })
    })
}

/// White space, and the invisible characters that editors and web pages leave behind.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\0' | '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
}

fn without_markup(raw: &str) -> Option<&str> {
    const TAGS: [&str; 10] = [
        "[code]", "[/code]", "[quote]", "[/quote]", "<pre>", "</pre>", "<code>", "</code>", "```",
        "~~~",
    ];
    let bare = raw.trim_start_matches(|c| is_blank(c) || c == '>').trim_end_matches(is_blank);
    // A comment is the author's own text, whatever it ends in.
    if bare.starts_with(['#', '!'])
        || !(bare.starts_with(['[', '<', '`', '~']) || bare.ends_with([']', '>', '`']))
    {
        return Some(bare);
    }
    if bare.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic)) {
        return None;
    }
    let mut text = bare;
    for tag in TAGS.iter().chain(&TAGS) {
        text = strip_prefix_ignoring_case(text, tag).unwrap_or(text);
        if let Some((rest, end)) = text.split_at_checked(text.len().saturating_sub(tag.len()))
            && end.eq_ignore_ascii_case(tag)
        {
            text = rest;
        }
        text = text.trim_matches(is_blank);
    }
    (!text.is_empty()).then_some(text)
}

pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub fn begins_with_number(text: &str) -> bool {
    let digits = text.strip_prefix(['+', '-', '\u{2212}', '\u{2013}']).unwrap_or(text);
    digits.starts_with(|c: char| c.is_ascii_digit())
}

/// A whole number within the limit of 2^62, either side of zero.
pub fn coordinate(word: &str) -> Result<Coord, Cause> {
    let word = word.trim_matches(is_blank);
    let (sign, digits) = match word.strip_prefix(['-', '\u{2212}', '\u{2013}']) {
        Some(digits) => (-1, digits),
        None => (1, word.strip_prefix('+').unwrap_or(word)),
    };
    if digits.is_empty() || !digits.bytes().all(|c| c.is_ascii_digit()) {
        return Err(Cause::NotWhole(excerpt(word)));
    }
    match digits.parse::<u64>() {
        Ok(number) if number <= LIMIT => Ok(sign * Coord::from(number)),
        _ => Err(Cause::PastLimit(excerpt(word))),
    }
}

/// Two coordinates, with blanks, a comma or a semicolon between them.
pub fn pair(text: &str) -> Result<Cell, Cause> {
    let mut words =
        text.split(|c| is_blank(c) || ",;\"".contains(c)).filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok(Cell::new(coordinate(x)?, coordinate(y)?)),
        _ => Err(Cause::NotAPair(excerpt(text))),
    }
}
