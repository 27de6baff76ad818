//! What the first read also follows, if the owner asks: drift from a purpose, and outcome chains.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::Result;
use skippy_protocol::app::{Chain, ChainLink, Mode, Purpose, Remark};
use skippy_store::follow::{Findings, NewItem};
use skippy_store::jobs::JobKind;
use skippy_store::limits::are_twins;
use skippy_tools::memory::quoting::quoted;

use super::wording::section;
use super::{Study, rules};

/// He checks in at this one, counting both sides.
const DRIFTS: usize = 3;
const MOST_DRIFTS: usize = 20;
/// A read is shown the latest chains that have moved within this time.
const MOST_CHAINS: usize = 15;
const FOLLOWED: SignedDuration = SignedDuration::from_hours(60 * 24);
/// A raised break is open for this long before its look, so that it can be seen and ticked off.
const RAISED: SignedDuration = SignedDuration::from_mins(5);

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    Person,
    Skippy,
}

/// Each with its remark's id, if it has one yet, and whether this read has changed it.
struct Kept<T> {
    id: Option<String>,
    body: T,
    has_changed: bool,
}

pub(super) struct Extras<'a> {
    study: &'a Study,
    purpose: Option<Kept<Purpose>>,
    chains: Vec<Kept<Chain>>,
}

impl<T> From<Remark<T>> for Kept<T> {
    fn from(Remark { id, body, .. }: Remark<T>) -> Self {
        Self { id: Some(id), body, has_changed: false }
    }
}

impl<'a> Extras<'a> {
    pub async fn load(study: &'a Study) -> Result<Self> {
        let (record, here) = (&study.thread.record, &study.thread.conversation_id);
        let purpose =
            record.remarks::<Purpose>().await?.into_iter().find(|it| it.conversation_id == *here);
        let chains = record
            .remarks::<Chain>()
            .await?
            .into_iter()
            .filter(|it| it.body.link != ChainLink::Arrived && it.at > study.after(-FOLLOWED));
        Ok(Self {
            study,
            purpose: purpose.filter(|_| study.settings.drift).map(Into::into),
            chains: chains
                .filter(|_| study.settings.chains)
                .take(MOST_CHAINS)
                .map(Into::into)
                .collect(),
        })
    }

    /// The calls that the read is not offered.
    pub fn left_out(&self) -> Vec<&'static str> {
        let (drift, chains) = (self.study.settings.drift, self.study.settings.chains);
        let calls = [("purpose", drift), ("drift", drift), ("chain", chains)];
        calls.into_iter().filter(|(_, is_on)| !is_on).map(|(name, _)| name).collect()
    }

    pub fn in_words(&self) -> String {
        let purpose = self.purpose.iter().map(|it| quoted(&it.body.text, usize::MAX));
        let chains = self
            .chains
            .iter()
            .map(|it| format!("{} is {}", quoted(&it.body.thing, usize::MAX), name(it.body.link)));
        section("This conversation is for", purpose) + &section("Being followed", chains)
    }

    pub fn state_purpose(&mut self, text: String) {
        if self.purpose.as_ref().is_none_or(|known| !are_twins(&known.body.text, &text)) {
            let body =
                Purpose { text, their_drifts: Vec::new(), his_drifts: Vec::new(), check_in: None };
            self.purpose = Some(Kept {
                id: self.purpose.take().and_then(|known| known.id),
                body,
                has_changed: true,
            });
        }
    }

    pub fn drift(&mut self, side: Side, to: String) {
        let Some(Kept { body, has_changed, .. }) = &mut self.purpose else { return };
        let count = body.their_drifts.len() + body.his_drifts.len() + 1;
        if count <= MOST_DRIFTS {
            match side {
                Side::Person => body.their_drifts.push(to),
                Side::Skippy => body.his_drifts.push(to),
            }
            *has_changed = true;
        }
        if count == DRIFTS && self.study.settings.mode > Mode::Preview {
            // The read may have waited for a turn to end.
            body.check_in = Some(self.study.now.timestamp().max(Timestamp::now()));
        }
    }

    /// A chain never goes back, and a mere mention leaves its time alone.
    pub fn advance(&mut self, thing: String, link: ChainLink, next_by: Option<Timestamp>) {
        let body = Chain { thing, link, next_by: next_by.filter(|_| link != ChainLink::Arrived) };
        match self.chains.iter_mut().find(|known| are_twins(&known.body.thing, &body.thing)) {
            Some(known)
                if known.body.link < link || known.body.link == link && body.next_by.is_some() =>
            {
                (known.body, known.has_changed) = (body, true)
            }
            Some(_) => {}
            None => self.chains.push(Kept { id: None, body, has_changed: true }),
        }
    }

    pub fn write_to(self, findings: &mut Findings) {
        if let Some(Kept { id, body, has_changed: true }) = self.purpose {
            findings.remark(id.as_deref(), &body);
        }
        for Kept { id, body, .. } in self.chains.into_iter().filter(|chain| chain.has_changed) {
            let id = findings.remark(id.as_deref(), &body);
            findings.jobs.extend(body.next_by.map(|due| (JobKind::Chain, id, due)));
        }
    }
}

/// The next link has not come, so it becomes an item of Skippy's like any other.
pub(super) async fn raise_break(study: &Study, id: &str) -> Result<()> {
    let (record, now) = (&study.thread.record, study.now.timestamp());
    let is_broken =
        |it: &Remark<Chain>| it.id == id && it.body.next_by.is_some_and(|due| due <= now);
    let broken = record.remarks().await?.into_iter().find(is_broken);
    let Some(Remark { conversation_id, body, at, .. }) =
        broken.filter(|_| study.settings.chains && study.settings.mode != Mode::Off)
    else {
        return Ok(());
    };
    let next = match body.link {
        ChainLink::Needed => "been put on a list",
        ChainLink::Listed => "been bought",
        ChainLink::Bought | ChainLink::Arrived => "arrived",
    };
    let owed =
        format!("Hear whether \"{}\", which was {}, has {next}.", body.thing, name(body.link));
    let mut findings = Findings::default();
    let due = rules::out_of_quiet(&study.settings, &study.now.saturating_add(RAISED));
    findings.opened.push(NewItem { holder: None, owed, due, opened: at });
    findings.remark(Some(id), &Chain { next_by: None, ..body });
    record.keep(&conversation_id, findings, now).await.map(drop)
}

fn name(link: ChainLink) -> String {
    format!("{link:?}").to_lowercase()
}
