//! One calendar on a CalDAV server.

use std::{collections::HashMap, time::Duration};

use async_trait::async_trait;
use jiff::tz::TimeZone;
use reqwest::{RequestBuilder, StatusCode, Url, header};
use tokio::sync::OnceCell;

use super::{
    Calendar, MEGABYTES, Resource, Result,
    dav::{CALDAV, Credentials, DAV, Dav, Properties},
};
use crate::{Fault, address, http, ical};

const SPACES: &str = r#"xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav""#;
const AT_A_TIME: usize = 50;

pub struct Caldav {
    dav: Dav,
    name: Option<String>,
    collection: OnceCell<Url>,
}

impl Caldav {
    pub fn new(url: &str, login: &str, password: String, name: Option<&str>) -> Result<Self> {
        let credentials = Credentials::Password { login: login.into(), password };
        let dav = Dav::new(address::guarded(url, "https", "http")?, credentials)?;
        Ok(Self { dav, name: name.map(String::from), collection: OnceCell::new() })
    }

    /// Where the calendar's own address is known.
    pub(super) fn at(dav: Dav) -> Self {
        Self { collection: dav.url.clone().into(), dav, name: None }
    }

    /// The address for a new event. `uid` must be plain.
    pub async fn place_for(&self, uid: &str) -> Result<String> {
        Ok(format!("{}/{uid}.ics", self.collection().await?.as_str().trim_end_matches('/')))
    }

    /// None if it is not there.
    pub async fn get(&self, href: &str, home: &TimeZone) -> Result<Option<Resource>> {
        let response = self.dav.ask("GET", &url(href)?, |request| request).await?;
        if matches!(response.status(), StatusCode::NOT_FOUND | StatusCode::GONE) {
            return Ok(None);
        }
        let response = response.error_for_status()?;
        let etag = response
            .headers()
            .get(header::ETAG)
            .and_then(|it| it.to_str().ok())
            .unwrap_or_default()
            .to_owned();
        let source = http::body(response, MEGABYTES).await?;
        Ok(Some(resource(&etag, &String::from_utf8_lossy(&source), home)))
    }

    /// With no text it deletes. It is refused unless the server's version is that of `etag`, or
    /// with none unless the server has none.
    pub async fn write(&self, href: &str, etag: Option<&str>, text: Option<&str>) -> Result<()> {
        let with = |request: RequestBuilder| {
            let request = match etag {
                Some(etag) => request.header(header::IF_MATCH, etag),
                None if self.dav.is_google() => request,
                None => request.header(header::IF_NONE_MATCH, "*"),
            };
            match text {
                Some(text) => request
                    .header(header::CONTENT_TYPE, "text/calendar; charset=utf-8")
                    .body(text.to_owned()),
                None => request,
            }
        };
        match self
            .dav
            .ask(if text.is_some() { "PUT" } else { "DELETE" }, &url(href)?, with)
            .await?
            .status()
        {
            status if status.is_success() || status == StatusCode::NOT_FOUND && text.is_none() => {
                Ok(())
            }
            StatusCode::PRECONDITION_FAILED => {
                Err(Fault::Rejected("somebody has just changed it there. Look again".into()))
            }
            status => Err(Fault::Rejected(format!("it answered {status}"))),
        }
    }

    async fn collection(&self) -> Result<&Url> {
        self.collection.get_or_try_init(|| self.discover()).await
    }

    async fn discover(&self) -> Result<Url> {
        let principal = async |url: &Url| self.link(url, (DAV, "current-user-principal")).await;
        let principal = match principal(&self.dav.url).await {
            Err(Fault::Rejected(_)) => {
                principal(&self.dav.url.join("/.well-known/caldav").map_err(Fault::later)?).await
            }
            found => found,
        };
        let home = self.link(&principal?, (CALDAV, "calendar-home-set")).await?;
        let calendar = |url: Url, it: &Properties| {
            it.get((DAV, "resourcetype"))?
                .children()
                .find(|kind| kind.has_tag_name((CALDAV, "calendar")))?;
            let kinds = it.get((CALDAV, "supported-calendar-component-set"));
            let has_events = kinds
                .is_none_or(|it| it.children().any(|it| it.attribute("name") == Some("VEVENT")));
            has_events.then(|| (it.text((DAV, "displayname")).unwrap_or_default().to_owned(), url))
        };
        let wanted = "<d:resourcetype/><d:displayname/><c:supported-calendar-component-set/>";
        let all = self.dav.query(("PROPFIND", 1), &home, &propfind(wanted), calendar).await?;
        // Of several, the first might be one that others can read.
        let is_wanted = |name: &str| {
            self.name.as_ref().is_none_or(|wanted| wanted.to_lowercase() == name.to_lowercase())
        };
        match all.iter().filter(|(name, _)| is_wanted(name)).collect::<Vec<_>>()[..] {
            [(_, url)] => Ok(url.clone()),
            _ => {
                let names: Vec<_> = all.iter().map(|(name, _)| name).collect();
                Err(Fault::Rejected(format!(
                    "connect it with the name of one of its calendars, {names:?}"
                )))
            }
        }
    }

    async fn link(&self, url: &Url, property @ (space, name): (&str, &str)) -> Result<Url> {
        let body = propfind(&format!(r#"<{name} xmlns="{space}"/>"#));
        let found =
            self.dav.query(("PROPFIND", 0), url, &body, |_, it| it.link(property)).await?.pop();
        found.ok_or_else(|| Fault::Rejected("it did not say where the calendars are".into()))
    }
}

#[async_trait]
impl Calendar for Caldav {
    async fn events(
        &self,
        known: &HashMap<String, String>,
        home: &TimeZone,
    ) -> Result<HashMap<String, Option<Resource>>> {
        let collection = self.collection().await?;
        let events =
            r#"<c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT"/></c:comp-filter>"#;
        let body = format!(
            "<c:calendar-query {SPACES}><d:prop><d:getetag/></d:prop><c:filter>{events}</c:filter></c:calendar-query>"
        );
        let tag = |url: Url, it: &Properties| {
            Some((
                url.clone(),
                it.text((DAV, "getetag")).filter(|_| url != *collection)?.to_owned(),
            ))
        };
        let tags = self.dav.query(("REPORT", 1), collection, &body, tag).await?;

        let mut all: HashMap<_, _> = tags.iter().map(|(url, _)| (url.to_string(), None)).collect();
        let changed: Vec<_> =
            tags.iter().filter(|(url, etag)| known.get(url.as_str()) != Some(etag)).collect();
        for some in changed.chunks(AT_A_TIME) {
            let href = |(url, _): &&(Url, String)| {
                format!("<d:href>{}</d:href>", url.path().replace('&', "&amp;"))
            };
            let hrefs: String = some.iter().map(href).collect();
            let body = format!(
                "<c:calendar-multiget {SPACES}><d:prop><d:getetag/><c:calendar-data/></d:prop>{hrefs}</c:calendar-multiget>"
            );
            let event = |url: Url, it: &Properties| {
                Some((
                    url.into(),
                    Some(resource(
                        it.text((DAV, "getetag"))?,
                        it.text((CALDAV, "calendar-data"))?,
                        home,
                    )),
                ))
            };
            all.extend(self.dav.query(("REPORT", 1), collection, &body, event).await?);
        }
        Ok(all)
    }

    fn interval(&self) -> Duration {
        Duration::from_mins(2)
    }

    fn desk(&self) -> Option<&Caldav> {
        Some(self)
    }
}

fn resource(etag: &str, source: &str, home: &TimeZone) -> Resource {
    let event =
        ical::read(source.as_bytes(), home).ok().and_then(|mut file| file.events.pop_first());
    let (uid, series) = event.map(|(uid, it)| (uid, it.onto(None, home))).unwrap_or_default();
    Resource { etag: etag.into(), uid, source: source.into(), series }
}

fn propfind(properties: &str) -> String {
    format!("<d:propfind {SPACES}><d:prop>{properties}</d:prop></d:propfind>")
}

fn url(href: &str) -> Result<Url> {
    href.parse().map_err(|_| Fault::Rejected("the event's address is damaged".into()))
}
