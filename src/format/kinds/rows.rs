//! Writing with one character for each cell, as plaintext and INIT do.

use std::io::{self, Write};

use crate::base::geom::{Area, Cell, Size};
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// What an INIT grid covers: the board, or on the plane the cells.
pub fn drawn_area(world: &World) -> Area {
    world.topology.size().map(Size::area).or(world.cells.bounds()).unwrap_or(Size::square(1).area())
}

/// Writes `area` with one character for each cell: the first of `signs` if dead, the second if not.
pub fn write_rows(
    cells: &Pattern,
    area: Area,
    signs: [u8; 2],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut row = vec![signs[0]; area.width as usize];
    let mut y = area.y;
    let mut finish_rows_above = |limit, row: &mut [u8]| -> io::Result<()> {
        while y < limit {
            out.write_all(row)?;
            out.write_all(b"\n")?;
            row.fill(signs[0]);
            y += 1;
        }
        Ok(())
    };
    cells.visit_runs(|Cell { x, y }, length, _| {
        finish_rows_above(y, &mut row)?;
        row[(x - area.x) as usize..][..length as usize].fill(signs[1]);
        io::Result::Ok(())
    })?;
    finish_rows_above(area.bottom(), &mut row)
}
