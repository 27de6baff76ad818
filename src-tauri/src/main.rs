//! Skippy's window: the front end, and a bridge from it to the router.

mod bridge;
mod notifications;
mod shortcut;

use std::{error::Error, io};

use skippy_doors::{Home, Link};
use tauri::{Manager, RunEvent, async_runtime, webview::PageLoadEvent};
use tracing_subscriber::filter::LevelFilter;

use crate::{bridge::Bridge, shortcut::Shortcut};

fn main() -> Result<(), Box<dyn Error>> {
    tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(LevelFilter::WARN).init();
    tauri::Builder::default()
        .manage(Bridge::new(Link::resident(Home::from_env()?)))
        .manage(Shortcut::new())
        .setup(|app| {
            async_runtime::spawn(notifications::run(app.handle().clone()));
            Ok(())
        })
        .invoke_handler(tauri::generate_handler![
            bridge::request,
            bridge::stream,
            bridge::close_stream,
            shortcut::take_shortcut
        ])
        .on_page_load(|webview, page| {
            // A page that is reloaded must not leave the microphone open.
            if page.event() == PageLoadEvent::Started {
                webview.state::<Bridge>().close_streams();
            }
        })
        .build(tauri::generate_context!())?
        .run(|app, event| {
            if let RunEvent::Exit = event {
                async_runtime::block_on(app.state::<Bridge>().close());
            }
        });
    Ok(())
}
