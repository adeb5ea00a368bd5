//! LifeViewer's scripts, which stand between `[[` and `]]` in a pattern's comments.
//!
//! We follow the labels, the arrows and the opening view. Any other command is passed over, and so is
//! one that makes no sense, so reading a script never fails.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use crate::base::colour::Colour;

const MOST_MARKINGS: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub markings: Vec<Marking>,
    /// How far the middle of the view is from the middle of the pattern, in cells.
    pub offset: [Option<f64>; 2],
    /// Pixels for each cell.
    pub zoom: Option<f64>,
    /// Steps a second, and the generations in each.
    pub rate: Option<f64>,
    pub step: Option<u64>,
}

/// Something that is drawn over the cells. Its places are those of the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Marking {
    pub shape: Shape,
    pub at: [f64; 2],
    /// The pixels for each cell at which it has its stated size.
    pub zoom: f64,
    pub pen: Pen,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Label(String),
    ArrowTo([f64; 2]),
}

/// What the commands before a marking have said of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Pen {
    /// Without a colour, the marking is black or white, whichever shows better on the board.
    pub colour: Option<Colour>,
    pub opacity: f64,
    /// In pixels: the height of a label, or the width of an arrow's line.
    pub size: f64,
    /// Whether the size is the same at every zoom.
    pub is_fixed: bool,
    pub generations: RangeInclusive<u64>,
    /// Cells a generation.
    pub velocity: [f64; 2],
}

impl Pen {
    fn of_size(size: f64) -> Self {
        Self {
            colour: None,
            opacity: 1.0,
            size,
            is_fixed: false,
            generations: 0..=u64::MAX,
            velocity: [0.0; 2],
        }
    }
}

impl Script {
    /// `colour_named` knows the colours that have names.
    pub fn read(comments: &[String], colour_named: impl Fn(&str) -> Option<Colour>) -> Script {
        let (mut script, mut reader) = (Script::default(), Reader(commands(comments).peekable()));
        let (mut pens, mut is_opening) = ([Pen::of_size(18.0), Pen::of_size(2.0)], true);
        while let Some(word) = reader.0.next() {
            let setting = word.strip_prefix("LABEL").or(word.strip_prefix("ARROW"));
            let pen = &mut pens[usize::from(word.starts_with('A'))];
            match (word, setting) {
                (_, Some("")) => script.markings.extend(reader.marking(word == "LABEL", pen)),
                (_, Some(setting)) => _ = reader.set(setting, pen),
                ("COLOR" | "COLOUR", _) => {
                    if let Some(kind) = reader.0.next_if(|it| ["LABEL", "ARROW"].contains(it)) {
                        pens[usize::from(kind == "ARROW")].colour = reader.colour(&colour_named);
                    }
                }
                // These commands start an animation or another viewpoint, so later settings are not
                // for the opening view.
                ("T" | "PAUSE" | "POI", _) => is_opening = false,
                _ if is_opening => script.open_with(word, &mut reader),
                _ => {}
            }
        }
        script.markings.truncate(MOST_MARKINGS);
        script
    }

    fn open_with<'a>(&mut self, word: &str, reader: &mut Reader<impl Iterator<Item = &'a str>>) {
        match word {
            "X" => self.offset[0] = reader.number(),
            "Y" => self.offset[1] = reader.number(),
            "Z" | "ZOOM" => self.zoom = reader.zoom(),
            "GPS" => self.rate = reader.number().filter(|rate| (0.1..=1e4).contains(rate)),
            "STEP" => {
                self.step =
                    reader.number().map(|it| it as u64).filter(|it| (1..=1 << 16).contains(it))
            }
            _ => {}
        }
    }
}

struct Reader<I: Iterator>(Peekable<I>);

impl<'a, I: Iterator<Item = &'a str>> Reader<I> {
    /// Such as `-3`, `0.5` or `1/4`. Anything else is left for the next command.
    fn number(&mut self) -> Option<f64> {
        let word = self.0.peek()?;
        let (above, below) = word.split_once('/').unwrap_or((word, "1"));
        let number = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
        self.0.next();
        (number.abs() < 1e15).then_some(number)
    }

    fn pair(&mut self) -> Option<[f64; 2]> {
        Some([self.number()?, self.number()?])
    }

    /// Reads a zoom, in pixels for each cell. A script writes a negative number to mean cells for
    /// each pixel.
    fn zoom(&mut self) -> Option<f64> {
        self.number()
            .map(|it| if it < 0.0 { -1.0 / it } else { it })
            .filter(|it| (1e-6..1e3).contains(it))
    }

    fn takes(&mut self, word: &str) -> bool {
        self.0.next_if(|it| *it == word).is_some()
    }

    fn colour(&mut self, named: impl Fn(&str) -> Option<Colour>) -> Option<Colour> {
        match self.number() {
            Some(red) => Some(Colour::from_channels(
                [red, self.number()?, self.number()?].map(|it| it as u8),
            )),
            None => named(self.0.next()?),
        }
    }

    fn marking(&mut self, is_label: bool, pen: &Pen) -> Option<Marking> {
        let at = self.pair()?;
        let end = if is_label { None } else { Some(self.pair()?) };
        let (zoom, mut pen) = (self.zoom()?, pen.clone());
        if self.takes("FIXED") {
            pen.velocity = [0.0; 2];
        }
        let shape = match end {
            Some(end) => Shape::ArrowTo(end),
            None => Shape::Label(
                self.0.next_if(|it| it.starts_with('"'))?.trim_matches('"').replace("\\n", "\n"),
            ),
        };
        Some(Marking { shape, at, zoom, pen })
    }

    fn set(&mut self, setting: &str, pen: &mut Pen) -> Option<()> {
        match setting {
            "SIZE" => {
                (pen.size, pen.is_fixed) = (self.number()?.clamp(1.0, 128.0), self.takes("FIXED"))
            }
            "ALPHA" => pen.opacity = self.number()?.clamp(0.0, 1.0),
            "T" if self.takes("ALL") => pen.generations = 0..=u64::MAX,
            "T" => pen.generations = self.number()? as u64..=self.number()? as u64,
            "TRACK" if self.takes("FIXED") => pen.velocity = [0.0; 2],
            "TRACK" => pen.velocity = self.pair()?,
            _ => {}
        }
        Some(())
    }
}

/// The words of the scripts. A quoted text is one word, with its quotes.
pub fn commands(comments: &[String]) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    comments.iter().flat_map(|line| words(line)).filter(move |&word| {
        let was_inside = is_inside;
        is_inside = word == "[[" || (is_inside && word != "]]");
        was_inside && is_inside
    })
}

/// Each comment, and whether any of a script is in it.
pub fn marked(comments: &[String]) -> impl Iterator<Item = (&String, bool)> {
    let mut is_inside = false;
    comments.iter().map(move |line| {
        let mut has_script = is_inside;
        for word in words(line) {
            is_inside = word == "[[" || (is_inside && word != "]]");
            has_script |= is_inside;
        }
        (line, has_script)
    })
}

fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let quoted = line.strip_prefix('"').and_then(|rest| rest.find('"')).map(|end| end + 2);
        let word;
        (word, line) =
            line.split_at(quoted.or(line.find(char::is_whitespace)).unwrap_or(line.len()));
        (!word.is_empty()).then_some(word)
    })
}

#[cfg(test)]
#[test]
fn settings_hold_for_what_follows_and_nonsense_is_passed_over() {
    let comments = [
        "ZOOM 3 [[ ZOOM -2 X 5 THEME Blues LABEL 1 oops LABELSIZE 30 COLOR LABEL 1 2 3",
        r#"LABELT 4 9 2 LABELTRACK 1/4 0 LABEL 1 2 8 "a ]] b" T 50 ZOOM 9 ARROW 0 0 3 4 8 ]]"#,
    ];
    let script = Script::read(&comments.map(String::from), |_| None);
    assert_eq!((script.zoom, script.offset), (Some(0.5), [Some(5.0), None]));
    let [label, arrow] = &script.markings[..] else { panic!("{script:?}") };
    assert_eq!(
        (&label.shape, &arrow.shape),
        (&Shape::Label("a ]] b".into()), &Shape::ArrowTo([3.0, 4.0]))
    );
    let pen = Pen {
        colour: Some(Colour(0x010203)),
        generations: 4..=9,
        velocity: [0.25, 0.0],
        ..Pen::of_size(30.0)
    };
    assert_eq!((&label.pen, &arrow.pen), (&pen, &Pen::of_size(2.0)));
}
