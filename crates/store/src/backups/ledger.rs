//! What was forgotten or revoked, by id alone. It lies outside the record, so that it outlives a
//! damaged one, and no restore brings any of it back.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use skippy_protocol::app::{Forget, Forgettable};
use skippy_protocol::{Error, Result};
use sqlx::types::Json;

use crate::memory::forget::DoomedTurn;
use crate::{AudienceId, PersonId, Record, Store};

const FILE: &str = "forgotten.jsonl";

/// One line of it. Later releases must still read its JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Erasure {
    Words {
        audience: AudienceId,
        target: Forget,
        /// Each with whether it was the target, and not only the asking.
        turns: Vec<(String, bool)>,
    },
    Token(String),
}

impl Erasure {
    pub fn of(audience: AudienceId, target: &Forget, turns: &[DoomedTurn]) -> Self {
        // A client chooses a conversation's id, so that may be words. It may also be used again.
        let id = if target.what == Forgettable::Conversation {
            String::new()
        } else {
            target.id.clone()
        };
        let turns = turns.iter().map(|turn| (turn.public_id.clone(), turn.targeted)).collect();
        Self::Words { audience, target: Forget { what: target.what, id }, turns }
    }
}

impl Store {
    /// It is on the disk before the record changes.
    pub(crate) fn enter(&self, erasure: &Erasure) -> io::Result<()> {
        let mut file = OpenOptions::new()
            .append(true)
            .create(true)
            .mode(0o600)
            .open(self.path.with_file_name(FILE))?;
        // The break comes first, so that a line which a full disk cut short spoils no other.
        file.write_all(format!("\n{}", serde_json::to_string(erasure)?).as_bytes())?;
        file.sync_all()
    }

    /// Says whether there was anything to erase.
    async fn erase_again(&self, erasure: &Erasure) -> sqlx::Result<bool> {
        let mut transaction = self.begin().await?;
        match erasure {
            Erasure::Token(id) => {
                sqlx::query("DELETE FROM tokens WHERE id = ?")
                    .bind(id)
                    .execute(&mut *transaction)
                    .await?;
                transaction.commit().await.map(|()| false)
            }
            Erasure::Words { audience, target, turns } => {
                let held = sqlx::query_as(
                    "SELECT t.id, public_id, conversation_id, FALSE AS running, value ->> 1 AS targeted
                     FROM json_each(?) CROSS JOIN turns t ON public_id = value ->> 0",
                );
                let held: Vec<DoomedTurn> =
                    held.bind(Json(turns)).fetch_all(&mut *transaction).await?;
                let fact =
                    sqlx::query_scalar("SELECT count(*) FROM items WHERE id = ?").bind(&target.id);
                let has_fact: bool = fact.fetch_one(&mut *transaction).await?;
                if held.is_empty() && !has_fact {
                    return Ok(false);
                }
                let record = Record {
                    store: self.clone(),
                    person: PersonId(audience.0),
                    audience: *audience,
                    household: None,
                };
                record.erase(&mut transaction, target, &held).await?;
                transaction.commit().await.map(|()| true)
            }
        }
    }
}

/// Applies the ledger that lies beside `record` to a copy, which is brought up to this format.
pub(super) async fn replay(record: &Path, copy: &Path) -> Result<()> {
    // As bytes, so that a line which is no longer text spoils no other.
    let lines = match fs::read(record.with_file_name(FILE)) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        lines => lines.map_err(|cause| Error::io("read what has been forgotten", &cause))?,
    };
    let store = Store::open_copy(copy).await?;
    let erase = async {
        let mut has_erased = false;
        for erasure in lines.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice) {
            has_erased |= store.erase_again(&erasure).await?;
        }
        if has_erased { store.scrub().await } else { Ok(()) }
    };
    let outcome = store.attempt("wipe what it forgot from a backup", erase).await;
    store.close().await;
    outcome
}
