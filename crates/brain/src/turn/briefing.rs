//! What is settled before a model is asked anything: the tier, and what the model is given.

use std::time::{Duration, Instant};

use futures::future::{OptionFuture, try_join};
use skippy_llm::{Provider, Request};
use skippy_protocol::app::{Assessment, Tier, TierReason, Trace};
use skippy_protocol::{Ask, Receipt, Result};
use tokio::time::timeout;

use super::milliseconds_since;
use crate::thread::Thread;

/// After this, the everyday tier simply answers.
const ASSESSING: Duration = Duration::from_millis(400);
/// How far back a true claim about an earlier change can reach.
const EARLIER_RECEIPTS: u32 = 200;

pub(super) struct Briefing {
    pub note: Option<String>,
    pub window_from: i64,
    pub openings: Openings,
    pub earlier: Vec<Receipt>,
    pub trace: Trace,
}

/// The first request, for each size of model that the turn may pass to. Both are built before the
/// turn is recorded, as a context loaded later would hold the person's words twice.
pub(super) struct Openings {
    chosen: Request,
    unlike: Option<(bool, Request)>,
}

impl Openings {
    pub fn request_for(&self, provider: &dyn Provider) -> Request {
        let unlike = self.unlike.as_ref().filter(|(small, _)| *small == provider.is_small());
        unlike.map_or(&self.chosen, |(_, request)| request).clone()
    }
}

impl Briefing {
    pub async fn prepare(thread: &Thread, ask: &Ask, began: Instant) -> Result<Self> {
        let assessment = assess(thread, &ask.text).await;
        let (tier, tier_reason) = match &assessment {
            Some(read) if read.route_asked => (read.route, TierReason::Asked),
            Some(read) if read.route > Tier::Everyday => (read.route, TierReason::Weighty),
            _ => (Tier::Everyday, TierReason::Usual),
        };
        let (context, earlier) = try_join(thread.context(tier), earlier_receipts(thread)).await?;
        let note = context.note(ask.spoken);
        let chosen = context.asking(note.as_deref(), &ask.text);
        let unlike = OptionFuture::from(thread.tiers.unlike(tier).map(async |tier| {
            let request = thread.context(tier).await?.asking(note.as_deref(), &ask.text);
            Ok((thread.tiers.provider(tier).is_small(), request))
        }));
        let unlike: Option<Result<_>> = unlike.await;

        let mut trace = Trace {
            assessment,
            tier,
            tier_reason,
            tools_offered: chosen.tools.iter().map(|tool| tool.name.clone()).collect(),
            start_ms: milliseconds_since(began),
            ..Trace::default()
        };
        context.describe(&mut trace);
        let openings = Openings { chosen, unlike: unlike.transpose()? };
        Ok(Self { note, window_from: context.window_from(), openings, earlier, trace })
    }
}

pub(super) async fn earlier_receipts(thread: &Thread) -> Result<Vec<Receipt>> {
    thread.record.recent_receipts(EARLIER_RECEIPTS).await
}

async fn assess(thread: &Thread, text: &str) -> Option<Assessment> {
    if !thread.tiers.assess {
        return None;
    }
    timeout(ASSESSING, thread.shared.reader.assess(text)).await.ok()?.ok()
}
