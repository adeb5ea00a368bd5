//! The sphere view: the board wrapped round a softly lit ball.

mod mapping;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use mapping::Mapping;

use super::shades::{self, Shades};
use crate::colour::Colour;
use crate::engine::simd::{Kernel, Simd, Vector};
use crate::geom::{Area, Cell, Rect};
use crate::gfx::Canvas;
use crate::look::Look;
use crate::pattern::Pattern;
use crate::scene::Scene;
use mapping::{floor_below, larger, smaller};

/// Light is counted in this many steps. Three channels, each summed over up to 256 samples, then
/// fit side by side in one `u64`, and adding a sample is one addition.
const LEVELS: u32 = 1 << 13;
const CHANNEL_BITS: usize = 21;
/// In the table of rows, a polar cap.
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
        scene: &Scene,
        look: &Look,
        ghost: &Pattern,
        simd: Simd,
    ) {
        let key = mapping.table_key();
        if self.rows_key.replace(key) != Some(key) {
            self.rows = (0..key.0 as u32).map(|entry| mapping.row(entry).unwrap_or(CAP)).collect();
        }
        // A board with far more cells than the ball has pixels is shown as how crowded it is.
        let board = scene.world.topology.area();
        let finest = (4.0 * mapping.radius).clamp(256.0, 4096.0) as i128;
        let shrink = (0..16)
            .find(|shrink| (board.width * board.height) >> (2 * shrink) <= finest * finest)
            .unwrap_or(16);
        let across = |cells: i128| ((cells - 1) >> shrink) + 1;
        let mut shades = Shades::new(
            Area::new(Cell::default(), across(board.width), across(board.height)),
            shrink,
        );
        shades.add_scene(scene, look, Cell::default());
        shades.add_ghost(ghost);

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
        simd.run(Painter {
            canvas,
            mapping: *mapping,
            rows: &self.rows,
            shades: &shades,
            shrink,
            lights: shades::colours(look).map(packed),
            cap: packed(look.palette.neutral),
            velum: light_of(look.palette.velum),
            samples: look.sphere.samples as usize,
            gamma_correct,
        });
    }
}

/// A kernel only so that the compiler may use the widest vectors on its plain loops.
struct Painter<'a> {
    canvas: &'a mut Canvas,
    mapping: Mapping,
    rows: &'a [u32],
    shades: &'a Shades,
    shrink: u32,
    lights: [u64; 256],
    cap: u64,
    velum: [f32; 3],
    samples: usize,
    gamma_correct: bool,
}

impl Kernel for Painter<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Painter {
            canvas,
            mapping,
            rows,
            shades,
            shrink,
            lights,
            cap,
            velum,
            samples,
            gamma_correct,
        } = self;
        let bytes = &BYTES[usize::from(gamma_correct)];
        let ([centre_x, centre_y], reach) = (mapping.centre, mapping.radius + 0.5);
        let frame = canvas.visible(Rect::new(
            (centre_x - reach) as i32,
            (centre_y - reach) as i32,
            2 * reach as i32 + 3,
            2 * reach as i32 + 3,
        ));
        let width = frame.width as usize;
        let (mut columns, mut entries, mut sums) = (vec![0; width], vec![0; width], vec![0; width]);
        let mut levels = vec![[0; 3]; width];
        let (texture, texture_width) = shades.all();
        for (y, pixels) in canvas.rows(frame) {
            let half_chord = (reach * reach - (y as f32 + 0.5 - centre_y).powi(2)).max(0.0).sqrt();
            let edge = |x: f32| (x.round() as i32).clamp(frame.x, frame.right());
            let (left, right) = (edge(centre_x - half_chord), edge(centre_x + half_chord));
            let sums = &mut sums[..(right - left) as usize];
            sums.fill(0);
            for sample in 0..samples * samples {
                let offset = |step: usize| (step as f32 + 0.5) / samples as f32;
                let (dx, sample_y) =
                    (offset(sample % samples), y as f32 + offset(sample / samples));
                for ((x, column), entry) in (left..right).zip(&mut columns).zip(&mut entries) {
                    (*column, *entry) = mapping.locate(x as f32 + dx, sample_y);
                }
                for ((sum, &column), &entry) in sums.iter_mut().zip(&columns).zip(&entries) {
                    *sum += match rows[entry as usize] {
                        CAP => cap,
                        row => {
                            lights[usize::from(
                                texture[(row >> shrink) as usize * texture_width
                                    + (column >> shrink) as usize],
                            )]
                        }
                    };
                }
            }
            let scale = 1.0 / (samples * samples * (LEVELS as usize - 1)) as f32;
            for ((x, &sum), levels) in (left..right).zip(&*sums).zip(&mut levels) {
                let Lighting { diffuse, sheen, coverage } =
                    Lighting::at(&mapping, x as f32 + 0.5, y as f32 + 0.5);
                // Without gamma correction, the same shadow would look far deeper.
                let diffuse = if gamma_correct { diffuse } else { diffuse.sqrt() };
                for (channel, level) in levels.iter_mut().enumerate() {
                    let surface = (sum >> (CHANNEL_BITS * (2 - channel))
                        & ((1 << CHANNEL_BITS) - 1)) as i32
                        as f32
                        * scale
                        * diffuse;
                    let light = velum[channel]
                        + (surface + (1.0 - surface) * sheen - velum[channel]) * coverage;
                    *level = floor_below(light * (LEVELS - 1) as f32 + 0.5, LEVELS as f32);
                }
            }
            for (pixel, [red, green, blue]) in pixels
                [(left - frame.x) as usize..(right - frame.x) as usize]
                .iter_mut()
                .zip(&levels)
            {
                *pixel = Colour::from_channels([
                    bytes[*red as usize],
                    bytes[*green as usize],
                    bytes[*blue as usize],
                ])
                .0;
            }
        }
    }
}

/// How one pixel of the ball is lit. Round the middle, the colours are exactly those given.
struct Lighting {
    /// How much of the surface's own light shows.
    diffuse: f32,
    /// How much white lies over it: a highlight, and a faint glow at the rim.
    sheen: f32,
    /// How much of the pixel the ball covers.
    coverage: f32,
}

impl Lighting {
    #[inline(always)]
    fn at(mapping: &Mapping, x: f32, y: f32) -> Self {
        let [x, y] = mapping.flatten(x, y);
        let distance_squared = x * x + y * y;
        let z = larger(1.0 - distance_squared, 0.0).sqrt();
        // The lamp is above the viewer's left shoulder.
        let facing = larger(-0.30 * x + 0.38 * y + 0.875 * z, 0.0);
        let shadow = larger(1.0 - facing / 0.84, 0.0);
        let highlight = larger(1.0 - ((x + 0.36).powi(2) + (y - 0.44).powi(2)) / 0.22, 0.0);
        Self {
            diffuse: 1.0 - 0.93 * shadow * shadow * (3.0 - 2.0 * shadow),
            sheen: 0.13 * highlight.powi(4) + 0.10 * (1.0 - z).powi(6),
            coverage: smaller(
                larger((1.0 - distance_squared.sqrt()) * mapping.radius + 0.5, 0.0),
                1.0,
            ),
        }
    }
}
