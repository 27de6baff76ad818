//! Once a day, what is open, by holder. No model writes it.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp, ToSpan};
use skippy_protocol::Result;
use skippy_protocol::app::{ItemStatus, Mode};
use skippy_store::follow::DIGEST;
use skippy_tools::when::When;

use super::{Study, rules};
use crate::Mind;

/// One that was missed by more, as when the machine slept, waits for the next day.
const LATEST: SignedDuration = SignedDuration::from_hours(3);

/// Sends it to each person whose time it is, and says when the next one's is.
pub(super) async fn send(mind: &Mind, now: Timestamp) -> Result<Option<Timestamp>> {
    let mut times = Vec::new();
    for person in mind.0.store.people().await? {
        let study = Study::of(mind.thread(&person, "", false), now);
        let Some(time) = study.settings.digest_at.filter(|_| study.settings.mode > Mode::Preview)
        else {
            break;
        };
        for day in [-1, 0, 1].map(|days| study.now.date().saturating_add(days.days())) {
            let Ok(at) = day.to_datetime(time).to_zoned_datetime(person.time_zone()) else {
                continue;
            };
            let at = rules::out_of_quiet(&study.settings, &at);
            if at > now {
                times.push(at);
            } else if now.duration_since(at) < LATEST
                && rules::out_of_quiet(&study.settings, &study.now) == now
            {
                tell(&study, &day.to_string()).await?;
            }
        }
    }
    Ok(times.into_iter().min())
}

async fn tell(Study { thread, now, settings }: &Study, day: &str) -> Result<()> {
    let mut items = thread.record.open_items(now.timestamp(), now.timestamp()).await?;
    items.retain(|item| item.status == ItemStatus::Open);
    items.sort_by_key(|item| item.due);
    let mut by_holder = BTreeMap::<_, String>::new();
    for item in items {
        let due = When::from(now.time_zone().to_datetime(item.due)).in_words(now.date());
        let holder = item.holder.map_or("Me".into(), |name| {
            if name == thread.person.handle() { "You".into() } else { name }
        });
        by_holder.entry(holder).or_default().extend(["\n- ", &item.owed, " (", &due, ")"]);
    }
    let text: Vec<_> =
        by_holder.into_iter().map(|(holder, lines)| format!("{holder}:{lines}")).collect();
    if text.is_empty() {
        return Ok(());
    }
    let matter = thread.record.subject_of(DIGEST);
    thread
        .record
        .tell_until(rules::lapses(settings, now), &matter, day, "Still open", &text.join("\n"))
        .await
}
