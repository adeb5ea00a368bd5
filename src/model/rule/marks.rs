//! History and Super: a rule of two states, whose cells also carry marks. Odd states are alive.
//! History's seven states are the first of Super's.

use crate::base::colour::Colour;
use crate::model::pattern::State;

/// The state of a boundary cell, which never comes alive and kills any live cell next to it.
pub const BOUNDARY: State = 6;
/// The dead states that say only that a cell was once alive.
pub const TRAILS: [State; 3] = [2, 10, 12];

/// Each state's name, and the colour that people know it by.
#[rustfmt::skip]
pub const MARKS: [(&str, Option<Colour>); 26] = {
    const fn own(rgb: u32) -> Option<Colour> {
        Some(Colour(rgb))
    }
    [
        ("dead", None), ("alive", None), ("once alive", own(0x1c3aa0)),
        ("marked, alive", own(0xd8ffd8)), ("marked, dead", own(0xff0000)),
        ("alive from the start", own(0xffff00)), ("boundary", own(0x606060)),
        ("ends trails, alive", own(0xff69b4)), ("ends trails, dead", own(0x800080)),
        ("alive, with a second trail", own(0x00bfff)), ("second trail", own(0x004080)),
        ("alive, with a third trail", own(0x40e0d0)), ("third trail", own(0x008040)),
        ("alive, with no trail", own(0xffffff)), ("vanishing label", own(0xff6347)),
        ("alive, with no trail", own(0xfa8072)), ("label that life wipes", own(0xdb7093)),
        ("alive, with no trail", own(0xffa500)), ("first cycling label", own(0xf5deb3)),
        ("alive, with no trail", own(0x00ffff)), ("second cycling label", own(0xc0c0c0)),
        ("alive, with no trail", own(0xc0ff80)), ("third cycling label", own(0xffb6c1)),
        ("alive, with no trail", own(0x00ff7f)), ("hidden label", own(0x010101)),
        ("alive, with no trail", own(0xff007f)),
    ]
};

/// A set of states, one bit each.
pub type Present = u32;

const ALIVE: Present = 0xaaaa_aaaa;
/// The live states from 13 up.
const TRAILLESS: Present = ALIVE & !0 << 13;

/// What becomes of a cell, given whether the plain rule has it alive next, and its neighbours' states.
#[inline]
pub fn next(own: State, lives: bool, around: Present) -> State {
    let has = |state: State| around >> state & 1 == 1;
    let is_touched = around & ALIVE != 0 || has(14);
    match own {
        BOUNDARY => own,
        7 | 8 | 13.. if has(BOUNDARY) => 0,
        _ if own % 2 == 1 && lives && !has(BOUNDARY) => own,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => own + 1,
        _ if own % 2 == 1 => 0,
        4 | 8 if lives => own - 1,
        _ if lives => child_of(around & ALIVE),
        14 => 0,
        16 if is_touched => 14,
        18 if has(22) => 22,
        20 | 22 if has(own - 2) => own - 2,
        24 if is_touched || has(18) => 18,
        _ => own,
    }
}

/// The state of a newborn cell, given the states of its live neighbours. It inherits their kind of
/// trail if they agree on one, and states 3 and 7 do not always count as disagreeing.
fn child_of(parents: Present) -> State {
    let heir = |states: Present, aside: Present| {
        Some(parents & !aside).filter(|rest| rest.is_power_of_two() && rest & states != 0)
    };
    match heir(TRAILLESS, 1 << 3).or(heir(1 << 9 | 1 << 11, 1 << 7)) {
        Some(only) => only.ilog2() as State,
        None if parents != 0 && parents & !(TRAILLESS | 1 << 7) == 0 => 13,
        None => 1,
    }
}
