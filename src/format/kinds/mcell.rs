//! The files of Mirek Wójtowicz's MCell: settings behind tags, and RLE behind `#L`.

use super::mcell_rules::translated;
use super::rle;
use crate::base::geom::{Cell, Size};
use crate::base::text::excerpt;
use crate::format::read::draft::Draft;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::text::{Line, Lines, is_blank};
use crate::model::pattern::Pattern;
use crate::model::topology::{MAX_BOARD_SIDE, Topology};

pub const SIGNATURE: &str = "#MCell";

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
    match (first("#GOLLY"), translated(game, &rule), first("#RULE")) {
        (Some(line), ..) => draft.set_rule(line.text, line)?,
        (_, Some(rule), Some(line)) => draft.set_rule(&rule, line)?,
        (_, None, _) if draft.options.rule.is_none() => {
            return Err(Cause::MCell { game: excerpt(game), rule: excerpt(&rule) }.into());
        }
        _ => {}
    }
    if let Some(board) = first("#BOARD") {
        let size =
            Size::parse(board.text, MAX_BOARD_SIDE).map_err(|cause| board.error(cause.into()))?;
        let wraps = first("#WRAP").is_some_and(|wrap| wrap.text != "0");
        draft.topology = if wraps { Topology::Torus(size) } else { Topology::Bounded(size) };
    }
    tagged(lines.clone(), "#D").for_each(|line| draft.keep(line.text));
    if let Some(line) = lines.clone().find(|line| !line.text.is_empty() && !line.is_remark()) {
        if !line.is_prose() {
            return Err(line.error(Cause::UntaggedCells));
        }
        draft.doubt_comment(line);
    }
    let cells = rle::read_mcell(tagged(lines, "#L"), draft)?;
    let (Some(bounds), Some(_)) = (cells.bounds(), draft.topology.size()) else { return Ok(cells) };
    // MCell leaves the larger margin at the left and at the top.
    let board = draft.topology.area();
    let margin =
        Cell::new((board.width + 1 - bounds.width) / 2, (board.height + 1 - bounds.height) / 2);
    Ok(cells.moved(margin - bounds.corner() - draft.topology.middle()))
}
