//! Golly's way of writing a board, as a suffix to the rule: `B3/S23:K30*,20`.

use std::fmt;
use std::str::FromStr;

use super::{MAX_BOARD_SIDE, Topology, Way};
use crate::base::geom::Size;
use crate::base::text::excerpt;
use crate::model::rule::{Rule, RuleError};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the board ':{board}' is not supported: {cause}")]
pub struct BoardError {
    board: String,
    cause: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
enum Fault {
    #[error("it must begin with T, P, K, C or S")]
    Kind,
    #[error("it is not a size from 1x1 to {MAX_BOARD_SIDE}x{MAX_BOARD_SIDE}")]
    Size,
    #[error("only T and P can be endless, and then with no shift")]
    Endless,
    #[error("a Klein bottle, and nothing else, has a * on one side")]
    Twist,
    #[error("only one side of a torus, or the twisted side of a Klein bottle, can have a shift")]
    Shift,
    #[error("a sphere's sides are equal")]
    UnequalSides,
}

/// One side of a suffix, such as `30*+1`. A length of 0 is endless.
struct Side {
    length: u32,
    is_twisted: bool,
    shift: i32,
}

impl Side {
    fn read(text: &str) -> Option<Side> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = length.strip_suffix('*').unwrap_or(length);
        Some(Side {
            length: digits.parse().ok().filter(|&it| it <= MAX_BOARD_SIDE)?,
            is_twisted: length.ends_with('*'),
            shift: if shift.is_empty() { 0 } else { shift.parse().ok()? },
        })
    }
}

impl Topology {
    /// Reads what follows the colon. With nothing there, it is the plane.
    pub fn from_suffix(text: &str) -> Result<Topology, BoardError> {
        let compact: String = text.split_whitespace().collect();
        read(&compact.to_ascii_uppercase())
            .map_err(|cause| BoardError { board: excerpt(text.trim()), cause })
    }

    /// The board as Golly writes it after a rule, without the colon. It is empty for the plane.
    pub fn suffix(self) -> String {
        let [width, height] = self.sides().map(|side| side.unwrap_or(0));
        let marked = |kind, way, mark: &str| match way {
            Way::Across => format!("{kind}{width}{mark},{height}"),
            Way::Down => format!("{kind}{width},{height}{mark}"),
        };
        match self {
            Topology::Plane => String::new(),
            Topology::Torus(_) | Topology::Tube(..) => format!("T{width},{height}"),
            Topology::Bounded(_) | Topology::Strip(..) => format!("P{width},{height}"),
            Topology::Shifted(_, way, shift) => marked('T', way, &format!("{shift:+}")),
            Topology::Klein(_, way, is_shifted) => {
                marked('K', way, if is_shifted { "*+1" } else { "*" })
            }
            Topology::CrossSurface(_) => format!("C{width},{height}"),
            Topology::Sphere(side) => format!("S{side}"),
        }
    }
}

fn read(text: &str) -> Result<Topology, Fault> {
    let Some(kind) = text.chars().next() else { return Ok(Topology::Plane) };
    let sides = text.strip_prefix(['T', 'P', 'K', 'C', 'S']).ok_or(Fault::Kind)?;
    let only_length = || sides.split(['*', '+', '-']).next().unwrap_or(sides);
    let (across, down) = sides.split_once(',').unwrap_or_else(|| (sides, only_length()));
    let (across, down) = Side::read(across).zip(Side::read(down)).ok_or(Fault::Size)?;
    let size = Size::new(across.length, down.length);
    let is_marked = |side: &Side| side.is_twisted || side.shift != 0;
    // With no * at all, Golly twists a Klein bottle's upright edges.
    let (way, marked, other) =
        if is_marked(&across) { (Way::Across, across, down) } else { (Way::Down, down, across) };
    if other.is_twisted || (marked.is_twisted && kind != 'K') {
        return Err(Fault::Twist);
    }
    if other.shift != 0 || (marked.shift != 0 && !"TK".contains(kind)) {
        return Err(Fault::Shift);
    }
    if size.count() == 0 {
        let (way, girth) =
            if size.width == 0 { (Way::Across, size.height) } else { (Way::Down, size.width) };
        return match (kind, marked.shift, girth) {
            ('T' | 'P', 0, 0) => Ok(Topology::Plane),
            ('T', 0, _) => Ok(Topology::Tube(way, girth)),
            ('P', 0, _) => Ok(Topology::Strip(way, girth)),
            _ => Err(Fault::Endless),
        };
    }
    let shift = marked.shift % marked.length as i32;
    Ok(match kind {
        'T' if shift == 0 => Topology::Torus(size),
        'T' => Topology::Shifted(size, way, shift),
        'P' => Topology::Bounded(size),
        // On a side of even length, Golly takes any shift as a shift of one. On a side of odd
        // length, a shift makes the same Klein bottle as no shift.
        'K' => Topology::Klein(size, way, shift != 0 && marked.length % 2 == 0),
        'C' => Topology::CrossSurface(size),
        _ if size.width == size.height => Topology::Sphere(size.width),
        _ => return Err(Fault::UnequalSides),
    })
}

/// A rule, with its board if it has a suffix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleOnBoard {
    pub rule: Rule,
    pub topology: Option<Topology>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RuleOnBoardError {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl RuleOnBoard {
    /// `rule_of` is given the text before the suffix.
    pub fn read<E: From<BoardError>>(
        text: &str,
        rule_of: impl FnOnce(&str) -> Result<Rule, E>,
    ) -> Result<Self, E> {
        let (rule, suffix) =
            text.split_once(':').map_or((text, None), |(rule, it)| (rule, Some(it)));
        Ok(Self { rule: rule_of(rule)?, topology: suffix.map(Topology::from_suffix).transpose()? })
    }
}

impl From<Rule> for RuleOnBoard {
    fn from(rule: Rule) -> Self {
        Self { rule, topology: None }
    }
}

impl FromStr for RuleOnBoard {
    type Err = RuleOnBoardError;

    fn from_str(text: &str) -> Result<Self, RuleOnBoardError> {
        Self::read(text, |rule| Ok(rule.parse()?))
    }
}

impl fmt::Display for RuleOnBoard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.topology {
            None | Some(Topology::Plane) => write!(f, "{}", self.rule),
            Some(topology) => write!(f, "{}:{}", self.rule, topology.suffix()),
        }
    }
}
