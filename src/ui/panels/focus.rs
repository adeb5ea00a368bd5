//! Moving among a panel's buttons by the keyboard: in order with Tab, and by place with the arrows.

use crate::ui::input::event::Key;
use crate::ui::widgets::{FrameNotes, Hotspot};

/// The open panel's buttons. The one that closes it, which is drawn first, comes last.
pub fn buttons(frame: &FrameNotes) -> Vec<&Hotspot> {
    let own = frame.hotspots.iter().skip(frame.panel_start);
    let mut buttons: Vec<_> = own.filter(|hotspot| !hotspot.label.is_empty()).collect();
    let closing = buttons.len().min(1);
    buttons.rotate_left(closing);
    buttons
}

/// Left and Right belong to the text field until a button has the focus.
pub fn is_moved_by(key: Key, has_focus: bool) -> bool {
    matches!(key, Key::Tab | Key::ShiftTab | Key::Up | Key::Down)
        || (has_focus && matches!(key, Key::Left | Key::Right))
}

/// The button that has the focus after `key`, or `None` for the text field.
pub fn moved<'a>(buttons: &[&'a Hotspot], focused: Option<usize>, key: Key) -> Option<&'a Hotspot> {
    let index = match (key, focused) {
        (Key::ShiftTab | Key::Up, None) => buttons.len().checked_sub(1),
        (_, None) => Some(0),
        (Key::Tab, Some(index)) => Some(index + 1),
        (Key::ShiftTab, Some(index)) => index.checked_sub(1),
        (_, Some(index)) => nearest(buttons, buttons[index], key).or(focused),
    };
    buttons.get(index?).copied()
}

/// The nearest button that lies wholly in the arrow's direction. A tie goes to the one most in line with
/// `from`.
fn nearest(buttons: &[&Hotspot], from: &Hotspot, arrow: Key) -> Option<usize> {
    let from = from.whole;
    let distances =
        buttons.iter().enumerate().filter_map(|(index, &&Hotspot { whole: to, .. })| {
            let across = (to.centre().x - from.centre().x).abs();
            let is_level = to.y < from.bottom() && from.y < to.bottom();
            let ahead = match arrow {
                Key::Up => from.y - to.bottom(),
                Key::Down => to.y - from.bottom(),
                Key::Left if is_level => from.x - to.right(),
                Key::Right if is_level => to.x - from.right(),
                _ => return None,
            };
            (ahead >= 0).then_some(((ahead, across), index))
        });
    distances.min().map(|(_, index)| index)
}
