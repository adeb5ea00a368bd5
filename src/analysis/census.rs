//! Counting the objects that a pattern leaves.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::fate::prove::Proof;
use super::fate::settling::within_limit;
use super::objects::find::{COMMON_PERIOD, FINDING_BUDGET, Found};
use super::objects::names;
use super::objects::orbit::Object;
use super::objects::physics::Physics;
use super::{Analyst, Unsettled};
use crate::base::text::{in_a_list, some};
use crate::engine::Halt;
use crate::model::world::World;

#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub name: Option<&'static str>,
    /// `None` for what depends on a board's edges, or is too large to follow.
    pub apgcode: Option<String>,
    pub count: u64,
    /// The index of the first soup that had one.
    pub soup: u64,
}

impl Count {
    pub fn label(&self) -> &str {
        self.name.or(self.apgcode.as_deref()).unwrap_or("other")
    }

    /// For people: its name, or else its kind.
    pub fn title(&self) -> String {
        names::title(self.name, self.apgcode.as_deref())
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

/// How many there are of each kind, the commonest first.
pub fn counts_of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Vec<Count> {
    let mut tally = Tally::default();
    objects.into_iter().for_each(|object| tally.add(Some(object), 0));
    tally.commonest_first()
}

#[derive(Clone, Default)]
pub struct Tally(FxHashMap<Option<String>, Count>);

impl Tally {
    pub fn add(&mut self, object: Option<&Object>, soup: u64) {
        let name = object.and_then(|object| object.orbit.name);
        let apgcode = object.map(|object| object.orbit.apgcode.clone());
        self.add_count(Count { name, apgcode, count: 1, soup });
    }

    /// Adds every object, and returns how many cells they have.
    pub fn add_ash(&mut self, objects: &[Object], soup: u64) -> u128 {
        objects.iter().for_each(|object| self.add(Some(object), soup));
        objects.iter().map(|object| object.orbit.phases[0].len() as u128).sum()
    }

    pub fn add_found(&mut self, found: &Found, soup: u64) {
        self.add_ash(&found.objects, soup);
        found.others.iter().for_each(|_| self.add(None, soup));
    }

    pub fn merge(&mut self, other: Tally) {
        other.0.into_values().for_each(|count| self.add_count(count));
    }

    fn add_count(&mut self, new: Count) {
        match self.0.get_mut(&new.apgcode) {
            Some(known) => {
                known.count += new.count;
                known.soup = known.soup.min(new.soup);
            }
            None => drop(self.0.insert(new.apgcode.clone(), new)),
        }
    }

    /// Among the equally rare, what moves or oscillates is the better find, and then the larger.
    pub fn rarest_first(self) -> Vec<Count> {
        let mut counts = self.commonest_first();
        let dullness = |code: &String| (code.starts_with("xs"), Reverse(code.len()));
        counts.sort_by_key(|it| (it.count, it.apgcode.as_ref().map(dullness)));
        counts
    }

    pub fn commonest_first(self) -> Vec<Count> {
        let mut counts: Vec<_> = self.0.into_values().collect();
        counts.sort_by(|a, b| (b.count, a.label()).cmp(&(a.count, b.label())));
        counts
    }
}

impl Analyst {
    /// The world as it settles, and what is in it. It must pass [`super::check_for_objects`].
    pub fn census(
        &mut self,
        start: &World,
        limit: u64,
    ) -> Result<Result<(World, Vec<Count>), Unsettled>, Halt> {
        let start = &start.unmarked();
        let (steady, proof) = match self.fate_of(start, limit)?.steady() {
            Ok(found) => found,
            Err(why) => return Ok(Err(why)),
        };
        let counts = match self.counts_in(&steady, &proof, self.work_after(start, limit))? {
            Ok(counts) => counts,
            Err(why) => return Ok(Err(why)),
        };
        let settling = self.onset(std::slice::from_ref(start), &steady, &proof, limit)?;
        let settling = settling.and_then(|settling| within_limit(settling, start, limit));
        Ok(settling.map(|settling| (settling.world, counts)))
    }

    /// The objects of a steady world, the commonest first, if `work` is enough to find them.
    pub fn counts_in(
        &mut self,
        steady: &World,
        proof: &Proof,
        work: u64,
    ) -> Result<Result<Vec<Count>, Unsettled>, Halt> {
        let mut tally = Tally::default();
        let counted = self.spending(work, |it| it.count(steady, proof, &mut tally, 0))?;
        Ok(counted.map(|()| tally.commonest_first()))
    }

    pub fn count(
        &mut self,
        steady: &World,
        proof: &Proof,
        tally: &mut Tally,
        soup: u64,
    ) -> Result<Result<(), Unsettled>, Halt> {
        Ok(self.objects_of(steady, proof)?.map(|found| tally.add_found(&found, soup)))
    }

    pub fn objects_of(
        &mut self,
        steady: &World,
        proof: &Proof,
    ) -> Result<Result<Found, Unsettled>, Halt> {
        let cycle = match proof {
            Proof::Ash(ash) => {
                return Ok(Ok(Found { objects: ash.objects.clone(), others: Vec::new() }));
            }
            Proof::Repeats(cycle) => cycle,
        };
        let affordable = (u128::from(4 * FINDING_BUDGET) / steady.cells.population().max(1)) as u64;
        if affordable < COMMON_PERIOD {
            return Ok(Err(Unsettled::TooLarge(steady.generation)));
        }
        let (physics, cells) = (Physics::of(steady), steady.cells.cells());
        let mut horizon = cycle.period.max(COMMON_PERIOD).min(affordable);
        let mut found = self.find_objects(&cells, &physics, horizon)?;
        // The parts of an oscillator may take several of its periods to meet.
        while !found.others.is_empty()
            && horizon * 2 <= affordable.min(cycle.period.saturating_mul(16))
        {
            horizon *= 2;
            found = self.find_objects(&cells, &physics, horizon)?;
        }
        Ok(Ok(found))
    }
}
