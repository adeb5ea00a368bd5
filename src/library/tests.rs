//! Each pattern does what its file claims.

use super::*;
use crate::base::control::Control;
use crate::base::geom::Cell;
use crate::engine::Resources;
use crate::engine::simulator::Simulator;
use crate::model::pattern::{Pattern, Turn};
use crate::model::world::World;

#[test]
fn every_file_is_embedded_described_and_in_its_group() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).unwrap();
    assert_eq!(files.filter(|it| it.as_ref().unwrap().path().is_file()).count(), entries().len());
    assert!(
        entries()
            .iter()
            .all(|entry| entry.description().ends_with('.') && find(entry.name()) == Some(entry))
    );
    let groups = entries().chunk_by(|a, b| a.group() == b.group()).map(|group| group[0].group());
    assert!(groups.eq(GROUPS.map(|(group, ..)| group)));
}

fn generations(entry: &Entry, from: u64) -> impl Iterator<Item = Pattern> {
    let mut simulator = Simulator::new(entry.document.world.clone(), Resources::default());
    [from].into_iter().chain(std::iter::repeat(1)).map(move |step| {
        simulator.advance(step, &Control::default()).unwrap();
        simulator.world().cells.clone()
    })
}

/// Every move, in any direction, that the claimed speed allows in `time`.
fn moves(claim: &str, time: u64) -> Vec<Cell> {
    let claim = claim.replace(" c ", " c/1 ");
    let Some((before, after)) = claim.split_once("c/") else { return vec![Cell::default()] };
    let cells: u64 = before.rsplit(' ').next().unwrap().parse().unwrap_or(1);
    let distance = (time * cells / after.split(' ').next().unwrap().parse::<u64>().unwrap()).into();
    let first = Cell::new(distance, if claim.contains("diagonal") { distance } else { 0 });
    std::iter::successors(Some(first), |&cell| Some(Turn::Clockwise.cell(cell))).take(4).collect()
}

/// The first time at which the cells come back, moved at the claimed speed. Of a gun or a puffer,
/// only the engine comes back, and there must be more cells elsewhere.
fn period(entry: &Entry, limit: u64) -> Option<u64> {
    const WARM_UP: u64 = 13_440;
    let (claim, engine) = (entry.claim(), entry.document.world.cells.bounds()?.grown(60));
    let grows = claim.starts_with("Gun") || claim.starts_with("Puffer");
    let warm_up = if grows { WARM_UP } else { 0 };
    let first = generations(entry, warm_up).next()?;
    let returns = |(time, later): &(u64, Pattern)| {
        moves(claim, warm_up).into_iter().zip(moves(claim, *time)).any(|(so_far, further)| {
            let (window, back) = (engine.moved(so_far), later.moved(-further));
            match grows {
                true => {
                    first.within(window).population() > 20
                        && back.within(window) == first.within(window)
                }
                false => back == first,
            }
        })
    };
    assert!(!grows || first.population() > 400, "{} does not grow", entry.id);
    (1..=limit).zip(generations(entry, warm_up + 1)).find(returns).map(|(time, _)| time)
}

#[test]
fn every_period_and_speed_is_as_claimed() {
    let periodic =
        |entry: &&Entry| ![Group::Methuselahs, Group::Circuitry].contains(&entry.group());
    for entry in entries().iter().filter(periodic) {
        let claimed = entry.period().unwrap_or(1);
        assert_eq!(period(entry, claimed), Some(claimed), "{}", entry.id);
    }
}

#[test]
fn every_lifespan_is_as_claimed() {
    for entry in entries().iter().filter(|entry| entry.group() == Group::Methuselahs) {
        let lifespan = entry.claimed_number("generation ").unwrap();
        let cells: Vec<Pattern> = generations(entry, lifespan - 1).take(60).collect();
        let sizes: Vec<u128> = cells.iter().map(Pattern::population).collect();
        // What is left has periods of 1, 2, 3 and 4. Where gliders are leaving, only counts repeat.
        let repeats = |from: usize| match cells[1] == cells[13] {
            true => cells[from] == cells[from + 12],
            false => sizes[from..].iter().zip(&sizes[from + 12..]).all(|(a, b)| a == b),
        };
        assert!(repeats(1) && !repeats(0), "{}: {sizes:?}", entry.id);
        assert_eq!(sizes[1] == 0, entry.claim().starts_with("Dies"), "{}", entry.id);
    }
}

/// Long enough for any device to recover, and a multiple of the period of each.
const RECOVERY: u64 = 360;

/// What `cells` become in Life.
fn after(cells: &Pattern, time: u64) -> Pattern {
    let world = World { cells: cells.clone(), ..get("glider").unwrap().document.world.clone() };
    let mut simulator = Simulator::new(world, Resources::default());
    simulator.advance(time, &Control::default()).unwrap();
    simulator.world().cells.clone()
}

/// Each copy of `shape` among `cells`, in any orientation, that has nothing else next to it.
fn copies(shape: &Pattern, cells: &Pattern) -> Vec<Pattern> {
    let (mut shape, mut found) = (shape.clone(), Vec::new());
    for turn in Turn::THROUGH_ALL_ORIENTATIONS {
        shape = shape.turned(turn);
        let anchor = shape.cells()[0];
        let placed = cells.cells().into_iter().map(|cell| shape.moved(cell - anchor));
        found.extend(placed.filter(|copy| cells.within(copy.bounds().unwrap().grown(1)) == *copy));
    }
    found
}

fn gliders(cells: &Pattern) -> Vec<Pattern> {
    // Its other two phases are mirror images of these.
    let glider = &get("glider").unwrap().document.world.cells;
    [copies(glider, cells), copies(&after(glider, 1), cells)].concat()
}

fn herschels(cells: &Pattern) -> Vec<Pattern> {
    copies(&get("herschel").unwrap().document.world.cells, cells)
}

fn only(mut found: Vec<Pattern>, id: &str) -> Pattern {
    assert_eq!(found.len(), 1, "{id}");
    found.remove(0)
}

fn heading(glider: &Pattern) -> Cell {
    after(glider, 4).bounds().unwrap().corner() - glider.bounds().unwrap().corner()
}

/// Runs `cells` until `device` is whole again, and gives the gliders that are all there is besides.
fn gliders_leaving(device: &Pattern, cells: &Pattern, id: &str) -> Vec<Pattern> {
    assert_eq!(after(device, RECOVERY), *device, "{id} does not last by itself");
    let end = after(cells, RECOVERY);
    let leaving = gliders(&end.without(device));
    let expected = leaving.iter().fold(device.clone(), |all, glider| all.union(glider));
    assert_eq!(end, expected, "{id} is not restored");
    leaving
}

#[test]
fn every_device_does_as_claimed_and_is_restored() {
    for entry in entries().iter().filter(|entry| entry.group() == Group::Circuitry) {
        let (id, claim, cells) = (entry.id, entry.claim(), &entry.document.world.cells);
        if let Some(rest) = claim.strip_prefix("Moves a Herschel on in ") {
            let time: u64 = rest.strip_suffix(" generations.").unwrap().parse().unwrap();
            let (input, later) = (only(herschels(cells), id), after(cells, time));
            let output = only(herschels(&later), id);
            assert!(output.intersection(&input).is_empty(), "{id}");
            // The next conduit would take the output away. A Herschel sheds a glider as it goes.
            let shed = gliders_leaving(&cells.without(&input), &later.without(&output), id);
            assert!(shed.len() <= 1, "{id}");
        } else {
            let input = only(gliders(cells), id);
            let ahead = heading(&input);
            let leaving = gliders_leaving(&cells.without(&input), cells, id);
            let headings: Vec<Cell> = leaving.iter().map(heading).collect();
            let seen = match headings[..] {
                [] => "Eats a glider.",
                [out] if out == ahead => "Lets a glider pass.",
                [out] if out == -ahead => "Turns a glider through 180 degrees.",
                [_] => "Turns a glider through 90 degrees.",
                _ => "Makes more gliders.",
            };
            assert_eq!(seen, claim, "{id}");
        }
    }
}
