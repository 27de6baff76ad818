//! One MCP server, over a child's pipes or over HTTP. It is reached when it is first needed, and
//! again whenever it has gone.

use std::{collections::BTreeMap, path::PathBuf, process::Stdio, time::Duration};

use reqwest::{Client, Url, redirect::Policy};
use rmcp::{
    ClientLifecycleMode, ClientServiceExt, RoleClient, ServiceError,
    model::{CallToolRequestParams, ProtocolVersion},
    service::{Peer, RunningService},
    transport::{
        IntoTransport, StreamableHttpClientTransport, async_rw::AsyncRwTransport,
        streamable_http_client::StreamableHttpClientTransportConfig,
    },
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tokio::{process::Child, sync::Mutex, time::timeout};

use crate::{
    Fault, address,
    process::{self, Group},
};

/// `npx` and `uvx` may have to download the server first.
const STARTING: Duration = Duration::from_secs(90);
/// Less than a turn gives a look-up, or a server that hangs would never be started afresh.
const ANSWERING: Duration = Duration::from_secs(25);
const LONGEST_MESSAGE: usize = 8 << 20;
const MOST_TOOLS: usize = 200;

/// A tool, in the server's own words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub name: String,
    pub description: String,
    pub parameters: Value,
}

pub struct Answer {
    pub text: String,
    pub failed: bool,
}

pub struct Mcp {
    way: Way,
    session: Mutex<Option<Session>>,
}

enum Way {
    Program { program: PathBuf, arguments: Vec<String>, environment: BTreeMap<String, String> },
    Http { url: Url, token: Option<String> },
}

struct Session {
    service: RunningService<RoleClient, ()>,
    _process: Option<(Group, Child)>,
}

impl Mcp {
    pub fn program(
        command: &[String],
        environment: BTreeMap<String, String>,
    ) -> Result<Self, Fault> {
        let (name, arguments) =
            command.split_first().ok_or(Fault::Rejected("It needs a command".into()))?;
        let program = process::find(name).ok_or_else(|| {
            Fault::Rejected(format!("There is no program called {name:?}. Give its whole path"))
        })?;
        Ok(Self::new(Way::Program { program, arguments: arguments.into(), environment }))
    }

    pub fn http(url: &str, token: Option<String>) -> Result<Self, Fault> {
        Ok(Self::new(Way::Http { url: address::guarded_or_at_home(url)?, token }))
    }

    fn new(way: Way) -> Self {
        Self { way, session: Mutex::default() }
    }

    pub async fn offers(&self) -> Result<Vec<Offer>, Fault> {
        let tools = self.outcome(self.peer().await?.list_all_tools()).await?;
        let offer = |tool: rmcp::model::Tool| Offer {
            description: tool.description.unwrap_or_default().into(),
            parameters: json!(*tool.input_schema),
            name: tool.name.into(),
        };
        Ok(tools.into_iter().take(MOST_TOOLS).map(offer).collect())
    }

    /// Only `Fault::Unknown` leaves it in doubt whether the tool ran.
    pub async fn call(&self, tool: &str, arguments: Map<String, Value>) -> Result<Answer, Fault> {
        let peer = timeout(ANSWERING, self.peer())
            .await
            .map_err(|_| Fault::later("it has not started"))??;
        let call = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        let result = self.outcome(peer.call_tool(call)).await?;
        let words = |block: &Value| {
            let text = block["text"].as_str().or(block["resource"]["text"].as_str());
            text.map_or_else(|| format!("({} left out)", block["type"]), String::from)
        };
        let blocks: Vec<_> = result.content.iter().map(|block| words(&json!(block))).collect();
        let text = match result.structured_content {
            Some(value) if blocks.is_empty() => value.to_string(),
            _ => blocks.join("\n"),
        };
        Ok(Answer { text, failed: result.is_error == Some(true) })
    }

    async fn outcome<T>(
        &self,
        request: impl Future<Output = Result<T, ServiceError>>,
    ) -> Result<T, Fault> {
        let why = match timeout(ANSWERING, request).await {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(ServiceError::McpError(refusal))) => {
                return Err(Fault::Rejected(format!("it refused: {:.300}", refusal.message)));
            }
            Ok(Err(_)) => "its connection broke",
            Err(_) => "it did not answer in time",
        };
        *self.session.lock().await = None;
        Err(Fault::Unknown(why.into()))
    }

    async fn peer(&self) -> Result<Peer<RoleClient>, Fault> {
        let mut slot = self.session.lock().await;
        let session = match slot.take().filter(|it| !it.service.is_transport_closed()) {
            Some(session) => session,
            None => timeout(STARTING, self.connect())
                .await
                .map_err(|_| Fault::later("it did not start in time"))??,
        };
        Ok(slot.insert(session).service.peer().clone())
    }

    async fn connect(&self) -> Result<Session, Fault> {
        match &self.way {
            Way::Program { program, arguments, environment } => {
                let mut command = process::command(program);
                command.args(arguments).envs(environment).current_dir("/").stderr(Stdio::null());
                let (group, mut child) = Group::start(command).map_err(Fault::later)?;
                let pipes = child.stdout.take().zip(child.stdin.take());
                let (output, input) = pipes.ok_or_else(|| Fault::later("it has no pipes"))?;
                let pipes = AsyncRwTransport::new_client(output, input)
                    .with_max_line_length(LONGEST_MESSAGE);
                Ok(Session { service: greet(pipes).await?, _process: Some((group, child)) })
            }
            Way::Http { url, token } => {
                let mut config = StreamableHttpClientTransportConfig::with_uri(url.as_str());
                config.auth_header.clone_from(token);
                (config.max_sse_event_size, config.max_json_response_size) =
                    (LONGEST_MESSAGE, LONGEST_MESSAGE);
                let client = Client::builder().redirect(Policy::none());
                let client =
                    if url.scheme() == "http" { client.no_proxy() } else { client }.build()?;
                let service =
                    greet(StreamableHttpClientTransport::with_client(client, config)).await?;
                Ok(Session { service, _process: None })
            }
        }
    }
}

async fn greet<E: std::error::Error + Send + Sync + 'static, A>(
    transport: impl IntoTransport<RoleClient, E, A>,
) -> Result<RunningService<RoleClient, ()>, Fault> {
    let either = ClientLifecycleMode::Auto {
        preferred_versions: vec![ProtocolVersion::LATEST],
        legacy_version: None,
    };
    // The cause may hold the address, which may be a secret.
    let greeted = ().serve_with_lifecycle(transport, either).await;
    greeted.map_err(|_| {
        Fault::later(
            "it did not answer as an MCP server. Check its command or address, and its secrets",
        )
    })
}
