//! A change that an outside service makes. Its receipt is written before the call, so that the call
//! is made at most once, and is put right after it.

use skippy_protocol::{Action, ItemKind, Receipt, Result, Undo};
use sqlx::types::Json;

use crate::receipts::{Entry, receipt};
use crate::{Cause, Record};

pub enum Claimed {
    /// The call is the caller's to make.
    Now(Receipt),
    Before(Receipt),
}

impl Record {
    /// `summary` must hold if nothing more is ever learned.
    pub async fn claim_call(&self, cause: &Cause, summary: String) -> Result<Claimed> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(Claimed::Before(first));
            }
            let (action, kind) = (Action::Queued, ItemKind::Service);
            let entry = Entry { action, kind, item_id: None, summary, undo: Undo::Impossible };
            let receipt = self.issue(&mut transaction, cause, entry).await?;
            transaction.commit().await.map(|()| Claimed::Now(receipt))
        };
        self.store.attempt("note the call", write).await
    }

    pub async fn settle_call(
        &self,
        claimed: &Receipt,
        action: Action,
        summary: &str,
    ) -> Result<Receipt> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            let change = sqlx::query(
                "UPDATE receipts SET action = ? ->> '$', summary = ? WHERE id = ? RETURNING *",
            );
            let change = change.bind(Json(action)).bind(summary).bind(&claimed.id).try_map(receipt);
            let receipt = change.fetch_one(&mut *transaction).await?;
            transaction.commit().await.map(|()| receipt)
        };
        self.store.attempt("note what came of the call", write).await
    }
}
