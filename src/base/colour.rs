//! Colours: reading them, mixing them, and judging whether text on them is legible.

use std::sync::LazyLock;

/// An sRGB colour as `0x00RRGGBB`, the framebuffer's own layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub u32);

impl Colour {
    pub const BLACK: Colour = Colour(0);
    pub const WHITE: Colour = Colour(0xff_ffff);

    pub fn from_channels([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Moves `amount` 255ths of the way to `other`.
    pub fn mix(self, other: Colour, amount: u8) -> Colour {
        let (from, to, amount) = (self.channels(), other.channels(), u32::from(amount));
        Self::from_channels(std::array::from_fn(|i| {
            ((u32::from(from[i]) * (255 - amount) + u32::from(to[i]) * amount + 127) / 255) as u8
        }))
    }

    /// The light that each channel gives off, from 0 to 1.
    pub fn light(self) -> [f32; 3] {
        // A frame asks this thousands of times, as it chooses the colours of its text.
        static LIGHT: LazyLock<[f32; 256]> = LazyLock::new(|| {
            std::array::from_fn(|channel| match channel as f32 / 255.0 {
                dark if dark <= 0.04045 => dark / 12.92,
                bright => ((bright + 0.055) / 1.055).powf(2.4),
            })
        });
        self.channels().map(|channel| LIGHT[usize::from(channel)])
    }

    /// The WCAG contrast ratio: 1 for equal colours, 21 for black and white.
    pub fn contrast(self, other: Colour) -> f32 {
        let [a, b] = [self, other].map(|colour| {
            let [red, green, blue] = colour.light();
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        a.max(b) / a.min(b)
    }

    /// Black or white, whichever reads better on this colour.
    pub fn ink(self) -> Colour {
        if self.contrast(Self::WHITE) > self.contrast(Self::BLACK) {
            Self::WHITE
        } else {
            Self::BLACK
        }
    }

    /// This colour mixed with just enough black or white to have the given contrast ratio against it.
    pub fn ink_with_contrast(self, contrast: f32) -> Colour {
        let ink = self.ink();
        let mut tints = (0..=255).step_by(5).map(|amount| self.mix(ink, amount));
        tints.find(|tint| tint.contrast(self) >= contrast).unwrap_or(ink)
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "a colour is R,G,B with each from 0 to 255, or an opaque CSS name or colour such as teal, #0a8 or rgb(0 170 136)"
)]
pub struct NotAColour;

#[cfg(feature = "app")]
impl std::str::FromStr for Colour {
    type Err = NotAColour;

    fn from_str(text: &str) -> Result<Self, NotAColour> {
        let numbers: Result<Vec<u8>, _> =
            text.split([',', '/']).map(|part| part.trim().parse::<u8>()).collect();
        if let Ok(&[red, green, blue]) = numbers.as_deref() {
            return Ok(Self::from_channels([red, green, blue]));
        }
        // The crate reads a bare `bad` or `123` as hex, which would hide a mistyped name.
        let is_bare_hex = text.trim().chars().all(|c| c.is_ascii_hexdigit());
        match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
            Ok([red, green, blue, 255]) if !is_bare_hex => {
                Ok(Self::from_channels([red, green, blue]))
            }
            _ => Err(NotAColour),
        }
    }
}

#[cfg(all(test, feature = "app"))]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_colour() {
        let css = ["#f0f", "#FF00ff", "Magenta", "rgb(255,0,255)", "hsl(300 100% 50%)"];
        for text in ["255,0,255", "255/0/255", "255, 0, 255"].into_iter().chain(css) {
            assert_eq!(text.parse(), Ok(Colour(0xff00ff)), "{text}");
        }
    }

    #[test]
    fn near_misses_are_refused() {
        for text in ["", "bad", "123", "256,0,0", "1,2", "#ff00", "#ggg", "transparent", "#é1"] {
            assert!(text.parse::<Colour>().is_err(), "{text}");
        }
    }

    #[test]
    fn ink_is_legible_on_any_colour() {
        for colour in (0..0x100_0000).step_by(4099).map(Colour) {
            assert!(colour.contrast(colour.ink()) >= 4.5, "{colour:?}");
        }
    }
}
