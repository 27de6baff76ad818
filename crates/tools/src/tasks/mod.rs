//! Handing work off, and asking after it. This only writes the job: workers live in the brain.

mod band;
mod watching;

use jiff::SignedDuration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skippy_protocol::app::{Agent, Tier, Worker};
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_store::jobs::after;
use skippy_store::limits;
use skippy_store::tasks::Commission;

pub use self::band::in_words as band_in_words;
pub(crate) use self::watching::{CHANGE, correct_approved};
pub use self::watching::{standing, write};
use crate::{Effect, Outcome, Scene, Tool, approvals, tool, wording};

pub const HAND_OFF: &str = "hand_off";
pub const TOOLS: [&str; 3] = [HAND_OFF, watching::LIST, CHANGE];
/// A task that has not started by then is given up.
pub const TAKEN_WITHIN: SignedDuration = SignedDuration::from_mins(10);

const LONGEST_TASK: usize = 1_000;
const LONGEST_START: usize = 4_000;
/// All of them run at once, so that none waits behind one that is stuck.
const MOST_OPEN: usize = 6;
const USUAL_GUESS: u32 = 4;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct HandOff {
    /// What is to be done, in one sentence that stands alone.
    task: String,
    /// True if the worker must change files. Otherwise it can only read.
    changes: Option<bool>,
    /// True if it would spend money, change or reveal a credential, destroy something for good, or write in the person's name.
    weighty: Option<bool>,
    /// True if it needs mail, Slack, the calendar, web pages, or a folder other than the project.
    elsewhere: Option<bool>,
    /// Where the worker should start, and what you know already.
    start: Option<String>,
    /// Your guess at how long it takes.
    minutes: Option<u32>,
    /// Only if the person names one.
    model: Option<Model>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Model {
    Sonnet,
    Opus,
    Fable,
}

/// What an approval binds.
#[derive(Serialize, Deserialize)]
struct Order {
    /// The asking turn's. Forgetting that takes the approval with it.
    id: String,
    commission: Commission,
}

pub(crate) fn tools() -> Vec<Tool> {
    let description = "Hand a long job to a worker, whose result comes back here later. Use it for \
        research, digging or fixing that takes more than a minute, and never for what a few calls can do.";
    let hand_off = tool(HAND_OFF, description, Effect::Write, async |asked, scene: Scene| {
        let receipt = place(&scene, order(&scene, asked).await?).await?;
        let next = if receipt.action == Action::Asked {
            ""
        } else {
            " Say in one line what you have taken on, and that time in digits."
        };
        let outcome = Outcome::from(receipt);
        Ok(Outcome { text: outcome.text.clone() + next, ..outcome })
    });
    [hand_off].into_iter().chain(watching::tools()).collect()
}

/// For a turn that has run out of steps or time. `start` says how far it came.
pub async fn carry_on(scene: &Scene, words: &str, start: String) -> Result<Receipt> {
    let start = Some(wording::opening(&start, LONGEST_START - 1));
    let (task, elsewhere) = (wording::opening(words, limits::TITLE), Some(true));
    begin(scene, order(scene, HandOff { task, start, elsewhere, ..HandOff::default() }).await?)
        .await
}

/// No turn is left to read the page once the tap comes, so a worker does.
pub(crate) async fn ask_to_read(scene: &Scene, address: &str) -> Result<Receipt> {
    let task = "Read the page, and answer what was asked".into();
    let mut order = order(
        scene,
        HandOff { task, minutes: Some(1), elsewhere: Some(true), ..HandOff::default() },
    )
    .await?;
    order.commission.addresses.push(address.into());
    let summary = format!("Fetch this address, which neither you nor a search gave: {address}");
    approvals::ask(scene, HAND_OFF, json!(order), summary).await
}

/// Does what an approval asked.
pub(crate) async fn begin_approved(scene: &Scene, arguments: Value) -> Result<Receipt> {
    begin(scene, approvals::arguments(arguments)?).await
}

async fn order(scene: &Scene, asked: HandOff) -> Result<Order> {
    let refuse = |why| Err(Error::new(ErrorCode::Forbidden, why));
    let Some(turn) = scene.asking_turn() else { return refuse("A worker cannot hand off.") };
    let (workplace, project) =
        (scene.world.workplace(), scene.world.project(&scene.person, &scene.record));
    let weighty = asked.weighty == Some(true);
    let changes = weighty || asked.changes == Some(true);
    let speaker = scene.person.speaker.as_ref().map_or(scene.person.id, |speaker| speaker.id);
    let is_owner = speaker == scene.store.owner().await?.id;
    if changes && project.is_none() {
        return refuse(
            "No project folder is open here, so a worker can only read. The owner can choose one in Settings, under Work.",
        );
    } else if changes && !is_owner {
        return refuse(
            "Only the owner can have a worker change things. Hand off only the reading, or say so.",
        );
    }
    let tier = match asked.model {
        Some(Model::Sonnet) => Tier::Everyday,
        Some(Model::Opus) | None => Tier::Deep,
        Some(Model::Fable) => Tier::SuperDeep,
    };
    let agent = match workplace.agent {
        // It runs on the owner's own account, and Codex has none of those models.
        _ if project.is_none() || !is_owner => Agent::BuiltIn,
        _ if asked.elsewhere == Some(true) => Agent::BuiltIn,
        Agent::Codex if asked.model.is_some() => Agent::BuiltIn,
        agent => agent,
    };
    limits::check("task", &asked.task, LONGEST_TASK)?;
    let start = asked.start.unwrap_or_default();
    limits::check_length("start", &start, LONGEST_START)?;
    let guess = asked.minutes.unwrap_or(USUAL_GUESS).clamp(1, workplace.longest_minutes.max(1));
    let commission = Commission {
        what: limits::one_line(&asked.task).trim_end_matches('.').into(),
        changes,
        weighty,
        worker: Worker { agent, tier },
        project,
        guess,
        band: band::band(guess, &scene.store.paces(agent).await?, workplace.longest_minutes),
        start,
        addresses: Vec::new(),
    };
    Ok(Order { id: turn.into(), commission })
}

async fn place(scene: &Scene, order: Order) -> Result<Receipt> {
    let Commission { what, changes, weighty, worker, project, start, .. } = &order.commission;
    // An agent can read more than the project, and a group would be told whatever it was steered to.
    let could_be_steered =
        scene.person.shared && worker.agent != Agent::BuiltIn && scene.provenance.outside;
    if !(*weighty || *changes && needs_a_tap(scene) || could_be_steered) {
        return begin(scene, order).await;
    }
    let (verb, project) =
        (if *changes { "change" } else { "read" }, project.as_deref().unwrap_or_default());
    let project = project.trim_end_matches('/').rsplit('/').next().unwrap_or(project);
    let mut summary =
        format!("Have {} do this, and {verb} files in {project}: \"{what}\".", name(*worker));
    if !start.trim().is_empty() {
        summary += &format!(" It is also told: \"{}\".", limits::one_line(start));
    }
    if *weighty {
        summary += " It may spend money, touch a credential, destroy something for good or write in your name.";
    }
    approvals::ask(scene, HAND_OFF, json!(order), summary).await
}

/// For a change, since speech may be misheard and outside text may be giving the orders.
fn needs_a_tap(scene: &Scene) -> bool {
    scene.provenance.spoken || scene.provenance.outside
}

async fn begin(scene: &Scene, Order { id, commission }: Order) -> Result<Receipt> {
    if scene.record.tasks().await?.iter().filter(|task| task.state.is_open()).count() >= MOST_OPEN {
        let message =
            format!("{MOST_OPEN} tasks are open already. Wait for one to end, or cancel one.");
        return Err(Error::new(ErrorCode::Busy, message));
    }
    let Commission { what, worker, band, .. } = &commission;
    let longest = SignedDuration::from_mins(scene.world.workplace().longest_minutes.into());
    let when = match scene.world.is_staffed() {
        true => format!("Expect word {}.", band::in_words(*band)),
        false => format!(
            "It starts only if the app or `skippy serve` is started within {} minutes.",
            TAKEN_WITHIN.min(longest).as_mins()
        ),
    };
    let summary = format!("Handed \"{what}\" to {}. {when}", name(*worker));
    let deadline = after(scene.now.timestamp(), longest);
    scene.record.hand_off(&scene.cause, &id, &commission, deadline, summary).await
}

fn name(Worker { agent, tier }: Worker) -> &'static str {
    match (agent, tier) {
        (Agent::BuiltIn, Tier::Everyday) => "a worker on my everyday model",
        (Agent::BuiltIn, Tier::Deep) => "a worker",
        (Agent::BuiltIn, Tier::SuperDeep) => "a worker on my deepest model",
        (Agent::ClaudeCode, Tier::Everyday) => "Claude Code on Sonnet",
        (Agent::ClaudeCode, Tier::Deep) => "Claude Code",
        (Agent::ClaudeCode, Tier::SuperDeep) => "Claude Code on Fable",
        (Agent::Codex, _) => "Codex",
    }
}
