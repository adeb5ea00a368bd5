//! The themes, and how their colours give way to those that the user chose.

use crate::base::colour::Colour;

/// The least contrast between live and dead cells: what WCAG asks of graphics.
const CELL_CONTRAST: f32 = 3.0;
/// The least contrast at which the edge of the board, or of a button, shows on the velum.
const EDGE_CONTRAST: f32 = 1.06;
/// The least [`distance`] at which small patches of two colours can be told apart.
const APART: u32 = 90;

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
    /// `colour`, made lighter or darker if a cell of that colour could not be told from a dead one.
    pub fn showing(&self, colour: Colour) -> Colour {
        if distance(colour, self.dead) < APART / 2 {
            colour.mix(self.dead.ink(), 96)
        } else {
            colour
        }
    }

    pub const STANDARD: Palette = Palette {
        live: Colour(0x7ce8c2),
        dead: Colour(0x1b2330),
        created: Colour(0xffd866),
        killed: Colour(0x9c4466),
        button: Colour(0x2a3547),
        velum: Colour(0x10151d),
        neutral: Colour(0x55637a),
    };

    pub const LIFECV: Palette = Palette {
        live: Colour(0x00ff00),
        dead: Colour(0xff0000),
        created: Colour(0xffff00),
        killed: Colour(0x2030ff),
        neutral: Colour(0x9aa3b2),
        ..Palette::STANDARD
    };

    /// What lifecv's `A` asks for: easier on the eye, and clear to the colour-blind.
    pub const LIFECV_ALTERNATIVE: Palette = Palette {
        live: Colour(0xffd45a),
        dead: Colour(0x1f4591),
        created: Colour::WHITE,
        killed: Colour(0xc2406e),
        ..Palette::LIFECV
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

    const LIGHT: Palette = Palette {
        live: Colour(0x0f6b6b),
        dead: Colour(0xfffefb),
        created: Colour(0xe08a00),
        killed: Colour(0xf2a9b8),
        button: Colour(0xd9dfe2),
        velum: Colour(0xeff1f0),
        neutral: Colour(0xa7b4ba),
    };

    const CONTRAST: Palette = Palette {
        live: Colour(0xffe83d),
        dead: Colour::BLACK,
        created: Colour(0x4de1ff),
        killed: Colour(0xe0308c),
        button: Colour(0x2445b0),
        velum: Colour(0x0c1330),
        neutral: Colour(0x8794b8),
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Dark,
    Light,
    Contrast,
    Classic,
    Lifecv,
    LifecvAlternative,
}

/// The colours that the user gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Given {
    pub live: Option<Colour>,
    pub dead: Option<Colour>,
    pub created: Option<Colour>,
    pub killed: Option<Colour>,
    pub button: Option<Colour>,
    pub velum: Option<Colour>,
    pub neutral: Option<Colour>,
}

impl Theme {
    pub fn name(self) -> &'static str {
        match self {
            Theme::Dark => "dark",
            Theme::Light => "light",
            Theme::Contrast => "contrast",
            Theme::Classic => "classic",
            Theme::Lifecv | Theme::LifecvAlternative => "lifecv",
        }
    }

    /// The theme after this one. Every window cycles through dark, light and contrast. If it began
    /// in the classic or a lifecv theme, which is then `first`, that one comes fourth.
    pub fn next(self, first: Theme) -> Theme {
        match (self, first) {
            (Theme::Dark, _) => Theme::Light,
            (Theme::Light, _) => Theme::Contrast,
            (Theme::Contrast, Theme::Classic | Theme::Lifecv | Theme::LifecvAlternative) => first,
            _ => Theme::Dark,
        }
    }

    fn own_palette(self) -> Palette {
        match self {
            Theme::Dark => Palette::STANDARD,
            Theme::Light => Palette::LIGHT,
            Theme::Contrast => Palette::CONTRAST,
            Theme::Classic => Palette::CLASSIC,
            Theme::Lifecv => Palette::LIFECV,
            Theme::LifecvAlternative => Palette::LIFECV_ALTERNATIVE,
        }
    }

    /// Whether live and dead cells may have these two colours.
    fn cells_differ(self, one: Colour, other: Colour) -> bool {
        match self {
            // lifecv's manual promises green and red, which differ too little in brightness, so a
            // difference of hue must do.
            Theme::Lifecv => are_apart(one, other),
            _ => one.contrast(other) >= CELL_CONTRAST,
        }
    }

    /// The palette in which every colour that the user gave is used exactly. Each other colour is
    /// the theme's own, unless it would be hard to tell from one that is already chosen.
    pub fn palette(self, given: &Given) -> Palette {
        let own = self.own_palette();
        let marks = [given.created, given.killed];
        let shows_marks = |cell| marks.iter().flatten().all(|&mark| are_apart(cell, mark));
        let choose = |role: fn(&Palette) -> Colour, suits: &dyn Fn(Colour) -> bool| {
            first_that_suits([own, Palette::STANDARD, Palette::LIGHT].each_ref().map(role), suits)
        };

        let dead = given.dead.unwrap_or_else(|| {
            let shows_live = |dead| given.live.is_none_or(|live| self.cells_differ(live, dead));
            choose(|it| it.dead, &|dead| shows_live(dead) && shows_marks(dead))
        });
        let live = given.live.unwrap_or_else(|| {
            choose(|it| it.live, &|live| self.cells_differ(live, dead) && shows_marks(live))
        });
        let is_a_mark = |mark, other: Option<Colour>| {
            [live, dead].into_iter().chain(other).all(|cell| are_apart(mark, cell))
        };
        let created = given
            .created
            .unwrap_or_else(|| choose(|it| it.created, &|mark| is_a_mark(mark, given.killed)));
        let killed = given
            .killed
            .unwrap_or_else(|| choose(|it| it.killed, &|mark| is_a_mark(mark, Some(created))));

        let velum = given.velum.unwrap_or_else(|| {
            let shades = [own.velum, own.velum.ink_with_contrast(1.2)];
            let on_it = [Some(dead), given.button, given.neutral];
            first_that_suits(shades, &|velum| {
                on_it.iter().flatten().all(|&colour| has_edge(colour, velum))
            })
        });
        let button = given.button.unwrap_or_else(|| {
            let belongs = velum.ink() == own.velum.ink() && has_edge(own.button, velum);
            if belongs { own.button } else { velum.ink_with_contrast(1.3) }
        });
        let neutral =
            given.neutral.unwrap_or_else(|| choose(|it| it.neutral, &|cap| has_edge(cap, velum)));
        Palette { live, dead, created, killed, button, velum, neutral }
    }
}

/// The first of `options` that suits, or failing that, the colour most like the first that does.
fn first_that_suits<const N: usize>(
    options: [Colour; N],
    suits: &dyn Fn(Colour) -> bool,
) -> Colour {
    options.into_iter().find(|&wish| suits(wish)).unwrap_or_else(|| {
        // All the colours that `#rgb` can spell.
        let spread = |rgb: u32| (rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | rgb & 0xf;
        let suitable = (0..0x1000).map(|rgb| Colour(spread(rgb) * 0x11)).filter(|&it| suits(it));
        suitable.min_by_key(|&colour| distance(colour, options[0])).unwrap_or(options[0])
    })
}

/// How far apart two colours are in the RGB cube.
fn distance(one: Colour, other: Colour) -> u32 {
    let pairs = one.channels().into_iter().zip(other.channels());
    pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>().isqrt()
}

fn are_apart(one: Colour, other: Colour) -> bool {
    distance(one, other) >= APART
}

fn has_edge(colour: Colour, velum: Colour) -> bool {
    colour.contrast(velum) >= EDGE_CONTRAST
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Theme::*;
    use super::*;

    const THEMES: [Theme; 6] = [Dark, Light, Contrast, Classic, Lifecv, LifecvAlternative];

    #[test]
    fn with_nothing_given_a_theme_keeps_its_own_colours() {
        for theme in THEMES {
            assert_eq!(theme.palette(&Given::default()), theme.own_palette(), "{theme:?}");
        }
    }

    #[test]
    fn green_and_red_stay_while_they_can_be_told_apart() {
        let live_on = |dead| Lifecv.palette(&Given { dead: Some(dead), ..Given::default() }).live;
        assert_eq!(live_on(Colour::WHITE), Colour(0x00ff00));
        assert_ne!(live_on(Colour(0x10f010)), Colour(0x00ff00));
        let blue = Given { live: Some(Colour(0x0000ff)), ..Given::default() };
        assert_eq!(Lifecv.palette(&blue).dead, Colour(0xff0000));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn given_colours_are_exact_and_the_rest_show_beside_them(
            choices in prop::array::uniform7(prop::option::of((0..1u32 << 24).prop_map(Colour)))
        ) {
            let [live, dead, created, killed, button, velum, neutral] = choices;
            let given = Given { live, dead, created, killed, button, velum, neutral };
            for theme in THEMES {
                let it = theme.palette(&given);
                let all = [it.live, it.dead, it.created, it.killed, it.button, it.velum, it.neutral];
                for (choice, colour) in choices.into_iter().zip(all) {
                    prop_assert_eq!(choice.unwrap_or(colour), colour);
                }
                let holds = |a: usize, b: usize, rule: &dyn Fn(Colour, Colour) -> bool| {
                    choices[a].and(choices[b]).is_some() || rule(all[a], all[b])
                };
                prop_assert!(holds(0, 1, &|a, b| theme.cells_differ(a, b)), "{theme:?}");
                for (a, b) in [(0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
                    prop_assert!(holds(a, b, &are_apart), "{theme:?} {a} {b}");
                }
                for on_velum in [4, 6] {
                    prop_assert!(holds(on_velum, 5, &has_edge), "{theme:?} {on_velum}");
                }
                prop_assert!(velum.is_some() || has_edge(it.dead, it.velum), "{theme:?}");
            }
        }
    }
}
