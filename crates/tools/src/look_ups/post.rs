//! `search_slack` and `search_mail`.

use std::sync::Arc;

use futures::future::try_join_all;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode, Result, Surface};
use skippy_services::{Archive, Excerpt};
use skippy_store::limits;

use super::{failed, searching, told};
use crate::memory::quoting::quoted;
use crate::provenance::age;
use crate::wording::given;
use crate::{Effect, Outcome, Scene, Source, Tool, tool};

/// In bytes, shared among all that is found.
const ROOM: usize = 12_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InSlack {
    /// Words that a message must all have. Without any, the latest are given.
    query: Option<String>,
    /// A channel's name. Without one, all are searched.
    channel: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InMail {
    /// Words that a mail must all have, in its sender, subject or text. Without any, the latest are given.
    query: Option<String>,
}

pub(crate) fn tools(
    slack: Option<Arc<dyn Archive>>,
    mailboxes: Vec<Arc<dyn Archive>>,
) -> Vec<Tool> {
    let slack = slack.map(|slack| {
        let description =
            "Read recent messages in the Slack channels that you and the person are both in.";
        tool("search_slack", description, Effect::LookUp, move |asked, scene| {
            in_slack(asked, scene, slack.clone())
        })
        .told_as(|arguments, _| searching("Slack", arguments))
    });
    let mail = (!mailboxes.is_empty()).then(|| {
        let description = "Search the person's own mail, the latest first.";
        tool("search_mail", description, Effect::LookUp, move |asked, scene| {
            in_mail(asked, scene, mailboxes.clone())
        })
        .told_as(|arguments, _| searching("your mail", arguments))
    });
    slack.into_iter().chain(mail).collect()
}

async fn in_slack(
    InSlack { query, channel }: InSlack,
    scene: Scene,
    slack: Arc<dyn Archive>,
) -> Result<Outcome> {
    let contacts = scene.store.contacts(&scene.person).await?;
    let own = contacts
        .into_iter()
        .find(|it| it.door == Surface::Slack && it.person == scene.person.handle());
    let message =
        "You do not know who they are in Slack. The owner can say so in Settings, under Doors.";
    let own = own.ok_or_else(|| Error::new(ErrorCode::NotFound, message))?;
    let found = slack.search(words(&query)?, &own.address, given(&channel)).await;
    Ok(quoting(found.map_err(|fault| failed("Slack", &fault))?, &scene, |channel| {
        format!("#{channel} in Slack")
    }))
}

async fn in_mail(
    InMail { query }: InMail,
    scene: Scene,
    mailboxes: Vec<Arc<dyn Archive>>,
) -> Result<Outcome> {
    let words = words(&query)?;
    let found = try_join_all(mailboxes.iter().map(|mailbox| mailbox.search(words, "", None))).await;
    let found = found.map_err(|fault| failed("Their mail", &fault))?.concat();
    Ok(quoting(found, &scene, |subject| format!("the mail {}", told(subject))))
}

fn words(query: &Option<String>) -> Result<&str> {
    let words = given(query).unwrap_or_default();
    limits::check_length("query", words, limits::TITLE).map(|()| words)
}

fn quoting(found: Vec<Excerpt>, scene: &Scene, name: impl Fn(&str) -> String) -> Outcome {
    let line = |Excerpt { place, from, at, text }: &Excerpt| {
        let (from, text) = (quoted(from, limits::NAME), quoted(text, ROOM / found.len()));
        format!("{} ({}), from {from}: {text}", name(place), age(*at, &scene.now))
    };
    let text = match found.as_slice() {
        [] => "Nothing with those words was found.".into(),
        found => found.iter().map(line).collect::<Vec<_>>().join("\n"),
    };
    let source =
        |found: &Excerpt| Source { name: name(&found.place), at: found.at, was_read: true };
    Outcome { text, sources: found.iter().map(source).collect(), ..Outcome::default() }
}
