//! Bearer tokens, each of which says who is speaking.

use sha2::{Digest, Sha256};
use skippy_protocol::app::{NewToken, TokenInfo};
use skippy_protocol::{Error, ErrorCode, Result};
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};

use crate::backups::Erasure;
use crate::record::{now, timestamp};
use crate::{Person, Store, ids, limits};

impl Store {
    pub async fn issue_token(&self, person: &Person, label: &str) -> Result<NewToken> {
        limits::check_length("label", label, limits::NAME)?;
        let write = async {
            // SQLite's generator is ChaCha20, seeded by the system. That of `ids` can be predicted.
            let token: String =
                sqlx::query_scalar("SELECT 'skippy_' || lower(hex(randomblob(32)))")
                    .fetch_one(&self.writer)
                    .await?;
            let id = ids::item_id();
            sqlx::query("INSERT INTO tokens VALUES (?, ?, ?, ?, ?)")
                .bind(&id)
                .bind(person.id)
                .bind(hash(&token))
                .bind(limits::one_line(label))
                .bind(now())
                .execute(&self.writer)
                .await?;
            self.announce_people();
            Ok(NewToken { id, token })
        };
        self.attempt("save the token", write).await
    }

    pub async fn bearer_of(&self, token: &str) -> Result<Option<Person>> {
        let read = sqlx::query_as(
            "SELECT p.* FROM tokens t JOIN people p ON p.id = t.person_id WHERE t.hash = ?",
        )
        .bind(hash(token))
        .fetch_optional(&self.readers);
        self.attempt("look up the token", read).await
    }

    /// Their own, oldest first. The owner sees everybody's.
    pub async fn tokens(&self, asker: &Person) -> Result<Vec<TokenInfo>> {
        let read = sqlx::query(
            "SELECT p.*, t.id AS token_id, t.label, t.created_at
             FROM tokens t JOIN people p ON p.id = t.person_id
             WHERE ? OR p.id = ? ORDER BY t.rowid",
        )
        .bind(asker.owner)
        .bind(asker.id)
        .try_map(|row: SqliteRow| {
            let person = Person::from_row(&row)?;
            Ok(TokenInfo {
                id: row.try_get("token_id")?,
                person: person.handle().to_owned(),
                label: row.try_get("label")?,
                created_at: format!("{:.0}", timestamp(&row, "created_at")?),
            })
        })
        .fetch_all(&self.readers);
        self.attempt("list the tokens", read).await
    }

    /// One of those that `tokens` shows them.
    pub async fn revoke_token(&self, asker: &Person, id: &str) -> Result<()> {
        let write = sqlx::query("DELETE FROM tokens WHERE id = ? AND (? OR person_id = ?)")
            .bind(id.trim())
            .bind(asker.owner)
            .bind(asker.id)
            .execute(&self.writer);
        if self.attempt("revoke the token", write).await?.rows_affected() == 0 {
            let message = "No token has that id. Look at the list of tokens again.";
            return Err(Error::new(ErrorCode::NotFound, message));
        }
        self.announce_people();
        self.enter(&Erasure::Token(id.trim().into()))
            .map_err(|cause| Error::io("keep the token out of its backups", &cause))
    }
}

/// A token is 256 random bits, so it needs no salt and no slow hash.
fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}
