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
    /// An approval that this person asked for, whether or not it still waits. In a group, others
    /// see it too.
    pub async fn own_approval(&self, start_of_id: &str) -> Result<Option<String>> {
        let read = sqlx::query_scalar(
            "SELECT r.item_id FROM receipts r JOIN turns t ON t.id = r.turn_id
             WHERE r.audience_id = ?1 AND r.kind = 'approval' AND t.person_id = ?2
               AND substr(r.item_id, 1, length(?3)) = ?3
             ORDER BY r.place DESC",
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
