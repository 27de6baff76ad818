//! Web search, by Brave's API or by a SearXNG of the owner's.

use async_trait::async_trait;
use jiff::{Timestamp, civil::DateTime, tz::Offset};
use reqwest::{Client, StatusCode, Url, header::ACCEPT};
use serde_json::Value;

use crate::{Archive, Excerpt, Fault, address, http};

const BRAVE: &str = "https://api.search.brave.com";
const RESULTS: usize = 8;
const MEGABYTES: usize = 4;

pub struct Search {
    http: Client,
    url: Url,
    /// Brave's. SearXNG has none.
    key: Option<String>,
}

impl Search {
    pub fn brave(url: Option<&str>, key: String) -> Result<Self, Fault> {
        Self::new(
            &address::guarded(url.unwrap_or(BRAVE), "https", "http")?,
            "res/v1/web/search",
            Some(key),
        )
    }

    pub fn searxng(url: &str) -> Result<Self, Fault> {
        Self::new(&address::guarded_or_at_home(url)?, "search", None)
    }

    fn new(base: &Url, route: &str, key: Option<String>) -> Result<Self, Fault> {
        let mut url = base.clone();
        url.set_path(&format!("{}/{route}", base.path().trim_end_matches('/')));
        Ok(Self { http: http::client(&url)?, url, key })
    }
}

#[async_trait]
impl Archive for Search {
    async fn search(&self, words: &str, _: &str, _: Option<&str>) -> Result<Vec<Excerpt>, Fault> {
        let request = self
            .http
            .get(self.url.clone())
            .header(ACCEPT, "application/json")
            .query(&[("q", words)]);
        let (request, [list, text, date]) = match &self.key {
            Some(key) => (
                request.header("X-Subscription-Token", key).query(&[("text_decorations", "false")]),
                ["/web/results", "description", "page_age"],
            ),
            None => {
                (request.query(&[("format", "json")]), ["/results", "content", "publishedDate"])
            }
        };
        let response = request.send().await?;
        match response.status() {
            StatusCode::OK => {}
            StatusCode::TOO_MANY_REQUESTS => return Err(Fault::slow_down(&response)),
            StatusCode::FORBIDDEN if self.key.is_none() => {
                return Err(Fault::Rejected(
                    "it gives no JSON. Add json to its search.formats".into(),
                ));
            }
            status => return Err(Fault::Rejected(format!("it answered {status}"))),
        }
        let answer: Value = serde_json::from_slice(&http::body(response, MEGABYTES).await?)
            .map_err(|_| Fault::Rejected("it did not answer as a search engine does".into()))?;
        let excerpt = |result: &Value| {
            let field = |name| result[name].as_str().unwrap_or_default().to_owned();
            Excerpt {
                place: field("url"),
                from: field("title"),
                at: time(&field(date)),
                text: field(text),
            }
        };
        let results = answer.pointer(list).and_then(Value::as_array).into_iter().flatten();
        Ok(results.take(RESULTS).map(excerpt).collect())
    }
}

/// Both leave the zone out, more often than not.
fn time(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| Offset::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok())
}
