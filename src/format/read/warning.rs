//! What a reader had to guess, in a file that it could still open.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// `None` if it is about the file as a whole.
    pub line: Option<usize>,
    pub doubt: Doubt,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        self.doubt.fmt(f)
    }
}

/// Every `String` here is an excerpt: short and printable.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("'{0}' is taken for a comment")]
    TakenForComment(String),
    #[error("'{0}' is taken for cells")]
    TakenForCells(String),
    #[error("the cells end with no !, and not at the size that the header gives")]
    Unfinished,
    #[error("a comma inside quotes is taken for a decimal point")]
    DecimalComma,
    #[error("this is a timeline, and only its first frame is read")]
    Timeline,
    #[error("the cells are read as they stand, but Golly stores this B0 pattern inverted")]
    InvertedInGolly,
    #[error("the archive holds {0} patterns, and only the first, {1}, is read")]
    SeveralPatterns(usize, String),
    #[error("another pattern begins here, and only the first is read")]
    SecondPattern,
    #[error("its viewer script adds cells with PASTE, and those are left out")]
    ScriptPastes,
    #[error("HexLife is taken for B2/S34H, but LifeViewer gives that name to another rule")]
    HexLife,
}
