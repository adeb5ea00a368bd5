//! The sphere view: the board wrapped round a softly lit ball.

mod lighting;
mod mapping;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use mapping::Mapping;

use super::shades::{self, Ghosts, Shades};
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell, Rect};
use crate::engine::simd::{Kernel, Simd, Vector};
use crate::engine::tracked::TrackedWorld;
use crate::gfx::Canvas;
use crate::model::pattern::TILE_LEVEL;
use crate::view::look::Look;
use lighting::Lighting;
use mapping::floor_below;

/// Light is counted in this many steps. Three channels, each summed over up to 256 samples, then
/// fit side by side in one `u64`, and adding a sample is one addition.
const LEVELS: u32 = 1 << 13;
const CHANNEL_BITS: usize = 21;
/// Stands in the table of rows for a latitude that is in a polar cap, where there are no cells.
const CAP: u32 = u32::MAX;

/// For each level of light, the byte that shows it: without gamma correction, and with it.
static BYTES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let srgb = |light: f32| {
        if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
    };
    let lights = (0..LEVELS).map(|level| level as f32 / (LEVELS - 1) as f32);
    let byte = |value: f32| (value * 255.0).round() as u8;
    [lights.clone().map(byte).collect(), lights.map(srgb).map(byte).collect()]
});

/// Paints spheres, and keeps the arcsine table from one frame to the next.
#[derive(Default)]
pub struct Sphere {
    rows: Vec<u32>,
    rows_key: Option<(usize, f32, u32)>,
}

impl Sphere {
    /// Paints the ball over what is there, which should be the velum.
    pub fn paint(
        &mut self,
        canvas: &mut Canvas,
        mapping: &Mapping,
        tracked: &TrackedWorld,
        look: &Look,
        ghosts: &Ghosts,
        simd: Simd,
    ) {
        let key = mapping.table_key();
        if self.rows_key.replace(key) != Some(key) {
            self.rows = (0..key.0 as u32).map(|entry| mapping.row(entry).unwrap_or(CAP)).collect();
        }
        // A board with far more cells than the ball has pixels is shown as how crowded it is.
        let board = tracked.world.topology.area();
        let finest = (4.0 * mapping.radius).clamp(256.0, 4096.0) as i128;
        let shrink = (0..16)
            .find(|shrink| (board.width * board.height) >> (2 * shrink) <= finest * finest)
            .unwrap_or(16);
        // Looking into every tile of a large board would take longer than a frame.
        let shrink =
            if board.width * board.height > 1 << 26 { shrink.max(TILE_LEVEL) } else { shrink };
        let across = |cells| shades::places_across(cells, shrink);
        let mut shades = Shades::new(
            Area::new(Cell::default(), across(board.width), across(board.height)),
            shrink,
        );
        shades.add_world(tracked, look, Cell::default());
        shades.add_ghosts(ghosts, Cell::default());

        let gamma_correct = look.sphere.gamma_correct;
        let light_of = |colour: Colour| {
            if gamma_correct {
                colour.light()
            } else {
                colour.channels().map(|byte| f32::from(byte) / 255.0)
            }
        };
        let packed = |colour| {
            light_of(colour).iter().fold(0, |packed, light| {
                packed << CHANNEL_BITS | (light * (LEVELS - 1) as f32).round() as u64
            })
        };
        let painter = Painter {
            mapping: *mapping,
            rows: &self.rows,
            shades: &shades,
            shrink,
            lights: shades::colours(look).map(packed),
            cap: packed(look.palette.neutral),
            velum: light_of(look.palette.velum),
            samples: look.sphere.samples as usize,
            gamma_correct,
        };
        simd.run((painter, canvas));
    }
}

struct Painter<'a> {
    mapping: Mapping,
    rows: &'a [u32],
    shades: &'a Shades,
    shrink: u32,
    lights: [u64; shades::SHADES],
    cap: u64,
    velum: [f32; 3],
    samples: usize,
    gamma_correct: bool,
}

/// This is a `Kernel` only so that it is compiled for the widest vectors that the processor has.
/// The compiler vectorises its loops only if they zip slices and nothing else: zipping in a range
/// of pixels keeps them scalar.
impl Kernel for (Painter<'_>, &mut Canvas) {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (painter, canvas) = self;
        let bytes = &BYTES[usize::from(painter.gamma_correct)];
        let ([centre_x, centre_y], reach) = (painter.mapping.centre, painter.mapping.radius + 0.5);
        let side = 2 * reach as i32 + 3;
        let frame = canvas.visible(Rect::new(
            (centre_x - reach) as i32,
            (centre_y - reach) as i32,
            side,
            side,
        ));
        let lefts: Vec<f32> = (frame.x..frame.right()).map(|x| x as f32).collect();
        let mut sums = vec![0; lefts.len()];
        let mut scratch = [(); 3].map(|()| vec![0; lefts.len()]);
        for (y, pixels) in canvas.rows(frame) {
            let half_chord = (reach * reach - (y as f32 + 0.5 - centre_y).powi(2)).max(0.0).sqrt();
            let edge = |x: f32| (x.round() as i32 - frame.x).clamp(0, frame.width) as usize;
            let chord = edge(centre_x - half_chord)..edge(centre_x + half_chord);
            let (lefts, sums) = (&lefts[chord.clone()], &mut sums[..chord.len()]);
            painter.sample(lefts, y as f32, &mut scratch, sums);
            painter.light(lefts, y as f32, sums, &mut scratch);
            let [reds, greens, blues] = &scratch;
            for (((pixel, &red), &green), &blue) in
                pixels[chord].iter_mut().zip(reds).zip(greens).zip(blues)
            {
                *pixel = Colour::from_channels([
                    bytes[red as usize],
                    bytes[green as usize],
                    bytes[blue as usize],
                ])
                .0;
            }
        }
    }
}

impl Painter<'_> {
    /// Adds up the board's light within each pixel of a row, given the pixels' edges.
    #[inline(always)]
    fn sample(
        &self,
        lefts: &[f32],
        top: f32,
        [columns, entries, _]: &mut [Vec<u32>; 3],
        sums: &mut [u64],
    ) {
        let Painter { mapping, samples, shrink, .. } = *self;
        let (texture, width) = self.shades.all();
        sums.fill(0);
        for sample in 0..samples * samples {
            let offset = |step: usize| (step as f32 + 0.5) / samples as f32;
            let (dx, y) = (offset(sample % samples), top + offset(sample / samples));
            for ((column, entry), left) in columns.iter_mut().zip(entries.iter_mut()).zip(lefts) {
                (*column, *entry) = mapping.locate(left + dx, y);
            }
            for ((sum, &column), &entry) in sums.iter_mut().zip(&*columns).zip(&*entries) {
                *sum += match self.rows[entry as usize] {
                    CAP => self.cap,
                    row => {
                        self.lights[usize::from(
                            texture[(row >> shrink) as usize * width + (column >> shrink) as usize],
                        ) % shades::SHADES]
                    }
                };
            }
        }
    }

    /// Applies the lighting to the sums from `sample`, and gives each pixel's level of red, green and blue.
    #[inline(always)]
    fn light(
        &self,
        lefts: &[f32],
        top: f32,
        sums: &[u64],
        [reds, greens, blues]: &mut [Vec<u32>; 3],
    ) {
        let Painter { mapping, samples, velum, gamma_correct, .. } = *self;
        let scale = 1.0 / (samples * samples * (LEVELS as usize - 1)) as f32;
        let levels = reds.iter_mut().zip(greens.iter_mut()).zip(blues.iter_mut());
        for ((((red, green), blue), left), &sum) in levels.zip(lefts).zip(sums) {
            let Lighting { diffuse, sheen, coverage } =
                Lighting::at(&mapping, left + 0.5, top + 0.5);
            // Without gamma correction, the same shadow would look far deeper.
            let diffuse = if gamma_correct { diffuse } else { diffuse.sqrt() };
            for (channel, level) in [red, green, blue].into_iter().enumerate() {
                let own = sum >> (CHANNEL_BITS * (2 - channel)) & ((1 << CHANNEL_BITS) - 1);
                let surface = own as i32 as f32 * scale * diffuse;
                let light = velum[channel]
                    + (surface + (1.0 - surface) * sheen - velum[channel]) * coverage;
                *level = floor_below(light * (LEVELS - 1) as f32 + 0.5, LEVELS as f32);
            }
        }
    }
}
