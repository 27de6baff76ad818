//! What `skippy doctor` looks at. Each check stands alone, so one fault does not hide another.

use skippy_audio::devices;
use skippy_llm::{BuiltIn, OpenAi};
use skippy_models::{Cache, Condition, Model};
use skippy_protocol::{Error, ErrorCode, Result, app::Server};

use crate::{Home, Link, Preferences, preferences::Secrets, thinker::Thinker};

pub struct Check {
    pub subject: &'static str,
    pub verdict: Verdict,
}

pub enum Verdict {
    Well(String),
    /// Nothing is wrong, but there is something to know.
    Note(String),
    Unwell(Error),
}

pub async fn checkup(home: &Home, link: &Link, cache: &Cache, mut report: impl FnMut(Check)) {
    let mut check = |subject, verdict: Result<Verdict>| {
        report(Check { subject, verdict: verdict.unwrap_or_else(Verdict::Unwell) })
    };
    let stored =
        Preferences::read(home).and_then(|preferences| Ok((preferences, Secrets::read(home)?)));
    check(
        "Settings",
        stored.clone().map(|_| Verdict::Well(format!("In {}", home.folder().display()))),
    );
    let (preferences, secrets) = stored.unwrap_or_default();

    let listed = devices::list();
    let microphone = devices::try_microphone(preferences.microphone.clone()).await;
    check(
        "Microphone",
        microphone.map(|()| device(preferences.microphone.as_deref(), &listed.microphones)),
    );
    let loudspeaker = devices::try_loudspeaker(preferences.loudspeaker.clone()).await;
    check(
        "Loudspeaker",
        loudspeaker.map(|()| device(preferences.loudspeaker.as_deref(), &listed.loudspeakers)),
    );

    check("Hearing", async { model(cache, preferences.hearing()?).await }.await);
    check("Voice", async { model(cache, preferences.voice()?).await }.await);
    check("Thinking", thinking(cache, &preferences, &secrets).await);

    match link.client().await {
        Ok(client) => {
            let sound = client.post("/api/store-check", &()).await;
            check("Store", sound.map(|()| Verdict::Well("Every page is sound".into())));
            let answers = client.get::<serde_json::Value>("/api/settings").await;
            check(
                "Doors",
                answers.map(|_| {
                    Verdict::Well("The window and the command line can reach Skippy".into())
                }),
            );
        }
        Err(error) => check("Store", Err(error)),
    }
}

fn device(chosen: Option<&str>, present: &[skippy_protocol::app::Device]) -> Verdict {
    match chosen.map(|id| present.iter().find(|device| device.id == id)) {
        None => Verdict::Well("The system's choice works".into()),
        Some(Some(device)) => Verdict::Well(format!("{} works", device.name)),
        Some(None) => Verdict::Note(
            "The one in Settings is not connected, so the system's choice stands in".into(),
        ),
    }
}

async fn model(cache: &Cache, model: &'static Model) -> Result<Verdict> {
    let name = model.name;
    match cache.inspect(model).await {
        Condition::Sound => Ok(Verdict::Well(format!("{name} matches its checksum"))),
        Condition::Missing => {
            Ok(Verdict::Note(format!("{name} will be downloaded when it is first needed")))
        }
        Condition::Damaged => Err(Error::new(
            ErrorCode::ModelCorrupt,
            format!(
                "{name} in {} is damaged. Go online and use Skippy, and he will replace it.",
                cache.folder().display()
            ),
        )),
    }
}

async fn thinking(cache: &Cache, preferences: &Preferences, secrets: &Secrets) -> Result<Verdict> {
    match Thinker::choose(preferences, secrets)? {
        Thinker::BuiltIn(built_in) => {
            BuiltIn::helper()?;
            model(cache, built_in).await
        }
        Thinker::Server { server, key } => {
            let served = OpenAi::new(&server, key)?.models().await?;
            let Server { url, model } = server;
            Ok(match model.filter(|model| !served.contains(model)) {
                None => Verdict::Well(format!("{url} answers")),
                Some(model) => Verdict::Note(format!(
                    "{url} answers, but does not list {model}. Check the name"
                )),
            })
        }
    }
}
