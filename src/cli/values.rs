//! The values that flags take. Each error says what the right form is.

use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::base::geom::{Area, Cell, NotASize, Size};
use crate::base::text::BadCount;
use crate::gfx::MAX_CANVAS_SIDE;
use crate::model::topology::{Edges, MAX_BOARD_SIDE};
use crate::settings::{Face, SCALES, Speed};
use crate::view::look::{Surface, Theme, Trails};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadValue {
    #[error("it must be a number from 0 to 1")]
    Fraction,
    #[error("a speed is generations a second, from 0.01 to 1e12, or max")]
    Speed,
    #[error("a GIF shows 1 to 50 frames a second; --every skips generations")]
    FrameRate,
    #[error("a scale is a number from 0.5 to 4")]
    Scale,
    #[error("it must be at least 1")]
    Zero,
    #[error(transparent)]
    Count(#[from] BadCount),
    #[error("a region is X,Y,W,H in cells, with W and H at least 1 and all of it within 2^62")]
    Region,
    #[error("a move is two whole numbers, such as 0,-1")]
    Move,
}

pub const EDGES: &[(&str, Edges)] = &[
    ("torus", Edges::Torus),
    ("bounded", Edges::Bounded),
    ("plane", Edges::Plane),
    ("klein", Edges::Klein),
    ("cross-surface", Edges::CrossSurface),
    ("tube", Edges::Tube),
];
pub const SURFACES: &[(&str, Surface)] = &[("flat", Surface::Flat), ("sphere", Surface::Sphere)];
pub const FACES: &[(&str, Face)] = &[("first", Face::First), ("workbench", Face::Workbench)];
pub const THEMES: &[(&str, Theme)] =
    &[("dark", Theme::Dark), ("light", Theme::Light), ("contrast", Theme::Contrast)];
pub const TRAILS: &[(&str, Trails)] = &[
    ("none", Trails::None),
    ("fading", Trails::Fading),
    ("six", Trails::Six),
    ("envelope", Trails::Envelope),
];

/// Takes the name of one of `choices`, which the help and the completions then list.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(|given| {
        choices.iter().find(|(name, _)| *name == given).expect("clap has checked the name").1
    })
}

/// `None` unless `text` is a number in `range`.
pub fn number<T: FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|value| range.contains(value))
}

pub fn board_size(text: &str) -> Result<Size, NotASize> {
    Size::parse(text, MAX_BOARD_SIDE)
}

pub fn window_size(text: &str) -> Result<Size, NotASize> {
    Size::parse(text, MAX_CANVAS_SIDE)
}

pub fn fraction(text: &str) -> Result<f64, BadValue> {
    number(text, 0.0..=1.0).ok_or(BadValue::Fraction)
}

pub fn scale(text: &str) -> Result<f32, BadValue> {
    number(text, SCALES).ok_or(BadValue::Scale)
}

pub fn speed(text: &str) -> Result<Speed, BadValue> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Speed::Max);
    }
    let rate = text.parse().ok().or(count(text).ok().map(|count| count as f64));
    let rate = rate.filter(|rate| (0.01..=1e12).contains(rate));
    rate.map(Speed::Rate).ok_or(BadValue::Speed)
}

pub fn region(text: &str) -> Result<Area, BadValue> {
    let numbers: Option<Vec<i64>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let Some(&[x, y, width @ 1..=i64::MAX, height @ 1..=i64::MAX]) = numbers.as_deref() else {
        return Err(BadValue::Region);
    };
    let region = Area { x: x.into(), y: y.into(), width: width.into(), height: height.into() };
    Area::PLANE.encloses(region).then_some(region).ok_or(BadValue::Region)
}

pub fn shift(text: &str) -> Result<Cell, BadValue> {
    let whole = |text: &str| text.trim().parse::<i32>().ok().map(i128::from);
    text.split_once(',')
        .and_then(|(x, y)| Some(Cell::new(whole(x)?, whole(y)?)))
        .ok_or(BadValue::Move)
}

pub fn frame_rate(text: &str) -> Result<u16, BadValue> {
    number(text, 1..=50).ok_or(BadValue::FrameRate)
}

pub fn positive_count(text: &str) -> Result<u64, BadValue> {
    Some(count(text)?).filter(|&count| count > 0).ok_or(BadValue::Zero)
}

pub fn count(text: &str) -> Result<u64, BadValue> {
    Ok(crate::base::text::count(text)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geom::LIMIT;

    #[test]
    fn counts_are_exact() {
        let cases = [
            ("0", 0),
            ("1_000", 1000),
            ("1e6", 1_000_000),
            ("2.50e3", 2500),
            ("2^62", LIMIT),
            ("4611686018427387903", LIMIT - 1),
        ];
        for (text, value) in cases {
            assert_eq!(count(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn a_count_never_wraps_or_rounds() {
        for text in ["2^63", "2^64", "2^4294967297", "1e19", "4611686018427387905", &"9".repeat(60)]
        {
            assert!(count(text).unwrap_err().to_string().contains("limit"), "{text}");
        }
        for text in ["", "-1", "1.5", "1.25e1", "e3", "2^", "ten"] {
            assert!(count(text).unwrap_err().to_string().contains("whole number"), "{text}");
        }
    }

    #[test]
    fn sizes_have_limits() {
        assert_eq!(board_size("3x65536"), Ok(Size::new(3, 65536)));
        assert_eq!(board_size("7"), Ok(Size::square(7)));
        assert!(
            ["0", "0x5", "65537", "5x", "5x5x5"].into_iter().all(|text| board_size(text).is_err())
        );
        assert!(window_size("16385x10").is_err());
    }
}
