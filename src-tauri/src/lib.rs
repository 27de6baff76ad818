//! Skippy's app: the front end, and a bridge from it to the router. On a computer the household
//! lives in the same process. A phone, or a computer with `--join`, reaches one elsewhere.

mod away;
mod bridge;
mod notifications;
#[cfg(desktop)]
#[path = "desktop/mod.rs"]
mod platform;
#[cfg(mobile)]
#[path = "phone/mod.rs"]
mod platform;

use std::{error::Error, io, process::ExitCode};

use tauri::{Manager, RunEvent, async_runtime, webview::PageLoadEvent};
use tracing_subscriber::filter::LevelFilter;

use crate::bridge::Bridge;

#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() -> ExitCode {
    tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(LevelFilter::WARN).init();
    start().map_or_else(
        |cause| {
            tracing::error!("{cause}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn start() -> Result<(), Box<dyn Error>> {
    let mut context = tauri::generate_context!();
    let Some(builder) = platform::builder(&mut context)? else { return Ok(()) };
    let builder = builder.on_page_load(|webview, page| {
        // A page that is reloaded must not leave the microphone open.
        if page.event() == PageLoadEvent::Started {
            webview.state::<Bridge>().close_streams();
        }
    });
    builder.build(context)?.run(|app, event| match event {
        RunEvent::Ready => drop(async_runtime::spawn(notifications::run(app.clone()))),
        RunEvent::Exit => async_runtime::block_on(app.state::<Bridge>().close()),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => platform::show_window(app.clone()),
        _ => {}
    });
    Ok(())
}

fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
