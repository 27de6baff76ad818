use jiff::Timestamp;
use skippy_protocol::Alert;
use skippy_protocol::app::{Cadence, Reminder};
use skippy_store::jobs::{Advance, JobKind};
use skippy_store::{Cause, Edit, Record, Scope, Store};

use crate::Home;

const AT: Timestamp = Timestamp::constant(1_800_000_000, 0);

async fn set(record: &Record) -> String {
    let reminder = Reminder {
        text: "Feed the cat".into(),
        at: AT,
        repeat: Cadence::Once,
        first: jiff::tz::TimeZone::UTC.to_datetime(AT),
        timer_seconds: None,
        rang_at: None,
    };
    let add = record.change(&Cause::Hand, |_| Ok(Edit::add(reminder, "Set.".into())));
    add.await.unwrap().item_id.unwrap()
}

fn ring(id: &str) -> impl FnOnce(Reminder) -> Option<Advance<Reminder>> {
    |reminder| {
        let alert =
            Alert::new("alert".into(), id.into(), "Reminder".into(), reminder.text.clone(), AT);
        Some(Advance { body: Some(Reminder { rang_at: Some(AT), ..reminder }), alert: Some(alert) })
    }
}

async fn due(store: &Store) -> Vec<JobKind> {
    store.jobs_due_by(AT).await.unwrap().into_iter().map(|job| job.kind).collect()
}

#[tokio::test]
async fn a_reminder_has_not_fired_unless_its_alert_is_in_the_outbox() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let id = set(&record).await;

    home.edit("CREATE TRIGGER fail BEFORE INSERT ON outbox BEGIN SELECT RAISE(ABORT, 'no'); END")
        .await;
    record.advance(&id, ring(&id)).await.unwrap_err();
    assert_eq!(due(&store).await, [JobKind::Reminder]);

    home.edit("DROP TRIGGER fail").await;
    record.advance(&id, ring(&id)).await.unwrap();
    assert_eq!(due(&store).await, [JobKind::Delivery]);
    assert_eq!(record.alerts().await.unwrap()[0].text, "Feed the cat");

    record.dismiss("alert").await.unwrap();
    assert_eq!(due(&store).await, []);
}

#[tokio::test]
async fn no_other_audience_reaches_a_job_or_an_alert() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let id = set(&record).await;
    record.advance(&id, ring(&id)).await.unwrap();

    let (owner, rosa) = (store.owner().await.unwrap(), store.add_person("Rosa").await.unwrap());
    for (person, scope) in [(&rosa, Scope::Personal), (&owner, Scope::Work), (&owner, Scope::Test)]
    {
        let other = store.record_of(person, scope);
        other.advance::<Reminder>(&id, |_| panic!("it was shown")).await.unwrap();
        assert_eq!(other.alerts().await.unwrap(), []);
        assert_eq!(other.start_delivery("alert", Timestamp::MAX).await.unwrap(), None);
        other.end_delivery("alert").await.unwrap();
        other.dismiss("alert").await.unwrap();
    }
    assert_eq!(due(&store).await, [JobKind::Delivery]);
    assert_eq!(record.alerts().await.unwrap().len(), 1);
}
