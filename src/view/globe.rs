//! How the sphere is turned, and how fast it turns.

use std::f64::consts::TAU;
use std::time::Duration;

/// At rest the north pole leans towards the viewer, so that the ball reads as a ball.
const TILT: f64 = 0.42;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Across the screen.
    X,
    /// Through the poles.
    Y,
    /// Out of the screen.
    Z,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Globe {
    /// In radians, by [`Axis`].
    pub angles: [f64; 3],
    /// Where each slider is, from -1 to 1.
    pub spins: [f64; 3],
    /// Whether the Stop button is holding the sphere still. Its spins are kept for when Start is pressed.
    pub frozen: bool,
}

impl Default for Globe {
    fn default() -> Self {
        Self { angles: [0.0; 3], spins: [0.0, 0.15, 0.0], frozen: true }
    }
}

impl Globe {
    /// Returns whether it moved. `fastest` is in radians a second.
    pub fn spin(&mut self, elapsed: Duration, fastest: f64) -> bool {
        let before = self.angles;
        if !self.frozen {
            self.turn(self.spins.map(|spin| spin * fastest * elapsed.as_secs_f64()));
        }
        self.angles != before
    }

    /// Asking for a spin sets a frozen sphere going, or the slider would seem to do nothing.
    pub fn set_spin(&mut self, axis: Axis, spin: f64) {
        self.spins[axis as usize] = spin;
        self.frozen &= spin == 0.0;
    }

    pub fn halt(&mut self) {
        self.spins = [0.0; 3];
    }

    pub fn reset(&mut self) {
        self.halt();
        self.angles = [0.0; 3];
    }

    pub fn turn(&mut self, radians: [f64; 3]) {
        self.angles = std::array::from_fn(|axis| (self.angles[axis] + radians[axis]) % TAU);
    }

    /// The ball's own x, y (north) and z, as seen from the screen: x right, y up, z towards us.
    pub fn axes(&self) -> [[f32; 3]; 3] {
        let rotate = |vector: &mut [f64; 3], from: usize, to: usize, angle: f64| {
            let (sin, cos) = angle.sin_cos();
            (vector[from], vector[to]) =
                (cos * vector[from] - sin * vector[to], sin * vector[from] + cos * vector[to]);
        };
        std::array::from_fn(|axis| {
            let mut vector = [0.0; 3];
            vector[axis] = 1.0;
            rotate(&mut vector, 2, 0, self.angles[1]);
            rotate(&mut vector, 1, 2, self.angles[0] + TILT);
            rotate(&mut vector, 0, 1, self.angles[2]);
            vector.map(|part| part as f32)
        })
    }
}
