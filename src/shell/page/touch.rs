//! Turns fingers into the mouse's events: one draws, aims a pattern or scrolls a panel, and two pan and pinch.

use super::input::Phase;
use crate::base::geom::Pixel;
use crate::ui::input::event::{Button, Event};

/// Fingers must come this many times nearer or further for a step of zoom.
const PINCH_STEP: f64 = 1.25;

#[derive(Default)]
pub struct Touches {
    fingers: Vec<(i64, Pixel)>,
    doing: Doing,
}

#[derive(Clone, Copy, Default)]
enum Doing {
    /// The rest of this touch means nothing.
    #[default]
    Nothing,
    /// Nothing is drawn yet, as a second finger may follow the one that landed here.
    Waiting(Pixel),
    Sliding(Slide),
    /// Two fingers pan and zoom. The number is their distance apart at the last step of zoom.
    Pinching(f64),
}

/// What one finger does as it slides.
#[derive(Clone, Copy)]
pub enum Slide {
    Draws,
    /// It carries the pattern in hand, and drops that where it lifts.
    Aims,
    Scrolls,
}

fn distance(a: Pixel, b: Pixel) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y)).max(1.0)
}

impl Touches {
    /// A tap may slip by `slop` pixels. `slide_from` says what a slide that begins at a place does.
    pub fn take(
        &mut self,
        phase: Phase,
        finger: i64,
        at: Pixel,
        slop: f64,
        slide_from: impl Fn(Pixel) -> Slide,
    ) -> Vec<Event> {
        let index = self.fingers.iter().position(|(known, _)| *known == finger);
        match (phase, index) {
            (Phase::Down, None) => self.land(finger, at),
            (Phase::Move, Some(index)) => {
                let from = std::mem::replace(&mut self.fingers[index].1, at);
                self.slide(from, at, slop, slide_from)
            }
            (Phase::Up | Phase::Leave, Some(index)) => {
                let click = |at| {
                    vec![
                        Event::Move(at),
                        Event::Press(Button::Left, at),
                        Event::Release(Button::Left, at),
                    ]
                };
                let events = match (self.doing, phase) {
                    (Doing::Waiting(start), Phase::Up) => click(start),
                    (Doing::Sliding(Slide::Aims), Phase::Up) => click(self.middle()),
                    _ => self.release(),
                };
                self.fingers.remove(index);
                self.doing = Doing::Nothing;
                events
            }
            _ => Vec::new(),
        }
    }

    fn land(&mut self, finger: i64, at: Pixel) -> Vec<Event> {
        let mut events = self.release();
        self.fingers.push((finger, at));
        self.doing = match self.fingers[..] {
            [_] => Doing::Waiting(at),
            [(_, a), (_, b)] => {
                events.push(Event::Press(Button::Middle, self.middle()));
                Doing::Pinching(distance(a, b))
            }
            _ => Doing::Nothing,
        };
        events
    }

    fn slide(
        &mut self,
        from: Pixel,
        to: Pixel,
        slop: f64,
        slide_from: impl Fn(Pixel) -> Slide,
    ) -> Vec<Event> {
        match self.doing {
            Doing::Waiting(start) if distance(start, to) > slop => {
                let slide = slide_from(start);
                self.doing = Doing::Sliding(slide);
                match slide {
                    Slide::Draws => {
                        vec![Event::Move(start), Event::Press(Button::Left, start), Event::Move(to)]
                    }
                    Slide::Aims => vec![Event::Move(to)],
                    Slide::Scrolls => vec![Event::Scroll(to.y - start.y, start)],
                }
            }
            Doing::Nothing | Doing::Waiting(_) => Vec::new(),
            Doing::Sliding(Slide::Draws | Slide::Aims) => vec![Event::Move(to)],
            Doing::Sliding(Slide::Scrolls) => vec![Event::Scroll(to.y - from.y, to)],
            Doing::Pinching(before) => {
                let steps = (distance(self.fingers[0].1, self.fingers[1].1) / before)
                    .log(PINCH_STEP) as i32;
                self.doing = Doing::Pinching(before * PINCH_STEP.powi(steps));
                let zoom = (steps != 0).then_some(Event::Wheel(steps, self.middle()));
                [Event::Move(self.middle())].into_iter().chain(zoom).collect()
            }
        }
    }

    /// Lets go of the button that the fingers stand for.
    fn release(&self) -> Vec<Event> {
        match self.doing {
            Doing::Sliding(Slide::Draws) => vec![Event::Release(Button::Left, self.middle())],
            Doing::Pinching(_) => vec![Event::Release(Button::Middle, self.middle())],
            _ => Vec::new(),
        }
    }

    fn middle(&self) -> Pixel {
        let [(_, a), (_, b)] = [self.fingers[0], self.fingers[self.fingers.len() - 1]];
        Pixel::new((a.x + b.x) / 2, (a.y + b.y) / 2)
    }
}

#[cfg(test)]
#[test]
fn two_fingers_pan_and_zoom_and_never_draw() {
    let mut touches = Touches::default();
    let mut touch =
        |phase, finger, x| touches.take(phase, finger, Pixel::new(x, 0), 8.0, |_| Slide::Draws);
    let at = |x| Pixel::new(x, 0);
    assert_eq!([touch(Phase::Down, 1, 100), touch(Phase::Move, 1, 104)], [[], []]);
    assert_eq!(touch(Phase::Down, 2, 204), [Event::Press(Button::Middle, at(154))]);
    assert_eq!(touch(Phase::Move, 2, 264), [Event::Move(at(184)), Event::Wheel(2, at(184))]);
    assert_eq!(touch(Phase::Up, 2, 264), [Event::Release(Button::Middle, at(184))]);
    assert_eq!([touch(Phase::Move, 1, 0), touch(Phase::Up, 1, 0)], [[], []]);
}

#[cfg(test)]
#[test]
fn a_finger_carries_a_pattern_and_drops_it_where_it_lifts() {
    let (mut touches, end) = (Touches::default(), Pixel::new(160, 0));
    let mut touch = |phase, x| touches.take(phase, 1, Pixel::new(x, 0), 8.0, |_| Slide::Aims);
    assert_eq!(touch(Phase::Down, 100), []);
    assert_eq!(touch(Phase::Move, 160), [Event::Move(end)]);
    let drop = [Event::Press(Button::Left, end), Event::Release(Button::Left, end)];
    assert_eq!(touch(Phase::Up, 160)[1..], drop);
}
