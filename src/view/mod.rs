//! Painting a board, and finding the cell under a pixel.

pub mod camera;
pub mod flat;
pub mod follow;
pub mod globe;
mod hexagons;
pub mod labels;
pub mod look;
mod palette;
pub mod picture;
pub mod projection;
mod shades;
pub mod sphere;
pub mod text;

pub use shades::Ghosts;

/// What each view keeps from one frame to the next.
#[derive(Default)]
pub struct Painters {
    pub flat: flat::Flat,
    pub sphere: sphere::Sphere,
}
