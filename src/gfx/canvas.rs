//! A framebuffer. All drawing goes through [`Canvas::rows`] or [`Canvas::blend`], so clipping
//! lives in those two places.

use crate::base::colour::Colour;
use crate::base::geom::{Pixel, Rect, Size};

/// The longest side of a window or a picture.
pub const MAX_CANVAS_SIDE: u32 = 16384;

pub struct Canvas {
    pixels: Vec<u32>,
    size: Size,
    clip: Rect,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        Self { pixels: vec![0; size.count() as usize], size, clip: Rect::of(size) }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Row by row, as `0x00RRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The part of `rect` that can be drawn on.
    pub fn visible(&self, rect: Rect) -> Rect {
        rect.overlap(self.clip)
    }

    /// Runs `draw` with nothing outside `rect` drawable.
    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Canvas) -> T) -> T {
        let outer = self.clip;
        self.clip = self.visible(rect);
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// The visible part of each row of `rect`, with its y.
    pub fn rows(&mut self, rect: Rect) -> impl Iterator<Item = (i32, &mut [u32])> {
        let rect = Some(self.visible(rect)).filter(|rect| !rect.is_empty()).unwrap_or_default();
        let rows =
            self.pixels.chunks_exact_mut(self.size.width.max(1) as usize).skip(rect.y as usize);
        (rect.y..rect.bottom())
            .zip(rows.map(move |row| &mut row[rect.x as usize..rect.right() as usize]))
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.rows(rect).for_each(|(_, row)| row.fill(colour.0));
    }

    /// Lays `colour` over one pixel, `opacity` 255ths thick.
    pub fn blend(&mut self, at: Pixel, colour: Colour, opacity: u8) {
        if opacity > 0 && self.clip.contains(at) {
            let pixel = &mut self.pixels[at.y as usize * self.size.width as usize + at.x as usize];
            *pixel = Colour(*pixel).mix(colour, opacity).0;
        }
    }

    /// Lays `colour` over a rectangle.
    pub fn tint(&mut self, rect: Rect, colour: Colour, opacity: u8) {
        // Red and blue are far enough apart in a pixel to be scaled with one multiplication.
        let scaled = |pixel: u32, by: u32| {
            ((((pixel & 0xff00ff) * by) & 0xff00_ff00) | (((pixel & 0xff00) * by) & 0xff_0000)) >> 8
        };
        let (layer, kept) = (scaled(colour.0, opacity.into()), 256 - u32::from(opacity));
        for (_, row) in self.rows(rect) {
            row.iter_mut().for_each(|pixel| *pixel = scaled(*pixel, kept) + layer);
        }
    }

    /// A line just inside the edge of `rect`.
    pub fn outline(&mut self, mut rect: Rect, thickness: i32, colour: Colour) {
        for side in [Rect::cut_top, Rect::cut_bottom, Rect::cut_left, Rect::cut_right] {
            self.fill(side(&mut rect, thickness), colour);
        }
    }

    /// A rectangle with smoothly rounded corners. A large enough radius makes a disc.
    pub fn fill_rounded(&mut self, rect: Rect, radius: i32, colour: Colour) {
        let radius = radius.min(rect.width / 2).min(rect.height / 2);
        self.fill(rect.inset(radius, 0), colour);
        self.fill(rect.inset(0, radius), colour);
        for (dy, dx) in (0..radius).flat_map(|dy| (0..radius).map(move |dx| (dy, dx))) {
            let distance = ((radius - dx) as f32 - 0.5).hypot((radius - dy) as f32 - 0.5);
            let opacity = ((radius as f32 + 0.5 - distance).clamp(0.0, 1.0) * 255.0) as u8;
            for y in [rect.y + dy, rect.bottom() - 1 - dy] {
                self.blend(Pixel::new(rect.x + dx, y), colour, opacity);
                self.blend(Pixel::new(rect.right() - 1 - dx, y), colour, opacity);
            }
        }
    }

    /// A smooth line with round ends.
    pub fn line(&mut self, [x, y]: [f64; 2], end: [f64; 2], width: f64, colour: Colour) {
        let (dx, dy, reach) = (end[0] - x, end[1] - y, width / 2.0 + 1.0);
        let span = |from: f64, to: f64, first: i32, end: i32| {
            ((from.min(to) - reach) as i32).max(first)
                ..((from.max(to) + reach + 1.0) as i32).min(end)
        };
        for row in span(y, y + dy, self.clip.y, self.clip.bottom()) {
            // Only the part of the line that is level with this row can touch it.
            let [first, last] = [-reach, reach].map(|by| (f64::from(row) + by - y) / dy);
            let [first, last] =
                if dy == 0.0 { [0.0, 1.0] } else { [first, last].map(|it| it.clamp(0.0, 1.0)) };
            for column in span(x + dx * first, x + dx * last, self.clip.x, self.clip.right()) {
                let (across, down) = (f64::from(column) - x, f64::from(row) - y);
                let along =
                    ((across * dx + down * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
                let inside = width / 2.0 + 0.5 - (across - along * dx).hypot(down - along * dy);
                self.blend(Pixel::new(column, row), colour, (inside.clamp(0.0, 1.0) * 255.0) as u8);
            }
        }
    }

    /// A triangle as long as it is wide, whose base is centred on `base`. It points along `way`,
    /// which is a step of one pixel up, down, left or right.
    pub fn arrowhead(&mut self, base: Pixel, way: Pixel, length: i32, colour: Colour) {
        for forward in 0..length {
            for aside in -length..=length {
                let inside = (length - forward) as f32 / 2.0 - aside.abs() as f32 + 0.25;
                let (dx, dy) = (way.x * forward + way.y * aside, way.y * forward + way.x * aside);
                let opacity = (inside.clamp(0.0, 1.0) * 255.0) as u8;
                self.blend(Pixel::new(base.x + dx, base.y + dy), colour, opacity);
            }
        }
    }

    #[cfg(test)]
    pub fn at(&self, at: Pixel) -> Colour {
        Colour(self.pixels[at.y as usize * self.size.width as usize + at.x as usize])
    }
}
