//! `life identify`: say what kind of pattern a source holds.

use anyhow::Result;

use super::census::{Line, lines};
use crate::analysis::fate::puffers::GrowthKind;
use crate::analysis::identify::{Identity, identify};
use crate::analysis::objects::measures::Parts;
use crate::settings::Settings;
use crate::shell::io::{progress, source, terminal};

#[derive(serde::Serialize)]
struct Report<'a> {
    kind: &'static str,
    period: Option<u64>,
    dx: Option<i128>,
    dy: Option<i128>,
    speed: Option<String>,
    generation: Option<u64>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    heat: Option<f64>,
    volatility: Option<f64>,
    r#mod: Option<u64>,
    min_population: Option<u128>,
    max_population: Option<u128>,
    parts: Option<Parts>,
    growth: Option<GrowthKind>,
    emits: Option<Vec<Line<'a>>>,
    min_rule: Option<String>,
    max_rule: Option<String>,
}

pub fn run(settings: &Settings, long: bool, json: bool) -> Result<()> {
    let world = source::load(settings)?.0.into_world();
    let identity =
        progress::analyse(settings, &world, |analyst, limit| identify(analyst, &world, limit))?;
    let Identity { kind, apgcode, name, measures, growth, .. } = &identity;
    if !json {
        let name = name.as_deref().map(crate::base::text::sentence);
        let code = apgcode.as_ref().map(|code| format!("apgcode {code}"));
        let mut lines: Vec<_> = [name, Some(kind.sentence()), code].into_iter().flatten().collect();
        if long {
            lines.extend(identity.details());
        }
        return terminal::print(&lines.join("\n"));
    }
    let (cycle, measures) = (identity.cycle(), measures.as_ref());
    let rule = |index: usize| Some(measures?.rules?[index].to_string());
    terminal::print_json(&Report {
        kind: kind.word(),
        period: cycle.map(|cycle| cycle.period),
        dx: cycle.map(|cycle| cycle.shift.x),
        dy: cycle.map(|cycle| cycle.shift.y),
        speed: kind.cycle().and_then(|cycle| cycle.speed()),
        generation: kind.generation(),
        apgcode: apgcode.as_deref(),
        name: name.as_deref(),
        heat: measures.map(|it| it.heat),
        volatility: measures.and_then(|it| it.volatility),
        r#mod: measures.and_then(|it| it.mod_period),
        min_population: measures.map(|it| it.min_population),
        max_population: measures.map(|it| it.max_population),
        parts: measures.and_then(|it| it.parts),
        growth: growth.kind,
        emits: growth.emits.as_deref().map(|ships| lines(ships, None)),
        min_rule: rule(0),
        max_rule: rule(1),
    })
}
