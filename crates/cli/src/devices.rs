//! `hub` and `pair`.

use qrcode::{
    Color,
    render::{Renderer, unicode::Dense1x2},
};
use serde_json::json;
use skippy_protocol::{
    Result,
    app::{HubStatus, Invitation, InvitationRequest, SettingsView},
};

use crate::{console, session::Session};

/// The light border that a scanner needs, in modules.
const MARGIN: u32 = 4;

#[derive(clap::Args)]
pub struct Hub {
    /// Whether other devices may reach Skippy, over HTTPS. Without it, nothing is turned on or off
    switch: Option<Switch>,
    #[arg(long)]
    port: Option<u16>,
    /// An address that reaches the Hub from outside the house. An empty one removes it
    #[arg(long, value_name = "URL")]
    away: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Switch {
    On,
    Off,
}

#[derive(clap::Args)]
pub struct Pair {
    /// Whose device it is [default: the owner, or whoever `--as` names]
    name: Option<String>,
    /// It is everybody's, and reaches only what the household shares
    #[arg(long, conflicts_with = "name")]
    shared: bool,
}

pub async fn hub(session: &Session, Hub { switch, port, away }: Hub) -> Result<()> {
    let before = session.get::<SettingsView>("/api/settings").await?.settings;
    let mut settings = before.clone();
    settings.hub = switch.map_or(settings.hub, |switch| switch == Switch::On);
    settings.hub_port = port.unwrap_or(settings.hub_port);
    settings.away_address = away.or(settings.away_address);
    if settings != before {
        session.post::<SettingsView>("/api/settings", &json!({ "settings": settings })).await?;
    }

    let HubStatus { addresses, away, fingerprint, trouble } = session.get("/api/hub").await?;
    console::remark(match (settings.hub, addresses.is_empty()) {
        (false, _) => "The Hub is off.\n",
        (true, true) if trouble.is_none() => {
            "The Hub is on, and is served while the app or `skippy serve` runs.\n"
        }
        (true, _) => "The Hub is on.\n",
    });
    let pin = fingerprint.map(|it| format!("/#fingerprint={it}")).unwrap_or_default();
    for address in addresses {
        let pin = if address.starts_with("https:") { pin.as_str() } else { "" };
        console::print(format_args!("{address}{pin}\n"))?;
    }
    away.iter().try_for_each(|away| console::print(format_args!("{away}\n")))?;
    trouble.map_or(Ok(()), Err)
}

pub async fn pair(session: &Session, Pair { name, shared }: Pair) -> Result<()> {
    let request = InvitationRequest { person: name, shared };
    let Invitation { code, minutes, link, qr } = session.post("/api/invitation", &request).await?;
    if link.starts_with("http:") {
        console::remark("This link works only on this machine. `skippy hub on` lets a phone in.\n");
        return console::print(link + "\n");
    }
    let modules: Vec<_> =
        qr.concat().into_iter().map(|dark| if dark { Color::Dark } else { Color::Light }).collect();
    // Most terminals draw light on dark.
    let mut picture = Renderer::<Dense1x2>::new(&modules, qr.len(), MARGIN);
    let picture = picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    console::remark(format_args!(
        "{picture}\nScan this, open the link, or type the code {code} in the Hub. It works once, for {minutes} minutes.\n"
    ));
    console::print(link + "\n")
}
