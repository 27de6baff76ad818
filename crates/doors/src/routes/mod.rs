//! The routes of `docs/routes.md`. Each only translates between HTTP and the household.

mod access;
mod api;
mod browser;
mod calendar;
mod conversations;
mod devices;
mod doors;
mod files;
mod follow;
mod inbox;
mod lists;
mod machine;
mod memory;
mod notices;
mod pages;
mod people;
mod recital;
mod settings;
mod tasks;
mod turns;
mod wire;

use std::sync::Arc;

use axum::{Json, Router, extract::State, middleware::from_fn_with_state, routing::any};
use serde_json::Value;
use skippy_protocol::{Error, ErrorCode};

use self::{api::Api, wire::Refusal};
use crate::household::Household;

type House = State<Arc<Household>>;

/// The router for the socket.
pub(crate) fn local(household: Arc<Household>) -> Router {
    router()
        .fallback(unknown)
        .layer(from_fn_with_state(household.clone(), access::believe))
        .with_state(household)
}

/// The router for the network. The Hub's pages and pairing need no token.
pub(crate) fn remote(household: Arc<Household>) -> Router {
    let guarded = router().layer(from_fn_with_state(household.clone(), access::challenge));
    let router = guarded.merge(devices::pairing()).fallback(pages::page);
    router.layer(from_fn_with_state(household.clone(), browser::guard)).with_state(household)
}

fn router() -> Router<Arc<Household>> {
    let router = api().into_router().method_not_allowed_fallback(unknown);
    ["/api", "/api/", "/api/{*rest}"]
        .iter()
        .fold(router, |router, path| router.route(path, any(unknown)))
}

async fn unknown() -> Refusal {
    let message = "Skippy has no such route. /api/openapi.json lists those that he has.";
    Refusal(Error::new(ErrorCode::NotFound, message))
}

fn api() -> Api {
    Api::new()
        .get("/api/openapi.json", "This description", description)
        .merge(turns::routes())
        .merge(conversations::routes())
        .merge(notices::routes())
        .merge(lists::routes())
        .merge(calendar::routes())
        .merge(inbox::routes())
        .merge(tasks::routes())
        .merge(follow::routes())
        .merge(memory::routes())
        .merge(files::routes())
        .merge(devices::routes())
        .merge(doors::routes())
        .merge(people::routes())
        .merge(settings::routes())
        .merge(machine::routes())
        .merge(recital::routes())
}

async fn description() -> Json<Value> {
    Json(api().description())
}
