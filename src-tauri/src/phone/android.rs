//! What only Android's own classes can do. The other side is `android/java/PhonePlugin.kt`.

use std::{error::Error, path::PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use skippy_protocol::Result;
use tauri::{
    AppHandle, Manager, Wry, async_runtime,
    plugin::{PluginApi, PluginHandle},
};

use super::{microphone_denied, refused};

struct Phone(PluginHandle<Wry>);

pub fn register(app: &AppHandle, api: PluginApi<Wry, ()>) -> Result<(), Box<dyn Error>> {
    app.manage(Phone(api.register_android_plugin("family.skippy.phone", "PhonePlugin")?));
    Ok(())
}

/// The microphone's permission, and the service that keeps a call alive behind the lock screen.
pub struct Session(PluginHandle<Wry>);

impl Session {
    pub async fn begin(app: &AppHandle) -> Result<Self> {
        #[derive(Deserialize)]
        struct Answer {
            allowed: bool,
        }
        let phone = app.state::<Phone>().0.clone();
        match phone.run_mobile_plugin_async("beginCall", ()).await {
            Ok(Answer { allowed: true }) => Ok(Self(phone)),
            Ok(Answer { allowed: false }) => Err(microphone_denied()),
            Err(cause) => Err(refused("start a call", cause)),
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let phone = self.0.clone();
        async_runtime::spawn(
            async move { phone.run_mobile_plugin_async::<Value>("endCall", ()).await },
        );
    }
}

pub async fn open(app: &AppHandle, file: PathBuf) -> Result<Option<String>> {
    let phone = app.state::<Phone>().0.clone();
    let opened = phone.run_mobile_plugin_async::<Value>("openFile", json!({ "path": file })).await;
    opened.map(|_| None).map_err(|cause| refused("open the file", cause))
}
