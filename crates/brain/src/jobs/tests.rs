//! The scheduler on a real store and a simulated clock.

use std::sync::{Arc, Mutex};

use futures::future::BoxFuture;
use jiff::SignedDuration;
use skippy_protocol::app::{Cadence, Reminder, ReminderWrite};
use skippy_protocol::{Alert, Medium, Outlet, Receipt};
use skippy_store::{Cause, Person, Record, Scope};
use skippy_tools::{Scene, reminders};
use tempfile::TempDir;
use tokio::sync::oneshot;

use super::*;

/// Notes what it is offered.
#[derive(Clone)]
struct Ear {
    medium: Medium,
    takes: bool,
    offered: Arc<Mutex<Vec<String>>>,
}

impl Ear {
    fn new(medium: Medium, takes: bool) -> Self {
        Self { medium, takes, offered: Arc::default() }
    }

    fn news(&self) -> Vec<String> {
        std::mem::take(&mut self.offered.lock().unwrap())
    }
}

impl Outlet for Ear {
    fn medium(&self) -> Medium {
        self.medium
    }

    fn deliver(&self, alert: Alert) -> BoxFuture<'static, bool> {
        self.offered.lock().unwrap().push(alert.in_words());
        Box::pin(std::future::ready(self.takes))
    }
}

/// A call that keeps each alert until the test answers for it.
struct BusyCall(tokio::sync::mpsc::UnboundedSender<(Alert, oneshot::Sender<bool>)>);

impl Outlet for BusyCall {
    fn medium(&self) -> Medium {
        Medium::Speech
    }

    fn deliver(&self, alert: Alert) -> BoxFuture<'static, bool> {
        let (heard, outcome) = oneshot::channel();
        self.0.send((alert, heard)).unwrap();
        Box::pin(async { outcome.await.unwrap_or(false) })
    }
}

struct Home {
    store: Store,
    owner: Person,
    outlets: Outlets,
    scheduler: Scheduler,
    now: Timestamp,
    _folder: TempDir,
}

fn no_duty() -> Arc<Duty> {
    Arc::new(|_, _| Box::pin(async { Ok(None) }))
}

/// A time on the machine's clock, which is the owner's too.
fn local(time: &str) -> Timestamp {
    jiff::tz::TimeZone::system().to_timestamp(time.parse().unwrap()).unwrap()
}

impl Home {
    async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("skippy.db")).await.unwrap();
        let (outlets, now) = (Outlets::default(), local("2026-06-01T07:00"));
        let scheduler = Scheduler::new(store.clone(), outlets.clone(), no_duty(), now);
        let owner = store.owner().await.unwrap();
        Self { store, owner, outlets, scheduler, now, _folder: folder }
    }

    fn record(&self, scope: Scope) -> Record {
        self.store.record_of(&self.owner, scope)
    }

    async fn write(&mut self, scope: Scope, write: ReminderWrite) -> Receipt {
        let scene = Scene {
            calendars: Default::default(),
            world: Default::default(),
            provenance: Default::default(),
            store: self.store.clone(),
            record: self.record(scope),
            person: self.owner.clone(),
            now: self.now.to_zoned_datetime(self.owner.time_zone()),
            cause: Cause::Hand,
        };
        self.scheduler.look_again();
        reminders::write(&scene, write).await.unwrap()
    }

    async fn remind(&mut self, text: &str, at: &str, repeat: Cadence) -> Receipt {
        let add = ReminderWrite::Add { text: text.into(), at: at.into(), repeat: Some(repeat) };
        self.write(Scope::Personal, add).await
    }

    fn listen(&mut self, medium: Medium, takes: bool) -> (Ear, Registration) {
        let ear = Ear::new(medium, takes);
        self.scheduler.retry_deliveries();
        (ear.clone(), self.outlets.register(self.owner.id, ear))
    }

    /// Sets the clock, and says when the scheduler next has work.
    async fn jump(&mut self, now: Timestamp) -> Option<Timestamp> {
        self.now = now;
        self.scheduler.tick(now).await;
        while self.scheduler.errand_ended().await.is_some() {}
        self.scheduler.tick(now).await
    }

    async fn live_until(&mut self, time: &str) {
        let mut next = self.jump(self.now).await;
        while let Some(now) = next.filter(|next| *next <= local(time)) {
            next = self.jump(now).await;
        }
        self.jump(local(time)).await;
    }

    fn restart(&mut self, time: &str) {
        self.now = local(time);
        self.scheduler =
            Scheduler::new(self.store.clone(), self.outlets.clone(), no_duty(), self.now);
    }

    async fn inbox(&self) -> Vec<String> {
        let alerts = self.record(Scope::Personal).alerts().await.unwrap();
        alerts.into_iter().map(|alert| alert.text).collect()
    }
}

const NOTHING: [&str; 0] = [];

#[tokio::test]
async fn a_reminder_is_spoken_once_on_time_and_a_day_later_nothing_is_left_to_do() {
    let mut home = Home::new().await;
    let (call, _call) = home.listen(Medium::Speech, true);
    let (screen, _screen) = home.listen(Medium::Notification, true);
    home.remind("Feed the cat", "08:00", Cadence::Once).await;
    home.live_until("2026-06-01T07:59:59").await;
    assert_eq!(call.news(), NOTHING);
    home.live_until("2026-06-03T00:00").await;
    assert_eq!(call.news(), ["Reminder: Feed the cat"]);
    assert_eq!(screen.news(), NOTHING);
    assert_eq!(home.inbox().await, NOTHING);
    assert_eq!(home.jump(home.now).await, None);
    assert_eq!(home.record(Scope::Personal).items::<Reminder>().await.unwrap(), []);
}

#[tokio::test]
async fn what_a_call_does_not_say_is_one_notification_on_each_screen_and_stays_in_the_inbox() {
    let mut home = Home::new().await;
    let (call, _call) = home.listen(Medium::Speech, false);
    let (screen, _screen) = home.listen(Medium::Notification, true);
    let (phone, _phone) = home.listen(Medium::Notification, true);
    home.write(Scope::Personal, ReminderWrite::Timer { seconds: 90, text: None }).await;
    home.live_until("2026-06-05T00:00").await;
    assert_eq!([call.news(), screen.news(), phone.news()], [["Time's up: 1 minute 30 seconds"]; 3]);
    assert_eq!(home.inbox().await, ["1 minute 30 seconds"]);
}

#[tokio::test]
async fn what_nobody_took_is_retried_ever_more_seldom_and_at_once_for_a_new_outlet() {
    let mut home = Home::new().await;
    let (deaf, _deaf) = home.listen(Medium::Notification, false);
    home.remind("Feed the cat", "08:00", Cadence::Once).await;
    home.live_until("2026-06-01T08:02").await;
    assert_eq!(deaf.news().len(), 4, "at 0, 15, 45 and 105 seconds");
    home.live_until("2026-06-01T12:00").await;
    deaf.news();
    home.live_until("2026-06-01T15:00").await;
    assert_eq!(deaf.news().len(), 3);

    let (call, _call) = home.listen(Medium::Speech, true);
    home.jump(home.now).await;
    assert_eq!(call.news(), ["Reminder (late, it was due at 8 AM): Feed the cat"]);
    assert_eq!(home.inbox().await, NOTHING);
}

#[tokio::test]
async fn a_dismissed_or_cancelled_alert_is_not_said_later() {
    let mut home = Home::new().await;
    let id = home.remind("Feed the cat", "08:00", Cadence::Daily).await.item_id.unwrap();
    home.remind("Call Gran", "08:01", Cadence::Once).await;
    home.live_until("2026-06-04T09:00").await;
    assert_eq!(home.inbox().await, ["Call Gran", "Feed the cat"], "a series does not pile up");

    let record = home.record(Scope::Personal);
    record.dismiss(&record.alerts().await.unwrap()[0].id).await.unwrap();
    home.write(Scope::Personal, ReminderWrite::Cancel { id }).await;
    let (call, _call) = home.listen(Medium::Speech, true);
    assert_eq!(home.jump(home.now).await, None);
    assert_eq!(call.news(), NOTHING);
}

#[tokio::test]
async fn after_a_long_sleep_each_reminder_fires_once_late_and_a_series_goes_on() {
    let mut home = Home::new().await;
    let (call, _call) = home.listen(Medium::Speech, true);
    home.remind("Feed the cat", "08:00", Cadence::Daily).await;
    home.remind("Call Gran", "tomorrow 10:30", Cadence::Once).await;
    home.jump(home.now).await;
    assert_eq!(home.jump(local("2026-06-11T12:00")).await, Some(local("2026-06-12T08:00")));
    assert_eq!(
        call.news(),
        [
            "Reminder (late, it was due on Tuesday 2 June at 10:30 AM): Call Gran",
            "Reminder (late, it was due at 8 AM): Feed the cat",
        ]
    );
    home.live_until("2026-06-12T09:00").await;
    assert_eq!(call.news(), ["Reminder: Feed the cat"]);
}

#[tokio::test]
async fn a_kill_before_the_time_or_during_the_delivery_loses_nothing() {
    let mut home = Home::new().await;
    home.remind("Feed the cat", "08:00", Cadence::Once).await;
    let (sender, mut entrusted) = tokio::sync::mpsc::unbounded_channel();
    let busy = home.outlets.register(home.owner.id, BusyCall(sender));
    home.restart("2026-06-01T08:00:05");
    home.scheduler.tick(home.now).await;
    let (alert, _unanswered) = entrusted.recv().await.unwrap();
    assert!(alert.late);

    // While the call has it, it is not offered again.
    home.scheduler.tick(home.now + SignedDuration::from_secs(30)).await;
    tokio::task::yield_now().await;
    assert!(entrusted.is_empty());

    drop(busy);
    home.restart("2026-06-01T08:00:40");
    let (call, _call) = home.listen(Medium::Speech, true);
    home.live_until("2026-06-02T00:00").await;
    assert_eq!(call.news(), ["Reminder (late, it was due at 8 AM): Feed the cat"]);
}

#[tokio::test]
async fn a_clock_that_is_set_back_repeats_nothing_and_stretches_no_timer() {
    let mut home = Home::new().await;
    let (call, _call) = home.listen(Medium::Speech, true);
    home.remind("Feed the cat", "08:00", Cadence::Daily).await;
    home.remind("Call Gran", "08:10", Cadence::Once).await;
    home.live_until("2026-06-01T08:30").await;
    assert_eq!(call.news().len(), 2);
    let eggs = ReminderWrite::Timer { seconds: 300, text: Some("eggs".into()) };
    home.write(Scope::Personal, eggs).await;

    home.jump(local("2026-06-01T06:00")).await;
    home.live_until("2026-06-01T06:05").await;
    assert_eq!(call.news(), ["Time's up: eggs"]);
    home.live_until("2026-06-02T07:59").await;
    assert_eq!(call.news(), NOTHING);
}

#[tokio::test]
async fn a_series_outlives_a_clock_that_was_a_year_fast() {
    let mut home = Home::new().await;
    let (call, _call) = home.listen(Medium::Speech, true);
    home.remind("Feed the cat", "08:00", Cadence::Daily).await;
    home.jump(local("2027-06-01T12:00")).await;
    assert_eq!(call.news().len(), 1);
    home.restart("2026-06-01T07:05");
    home.live_until("2026-06-03T09:00").await;
    assert_eq!(call.news(), ["Reminder: Feed the cat"; 2]);
}

#[tokio::test]
async fn undo_moves_the_job_with_the_reminder() {
    let mut home = Home::new().await;
    let (call, _call) = home.listen(Medium::Speech, true);
    let record = home.record(Scope::Personal);
    let id = home.remind("Feed the cat", "08:00", Cadence::Once).await.item_id.unwrap();
    home.write(Scope::Personal, ReminderWrite::Cancel { id }).await;
    record.undo(&Cause::Hand, None).await.unwrap();
    home.remind("Call Gran", "08:00", Cadence::Once).await;
    record.undo(&Cause::Hand, None).await.unwrap();
    home.live_until("2026-06-01T09:00").await;
    assert_eq!(call.news(), ["Reminder: Feed the cat"]);
}

#[tokio::test]
async fn a_reminder_reaches_only_its_person_and_a_test_turns_reaches_nobody() {
    let mut home = Home::new().await;
    let (call, _call) = home.listen(Medium::Speech, true);
    let (rosa, hers) =
        (home.store.add_person("Rosa").await.unwrap(), Ear::new(Medium::Speech, true));
    let _hers = home.outlets.register(rosa.id, hers.clone());
    for (scope, text) in [(Scope::Work, "Send the invoice"), (Scope::Test, "Only a test")] {
        let add = ReminderWrite::Add { text: text.into(), at: "08:00".into(), repeat: None };
        home.write(scope, add).await;
    }
    home.live_until("2026-06-01T09:00").await;
    assert_eq!(call.news(), ["Reminder: Send the invoice"]);
    assert_eq!(hers.news(), NOTHING);
    assert_eq!(home.record(Scope::Test).alerts().await.unwrap(), []);
}

#[tokio::test]
async fn the_driver_wakes_for_a_new_reminder_and_notes_a_last_delivery_as_it_closes() {
    let mut home = Home::new().await;
    let (sender, mut entrusted) = tokio::sync::mpsc::unbounded_channel();
    let _call = home.outlets.register(home.owner.id, BusyCall(sender));
    let closing = CancellationToken::new();
    let driver =
        tokio::spawn(drive(home.store.clone(), home.outlets.clone(), no_duty(), closing.clone()));
    home.now = Timestamp::now();
    home.write(Scope::Personal, ReminderWrite::Timer { seconds: 1, text: None }).await;

    let (alert, heard) = entrusted.recv().await.unwrap();
    assert!(Timestamp::now() >= alert.due);
    closing.cancel();
    heard.send(true).unwrap();
    driver.await.unwrap();
    assert_eq!(home.inbox().await, NOTHING);
}

#[tokio::test]
async fn a_job_that_hangs_or_panics_stalls_no_other_and_is_tried_again() {
    let mut home = Home::new().await;
    let (tried, mut tries) = tokio::sync::mpsc::unbounded_channel();
    let duty: Arc<Duty> = Arc::new(move |job, _| {
        tried.send(job.subject.clone()).unwrap();
        Box::pin(async move {
            assert_eq!(job.subject, "hangs");
            std::future::pending().await
        })
    });
    home.scheduler = Scheduler::new(home.store.clone(), home.outlets.clone(), duty, home.now);
    for subject in ["hangs", "panics"] {
        home.record(Scope::Personal).book_job(JobKind::Task, subject, home.now).await.unwrap();
    }
    home.remind("Bins", "07:01", Cadence::Once).await;
    home.scheduler.tick(home.now).await;
    home.scheduler.errand_ended().await;

    home.scheduler.tick(local("2026-06-01T07:02")).await;
    assert_eq!(home.inbox().await, ["Bins"]);
    assert_eq!(
        Vec::from_iter(std::iter::from_fn(|| tries.try_recv().ok())),
        ["hangs", "panics", "panics"]
    );
}
