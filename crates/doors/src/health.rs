//! A check of the models, the doors and the away address: at the start, daily, and after a failure.
//! It costs nothing, and the owner hears of each trouble once. The day's backup reads the whole store,
//! so this does that only after a failure.

use std::{collections::BTreeMap, time::Duration};

use jiff::{SignedDuration, Timestamp};
use skippy_brain::follow;
use skippy_llm::BuiltIn;
use skippy_protocol::{
    ErrorCode, Result,
    app::{Health, Mode, Status},
};
use skippy_store::{Person, Scope, jobs::after};
use tokio::{net::TcpStream, time::timeout};
use url::Url;

use crate::{checkup, chores::DAY, household::Household, thinkers::Source};

/// A trouble is told of only if it is still there after this, as much mends itself.
const AGAIN: SignedDuration = SignedDuration::from_mins(5);
/// However many failures ask for one.
const SOONEST: SignedDuration = SignedDuration::from_mins(1);
/// Reading the whole store is slow, and is not done for each failure of a model.
const STORE_AT_MOST_EVERY: SignedDuration = SignedDuration::from_hours(1);
const REACHING: Duration = Duration::from_secs(10);
const STORE: &str = "store";

#[derive(Default)]
pub(crate) struct Findings {
    at: Option<Timestamp>,
    /// None until it has been read since the start, and while it is damaged.
    pub store_sound_at: Option<Timestamp>,
    /// By their matter, each with when it was first seen.
    troubles: BTreeMap<String, (Timestamp, String)>,
}

impl Household {
    pub async fn status(&self, person: &Person, conversation_id: &str) -> Result<Status> {
        let settings = self.settings().await;
        let (checked_at, troubles) = {
            let findings = self.health.lock().await;
            (
                findings.at,
                findings
                    .troubles
                    .values()
                    .filter(|_| person.owner)
                    .map(|(_, trouble)| trouble.clone())
                    .collect(),
            )
        };
        let follow = &settings.follow_through;
        Ok(Status {
            persona: self.personas.of(person).name.clone(),
            turns: self.mind.record_of(person).turn_count(conversation_id).await?,
            spent_today: self.mind.spent_today().await?,
            daily_cap: settings.daily_cap,
            nudges_today: follow::nudges_today(&self.mind, person).await?,
            nudge_budget: (follow.mode > Mode::Preview).then_some(follow.daily_budget),
            last_write: self.mind.last_write(person),
            troubles,
            checked_at,
        })
    }

    /// Says when to check again.
    pub async fn check_health(&self, now: Timestamp) -> Result<Timestamp> {
        let last = self.health.lock().await.at;
        if let Some(last) = last.filter(|&last| is_within(SOONEST, last, now)) {
            return Ok(after(last, SOONEST));
        }
        let own = [
            (STORE, self.store_trouble(now).await),
            ("model", self.model_trouble().await),
            ("away", self.away_trouble().await),
        ];
        let owner = self.store.owner().await?;
        let doors = self.doors_for(&owner).await?.connections.into_iter().filter_map(|it| match it
            .health
        {
            Health::Failing { message } => Some((it.id, message)),
            _ => None,
        });
        let found = own
            .iter()
            .filter_map(|(matter, trouble)| Some((matter.to_string(), trouble.clone()?)))
            .chain(doors);

        let mut findings = self.health.lock().await;
        let since =
            |matter: &String| findings.troubles.get(matter).map_or(now, |(since, _)| *since);
        let troubles: BTreeMap<_, _> =
            found.map(|(matter, trouble)| (matter.clone(), (since(&matter), trouble))).collect();
        (findings.at, findings.troubles) = (Some(now), troubles.clone());
        let is_store_sound = findings.store_sound_at.is_some();
        drop(findings);
        self.store.announce_follow_through();

        let record = self.store.record_of(&owner, Scope::Personal);
        for (matter, _) in own.iter().filter(|(_, trouble)| trouble.is_none()) {
            // That the store has not been read is no sign that it has mended.
            if *matter != STORE || is_store_sound {
                record.settle(matter).await?;
            }
        }
        for (matter, (_, trouble)) in
            troubles.iter().filter(|(_, (since, _))| !is_within(AGAIN, *since, now))
        {
            record.tell_once(matter, "", "Something is not working", trouble).await?;
        }
        Ok(after(now, if troubles.is_empty() { DAY } else { AGAIN }))
    }

    async fn store_trouble(&self, now: Timestamp) -> Option<String> {
        let findings = self.health.lock().await;
        let is_known =
            findings.store_sound_at.is_some_and(|at| is_within(STORE_AT_MOST_EVERY, at, now));
        let is_in_doubt =
            self.mind.take_doubt() && !is_known || findings.troubles.contains_key(STORE);
        drop(findings);
        if !is_in_doubt {
            return None;
        }
        let trouble = self.store.check().await.err().map(|error| error.message);
        self.health.lock().await.store_sound_at = trouble.is_none().then_some(now);
        trouble
    }

    async fn model_trouble(&self) -> Option<String> {
        let mut sources = self.setup.lock().await.sources.to_vec();
        sources.dedup();
        for source in sources {
            let error = match &source {
                // Its weights are checked as they load, and reading them again would slow a call.
                Source::BuiltIn { .. } => BuiltIn::helper().err(),
                Source::Anthropic { .. } => checkup::thinking(&self.cache, &source).await.err(),
                // Many a server that works has no list of models.
                Source::Server { .. } => checkup::thinking(&self.cache, &source)
                    .await
                    .err()
                    .filter(|it| it.code == ErrorCode::ModelUnreachable),
            };
            if let Some(error) = error {
                return Some(error.message);
            }
        }
        None
    }

    async fn away_trouble(&self) -> Option<String> {
        let settings = self.settings().await;
        let address = settings.away_address.filter(|_| settings.hub)?;
        let url = Url::parse(&address).ok()?;
        let place = format!("{}:{}", url.host_str()?, url.port_or_known_default()?);
        let answers = timeout(REACHING, TcpStream::connect(place)).await.is_ok_and(|it| it.is_ok());
        (!answers).then(|| {
            format!("The away address, {address}, does not answer. Check Tailscale or your proxy.")
        })
    }
}

fn is_within(span: SignedDuration, then: Timestamp, now: Timestamp) -> bool {
    now.duration_since(then).abs() < span
}
