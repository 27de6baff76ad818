//! An MCP server's tools, each as the owner has classed it.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use skippy_protocol::app::ToolClass;
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_services::Fault;
use skippy_services::mcp::{Answer, Mcp, Offer};
use skippy_store::{Cause, Claimed, limits};

use crate::memory::quoting::{quoted, shortened};
use crate::{Effect, Outcome, Outside, Scene, Source, Tool, approvals, tool};

/// What an approval of a call names as its tool.
pub(crate) const CALL: &str = "mcp";
/// Between a server's name and its tool's. No built-in tool has it.
pub const JOINT: &str = "__";

/// Providers take no longer a name.
const LONGEST_NAME: usize = 64;
const LONGEST_DESCRIPTION: usize = 1_000;
const LONGEST_SCHEMA: usize = 20_000;
/// A person must be able to read all that they approve.
const LONGEST_TAPPED: usize = 2_000;
const LONGEST_ANSWER: usize = 12_000;
const IN_A_RECEIPT: usize = 300;

type Arguments = Map<String, Value>;

#[derive(Clone)]
pub struct Server {
    /// Its connection's.
    pub id: String,
    pub name: String,
    pub client: Arc<Mcp>,
    pub offers: Arc<[Offer]>,
    pub classes: Arc<BTreeMap<String, ToolClass>>,
}

/// What an approval binds.
#[derive(Serialize, Deserialize)]
struct Call {
    server: String,
    tool: String,
    with: Arguments,
}

impl Server {
    pub fn class(&self, tool: &str) -> ToolClass {
        self.classes.get(tool).copied().unwrap_or_default()
    }

    fn tool(&self, Offer { name, description, parameters }: &Offer) -> Option<Tool> {
        let effect = match self.class(name) {
            ToolClass::Off => return None,
            ToolClass::Reads => Effect::LookUp,
            ToolClass::Changes | ToolClass::Tap => Effect::Remote,
        };
        // One schema that a provider refuses would fail every turn.
        let mut schema = parameters
            .as_object()
            .filter(|_| parameters.to_string().len() < LONGEST_SCHEMA)?
            .clone();
        schema.retain(|key, _| !["$schema", "allOf", "anyOf", "oneOf"].contains(&key.as_str()));
        schema.insert("type".into(), json!("object"));
        schema.entry("properties").or_insert(json!({}));

        let is_plain = |it: char| it.is_ascii_alphanumeric() || it == '-';
        let mut offered = format!("{:.20}{JOINT}{name}", self.name.to_lowercase())
            .replace(|it| !is_plain(it), "_");
        offered.truncate(LONGEST_NAME);
        let description =
            format!("From {}: {}", self.name, shortened(description, LONGEST_DESCRIPTION));
        let (server, name, checking) =
            (self.clone(), name.clone(), format!("checking {}", self.name));
        let run = move |with, scene| server.clone().run(name.clone(), with, scene);
        let mut tool =
            tool(&offered, &description, effect, run).told_as(move |_, _| Some(checking.clone()));
        tool.parameters = schema.into();
        Some(tool)
    }

    async fn run(self, tool: String, with: Arguments, scene: Scene) -> Result<Outcome> {
        match self.class(&tool) {
            ToolClass::Reads => {
                let answer =
                    self.client.call(&tool, with).await.map_err(|fault| self.failure(&fault))?;
                let source = Source {
                    name: self.name.clone(),
                    at: Some(scene.now.timestamp()),
                    was_read: true,
                };
                Ok(Outcome {
                    text: self.accepted(answer)?,
                    sources: vec![source],
                    ..Outcome::default()
                })
            }
            ToolClass::Changes if !scene.provenance.outside => {
                self.change(&tool, with, &scene).await
            }
            _ => {
                let exactly = json!(with).to_string();
                limits::check_length("list of arguments", &exactly, LONGEST_TAPPED)?;
                let summary = format!(
                    "Have {} run {} with {exactly}",
                    self.name,
                    quoted(&tool, LONGEST_NAME)
                );
                let call = json!(Call { server: self.id, tool, with });
                approvals::ask(&scene, CALL, call, summary).await.map(Into::into)
            }
        }
    }

    /// A call that failed is an error, and one whose outcome is unknown is not made again.
    async fn change(&self, tool: &str, with: Arguments, scene: &Scene) -> Result<Outcome> {
        let (name, record) = (&self.name, &scene.record);
        let call = format!(
            "{} with {}",
            quoted(tool, LONGEST_NAME),
            shortened(&json!(with).to_string(), IN_A_RECEIPT)
        );
        let in_doubt = format!("Asked {name} to run {call}, and could not confirm that it did.");
        let claimed = match record.claim_call(&scene.cause, in_doubt).await? {
            Claimed::Now(receipt) => receipt,
            Claimed::Before(receipt) => return Ok(receipt.into()),
        };
        let answer = match self.client.call(tool, with).await {
            Err(Fault::Unknown(_)) => {
                let text = format!(
                    "{} Do not call it again, and do not say that it was done.",
                    claimed.summary
                );
                return Ok(Outcome { text, ..claimed.into() });
            }
            Err(fault) => Err(self.failure(&fault)),
            Ok(answer) => self.accepted(answer),
        };
        let (action, mut summary) = match &answer {
            Ok(_) => (Action::Changed, format!("{name} ran {call}.")),
            Err(_) => (Action::Unchanged, format!("{name} could not run {call}.")),
        };
        // After a tap there is no model to pass its answer on.
        if matches!(scene.cause, Cause::Tap { .. }) {
            let words = answer.as_ref().unwrap_or_else(|error| &error.message);
            summary = format!("{summary} {}", shortened(words, LONGEST_TAPPED));
        }
        let receipt = record.settle_call(&claimed, action, &summary).await?;
        Ok(Outcome { text: format!("{summary} {}", answer?), ..receipt.into() })
    }

    fn accepted(&self, Answer { text, failed }: Answer) -> Result<String> {
        let words = quoted(&text, LONGEST_ANSWER);
        match failed {
            true => Err(Error::new(
                ErrorCode::ServiceFailed,
                format!("It failed, and answered: {words}"),
            )),
            false => Ok(format!("It answered: {words}")),
        }
    }

    fn failure(&self, fault: &Fault) -> Error {
        Error::new(ErrorCode::ServiceFailed, format!("{} is not working: {fault}.", self.name))
    }
}

/// Of two whose names come out alike, the first is offered.
pub(crate) fn tools(servers: &[Server]) -> Vec<Tool> {
    let mut names = HashSet::new();
    let all = servers
        .iter()
        .flat_map(|server| server.offers.iter().filter_map(|offer| server.tool(offer)));
    all.filter(|tool| names.insert(tool.name.clone())).collect()
}

/// Does what an approval asked.
pub(crate) async fn call_approved(scene: &Scene, arguments: Value) -> Result<Receipt> {
    let Call { server: id, tool, with } = approvals::arguments(arguments)?;
    let server =
        scene.world.open_to(&scene.person, &scene.record).into_iter().find_map(|outside| {
            match outside {
                Outside::Mcp(server)
                    if server.id == id && server.class(&tool) != ToolClass::Off =>
                {
                    Some(server)
                }
                _ => None,
            }
        });
    let gone = || {
        Error::new(
            ErrorCode::NotFound,
            "That tool has been turned off or disconnected. Decline it.",
        )
    };
    server.ok_or_else(gone)?.change(&tool, with, scene).await?.receipt.ok_or_else(gone)
}
