//! The files of Mirek Wójtowicz's MCell: settings behind tags, and RLE behind `#L`.

use super::rle;
use crate::base::geom::{Cell, Size};
use crate::base::text::excerpt;
use crate::format::read::draft::Draft;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::text::{Line, Lines, is_blank};
use crate::model::pattern::Pattern;
use crate::model::topology::{MAX_BOARD_SIDE, Topology};

pub const SIGNATURE: &str = "#MCell";

/// The games whose rules are in notations that we read.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// As the game "Rules table" has it: a neighbourhood, and then ten counts for each state.
const WIREWORLD: &str =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

/// The lines that have `tag`, without it.
fn tagged<'a>(lines: impl Lines<'a>, tag: &'static str) -> impl Lines<'a> {
    lines.filter_map(move |line| {
        let rest = line
            .text
            .strip_prefix(tag)
            .filter(|rest| tag == "#L" || !rest.starts_with(char::is_alphabetic))?;
        Some(Line { text: rest.trim_matches(is_blank), ..line })
    })
}

pub fn read<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let first = |tag| tagged(lines.clone(), tag).next();
    let game = first("#GAME").map_or("Life", |line| line.text);
    let rule: String = tagged(lines.clone(), "#RULE").map(|line| line.text).collect();
    match (first("#GOLLY"), first("#RULE")) {
        (Some(line), _) => draft.set_rule(line.text, line)?,
        (_, Some(line)) if game == "Rules table" && rule == WIREWORLD => {
            draft.set_rule("WireWorld", line)?
        }
        _ if !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game))
            && draft.options.rule.is_none() =>
        {
            return Err(Cause::MCell { game: excerpt(game), rule: excerpt(&rule) }.into());
        }
        (_, Some(line)) => draft.set_rule(&rule, line)?,
        (_, None) => {}
    }
    if let (Some(board), Some(wrap)) = (first("#BOARD"), first("#WRAP")) {
        let size =
            Size::parse(board.text, MAX_BOARD_SIDE).map_err(|cause| board.error(cause.into()))?;
        draft.topology =
            if wrap.text == "0" { Topology::Bounded(size) } else { Topology::Torus(size) };
    }
    tagged(lines.clone(), "#D").for_each(|line| draft.keep(line.text));
    if let Some(line) = lines.clone().find(|line| !line.text.is_empty() && !line.is_remark()) {
        if !line.is_prose() {
            return Err(line.error(Cause::UntaggedCells));
        }
        draft.doubt_comment(line);
    }
    let cells = rle::read_mcell(tagged(lines, "#L"), draft)?;
    Ok(if draft.topology == Topology::Plane { cells } else { cells.centred_on(Cell::default()) })
}
