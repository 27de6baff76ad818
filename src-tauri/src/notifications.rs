//! Shows alerts as the system's own notifications, whether or not the window is in front.

use std::time::Duration;

use futures::TryStreamExt;
use notify_rust::Notification;
use skippy_protocol::{Alert, Result};
use tauri::{AppHandle, Manager, async_runtime::spawn_blocking};
use tokio::time::sleep;

use crate::bridge::Bridge;

/// The stream ends when the process that owns the data folder does.
const REJOIN: Duration = Duration::from_secs(2);

pub async fn run(app: AppHandle) {
    // It fails outside a bundle, and notifications then come in the name of another app.
    #[cfg(target_os = "macos")]
    let _ = notify_rust::set_application(&app.config().identifier);

    let bridge = app.state::<Bridge>();
    let for_ever = async {
        loop {
            // The window shows why the household cannot be reached.
            let _ = follow(&bridge).await;
            sleep(REJOIN).await;
        }
    };
    bridge.closing.run_until_cancelled(for_ever).await;
}

async fn follow(bridge: &Bridge) -> Result<()> {
    let mut alerts = bridge.client().await?.get_events("/api/alerts").await?;
    while let Some(alert) = alerts.try_next().await? {
        spawn_blocking(move || show(&alert));
    }
    Ok(())
}

fn show(alert: &Alert) {
    // A body may be read as markup, and a summary never is, so the person's words go there.
    let mut notification = Notification::new();
    notification.appname("Skippy").summary(&alert.text).body(&alert.heading);
    if let Err(cause) = notification.show() {
        tracing::warn!("Skippy could not show a notification: {cause}. It is in the Inbox.");
    }
}
