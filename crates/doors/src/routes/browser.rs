//! What keeps a browser safe with Skippy: other sites are refused, no script but the Hub's runs, and
//! the token is kept where no script can read it.

use axum::{
    Extension,
    extract::{Request, State},
    http::{
        HeaderMap, HeaderValue,
        header::{
            AsHeaderName, CACHE_CONTROL, CONTENT_SECURITY_POLICY, COOKIE, HOST, ORIGIN, REFERER,
            REFERRER_POLICY, SET_COOKIE, X_CONTENT_TYPE_OPTIONS,
        },
    },
    middleware::Next,
    response::Response,
};
use cookie::{Cookie, SameSite, time::Duration};
use skippy_protocol::{Error, ErrorCode};

use super::{House, wire::Refusal};
use crate::hub::Entrance;

const NAME: &str = "skippy";
/// The longest that browsers allow.
const LIFE: Duration = Duration::days(400);
/// An open Hub always asks for this, so its cookie is renewed there.
const RENEWING: &str = "/api/notices";
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";

pub(super) async fn guard(
    State(household): House,
    Extension(entrance): Extension<Entrance>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (headers, path) = (request.headers(), request.uri().path());
    let away = household.settings().await.away_address;
    // Any page may link to the Hub, but none to what a cookie opens.
    let linked = matches!(header(headers, "sec-fetch-site"), Some("cross-site" | "same-site"));
    if linked && path.starts_with("/api") || !is_own(headers, away.as_deref()) {
        let message = "Skippy takes no requests from other sites. If this one is your own proxy, \
                       give it as the away address in Settings.";
        return Err(Error::new(ErrorCode::Forbidden, message).into());
    }
    let renewed =
        token(headers).filter(|_| path == RENEWING).map(|it| cookie(it, &entrance, headers));

    let mut response = next.run(request).await;
    let renewed =
        renewed.filter(|_| response.status().is_success()).and_then(|it| it.try_into().ok());
    let headers = response.headers_mut();
    headers.extend(renewed.map(|cookie| (SET_COOKIE, cookie)));
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-store"),
    ] {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    Ok(response)
}

pub(super) fn token(headers: &HeaderMap) -> Option<String> {
    let mut cookies = Cookie::split_parse(header(headers, COOKIE)?).flatten();
    cookies.find(|cookie| cookie.name() == NAME).map(|cookie| cookie.value().into())
}

pub(super) fn cookie(token: String, entrance: &Entrance, headers: &HeaderMap) -> String {
    // Behind a proxy the page is secure though the entrance is not.
    let page_is_secure = header(headers, REFERER).is_some_and(|page| page.starts_with("https:"));
    let cookie = Cookie::build((NAME, token)).path("/api").max_age(LIFE).http_only(true);
    cookie.same_site(SameSite::Strict).secure(entrance.is_secure() || page_is_secure).to_string()
}

/// A program names no origin. A proxy may have put its own `Host` on a request from the away address.
fn is_own(headers: &HeaderMap, away: Option<&str>) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let authority = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
    let same = |(authority, host): (&str, &str)| authority.eq_ignore_ascii_case(host);
    Some(origin) == away || authority.zip(header(headers, HOST)).is_some_and(same)
}

fn header(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_hubs_own_pages_are_its_own() {
        let is_let_in = |origin: &'static str| {
            let pairs = [(ORIGIN, origin), (HOST, "den.local:8443")];
            let headers = pairs.map(|(name, value)| (name, HeaderValue::from_static(value)));
            is_own(&headers.into_iter().collect(), Some("https://den.example"))
        };
        assert_eq!(["https://den.local:8443", "https://den.example"].map(is_let_in), [true; 2]);
        let others =
            ["null", "https://den.local", "https://den.local:8443.example", "http://den.example"];
        assert_eq!(others.map(is_let_in), [false; 4]);
    }
}
