//! `life census`: count the objects that a pattern, or many soups, settle into.

use anyhow::Result;

use crate::analysis::census::census;
use crate::analysis::check_for_objects;
use crate::analysis::objects::tally::Count;
use crate::analysis::search::soups::{Haul, Recipe, SOUP_LIMIT, Soups, check_settles};
use crate::base::control::Control;
use crate::base::geom::Size;
use crate::base::text::{counted, grouped, printable};
use crate::engine::Halt;
use crate::model::catagolue::SoupSymmetry;
use crate::model::pattern::Soup;
use crate::model::rule::Rule;
use crate::settings::Settings;
use crate::shell::io::{progress, source, terminal};

const SOUP_SIZE: Size = Size::square(16);
/// The text gives this many of the rarest objects, and of the soups that grow.
const MOST_SHOWN: usize = 8;

#[derive(serde::Serialize)]
struct Report<'a> {
    generation: Option<u64>,
    population: u128,
    objects: Vec<Line<'a>>,
    #[serde(flatten)]
    soups: Option<SoupsReport>,
    #[serde(flatten)]
    finds: Option<Finds>,
}

#[derive(serde::Serialize)]
struct SoupsReport {
    soups: u64,
    seed: Option<u64>,
    unsettled: u64,
    unsettled_soups: Vec<u64>,
}

/// What only Catagolue's soups have.
#[derive(serde::Serialize)]
struct Finds {
    root: String,
    symmetry: String,
    longest_lived: Vec<LongLived>,
    growing: u64,
    growing_soups: Vec<Growing>,
    unsettled_soup_ids: Vec<String>,
}

#[derive(serde::Serialize)]
struct LongLived {
    soup_id: String,
    lifespan: u64,
}

#[derive(serde::Serialize)]
struct Growing {
    soup_id: String,
    engine: String,
}

/// One kind of object, as every command's JSON has it.
#[derive(serde::Serialize)]
pub struct Line<'a> {
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    soup: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    soup_id: Option<String>,
}

pub fn lines<'a>(counts: &'a [Count], soups: Option<&Soups>) -> Vec<Line<'a>> {
    let lines = counts.iter().map(|Count { name, apgcode, count, soup }| Line {
        name: *name,
        apgcode: apgcode.as_deref(),
        count: *count,
        soup: soups.and_then(|soups| soups.seed(*soup)),
        soup_id: soups.and_then(|soups| soups.id(*soup)),
    });
    lines.collect()
}

pub fn of_source(settings: &Settings, json: bool) -> Result<()> {
    let start = source::load(settings)?.0.into_world();
    check_for_objects(&start)?;
    let (world, counts) =
        progress::analyse(settings, &start, |analyst, limit| census(analyst, &start, limit))?;
    let (generation, population) = (world.generation, world.cells.population());
    let heading = format!(
        "Settles at generation {} with {}.",
        grouped(generation),
        counted(population, "cell")
    );
    let objects = lines(&counts, None);
    let report =
        Report { generation: Some(generation), population, objects, soups: None, finds: None };
    print(&report, heading, json)
}

/// With a root and a symmetry, they are Catagolue's.
pub fn of_soups(
    settings: &Settings,
    count: u64,
    root: Option<(String, SoupSymmetry)>,
    json: bool,
) -> Result<()> {
    let (start, resources) = (&settings.start, settings.resources);
    let rule = start.rule.unwrap_or(Rule::LIFE).without_marks();
    let recipe = match root.clone() {
        Some((root, symmetry)) => Recipe::Catagolue { root, symmetry },
        None => Recipe::Seeded(Soup {
            size: start.size.unwrap_or(SOUP_SIZE),
            density: start.density,
            seed: settings.seed,
        }),
    };
    let soups = Soups { recipe, rule, limit: start.generations.unwrap_or(SOUP_LIMIT) };
    check_for_objects(&soups.world(0))?;
    soups.check_symmetry()?;
    if root.is_some() {
        check_settles(rule, resources, &Control::default())?;
    }
    let haul =
        progress::watch("soups", 0..count, |control| soups.haul(0..count, resources, control))?;

    let (seed, unsettled) = (soups.seed(0), haul.unsettled);
    let unsettled_soups: Vec<_> =
        haul.first_unsettled.iter().filter_map(|&index| soups.seed(index)).collect();
    let finds =
        root.map(|(root, symmetry)| finds(root, symmetry, &soups, &haul, settings)).transpose()?;
    let mut heading = match &finds {
        Some(Finds { root, symmetry, .. }) => {
            format!("{} from root {}, in {symmetry}.", counted(haul.soups, "soup"), printable(root))
        }
        None => format!("{} from seed {}.", counted(haul.soups, "soup"), settings.seed.number),
    };
    if let Some(&first) = haul.first_unsettled.first() {
        let first =
            soups.id(first).or(soups.seed(first).map(|seed| seed.to_string())).unwrap_or_default();
        heading +=
            &format!(" {} did not settle, such as soup {}.", grouped(unsettled), printable(&first));
    }
    if let Some(finds) = &finds {
        heading += &highlights(finds, &lines(&haul.tally.clone().rarest_first(), Some(&soups)));
    }
    let counts = haul.tally.commonest_first();
    let report = Report {
        generation: None,
        population: haul.population,
        objects: lines(&counts, Some(&soups)),
        soups: Some(SoupsReport { soups: haul.soups, seed, unsettled, unsettled_soups }),
        finds,
    };
    print(&report, heading, json)?;
    if haul.soups < count { Err(Halt::Cancelled.into()) } else { Ok(()) }
}

fn finds(
    root: String,
    symmetry: SoupSymmetry,
    soups: &Soups,
    haul: &Haul,
    settings: &Settings,
) -> Result<Finds> {
    let id = |index| soups.id(index).unwrap_or_default();
    let longest = soups.longest_lived(haul, settings.resources, &Control::default())?;
    Ok(Finds {
        root,
        symmetry: symmetry.to_string(),
        longest_lived: longest
            .into_iter()
            .map(|(lifespan, soup)| LongLived { soup_id: id(soup), lifespan })
            .collect(),
        growing: haul.growing,
        growing_soups: haul
            .first_growing
            .iter()
            .map(|(soup, engine)| Growing { soup_id: id(*soup), engine: engine.to_string() })
            .collect(),
        unsettled_soup_ids: haul.first_unsettled.iter().copied().map(id).collect(),
    })
}

/// What is worth a look, which the text gives before all the rest.
fn highlights(
    Finds { longest_lived, growing, growing_soups, .. }: &Finds,
    rarest: &[Line],
) -> String {
    let mut text =
        format!("\n\nRarest{}\n\nLongest lived", rows(&rarest[..rarest.len().min(MOST_SHOWN)]));
    text.extend(longest_lived.iter().map(|it| {
        format!("\n{:>6} generations  soup {}", grouped(it.lifespan), printable(&it.soup_id))
    }));
    if *growing > 0 {
        text += &format!("\n\nGrowing: {}", counted(*growing, "soup"));
        text.extend(
            growing_soups
                .iter()
                .take(MOST_SHOWN)
                .map(|it| format!("\n{:<32}  soup {}", it.engine, printable(&it.soup_id))),
        );
    }
    text + "\n\nAll objects"
}

fn rows(lines: &[Line]) -> String {
    let width = lines.iter().map(|line| grouped(line.count).len()).max().unwrap_or(0);
    let row = |Line { name, apgcode, count, soup, soup_id }: &Line| {
        let name = name.unwrap_or(if apgcode.is_some() { "-" } else { "other" });
        let soup = soup.map(|seed| seed.to_string()).or(soup_id.as_deref().map(printable));
        let soup = soup.map(|soup| format!("soup {soup}")).unwrap_or_default();
        let code = apgcode.unwrap_or_default();
        format!("\n{:>width$}  {name:<22}  {code:<24}  {soup}", grouped(*count))
            .trim_end()
            .to_string()
    };
    lines.iter().map(row).collect()
}

fn print(report: &Report, heading: String, json: bool) -> Result<()> {
    if json {
        terminal::print_json(report)
    } else {
        terminal::print(&(heading + &rows(&report.objects)))
    }
}
