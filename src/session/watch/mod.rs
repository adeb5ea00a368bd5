//! Watchers look at the world from other threads, and say what they find. They change nothing.

pub mod forecast;
pub mod goal;
pub mod identify;
pub mod settle;

use crate::engine::Resources;
use forecast::ForecastWatch;
use goal::GoalWatch;
use identify::IdentifyWatch;
use settle::SettleWatch;

/// Those of the tab in view.
pub struct Watches {
    pub settle: SettleWatch,
    pub goal: GoalWatch,
    /// While Identify is on.
    pub identify: Option<IdentifyWatch>,
    /// While Forecast is on.
    pub forecast: Option<ForecastWatch>,
}

impl Watches {
    pub fn new(resources: Resources) -> Self {
        Self {
            settle: SettleWatch::new(resources),
            goal: GoalWatch::default(),
            identify: None,
            forecast: None,
        }
    }

    /// For another tab: the same ones are on, and know nothing yet.
    pub fn like(old: &Watches, resources: Resources) -> Self {
        let identify = old.identify.as_ref().map(|_| IdentifyWatch::new(resources));
        Self {
            identify,
            forecast: old.forecast.as_ref().map(|_| ForecastWatch::new(resources)),
            ..Self::new(resources)
        }
    }
}
