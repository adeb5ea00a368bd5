//! lifecv's command line: a source, and ARGs such as `L/0/0/255` that go by their first letter.

use std::path::{Path, PathBuf};

use super::usage::Usage;
use super::values::number;
use crate::base::colour::Colour;
use crate::base::geom::Size;
use crate::base::rng::Seed;
use crate::gfx::MAX_CANVAS_SIDE;
use crate::model::chance::WHOLE;
use crate::model::topology::MAX_BOARD_SIDE;
use crate::settings::{Settings, Source, Speed};
use crate::view::look::{Theme, Trails};
use crate::view::projection::MAX_GRAIN;

const COLOUR: &str = "/R/G/B, each from 0 to 255";

/// Each ARG's name, spelled out, what may follow its first letter, and what it sets.
#[rustfmt::skip]
const FORMS: [(&str, &str, &str); 27] = [
    ("antialias", "/N, with N from 1 to 16", "N x N samples for each pixel of the sphere"),
    ("birth", "/N/RATE, with N from 0 to 8 and RATE from 0 to 10000", "the chance in 10000 of a birth with N neighbours"),
    ("survival", "/N/RATE, with N from 0 to 8 and RATE from 0 to 10000", "the chance in 10000 of survival with N neighbours"),
    ("dead", "/F for the dead fraction or d/-F for the live one, with F from 0 to 1", "how much of a random start is dead"),
    ("minmax", "/MAX or m/MIN/MAX, with 0 <= MIN <= MAX <= 10000", "bounds on the live cells in 10000"),
    ("Grain", "/PX, with PX from 1 to 256", "a cell's size in pixels, in the rectangle"),
    ("Mirror", "/N, with N from 1 to 64", "copies of the board"),
    ("Live", COLOUR, "the colour of live cells"),
    ("Dead", COLOUR, "the colour of dead cells"),
    ("Created", " or C/R/G/B, each from 0 to 255", "marks cells that have come alive"),
    ("Killed", " or K/R/G/B, each from 0 to 255", "marks cells that have died"),
    ("Button", COLOUR, "the colour of buttons and sliders"),
    ("Velum", COLOUR, "the colour of the backdrop"),
    ("Neutral", COLOUR, "the colour of the polar caps"),
    ("Alternative", " alone", "gold on blue, and no gamma correction"),
    ("Wipe", " alone", "clears the terminal before each text frame"),
    ("faintinghistory", " alone", "dead cells fade away"),
    ("history", " alone", "a cell's colour tells its last six states"),
    ("nohistory", " alone", "no history"),
    ("SEED", ", S/SEED[/SKIP] or S/xHEX[/SKIP], with whole numbers", "prints the seed, or sets it"),
    ("Relative", "/F, with F from 0.01 to 10", "the sphere's radius over the view's shorter side"),
    ("pole", "/DEG, with DEG from 1 to 90", "the latitude at which the caps begin"),
    ("time", "/ANGLE/MS, with ANGLE from 0 to 100 and MS from 0 to 100000", "radians a second at a slider's end, and milliseconds a view"),
    ("Table", "/F, with F from 1 to 6", "the arcsine table has 10^F entries"),
    ("window", "/N or w/W/H, each from 1 to 16384", "the window's size"),
    ("generations", "/N, with N from 1 to 1000000", "generations for each view"),
    ("verbose", " alone", "prints statistics for each view"),
];

fn form_of(word: &str) -> Option<(&'static str, &'static str)> {
    FORMS
        .into_iter()
        .map(|(name, form, _)| (name, form))
        .find(|(name, _)| word.starts_with(&name[..1]))
}

/// Every ARG's form and meaning, for the man page and for `?`.
pub fn args_text() -> String {
    let mut text = "An ARG goes by its first letter, and may be spelled out.\n".to_string();
    for (name, form, meaning) in FORMS {
        text += &format!("\n{}{form}\n    {name}: {meaning}", &name[..1]);
    }
    text + "\n\nAn INIT file has equal rows of the digits 0 to 8: each cell's chance of life, in eighths."
}

/// Applies the source and the ARGs.
pub fn apply(settings: &mut Settings, words: &[PathBuf]) -> Result<(), Usage> {
    let args = match words {
        [first, rest @ ..] if !is_arg(first) => {
            choose_source(settings, first)?;
            rest
        }
        _ => words,
    };
    args.iter().try_for_each(|word| apply_arg(settings, &word.to_string_lossy()))
}

/// The source may be left out, so the first word is an ARG if it is spelled like one and no file.
fn is_arg(word: &Path) -> bool {
    let text = word.to_string_lossy();
    let name = text.split('/').next().unwrap_or_default();
    !word.is_file()
        && form_of(name)
            .is_some_and(|(full, _)| full.to_lowercase().starts_with(&name.to_lowercase()))
}

fn choose_source(settings: &mut Settings, word: &Path) -> Result<(), Usage> {
    match word.to_string_lossy().strip_prefix('-') {
        Some("") => {}
        Some(side) => {
            let side = number(side, 1..=MAX_BOARD_SIDE).ok_or_else(|| {
                Usage(format!("bad source '-{side}': the form is -SIZE, with SIZE from 1 to 65536"))
            })?;
            settings.start.size = Some(Size::square(side));
        }
        None => settings.start.source = Source::Named(word.into()),
    }
    Ok(())
}

fn apply_arg(settings: &mut Settings, word: &str) -> Result<(), Usage> {
    let (name, form) = form_of(word).ok_or_else(|| {
        let letters: Vec<_> = FORMS.iter().map(|(name, ..)| &name[..1]).collect();
        Usage(format!("unknown ARG '{word}': an ARG begins with one of {}", letters.join(" ")))
    })?;
    let mut parts = word.split('/');
    let is_spelled = parts.next().is_some_and(|name| name.chars().all(|c| c.is_ascii_alphabetic()));
    let values: Vec<&str> = parts.collect();
    let applied = is_spelled.then(|| set(settings, name.as_bytes()[0], &values)).flatten();
    applied.ok_or_else(|| Usage(format!("bad ARG '{word}': the form is {}{form}", &name[..1])))
}

/// `None` if the values are not right for the letter.
fn set(settings: &mut Settings, letter: u8, values: &[&str]) -> Option<()> {
    let Settings { look, start, .. } = settings;
    let share = |text| number(text, 0..=WHOLE);
    let side = |text| number(text, 1..=MAX_CANVAS_SIDE);
    match (letter, values) {
        (b'a', [samples]) => look.sphere.samples = number(samples, 1..=16)?,
        (b'b' | b's', [neighbours, rate]) => {
            start.chance.rates[usize::from(letter == b's')][number(neighbours, 0..=8)?] =
                Some(share(rate)?)
        }
        (b'd', [fraction]) => {
            start.density = match fraction.strip_prefix('-') {
                Some(alive) => number(alive, 0.0..=1.0)?,
                None => 1.0 - number(fraction, 0.0..=1.0)?,
            }
        }
        (b'm', [most]) => (start.chance.least, start.chance.most) = (None, Some(share(most)?)),
        (b'm', [least, most]) if share(least)? <= share(most)? => {
            (start.chance.least, start.chance.most) = (share(least), share(most))
        }
        (b'G', [grain]) => settings.grain = Some(number(grain, 1..=MAX_GRAIN)?),
        (b'M', [copies]) => look.copies = Some(number(copies, 1..=64)?),
        (b'C', []) => look.highlights.created = true,
        (b'K', []) => look.highlights.killed = true,
        (_, [red, green, blue]) => {
            let slot = match letter {
                b'L' => &mut look.given.live,
                b'D' => &mut look.given.dead,
                b'C' => &mut look.given.created,
                b'K' => &mut look.given.killed,
                b'B' => &mut look.given.button,
                b'V' => &mut look.given.velum,
                b'N' => &mut look.given.neutral,
                _ => return None,
            };
            *slot = Some(Colour::from_channels([
                red.parse().ok()?,
                green.parse().ok()?,
                blue.parse().ok()?,
            ]));
        }
        (b'A', []) => {
            look.first_theme = Theme::LifecvAlternative;
            look.sphere.gamma_correct = false;
        }
        (b'W', []) => settings.wipes_terminal = true,
        (b'f', []) => look.trails = Trails::Fading,
        (b'h', []) => look.trails = Trails::Six,
        (b'n', []) => look.trails = Trails::None,
        (b'S', []) => settings.prints_seed = true,
        (b'S', [seed]) => settings.seed = Seed::new(seed_number(seed)?),
        (b'S', [seed, skip]) => {
            settings.seed = Seed::skipping(seed_number(seed)?, skip.parse().ok()?)
        }
        (b'R', [radius]) => look.sphere.radius = number(radius, 0.01..=10.0)?,
        (b'p', [degrees]) => look.sphere.pole = number(degrees, 1.0..=90.0)?,
        (b't', [angle, pause]) => {
            settings.fastest_spin = number(angle, 0.0..=100.0)?;
            let milliseconds: f64 = number(pause, 0.0..=100_000.0)?;
            settings.speed =
                if milliseconds < 0.001 { Speed::Max } else { Speed::Rate(1000.0 / milliseconds) };
        }
        (b'T', [exponent]) => {
            look.sphere.table = 10f64.powf(number(exponent, 1.0..=6.0)?).round() as usize
        }
        (b'w', [both]) => settings.window = Some(Size::square(side(both)?)),
        (b'w', [width, height]) => settings.window = Some(Size::new(side(width)?, side(height)?)),
        (b'g', [generations]) => {
            settings.generations_per_view = number(generations, 1..=1_000_000)?
        }
        (b'v', []) => settings.prints_statistics = true,
        _ => return None,
    }
    Some(())
}

fn seed_number(text: &str) -> Option<u64> {
    match text.strip_prefix('x').or(text.strip_prefix("0x")) {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}

/// What `-g` is to write.
pub struct Generator {
    pub size: Size,
    /// Each digit, with its parts of the whole.
    pub shares: Vec<(u8, u16)>,
}

pub fn generator(settings: &mut Settings, words: &[PathBuf]) -> Result<Generator, Usage> {
    let (mut size, mut shares) = (None, Vec::new());
    let size_form = "W/WIDTH/HEIGHT, each from 1 to 65536";
    for word in words.iter().map(|word| word.to_string_lossy()) {
        let bad = |form: &str| Usage(format!("bad ARG '{word}': the form is {form}"));
        let parts: Vec<&str> = word.split('/').collect();
        if word.starts_with('S') {
            apply_arg(settings, &word)?;
        } else if word.starts_with('W') {
            let [_, width, height] = parts[..] else { return Err(bad(size_form)) };
            let sides = number(width, 1..=MAX_BOARD_SIDE).zip(number(height, 1..=MAX_BOARD_SIDE));
            size = Some(
                sides
                    .map(|(width, height)| Size::new(width, height))
                    .ok_or_else(|| bad(size_form))?,
            );
        } else {
            let share = if let [digit, share] = parts[..] {
                number(digit, 1..=8).zip(number(share, 0..=WHOLE))
            } else {
                None
            };
            shares.push(share.ok_or_else(|| {
                bad("DIGIT/SHARE, with DIGIT from 1 to 8 and SHARE from 0 to 10000")
            })?);
        }
    }
    let total: u64 = shares.iter().map(|&(_, share)| u64::from(share)).sum();
    if total > WHOLE.into() {
        return Err(Usage(format!("the shares add up to {total}, and may not pass 10000")));
    }
    if shares.is_empty() {
        shares.push((8, WHOLE / 2));
    }
    Ok(Generator {
        size: size.ok_or_else(|| Usage(format!("-g needs a size: {size_form}")))?,
        shares,
    })
}
