//! Puts each connection within reach of the tools. An MCP server's list of tools is kept, so that
//! they are offered from the first turn on.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use serde::de::DeserializeOwned;
use serde_json::json;
use skippy_protocol::{
    Error, ErrorCode, Result, Surface,
    app::{Health, McpTool, ToolClass},
};
use skippy_services::{
    Fault,
    mcp::{Mcp, Offer},
};
use skippy_store::doors::Connection;
use skippy_tools::{Outside, mcp::Server};
use tokio::time::sleep;

use super::{Vitals, client::Client, health::Streak};
use crate::household::Household;

/// The bookmarks that hold a server's tools, and the owner's word on them.
const OFFERS: &str = "offers";
const CLASSES: &str = "classes";
const BETWEEN_LISTINGS: Duration = Duration::from_mins(5);

impl Household {
    /// So that a one-shot command reaches them too. Nothing is asked of any service.
    pub async fn know_services(&self) -> Result<()> {
        for connection in self.store.connections().await? {
            if connection.door() != Some(Surface::Whatsapp)
                && let Ok(client) = self.client_for(&connection).await
            {
                self.offer(&connection, &client).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn offer(&self, connection: &Connection, client: &Client) -> Result<()> {
        let outside = match client.clone() {
            Client::Calendar(calendar) => {
                self.mind.calendars().set(connection, Some(calendar));
                None
            }
            Client::Door(door) if connection.door() == Some(Surface::Slack) => {
                door.archive().map(Outside::Slack)
            }
            Client::Door(door) => door.archive().map(Outside::Mail),
            Client::Search(engine) => Some(Outside::Web(engine)),
            Client::Mcp(client) => Some(Outside::Mcp(Server {
                id: connection.id.clone(),
                name: connection.name(),
                client,
                offers: self.kept::<Vec<Offer>>(connection, OFFERS).await?.into(),
                classes: Arc::new(self.kept(connection, CLASSES).await?),
            })),
            Client::Google(_) => None,
        };
        self.mind.world().connect(connection, outside);
        Ok(())
    }

    /// Runs for ever.
    pub(super) async fn follow_mcp(
        &self,
        client: &Arc<Mcp>,
        vitals: &Vitals,
        streak: &mut Streak,
    ) -> Result<(), Fault> {
        loop {
            let wait = match self.list_tools(&vitals.connection, client).await {
                Ok(_) => {
                    vitals.report(Health::Connected);
                    BETWEEN_LISTINGS
                }
                Err(fault) => vitals.fail(&fault, streak).await,
            };
            sleep(wait).await;
        }
    }

    /// Says how many there are.
    pub(super) async fn list_tools(
        &self,
        connection: &Connection,
        client: &Arc<Mcp>,
    ) -> Result<String, Fault> {
        let offers = client.offers().await?;
        let _editing = self.connections.editing.lock().await;
        let before: Vec<Offer> = self.kept(connection, OFFERS).await?;
        if offers != before {
            // The owner classed a tool as it was described then.
            let mut classes: BTreeMap<String, ToolClass> = self.kept(connection, CLASSES).await?;
            let has_changed = |name: &String| {
                offers.iter().any(|offer| offer.name == *name && !before.contains(offer))
            };
            classes.retain(|name, class| *class == ToolClass::Off || !has_changed(name));
            self.store
                .set_bookmark(&connection.id, CLASSES, Some(&json!(classes).to_string()))
                .await?;
            self.store
                .set_bookmark(&connection.id, OFFERS, Some(&json!(offers).to_string()))
                .await?;
            self.offer(connection, &Client::Mcp(client.clone())).await?;
            self.store.announce_doors();
        }
        Ok(format!("{} answers, and has {} tools.", connection.name(), offers.len()))
    }

    pub(super) async fn class_tool(
        &self,
        connection: &Connection,
        tool: String,
        class: ToolClass,
    ) -> Result<()> {
        let server = self
            .mind
            .world()
            .mcp(&connection.id)
            .filter(|it| it.offers.iter().any(|offer| offer.name == tool));
        let server = server
            .ok_or_else(|| Error::new(ErrorCode::NotFound, "That server has no such tool."))?;
        let mut classes = BTreeMap::clone(&server.classes);
        classes.insert(tool, class);
        self.store.set_bookmark(&connection.id, CLASSES, Some(&json!(classes).to_string())).await?;
        self.offer(connection, &Client::Mcp(server.client)).await
    }

    pub(super) fn tools_of(&self, connection: &str) -> Vec<McpTool> {
        let Some(server) = self.mind.world().mcp(connection) else { return Vec::new() };
        let shown = |Offer { name, description, .. }| McpTool {
            class: server.class(&name),
            name,
            description,
        };
        server.offers.iter().cloned().map(shown).collect()
    }

    async fn kept<T: Default + DeserializeOwned>(
        &self,
        connection: &Connection,
        name: &str,
    ) -> Result<T> {
        let json = self.store.bookmark(&connection.id, name).await?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
    }
}
