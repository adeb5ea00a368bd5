//! How a board should look: its colours, marks and history.

pub use super::palette::{Given, Palette, Theme};
use crate::base::colour::Colour;
use crate::engine::tracked::Detail;
use crate::model::pattern::State;
use crate::model::rule::{Family, Rule};

/// How many generations a dead cell takes to fade away.
pub const FADE_LENGTH: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trails {
    #[default]
    None,
    Fading,
    Six,
    Envelope,
}

/// Which cells get the created and the killed colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Highlights {
    pub created: bool,
    pub killed: bool,
    /// Leaves the rule's own births and deaths unmarked.
    pub only_edits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Follows from the theme, the rule and the given colours: see [`Look::set_theme`].
    pub palette: Palette,
    pub rule: Rule,
    pub given: Given,
    pub theme: Theme,
    /// The theme that the window's preset (standard, classic or lifecv) begins with. Cycling
    /// through themes comes back to it.
    pub first_theme: Theme,
    pub highlights: Highlights,
    pub trails: Trails,
    pub grid_lines: bool,
    pub surface: Surface,
    /// Copies of the board: round the sphere, or across and down. Each view has its own default.
    pub copies: Option<u32>,
    pub sphere: SphereLook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Flat,
    Sphere,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SphereLook {
    /// Samples across each pixel, and as many down.
    pub samples: u32,
    /// The ball's radius, as a fraction of the view's shorter side.
    pub radius: f32,
    /// The latitude, in degrees, at which the rows end and the caps begin.
    pub pole: f32,
    /// Entries in the table of arcsines.
    pub table: usize,
    /// Whether samples are blended as light, and not as the numbers that stand for it.
    pub gamma_correct: bool,
}

impl SphereLook {
    pub const FITTING_RADIUS: f32 = 0.49;
}

impl Default for Look {
    fn default() -> Self {
        Self {
            palette: Palette::STANDARD,
            rule: Rule::LIFE,
            given: Given::default(),
            theme: Theme::Dark,
            first_theme: Theme::Dark,
            highlights: Highlights::default(),
            trails: Trails::None,
            grid_lines: true,
            surface: Surface::Flat,
            copies: None,
            sphere: SphereLook {
                samples: 2,
                radius: SphereLook::FITTING_RADIUS,
                pole: 80.0,
                table: 10_000,
                gamma_correct: true,
            },
        }
    }
}

impl Look {
    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
        // A rule file's colours were chosen to show against its own dead colour, so that is used
        // unless the user gave one.
        self.palette =
            theme.palette(&Given { dead: self.given.dead.or(self.rule.colour(0)), ..self.given });
    }

    /// This look, set to draw the states of `rule`.
    pub fn under(mut self, rule: Rule) -> Look {
        if std::mem::replace(&mut self.rule, rule).colour(0) != rule.colour(0) {
            self.set_theme(self.theme);
        }
        self
    }

    /// The colour of a state. A live or dead colour that the user gave comes first, and then the
    /// rule's own colour. Failing those, the higher states fade from the live colour.
    pub fn colour_of(&self, state: State) -> Colour {
        let Palette { live, dead, killed, .. } = self.palette;
        match (state, self.rule.colour(state)) {
            (0, _) => dead,
            (1, own) if own.is_none() || self.given.live.is_some() => live,
            // What the rule makes as dark as its dead cells is meant not to show.
            (_, Some(own)) if Some(dead) == self.rule.colour(0) => own,
            (_, Some(own)) => self.palette.showing(own),
            (_, None) => {
                // The ramp passes through the killed colour, so that the states differ in hue as well.
                let age = 255 * u32::from(state - 2) / u32::from(self.rule.states().max(4) - 3);
                let last = if matches!(self.rule.family(), Family::File(_)) {
                    killed
                } else {
                    killed.mix(dead, 110)
                };
                live.mix(killed, 110).mix(dead, 50).mix(last, age.min(255) as u8)
            }
        }
    }

    /// Goes on to the next theme, and returns its name. The given colours stay.
    pub fn cycle_theme(&mut self) -> &'static str {
        self.set_theme(self.theme.next(self.first_theme));
        self.theme.name()
    }

    pub fn copies(&self) -> u32 {
        self.copies.unwrap_or(if self.surface == Surface::Sphere { 3 } else { 1 })
    }

    /// What the engine must record, besides the present cells, for this look to be drawn.
    pub fn detail(&self) -> Detail {
        Detail {
            past: self.past_needed(),
            envelope: self.trails == Trails::Envelope,
            statistics: None,
        }
    }

    /// How many past generations it is drawn from.
    pub fn past_needed(&self) -> usize {
        let Highlights { created, killed, only_edits } = self.highlights;
        match self.trails {
            Trails::Fading => FADE_LENGTH,
            Trails::Six => 5,
            Trails::None | Trails::Envelope => usize::from((created || killed) && !only_edits),
        }
    }
}

#[test]
fn switching_visits_every_theme_and_keeps_the_given_colours() {
    let given = Given { live: "red".parse().ok(), ..Given::default() };
    let mut look = Look { given, first_theme: Theme::Classic, ..Look::default() };
    for name in ["light", "contrast", "classic", "dark"] {
        let velum = look.palette.velum;
        assert_eq!(look.cycle_theme(), name);
        assert_eq!(Some(look.palette.live), given.live);
        assert_ne!(look.palette.velum, velum);
    }
}
