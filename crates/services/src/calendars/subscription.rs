//! A published `.ics` file, such as a school's.

use std::{collections::HashMap, time::Duration};

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::tz::TimeZone;
use reqwest::{Client, Url, header::LOCATION};
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::task::spawn_blocking;

use super::{Caldav, Calendar, MEGABYTES, Resource, Result};
use crate::{Fault, address, http, ical};

const REDIRECTS: usize = 5;

pub struct Subscription {
    http: Client,
    url: Url,
}

impl Subscription {
    pub fn new(url: &str) -> Result<Self> {
        let url = url
            .split_once("://")
            .filter(|(scheme, _)| scheme.starts_with("webcal"))
            .map_or(url.into(), |(_, rest)| format!("https://{rest}"));
        let url = address::guarded(&url, "https", "http")?;
        Ok(Self { http: http::client(&url)?, url })
    }

    async fn download(&self) -> Result<Vec<u8>> {
        let mut url = self.url.clone();
        for _ in 0..REDIRECTS {
            let response = self.http.get(url.clone()).send().await?;
            let next =
                response.headers().get(LOCATION).and_then(|it| url.join(it.to_str().ok()?).ok());
            match next.filter(|next| next.scheme() == "https" || next.origin() == self.url.origin())
            {
                _ if response.status().is_success() => {
                    return http::body(response, MEGABYTES).await;
                }
                Some(next) => url = next,
                None => return Err(Fault::Rejected(format!("it answered {}", response.status()))),
            }
        }
        Err(Fault::Rejected("it sends Skippy round in circles".into()))
    }
}

#[async_trait]
impl Calendar for Subscription {
    async fn events(
        &self,
        known: &HashMap<String, String>,
        home: &TimeZone,
    ) -> Result<HashMap<String, Option<Resource>>> {
        let (file, zone) = (self.download().await?, home.clone());
        let file =
            spawn_blocking(move || ical::read(&file, &zone)).await.map_err(Fault::later)??;
        let event = |(uid, incoming): (String, ical::Incoming)| {
            let series = incoming.onto(None, home);
            let etag = BASE64_STANDARD.encode(Sha256::digest(json!(series).to_string()));
            let is_new = known.get(&uid) != Some(&etag);
            (uid.clone(), is_new.then_some(Resource { etag, uid, source: String::new(), series }))
        };
        Ok(file.events.into_iter().map(event).collect())
    }

    fn interval(&self) -> Duration {
        Duration::from_mins(30)
    }

    fn desk(&self) -> Option<&Caldav> {
        None
    }
}
