//! What is settled before a model is asked anything: the tier, and what the model is given.

use std::time::{Duration, Instant};

use futures::future::try_join3;
use skippy_protocol::app::{Assessment, TaskState, Tier, TierReason, Trace};
use skippy_protocol::{Action, Ask, ItemKind, Receipt, Result};
use tokio::time::timeout;

use super::milliseconds_since;
use crate::context::{Opening, Present};
use crate::thread::Thread;

/// After this, the everyday tier simply answers.
const ASSESSING: Duration = Duration::from_millis(400);
/// How far back a true claim about an earlier change can reach.
const EARLIER_RECEIPTS: u32 = 200;

pub(super) struct Briefing {
    pub window_from: i64,
    pub opening: Opening,
    pub earlier: Vec<Receipt>,
    pub trace: Trace,
}

impl Briefing {
    pub async fn prepare(thread: &Thread, present: Present<'_>, began: Instant) -> Result<Self> {
        let ask = present.ask;
        let assessing = async {
            Ok(if is_assessed_later(thread, ask) { None } else { assess(thread, ask).await })
        };
        // Most turns stay with the everyday model, so its context does not wait for the choice.
        let everyday = thread.context(Tier::Everyday, Some(present));
        let (mut context, earlier, assessment) =
            try_join3(everyday, earlier_receipts(thread), assessing).await?;
        let (tier, tier_reason) = match &assessment {
            Some(read) if read.route_asked => (read.route, TierReason::Asked),
            Some(read) if read.route > Tier::Everyday => (read.route, TierReason::Weighty),
            _ => (Tier::Everyday, TierReason::Usual),
        };
        if thread.tiers.differ(tier, Tier::Everyday) {
            context = thread.context(tier, Some(present)).await?;
        }
        let opening = context.opening(ask);

        let mut trace = Trace {
            assessment,
            tier,
            tier_reason,
            tools_offered: opening.request.tools.iter().map(|tool| tool.name.clone()).collect(),
            start_ms: milliseconds_since(began),
            ..Trace::default()
        };
        context.describe(&mut trace);
        Ok(Self { window_from: context.window_from(), opening, earlier, trace })
    }
}

/// With one server for every tier it is only for the trace, and a voice should not wait for that.
pub(super) fn is_assessed_later(thread: &Thread, ask: &Ask) -> bool {
    ask.spoken && thread.tiers.above(Tier::Everyday).is_none() && !thread.tiers.everyday.is_small()
}

/// A task that has ended no longer bears out "I'm on it". One that changed things bears out those.
pub(super) async fn earlier_receipts(thread: &Thread) -> Result<Vec<Receipt>> {
    let mut receipts = thread.record.recent_receipts(EARLIER_RECEIPTS).await?;
    let promises = |it: &Receipt| it.kind == ItemKind::Task && it.action != Action::Removed;
    if receipts.iter().any(promises) {
        let tasks = thread.record.tasks().await?;
        receipts.retain_mut(|receipt| {
            match tasks.iter().find(|task| receipt.item_id.as_ref() == Some(&task.id)) {
                _ if !promises(receipt) => true,
                Some(task) if task.changes && task.state == TaskState::Done => {
                    receipt.action = Action::Completed;
                    true
                }
                task => task.is_some_and(|task| task.state.is_open()),
            }
        });
    }
    Ok(receipts)
}

pub(super) async fn assess(thread: &Thread, ask: &Ask) -> Option<Assessment> {
    if !thread.tiers.assess {
        return None;
    }
    timeout(ASSESSING, thread.shared.reader.assess(&ask.text)).await.ok()?.ok()
}
