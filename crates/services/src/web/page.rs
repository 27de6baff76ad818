//! Fetches a page, and never from a private address.

use std::{
    error::Error,
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use jiff::{Timestamp, fmt::rfc2822};
use reqwest::{
    Client, Response, Url,
    dns::{Addrs, Name, Resolve, Resolving},
    header::{CONTENT_TYPE, HeaderName, LAST_MODIFIED},
    redirect::Policy,
};
use tokio::net::lookup_host;

use crate::{
    Fault,
    address::{is_public, literal},
    http,
};

const MEGABYTES: usize = 16;
const REDIRECTS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(20);
const PRIVATE: &str = "that is a private address";

pub struct Page {
    pub bytes: Vec<u8>,
    /// Such as `text/html; charset=utf-8`.
    pub media_type: String,
    pub changed: Option<Timestamp>,
}

/// Refuses what can be told from the address alone. A name is checked when it is resolved.
pub fn public_address(address: &str) -> Result<Url, Fault> {
    let mut url =
        Url::parse(address.trim()).map_err(|_| Fault::Rejected("that is no web address".into()))?;
    url.set_fragment(None);
    check(&url, is_public).map(|()| url).map_err(|why| Fault::Rejected(why.into()))
}

pub async fn fetch(url: Url) -> Result<Page, Fault> {
    fetch_from(url, is_public).await
}

async fn fetch_from(url: Url, allows: fn(IpAddr) -> bool) -> Result<Page, Fault> {
    check(&url, allows).map_err(|why| Fault::Rejected(why.into()))?;
    let redirects = Policy::custom(move |next| match check(next.url(), allows) {
        Ok(()) if next.previous().len() > REDIRECTS => {
            next.error("it sends Skippy round in circles")
        }
        Ok(()) => next.follow(),
        Err(why) => next.error(why),
    });
    // A proxy would resolve names itself, past the guard.
    let client = Client::builder().no_proxy().dns_resolver(Guard(allows)).redirect(redirects);
    let client = client.referer(false).user_agent("Skippy").timeout(PATIENCE).build()?;
    let response = client.get(url).send().await?;
    if !response.status().is_success() {
        return Err(Fault::Rejected(format!("it answered {}", response.status())));
    }
    let changed = rfc2822::parse(header(&response, LAST_MODIFIED)).ok().map(|it| it.timestamp());
    let media_type = header(&response, CONTENT_TYPE).to_lowercase();
    Ok(Page { bytes: http::body(response, MEGABYTES).await?, media_type, changed })
}

fn header(response: &Response, name: HeaderName) -> &str {
    response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn check(url: &Url, allows: fn(IpAddr) -> bool) -> Result<(), &'static str> {
    if !matches!(url.scheme(), "http" | "https")
        || !url.username().is_empty()
        || url.password().is_some()
    {
        Err("only a plain http or https address can be read")
    } else if literal(url).is_some_and(|address| !allows(address)) {
        Err(PRIVATE)
    } else {
        Ok(())
    }
}

/// The connection is made to the very addresses that were checked, so a name cannot change between.
struct Guard(fn(IpAddr) -> bool);

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let allows = self.0;
        Box::pin(async move {
            let found: Vec<SocketAddr> = lookup_host((name.as_str(), 0)).await?.collect();
            if !found.iter().all(|address| allows(address.ip())) {
                return Err(Box::<dyn Error + Send + Sync>::from(PRIVATE));
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    };

    use axum::{Router, response::Redirect, routing::get};
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn neither_a_name_nor_a_redirect_leads_past_the_guard() {
        let (listener, visits) =
            (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(AtomicUsize::new(0)));
        let (port, counted) = (listener.local_addr().unwrap().port(), visits.clone());
        let site = Router::new()
            .route("/", get(async move || counted.fetch_add(1, Ordering::Relaxed).to_string()))
            .route("/here", get(async || Redirect::to("/")))
            .route(
                "/away",
                get(async move || Redirect::to(&format!("http://me@127.0.0.1:{port}/"))),
            );
        tokio::spawn(axum::serve(listener, site).into_future());
        let at = |host, path| format!("http://{host}:{port}{path}").parse().unwrap();

        for host in ["localhost", "127.0.0.1"] {
            assert!(fetch(at(host, "/")).await.err().unwrap().to_string().contains(PRIVATE));
        }
        assert!(fetch_from(at("127.0.0.1", "/away"), |_| true).await.is_err());
        assert_eq!(visits.load(Ordering::Relaxed), 0);
        assert_eq!(fetch_from(at("127.0.0.1", "/here"), |_| true).await.unwrap().bytes, b"0");
    }
}
