//! An approval is an item until a receipt answers it, which deletes it in the same transaction.

use skippy_protocol::app::Approval;
use skippy_protocol::{ItemKind, Receipt, Result};
use sqlx::SqliteConnection;

use crate::receipts::receipt;
use crate::{Record, Thing};

impl Thing for Approval {
    const KIND: ItemKind = ItemKind::Approval;
    const NOUN: &str = "approval";
}

impl Record {
    /// The approval that waits, if this person asked for it. In a group, others see it too.
    pub async fn own_approval(&self, start_of_id: &str) -> Result<Option<String>> {
        let read = sqlx::query_scalar(
            "SELECT i.id FROM items i JOIN receipts r ON r.item_id = i.id JOIN turns t ON t.id = r.turn_id
             WHERE i.kind = 'approval' AND i.body IS NOT NULL AND i.audience_id = ?1
               AND r.audience_id = ?1 AND t.person_id = ?2 AND substr(i.id, 1, length(?3)) = ?3
             ORDER BY i.place",
        )
        .bind(self.audience)
        .bind(self.person)
        .bind(start_of_id)
        .fetch_optional(&self.store.readers);
        self.store.attempt("read the approval", read).await
    }

    /// What came of an approval, once it has been given or declined.
    pub async fn answer_to(&self, approval_id: &str) -> Result<Option<Receipt>> {
        let read =
            async { self.answer_in(&mut *self.store.readers.acquire().await?, approval_id).await };
        self.store.attempt("read the approval", read).await
    }

    pub(crate) async fn answer_in(
        &self,
        connection: &mut SqliteConnection,
        approval_id: &str,
    ) -> sqlx::Result<Option<Receipt>> {
        sqlx::query("SELECT * FROM receipts WHERE approval_id = ? AND audience_id = ?")
            .bind(approval_id)
            .bind(self.audience)
            .try_map(receipt)
            .fetch_optional(connection)
            .await
    }
}
