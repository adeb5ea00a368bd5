//! Why the text of a range rule cannot be read.

pub const LONGEST_RANGE: u32 = 500;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RangeFault {
    #[error("at '{0}': a rule of ranges is like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8")]
    Form(String),
    #[error("R is from 1 to {LONGEST_RANGE}")]
    Range,
    #[error("C is from 0 to 256")]
    States,
    #[error("at '{0}': {1}")]
    Shape(String, &'static str),
    #[error("its cells are triangles, and we have only squares and hexagons")]
    Triangular,
    #[error("at '{0}': counts rise, and go up to the {1} cells in range")]
    Count(String, i32),
}
