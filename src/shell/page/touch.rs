//! Turns fingers into the mouse's events: one draws or scrolls a panel, and two pan and pinch.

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
    Dragging,
    Scrolling,
    /// Two fingers pan and zoom. The number is their distance apart at the last step of zoom.
    Pinching(f64),
}

fn distance(a: Pixel, b: Pixel) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y)).max(1.0)
}

impl Touches {
    /// A tap may slip by `slop` pixels. `scrolls` says whether a drag from a place moves a panel or a card.
    pub fn take(
        &mut self,
        phase: Phase,
        finger: i64,
        at: Pixel,
        slop: f64,
        scrolls: impl Fn(Pixel) -> bool,
    ) -> Vec<Event> {
        let index = self.fingers.iter().position(|(known, _)| *known == finger);
        match (phase, index) {
            (Phase::Down, None) => self.land(finger, at),
            (Phase::Move, Some(index)) => {
                let from = std::mem::replace(&mut self.fingers[index].1, at);
                self.slide(from, at, slop, scrolls)
            }
            (Phase::Up | Phase::Leave, Some(index)) => {
                let events = match (self.doing, phase) {
                    (Doing::Waiting(start), Phase::Up) => {
                        vec![
                            Event::Move(start),
                            Event::Press(Button::Left, start),
                            Event::Release(Button::Left, start),
                        ]
                    }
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
        scrolls: impl Fn(Pixel) -> bool,
    ) -> Vec<Event> {
        match self.doing {
            Doing::Waiting(start) if distance(start, to) > slop && scrolls(start) => {
                self.doing = Doing::Scrolling;
                vec![Event::Scroll(to.y - start.y, start)]
            }
            Doing::Waiting(start) if distance(start, to) > slop => {
                self.doing = Doing::Dragging;
                vec![Event::Move(start), Event::Press(Button::Left, start), Event::Move(to)]
            }
            Doing::Nothing | Doing::Waiting(_) => Vec::new(),
            Doing::Dragging => vec![Event::Move(to)],
            Doing::Scrolling => vec![Event::Scroll(to.y - from.y, to)],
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
            Doing::Dragging => vec![Event::Release(Button::Left, self.middle())],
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
        |phase, finger, x| touches.take(phase, finger, Pixel::new(x, 0), 8.0, |_| false);
    let at = |x| Pixel::new(x, 0);
    assert_eq!([touch(Phase::Down, 1, 100), touch(Phase::Move, 1, 104)], [[], []]);
    assert_eq!(touch(Phase::Down, 2, 204), [Event::Press(Button::Middle, at(154))]);
    assert_eq!(touch(Phase::Move, 2, 264), [Event::Move(at(184)), Event::Wheel(2, at(184))]);
    assert_eq!(touch(Phase::Up, 2, 264), [Event::Release(Button::Middle, at(184))]);
    assert_eq!([touch(Phase::Move, 1, 0), touch(Phase::Up, 1, 0)], [[], []]);
}
