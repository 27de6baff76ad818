//! Keys that reach the window from any program. The front end says which, and what they do.

use std::{
    env,
    sync::{Arc, Mutex},
};

use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState, hotkey::HotKey};
use skippy_protocol::{Error, ErrorCode, Result};
use tauri::{State, ipc::Channel};

use crate::lock;

pub struct Shortcut {
    taken: Mutex<Option<Taken>>,
    /// A lock apart, since taking keys waits for the thread that sends their presses.
    page: Arc<Mutex<Option<Channel<bool>>>>,
}

impl Shortcut {
    pub fn new() -> Self {
        let shortcut = Self { taken: Mutex::default(), page: Arc::default() };
        let page = shortcut.page.clone();
        GlobalHotKeyEvent::set_event_handler(Some(move |event: GlobalHotKeyEvent| {
            let page = lock(&page).clone();
            // It fails only if the page has gone.
            let _ = page.map(|page| page.send(event.state == HotKeyState::Pressed));
        }));
        shortcut
    }
}

/// Gives back the last keys and takes these. `presses` gets true as they go down, and false as they
/// come up. It is not async, because a Mac wants it on the main thread.
#[tauri::command]
pub fn take_shortcut(
    shortcut: State<'_, Shortcut>,
    keys: Option<String>,
    presses: Channel<bool>,
) -> Result<()> {
    *lock(&shortcut.page) = Some(presses);
    let mut taken = lock(&shortcut.taken);
    *taken = None;
    *taken = keys.as_deref().map(Taken::new).transpose()?;
    Ok(())
}

struct Taken {
    manager: GlobalHotKeyManager,
    keys: HotKey,
}

impl Taken {
    fn new(keys: &str) -> Result<Self> {
        let keys = keys.parse().map_err(|_| {
            Error::new(ErrorCode::Invalid, "Skippy does not know those keys. Choose others.")
        })?;
        if !desktop_has_shortcuts() {
            let message = "This desktop gives programs no global shortcuts: on Linux they need X11, not Wayland. \
                           Use the controls in the window.";
            return Err(Error::new(ErrorCode::Invalid, message));
        }
        let manager = GlobalHotKeyManager::new().map_err(explain)?;
        manager.register(keys).map_err(explain)?;
        Ok(Self { manager, keys })
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        // The manager lets go too, but not in time for the same keys to be taken again.
        let _ = self.manager.unregister(self.keys);
    }
}

/// On Wayland, taking keys seems to work and no press ever comes.
fn desktop_has_shortcuts() -> bool {
    let wayland = env::var_os("XDG_SESSION_TYPE").is_some_and(|session| session == "wayland");
    cfg!(target_os = "macos") || (env::var_os("DISPLAY").is_some() && !wayland)
}

fn explain(cause: global_hotkey::Error) -> Error {
    match cause {
        global_hotkey::Error::AlreadyRegistered(_) => {
            Error::new(ErrorCode::Busy, "Another program has that shortcut. Choose other keys.")
        }
        cause => Error::new(
            ErrorCode::Invalid,
            format!("The system refused that shortcut ({cause}). Choose other keys."),
        ),
    }
}
