//! What `skippy doctor` looks at. Each check stands alone, so one fault does not hide another.

use skippy_audio::devices;
use skippy_brain::check_agent;
use skippy_client::Client;
use skippy_llm::{Anthropic, BuiltIn, OpenAi};
use skippy_meaning::Embedder;
use skippy_models::{Cache, Condition, MEANING, Model, find};
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{
        Agent, Connection, Device, DoorTest, Doors, Folder, Health, HubStatus, ModelKind, People,
        Server, Service, SettingsView, Workplace,
    },
};
use skippy_tools::{Toolbox, Workshop, expanded, weather};
use skippy_voice::hosted::{Cedar, Transcriber};

use crate::{
    Home, Link, personas,
    settings::{
        self,
        secrets::{Environment, Secrets},
        voices::{self, CEDAR},
    },
    thinkers::{Source, no_anthropic_key, sources},
};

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
    let stored = settings::read(home).and_then(|settings| Ok((settings, Secrets::read(home)?)));
    check(
        "Settings",
        stored.clone().map(|_| Verdict::Well(format!("In {}", home.folder().display()))),
    );
    let (settings, secrets) = stored.unwrap_or_else(|_| (settings::defaults(), Secrets::default()));
    check("Personas", persona_files(home, cache));

    let listed = devices::list();
    let microphone = devices::try_microphone(settings.microphone.clone()).await;
    check(
        "Microphone",
        microphone.map(|()| device(settings.microphone.as_deref(), &listed.microphones)),
    );
    let loudspeaker = devices::try_loudspeaker(settings.loudspeaker.clone()).await;
    check(
        "Loudspeaker",
        loudspeaker.map(|()| device(settings.loudspeaker.as_deref(), &listed.loudspeakers)),
    );

    check(
        "Hearing",
        async { model(cache, find(ModelKind::Hearing, &settings.hearing)?).await }.await,
    );
    let voice = voices::in_use(&settings, &secrets);
    check("Voice", async { model(cache, voices::local_model(voice)?).await }.await);
    let account = secrets.for_openai(&Environment::read());
    let takes_key = |job| Verdict::Well(format!("OpenAI takes the key, and {job}"));
    if voice == CEDAR {
        let answer = Cedar::check(&account).await;
        check("Cedar", answer.map(|()| takes_key("is sent the words that Skippy speaks")));
    }
    if settings.hosted_hearing {
        let answer = Transcriber::check(&account).await;
        check("Transcriber", answer.map(|()| takes_key("is sent the speech in each call")));
    }
    check("Meaning", model(cache, &MEANING).await);
    let mut below = None;
    let sources = sources(&settings, &secrets, &Environment::read());
    for (subject, source) in ["Thinking", "Deep", "Super deep"].into_iter().zip(&sources) {
        if below.replace(source) != Some(source) {
            check(subject, thinking(cache, source).await);
        }
    }
    check("Weather", Ok(place(settings.place)));
    check("Files", Ok(readers()));
    check("Worker", worker(&settings.workplace).await);

    match link.client().await {
        Ok(client) => {
            let sound = client.post("/api/store-check", &()).await;
            check("Store", sound.map(|()| Verdict::Well("Every page is sound".into())));
            check("People", people(&client).await);
            let view = client.get("/api/settings").await;
            let reached = "The window and the command line can reach Skippy";
            check("Doors", view.clone().map(|_| Verdict::Well(reached.into())));
            check("Hub", client.get("/api/hub").await.and_then(|status| hub(status, settings.hub)));
            match client.get("/api/doors").await {
                Ok(Doors { connections, .. }) => {
                    for connection in connections {
                        check("Connection", connected(&client, connection).await);
                    }
                }
                Err(error) => check("Connection", Err(error)),
            }
            check("Spending", view.map(spending));
        }
        Err(error) => check("Store", Err(error)),
    }
}

async fn connected(
    client: &Client,
    Connection { id, service, health, .. }: Connection,
) -> Result<Verdict> {
    match (health, service) {
        (Health::Failing { message }, _) => Err(Error::new(ErrorCode::ServiceFailed, message)),
        (Health::Scan { .. } | Health::SignIn { .. }, _) => {
            Ok(Verdict::Note("One is waiting for you in Settings, under Doors".into()))
        }
        (Health::Stopped, Service::WhatsappLinked { .. }) => {
            Ok(Verdict::Note("WhatsApp is linked while the app or `skippy serve` runs".into()))
        }
        _ => client.post("/api/door-test", &DoorTest { id }).await.map(Verdict::Well),
    }
}

async fn worker(workplace: &Workplace) -> Result<Verdict> {
    let mut chosen = workplace.folders.iter().chain(&workplace.project);
    if let Some(Folder { path, .. }) = chosen.find(|it| !expanded(&it.path).is_dir()) {
        let message = format!(
            "There is no folder at {path}. Plug its disk in, or remove it in Settings, under Work."
        );
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    if workplace.agent == Agent::BuiltIn {
        return Ok(Verdict::Well(
            "Hand-offs go to the deep model, unless that is the built-in one".into(),
        ));
    }
    check_agent(workplace)
        .await
        .map(Verdict::Well)
        .map_err(|why| Error::new(ErrorCode::NotFound, why))
}

fn readers() -> Verdict {
    match skippy_files::missing_readers().as_slice() {
        [] => Verdict::Well("PDFs, scans and HEIC photos can be read".into()),
        missing => {
            Verdict::Note(format!("Some files cannot be read. Install {}.", missing.join("; ")))
        }
    }
}

fn hub(status: HubStatus, on: bool) -> Result<Verdict> {
    status.trouble.map_or(Ok(()), Err)?;
    Ok(match status.addresses.first() {
        Some(address) => Verdict::Well(format!("At {address}")),
        None if on => Verdict::Note("On, and served while the app or `skippy serve` runs".into()),
        None => Verdict::Well("Off, so no other device can reach Skippy".into()),
    })
}

fn persona_files(home: &Home, cache: &Cache) -> Result<Verdict> {
    let workshop =
        Workshop { embedder: Embedder::new(cache.clone()), weather: weather::Setup::new(None) };
    let personas = personas::load(home, &Toolbox::built_in(&workshop))?;
    let ids: Vec<_> = personas.all().map(|persona| persona.id.as_str()).collect();
    Ok(Verdict::Well(format!("These can be chosen: {}", ids.join(", "))))
}

fn device(chosen: Option<&str>, present: &[Device]) -> Verdict {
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

pub(crate) async fn thinking(cache: &Cache, source: &Source) -> Result<Verdict> {
    match source {
        Source::BuiltIn { model: id } => {
            BuiltIn::helper()?;
            model(cache, find(ModelKind::Language, id)?).await
        }
        Source::Anthropic { url, key, model, .. } => {
            Anthropic::new(url, key.clone().ok_or_else(no_anthropic_key)?, model)?.check().await?;
            Ok(Verdict::Well(format!("Anthropic takes the key, and has {model}")))
        }
        Source::Server { server, key } => {
            let served = OpenAi::new(server, key.clone())?.models().await?;
            let Server { url, model } = server;
            Ok(match model.as_ref().filter(|model| !served.contains(model)) {
                None => Verdict::Well(format!("{url} answers")),
                Some(model) => Verdict::Note(format!(
                    "{url} answers, but does not list {model}. Check the name"
                )),
            })
        }
    }
}

fn place(place: Option<String>) -> Verdict {
    match place {
        Some(place) => Verdict::Well(format!("Home is {place}")),
        None => Verdict::Note("Off until you give a home place in Settings".into()),
    }
}

async fn people(client: &Client) -> Result<Verdict> {
    let People { members, personas, .. } = client.get("/api/people").await?;
    let exists = |id: &str| personas.iter().any(|persona| persona.id == id);
    Ok(match members.iter().find(|member| !exists(&member.persona)) {
        None => Verdict::Well(format!("{} in the household", members.len())),
        Some(member) => Verdict::Note(format!(
            "{} talks to Skippy, as the file of the persona {:?} has gone. Put it back, or choose \
             another with `skippy people set --persona`",
            member.handle(),
            member.persona
        )),
    })
}

fn spending(SettingsView { spent_today, settings, .. }: SettingsView) -> Verdict {
    let spent = format!("${spent_today:.2} of today's ${:.2}", settings.daily_cap);
    if spent_today < settings.daily_cap {
        return Verdict::Well(spent);
    }
    Verdict::Note(format!("{spent}, so no paid model will answer. Raise the cap in Settings"))
}
