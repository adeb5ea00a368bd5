//! From a key's code to what it means in the layout of the moment, by the server's XKB tables.

use anyhow::{Result, ensure};
use x11rb::protocol::xkb::{
    ConnectionExt, EventType, ID, KeySymMap, KeyType, MapPart, SelectEventsAux,
};
use x11rb::protocol::xproto::{KeyButMask, KeyPressEvent, ModMask};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use crate::ui::input::event::Key;
use crate::ui::input::modifiers::{Modifiers, on_us_keyboard};

/// X numbers each key this much higher than a PC does.
const SCAN_CODE_OFFSET: u8 = 8;

/// A dead key, the character that stands for it (alone, or after Compose), and its combining mark.
const ACCENTS: [(Keysym, char, char); 13] = [
    (Keysym::dead_grave, '`', '\u{300}'),
    (Keysym::dead_acute, '\'', '\u{301}'),
    (Keysym::dead_circumflex, '^', '\u{302}'),
    (Keysym::dead_tilde, '~', '\u{303}'),
    (Keysym::dead_macron, '_', '\u{304}'),
    (Keysym::dead_breve, '˘', '\u{306}'),
    (Keysym::dead_abovedot, '.', '\u{307}'),
    (Keysym::dead_diaeresis, '"', '\u{308}'),
    (Keysym::dead_abovering, '°', '\u{30a}'),
    (Keysym::dead_doubleacute, '=', '\u{30b}'),
    (Keysym::dead_caron, '<', '\u{30c}'),
    (Keysym::dead_cedilla, ',', '\u{327}'),
    (Keysym::dead_ogonek, ';', '\u{328}'),
];

#[derive(Default)]
pub struct Keyboard {
    /// Fetched when a key needs it, so that the first frame does not wait.
    layout: Option<Layout>,
    pending: Option<Pending>,
}

/// What an earlier key has left for the next one.
enum Pending {
    Compose,
    Accent { alone: char, mark: char },
}

impl Keyboard {
    pub fn new(connection: &RustConnection) -> Result<Self> {
        ensure!(connection.xkb_use_extension(1, 0)?.reply()?.supported, "the server has no XKB");
        let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let parts = MapPart::KEY_TYPES | MapPart::KEY_SYMS;
        let (device, details) = (ID::USE_CORE_KBD.into(), SelectEventsAux::new());
        connection.xkb_select_events(device, 0u16.into(), changes, parts, parts, &details)?;
        Ok(Self::default())
    }

    pub fn forget_layout(&mut self) {
        self.layout = None;
    }

    pub fn press(
        &mut self,
        connection: &RustConnection,
        press: &KeyPressEvent,
    ) -> Result<Option<Key>> {
        let layout = match &mut self.layout {
            Some(layout) => layout,
            unknown => unknown.insert(Layout::fetch(connection)?),
        };
        let held = Modifiers {
            shift: press.state.contains(KeyButMask::SHIFT),
            command: press.state.contains(KeyButMask::CONTROL),
            alt: press.state.intersects(KeyButMask::MOD1 | KeyButMask::MOD4),
        };
        let state = u16::from(press.state);
        let group = usize::from(state >> 13 & 3);
        let symbol = layout.symbol(press.detail, group, state & !u16::from(ModMask::CONTROL));
        let is_alt_gr = press.state.contains(KeyButMask::MOD5);
        let us = on_us_keyboard(press.detail.saturating_sub(SCAN_CODE_OFFSET), held.shift)
            .filter(|_| !is_alt_gr && !layout.is_latin(group));
        Ok(symbol
            .filter(|symbol| !symbol.is_modifier_key())
            .and_then(|symbol| self.interpret(symbol, us, held)))
    }

    fn interpret(&mut self, symbol: Keysym, us: Option<char>, held: Modifiers) -> Option<Key> {
        let pending = self.pending.take().filter(|_| !held.command);
        if let Some(key) = named(symbol) {
            return held.named(key);
        }
        let follows_compose = matches!(pending, Some(Pending::Compose));
        let accent = ACCENTS.into_iter().find(|&(dead, alone, _)| {
            symbol == dead || (follows_compose && symbol.key_char() == Some(alone))
        });
        match (pending, accent) {
            (Some(Pending::Accent { alone, .. }), Some(_)) => return held.character(alone, None),
            (Some(Pending::Accent { alone, mark }), None) => {
                let typed = match symbol.key_char()? {
                    ' ' => alone,
                    letter => unicode_normalization::char::compose(letter, mark)?,
                };
                return held.character(typed, None);
            }
            (_, Some((_, alone, mark))) => self.pending = Some(Pending::Accent { alone, mark }),
            _ if symbol == Keysym::Multi_key => self.pending = Some(Pending::Compose),
            _ => return held.character(symbol.key_char()?, us),
        }
        None
    }
}

struct Layout {
    first_code: u8,
    keys: Vec<KeySymMap>,
    /// Each says which modifiers choose which of a key's symbols.
    types: Vec<KeyType>,
}

impl Layout {
    fn fetch(connection: &RustConnection) -> Result<Self> {
        let (device, parts) = (ID::USE_CORE_KBD.into(), MapPart::KEY_TYPES | MapPart::KEY_SYMS);
        // The zeros would ask for parts of tables. They are not needed, as `parts` asks for whole ones.
        #[rustfmt::skip]
        let reply = connection
            .xkb_get_map(device, parts, 0u16.into(), 0, 0, 0, 0, 0, 0, 0, 0, 0u16.into(), 0, 0, 0, 0, 0, 0)?
            .reply()?;
        Ok(Self {
            first_code: reply.first_key_sym,
            keys: reply.map.syms_rtrn.unwrap_or_default(),
            types: reply.map.types_rtrn.unwrap_or_default(),
        })
    }

    /// A group is one of the layouts that the user switches between.
    fn symbol(&self, code: u8, group: usize, modifiers: u16) -> Option<Keysym> {
        let key = self.keys.get(usize::from(code.checked_sub(self.first_code)?))?;
        let group = group.checked_rem(usize::from(key.group_info & 0xf))?;
        let kind = self.types.get(usize::from(key.kt_index[group]))?;
        let chosen = ModMask::from(modifiers & u16::from(kind.mods_mask));
        let entry = kind.map.iter().find(|entry| entry.active && entry.mods_mask == chosen);
        let level = usize::from(entry.map_or(0, |entry| entry.level));
        key.syms.get(group * usize::from(key.width) + level).copied().map(Keysym::new)
    }

    fn is_latin(&self, group: usize) -> bool {
        (self.first_code..=u8::MAX).any(|code| self.symbol(code, group, 0) == Some(Keysym::e))
    }
}

fn named(symbol: Keysym) -> Option<Key> {
    Some(match symbol {
        Keysym::Left | Keysym::KP_Left => Key::Left,
        Keysym::Right | Keysym::KP_Right => Key::Right,
        Keysym::Up | Keysym::KP_Up => Key::Up,
        Keysym::Down | Keysym::KP_Down => Key::Down,
        Keysym::Home | Keysym::KP_Home => Key::Home,
        Keysym::End | Keysym::KP_End => Key::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => Key::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => Key::PageDown,
        Keysym::Tab | Keysym::ISO_Left_Tab => Key::Tab,
        Keysym::Escape => Key::Esc,
        Keysym::Return | Keysym::KP_Enter => Key::Enter,
        Keysym::BackSpace => Key::Backspace,
        Keysym::Delete | Keysym::KP_Delete => Key::Delete,
        _ => return None,
    })
}
