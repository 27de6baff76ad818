//! Gives new messages their vectors between turns. With nothing to do, it only waits for a change.

use std::time::Duration;

use skippy_meaning::Embedder;
use skippy_protocol::Result;
use skippy_store::{Changed, Store};
use skippy_tools::memory::index;
use tokio::sync::broadcast::Receiver;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::Mind;

/// After a reply is written, its first words still need the processor to be spoken.
const SETTLING: Duration = Duration::from_secs(1);
/// A long backlog waits for this much quiet, as someone in a conversation may be speaking already.
const QUIET: Duration = Duration::from_secs(15);
const RETRY: Duration = Duration::from_secs(600);

pub async fn run(mind: Mind, store: Store, embedder: Embedder, closing: CancellationToken) {
    let mut changes = store.changes();
    let work = async {
        loop {
            match catch_up(&mind, &store, &embedder, &mut changes).await {
                Ok(Backlog::Done) => drop(changes.recv().await),
                Ok(Backlog::Interrupted) => {}
                Err(error) => {
                    tracing::warn!(%error, "new messages can be found only by their words");
                    sleep(RETRY).await;
                }
            }
            sleep(SETTLING).await;
        }
    };
    closing.run_until_cancelled(work).await;
}

enum Backlog {
    Done,
    /// Something changed in the store first.
    Interrupted,
}

async fn catch_up(
    mind: &Mind,
    store: &Store,
    embedder: &Embedder,
    changes: &mut Receiver<Changed>,
) -> Result<Backlog> {
    // Even with nothing to index, as the claim check counts on finding it loaded.
    embedder.load().await?;
    *changes = changes.resubscribe();
    let mut quiet = QUIET;
    while advance(mind, store, embedder).await? {
        if timeout(quiet, changes.recv()).await.is_ok() {
            return Ok(Backlog::Interrupted);
        }
        quiet = Duration::ZERO;
    }
    Ok(Backlog::Done)
}

/// One batch for each record. Says whether there may be more.
async fn advance(mind: &Mind, store: &Store, embedder: &Embedder) -> Result<bool> {
    let mut more = false;
    for record in store.records_to_index().await? {
        mind.idle().await;
        more |= index::advance(&record, embedder).await?;
    }
    Ok(more)
}
