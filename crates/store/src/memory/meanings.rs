//! Each message's vector, kept twice: in bytes to score it, and in bits to find it quickly.

use std::collections::BinaryHeap;

use skippy_protocol::Result;
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use crate::{AudienceId, Record, Store};

/// MiniLM's unit vectors stay within about 0.4 in every dimension, so this fills a byte.
const SCALE: f32 = 300.0;
/// A sketch is its message's id in one word, and the signs of 384 dimensions in six.
const SKETCH_WORDS: usize = 7;

/// A message that has no vector yet.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Unindexed {
    id: i64,
    pub text: String,
}

impl Store {
    /// The records that have messages without a vector.
    pub async fn records_to_index(&self) -> Result<Vec<Record>> {
        let read = sqlx::query_as(
            "SELECT a.id, p.id FROM audiences a JOIN people p ON a.id IN (p.id, p.work_id, p.test_id)
             WHERE EXISTS (SELECT 1 FROM meanings INDEXED BY unindexed
                           WHERE audience_id = a.id AND vector IS NULL)",
        );
        let behind: Vec<(AudienceId, _)> =
            self.attempt("read the search index", read.fetch_all(&self.readers)).await?;
        let record =
            |(audience, person)| Record { store: self.clone(), person, audience, household: None };
        Ok(behind.into_iter().map(record).collect())
    }
}

impl Record {
    /// Counts no further than `most`.
    pub async fn count_unindexed(&self, most: u32) -> Result<u32> {
        let read = sqlx::query_scalar(
            "SELECT count(*) FROM (SELECT 1 FROM meanings INDEXED BY unindexed
                                   WHERE audience_id = ? AND vector IS NULL LIMIT ?)",
        )
        .bind(self.audience)
        .bind(most)
        .fetch_one(&self.store.readers);
        self.store.attempt("read the search index", read).await
    }

    /// Newest first.
    pub async fn unindexed(&self, most: u32) -> Result<Vec<Unindexed>> {
        let read = sqlx::query_as(
            "SELECT m.id, m.text FROM meanings v INDEXED BY unindexed
             JOIN messages m ON m.id = v.message_id
             WHERE v.audience_id = ? AND v.vector IS NULL ORDER BY v.message_id DESC LIMIT ?",
        )
        .bind(self.audience)
        .bind(most)
        .fetch_all(&self.store.readers);
        self.store.attempt("read the search index", read).await
    }

    /// Passes over a message that has changed or gone since it was read.
    pub async fn index(&self, messages: &[Unindexed], vectors: &[Vec<f32>]) -> Result<()> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            for (message, vector) in messages.iter().zip(vectors) {
                let sketch = sketch(message.id, vector).map(u64::to_le_bytes);
                let bytes: Vec<u8> = vector.iter().map(|&value| to_byte(value)).collect();
                sqlx::query(
                    "UPDATE meanings SET sketch = ?1, vector = ?2
                     WHERE message_id = ?3 AND audience_id = ?4
                       AND (SELECT text FROM messages WHERE id = ?3) = ?5",
                )
                .bind(sketch.as_flattened())
                .bind(bytes)
                .bind(message.id)
                .bind(self.audience)
                .bind(&message.text)
                .execute(&mut *transaction)
                .await?;
            }
            sqlx::query(
                "UPDATE bundles INDEXED BY stale_bundles SET sketches = (
                     SELECT sketches FROM fresh_bundles f
                     WHERE f.audience_id = bundles.audience_id AND f.first_id = bundles.first_id)
                 WHERE audience_id = ? AND sketches IS NULL",
            )
            .bind(self.audience)
            .execute(&mut *transaction)
            .await?;
            transaction.commit().await
        };
        self.store.attempt("save the search index", write).await
    }

    /// The messages whose signs differ least from this vector's.
    pub(super) async fn nearest(&self, vector: &[f32], most: usize) -> sqlx::Result<Vec<i64>> {
        let wanted = sketch(0, vector);
        let distance = |sketch: &[[u8; 8]; SKETCH_WORDS]| {
            let mut differing = 0;
            for word in 1..SKETCH_WORDS {
                differing += (u64::from_le_bytes(sketch[word]) ^ wanted[word]).count_ones();
            }
            // Of equals, the newer comes first.
            (differing, -i64::from_le_bytes(sketch[0]))
        };
        let mut nearest = BinaryHeap::<(u32, i64)>::with_capacity(most);
        let sift = |row: SqliteRow| {
            let bundle: &[u8] = row.try_get(0)?;
            for candidate in bundle.as_chunks().0.as_chunks().0.iter().map(&distance) {
                if nearest.len() < most {
                    nearest.push(candidate);
                } else if let Some(mut furthest) = nearest.peek_mut()
                    && candidate < *furthest
                {
                    *furthest = candidate;
                }
            }
            Ok(())
        };
        sqlx::query("SELECT sketches FROM fresh_bundles WHERE audience_id = ?")
            .bind(self.audience)
            .try_map(sift)
            .fetch_all(&self.store.readers)
            .await?;
        Ok(nearest.into_sorted_vec().into_iter().map(|(_, id)| -id).collect())
    }
}

/// The cosine between a unit vector and a stored one.
pub(super) fn likeness(vector: &[f32], stored: &[u8]) -> f32 {
    let products = vector.iter().zip(stored).map(|(a, b)| a * f32::from(b.cast_signed()));
    products.sum::<f32>() / SCALE
}

fn to_byte(value: f32) -> u8 {
    ((value * SCALE).round() as i8).cast_unsigned()
}

fn sketch(id: i64, vector: &[f32]) -> [u64; SKETCH_WORDS] {
    let mut sketch = [id.cast_unsigned(); SKETCH_WORDS];
    for (word, values) in sketch[1..].iter_mut().zip(vector.chunks(64)) {
        *word = values.iter().fold(0, |signs, &value| (signs << 1) | u64::from(value > 0.0));
    }
    sketch
}
