//! The Hub's own files, which are built into the program.

use axum::{
    http::{
        Method, StatusCode, Uri,
        header::{CACHE_CONTROL, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};
use rust_embed::Embed;

use super::unknown;

const MISSING: &str = "This Skippy was built without the Hub, so only the API under /api is served.\n\n\
                       To get the Hub, install a package, or run `npm ci && npm run build` in the \
                       folder ui and build Skippy again. scripts/run does both.\n";

#[derive(Embed)]
#[folder = "../../ui/dist"]
#[allow_missing = true]
struct Pages;

pub(super) async fn page(method: Method, uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    let is_read = matches!(method, Method::GET | Method::HEAD);
    match Pages::get(if path.is_empty() { "index.html" } else { path }).filter(|_| is_read) {
        Some(page) => {
            // Such a file's name holds a hash of it.
            let keeping = if path.starts_with("assets/") {
                "max-age=31536000, immutable"
            } else {
                "no-cache"
            };
            ([(CONTENT_TYPE, page.metadata.mimetype()), (CACHE_CONTROL, keeping)], page.data)
                .into_response()
        }
        None if path.is_empty() && is_read => (StatusCode::OK, MISSING).into_response(),
        None => unknown().await.into_response(),
    }
}
