use axum::{Extension, Json, extract::State};
use skippy_protocol::{
    Alert, Receipt,
    app::{Approval, Inbox, InboxWrite, Items, Notice, Reminder, ReminderWrite},
};
use skippy_store::{Person, Scope};
use skippy_tools::{approvals, reminders};

use super::{
    Api, House,
    wire::{Answer, Body, Events, events},
};

/// A change of persona must not hide a reminder that was set under another.
const ALERTING: [Scope; 2] = [Scope::Personal, Scope::Work];

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/reminders", "Reminders and timers to come, soonest first", list_reminders)
        .post("/api/reminder-write", "Set, change or cancel a reminder or timer", write_reminder)
        .get("/api/inbox", "Approvals and alerts that wait for a tap", read_inbox)
        .post("/api/inbox-write", "Approve, decline or dismiss", write_inbox)
        .get("/api/alerts", "Take the person's alerts, to show as notifications", alerts)
}

async fn list_reminders(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Items<Reminder>> {
    Ok(Json(Items { items: reminders::to_come(&household.mind.scene(&person)).await? }))
}

async fn write_reminder(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<ReminderWrite>,
) -> Answer<Receipt> {
    Ok(Json(reminders::write(&household.mind.scene(&person), write).await?))
}

async fn read_inbox(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Inbox> {
    let scene = household.mind.scene(&person);
    let (mut alerts, mut reminders) = (Vec::new(), Vec::new());
    for scope in ALERTING {
        let record = household.store.record_of(&person, scope);
        reminders.extend(record.items::<Reminder>().await?.into_iter().map(|reminder| reminder.id));
        let theirs = record.alerts().await?;
        alerts.extend(theirs.into_iter().map(|alert| reminders::rules::worded(alert, &scene.now)));
    }
    alerts.sort_by_key(|alert| alert.due);
    let snoozable = alerts
        .iter()
        .filter(|it| reminders.contains(&it.item_id))
        .map(|it| it.id.clone())
        .collect();
    Ok(Json(Inbox { approvals: scene.record.items::<Approval>().await?, alerts, snoozable }))
}

async fn write_inbox(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<InboxWrite>,
) -> Answer<Option<Receipt>> {
    let scene = household.mind.scene(&person);
    let receipt = match write {
        InboxWrite::Approve { id } => {
            let receipt = approvals::approve(&scene, &id).await;
            Some(household.after_forgetting(receipt).await?)
        }
        InboxWrite::Decline { id } => Some(approvals::decline(&scene, &id).await?),
        InboxWrite::Dismiss { id } => {
            for scope in ALERTING {
                household.store.record_of(&person, scope).dismiss(&id).await?;
            }
            None
        }
    };
    household.announce(Some(person.id), Notice::InboxChanged);
    Ok(Json(receipt))
}

async fn alerts(State(household): House, Extension(person): Extension<Person>) -> Events<Alert> {
    events(household.notifications(&person))
}
