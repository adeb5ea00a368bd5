//! How a board should look: its colours, marks and history.

use crate::colour::Colour;

/// How many generations a dead cell takes to fade away.
pub const FADE_LENGTH: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub live: Colour,
    pub dead: Colour,
    pub created: Colour,
    pub killed: Colour,
    pub button: Colour,
    /// The backdrop: all that is neither board nor button.
    pub velum: Colour,
    /// The sphere's polar caps.
    pub neutral: Colour,
}

impl Palette {
    pub const STANDARD: Palette = Palette {
        live: Colour(0x7ce8c2),
        dead: Colour(0x1b2330),
        created: Colour(0xffd866),
        killed: Colour(0x9c4466),
        button: Colour(0x2a3547),
        velum: Colour(0x10151d),
        neutral: Colour(0x55637a),
    };

    pub const CLASSIC: Palette = Palette {
        live: Colour::BLACK,
        dead: Colour::WHITE,
        created: Colour(0x1a8f4a),
        killed: Colour(0xf3b4b4),
        button: Colour(0xd3d6db),
        velum: Colour(0xf0f0f0),
        neutral: Colour(0xa9aeb6),
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum History {
    #[default]
    None,
    Fading,
    Six,
}

/// Which cells get the created and the killed colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub created: bool,
    pub killed: bool,
    /// Leaves the rule's own births and deaths unmarked.
    pub only_edits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub palette: Palette,
    pub marks: Marks,
    pub history: History,
    pub grid_lines: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            palette: Palette::STANDARD,
            marks: Marks::default(),
            history: History::None,
            grid_lines: true,
        }
    }
}

impl Look {
    /// How many past generations it is drawn from.
    pub fn past_needed(&self) -> usize {
        let Marks { created, killed, only_edits } = self.marks;
        match self.history {
            History::Fading => FADE_LENGTH,
            History::Six => 5,
            History::None => usize::from((created || killed) && !only_edits),
        }
    }
}
