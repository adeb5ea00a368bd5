//! How many objects there are of each kind.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::find::Found;
use super::orbit::Object;
use crate::base::text::folded;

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
    /// By its name or its apgcode, however that is spaced.
    pub fn is_called(&self, wanted: &str) -> bool {
        self.name
            .into_iter()
            .chain(self.apgcode.as_deref())
            .any(|name| folded(name) == folded(wanted))
    }

    pub fn label(&self) -> &str {
        self.name.or(self.apgcode.as_deref()).unwrap_or("other")
    }
}

/// How many there are of each kind, the commonest first.
pub fn counts_of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Vec<Count> {
    let mut tally = Tally::default();
    objects.into_iter().for_each(|object| tally.add(Some(object), 0));
    tally.commonest_first()
}

/// By apgcode. What has none is kept under the empty one.
#[derive(Clone, Default)]
pub struct Tally(FxHashMap<String, Count>);

impl Tally {
    pub fn of(found: &Found) -> Self {
        let mut tally = Self::default();
        tally.add_found(found, 0);
        tally
    }

    pub fn add(&mut self, object: Option<&Object>, soup: u64) {
        let (name, apgcode) = object.map(|it| (it.orbit.name, &it.orbit.apgcode[..])).unzip();
        self.add_many(name.flatten(), apgcode, 1, soup);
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
        for Count { name, apgcode, count, soup } in other.0.into_values() {
            self.add_many(name, apgcode.as_deref(), count, soup);
        }
    }

    fn add_many(
        &mut self,
        name: Option<&'static str>,
        apgcode: Option<&str>,
        count: u64,
        soup: u64,
    ) {
        let key = apgcode.unwrap_or_default();
        if let Some(known) = self.0.get_mut(key) {
            (known.count, known.soup) = (known.count + count, known.soup.min(soup));
        } else {
            let apgcode = apgcode.map(String::from);
            self.0.insert(key.into(), Count { name, apgcode, count, soup });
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
