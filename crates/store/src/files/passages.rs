//! A file's text, in pieces that can be read in order or searched.

use std::ops::Range;

use jiff::Timestamp;
use skippy_protocol::{Error, ErrorCode, Result};
use sqlx::sqlite::SqliteRow;
use sqlx::{Row, SqliteConnection};

use super::{File, file, select_files};
use crate::Record;
use crate::memory::telling_words;

/// In bytes. The smallest model has room for one.
const LONGEST: usize = 700;
/// A passage's number has this many bits of its row's id.
const BITS: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// From zero.
    pub number: u32,
    pub text: String,
}

impl Record {
    /// End to end, they are the text.
    pub async fn passages(&self, file: &File, numbers: Range<u32>) -> Result<Vec<Passage>> {
        let row_id = |number: u32| (file.place << BITS) + i64::from(number.min(file.passages));
        let read = sqlx::query(
            "SELECT rowid AS row, text FROM passages WHERE rowid >= ? AND rowid < ? ORDER BY rowid",
        )
        .bind(row_id(numbers.start))
        .bind(row_id(numbers.end))
        .try_map(|row| passage(&row))
        .fetch_all(&self.store.readers);
        self.store.attempt("read the file", read).await
    }

    /// The best first.
    pub async fn search_file(&self, file: &File, query: &str, most: u32) -> Result<Vec<Passage>> {
        let Some(words) = any_of(query) else { return Ok(Vec::new()) };
        let read = sqlx::query(
            "SELECT rowid AS row, text FROM passages
             WHERE text MATCH ? AND rowid >= ? AND rowid < ? ORDER BY rank LIMIT ?",
        )
        .bind(words)
        .bind(file.place << BITS)
        .bind((file.place + 1) << BITS)
        .bind(most)
        .try_map(|row| passage(&row))
        .fetch_all(&self.store.readers);
        self.store.attempt("search the file", read).await
    }

    /// The files that have the words in their name or text, best first, each with its best passage.
    pub async fn search_files(
        &self,
        query: &str,
        during: Range<Timestamp>,
    ) -> Result<Vec<(File, Passage)>> {
        let Some(words) = any_of(query) else { return Ok(Vec::new()) };
        let read = sqlx::query(select_files!(
            ", best.row, (SELECT text FROM passages WHERE rowid = best.row) AS text",
            "(SELECT rowid AS row, min(rank) AS score FROM passages WHERE passages MATCH ?2
              GROUP BY rowid >> 20) best
             CROSS JOIN files f ON f.place = best.row >> 20
             WHERE f.audience_id = ?1 AND f.at >= ?3 AND f.at < ?4
               AND f.place IN (SELECT file FROM attachments)
             ORDER BY best.score, f.place DESC"
        ))
        .bind(self.audience)
        .bind(words)
        .bind(during.start.as_microsecond())
        .bind(during.end.as_microsecond())
        .try_map(|row| Ok((file(&row)?, passage(&row)?)))
        .fetch_all(&self.store.readers);
        self.store.attempt("search the files", read).await
    }
}

/// Cuts between lines where it can, and else between words.
pub(super) fn split(mut text: &str) -> Result<Vec<&str>> {
    let mut passages = Vec::new();
    while text.len() > LONGEST {
        let head = &text[..text.floor_char_boundary(LONGEST)];
        let after = |gap| head.rfind(gap).filter(|&at| at > LONGEST / 2).map(|at| at + 1);
        let passage;
        (passage, text) = text.split_at(after('\n').or(after(' ')).unwrap_or(head.len()));
        passages.push(passage);
    }
    passages.push(text);
    if passages.len() >> BITS > 0 {
        return Err(Error::new(
            ErrorCode::TooLarge,
            "The file has too much text. Send it in parts.",
        ));
    }
    Ok(passages)
}

pub(super) async fn index(
    connection: &mut SqliteConnection,
    file: &File,
    first: usize,
    texts: &[&str],
) -> sqlx::Result<()> {
    for (text, number) in texts.iter().zip(first as i64..) {
        sqlx::query("INSERT INTO passages (rowid, name, text) VALUES (?, ?, ?)")
            .bind((file.place << BITS) + number)
            .bind((number == 0).then_some(&file.info.name))
            .bind(text)
            .execute(&mut *connection)
            .await?;
    }
    Ok(())
}

/// The words hold only letters and digits, so none can be read as an operator once it is quoted.
fn any_of(query: &str) -> Option<String> {
    let words: Vec<_> = telling_words(query).iter().map(|word| format!("\"{word}\"")).collect();
    (!words.is_empty()).then(|| words.join(" OR "))
}

fn passage(row: &SqliteRow) -> sqlx::Result<Passage> {
    let number = row.try_get::<i64, _>("row")? % (1 << BITS);
    Ok(Passage { number: number as u32, text: row.try_get("text")? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_cut_into_short_passages_that_lose_nothing() {
        let mut random = fastrand::Rng::with_seed(11);
        for _ in 0..100 {
            let pieces = ["word", " ", "\n", "日本", "é", &"x".repeat(900)];
            let text: String =
                (0..random.usize(..900)).filter_map(|_| random.choice(pieces)).collect();
            let passages = split(&text).unwrap();
            assert_eq!(passages.concat(), text);
            assert!(passages.iter().all(|passage| passage.len() <= LONGEST));
        }
    }
}
