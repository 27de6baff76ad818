//! Makes the client for a connection. Nothing is asked of the service yet.

use std::sync::Arc;

use skippy_messengers::{Account, Agent, Door, Linked, Mail, Phone, Slack};
use skippy_protocol::app::Service;
use skippy_services::{
    Archive, Fault,
    calendars::{Caldav, Calendar, Google, Subscription},
    mcp::Mcp,
    web::Search,
};
use skippy_store::{doors::Connection, limits};

use super::keychain::Secrets;
use crate::Home;

/// The folder that holds a linked WhatsApp account's keys.
pub(super) const LINKED: &str = "whatsapp";
/// The secret that a sign-in gives.
pub(super) const GRANT: &str = "grant";

#[derive(Clone)]
pub(super) enum Client {
    Door(Arc<dyn Door>),
    Calendar(Arc<dyn Calendar>),
    /// Nobody has signed in yet.
    Google(Box<Google>),
    Search(Arc<dyn Archive>),
    Mcp(Arc<Mcp>),
}

impl Client {
    pub fn new(home: &Home, connection: &Connection, secrets: &Secrets) -> Result<Self, Fault> {
        let refuse = |why: &str| Fault::Rejected(why.into());
        let secret = |name: &str| {
            let given =
                secrets.get(name).map(|it| it.trim().to_owned()).filter(|it| !it.is_empty());
            given.ok_or_else(|| refuse(&format!("It needs the secret `{name}`")))
        };
        let is_personal = connection.person.is_some();
        Ok(match &connection.service {
            Service::Slack { .. } | Service::WhatsappLinked { .. } if is_personal => {
                return Err(refuse("That is the whole household's, and takes no person"));
            }
            Service::Slack { url } => Self::Door(Arc::new(Slack::new(
                given(url),
                secret("botToken")?,
                secret("appToken")?,
            )?)),
            Service::WhatsappAgent { .. } if !is_personal => {
                return Err(refuse("Say whose agent it is"));
            }
            Service::WhatsappAgent { url } => {
                Self::Door(Arc::new(Agent::new(given(url), secret("key")?)?))
            }
            Service::WhatsappLinked { risk_accepted: false } => {
                return Err(refuse(
                    "WhatsApp may ban a number that is linked so. Accept that risk first",
                ));
            }
            Service::WhatsappLinked { .. } => {
                let folder = Home::at(home.file(LINKED));
                folder.create()?;
                Self::Door(Arc::new(Linked::new(Phone::new(folder.file("device.db")))))
            }
            Service::Mail { address, imap, smtp, authenticator } => {
                let (imap, smtp, authenticator) = (given(imap), given(smtp), given(authenticator));
                let password = secret("password")?;
                let account = Account { address, password, imap, smtp, authenticator, is_personal };
                Self::Door(Arc::new(Mail::new(account)?))
            }
            Service::Caldav { url, login, calendar } => Self::Calendar(Arc::new(Caldav::new(
                url,
                login.trim(),
                secret("password")?,
                given(calendar),
            )?)),
            Service::GoogleCalendar { client_id, calendar, url } => {
                let google = Google::new(
                    given(url),
                    client_id.trim(),
                    secret("clientSecret")?,
                    calendar.trim(),
                )?;
                match secret(GRANT) {
                    Ok(grant) => Self::Calendar(Arc::new(google.signed_in(grant)?)),
                    Err(_) => Self::Google(google.into()),
                }
            }
            Service::Subscription { .. } => {
                Self::Calendar(Arc::new(Subscription::new(&secret("url")?)?))
            }
            Service::BraveSearch { url } => {
                Self::Search(Arc::new(Search::brave(given(url), secret("key")?)?))
            }
            Service::Searxng { url } => Self::Search(Arc::new(Search::searxng(url)?)),
            Service::McpProgram { name, .. } | Service::McpHttp { name, .. }
                if limits::check("name", name, limits::WORD).is_err() =>
            {
                return Err(refuse(&format!(
                    "Give it a name of up to {} characters",
                    limits::WORD
                )));
            }
            Service::McpProgram { command, .. } => {
                Self::Mcp(Arc::new(Mcp::program(command, secrets.clone())?))
            }
            Service::McpHttp { url, .. } => {
                Self::Mcp(Arc::new(Mcp::http(url, secret("token").ok())?))
            }
            _ => return Err(refuse("This Skippy does not know that service")),
        })
    }
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
