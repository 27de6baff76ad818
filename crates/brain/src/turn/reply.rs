//! The reply: as the model gives it, and as the person heard it.

use futures::TryStreamExt;
use skippy_llm::{Event, Provider, Request};
use skippy_protocol::{Error, ErrorCode, ReplyEvent};
use skippy_store::Reply;
use tokio_util::sync::CancellationToken;

use super::task::Events;

/// Passes the model's words on as they come, until it ends, fails or is stopped.
pub(super) async fn think(
    provider: &dyn Provider,
    request: Request,
    events: &Events,
    stop: &CancellationToken,
) -> Reply {
    let mut reply = Reply::default();
    let streaming = async {
        let mut stream = provider.stream(request);
        while let Some(event) = stream.try_next().await? {
            match event {
                Event::Serving { model } => reply.model = Some(model),
                Event::Text(text) => {
                    reply.text.push_str(&text);
                    events.send(ReplyEvent::Text { text });
                }
            }
        }
        if reply.text.trim().is_empty() {
            let message = "The model answered with nothing. Ask again, or choose another model.";
            return Err(Error::new(ErrorCode::ModelEmpty, message));
        }
        Ok(())
    };
    let ended = stop.run_until_cancelled(streaming).await;
    reply.cut_short = ended != Some(Ok(()));
    reply.failure = ended.and_then(Result::err);
    reply
}

/// Cuts the reply down to its first `heard` bytes, and says whether that lost any words.
pub(super) fn keep_heard(reply: &mut Reply, heard: Option<usize>) -> bool {
    let Some(offset) = heard else { return false };
    let end = reply.text.floor_char_boundary(offset);
    let cut = !reply.text[end..].trim().is_empty();
    if cut {
        reply.text.truncate(end);
        reply.cut_short = true;
    }
    cut
}
