use std::time::Duration;

use futures::StreamExt;
use serde::{Serialize, de::DeserializeOwned};
use skippy_client::Client;
use skippy_doors::{Home, Link};
use skippy_protocol::{Conversation, ErrorCode, Result, app::Notice};
use tokio::time::sleep;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};
use uuid::Uuid;

use crate::console::Downloads;

const REJOIN: Duration = Duration::from_millis(50);

/// One person's way to the household, for the length of a command.
pub struct Session {
    pub home: Home,
    pub link: Link,
    /// None is the owner.
    pub person: Option<String>,
    /// What must finish even if the command is signalled, such as hanging up.
    pub parting: TaskTracker,
}

impl Session {
    pub async fn client(&self) -> Result<Client> {
        let client = self.link.client().await?;
        Ok(match &self.person {
            Some(name) => client.speaking_as(name),
            None => client,
        })
    }

    /// Tries again for as long as the process that it joined leaves first. Each try has a new owner.
    pub async fn rejoining<T>(&self, mut attempt: impl AsyncFnMut() -> Result<T>) -> Result<T> {
        loop {
            match attempt().await {
                Err(error)
                    if error.code == ErrorCode::Disconnected && !self.link.is_host().await =>
                {
                    sleep(REJOIN).await
                }
                outcome => return outcome,
            }
        }
    }

    pub async fn get<T: DeserializeOwned>(&self, route: &str) -> Result<T> {
        self.rejoining(async || self.client().await?.get(route).await).await
    }

    pub async fn post<T: DeserializeOwned>(&self, route: &str, body: &impl Serialize) -> Result<T> {
        self.rejoining(async || self.client().await?.post(route, body).await).await
    }

    /// The one that was named, else the latest that is open, else a new one.
    pub async fn conversation(&self, named: Option<String>) -> Result<String> {
        match named {
            Some(id) => Ok(id),
            None => self.get("/api/conversations").await.map(latest_open),
        }
    }
}

pub fn latest_open(conversations: Vec<Conversation>) -> String {
    let latest = conversations.into_iter().find(|conversation| !conversation.closed);
    latest.map_or_else(|| Uuid::now_v7().into(), |conversation| conversation.id)
}

/// Shows the household's downloads until the handle is dropped.
pub async fn show_downloads(client: &Client) -> Result<AbortOnDropHandle<()>> {
    let mut notices = client.get_events("/api/notices").await?;
    Ok(AbortOnDropHandle::new(tokio::spawn(async move {
        let downloads = Downloads::default();
        while let Some(Ok(notice)) = notices.next().await {
            if let Notice::Progress { progress } = notice {
                downloads.show(progress);
            }
        }
    })))
}
