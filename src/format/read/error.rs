//! Why a file cannot be read.

use std::fmt;

use crate::base::control::Cancelled;
use crate::base::geom::NotASize;
use crate::base::text::did_you_mean;
use crate::model::rule::{NoSuchState, RuleError, RuleFileError};
use crate::model::topology::{BoardError, DoesNotFit, MAX_BOARD_SIDE};

/// The most that a file may hold, once unpacked. A web page has less memory to work in.
pub const MAX_FILE_BYTES: u64 = if cfg!(target_family = "wasm") { 64 << 20 } else { 512 << 20 };

#[derive(Debug, PartialEq, thiserror::Error)]
pub struct ReadError {
    /// `None` if the fault is in the file as a whole.
    pub line: Option<usize>,
    pub cause: Cause,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        self.cause.fmt(f)
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

/// Every `String` here is an excerpt: short and printable.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("it unpacks to more than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("reading it needs more than the {} MiB of memory allowed", limit >> 20)]
    OutOfMemory { limit: usize },
    #[error("reading it needs more memory than the system will give")]
    SystemOutOfMemory,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("the gzip data is damaged or cut short ({0})")]
    DamagedGzip(String),
    #[error("the zip archive is damaged, or of a kind that we do not read ({0})")]
    DamagedZip(String),
    #[error("the link is damaged or cut short: copy all of it again")]
    DamagedLink,
    #[error(
        "the link is in version '{0}' of the format, which needs a newer release of this program"
    )]
    LaterLink(String),
    #[error("the link holds no cells, only the name '{0}': find that in the Library")]
    LinkOnlyNames(String),
    #[error(
        "the link also sets '{0}': open it in a browser, and press Share there for a link that holds it all"
    )]
    LinkSetsBoard(String),
    #[error("this is a workbook, not a pattern: save it as CSV")]
    Workbook,
    #[error("the zip archive holds no pattern file")]
    NoPatternInZip,
    #[error(
        "this is a script for Golly, and scripts are not run: save its result there as a pattern"
    )]
    Script,
    #[error(
        "this is a rule file, not a pattern: open a pattern beside it, or give its name as the rule"
    )]
    RuleFile,
    #[error("a rule file is larger than the limit of 64 MiB")]
    RuleFileTooLarge,
    #[error("this is a binary file, or UTF-16 text with no byte-order mark, and not a pattern")]
    Binary,
    #[error("the file is empty")]
    Empty,
    #[error("this is an HTML page, not a pattern: save the pattern's own file, or copy its text")]
    Html,
    #[error("there is no pattern in it, only text")]
    OnlyText,
    #[error("this is not a pattern in any format that we read")]
    UnknownFormat,
    #[error("MCell's game '{game}', with the rule '{rule}', is not supported")]
    MCell { game: String, rule: String },
    #[error("in an MCell file, each line of cells begins with #L")]
    UntaggedCells,
    #[error(transparent)]
    Size(#[from] NotASize),

    #[error("the apgcode '{0}' cannot be read: {1}")]
    Apgcode(String, &'static str),
    #[error("stray character {0:?}: {1}")]
    Stray(char, &'static str),
    #[error("'{0}' is not a whole number")]
    NotWhole(String),
    #[error("expected two coordinates, not '{0}'")]
    NotAPair(String),
    #[error("{0} is past the limit of 2^62")]
    PastLimit(String),
    #[error("the generation {0}")]
    Generation(Box<Cause>),
    #[error("is negative")]
    Negative,
    #[error(transparent)]
    Rule(#[from] NoRule),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    DoesNotFit(#[from] DoesNotFit),

    #[error("the header '{0}' is not like x = 3, y = 3, rule = B3/S23")]
    Header(String),
    #[error("there is text in the middle of the cells")]
    TextAmongCells,
    #[error("the cells end in a count with no b, o or $ after it")]
    DanglingCount,

    #[error("the row ends in a count with no cell after it")]
    CountWithoutCell,

    #[error("this timeline does not say where its first frame is")]
    Timeline,
    #[error("a leaf is larger than 8x8")]
    LeafTooLarge,
    #[error("expected a level and four node numbers, not '{0}'")]
    NotANode(String),
    #[error(transparent)]
    State(#[from] NoSuchState),
    #[error("node {0} is used before it is defined")]
    UndefinedNode(usize),
    #[error("node {node} is of level {level}, not {expected}")]
    WrongLevel { node: usize, level: u32, expected: u32 },

    #[error("a spreadsheet's cells must be 0, 1 or empty")]
    ChanceInSpreadsheet,
    #[error("'{0}' is not 0 or 1")]
    Field(String),
    #[error("this row has {found} digits and the first has {first}: all must be of equal length")]
    RaggedRow { found: usize, first: usize },
    #[error("the grid is {0}x{1}, past the limit of {MAX_BOARD_SIDE}x{MAX_BOARD_SIDE}")]
    GridTooLarge(usize, usize),
}

/// Why a rule's name or text gives no rule. Every `String` here is printable.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoRule {
    #[error(transparent)]
    Notation(#[from] RuleError),
    #[error("the rule '{name}' is not supported without its file, and there is no {name}.rule in {}{}", places.join(", "), did_you_mean(*like))]
    Missing { name: String, places: Vec<String>, like: Option<&'static str> },
    #[error("{file}: {cause}")]
    Faulty { file: String, cause: RuleFileError },
    #[error("{file}: {cause}")]
    Unreadable { file: String, cause: String },
}
