//! Searching what was said, and reading a turn in full.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_meaning::Embedder;
use skippy_protocol::app::{Fact, Item, Recalled};
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::limits;
use skippy_store::memory::telling_words;

use super::{index, quoting};
use crate::{Outcome, Scene};

const QUERY_CHARACTERS: usize = 2_000;
const USUAL_LIMIT: u32 = 10;
const MOST_LIMIT: u32 = 100;
const MOST_FACTS: usize = 3;
const FACTS_WEIGHED: u32 = 200;
/// A one-shot command has no indexer, so a search embeds up to this many messages itself.
const CATCH_UP: u32 = 200;
/// How much of each message a search shows, in bytes.
const EXCERPT: usize = 300;
/// How much of each message `turn_words` gives at a time, in bytes.
const PAGE: usize = 12_000;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Search {
    /// What to look for, in a few words or as a question.
    query: String,
    /// How many matches. 10 if not given.
    most: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Turn {
    id: String,
    /// Only for a turn that is too long to be given at once.
    page: Option<u16>,
}

/// The best messages first, from all time. It never downloads the embedder, and does without it.
pub async fn recall(
    scene: &Scene,
    embedder: &Embedder,
    query: &str,
    limit: Option<u32>,
) -> Result<Vec<Recalled>> {
    limits::check("query", query, QUERY_CHARACTERS)?;
    let limit = limit.unwrap_or(USUAL_LIMIT);
    if !(1..=MOST_LIMIT).contains(&limit) {
        let message = format!("The limit must be from 1 to {MOST_LIMIT}.");
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    let search = scene.record.search(query).await?;
    let mut meaning = None;
    if embedder.is_at_hand() {
        index::catch_up(&scene.record, embedder, CATCH_UP).await;
        meaning = embedder.embed(search.gist()).await.ok();
    }
    search
        .best(meaning.as_deref(), limit as usize, scene.asking_turn(), scene.now.time_zone())
        .await
}

pub(super) async fn run(
    Search { query, most }: Search,
    scene: Scene,
    embedder: Embedder,
) -> Result<Outcome> {
    let found =
        recall(&scene, &embedder, &query, most.map(|most| most.clamp(1, USUAL_LIMIT))).await?;
    let (words, zone) = (telling_words(&query), scene.now.time_zone());
    let turns: Vec<_> = found.iter().map(|message| message.turn_id.as_str()).collect();
    let likely = scene.record.facts_holding(&words, &turns, FACTS_WEIGHED).await?;
    let facts = bearing_on(&words, &found, likely);
    let facts = facts.iter().map(|fact| format!("Fact {}", quoting::fact(fact, zone)));
    let messages = found.iter().map(|message| {
        let text = from_first_of(&words, &message.text);
        quoting::turn(&[Recalled { text, ..message.clone() }], EXCERPT, zone)
    });
    let lines: Vec<_> = facts.chain(messages).collect();
    let text = if lines.is_empty() {
        "Nothing like that was found in past conversations.".into()
    } else {
        format!("The nearest matches, best first:\n{}", lines.join("\n"))
    };
    Ok(Outcome {
        text,
        messages: found.iter().map(|message| message.id).collect(),
        ..Outcome::default()
    })
}

pub(super) async fn turn_words(Turn { id, page }: Turn, scene: Scene) -> Result<Outcome> {
    let mut turn = scene.record.turn_words(&id).await?;
    let pages = turn.iter().map(|message| message.text.len().div_ceil(PAGE)).max().unwrap_or(1);
    let page = usize::from(page.unwrap_or(1)).min(pages).max(1);
    for Recalled { text, .. } in &mut turn {
        let edge = |page: usize| text.floor_char_boundary(page * PAGE);
        *text = text[edge(page - 1)..edge(page)].to_owned();
    }
    let mut text = quoting::turn(&turn, usize::MAX, scene.now.time_zone());
    if pages > 1 {
        text += &format!("\nThis is page {page} of {pages}.");
    }
    Ok(Outcome {
        text,
        messages: turn.iter().map(|message| message.id).collect(),
        ..Outcome::default()
    })
}

/// The facts that share words with the query, or that came from a turn that it found.
fn bearing_on(words: &[String], found: &[Recalled], mut facts: Vec<Item<Fact>>) -> Vec<Item<Fact>> {
    let bearing = |Item { body: fact, .. }: &Item<Fact>| {
        let own = telling_words(&format!("{} {}", fact.subject, fact.text));
        let sourced = found.iter().any(|message| Some(&message.turn_id) == fact.turn_id.as_ref());
        words.iter().filter(|word| own.contains(word)).count() + usize::from(sourced)
    };
    facts.sort_by_cached_key(|fact| Reverse((bearing(fact), fact.body.at)));
    facts.into_iter().take(MOST_FACTS).filter(|fact| bearing(fact) > 0).collect()
}

/// A long message is shown from just before the first place where it has one of the words.
fn from_first_of(words: &[String], text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    match words.iter().filter_map(|word| lower.find(word)).min() {
        Some(place) if text.len() > EXCERPT && place > EXCERPT / 2 => {
            format!("…{}", &text[text.floor_char_boundary(place - EXCERPT / 3)..])
        }
        _ => text.to_owned(),
    }
}
