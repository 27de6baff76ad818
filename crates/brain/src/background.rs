//! A request to a model that nobody is waiting on.

use futures::TryStreamExt;
use skippy_llm::{Event, Message, Part, Request};
use skippy_protocol::app::Tier;
use skippy_protocol::{Result, Role};

use crate::thread::Thread;

impl Thread {
    /// Gives the model's message. It is paid for like any other.
    pub async fn ask_apart(&self, tier: Tier, request: Request) -> Result<Message> {
        let provider = self.tiers.provider(tier);
        let estimate = provider.estimate(&request);
        let mut tab = self.shared.purse.open_tab(estimate, self.tiers.daily_cap).await?;
        let (mut stream, mut parts) = (provider.in_background(request), Vec::new());
        while let Some(event) = stream.try_next().await? {
            match (event, parts.last_mut()) {
                (Event::Serving { .. }, _) => {}
                (Event::Usage(usage), _) => tab.cost = usage.cost,
                (Event::Text(text), Some(Part::Text(before))) => before.push_str(&text),
                (Event::Text(text), _) => parts.push(Part::Text(text)),
                (Event::Call(call), _) => parts.push(Part::Call(call)),
                (Event::Thought(thought), _) => parts.push(Part::Thought(thought)),
            }
        }
        Ok(Message { role: Role::Assistant, parts })
    }
}

/// A request with one message and no tools.
pub(crate) fn question(system: &str, text: String) -> Request {
    let messages = vec![Message { role: Role::User, parts: vec![Part::Text(text)] }];
    Request { system: system.trim_end().into(), messages, ..Request::default() }
}
