//! Carries the front end's requests to the router, and its answers back, without reading either.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use futures::StreamExt;
use serde::Deserialize;
use serde_json::Value;
use skippy_client::Client;
use skippy_doors::Link;
use skippy_protocol::Result;
use tauri::{AppHandle, Manager, State, async_runtime, ipc::Channel};
use tokio_util::sync::{CancellationToken, DropGuard};

pub struct Bridge {
    /// Cancelled when the app quits.
    pub closing: CancellationToken,
    link: Link,
    streams: Mutex<HashMap<String, DropGuard>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Get,
    Post,
}

impl Bridge {
    pub fn new(link: Link) -> Self {
        Self { closing: CancellationToken::new(), link, streams: Mutex::default() }
    }

    pub async fn client(&self) -> Result<Client> {
        self.link.client().await
    }

    pub fn close_streams(&self) {
        self.streams().clear();
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.close_streams();
        self.link.close().await;
    }

    fn streams(&self) -> MutexGuard<'_, HashMap<String, DropGuard>> {
        self.streams.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[tauri::command]
pub async fn request(
    bridge: State<'_, Bridge>,
    method: Method,
    path: String,
    body: Option<Value>,
) -> Result<Value> {
    let client = bridge.client().await?;
    match method {
        Method::Get => client.get(&path).await,
        Method::Post => client.post(&path, &body).await,
    }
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
    bridge.streams().insert(id.clone(), closed.clone().drop_guard());
    let open = async {
        let client = bridge.client().await?;
        match method {
            Method::Get => client.get_events(&path).await,
            Method::Post => client.post_events(&path, &body).await,
        }
    };
    let values = open.await.inspect_err(|_| drop(bridge.streams().remove(&id)))?;

    async_runtime::spawn(async move {
        let mut values = std::pin::pin!(values.take_until(closed.cancelled()));
        while let Some(Ok(value)) = values.next().await
            && events.send(value).is_ok()
        {}
        // It fails only if the page has gone.
        let _ = events.send(Value::Null);
        app.state::<Bridge>().streams().remove(&id);
    });
    Ok(())
}

#[tauri::command]
pub fn close_stream(bridge: State<'_, Bridge>, id: String) {
    bridge.streams().remove(&id);
}
