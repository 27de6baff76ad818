//! How the household spells its names: the words that it keeps, and the text that it has typed.

use skippy_protocol::app::Word;
use skippy_protocol::{ItemKind, Result};

use crate::{Record, Thing};

impl Thing for Word {
    const KIND: ItemKind = ItemKind::Word;
    const NOUN: &str = "word";

    fn is_shared(&self) -> bool {
        self.shared
    }
}

impl Record {
    /// The wording of facts and of open to-dos and cards, newest first. Whatever was last worded in
    /// a spoken turn is left out, as it may have been misheard.
    pub async fn typed_wordings(&self, most: u32) -> Result<Vec<String>> {
        let read = sqlx::query_scalar(
            "WITH wordings (kind, field) AS
                 (VALUES ('fact', 'text'), ('todo', 'name'), ('card', 'title'))
             SELECT i.body ->> w.field FROM items i JOIN wordings w ON w.kind = i.kind
             WHERE i.audience_id IN (?, ?) AND i.body IS NOT NULL
               AND i.body ->> 'done' IS NOT TRUE AND i.body ->> 'column' IS NOT 'done'
               AND (SELECT t.spoken FROM changes c
                    JOIN receipts r ON r.id = c.receipt_id LEFT JOIN turns t ON t.id = r.turn_id
                    WHERE c.item_id = i.id AND r.undo <> 'done'
                      AND c.before ->> 'body' ->> w.field IS NOT c.after ->> 'body' ->> w.field
                    ORDER BY r.place DESC LIMIT 1) IS NOT TRUE
             ORDER BY i.place DESC LIMIT ?",
        )
        .bind(self.audience)
        .bind(self.household)
        .bind(most)
        .fetch_all(&self.store.readers);
        self.store.attempt("read the household's words", read).await
    }
}
