//! Shows alerts as the system's own notifications, whether or not the window is in front.

use std::time::Duration;

use futures::TryStreamExt;
use skippy_protocol::{Alert, Result};
use tauri::{AppHandle, Manager, async_runtime::spawn_blocking};
use tokio::time::sleep;

use crate::{bridge::Bridge, platform};

/// The stream ends when the process that owns the data folder does.
const REJOIN: Duration = Duration::from_secs(2);

pub async fn run(app: AppHandle) {
    let bridge = app.state::<Bridge>();
    let for_ever = async {
        loop {
            // The window shows why the household cannot be reached.
            let _ = follow(&app).await;
            sleep(REJOIN).await;
        }
    };
    bridge.closing.run_until_cancelled(for_ever).await;
}

async fn follow(app: &AppHandle) -> Result<()> {
    let bridge = app.state::<Bridge>();
    let mut alerts =
        bridge.with(|client| async move { client.get_events("/api/alerts").await }).await?;
    let showing = async {
        while let Some(alert) = alerts.try_next().await? {
            let app = app.clone();
            spawn_blocking(move || show(&app, &alert));
        }
        Ok(())
    };
    let Some(away) = bridge.away() else { return showing.await };
    tokio::select! {
        outcome = showing => outcome,
        outcome = away.keep_up() => outcome,
    }
}

fn show(app: &AppHandle, alert: &Alert) {
    // A body may be read as markup, and a title never is, so the person's words go there.
    if let Err(cause) = platform::notify(app, &alert.text, &alert.heading) {
        tracing::warn!("Skippy could not show a notification: {cause}. It is in the Inbox.");
    }
}
