//! The sphere's three sliders, which set its spin about each axis.

use crate::base::geom::{Pixel, Rect};
use crate::session::Command;
use crate::ui::theme::Theme;
use crate::view::globe::Axis;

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

/// Cuts sliders off the left, bottom and right of `rest`, clear of its corners.
pub fn cut(rest: &mut Rect, theme: &Theme) -> [Slider; 3] {
    let view = *rest;
    let thickness = theme.px(THICKNESS);
    let (left, right) = (rest.cut_left(thickness), rest.cut_right(thickness));
    let bottom = rest.cut_bottom(thickness);
    rest.cut_bottom(theme.px(2));
    let strips = [
        (Axis::X, left.inset(0, view.height / 6)),
        (Axis::Y, bottom.inset(view.width / 6, 0)),
        (Axis::Z, right.inset(0, view.height / 6)),
    ];
    strips.map(|(axis, rect)| Slider { axis, rect, view })
}

impl Slider {
    /// The pixels from the middle to the knob's furthest place.
    pub fn reach(&self) -> i32 {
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
}
