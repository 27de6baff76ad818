//! A door sends a reply whole, but not through a look-up: what is ready goes ahead, with each
//! progress line. Mail gets only the one reply.

use futures::StreamExt;
use skippy_protocol::{ReplyEvent, Surface, Turn};
use skippy_store::{
    PersonId, Store,
    doors::{NewParcel, Way},
    ids,
};

/// Gives the turn's last event. Its answer lacks the lines that went ahead.
pub(super) async fn relay(
    mut turn: Box<dyn Turn>,
    store: Store,
    way: Way,
    person: PersonId,
) -> Option<ReplyEvent> {
    let (mut said, mut sent) = (String::new(), 0);
    loop {
        match turn.next().await? {
            ReplyEvent::Text { text } => said += &text,
            ReplyEvent::Progress { text } if way.door != Surface::Mail => {
                let ready = said.rfind('\n').map_or(0, |end| end + 1);
                let text = format!("{}{text}", &said[sent..ready]);
                let parcel = NewParcel {
                    key: ids::turn_id(),
                    way: way.clone(),
                    person,
                    text,
                    files: Vec::new(),
                };
                let posted = if ready > sent {
                    store.post(parcel).await
                } else {
                    store.post_in_passing(parcel).await
                };
                sent = posted.map_or(sent, |()| ready);
            }
            ReplyEvent::Done { mut answer } => {
                if let Some(rest) =
                    answer.reply.strip_prefix(&said[..sent]).filter(|rest| !rest.trim().is_empty())
                {
                    answer.reply = rest.into();
                }
                return Some(ReplyEvent::Done { answer });
            }
            failed @ ReplyEvent::Failed { .. } => return Some(failed),
            _ => {}
        }
    }
}
