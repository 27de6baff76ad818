//! The app on a phone. It holds no household and no model.

#[cfg(target_os = "android")]
#[path = "android.rs"]
mod system;
#[cfg(target_os = "ios")]
#[path = "ios.rs"]
mod system;

use std::{error::Error as Cause, path::PathBuf};

use skippy_protocol::{Error, ErrorCode, Result};
use tauri::{AppHandle, Builder, Context, Manager, Wry, plugin};
use tauri_plugin_notification::NotificationExt;

pub use self::system::{Session, open};
use crate::{
    away::Away,
    bridge::{self, Bridge, Way},
};

pub fn builder(_: &mut Context) -> Result<Option<Builder<Wry>>, Box<dyn Cause>> {
    // A plugin is set up before the page loads, which the app itself is not.
    let own = plugin::Builder::<Wry>::new("phone").setup(|app, api| {
        app.manage(Bridge::new(Way::Away(Away::new(app.path().app_data_dir()?))));
        // The copies that were opened last time may have been forgotten since.
        let _ = std::fs::remove_dir_all(folder_for_files(app)?);
        system::register(app, api)
    });
    let builder = Builder::default()
        .plugin(own.build())
        .plugin(tauri_plugin_barcode_scanner::init())
        .plugin(tauri_plugin_notification::init())
        .invoke_handler(tauri::generate_handler![
            bridge::describe,
            bridge::pair,
            bridge::request,
            bridge::stream,
            bridge::close_stream,
            bridge::open_file,
        ]);
    Ok(Some(builder))
}

pub fn folder_for_files(app: &AppHandle) -> Result<PathBuf> {
    Ok(app
        .path()
        .app_cache_dir()
        .map_err(|cause| refused("find room for the file", cause))?
        .join("opened"))
}

pub fn notify(app: &AppHandle, title: &str, body: &str) -> Result<(), Box<dyn Cause>> {
    Ok(app.notification().builder().title(title).body(body).show()?)
}

fn refused(action: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Internal, format!("The phone would not let Skippy {action}: {cause}."))
}

fn microphone_denied() -> Error {
    let message =
        "Skippy may not use the microphone. Allow it in the phone's Settings, under Skippy.";
    Error::new(ErrorCode::MicrophoneDenied, message)
}
