//! The text view: one character for each cell.

use std::io::{self, Write};

use super::look::{Given, Look, Trails};
use super::shades::{self, Shade, Shades};
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell};
use crate::engine::tracked::TrackedWorld;

/// Rows are shaded this many at a time, so that a huge board needs little memory.
const BAND: i128 = 64;

/// Writes the rows and then an empty line.
pub fn write_frame(
    tracked: &TrackedWorld,
    look: &Look,
    colours: Given,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (board, copies) = (tracked.world.topology.area(), look.copies() as usize);
    let look = Look { trails: Trails::None, ..*look };
    // The text view does not show the marks of History and Super, so only the live cells are kept.
    let mut tracked = tracked.clone();
    tracked.world.cells = tracked.world.living();
    let tracked = &tracked;
    for top in std::iter::repeat_n((0..board.height).step_by(BAND as usize), copies).flatten() {
        let band = Area::new(Cell::new(0, top), board.width, BAND.min(board.height - top));
        let mut shades = Shades::new(band, 0);
        shades.add_world(tracked, &look, Cell::default());
        for y in 0..band.height as usize {
            writeln!(out, "{}", line(shades.row(y), colours).repeat(copies))?;
        }
    }
    writeln!(out)
}

fn line(row: &[Shade], Given { live, dead, created, killed, .. }: Given) -> String {
    const FOREGROUND: u8 = 38;
    const BACKGROUND: u8 = 48;
    let mut line = String::new();
    for run in row.chunk_by(Shade::eq) {
        let (sign, colour, layer) = match run[0] {
            shades::DEAD => (':', dead, FOREGROUND),
            shades::CREATED => ('*', created, FOREGROUND),
            // A space has no foreground to colour.
            shades::KILLED => (' ', killed, BACKGROUND),
            shade @ shades::STATES.. => (
                char::from_digit((shade - shades::STATES).into(), 36).unwrap_or('+'),
                None,
                FOREGROUND,
            ),
            _ => ('#', live, FOREGROUND),
        };
        if let Some([red, green, blue]) = colour.map(Colour::channels) {
            line += &format!("\x1b[{layer};2;{red};{green};{blue}m");
        }
        line.extend(std::iter::repeat_n(sign, run.len()));
        line.extend(colour.map(|_| "\x1b[0m"));
    }
    line
}

#[cfg(test)]
#[test]
fn only_the_colours_given_are_used() {
    let row = [shades::LIVE, shades::LIVE, shades::DEAD, shades::KILLED, shades::CREATED];
    let (live, killed) = (Some(Colour(0x010203)), Some(Colour(0x040506)));
    let text = line(&row, Given { live, killed, ..Given::default() });
    assert_eq!(text, "\x1b[38;2;1;2;3m##\x1b[0m:\x1b[48;2;4;5;6m \x1b[0m*");
}
