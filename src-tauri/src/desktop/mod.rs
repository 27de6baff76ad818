//! The app on a computer. Closing its window leaves Skippy serving.

mod files;
mod login;
mod menus;
mod shortcut;

use std::{env, error::Error, fs::File};

use notify_rust::Notification;
use skippy_doors::{Home, Link};
use skippy_protocol::Result;
use tauri::{AppHandle, Builder, Context, Manager, WindowEvent, Wry, async_runtime::block_on};

pub use self::files::{folder_for_files, open};
use self::{menus::Menus, shortcut::Shortcut};
use crate::{
    away::Away,
    bridge::{self, Bridge, Way},
};

/// Start with no window, as at login.
const HIDDEN: &str = "--hidden";
/// Be a thin endpoint, as a phone is.
const JOIN: &str = "--join";

/// None if the app is open already. That one is then asked to show itself.
pub fn builder(context: &mut Context) -> Result<Option<Builder<Wry>>, Box<dyn Error>> {
    let home = Home::from_env()?;
    let mut builder = Builder::default();
    let way = if has_flag(JOIN) {
        Way::Away(Away::new(home.folder().into()))
    } else if let Some(lock) = home.try_lock("window")? {
        builder = builder.manage(OnlyWindow { _lock: lock });
        Way::Home(Box::new(Link::resident(home)))
    } else {
        let link = Link::new(home);
        block_on(async { link.client().await?.post::<()>("/api/window-show", &()).await })?;
        return Ok(None);
    };
    for window in &mut context.config_mut().app.windows {
        window.visible = !has_flag(HIDDEN);
    }
    // It fails outside a bundle, and notifications then come in the name of another app.
    #[cfg(target_os = "macos")]
    let _ = notify_rust::set_application(&context.config().identifier);

    let builder = builder
        .manage(Bridge::new(way))
        .manage(Shortcut::new())
        .manage(Menus::default())
        .setup(|app| Ok(menus::add(app.handle())?))
        .on_window_event(|window, event| {
            if let WindowEvent::CloseRequested { api, .. } = event {
                api.prevent_close();
                menus::choose(window.app_handle(), menus::CLOSE);
            }
        })
        .invoke_handler(tauri::generate_handler![
            bridge::describe,
            bridge::pair,
            bridge::request,
            bridge::stream,
            bridge::close_stream,
            bridge::open_file,
            login::starts_at_login,
            menus::take_commands,
            menus::show_window,
            shortcut::take_shortcut,
        ]);
    Ok(Some(builder))
}

#[cfg(target_os = "macos")]
pub use self::menus::show_window;

struct OnlyWindow {
    _lock: File,
}

/// A computer needs nothing done around a call.
pub struct Session;

impl Session {
    pub async fn begin(_: &AppHandle) -> Result<Self> {
        Ok(Self)
    }
}

pub fn notify(_: &AppHandle, title: &str, body: &str) -> Result<(), Box<dyn Error>> {
    Notification::new().appname("Skippy").summary(title).body(body).show()?;
    Ok(())
}

fn has_flag(flag: &str) -> bool {
    env::args_os().any(|argument| argument == flag)
}
