//! The routes of `docs/routes.md`. Each only translates between HTTP and the household.

mod conversations;
mod settings;
mod talk;
mod wire;

use std::sync::Arc;

use axum::{
    Router,
    extract::{DefaultBodyLimit, Request, State},
    middleware::{Next, from_fn_with_state},
    response::Response,
    routing::{get, post},
};
use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode};

use self::wire::{Query, Refusal};
use crate::household::Household;

/// Room for the longest message in any script, however it is escaped.
const LARGEST_BODY: usize = 2 << 20;

type House = State<Arc<Household>>;

/// The router for the socket. Only the owner's account can open that, so a caller is believed about
/// who is speaking.
pub(crate) fn local(household: Arc<Household>) -> Router {
    api().layer(from_fn_with_state(household.clone(), believe)).with_state(household)
}

fn api() -> Router<Arc<Household>> {
    let unknown = async || Refusal(Error::new(ErrorCode::NotFound, "Skippy has no such route."));
    Router::new()
        .route("/api/chat", post(talk::chat))
        .route("/api/call", post(talk::call))
        .route("/api/hush", post(talk::hush))
        .route("/api/prepare", post(talk::prepare))
        .route("/api/conversations", get(conversations::list))
        .route("/api/messages", get(conversations::messages))
        .route("/api/conversation-write", post(conversations::write))
        .route("/api/latency", get(conversations::latency))
        .route("/api/notices", get(conversations::notices))
        .route("/api/store-check", post(conversations::check))
        .route("/api/settings", get(settings::read).post(settings::write))
        .route("/api/server-check", post(settings::check_server))
        .route("/api/voice-sample", post(settings::sample_voice))
        .route("/api/devices", get(settings::devices))
        .route("/api/models", get(settings::models))
        .fallback(unknown)
        .method_not_allowed_fallback(unknown)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
}

#[derive(Deserialize)]
struct Speaker {
    r#as: Option<String>,
}

async fn believe(
    State(household): House,
    Query(speaker): Query<Speaker>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let person = match speaker.r#as {
        Some(name) => household.store.person_named(&name).await?,
        None => household.store.owner().await?,
    };
    request.extensions_mut().insert(person);
    Ok(next.run(request).await)
}
