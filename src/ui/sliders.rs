//! The sphere's three sliders, which set its spin about each axis.

use super::theme::Theme;
use super::widgets::Ui;
use crate::geom::{Pixel, Rect};
use crate::gfx::Align;
use crate::session::Command;
use crate::session::globe::Axis;

const THICKNESS: i32 = 18;
/// Pixels either side of the middle that count as zero, so that zero can be hit.
const DEAD_ZONE: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Slider {
    pub axis: Axis,
    pub rect: Rect,
    /// The whole view, whose corners the slider can be dragged to.
    view: Rect,
}

/// Sliders along the left, bottom and right of `view`, clear of its corners, and the room left.
pub fn arrange(view: Rect, theme: &Theme) -> ([Slider; 3], Rect) {
    let (thickness, mut rest) = (theme.px(THICKNESS), view);
    let (left, right) = (rest.cut_left(thickness), rest.cut_right(thickness));
    let bottom = rest.cut_bottom(thickness);
    rest.cut_bottom(theme.px(2));
    let strips = [
        (Axis::X, left.inset(0, view.height / 6)),
        (Axis::Y, bottom.inset(view.width / 6, 0)),
        (Axis::Z, right.inset(0, view.height / 6)),
    ];
    (strips.map(|(axis, rect)| Slider { axis, rect, view }), rest)
}

impl Slider {
    /// The pixels from the middle to the knob's furthest place.
    fn reach(&self) -> i32 {
        ((self.rect.width - self.rect.height).abs() / 2).max(1)
    }

    /// Sets the spin if `at` is on the slider. Down and to the right are positive.
    pub fn slide_to(&self, at: Pixel) -> Option<Command> {
        let centre = self.rect.centre();
        let along = if self.axis == Axis::Y { at.x - centre.x } else { at.y - centre.y };
        let spin =
            if along.abs() <= DEAD_ZONE { 0.0 } else { f64::from(along) / f64::from(self.reach()) };
        let slack = self.rect.width.min(self.rect.height) / 2;
        self.rect
            .inset(-slack, -slack)
            .contains(at)
            .then_some(Command::Spin(self.axis, spin.clamp(-1.0, 1.0)))
    }

    /// What letting go at `at` does, after a press on the slider.
    pub fn release_at(&self, at: Pixel) -> Command {
        let inner = self.view.inset(self.view.width / 6, self.view.height / 6);
        let in_corner =
            !(inner.x..inner.right()).contains(&at.x) && !(inner.y..inner.bottom()).contains(&at.y);
        self.slide_to(at).unwrap_or(if in_corner {
            Command::ResetSphere
        } else {
            Command::Spin(self.axis, 0.0)
        })
    }

    pub fn draw(&self, ui: &mut Ui) {
        let (theme, thickness) = (ui.theme, self.rect.width.min(self.rect.height));
        let offset =
            (ui.session.globe.spins[self.axis as usize] * f64::from(self.reach())).round() as i32;
        let middle = self.rect.centred(thickness, thickness);
        let (knob, notch) = match self.axis {
            Axis::Y => (Rect { x: middle.x + offset, ..middle }, middle.centred(2, thickness / 2)),
            _ => (Rect { y: middle.y + offset, ..middle }, middle.centred(thickness / 2, 2)),
        };
        ui.canvas.fill_rounded(self.rect, thickness, theme.button);
        ui.canvas.fill(notch, theme.button.ink_with_contrast(3.0));
        let knob_colour = theme.button.ink_with_contrast(8.0);
        ui.canvas.fill_rounded(knob, thickness, knob_colour);
        let name = ["x", "y", "z"][self.axis as usize];
        ui.text(
            Rect { y: knob.y - 1, ..knob },
            name,
            theme.heading.coloured(knob_colour.ink()),
            Align::Centre,
        );
        let hint =
            format!("Spin about {name}. Drag to the ball to halt it, or to a corner to reset");
        ui.hotspots.push(super::Hotspot {
            rect: self.rect,
            label: format!("Slider {name}"),
            hint,
            command: None,
            slider: Some(*self),
        });
    }
}
