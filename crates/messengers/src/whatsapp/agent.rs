//! The Agent Platform, on which only an agent's creator can write to it.

use std::{convert::Infallible, sync::Arc};

use async_trait::async_trait;
use jiff::Timestamp;
use reqwest::{
    Client, RequestBuilder, Response, StatusCode, Url,
    multipart::{self, Form},
};
use serde_json::{Value, json};
use skippy_protocol::app::Health;
use skippy_services::{address, http};

use super::{LONGEST, allowance::Allowance, name_for};
use crate::{
    Door, Doorstep, Enclosure, FILE_MEGABYTES, Fault, File, Letter, Part, Result, Sender, Sending,
    To, apart,
    text::{digest, pieces},
};

const URL: &str = "https://api.whatsapp.com/agent/v1";
const MEDIA_HOSTS: &[&str] = &["whatsapp.com", "whatsapp.net", "fbsbx.com"];
const OFFSET: &str = "offset";

pub struct Agent {
    http: Client,
    url: Url,
    key: String,
    polls: Allowance,
    sends: Allowance,
    media: Allowance,
    /// Why the last poll failed. A poll made only to test would end the one that is listening.
    polled: std::sync::Mutex<Option<Result<()>>>,
}

impl Agent {
    pub fn new(url: Option<&str>, key: String) -> Result<Self> {
        let url = address::guarded(url.unwrap_or(URL), "https", "http")?;
        let [polls, sends, media] = [15, 12, 12].map(Allowance::of);
        Ok(Self { http: http::client(&url)?, url, key, polls, sends, media, polled: None.into() })
    }

    fn at(&self, path: &str) -> String {
        format!("{}/{path}", self.url.as_str().trim_end_matches('/'))
    }

    async fn ask(&self, request: RequestBuilder) -> Result<Response> {
        let response = request.bearer_auth(&self.key).send().await?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let answer: Value = response.json().await.unwrap_or_default();
        let said = answer["error"]["message"].as_str().unwrap_or_default();
        let why = format!("it answered {status} {:.200}", said.replace(&self.key, "…"));
        Err(match (status.as_u16(), answer["error"]["code"].as_u64()) {
            (401, _) | (400, Some(100)) => Fault::LockedOut(why),
            (409, _) => Fault::later("another program is using the same key"),
            (429, _) | (_, Some(130_429 | 131_016)) => Fault::later(why),
            (500.., _) => Fault::Unknown(why),
            _ => Fault::Rejected(why),
        })
    }

    async fn poll(&self, offset: &str, seconds: u32) -> Result<Value> {
        self.polls.take().await;
        let query = [("offset", offset), ("limit", "100"), ("timeout", &seconds.to_string())];
        let response = self.ask(self.http.get(self.at("updates")).query(&query)).await;
        if let Ok(mut polled) = self.polled.lock() {
            *polled = Some(response.as_ref().map(drop).map_err(Fault::clone));
        }
        match response? {
            nothing if nothing.status() == StatusCode::NO_CONTENT => Ok(Value::Null),
            updates => Ok(updates.json().await?),
        }
    }

    async fn upload(&self, file: &File) -> Result<Value> {
        let is_known = |kind: &String| {
            ["text/plain", "application/pdf"].contains(&&**kind) || kind.contains(".openxml")
        };
        // It refuses a type that is not on its short list.
        let kind =
            Some(file.media_type()).filter(is_known).unwrap_or("application/octet-stream".into());
        let bytes = multipart::Part::bytes(file.bytes.clone()).file_name(file.name.clone());
        let form = Form::new().text("messaging_product", "whatsapp").text("type", kind.clone());
        let form = form.part("file", bytes.mime_str(&kind)?);
        self.media.take().await;
        let answer: Value =
            self.ask(self.http.post(self.at("media")).multipart(form)).await?.json().await?;
        Ok(answer["id"].clone())
    }
}

#[async_trait]
impl Door for Agent {
    async fn listen(&self, step: Arc<dyn Doorstep>) -> Result<Infallible> {
        // With no offset, what came before the first message was read would be lost in a restart.
        let mut offset = step.bookmark(OFFSET).await?.unwrap_or_else(|| "0".into());
        let mut seconds = 0;
        loop {
            let updates = self.poll(&offset, seconds).await?;
            let changes = all(&updates["entry"]).flat_map(|entry| all(&entry["changes"]));
            let messages = changes.flat_map(|change| all(&change["value"]["messages"]));
            let letters: Vec<_> = messages.filter_map(letter).collect();
            for letter in
                letters.into_iter().filter(|it| it.at.as_second() >= step.since().as_second())
            {
                step.leave(letter).await?;
            }
            if let Some(next) = text(&updates["next_offset"]) {
                step.set_bookmark(OFFSET, &next).await?;
                offset = next;
            }
            step.report(Health::Connected);
            seconds = 25;
        }
    }

    async fn fetch(&self, enclosure: &Enclosure) -> Result<Vec<u8>> {
        self.media.take().await;
        let about = self.ask(self.http.get(self.at(&format!("media/{}", enclosure.source))));
        let about: Value = about.await?.json().await?;
        let url = about["url"].as_str().and_then(|url| url.parse().ok());
        let url: Option<Url> = url.filter(|url| address::belongs(url, &self.url, MEDIA_HOSTS));
        let url = url.ok_or_else(|| Fault::Rejected("WhatsApp does not hold it".into()))?;
        http::body(self.ask(self.http.get(url)).await?, FILE_MEGABYTES).await
    }

    fn pack(&self, text: &str, files: Vec<File>) -> Vec<Part> {
        apart(pieces(text, LONGEST, char::len_utf16).map(String::from), files)
    }

    async fn send(&self, &Sending { to, part, .. }: &Sending<'_>) -> Result<()> {
        let to = match to {
            To::Thread(address) => address.clone(),
            To::Person(address) => address.into(),
        };
        let (kind, content) = match part.files.first() {
            Some(file) => {
                let id = self.upload(file).await.map_err(Fault::repeatable)?;
                ("document", json!({ "id": id, "filename": file.name }))
            }
            None => ("text", json!({ "body": part.text })),
        };
        let message =
            json!({ "messaging_product": "whatsapp", "to": to, "type": kind, kind: content });
        self.ask(self.http.post(self.at("messages")).json(&message)).await.map(drop)
    }

    async fn await_turn(&self) {
        self.sends.take().await;
    }

    /// Only the answer that was lost held the message's id.
    async fn was_sent(&self, _: &Sending<'_>) -> Result<Option<bool>> {
        Ok(None)
    }

    async fn test(&self) -> Result<String> {
        let polled = self.polled.lock().ok().and_then(|polled| polled.clone());
        if polled != Some(Ok(())) {
            self.poll("0", 0).await?;
        }
        Ok("WhatsApp takes the key. Write to the agent from the phone that made it.".into())
    }
}

fn letter(message: &Value) -> Option<Letter> {
    let (kind, from) = (message["type"].as_str()?, message["from"].as_str()?);
    let content = &message[kind];
    let enclosure =
        text(&content["id"]).filter(|_| !matches!(kind, "reaction" | "sticker")).map(|source| {
            let unnamed = || name_for(kind, content["mime_type"].as_str().unwrap_or_default());
            let name = text(&content["filename"]).unwrap_or_else(unnamed);
            Enclosure { name, is_voice: content["voice"] == true, source }
        });
    let words = text(&content["body"]).or(text(&content["caption"]));
    (words.is_some() || enclosure.is_some()).then_some(Letter {
        id: text(&message["id"])?,
        thread: digest(from),
        sender: Sender { address: from.into(), name: String::new(), holds_account: true },
        reply_to: from.into(),
        at: Timestamp::from_second(text(&message["timestamp"])?.parse().ok()?).ok()?,
        text: words.unwrap_or_default(),
        enclosures: Vec::from_iter(enclosure),
        ..Letter::default()
    })
}

fn all(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The platform writes some numbers as strings.
fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or(value.as_number().map(ToString::to_string))
}
