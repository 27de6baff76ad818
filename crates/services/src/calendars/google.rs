//! Signing in to Google. Its calendars speak CalDAV, so that is all that is particular to it.

use std::{collections::HashMap, time::Duration};

use axum::{Router, extract::Query, routing::get};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use reqwest::{Client, Url};
use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::{
    net::TcpListener,
    sync::{Mutex, mpsc::unbounded_channel},
    time::Instant,
};
use uuid::Uuid;

use super::{
    Caldav, Result,
    dav::{Credentials, Dav},
};
use crate::{Fault, address, http};

const SCOPE: &str = "https://www.googleapis.com/auth/calendar";
/// A token lasts an hour.
const TRUSTED: Duration = Duration::from_mins(50);

#[derive(Clone)]
pub struct Google {
    http: Client,
    consent: Url,
    tokens: Url,
    calendar: Url,
    client_id: String,
    client_secret: String,
}

pub struct Grant {
    google: Google,
    refresh_token: String,
    token: Mutex<Option<(String, Instant)>>,
}

impl Google {
    pub fn new(
        origin: Option<&str>,
        client_id: &str,
        client_secret: String,
        calendar_id: &str,
    ) -> Result<Self> {
        let at = |usual: &str, path: &[&str]| {
            let mut url = address::guarded(origin.unwrap_or(usual), "https", "http")?;
            url.path_segments_mut()
                .map_err(|()| Fault::later("the address has no path"))?
                .clear()
                .extend(path);
            Ok::<_, Fault>(url)
        };
        let tokens = at("https://oauth2.googleapis.com", &["token"])?;
        Ok(Self {
            http: http::client(&tokens)?,
            consent: at("https://accounts.google.com", &["o", "oauth2", "v2", "auth"])?,
            calendar: at(
                "https://apidata.googleusercontent.com",
                &["caldav", "v2", calendar_id, "events", ""],
            )?,
            client_id: client_id.into(),
            client_secret,
            tokens,
        })
    }

    /// Waits for somebody to agree on the page that `show` is given, and gives the lasting grant.
    pub async fn sign_in(&self, show: impl FnOnce(String)) -> Result<String> {
        let listener = TcpListener::bind("127.0.0.1:0").await.map_err(Fault::later)?;
        let back = format!("http://{}", listener.local_addr().map_err(Fault::later)?);
        let [state, verifier] = [(); 2].map(|()| format!("{}{}", Uuid::new_v4(), Uuid::new_v4()));
        let mut page = self.consent.clone();
        page.query_pairs_mut()
            .extend_pairs([
                ("client_id", &self.client_id),
                ("redirect_uri", &back),
                ("state", &state),
            ])
            .extend_pairs([
                ("response_type", "code"),
                ("scope", SCOPE),
                ("access_type", "offline"),
                ("prompt", "consent"),
            ])
            .append_pair("code_challenge_method", "S256")
            .append_pair(
                "code_challenge",
                &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&verifier)),
            );
        show(page.into());

        let (sender, mut codes) = unbounded_channel();
        let take = async move |Query(mut given): Query<HashMap<String, String>>| match given
            .remove("code")
            .filter(|_| given.get("state") == Some(&state))
        {
            Some(code) if sender.send(code.clone()).is_ok() => {
                "Go back to Skippy's Settings. You can close this page."
            }
            _ => "That did not sign Skippy in. Open the link in his Settings again.",
        };
        let code = tokio::select! {
            _ = axum::serve(listener, Router::new().route("/", get(take))).into_future() => None,
            code = codes.recv() => code,
        };
        let code = code.ok_or_else(|| Fault::later("the sign-in was cut off"))?;
        let form = [
            ("grant_type", "authorization_code"),
            ("code", &code),
            ("redirect_uri", &back),
            ("code_verifier", &verifier),
        ];
        self.exchange(&form, "refresh_token").await.map_err(Fault::later)
    }

    pub fn signed_in(self, refresh_token: String) -> Result<Caldav> {
        let (calendar, grant) =
            (self.calendar.clone(), Grant { google: self, refresh_token, token: Mutex::default() });
        Dav::new(calendar, Credentials::Google(grant.into())).map(Caldav::at)
    }

    async fn exchange(&self, form: &[(&str, &str)], wanted: &str) -> Result<String> {
        let form =
            [form, &[("client_id", &self.client_id), ("client_secret", &self.client_secret)]]
                .concat();
        let answer = async {
            self.http.post(self.tokens.clone()).form(&form).send().await?.json::<Value>().await
        };
        let answer = answer.await.map_err(|it| Fault::from(it).repeatable())?;
        match (answer[wanted].as_str(), answer["error"].as_str()) {
            (Some(token), _) => Ok(token.into()),
            (_, Some("invalid_grant")) => Err(Fault::LockedOut("the sign-in has run out".into())),
            (_, error) => Err(Fault::later(format!(
                "it gave no token ({:.60})",
                error.unwrap_or("and no reason")
            ))),
        }
    }
}

impl Grant {
    pub async fn token(&self, afresh: bool) -> Result<String> {
        let mut kept = self.token.lock().await;
        if let Some((token, _)) = kept.as_ref().filter(|(_, at)| !afresh && at.elapsed() < TRUSTED)
        {
            return Ok(token.clone());
        }
        let form =
            [("grant_type", "refresh_token"), ("refresh_token", self.refresh_token.as_str())];
        let token = self.google.exchange(&form, "access_token").await?;
        Ok(kept.insert((token, Instant::now())).0.clone())
    }
}
