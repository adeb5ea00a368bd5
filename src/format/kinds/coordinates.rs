//! Life 1.06: the x and y of one live cell on each line.

use std::io::{self, Write};

use crate::format::Document;
use crate::format::read::draft::Draft;
use crate::format::read::error::ReadError;
use crate::format::read::text::{Lines, begins_with_number, pair};
use crate::model::pattern::Pattern;

pub fn read<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let body = draft.body(lines.clone(), |line| begins_with_number(line.text));
    for (line, is_row) in body.lines(lines).filter(|(line, _)| !line.text.is_empty()) {
        if is_row {
            let cell = pair(line.text).map_err(|cause| line.error(cause))?;
            draft.add_run(cell + draft.position.unwrap_or_default(), 1)?;
        } else {
            draft.aside(line)?;
        }
    }
    Ok(draft.take_cells()?)
}

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let world = &document.world;
    writeln!(out, "#Life 1.06")?;
    document.notes.write(["#D Name:", "#D Author:", "#D"], out)?;
    world.cells.moved(-world.topology.middle()).visit_runs(|start, length, _| {
        (start.x..start.x + length).try_for_each(|x| writeln!(out, "{x} {}", start.y))
    })
}
