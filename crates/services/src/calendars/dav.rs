//! WebDAV: signed requests, and their answers in XML.

use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, Url, header};
use roxmltree::{Document, Node};

use super::{MEGABYTES, Result, google::Grant};
use crate::{Fault, address::belongs, http};

pub const DAV: &str = "DAV:";
pub const CALDAV: &str = "urn:ietf:params:xml:ns:caldav";
/// These keep an account on another of their hosts than the one that is asked.
const KIN: [&str; 2] = ["icloud.com", "fastmail.com"];
const REDIRECTS: usize = 4;

pub enum Credentials {
    Password { login: String, password: String },
    Google(Box<Grant>),
}

pub struct Dav {
    http: Client,
    pub url: Url,
    credentials: Credentials,
}

impl Dav {
    pub fn new(url: Url, credentials: Credentials) -> Result<Self> {
        Ok(Self { http: http::client(&url)?, url, credentials })
    }

    pub fn is_google(&self) -> bool {
        matches!(self.credentials, Credentials::Google(_))
    }

    /// Any answer but a refusal of the credentials, or a passing trouble.
    pub async fn ask(
        &self,
        method: &str,
        url: &Url,
        with: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response> {
        let (method, mut url) =
            (Method::from_bytes(method.as_bytes()).map_err(Fault::later)?, url.clone());
        let host = self.url.domain().unwrap_or_default();
        let kin: Vec<_> =
            KIN.into_iter().filter(|kin| host.ends_with(&format!(".{kin}"))).collect();
        for tries in 0..REDIRECTS {
            if !belongs(&url, &self.url, &kin) {
                let elsewhere = url.origin().ascii_serialization();
                return Err(Fault::Rejected(format!(
                    "it points to {elsewhere}. If that is right, connect that"
                )));
            }
            let request = with(self.http.request(method.clone(), url.clone()));
            let request = match &self.credentials {
                Credentials::Password { login, password } => {
                    request.basic_auth(login, Some(password))
                }
                Credentials::Google(grant) => request.bearer_auth(grant.token(tries > 0).await?),
            };
            let response = request.send().await?;
            let location = response
                .headers()
                .get(header::LOCATION)
                .and_then(|it| url.join(it.to_str().ok()?).ok());
            match (response.status(), location) {
                (status, Some(next)) if status.is_redirection() => url = next,
                (StatusCode::UNAUTHORIZED, _) if self.is_google() && tries == 0 => {}
                (StatusCode::UNAUTHORIZED, _) => {
                    return Err(Fault::LockedOut("it refused the sign-in".into()));
                }
                (StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE, _) => {
                    return Err(Fault::slow_down(&response));
                }
                (status, _) if status.is_server_error() => {
                    return Err(Fault::Unknown(format!("it answered {status}")));
                }
                _ => return Ok(response),
            }
        }
        Err(Fault::Rejected("it sends Skippy round in circles".into()))
    }

    /// Gives `read` each resource of the answer: its address, and the properties that it has.
    pub async fn query<T>(
        &self,
        (method, depth): (&str, u8),
        url: &Url,
        body: &str,
        read: impl Fn(Url, &Properties) -> Option<T>,
    ) -> Result<Vec<T>> {
        let with = |request: RequestBuilder| {
            let request = request.header("Depth", u16::from(depth));
            request
                .header(header::CONTENT_TYPE, "application/xml; charset=utf-8")
                .body(body.to_owned())
        };
        let response = self.ask(method, url, with).await?;
        if response.status() != StatusCode::MULTI_STATUS {
            return Err(Fault::Rejected(format!(
                "it answered {}, and may be no calendar's server",
                response.status()
            )));
        }
        let base = response.url().clone();
        let text = String::from_utf8_lossy(&http::body(response, MEGABYTES).await?).into_owned();
        let document =
            Document::parse(&text).map_err(|_| Fault::later("its answer was not XML"))?;
        let resource = |response: Node| {
            let href = href(response, &base)?;
            let is_found = |it: &Node| {
                child(*it, "status").and_then(|it| it.text()).is_some_and(|it| it.contains(" 200"))
            };
            let found = response.children().filter(is_found).filter_map(|it| child(it, "prop"));
            read(
                href,
                &Properties { base: &base, nodes: found.flat_map(|it| it.children()).collect() },
            )
        };
        Ok(document
            .descendants()
            .filter(|it| it.has_tag_name((DAV, "response")))
            .filter_map(resource)
            .collect())
    }
}

pub struct Properties<'a> {
    base: &'a Url,
    nodes: Vec<Node<'a, 'a>>,
}

impl<'a> Properties<'a> {
    pub fn get(&self, name: (&str, &str)) -> Option<Node<'a, 'a>> {
        self.nodes.iter().copied().find(|node| node.has_tag_name(name))
    }

    pub fn text(&self, name: (&str, &str)) -> Option<&'a str> {
        self.get(name)?.text()
    }

    pub fn link(&self, name: (&str, &str)) -> Option<Url> {
        href(self.get(name)?, self.base)
    }
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name((DAV, name)))
}

/// Addresses are compared as text, and servers write an account's `@` either way.
fn href(parent: Node, base: &Url) -> Option<Url> {
    base.join(&child(parent, "href")?.text()?.trim().replace("%40", "@")).ok()
}
