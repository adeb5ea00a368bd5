//! The answers in English, for the window and the command line alike.

use std::fmt;

use super::fate::puffers::{Grower, GrowthKind};
use super::identify::{Identity, Kind};
use super::objects::cycle::Cycle;
use super::objects::measures::{Measures, Parts};
use super::objects::tally::Count;
use super::prefix_of;
use crate::base::geom::Cell;
use crate::base::text::{counted, grouped, in_a_list, some};

impl Kind {
    pub fn word(&self) -> &'static str {
        match self {
            Kind::Repeats(cycle) if cycle.moves() => "spaceship",
            Kind::Repeats(Cycle::STILL) => "still life",
            Kind::Repeats(_) => "oscillator",
            Kind::Gun { .. } => "gun",
            Kind::Dies { .. } => "dies",
            Kind::Settles { .. } => "settles",
            Kind::Grows => "grows",
            Kind::Unknown(_) => "unknown",
        }
    }

    /// For a newcomer: the rest of a sentence, with none of the field's measures.
    pub fn plainly(&self) -> String {
        let steps = |count: u64| counted(count, "step");
        match *self {
            Kind::Repeats(cycle) if cycle.moves() => format!(
                "it is a spaceship: it moves, and has its shape again every {}",
                steps(cycle.period)
            ),
            Kind::Repeats(Cycle::STILL) => "it is a still life: it never changes".into(),
            Kind::Repeats(cycle) => {
                format!("it is an oscillator: it repeats every {}", steps(cycle.period))
            }
            Kind::Gun { period } => format!("it is a gun: it fires every {}", steps(period)),
            Kind::Dies { generation: 0 } => "there are no live cells".into(),
            Kind::Dies { generation } => {
                format!("it dies out at generation {}", grouped(generation))
            }
            Kind::Settles { already: true, .. } => {
                "it has settled, and its spaceships are flying away".into()
            }
            Kind::Settles { generation, .. } => format!(
                "it keeps changing until generation {}, and then settles",
                grouped(generation)
            ),
            Kind::Grows => "it grows for ever".into(),
            Kind::Unknown(ref why) => format!("there is no telling: {why}"),
        }
    }

    pub fn sentence(&self) -> String {
        let cycle = self.cycle().unwrap_or(Cycle::STILL);
        let (period, generation) = (grouped(cycle.period), grouped(self.generation().unwrap_or(0)));
        let steady = match cycle.speed() {
            Some(speed) => format!("a spaceship of period {period}, speed {speed}"),
            None if cycle.period == 1 => "a still life".into(),
            None => format!("an oscillator of period {period}"),
        };
        crate::base::text::sentence(&match self {
            Kind::Repeats(_) => format!("{steady}."),
            Kind::Gun { .. } => format!("a gun of period {period}."),
            Kind::Dies { generation: 0 } => "there are no live cells.".into(),
            Kind::Dies { .. } => format!("dies out at generation {generation}."),
            Kind::Settles { scatters: false, .. } => {
                format!("settles at generation {generation} into {steady}.")
            }
            Kind::Settles { already: true, .. } => {
                format!("has settled, with period {period} and spaceships leaving.")
            }
            Kind::Settles { .. } => {
                format!(
                    "settles at generation {generation}, with period {period} and spaceships leaving."
                )
            }
            Kind::Grows => "grows without end.".into(),
            Kind::Unknown(why) => format!("unknown: {why}."),
        })
    }
}

impl Identity {
    /// Each figure by itself, after its name.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let (cycle, measures) = (self.cycle(), self.measures.as_ref());
        let changing = measures.filter(|it| it.heat > 0.0);
        let cells = |it: &Measures| match [it.min_population, it.max_population].map(grouped) {
            [least, most] if least == most => most,
            [least, most] => format!("{least} to {most}"),
        };
        let figures = [
            ("Period", cycle.map(|it| it.period.to_string())),
            ("Speed", cycle.and_then(Cycle::speed)),
            ("Apgcode", self.apgcode.clone()),
            ("Cells", measures.map(cells)),
            ("Heat", changing.map(|it| ((it.heat * 100.0).round() / 100.0).to_string())),
            ("Volatility", changing.and_then(|it| it.volatility).map(|it| format!("{it:.2}"))),
            ("Mod", changing.and_then(|it| it.mod_period).map(|it| it.to_string())),
            ("Parts", measures.and_then(|it| it.parts).map(|it| it.word().into())),
            ("Least rule", measures.and_then(|it| it.rules).map(|it| it[0].to_string())),
            ("Greatest rule", measures.and_then(|it| it.rules).map(|it| it[1].to_string())),
            ("Grows as", self.growth.kind.map(|_| self.growth.grower().to_string())),
            ("Sends out", self.growth.emits.as_deref().map(listed)),
            ("Leaves", self.leaves.as_deref().map(listed)),
        ];
        figures.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// What else there is to say, a sentence at a time.
    pub fn details(&self) -> Vec<String> {
        let growth = self.growth.kind.map(|_| format!("It is a {}.", self.growth.grower()));
        let ships = self.growth.emits.as_deref().map(listed);
        let emits = ships.map(|ships| format!("It sends out {ships} each period."));
        let measures = self.measures.iter().flat_map(Measures::in_words);
        let leaves = self.leaves.as_deref().map(|ash| format!("It leaves {}.", listed(ash)));
        [growth, emits, leaves].into_iter().flatten().chain(measures).collect()
    }
}

impl Measures {
    pub fn in_words(&self) -> Vec<String> {
        let Self { heat, min_population: least, max_population: most, .. } = *self;
        let mut figures = vec![if least == most {
            counted(most, "cell")
        } else {
            format!("{} to {}", grouped(least), counted(most, "cell"))
        }];
        if heat > 0.0 {
            figures.push(format!("heat {}", (heat * 100.0).round() / 100.0));
            figures.extend(self.volatility.map(|volatility| format!("volatility {volatility:.2}")));
            figures.extend(self.mod_period.map(|period| format!("mod {period}")));
        }
        figures.extend(self.parts.map(|parts| parts.word().into()));
        let rules = self
            .rules
            .map(|[least, most]| format!("It does the same in every rule from {least} to {most}."));
        [format!("{}.", figures.join(", "))].into_iter().chain(rules).collect()
    }
}

impl Parts {
    fn word(self) -> &'static str {
        match self {
            Parts::Strict => "strict",
            Parts::Pseudo => "pseudo",
            Parts::Constellation => "constellation",
        }
    }
}

impl Cycle {
    /// As people write it: `c/4 diagonal`, `2c/7 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(self) -> Option<String> {
        let (Cell { x: far, y: near }, time) = self.undirected().velocity();

        let cells = if far == 1 { String::new() } else { far.to_string() };
        let over = if time == 1 { String::new() } else { format!("/{time}") };
        self.moves().then(|| match near {
            0 => format!("{cells}c{over} orthogonal"),
            _ if near == far => format!("{cells}c{over} diagonal"),
            _ => format!("({far},{near})c{over} oblique"),
        })
    }
}

/// `rake of period 20, speed c/2 orthogonal`.
impl fmt::Display for Grower {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Grower::Gun { period } => write!(f, "gun of period {period}"),
            Grower::Moving(kind, engine) => {
                f.write_str(match kind {
                    GrowthKind::Puffer => "puffer",
                    GrowthKind::Rake => "rake",
                    GrowthKind::Breeder => "breeder",
                })?;
                let Some((period, speed)) = engine.and_then(|it| Some((it.period, it.speed()?)))
                else {
                    return Ok(());
                };
                write!(f, " of period {period}, speed {speed}")
            }
            Grower::BlockLayingSwitchEngine => f.write_str("block-laying switch engine"),
            Grower::GliderProducingSwitchEngine => f.write_str("glider-producing switch engine"),
            Grower::Unknown => f.write_str("unknown"),
        }
    }
}

impl Count {
    /// Its name, or else what the start of its apgcode says: `p30 oscillator`.
    pub fn title(&self) -> String {
        match (self.name, self.apgcode.as_deref().and_then(prefix_of)) {
            (Some(name), _) => name.into(),
            (_, Some(("s", cells))) => format!("{cells}-cell still life"),
            (_, Some(("p", period))) => format!("p{period} oscillator"),
            (_, Some((_, period))) => format!("p{period} spaceship"),
            (None, None) => "other object".into(),
        }
    }
}

/// `2 blocks and a glider`.
pub fn listed(counts: &[Count]) -> String {
    const MOST_KINDS: usize = 6;
    let (named, rest) =
        counts.split_at(if counts.len() > MOST_KINDS { MOST_KINDS - 1 } else { counts.len() });
    let mut items: Vec<_> = named.iter().map(|count| some(count.count, &count.title())).collect();
    if !rest.is_empty() {
        items.push(format!("{} more", rest.iter().map(|it| it.count).sum::<u64>()));
    }
    if items.is_empty() { "nothing".into() } else { in_a_list(items, "and") }
}
