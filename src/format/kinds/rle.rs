//! Run-length encoding, the format that people paste: `bo$2bo$3o!` is a glider.

use std::io::{self, Write};

use crate::base::geom::{Area, Cell, Coord};
use crate::base::text::excerpt;
use crate::format::Document;
use crate::format::read::body::begins_with_signs;
use crate::format::read::draft::Draft;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::text::{Line, Lines, is_blank, strip_prefix_ignoring_case};
use crate::format::read::warning::Doubt;
use crate::model::pattern::{Pattern, State};
use crate::model::topology::Topology;

const LINE_LENGTH: usize = 70;
const SIGNS: &str =
    "RLE has only counts, b, o, $ and !, and capitals for the states that its rule has";

/// `A` to `X` are states 1 to 24. Higher states have a small letter before the capital: `p` adds
/// 24, `q` adds 48, and so on.
const CAPITALS: u8 = 24;

/// `x = 3, y = 3, rule = B3/S23`, and any cells that follow on the same line.
struct Header<'a> {
    size: Cell,
    rule: &'a str,
    rest: &'a str,
}

/// What follows `key =` at the start of `text`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let text = text.trim_start_matches(|c| is_blank(c) || c == ',' || c == ';');
    let after_key = strip_prefix_ignoring_case(text, key)?.trim_start_matches(is_blank);
    Some(after_key.strip_prefix('=')?.trim_start_matches(is_blank))
}

pub fn is_header(line: Line) -> bool {
    value_of(line.text, "x").is_some_and(|value| value.contains('='))
}

/// The line from its header on, if it has one that names a rule: `Look: x = 3, y = 1, rule = B2/S`.
pub fn header_after_words(line: Line) -> Option<Line> {
    let text = Some(line.text).filter(|text| text.contains('=') && !line.is_remark())?;
    let mut tails = text.match_indices(['x', 'X']).map(|(at, _)| &text[at..]);
    let text = tails.find(|tail| parse_header(tail).is_some_and(|it| !it.rule.is_empty()))?;
    Some(Line { text, ..line })
}

/// Finds the header line. The search stops at a line of cells that ends in `!`, because any later
/// header belongs to a second pattern.
fn find_header<'a>(lines: impl Lines<'a>) -> Option<Line<'a>> {
    let mut after_words = None;
    for line in lines.take_while(|line| !(line.text.ends_with('!') && is_plain_runs(line.text))) {
        if is_header(line) {
            return Some(line);
        }
        after_words = after_words.or_else(|| header_after_words(line));
    }
    after_words
}

fn parse_header(text: &str) -> Option<Header<'_>> {
    // The size only centres a pattern on a board, so a wrong one does no harm.
    fn number(text: &str) -> Option<(Coord, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        (rest.len() < text.len())
            .then(|| (text[..text.len() - rest.len()].parse::<u32>().unwrap_or(0).into(), rest))
    }
    let (width, rest) = number(value_of(text, "x")?)?;
    let (height, mut rest) = number(value_of(rest, "y")?)?;
    // Some old files give a place here. Golly passes over it.
    for key in ["h", "v"] {
        rest = value_of(rest, key)
            .and_then(|it| number(it.trim_start_matches('-')))
            .map_or(rest, |(_, after)| after);
    }
    let size = Cell::new(width, height);
    let Some(rule) = value_of(rest, "rule") else {
        return Some(Header {
            size,
            rule: "",
            rest: rest.trim_start_matches(|c| is_blank(c) || c == ','),
        });
    };
    // A rule may hold blanks, as in `Day & Night`, so cells begin at a word that no rule has.
    let is_cells =
        |word: &str| word.contains(['$', '!']) || (word.len() > 1 && is_plain_runs(word));
    let mut blanks = rule.match_indices(is_blank).map(|(at, blank)| at + blank.len());
    let end = blanks.find(|&at| rule[at..].split(is_blank).next().is_some_and(is_cells));
    let (rule, rest) = rule.split_at(end.unwrap_or(rule.len()));
    Some(Header { size, rule: rule.trim_end_matches(|c| is_blank(c) || c == ','), rest })
}

/// Whether `text` is nothing but runs of `b` and `o`, with at least one live run.
pub fn is_plain_runs(text: &str) -> bool {
    text.contains('o')
        && text.chars().all(|c| c.is_ascii_digit() || "bo$!".contains(c) || is_blank(c))
}

pub fn read<'a>(mut lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let mut runs = Runs::default();
    let header_line = find_header(lines.clone());
    let mut size = None;
    let mut after_cells: Option<Line> = None;
    for line in lines.by_ref().filter(|line| !line.text.is_empty()) {
        let is_title = header_line.map_or(runs.last_line.is_none() && line.is_prose(), |header| {
            line.number < header.number
        });
        if line.text.starts_with('#') || (is_title && line.text.starts_with('!')) {
            draft.remark(line)?;
        } else if is_title {
            if header_line.is_none()
                && begins_with_signs(line, |c| c.is_ascii_digit() || "bo$".contains(c))
            {
                draft.doubt_comment(line);
            }
            draft.keep(line.text);
        } else if let Some(Line { text, .. }) = header_line.filter(|it| it.number == line.number) {
            let words = line.text[..line.text.len() - text.len()].trim_end_matches(is_blank);
            if !words.is_empty() {
                draft.keep(words);
            }
            let header =
                parse_header(text).ok_or_else(|| line.error(Cause::Header(excerpt(line.text))))?;
            draft.set_rule(header.rule, line)?;
            size = Some(header.size);
            runs.any_letter_lives = true;
            runs.read(Line { text: header.rest, ..line }, draft)?;
        } else if runs.is_text(line, draft.rule().states() > 2) {
            // Text after the cells means that the closing `!` was left out.
            if after_cells.is_none() {
                draft.doubt_comment(line);
                after_cells = Some(line);
            }
            draft.keep(line.text);
        } else if let Some(sentence) = after_cells {
            return Err(sentence.error(Cause::TextAmongCells));
        } else {
            runs.read(line, draft)?;
        }
        if runs.ended {
            break;
        }
    }
    runs.check_end(size, draft)?;
    for line in lines.filter(|line| !line.text.is_empty()) {
        if is_header(line) {
            draft.warn(line.number, Doubt::SecondPattern);
            break;
        }
        let comment = ["#C", "#c", "#D", "#"].iter().find_map(|tag| line.text.strip_prefix(tag));
        draft.keep(comment.unwrap_or(line.text).trim_start());
    }
    // Without a position, Golly centres the header's rectangle on a board. If that is empty, it
    // starts at the board's top left.
    let on_board =
        size.filter(|_| draft.topology != Topology::Plane).map(|size| match size.x.min(size.y) {
            0 => -draft.topology.middle(),
            _ => -Cell::new(size.x / 2, size.y / 2),
        });
    Ok(draft.take_cells()?.moved(draft.position.or(on_board).unwrap_or_default()))
}

/// MCell's dialect, with no header and no end mark.
pub fn read_mcell<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let mut runs = Runs { is_mcell: true, ..Runs::default() };
    for line in lines {
        runs.read(line, draft)?;
    }
    runs.check_end(None, draft)?;
    Ok(draft.take_cells()?)
}

#[derive(Default)]
struct Runs<'a> {
    /// Whether this is MCell's dialect, in which the letters before capitals begin at `a` and not at `p`.
    is_mcell: bool,
    at: Cell,
    /// The digits so far, which a line break may split.
    count: Option<Coord>,
    /// Whether any small letter but `b` is a live cell. Old collections use other letters to mark
    /// parts of a pattern.
    any_letter_lives: bool,
    /// The signs besides `b` and `o` that have stood for cells so far.
    other_signs: Vec<char>,
    /// A small letter that first appeared in the current row, and its line. It may be the start of
    /// a word and not a cell.
    new_letter: Option<(char, Line<'a>)>,
    last_line: Option<Line<'a>>,
    ended: bool,
}

impl<'a> Runs<'a> {
    fn read(&mut self, line: Line<'a>, draft: &mut Draft) -> Result<(), ReadError> {
        let too_far = || line.error(Cause::PastLimit("a run".into()));
        if !line.text.is_empty() {
            self.last_line = Some(line);
        }
        let (has_states, first_prefix) =
            (draft.rule().states() > 2, if self.is_mcell { 'a' } else { 'p' });
        let mut characters = line.text.chars().filter(|&c| !is_blank(c));
        while let Some(character) = characters.next() {
            if let Some(digit) = character.to_digit(10) {
                let count = self.count.unwrap_or(0) * 10 + Coord::from(digit);
                self.count = Some(count);
                if count > Area::PLANE.width {
                    return Err(too_far());
                }
                continue;
            }
            let count = self.count.take().map_or(1, |count| count.max(1));
            match character {
                '!' => {
                    self.ended = true;
                    // A viewer's script may follow on the same line.
                    line.text
                        .find("[[")
                        .into_iter()
                        .for_each(|start| draft.keep(&line.text[start..]));
                    break;
                }
                '$' => {
                    self.at = Cell::new(0, self.at.y + count);
                    self.new_letter = None;
                }
                _ => {
                    let is_prefix = has_states && (first_prefix..='y').contains(&character);
                    let state = match characters.clone().next().filter(|_| is_prefix) {
                        Some(capital @ 'A'..='X') => {
                            characters.next();
                            let laps = character as usize - first_prefix as usize + 1;
                            laps * usize::from(CAPITALS) + state_of(capital)
                        }
                        // A line must not break inside a state's two letters.
                        None if is_prefix && !"bo".contains(character) => {
                            return Err(line.stray(character, SIGNS));
                        }
                        _ => self.state(character, line, has_states)?,
                    };
                    match state {
                        0 => {}
                        1 => draft.add_run(self.at, count)?,
                        _ => {
                            let state = draft
                                .rule()
                                .check_state(state)
                                .map_err(|cause| line.error(cause.into()))?;
                            draft.add_run_in(state, self.at, count)?
                        }
                    }
                    self.at.x += count;
                }
            }
            if self.at.x.max(self.at.y) > Area::PLANE.width {
                return Err(too_far());
            }
        }
        Ok(())
    }

    fn state(&mut self, sign: char, line: Line<'a>, has_states: bool) -> Result<usize, ReadError> {
        let state = match sign {
            'b' | 'o' => return Ok((sign == 'o').into()),
            '.' => 0,
            'A'..='X' if has_states || sign == 'A' => state_of(sign),
            // MCell colours the cells of a two-state rule by their age.
            'B'..='X' if self.is_mcell => 1,
            'a'..='z' if self.any_letter_lives => 1,
            _ => return Err(line.stray(sign, SIGNS)),
        };
        if !self.other_signs.contains(&sign) {
            self.other_signs.push(sign);
            if sign.is_lowercase() && self.new_letter.is_none_or(|(other, _)| other >= 'x') {
                self.new_letter = Some((sign, line));
            }
        }
        Ok(state)
    }

    /// Whether `line` is a word or a sentence, and not more cells, whole or damaged.
    fn is_text(&self, line: Line, has_states: bool) -> bool {
        let is_known = |c: char| {
            c.is_ascii_digit()
                || "bo!".contains(c)
                || self.other_signs.contains(&c)
                || (has_states && matches!(c, '.' | 'A'..='X' | 'p'..='y'))
        };
        let is_new_letter = |c: char| c.is_alphabetic() && !is_known(c) && c != 'A';
        if line.text.contains('$') || !line.without_script().text.contains(is_new_letter) {
            return false;
        }
        let has_begun = self.last_line.is_some();
        match line.text.split_once(is_blank) {
            Some((first, _)) => {
                let is_runs = first.chars().all(is_known) && first.contains(char::is_alphabetic);
                !is_runs && line.is_prose()
            }
            None if !has_begun || line.text.contains(|c: char| c.is_ascii_digit()) => false,
            None => line.is_prose() || !line.text.ends_with('!'),
        }
    }

    /// Warns or fails if the last cells are in doubt: when there is no closing `!`, or when it may
    /// be the end of a word.
    fn check_end(&self, size: Option<Cell>, draft: &mut Draft) -> Result<(), ReadError> {
        let Some(last) = self.last_line else { return Ok(()) };
        if self.count.is_some() {
            return Err(last.error(Cause::DanglingCount));
        }
        let is_as_stated = |size: Cell| {
            let rows = self.at.y + Coord::from(self.at.x > 0);
            size.x.min(size.y) == 0 || (rows == size.y && self.at.x <= size.x)
        };
        match self.new_letter {
            Some((letter, line)) if !self.ended => return Err(line.stray(letter, SIGNS)),
            // The old collections use x, y and z.
            Some((..'x', line)) => {
                draft.warn(line.number, Doubt::TakenForCells(excerpt(line.text)))
            }
            _ if !self.ended && !size.is_none_or(is_as_stated) => {
                draft.warn(last.number, Doubt::Unfinished)
            }
            _ => {}
        }
        Ok(())
    }
}

fn state_of(capital: char) -> usize {
    capital as usize - 'A' as usize + 1
}

/// The sign for each state: one letter or two.
fn signs(states: u16) -> Vec<Vec<u8>> {
    let sign =
        |state: State| match state.checked_sub(1).map(|it| (it / CAPITALS, b'A' + it % CAPITALS)) {
            _ if states == 2 => vec![b"bo"[usize::from(state)]],
            None => vec![b'.'],
            Some((0, capital)) => vec![capital],
            Some((laps, capital)) => vec![b'p' + laps - 1, capital],
        };
    (0..states).map(|state| sign(state as State)).collect()
}

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let world = &document.world;
    let bounds = world.cells.bounds().unwrap_or(Area::new(world.topology.middle(), 0, 0));
    let position = bounds.corner() - world.topology.middle();
    // Golly looks for this on the first line only.
    if world.generation > 0 {
        writeln!(out, "#CXRLE Pos={},{} Gen={}", position.x, position.y, world.generation)?;
    } else if position != Cell::default() || world.topology != Topology::Plane {
        writeln!(out, "#CXRLE Pos={},{}", position.x, position.y)?;
    }
    document.notes.write(["#N", "#O", "#C"], out)?;
    writeln!(
        out,
        "x = {}, y = {}, rule = {}",
        bounds.width,
        bounds.height,
        document.rule_and_board()
    )?;

    let mut line: Vec<u8> = Vec::new();
    let mut put = |count: Coord, sign: &[u8]| -> io::Result<()> {
        let start = line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..10 => line.push(b'0' + count as u8),
            _ => write!(line, "{count}")?,
        }
        sign.iter().for_each(|&letter| line.push(letter));
        if line.len() > LINE_LENGTH {
            out.write_all(line.drain(..start).as_slice())?;
            out.write_all(b"\n")?;
        }
        Ok(())
    };
    let (mut at, signs) = (bounds.corner(), signs(world.rule.states()));
    world.cells.visit_runs(|start, length, state| {
        if start.y > at.y {
            put(start.y - at.y, b"$")?;
            at.x = bounds.x;
        }
        put(start.x - at.x, &signs[0])?;
        at = start + Cell::new(length, 0);
        put(length, &signs[usize::from(state)])
    })?;
    put(1, b"!")?;
    out.write_all(&line)?;
    writeln!(out)?;
    document.enclosed_rule().iter().try_for_each(|text| writeln!(out, "\n{text}"))
}
