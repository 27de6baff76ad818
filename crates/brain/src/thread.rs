//! The mind, as one person's conversation uses it.

use std::sync::{Arc, PoisonError};

use jiff::{Timestamp, ZonedDateTime};
use serde_json::json;
use skippy_llm::ToolSpec;
use skippy_protocol::Result;
use skippy_protocol::app::{Agent, LastWrite, Tier};
use skippy_store::{AudienceId, Cause, Person, Record};
use skippy_tools::tasks::HAND_OFF;
use skippy_tools::{Provenance, Scene, Tool, Toolbox, tasks};

use crate::Mind;
use crate::context::{Brief, Context, Present};
use crate::line::{Ahead, Place};
use crate::mind::Shared;
use crate::{Persona, Tiers};

const RULES: &str = include_str!("../../../assets/prompts/skippy.txt");
const SMALL_RULES: &str = include_str!("../../../assets/prompts/skippy-small.txt");
const PASS_UP_DESCRIPTION: &str = include_str!("../../../assets/prompts/think-deeper.txt");

/// The one tool that acts on the turn itself, and so is not in the toolbox.
pub(crate) const PASS_UP: &str = "think_deeper";

#[derive(Clone)]
pub(crate) struct Thread {
    pub shared: Arc<Shared>,
    pub record: Record,
    pub tiers: Tiers,
    pub person: Person,
    pub persona: Arc<Persona>,
    pub conversation_id: String,
}

impl Thread {
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.shared.runtime.spawn(work);
    }

    pub fn claim(&self, client_turn_id: &str) -> (Place, Ahead) {
        self.shared.claims.join((self.record.audience(), client_turn_id.to_owned()))
    }

    /// Announces a write. Later turns, and `settle`, wait until the place is dropped.
    pub fn promise_write(&self) -> (Place, Ahead) {
        self.shared.writes.join(self.key())
    }

    /// Announces a write that `settle` waits for and no turn does, as no conversation has its key.
    pub fn promise_afterthought(&self) -> Place {
        self.shared.writes.join((self.record.audience(), String::new())).0
    }

    pub fn writes_due(&self) -> Ahead {
        self.shared.writes.ahead(&self.key())
    }

    pub fn scene(&self, cause: Cause) -> Scene {
        Scene {
            store: self.shared.store.clone(),
            record: self.record.clone(),
            person: self.person.clone(),
            now: self.now(),
            calendars: self.shared.calendars.clone(),
            world: self.shared.world.clone(),
            provenance: Provenance::default(),
            cause,
        }
    }

    /// The persona's tools. It cannot run any other, whatever its model asks for.
    pub fn toolbox(&self) -> Toolbox {
        let mut all = self.shared.toolbox.0.clone();
        if !self.has_a_worker() {
            all.retain(|tool| !tasks::TOOLS.contains(&tool.name.as_str()));
        }
        // A small model has no room for a page or a file.
        if !(self.tiers.everyday.is_small() && self.tiers.deep.is_small()) {
            all.extend(self.shared.world.tools(&self.person, &self.record));
        }
        all.retain(|tool| self.persona.offers(&tool.name));
        Toolbox(all)
    }

    /// Whether the built-in worker could go on with what a turn leaves unfinished.
    pub fn can_carry_on(&self) -> bool {
        !self.tiers.deep.is_small() && self.persona.offers(HAND_OFF)
    }

    /// A small model would do no better with more time.
    fn has_a_worker(&self) -> bool {
        !self.tiers.deep.is_small() || self.shared.world.workplace().agent != Agent::BuiltIn
    }

    /// For the `present` turn, or for whichever comes next.
    pub async fn context(&self, tier: Tier, present: Option<Present<'_>>) -> Result<Context> {
        let provider = self.tiers.provider(tier);
        let small = provider.is_small();
        let rules = if small { SMALL_RULES } else { RULES };
        let brief = Brief {
            prompt: format!("{}\n\n{}", self.persona.manner.trim(), rules.trim_end()),
            tools: self.specs(small),
            small,
            language: self.person.language.clone(),
            shared: self.person.shared,
            group: self.person.speaker.is_some(),
            context_tokens: provider.context_tokens(),
            now: self.now(),
        };
        Context::load(
            &self.record,
            &self.conversation_id,
            brief,
            present,
            &self.shared.reminiscence,
        )
        .await
    }

    /// Readies the model for the next turn, unless one has begun: warming would get in its way.
    pub async fn warm_if_idle(&self) {
        self.writes_due().gone().await;
        let warmed = match self.context(Tier::Everyday, None).await {
            Ok(_) if !self.shared.claims.everyone().is_empty() => return,
            Ok(context) => self.tiers.everyday.warm(context.prefix()).await,
            Err(error) => Err(error),
        };
        // The next turn meets the same failure, and reports it.
        if let Err(error) = warmed {
            tracing::debug!(%error, "the model could not be warmed");
        }
    }

    fn specs(&self, small: bool) -> Vec<ToolSpec> {
        let Toolbox(mut tools) = self.toolbox();
        tools.retain(|tool| !small || self.shared.toolbox.find(&tool.name).is_ok());
        let pass_up = self.tiers.above(Tier::Everyday).map(|_| ToolSpec {
            name: PASS_UP.into(),
            description: PASS_UP_DESCRIPTION.trim_end().into(),
            parameters: json!({ "type": "object", "properties": {} }),
        });
        tools.into_iter().map(spec).chain(pass_up).collect()
    }

    pub fn note_write(&self, outcome: LastWrite) {
        self.shared
            .last_writes
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(self.record.audience(), outcome);
    }

    pub async fn raise_doubt(&self) {
        Mind(self.shared.clone()).raise_doubt(&self.record).await;
    }

    pub fn now(&self) -> ZonedDateTime {
        Timestamp::now().to_zoned_datetime(self.person.time_zone())
    }

    pub fn key(&self) -> (AudienceId, String) {
        (self.record.audience(), self.conversation_id.clone())
    }
}

pub(crate) fn spec(Tool { name, description, parameters, .. }: Tool) -> ToolSpec {
    ToolSpec { name, description, parameters }
}
