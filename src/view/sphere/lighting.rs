//! How the ball is lit. Round its middle, the colours are exactly those given.

use super::mapping::{Mapping, larger, smaller};

pub struct Lighting {
    /// How much of the surface's own light shows.
    pub diffuse: f32,
    /// How much white lies over it: a highlight, and a faint glow at the rim.
    pub sheen: f32,
    /// How much of the pixel the ball covers.
    pub coverage: f32,
}

impl Lighting {
    #[inline(always)]
    pub fn at(mapping: &Mapping, x: f32, y: f32) -> Self {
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
