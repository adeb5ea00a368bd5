//! Text, from the embedded fonts or, failing those, the system's. Each glyph is rasterised once.

use rustc_hash::FxHashMap;

use super::Canvas;
use super::glyph::{CAP_HEIGHT, Glyph, GlyphKey, SUBPIXELS};
use super::order::as_seen;
use super::system_fonts::SystemFonts;
use crate::base::colour::Colour;
use crate::base::geom::{Pixel, Rect};

const FACES: [&[u8]; 2] = [
    include_bytes!("../../fonts/Inter-Medium-subset.otf"),
    include_bytes!("../../fonts/Inter-SemiBold-subset.otf"),
];
/// Greek, Cyrillic and the rarer accents. They are read a glyph at a time, when one is needed.
const MORE_FACES: [&[u8]; 2] = [
    include_bytes!("../../fonts/Inter-Medium-more.otf"),
    include_bytes!("../../fonts/Inter-SemiBold-more.otf"),
];

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// In pixels.
    pub size: i32,
    pub bold: bool,
    pub colour: Colour,
}

impl Style {
    pub fn coloured(self, colour: Colour) -> Style {
        Style { colour, ..self }
    }

    pub fn line_height(self) -> i32 {
        self.size * 3 / 2
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Font {
    faces: [fontdue::Font; 2],
    glyphs: FxHashMap<GlyphKey, Glyph>,
    /// Started by the first character that the embedded fonts lack.
    system: Option<SystemFonts>,
}

impl Default for Font {
    fn default() -> Self {
        let load = |bytes| {
            fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default())
                .expect("the embedded fonts are whole")
        };
        Self { faces: FACES.map(load), glyphs: FxHashMap::default(), system: None }
    }
}

impl Font {
    fn glyph(&mut self, character: char, style: Style) -> &Glyph {
        self.shifted_glyph(character, style, 0)
    }

    fn shifted_glyph(&mut self, character: char, style: Style, thirds: i32) -> &Glyph {
        let weight = usize::from(style.bold);
        // Only glyphs from the two main faces can be drawn at a fraction of a pixel.
        let thirds = if thirds > 0 && self.faces[weight].has_glyph(character) { thirds } else { 0 };
        let key = GlyphKey { character, size: style.size.max(1), bold: style.bold, thirds };
        self.glyphs.entry(key).or_insert_with(|| {
            if is_invisible(character) {
                return Glyph::default();
            }
            let embedded = Glyph::from_loaded(&self.faces[weight], key)
                .or_else(|| Glyph::from_file(MORE_FACES[weight], 0, key));
            embedded.unwrap_or_else(|| {
                self.system.get_or_insert_with(SystemFonts::start).request(key);
                Glyph::empty_box(key.size)
            })
        })
    }

    /// Takes in the glyphs that the search of the system's fonts has found since the last call.
    /// Returns whether text needs drawing again.
    pub fn receive(&mut self) -> bool {
        let found = self.system.as_mut().map(SystemFonts::found).unwrap_or_default();
        let has_changed = !found.is_empty();
        self.glyphs.extend(found);
        has_changed
    }

    pub fn width(&mut self, text: &str, style: Style) -> i32 {
        let add = |width: i32, c| width.saturating_add(self.glyph(c, style).advance);
        as_seen(text).chars().fold(SUBPIXELS - 1, add) / SUBPIXELS
    }

    /// Draws one line in the middle of `rect`'s height. If it is too long, it ends in an ellipsis.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        rect: Rect,
        text: &str,
        style: Style,
        align: Align,
    ) {
        if canvas.visible(rect).is_empty() {
            return;
        }
        let shortened;
        let text = if self.width(text, style) > rect.width {
            let room = rect.width - self.width("…", style);
            shortened = format!("{}…", self.fitting(text, style, room).trim_end());
            &shortened
        } else {
            text
        };
        let spare = rect.width - self.width(text, style);
        let left = rect.x
            + match align {
                Align::Left => 0,
                Align::Centre => spare / 2,
                Align::Right => spare,
            };
        let baseline = rect.y + (rect.height + (style.size as f32 * CAP_HEIGHT).round() as i32) / 2;
        let mut pen = SUBPIXELS / 6;
        for character in as_seen(text).chars() {
            let thirds = 3 * (pen + self.glyph(character, style).lead) / SUBPIXELS;
            let glyph = self.shifted_glyph(character, style, thirds % 3);
            let x = left + thirds / 3 + glyph.left;
            for (y, row) in (baseline + glyph.top..).zip(glyph.coverage.chunks(glyph.width.max(1)))
            {
                for (x, &opacity) in (x..).zip(row) {
                    canvas.blend(Pixel::new(x, y), style.colour, opacity);
                }
            }
            pen += glyph.advance;
        }
    }

    /// The longest start of `text` that fits in `width`.
    fn fitting<'a>(&mut self, text: &'a str, style: Style, width: i32) -> &'a str {
        let mut used = 0;
        let overflow = text.char_indices().find(|&(_, character)| {
            used += self.glyph(character, style).advance;
            used > width * SUBPIXELS
        });
        overflow.map_or(text, |(end, _)| &text[..end])
    }

    /// The longest end of `text` that fits in `width`.
    pub fn tail<'a>(&mut self, text: &'a str, style: Style, width: i32) -> &'a str {
        let mut used = SUBPIXELS - 1;
        let overflow = text.char_indices().rfind(|&(_, character)| {
            used += self.glyph(character, style).advance;
            used / SUBPIXELS > width
        });
        overflow.map_or(text, |(start, character)| &text[start + character.len_utf8()..])
    }

    /// Breaks `text` into lines of at most `width`, between words where it can.
    pub fn wrap<'a>(&mut self, mut text: &'a str, style: Style, width: i32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        // No window has room for more, and a file's comment can be any length.
        while let Some(first) = text.chars().next()
            && lines.len() < 100
        {
            let fits = self.fitting(text, style, width).len().max(first.len_utf8());
            let at_word_end = fits == text.len() || text[fits..].starts_with(' ');
            let end = if at_word_end {
                fits
            } else {
                text[..fits].rfind(' ').map_or(fits, |space| space + 1)
            };
            lines.push(text[..end].trim_end());
            text = text[end..].trim_start();
        }
        lines
    }
}

/// Joiners, marks of direction and variation selectors.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::base::geom::Size;

    const IN_NO_FONT: &str = "\u{10ffff}";

    fn pixels(font: &mut Font, text: &str) -> Vec<u32> {
        let size = Size::new(120, 30);
        let mut canvas = Canvas::new(size);
        let style = Style { size: 16, bold: false, colour: Colour::WHITE };
        font.draw(&mut canvas, Rect::of(size), text, style, Align::Left);
        canvas.pixels().to_vec()
    }

    #[test]
    fn greek_cyrillic_and_accents_need_no_system_font() {
        let mut font = Font::default();
        assert!(pixels(&mut font, "E\u{301}и\u{306}\u{fe0f}") == pixels(&mut font, "Éй"));
        let texts = ["λ", "ῷ", "Ж", "ї", "ệ", "q", "q\u{301}", "?", ""];
        let drawn = texts.map(|text| pixels(&mut font, text));
        assert!((0..drawn.len()).all(|index| !drawn[..index].contains(&drawn[index])));
        assert!(font.system.is_none());
        let missing = pixels(&mut font, IN_NO_FONT);
        assert!(!drawn.contains(&missing));
    }

    #[test]
    fn another_script_is_a_box_until_the_systems_font_arrives() {
        let mut font = Font::default();
        let (missing, aleph) = (pixels(&mut font, IN_NO_FONT), "\u{5d0}");
        assert!(pixels(&mut font, aleph) == missing);
        let mut tries = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(
            tries.any(|_| font.receive()),
            "this needs a font with Hebrew, such as DejaVu Sans"
        );
        assert!(pixels(&mut font, aleph) != missing && !font.receive());
    }
}
