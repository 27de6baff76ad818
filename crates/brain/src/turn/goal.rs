//! Which of the household's goals a turn served, if any.

use skippy_protocol::app::{Goal, Item};

use crate::thread::Thread;

/// The cosine above which this embedder's sentences are mostly about the same thing.
const RELATED: f32 = 0.4;

pub(super) async fn served(thread: &Thread, asked: &str) -> Option<String> {
    let embedder = &thread.shared.embedder;
    let goals = thread.record.items::<Goal>().await.ok()?;
    if goals.is_empty() || !embedder.is_loaded() {
        return None;
    }
    let mut vectors = thread.shared.goal_vectors.lock().await;
    let mut known = std::mem::take(&mut *vectors);
    for Item { body: Goal { text }, .. } in goals {
        let vector = match known.remove(&text) {
            Some(vector) => vector,
            None => embedder.embed(&text).await.ok()?,
        };
        vectors.insert(text, vector);
    }
    let asked = embedder.embed(asked).await.ok()?;
    let likeness = |vector: &[f32]| vector.iter().zip(&asked).map(|(one, other)| one * other).sum();
    let likenesses = vectors.iter().map(|(text, vector)| (text, likeness(vector)));
    let (nearest, best) = likenesses.max_by(|one, other| f32::total_cmp(&one.1, &other.1))?;
    (best > RELATED).then(|| nearest.clone())
}
