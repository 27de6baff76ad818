//! The app as a thin endpoint, paired with a Skippy that runs elsewhere.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    sync::Mutex,
};

use futures::{StreamExt, TryStreamExt, stream};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use skippy_audio::devices;
use skippy_client::Events;
use skippy_protocol::{
    CallEvent, Error, ErrorCode, Result,
    app::{CallControl, Notice},
};
use skippy_remote::{Credentials, Joining, Route};
use tauri::AppHandle;
use tempfile::NamedTempFile;
use tokio::sync::{
    Notify,
    mpsc::{UnboundedSender, unbounded_channel},
};
use tokio_util::task::TaskTracker;

use crate::{lock, platform};

const FILE: &str = "pairing.json";

pub struct Away {
    folder: PathBuf,
    route: Mutex<Option<Route>>,
    controls: Mutex<Option<UnboundedSender<CallControl>>>,
    calls: TaskTracker,
    paired: Notify,
}

impl Away {
    /// A pairing that cannot be read is made again.
    pub fn new(folder: PathBuf) -> Self {
        let saved =
            fs::read(folder.join(FILE)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        Self {
            folder,
            route: saved.map(Route::new).into(),
            controls: Mutex::default(),
            calls: TaskTracker::new(),
            paired: Notify::new(),
        }
    }

    pub fn route(&self) -> Result<Route> {
        let unpaired =
            || Error::new(ErrorCode::Unauthorized, "This device is not paired with a Skippy.");
        lock(&self.route).clone().ok_or_else(unpaired)
    }

    pub async fn pair(&self, link: &str, label: &str) -> Result<()> {
        let credentials = Credentials::pair(link.parse()?, label).await?;
        save(&credentials, &self.folder).map_err(|cause| Error::io("save the pairing", &cause))?;
        *lock(&self.route) = Some(Route::new(credentials));
        self.paired.notify_waiters();
        Ok(())
    }

    /// Follows Skippy's addresses while he can be reached, and until this device is paired afresh.
    pub async fn keep_up(&self) -> Result<()> {
        let follow = async {
            let route = self.route()?;
            let mut notices = route.client().await?.get_events("/api/notices").await?;
            while let Some(notice) = notices.try_next().await? {
                if matches!(notice, Notice::Connected | Notice::SettingsChanged)
                    && let Some(learned) = route.learn_addresses().await?
                    && let Err(cause) = save(&learned, &self.folder)
                {
                    tracing::warn!("Skippy's new addresses could not be saved: {cause}.");
                }
            }
            Ok(())
        };
        tokio::select! {
            biased;
            () = self.paired.notified() => Ok(()),
            outcome = follow => outcome,
        }
    }

    /// The sound is carried here and not in the page, so a call goes on while the screen is locked.
    pub async fn call(&self, app: &AppHandle, request: Value) -> Result<Events<Value>> {
        let (route, request) = (self.route()?, read(request)?);
        let ((control, controls), (events, mut told)) = (unbounded_channel(), unbounded_channel());
        let session = platform::Session::begin(app).await?;
        *lock(&self.controls) = Some(control);
        self.calls.spawn(async move {
            let _session = session;
            let call = Joining { route, request, controls, events: events.clone() };
            let error = call.run(|| devices::open(None, None)).await.err();
            let _ = events.send(CallEvent::Ended { error });
        });
        Ok(stream::poll_fn(move |context| told.poll_recv(context))
            .map(|event| Ok(json!(event)))
            .boxed())
    }

    pub fn control(&self, control: Value) -> Result<Value> {
        let control = read(control)?;
        let sent = lock(&self.controls).as_ref().and_then(|call| call.send(control).ok());
        sent.map(|()| Value::Null)
            .ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no call."))
    }

    pub async fn hung_up(&self) {
        self.calls.close();
        self.calls.wait().await;
    }
}

/// Whole or not at all, and for this account alone.
fn save(credentials: &Credentials, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec(credentials)?)?;
    file.as_file().sync_all()?;
    Ok(file.persist(folder.join(FILE)).map(drop)?)
}

fn read<T: DeserializeOwned>(body: Value) -> Result<T> {
    serde_json::from_value(body).map_err(|cause| Error::new(ErrorCode::Invalid, cause.to_string()))
}
