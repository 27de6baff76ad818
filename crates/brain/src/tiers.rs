//! Which model answers.

use std::sync::Arc;

use skippy_llm::{Provider, Request};
use skippy_protocol::app::Tier;

const TIERS: [Tier; 3] = [Tier::Everyday, Tier::Deep, Tier::SuperDeep];

/// Tiers that share one provider share its `Arc`.
#[derive(Clone)]
pub struct Tiers {
    pub everyday: Arc<dyn Provider>,
    pub deep: Arc<dyn Provider>,
    pub super_deep: Arc<dyn Provider>,
    /// US dollars a day, over every paid call.
    pub daily_cap: f64,
    /// A local reading of the person's words chooses the tier.
    pub assess: bool,
}

impl Tiers {
    pub fn one(provider: Arc<dyn Provider>) -> Self {
        Self {
            everyday: provider.clone(),
            deep: provider.clone(),
            super_deep: provider,
            daily_cap: f64::INFINITY,
            assess: true,
        }
    }

    pub(crate) fn provider(&self, tier: Tier) -> &Arc<dyn Provider> {
        match tier {
            Tier::Everyday => &self.everyday,
            Tier::Deep => &self.deep,
            Tier::SuperDeep => &self.super_deep,
        }
    }

    /// The nearest higher tier that is another model.
    pub(crate) fn above(&self, tier: Tier) -> Option<Tier> {
        TIERS.into_iter().find(|&other| other > tier && self.differ(other, tier))
    }

    pub(crate) fn below(&self, tier: Tier) -> Option<Tier> {
        TIERS.into_iter().rfind(|&other| other < tier && self.differ(other, tier))
    }

    /// Even an empty request would cost money, on some tier that a draft could go to.
    pub(crate) fn is_paid(&self) -> bool {
        TIERS.into_iter().any(|tier| self.provider(tier).estimate(&Request::default()) > 0.0)
    }

    pub(crate) fn differ(&self, one: Tier, other: Tier) -> bool {
        !Arc::ptr_eq(self.provider(one), self.provider(other))
    }
}
