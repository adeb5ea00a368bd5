//! Searching many soups, on every core.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::ash_counter::{AshCounter, CountedAsh, FIRST_TRY_WORK, quick_analyst};
use crate::analysis::analyst::if_known;
use crate::analysis::fate::prove::steady_world;
use crate::analysis::fate::puffers::Grower;
use crate::analysis::objects::tally::Tally;
use crate::analysis::{Analyst, NoAnswer, Unsettled};
use crate::base::control::Control;
use crate::base::geom::Size;
use crate::base::rng::{Purpose, Seed};
use crate::base::text::excerpt;
use crate::base::threads::in_parallel;
use crate::engine::{Halt, Resources};
use crate::model::catagolue::{LacksSymmetry, SoupSymmetry};
use crate::model::pattern::Soup;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;

/// Far more than the longest-lived soup that anyone has found under Life's rule.
pub const SOUP_LIMIT: u64 = 100_000;
/// Of the soups that did not settle, or that grow, this many are kept.
const MOST_LISTED: usize = 100;
const MOST_LONG_LIVED: usize = 5;
/// A search stops some way past the generation at which a soup settled, so it knows a lifespan only
/// roughly. This many of the longest are kept, to have their true lifespans found at the end.
const CANDIDATES: usize = 40;
/// A soup that was searched for longer has its true lifespan found at once.
const LONGEST_ROUGH_LIFESPAN: u64 = 8192;

#[derive(Clone, PartialEq)]
pub enum Recipe {
    /// All alike but for their seeds.
    Seeded(Soup),
    Catagolue {
        root: String,
        symmetry: SoupSymmetry,
    },
}

/// Soups on the plane, each known by its index.
#[derive(Clone, PartialEq)]
pub struct Soups {
    pub recipe: Recipe,
    pub rule: Rule,
    /// The generations that each may take to settle.
    pub limit: u64,
}

#[derive(Clone, Default)]
pub struct Haul {
    /// How many were searched.
    pub soups: u64,
    pub tally: Tally,
    /// The live cells of all the soups that settled, when they were counted.
    pub population: u128,
    pub unsettled: u64,
    /// The indices of the first few of those.
    pub first_unsettled: Vec<u64>,
    /// The rest are only for Catagolue's soups. These are the first few that grow, and the first of
    /// each kind, with their engines.
    pub growing: u64,
    pub first_growing: Vec<(u64, Grower)>,
    /// Lifespans that may be too long, with their soups.
    candidates: Vec<(u64, u64)>,
}

impl Haul {
    pub fn merge(&mut self, other: Haul) {
        self.soups += other.soups;
        self.tally.merge(other.tally);
        self.population += other.population;
        self.unsettled += other.unsettled;
        self.first_unsettled.extend(other.first_unsettled);
        self.growing += other.growing;
        self.first_growing.extend(other.first_growing);
        self.candidates.extend(other.candidates);
        self.trim();
    }

    fn trim(&mut self) {
        self.first_unsettled.sort_unstable();
        self.first_unsettled.truncate(MOST_LISTED);
        self.first_growing.sort_unstable_by_key(|&(soup, _)| soup);
        let mut kinds = Vec::new();
        let mut listed = 0;
        self.first_growing.retain(|&(_, kind)| {
            let is_new = !kinds.contains(&kind);
            kinds.extend(is_new.then_some(kind));
            listed += 1;
            is_new || listed <= MOST_LISTED
        });
        keep_longest(&mut self.candidates, CANDIDATES);
    }
}

fn keep_longest(lifespans: &mut Vec<(u64, u64)>, count: usize) {
    lifespans.sort_unstable_by_key(|&(lifespan, soup)| (Reverse(lifespan), soup));
    lifespans.truncate(count);
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CannotSearch {
    #[error("soups do not settle under the rule {0}: none of the first eight was seen to")]
    Explodes(String),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// Refuses a rule under which a search would find nothing, and take seconds over each soup.
pub fn check_settles(
    rule: Rule,
    resources: Resources,
    control: &Control,
) -> Result<(), CannotSearch> {
    let first = Soup { size: Size::square(16), density: 0.5, seed: Seed::new(0) };
    let soups = Soups { recipe: Recipe::Seeded(first), rule, limit: SOUP_LIMIT };
    for index in 0..8 {
        let mut analyst =
            Analyst { first_watch: 1024, ..quick_analyst(FIRST_TRY_WORK / 16, resources, control) };
        if if_known(steady_world(&mut analyst, &soups.world(index), SOUP_LIMIT))?.is_some() {
            return Ok(());
        }
    }
    Err(CannotSearch::Explodes(excerpt(&rule.to_string())))
}

impl Soups {
    /// The seed that makes soup `index` when it is given on its own. It is exact as a JSON number.
    pub fn seed(&self, index: u64) -> Option<u64> {
        let Recipe::Seeded(first) = self.recipe else { return None };
        Some(if index == 0 {
            first.seed.number
        } else {
            first.seed.branch(Purpose::Census, index).words()[0] >> 11
        })
    }

    /// What Catagolue calls soup `index`.
    pub fn id(&self, index: u64) -> Option<String> {
        let Recipe::Catagolue { root, .. } = &self.recipe else { return None };
        Some(format!("{root}{index}"))
    }

    pub fn world(&self, index: u64) -> World {
        let cells = match self.recipe {
            Recipe::Seeded(first) => {
                Soup { seed: Seed::new(self.seed(index).unwrap_or_default()), ..first }.pattern()
            }
            Recipe::Catagolue { symmetry, .. } => {
                symmetry.soup_under(&self.id(index).unwrap_or_default(), &self.rule)
            }
        };
        World::new(cells, Topology::Plane, self.rule)
    }

    /// Refuses a symmetry that the soups would lose in their first generation.
    pub fn check_symmetry(&self) -> Result<(), LacksSymmetry> {
        let Recipe::Catagolue { symmetry, .. } = self.recipe else { return Ok(()) };
        symmetry.check(&self.rule)
    }

    /// Reports its progress to `control`. If that is cancelled, it gives the haul so far.
    pub fn haul(
        &self,
        indices: Range<u64>,
        resources: Resources,
        control: &Control,
    ) -> Result<Haul, Halt> {
        let next = AtomicU64::new(indices.start);
        let threads = (resources.threads as u64).min(indices.end - indices.start);
        let work = |_| {
            let mut counter = AshCounter::new(self.rule, resources, control);
            let mut haul = Haul::default();
            while let index = next.fetch_add(1, Relaxed)
                && index < indices.end
            {
                control.report(index);
                match self.search_one(index, &mut counter, &mut haul) {
                    Err(Halt::Cancelled) => break,
                    outcome => outcome?,
                }
                haul.soups += 1;
                if haul.soups.is_multiple_of(256) {
                    haul.trim();
                }
            }
            Ok::<_, Halt>(haul)
        };
        let mut all = Haul::default();
        for haul in in_parallel(threads as usize, 0..threads, work) {
            all.merge(haul?);
        }
        Ok(all)
    }

    fn search_one(
        &self,
        index: u64,
        counter: &mut AshCounter,
        haul: &mut Haul,
    ) -> Result<(), Halt> {
        let world = self.world(index);
        let tells_more = matches!(self.recipe, Recipe::Catagolue { .. });
        match counter.count(&world, self.limit, &mut haul.tally, index) {
            Ok(CountedAsh { population, mut lifespan, is_close }) => {
                if tells_more && !is_close && lifespan > LONGEST_ROUGH_LIFESPAN {
                    lifespan = counter.lifespan(&world, self.limit)?;
                }
                haul.population += population;
                haul.candidates.extend(tells_more.then_some((lifespan, index)));
            }
            Err(NoAnswer::Halt(halt)) => return Err(halt),
            Err(NoAnswer::Unsettled(Unsettled::Grows)) if tells_more => {
                let engine = counter.count_growing(&world, self.limit, &mut haul.tally, index)?;
                haul.first_growing.push((index, engine));
                haul.growing += 1;
            }
            Err(_) => {
                haul.unsettled += 1;
                haul.first_unsettled.push(index);
            }
        }
        Ok(())
    }

    /// The few soups of a haul that took longest to settle, each after its lifespan.
    pub fn longest_lived(
        &self,
        haul: &Haul,
        resources: Resources,
        control: &Control,
    ) -> Result<Vec<(u64, u64)>, Halt> {
        let counter = AshCounter::new(self.rule, resources, control);
        let mut longest: Vec<(u64, u64)> = Vec::new();
        for &(at_most, soup) in &haul.candidates {
            if longest.get(MOST_LONG_LIVED - 1).is_none_or(|&(least, _)| least <= at_most) {
                longest.push((counter.lifespan(&self.world(soup), self.limit)?, soup));
                keep_longest(&mut longest, MOST_LONG_LIVED);
            }
        }
        Ok(longest)
    }
}

#[cfg(test)]
#[test]
fn a_new_kind_of_growth_is_kept_however_late_it_comes() {
    let first_growing =
        (0..300).map(|soup| (soup, Grower::Gun { period: 1 + soup / 250 })).collect();
    let mut haul = Haul::default();
    haul.merge(Haul { first_growing, ..Haul::default() });
    assert_eq!(haul.first_growing[MOST_LISTED..], [(250, Grower::Gun { period: 2 })]);
}
