//! The menu bar, and the icon in the tray. An item's id is the command that the front end is given.

use std::sync::Mutex;

use tauri::{
    AppHandle, Manager, Result, State, Wry,
    ipc::Channel,
    menu::{Menu, MenuItem, SubmenuBuilder},
    tray::TrayIconBuilder,
};

use super::{JOIN, has_flag};
use crate::lock;

pub const CLOSE: &str = "close";
const SHOW: &str = "show";
const QUIT: &str = "quit";

/// An id, a label, and the key that goes with Command or Control.
type Item = (&'static str, &'static str, Option<&'static str>);

const APP: &[Item] = &[("settings", "Settings…", Some(",")), (QUIT, "Quit Skippy", Some("Q"))];
const CONVERSATION: &[Item] = &[
    ("new", "New Conversation", Some("N")),
    ("call", "Start or End a Call", Some("T")),
    (CLOSE, "Close Window", Some("W")),
];
const GO: &[Item] = &[
    ("talk", "Talk", Some("1")),
    ("today", "Today", Some("2")),
    ("board", "Board", Some("3")),
    ("inbox", "Inbox", Some("4")),
];
const TRAY: &[Item] = &[
    (SHOW, "Open Skippy", None),
    ("call", "Start or End a Call", None),
    ("inbox", "Inbox", None),
    (QUIT, "Quit Skippy", None),
];

#[derive(Default)]
pub struct Menus(Mutex<Option<Channel<String>>>);

#[tauri::command]
pub fn take_commands(menus: State<'_, Menus>, commands: Channel<String>) {
    *lock(&menus.0) = Some(commands);
}

#[tauri::command]
pub fn show_window(app: AppHandle) {
    for window in app.webview_windows().values() {
        let _ = window.unminimize().and(window.show()).and(window.set_focus());
    }
}

pub fn add(app: &AppHandle) -> Result<()> {
    let submenu = |name, items: &[Item]| {
        items.iter().try_fold(SubmenuBuilder::new(app, name), |menu, it| {
            Ok::<_, tauri::Error>(menu.item(&item(app, it)?))
        })
    };
    let bar = Menu::new(app)?;
    bar.append(&submenu("Skippy", APP)?.build()?)?;
    bar.append(&submenu("Conversation", CONVERSATION)?.build()?)?;
    // A Mac's text fields get their shortcuts from this menu.
    if cfg!(target_os = "macos") {
        let edit =
            submenu("Edit", &[])?.undo().redo().separator().cut().copy().paste().select_all();
        bar.append(&edit.build()?)?;
    }
    bar.append(&submenu("Go", GO)?.build()?)?;
    if cfg!(target_os = "macos") {
        bar.append(&submenu("Window", &[])?.minimize().fullscreen().hide().build()?)?;
    }
    app.set_menu(bar)?;
    app.on_menu_event(|app, event| choose(app, event.id().as_ref()));
    if let Err(cause) = add_tray_icon(app) {
        tracing::warn!(
            "Skippy has no tray icon: {cause}. Open the app again to bring its window back."
        );
    }
    Ok(())
}

pub fn choose(app: &AppHandle, command: &str) {
    match command {
        QUIT => return app.exit(0),
        // It serves nobody, and opening it again would not find it.
        CLOSE if has_flag(JOIN) => return app.exit(0),
        CLOSE => app.webview_windows().values().for_each(|window| drop(window.hide())),
        _ => show_window(app.clone()),
    }
    // It fails only if the page has gone.
    let _ = lock(&app.state::<Menus>().0).as_ref().map(|page| page.send(command.into()));
}

fn item(app: &AppHandle, &(id, label, key): &Item) -> Result<MenuItem<Wry>> {
    MenuItem::with_id(app, id, label, true, key.map(|key| format!("CmdOrCtrl+{key}")))
}

fn add_tray_icon(app: &AppHandle) -> std::result::Result<(), Box<dyn std::error::Error>> {
    // The tray's crate would panic if this were missing.
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "it loads the library that the tray is about to load")]
    let _library = unsafe { libloading::Library::new("libayatana-appindicator3.so.1") }?;

    let menu = Menu::new(app)?;
    TRAY.iter().try_for_each(|it| menu.append(&item(app, it)?))?;
    let icon = app.default_window_icon().cloned().ok_or("the app has no icon")?;
    TrayIconBuilder::new().icon(icon).tooltip("Skippy").menu(&menu).build(app)?;
    Ok(())
}
