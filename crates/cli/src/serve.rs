use std::future::pending;

use skippy_protocol::{Result, app::HubStatus};

use crate::{
    console,
    session::{Session, show_downloads},
};

#[derive(clap::Args)]
pub struct Options {
    /// Port 0 takes any free one. Any address but loopback is served over HTTPS
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,
}

pub async fn run(session: &Session, Options { listen }: Options) -> Result<()> {
    let url = session.link.serve(&listen).await?;
    let _downloads = show_downloads(&session.client().await?).await?;
    let HubStatus { addresses, fingerprint, .. } = session.get("/api/hub").await?;
    if let Some((address, _)) = addresses.first().zip(fingerprint) {
        console::remark(format_args!("The Hub is at {address}. `skippy pair` lets a device in.\n"));
    }
    console::print(format_args!("serving {url}\n"))?;
    pending().await
}
