//! The interface's colours and sizes. All follow from the palette, the window and the scale, so that
//! any choice of them stays legible.

use crate::base::colour::Colour;
use crate::base::geom::Size;
use crate::gfx::Style;
use crate::view::look::Palette;

#[derive(Clone, Copy)]
pub struct Theme {
    pub velum: Colour,
    pub button: Colour,
    /// For what is selected.
    pub accent: Colour,
    pub alarm: Colour,
    /// The background of panels, cards and notices.
    pub card: Colour,
    pub line: Colour,
    pub text: Style,
    pub faint: Style,
    pub heading: Style,
    pub title: Style,
    /// Whether room is short, and all that is not needed should go.
    pub cramped: bool,
    pub is_upright: bool,
    scale: f32,
}

impl Theme {
    /// `scale` is reduced where the window is too small to hold every button at that size.
    pub fn new(palette: &Palette, window: Size, scale: f32) -> Self {
        let (width, height) = (window.width as f32, window.height as f32);
        // Held upright, a phone has the buttons below the board, and needs less width.
        let is_upright = width < 560.0 * scale && height > 1.3 * width;
        let (least_width, least_height) = if is_upright { (340.0, 600.0) } else { (480.0, 360.0) };
        let scale = scale.min((width / least_width).min(height / least_height).max(1.0));
        let cramped = !is_upright && (width < 560.0 * scale || height < 480.0 * scale);
        let scale = if cramped { 0.85 * scale } else { scale };
        let (velum, button) = (palette.velum, palette.button);
        let stands_out =
            |colour: &Colour| colour.contrast(button) >= 2.5 && colour.contrast(velum) >= 2.5;
        let accent = [palette.live, Colour(0x2f6fde), Colour(0xffc83d)]
            .into_iter()
            .find(stands_out)
            .unwrap_or(button.ink());
        let card = velum.ink_with_contrast(1.08);
        let style = |size: f32, bold, contrast| Style {
            size: (size * scale).round() as i32,
            bold,
            colour: card.ink_with_contrast(contrast),
        };
        Self {
            velum,
            button,
            accent,
            alarm: Colour(0xb3323f),
            card,
            line: velum.ink_with_contrast(1.45),
            text: style(13.0, false, 12.0),
            faint: style(13.0, false, 5.5),
            heading: style(11.0, true, 5.0),
            title: style(18.0, true, 14.0),
            cramped,
            is_upright,
            scale,
        }
    }

    /// A length in points, as pixels.
    pub fn px(&self, length: i32) -> i32 {
        (length as f32 * self.scale).round() as i32
    }

    pub fn gap(&self) -> i32 {
        self.px(if self.cramped { 4 } else { 6 })
    }

    pub fn margin(&self) -> i32 {
        self.px(if self.cramped || self.is_upright { 7 } else { 16 })
    }

    pub fn button_height(&self) -> i32 {
        self.px(30)
    }
}
