mod server;

use std::sync::Mutex;

use serde_json::json;
use skippy_audio::Sound;
use skippy_protocol::{Error, ErrorCode};

use self::server::{Act, KEY, PHRASE, PHRASE_COST, Realtime};
use super::*;
use crate::{Hints, Recogniser, Synthesiser};

const NEVER: Duration = Duration::from_secs(300);

/// Its sound is the bytes of its words, and it hears the length of a sound.
struct Local;

impl Synthesiser for Local {
    fn synthesise(&self, words: &str) -> BoxFuture<'static, Result<Sound>> {
        let sound = locally(words);
        Box::pin(async { Ok(sound) })
    }
}

impl Recogniser for Local {
    fn recognise(&self, samples: Vec<f32>, _: Hints) -> BoxFuture<'static, Result<String>> {
        Box::pin(async move { Ok(format!("local {}", samples.len())) })
    }
}

fn locally(words: &str) -> Sound {
    Sound { samples: words.bytes().map(f32::from).collect(), rate: 1 }
}

#[derive(Clone)]
struct Wallet {
    cap: f64,
    paid: Arc<Mutex<Vec<f64>>>,
}

struct Bill(Wallet, f64);

impl Purse for Wallet {
    fn open_tab(&self, estimate: f64) -> BoxFuture<'_, Result<Box<dyn Tab>>> {
        Box::pin(async move {
            if self.paid.lock().unwrap().iter().sum::<f64>() + estimate > self.cap {
                return Err(Error::new(ErrorCode::SpendingCap, "The cap is reached."));
            }
            Ok(Box::new(Bill(self.clone(), 0.0)) as _)
        })
    }
}

impl Tab for Bill {
    fn set_cost(&mut self, dollars: f64) {
        self.1 = dollars;
    }
}

impl Drop for Bill {
    fn drop(&mut self) {
        self.0.paid.lock().unwrap().push(self.1);
    }
}

struct Scene {
    service: Realtime,
    hosting: Hosting,
    paid: Arc<Mutex<Vec<f64>>>,
    told: Arc<Mutex<Vec<Error>>>,
}

impl Scene {
    async fn new(acts: impl IntoIterator<Item = Act>) -> Self {
        let (service, paid) = (Realtime::start(acts).await, Arc::<Mutex<_>>::default());
        let hosting = Hosting {
            account: Account { url: service.url.clone(), key: Some(KEY.into()) },
            purse: Arc::new(Wallet { cap: 1.0, paid: paid.clone() }),
            tasks: TaskTracker::new(),
            patience: NEVER,
            rest: NEVER,
        };
        Self { service, hosting, paid, told: Arc::default() }
    }

    fn backed<H>(&self, hosted: H) -> Fallback<H, Local> {
        let told = self.told.clone();
        Fallback::new(hosted, Local, move |error| told.lock().unwrap().push(error))
    }

    fn voice(&self) -> impl Synthesiser + use<> {
        self.backed(Cedar::open(&self.hosting, 1.0))
    }

    fn hearing(&self) -> impl Recogniser + use<> {
        self.backed(Transcriber::open(&self.hosting, None))
    }

    #[track_caller]
    fn expect_told_once(&self, cause: &str) {
        let told = self.told.lock().unwrap();
        let [Error { code: ErrorCode::FellBack, message, .. }] = &told[..] else {
            panic!("{told:?}")
        };
        assert!(message.contains(cause) && !message.contains("sk-"), "{message}");
    }
}

async fn is_cedar(voice: &impl Synthesiser, words: &str) -> bool {
    let sound = voice.synthesise(words).await.unwrap();
    let hosted = (sound.rate, sound.samples.len()) == (RATE, PHRASE);
    assert!(if hosted { sound.samples[PHRASE / 2] == 0.5 } else { sound == locally(words) });
    hosted
}

async fn hear(hearing: &impl Recogniser, hints: Hints) -> String {
    hearing.recognise(vec![0.1; 800], hints).await.unwrap()
}

#[tokio::test]
async fn phrases_share_a_warm_connection_and_are_paid_for() {
    let scene = Scene::new([]).await;
    let voice = scene.voice();
    scene.service.wait_for("session.update", 1).await;
    assert!(is_cedar(&voice, "Swimming at nine.").await && is_cedar(&voice, "Then lunch.").await);
    assert_eq!(scene.service.received("session.update").len(), 1);
    assert_eq!(*scene.paid.lock().unwrap(), [PHRASE_COST; 2]);
}

#[tokio::test]
async fn the_speed_setting_scales_cedars_within_the_services_range() {
    for (setting, sent) in [(1.0, 1.3), (0.5, 0.65), (2.0, 1.5)] {
        let scene = Scene::new([]).await;
        assert!(is_cedar(&Cedar::open(&scene.hosting, setting), "Hello.").await);
        let update = &scene.service.received("session.update")[0];
        assert_eq!(update["session"]["audio"]["output"]["speed"], sent);
    }
}

#[test]
fn a_transcript_may_differ_only_in_how_it_is_written() {
    assert!(cedar::says("It’s at 3:30.", "it's at three thirty,"));
    assert!(!cedar::says("It's at 4:30.", "It's at three thirty."));
    assert!(!cedar::says("Sure! It's at three thirty.", "It's at three thirty."));
    assert!(!cedar::says("I can do that.", "I can't do that."));
}

#[tokio::test]
async fn a_dropped_phrase_is_cancelled_by_its_id_and_still_paid_for() {
    let scene = Scene::new([Act::Stall]).await;
    let voice = scene.voice();
    let (begun, queued) = (voice.synthesise("Swimming at nine."), voice.synthesise("Then lunch."));
    scene.service.wait_for("response.create", 1).await;
    drop((begun, queued));
    assert!(is_cedar(&voice, "Which pool?").await);
    assert_eq!(scene.service.received("response.cancel")[0]["response_id"], "id_1");
    assert_eq!(*scene.paid.lock().unwrap(), [PHRASE_COST; 2]);
}

#[tokio::test]
async fn a_failure_loses_no_phrase_and_the_next_does_not_wait_for_it() {
    for (act, cause) in [
        (Act::Words("It is ten o'clock."), "did not say the words"),
        (Act::Fail, "No quota"),
        (Act::HangUp, "broke"),
        (Act::Stall, "too long"),
    ] {
        let mut scene = Scene::new([act]).await;
        if matches!(act, Act::Stall) {
            scene.hosting.patience = Duration::ZERO;
        }
        let voice = scene.voice();
        assert!(!is_cedar(&voice, "When?").await && !is_cedar(&voice, "Tell me.").await);
        scene.expect_told_once(cause);
        assert_eq!(scene.service.wait_for("response.create", 1).await.len(), 1);
    }
}

#[tokio::test]
async fn a_failure_loses_no_words() {
    for (act, cause) in [(Act::Fail, "No quota"), (Act::HangUp, "broke"), (Act::Stall, "too long")]
    {
        let mut scene = Scene::new([act]).await;
        if matches!(act, Act::Stall) {
            scene.hosting.patience = Duration::ZERO;
        }
        assert_eq!(hear(&scene.hearing(), Hints::default()).await, "local 800");
        scene.expect_told_once(cause);
    }
}

#[tokio::test]
async fn a_bad_account_is_named_and_its_key_is_not() {
    for (key, path, cause) in [
        (None, "", "no OpenAI key"),
        (Some("sk-wrong"), "", "401"),
        (Some("sk-wr\nong"), "", "Copy it again"),
        (Some(KEY), "/chat", "OPENAI_BASE_URL"),
    ] {
        let mut scene = Scene::new([]).await;
        scene.hosting.account =
            Account { url: scene.service.url.clone() + path, key: key.map(Into::into) };
        assert!(!is_cedar(&scene.voice(), "Hello.").await);
        scene.expect_told_once(cause);
    }
}

#[tokio::test]
async fn cedar_comes_back_after_a_rest() {
    let mut scene = Scene::new([Act::HangUp, Act::Fail]).await;
    scene.hosting.rest = Duration::from_millis(1);
    let voice = scene.voice();
    while !is_cedar(&voice, "Hello.").await {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    assert_eq!(scene.service.received("session.update").len(), 3);
    scene.expect_told_once("broke");
}

#[tokio::test]
async fn a_session_that_expires_is_replaced_unnoticed() {
    let scene = Scene::new([Act::Expire]).await;
    let voice = scene.voice();
    assert!(is_cedar(&voice, "Hello.").await);
    scene.service.wait_for("session.update", 2).await;
    assert!(is_cedar(&voice, "Hello again.").await);
}

#[tokio::test]
async fn a_model_that_takes_no_effort_is_asked_without() {
    let scene = Scene::new([Act::RefuseEffort; 3]).await;
    let voice = scene.voice();
    assert!(is_cedar(&voice, "Hello.").await && is_cedar(&voice, "Hello again.").await);
    assert_eq!(scene.service.received("response.create").len(), 3);
}

#[tokio::test]
async fn at_the_cap_nothing_more_is_sent() {
    let mut scene = Scene::new([]).await;
    scene.hosting.purse = Arc::new(Wallet { cap: PHRASE_COST, paid: scene.paid.clone() });
    let voice = scene.voice();
    assert!(is_cedar(&voice, "Hello.").await && !is_cedar(&voice, "Hello again.").await);
    scene.expect_told_once("cap");
    assert_eq!(hear(&scene.hearing(), Hints::default()).await, "local 800");
    assert_eq!(scene.service.received("response.create").len(), 1);
    assert!(scene.service.received("input_audio_buffer.append").is_empty());
}

#[tokio::test]
async fn only_a_final_hearing_is_sent_and_it_carries_the_names() {
    let scene = Scene::new([Act::Words(" Open Forgefire. ")]).await;
    let hearing = scene.hearing();
    assert_eq!(hear(&hearing, Hints { provisional: true, ..Hints::default() }).await, "local 800");
    let names = vec!["Forgefire".into(), "<b>".into(), "Rosa".into()];
    assert_eq!(hear(&hearing, Hints { names, ..Hints::default() }).await, "Open Forgefire.");
    let update = scene.service.received("session.update").pop().unwrap();
    let keywords = &update["session"]["audio"]["input"]["transcription"]["keywords"];
    assert_eq!(*keywords, json!(["Forgefire", "Rosa"]));
    assert!(matches!(scene.paid.lock().unwrap()[..], [cost] if cost > 0.0));
}

#[tokio::test]
async fn the_words_of_a_dropped_hearing_are_not_taken_for_the_next() {
    let scene = Scene::new([Act::Stall]).await;
    let hearing = scene.hearing();
    let dropped = hearing.recognise(vec![0.1; 8_000], Hints::default());
    scene.service.wait_for("input_audio_buffer.commit", 1).await;
    drop(dropped);
    assert_eq!(hear(&hearing, Hints::default()).await, "hosted");
}
