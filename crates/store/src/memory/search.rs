//! Finding messages by their words, their meaning, their neighbours and their month.

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use skippy_protocol::Result;
use skippy_protocol::app::Recalled;
use sqlx::types::Json;

use super::{meanings, query, recalled, select_recalled};
use crate::Record;

/// The query's words share this many matches, newest first, which bounds the time of any search.
const MOST_MATCHES: usize = 60_000;
/// A word in more than one message in ten, and in more than this many, is an everyday word.
const EVERYDAY_AT_LEAST: usize = 20;
/// How many are scored in full, from the words and again from the sketches.
const CANDIDATES: usize = 250;
/// How many of the best lend their score to their neighbours.
const LENDERS: usize = 80;

const WORDS_WEIGHT: f32 = 1.25;
const MEANING_WEIGHT: f32 = 2.5;
/// Unrelated texts are about this alike.
const CHANCE_LIKENESS: f32 = 0.2;
const MONTH_BONUS: f32 = 0.5;
/// What a message lends to the two before it and the two after. An answer often lacks the words
/// of its question, so the next message gets most.
const LOANS: [f32; 4] = [0.4, 0.4, 0.6, 0.4];
/// Messages further apart than an hour are not neighbours.
const PAUSE_MICROSECONDS: u64 = 3_600_000_000;

/// A search that has looked at the words, and can be finished with or without their meaning.
pub struct Search {
    record: Record,
    /// For each message, its share of the query's words, the rare ones counting most.
    shares: HashMap<i64, f32>,
    gist: String,
    month: Option<i8>,
}

#[derive(Clone, Copy)]
struct Scored {
    at: i64,
    score: f32,
}

impl Record {
    pub async fn search(&self, query: &str) -> Result<Search> {
        let words = query::telling_words(query);
        let most = MOST_MATCHES / words.len().max(1);
        let read = self.matches(&words, most);
        let (total, matches) = self.store.attempt("search the record", read).await?;

        let rarity = |count: usize| ((total as f32 + 1.0) / (count as f32 + 0.5)).ln().max(0.01);
        let found = || matches.iter().filter(|ids| !ids.is_empty());
        let whole: f32 = found().map(|ids| rarity(ids.len())).sum();
        let mut shares = HashMap::with_capacity(found().map(Vec::len).sum());
        for ids in found() {
            let share = rarity(ids.len()) / whole;
            ids.iter().for_each(|&id| *shares.entry(id).or_default() += share);
        }

        let usual = (total / 10).max(EVERYDAY_AT_LEAST).min(most - 1);
        let everyday = words.iter().zip(&matches).filter(|(_, ids)| ids.len() > usual);
        let everyday: Vec<&str> = everyday.map(|(word, _)| word.as_str()).collect();
        let unwanted = if everyday.len() < words.len() { &everyday[..] } else { &[] };
        let (gist, month) = (query::without(query, unwanted), query::month(query));
        Ok(Search { record: self.clone(), shares, gist, month })
    }

    /// How many messages there are, and those that hold each word.
    async fn matches(&self, words: &[String], most: usize) -> sqlx::Result<(usize, Vec<Vec<i64>>)> {
        let readers = &self.store.readers;
        let total = sqlx::query_scalar(
            "SELECT coalesce(sum(messages), 0) FROM bundles WHERE audience_id = ?",
        )
        .bind(self.audience)
        .fetch_one(readers);
        let matches = sqlx::query_scalar(
            "SELECT (SELECT json_group_array(rowid - (?1 << 40)) FROM (
                         SELECT rowid FROM words
                         WHERE words MATCH '\"' || word.value || '\"'
                           AND rowid BETWEEN ?1 << 40 AND ((?1 + 1) << 40) - 1
                         ORDER BY rowid DESC LIMIT ?3))
             FROM json_each(?2) word",
        )
        .bind(self.audience)
        .bind(Json(words))
        .bind(most as u32)
        .fetch_all(readers);
        let (total, matches): (u32, Vec<Json<Vec<i64>>>) = tokio::try_join!(total, matches)?;
        Ok((total as usize, matches.into_iter().map(Json::into_inner).collect()))
    }
}

impl Search {
    /// What to embed. It leaves out the record's everyday words, such as the family's names, which
    /// would draw every greeting near.
    pub fn gist(&self) -> &str {
        &self.gist
    }

    /// The best first. `meaning` is the gist's vector, and `except_turn` the turn that asks.
    pub async fn best(
        &self,
        meaning: Option<&[f32]>,
        limit: usize,
        except_turn: Option<&str>,
        zone: &TimeZone,
    ) -> Result<Vec<Recalled>> {
        let Self { record, .. } = self;
        let search = async {
            let mut candidates = best_of(self.shares.iter().map(|(&id, &s)| (id, s)), CANDIDATES);
            if let Some(meaning) = meaning {
                candidates.extend(record.nearest(meaning, CANDIDATES).await?);
            }
            let mut scored = self.score(&candidates, meaning, except_turn).await?;
            let matching = scored.iter().map(|(&id, own)| (id, own.score));
            let lenders = best_of(matching.filter(|&(_, score)| score > 0.0), LENDERS.max(limit));
            let neighbours = self.neighbours(&lenders).await?;
            let around = neighbours.iter().flat_map(|(_, Json(around))| around.iter().flatten());
            let unscored: Vec<_> = around.copied().filter(|id| !scored.contains_key(id)).collect();
            scored.extend(self.score(&unscored, meaning, except_turn).await?);

            let loans = loans(&neighbours, &scored);
            let totals = scored.iter().filter_map(|(id, own)| {
                let total = own.score + loans.get(id).unwrap_or(&0.0);
                (total > 0.0).then(|| (*id, total + self.month_bonus(own.at, zone)))
            });
            let best = best_of(totals, limit);
            let mut found =
                sqlx::query(select_recalled!("AND m.id IN (SELECT value FROM json_each(?2))"))
                    .bind(record.audience)
                    .bind(Json(&best))
                    .try_map(recalled)
                    .fetch_all(&record.store.readers)
                    .await?;
            found.sort_by_key(|message| best.iter().position(|&id| id == message.id));
            Ok(found)
        };
        record.store.attempt("search the record", search).await
    }

    /// Each message on its own merits.
    async fn score(
        &self,
        ids: &[i64],
        meaning: Option<&[f32]>,
        except_turn: Option<&str>,
    ) -> sqlx::Result<HashMap<i64, Scored>> {
        let rows: Vec<(i64, i64, Option<Vec<u8>>)> = sqlx::query_as(
            "SELECT m.id, m.at, v.vector FROM json_each(?) wanted
             CROSS JOIN messages m ON m.id = wanted.value
             CROSS JOIN meanings v ON v.message_id = m.id
             WHERE v.audience_id = ?
               AND m.turn_id IS NOT (SELECT id FROM turns WHERE public_id = ?)",
        )
        .bind(Json(ids))
        .bind(self.record.audience)
        .bind(except_turn)
        .fetch_all(&self.record.store.readers)
        .await?;
        let score = |(id, at, stored): (i64, i64, Option<Vec<u8>>)| {
            let share = self.shares.get(&id).copied().unwrap_or(0.0);
            // Until it has a vector, its words must vouch for its meaning.
            let likeness = match (meaning, stored) {
                (Some(meaning), Some(stored)) => meanings::likeness(meaning, &stored),
                _ => CHANCE_LIKENESS * (1.0 + share),
            };
            let score =
                WORDS_WEIGHT * share + MEANING_WEIGHT * (likeness - CHANCE_LIKENESS).max(0.0);
            (id, Scored { at, score })
        };
        Ok(rows.into_iter().map(score).collect())
    }

    async fn neighbours(&self, ids: &[i64]) -> sqlx::Result<Vec<Neighbours>> {
        sqlx::query_as(
            "SELECT m.id, json_array(
                 (SELECT id FROM messages WHERE conversation_id = m.conversation_id AND id < m.id
                  ORDER BY id DESC LIMIT 1 OFFSET 1),
                 (SELECT id FROM messages WHERE conversation_id = m.conversation_id AND id < m.id
                  ORDER BY id DESC LIMIT 1),
                 (SELECT id FROM messages WHERE conversation_id = m.conversation_id AND id > m.id
                  ORDER BY id LIMIT 1),
                 (SELECT id FROM messages WHERE conversation_id = m.conversation_id AND id > m.id
                  ORDER BY id LIMIT 1 OFFSET 1))
             FROM json_each(?) wanted CROSS JOIN messages m ON m.id = wanted.value",
        )
        .bind(Json(ids))
        .fetch_all(&self.record.store.readers)
        .await
    }

    fn month_bonus(&self, at: i64, zone: &TimeZone) -> f32 {
        let month = Timestamp::from_microsecond(at).map(|at| zone.to_datetime(at).month());
        if self.month.is_some() && self.month == month.ok() { MONTH_BONUS } else { 0.0 }
    }
}

/// A message, and those around it in the order of `LOANS`.
type Neighbours = (i64, Json<[Option<i64>; 4]>);

/// Each message takes only its largest loan, so that a run of weak matches cannot bury a good one.
fn loans(neighbours: &[Neighbours], scored: &HashMap<i64, Scored>) -> HashMap<i64, f32> {
    let mut loans = HashMap::new();
    for (lender, Json(around)) in neighbours {
        let Some(lender) = scored.get(lender) else { continue };
        let is_near = |id: &i64| {
            scored.get(id).is_some_and(|other| other.at.abs_diff(lender.at) <= PAUSE_MICROSECONDS)
        };
        for (id, part) in around.iter().zip(LOANS) {
            if let Some(id) = id.filter(is_near) {
                let loan = loans.entry(id).or_default();
                *loan = (part * lender.score).max(*loan);
            }
        }
    }
    loans
}

/// The ids with the highest scores, best first. Of equals, the newer comes first.
fn best_of(scores: impl Iterator<Item = (i64, f32)>, most: usize) -> Vec<i64> {
    let order = |a: &(i64, f32), b: &(i64, f32)| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0));
    let mut scores: Vec<_> = scores.collect();
    if scores.len() > most {
        scores.select_nth_unstable_by(most, order);
        scores.truncate(most);
    }
    scores.sort_unstable_by(order);
    scores.into_iter().map(|(id, _)| id).collect()
}
