//! One character as pixels.

use ab_glyph::{Font, FontRef};

/// Advances are in this many parts of a pixel.
pub const SUBPIXELS: i32 = 64;
/// The height of a capital letter, as a fraction of the font's size.
pub const CAP_HEIGHT: f32 = 0.727;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub character: char,
    /// In pixels.
    pub size: i32,
    pub bold: bool,
    /// How far right of a whole pixel the glyph stands, in thirds of a pixel. Rounding each glyph
    /// to a whole pixel would space the letters unevenly.
    pub thirds: i32,
}

#[derive(Default)]
pub struct Glyph {
    /// From the pen, which is on the baseline, to the first pixel.
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub coverage: Vec<u8>,
    pub advance: i32,
    /// The part of the advance that is left empty before the glyph, to centre it.
    pub lead: i32,
}

impl Glyph {
    /// From a font whose outlines were all read when it was loaded.
    pub fn from_loaded(face: &fontdue::Font, key: GlyphKey) -> Option<Self> {
        let GlyphKey { character, size, .. } = key;
        if !face.has_glyph(character) {
            return None;
        }
        // This has three samples across each pixel.
        let (metrics, samples) = face.rasterize_subpixel(character, size as f32);
        let pixel = |row: &[u8], x: usize| {
            let thirds =
                (3 * x..3 * x + 3).filter_map(|at| row.get(at.checked_sub(key.thirds as usize)?));
            (thirds.map(|&it| u16::from(it)).sum::<u16>() / 3) as u8
        };
        let rows = samples.chunks((3 * metrics.width).max(1));
        let coverage =
            rows.flat_map(|row| (0..=metrics.width).map(move |x| pixel(row, x))).collect();
        // Digits share one width, so that a running count does not jitter.
        let widest =
            if character.is_ascii_digit() { face.metrics('0', size as f32) } else { metrics };
        let advance = subpixels(widest.advance_width);
        Some(Self {
            left: metrics.xmin,
            top: -metrics.ymin - metrics.height as i32,
            width: metrics.width + 1,
            coverage,
            advance,
            lead: (advance - subpixels(metrics.advance_width)) / 2,
        })
    }

    /// From a font file, of which only this glyph is read: fontdue would read every outline, and
    /// a Chinese font has tens of thousands.
    pub fn from_file(file: &[u8], face_index: u32, key: GlyphKey) -> Option<Self> {
        let face = FontRef::try_from_slice_and_index(file, face_index).ok()?;
        let id = Some(face.glyph_id(key.character)).filter(|id| id.0 != 0)?;
        let pixels_per_unit = key.size as f32 / face.units_per_em()?;
        let advance = subpixels(face.h_advance_unscaled(id) * pixels_per_unit);
        if key.character.is_whitespace() {
            return Some(Self { advance, ..Self::default() });
        }
        let outline =
            face.outline_glyph(id.with_scale(face.height_unscaled() * pixels_per_unit))?;
        let bounds = outline.px_bounds();
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        if width.max(height) > 16 * key.size as usize {
            return None;
        }
        let mut coverage = vec![0; width * height];
        outline
            .draw(|x, y, share| coverage[y as usize * width + x as usize] = (share * 255.0) as u8);
        let (left, top) = (bounds.min.x as i32, bounds.min.y as i32);
        Some(Self { left, top, width, coverage, advance, lead: 0 })
    }

    /// What stands for a character that no font has.
    pub fn empty_box(size: i32) -> Self {
        let (width, height) = (size / 2 + 1, (size as f32 * CAP_HEIGHT).round() as i32);
        let stroke = size / 24 + 1;
        let is_inside = |at, length| (stroke..length - stroke).contains(&at);
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let opacity = |(x, y)| if is_inside(x, width) && is_inside(y, height) { 0 } else { 200 };
        Self {
            left: stroke,
            top: -height,
            width: width as usize,
            coverage: pixels.map(opacity).collect(),
            advance: (width + 2 * stroke) * SUBPIXELS,
            lead: 0,
        }
    }
}

fn subpixels(pixels: f32) -> i32 {
    (pixels * SUBPIXELS as f32) as i32
}
