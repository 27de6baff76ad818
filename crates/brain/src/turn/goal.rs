//! Which of the household's goals a turn served, if any.

use skippy_protocol::app::Goal;

use crate::thread::Thread;

/// The cosine above which this embedder's sentences are mostly about the same thing.
const RELATED: f32 = 0.4;

pub(super) async fn served(thread: &Thread, asked: &str) -> Option<String> {
    let embedder = &thread.shared.embedder;
    let goals = thread.record.items::<Goal>().await.ok()?;
    if goals.is_empty() || !embedder.is_loaded() {
        return None;
    }
    let asked = embedder.embed(asked).await.ok()?;
    let (mut nearest, mut best) = (None, RELATED);
    for goal in goals {
        let vector = embedder.embed(&goal.body.text).await.ok()?;
        let likeness = vector.iter().zip(&asked).map(|(one, other)| one * other).sum();
        if likeness > best {
            (nearest, best) = (Some(goal.body.text), likeness);
        }
    }
    nearest
}
