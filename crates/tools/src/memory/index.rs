//! Giving messages their vectors.

use skippy_meaning::Embedder;
use skippy_protocol::Result;
use skippy_store::Record;
use tokio::sync::Mutex;

/// About a fifth of a second's work.
const BATCH: u32 = 16;

/// Two at once would embed the same messages.
static WORKER: Mutex<()> = Mutex::const_new(());

/// Embeds a few of the newest messages that need it. Says whether there may be more.
pub async fn advance(record: &Record, embedder: &Embedder) -> Result<bool> {
    let _working = WORKER.lock().await;
    let messages = record.unindexed(BATCH).await?;
    if !messages.is_empty() {
        let texts: Vec<_> = messages.iter().map(|message| &message.text).collect();
        record.index(&messages, &embedder.embed_all(&texts).await?).await?;
    }
    Ok(messages.len() == BATCH as usize)
}

/// Embeds all that is waiting, unless that is more than `most`. Without their vectors, messages
/// are still found by their words, so a failure is no reason to stop.
pub async fn catch_up(record: &Record, embedder: &Embedder, most: u32) {
    let work = async {
        if (1..=most).contains(&record.count_unindexed(most + 1).await?) {
            while advance(record, embedder).await? {}
        }
        Result::<()>::Ok(())
    };
    if let Err(error) = work.await {
        tracing::warn!(%error, "some messages can be found only by their words");
    }
}
