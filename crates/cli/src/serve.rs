use std::future::pending;

use skippy_protocol::Result;

use crate::{
    console,
    session::{Session, show_downloads},
};

#[derive(clap::Args)]
pub struct Options {
    /// Port 0 takes any free one
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,
}

pub async fn run(session: &Session, Options { listen }: Options) -> Result<()> {
    let address = session.link.serve(&listen).await?;
    let _downloads = show_downloads(&session.client().await?).await?;
    if !address.ip().is_loopback() {
        console::remark(
            "This is plain HTTP, so others on the network can read tokens and words. \
             Use a network that you trust, or put TLS in front.\n",
        );
    }
    console::print(format_args!("serving http://{address}\n"))?;
    pending().await
}
