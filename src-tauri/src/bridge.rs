//! Carries the front end's requests to the router, and its answers back.

use std::{collections::HashMap, sync::Mutex};

use futures::StreamExt;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skippy_client::{Client, Events};
use skippy_protocol::{Error, ErrorCode, Result};
use tauri::{AppHandle, Manager, State, async_runtime, ipc::Channel};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{away::Away, lock, platform};

pub struct Bridge {
    /// Cancelled when the app quits.
    pub closing: CancellationToken,
    way: Way,
    streams: Mutex<HashMap<String, DropGuard>>,
}

/// Where the household is.
pub enum Way {
    #[cfg(desktop)]
    Home(Box<skippy_doors::Link>),
    Away(Away),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    at_home: bool,
    phone: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Get,
    Post,
}

impl Bridge {
    pub fn new(way: Way) -> Self {
        Self { closing: CancellationToken::new(), way, streams: Mutex::default() }
    }

    /// Does some work through the router. If that is out of reach, the next try looks for it afresh.
    pub async fn with<T, F: Future<Output = Result<T>>>(
        &self,
        work: impl FnOnce(Client) -> F,
    ) -> Result<T> {
        match &self.way {
            #[cfg(desktop)]
            Way::Home(link) => work(link.client().await?).await,
            Way::Away(away) => {
                let route = away.route()?;
                let outcome = work(route.client().await?).await;
                if outcome.as_ref().is_err_and(|error| error.code == ErrorCode::Disconnected) {
                    route.look_again();
                }
                outcome
            }
        }
    }

    pub fn close_streams(&self) {
        lock(&self.streams).clear();
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.close_streams();
        match &self.way {
            #[cfg(desktop)]
            Way::Home(link) => link.close().await,
            Way::Away(away) => away.hung_up().await,
        }
    }

    pub fn away(&self) -> Option<&Away> {
        match &self.way {
            #[cfg(desktop)]
            Way::Home(_) => None,
            Way::Away(away) => Some(away),
        }
    }

    async fn open(
        &self,
        app: &AppHandle,
        method: Method,
        path: &str,
        body: Value,
    ) -> Result<Events<Value>> {
        if let (Some(away), "/api/call") = (self.away(), path) {
            return away.call(app, body).await;
        }
        self.with(|client| async move {
            match method {
                Method::Get => client.get_events(path).await,
                Method::Post => client.post_events(path, &body).await,
            }
        })
        .await
    }
}

#[tauri::command]
pub fn describe(bridge: State<'_, Bridge>) -> Description {
    Description { at_home: bridge.away().is_none(), phone: cfg!(mobile) }
}

#[tauri::command]
pub async fn pair(bridge: State<'_, Bridge>, link: String, label: String) -> Result<()> {
    let at_home =
        || Error::new(ErrorCode::Invalid, "Skippy lives on this computer, so it needs no pairing.");
    bridge.away().ok_or_else(at_home)?.pair(&link, &label).await
}

/// Gives the place where it was saved, if that is one to tell of.
#[tauri::command]
pub async fn open_file(app: AppHandle, id: String) -> Result<Option<String>> {
    let (bridge, folder) = (app.state::<Bridge>(), platform::folder_for_files(&app)?);
    let saved =
        bridge.with(|client| async move { skippy_remote::save_file(&client, &id, &folder).await });
    platform::open(&app, saved.await?).await
}

#[tauri::command]
pub async fn request(
    bridge: State<'_, Bridge>,
    method: Method,
    path: String,
    body: Option<Value>,
) -> Result<Value> {
    // Away from home the call is on this device, and so are its controls.
    if let Some(away) = bridge.away().filter(|_| path == "/api/call-control") {
        return away.control(body.unwrap_or_default());
    }
    let answer = bridge.with(|client| async move {
        match method {
            Method::Get => client.get(&path).await,
            Method::Post => client.post(&path, &body).await,
        }
    });
    answer.await
}

/// Returns once the stream is open. `events` then gets each value, and `null` at the end.
#[tauri::command]
pub async fn stream(
    app: AppHandle,
    id: String,
    method: Method,
    path: String,
    body: Option<Value>,
    events: Channel<Value>,
) -> Result<()> {
    let bridge = app.state::<Bridge>();
    let closed = CancellationToken::new();
    lock(&bridge.streams).insert(id.clone(), closed.clone().drop_guard());
    let open = bridge.open(&app, method, &path, body.unwrap_or_default());
    let values = open.await.inspect_err(|_| drop(lock(&bridge.streams).remove(&id)))?;

    async_runtime::spawn(async move {
        let mut values = std::pin::pin!(values.take_until(closed.cancelled()));
        while let Some(Ok(value)) = values.next().await
            && events.send(value).is_ok()
        {}
        // It fails only if the page has gone.
        let _ = events.send(Value::Null);
        lock(&app.state::<Bridge>().streams).remove(&id);
    });
    Ok(())
}

#[tauri::command]
pub fn close_stream(bridge: State<'_, Bridge>, id: String) {
    lock(&bridge.streams).remove(&id);
}
