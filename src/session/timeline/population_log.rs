//! The population over a run of any length, in a fixed amount of memory.

use crate::model::world::World;

const MOST_SAMPLES: usize = 2048;

/// The least and the greatest population seen in a span of generations that ends at `generation`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub generation: u64,
    pub least: u128,
    pub most: u128,
}

#[derive(Default)]
pub struct PopulationLog {
    /// In order of generation.
    samples: Vec<Sample>,
}

impl PopulationLog {
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Adds a sample for `world`. Samples from later generations, or from before `earliest`, belong to
    /// another run and are dropped.
    pub fn note(&mut self, world: &World, earliest: u64) {
        let (generation, population) = (world.generation, world.population());
        let end = self.samples.partition_point(|sample| sample.generation < generation);
        self.samples.truncate(end);
        self.samples.drain(..self.samples.partition_point(|sample| sample.generation < earliest));
        if self.samples.len() >= MOST_SAMPLES {
            self.thin();
        }
        self.samples.push(Sample { generation, least: population, most: population });
    }

    /// Merges the samples within equal spans of time, and keeps their extremes.
    fn thin(&mut self) {
        let first = self.samples[0].generation;
        let length = self.samples[self.samples.len() - 1].generation - first;
        let span = (length / (MOST_SAMPLES as u64 / 2) + 1).next_power_of_two();
        let slot = |sample: &Sample| (sample.generation - first).div_ceil(span);
        self.samples.dedup_by(|next, kept| {
            let merges = slot(next) == slot(kept);
            if merges {
                *kept = Sample {
                    least: kept.least.min(next.least),
                    most: kept.most.max(next.most),
                    ..*next
                };
            }
            merges
        });
    }
}

#[cfg(test)]
#[test]
fn a_long_run_keeps_its_ends_and_its_peak_in_bounded_memory() {
    use crate::base::geom::Size;
    use crate::model::{pattern::Pattern, rule::Rule, topology::Topology};
    let mut log = PopulationLog::default();
    for generation in 0..20_000 {
        let cells = Pattern::solid(Size::new(if generation == 777 { 9 } else { 2 }, 1).area());
        log.note(&World { generation, ..World::new(cells, Topology::Plane, Rule::LIFE) }, 0);
        assert!(log.samples.len() <= MOST_SAMPLES);
    }
    let samples = log.samples();
    assert_eq!((samples[0].generation, samples[samples.len() - 1].generation), (0, 19_999));
    let peaks: Vec<_> = samples.iter().filter(|sample| sample.most == 9).collect();
    assert!(matches!(peaks[..], [Sample { generation: 777..=800, least: 2, .. }]), "{peaks:?}");
}
