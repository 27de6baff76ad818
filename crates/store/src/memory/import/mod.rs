//! Adding an archive to a person's records, all of it or none.

mod messages;

use std::collections::HashMap;
use std::io;

use sha2::{Digest, Sha256};
use skippy_protocol::app::{Actor, Card, Fact, ImportTally, Item, Notice, Word};
use skippy_protocol::{Error, Result};
use sqlx::SqliteConnection;

use super::archive::{Body, ItemLine, Lines, on_line};
use super::same_subject;
use crate::{Among, Person, Record, Scope, Store, Thing, items, limits};

/// The id that each of the archive's turns has here.
type TurnIds = HashMap<String, String>;

impl Store {
    /// A line that names no record goes to the `usual` one. What is held already is left as it is.
    /// `Event` is the calendar's own type, so that no event gets in that it could not read.
    pub async fn import<Event: Thing>(
        &self,
        person: &Person,
        usual: Scope,
        text: String,
    ) -> Result<ImportTally> {
        let Lines { messages, mut items } =
            tokio::task::spawn_blocking(move || Lines::<Event>::read(&text))
                .await
                .map_err(|cause| Error::io("read the import", &io::Error::other(cause)))??;
        let people = self.people().await?;
        for (_, line) in &mut items {
            if let Body::Card(card) = &mut line.body {
                find_people(card, &people);
            }
        }
        let record_of = |scope: Option<Scope>| self.record_of(person, scope.unwrap_or(usual));
        let write = async {
            let mut transaction = self.begin().await?;
            let (mut tally, mut turn_ids) = (ImportTally::default(), TurnIds::new());
            for scope in [Scope::Personal, Scope::Work] {
                let own = messages.iter().filter(|line| line.record.unwrap_or(usual) == scope);
                let (record, own) = (record_of(Some(scope)), own.collect());
                tally.messages +=
                    record.import_messages(&mut transaction, own, &mut turn_ids).await?;
            }
            let offered = messages.len() + items.len();
            for (number, line) in items {
                match record_of(line.record).import_item(&mut transaction, line, &turn_ids).await? {
                    Ok(added) => tally.items += u32::from(added),
                    Err(refusal) => return Ok(Err(on_line(number, refusal))),
                }
            }
            tally.skipped = offered as u32 - tally.messages - tally.items;
            transaction.commit().await.map(|()| Ok(tally))
        };
        let tally = self.attempt("save the import", write).await??;
        // Anything may have changed, so screens must read everything afresh.
        record_of(None).announce(Notice::Connected);
        Ok(tally)
    }
}

/// An id means nothing in another household, so people are found by name. A stranger keeps their
/// name, and gets an id that is nobody's.
fn find_people(card: &mut Card, people: &[Person]) {
    let authors = card.comments.iter_mut().map(|comment| &mut comment.author);
    for Actor { person, name } in authors.chain(&mut card.assignee) {
        let known = people.iter().find(|known| known.answers_to(name));
        *person = person.map(|_| known.map_or(0, |known| known.id.0));
    }
}

impl Record {
    /// Says whether it was new.
    async fn import_item(
        &self,
        connection: &mut SqliteConnection,
        ItemLine { mut id, mut body, .. }: ItemLine<impl Thing>,
        turn_ids: &TurnIds,
    ) -> sqlx::Result<Result<bool>> {
        let mut held = items::snapshot(connection, &id).await?;
        if held.as_ref().is_some_and(|held| !self.reaches(held.audience_id)) {
            id = self.own_id(&id);
            held = items::snapshot(connection, &id).await?;
        }
        if held.is_some_and(|held| held.body.is_some() || !self.reaches(held.audience_id)) {
            return Ok(Ok(false));
        }
        if let Body::Fact(Fact { turn_id, .. }) | Body::Word(Word { turn_id, .. }) = &mut body {
            *turn_id = turn_id.take().map(|id| turn_ids.get(&id).cloned().unwrap_or(id));
        }
        if let Body::Word(word) = &mut body {
            word.text = limits::one_line(&word.text);
            if let Err(refusal) = limits::check("word", &word.text, limits::WORD) {
                return Ok(Err(refusal));
            }
            let words: Vec<Item<Word>> = self.items_in(Among::All, connection).await?;
            if words.iter().any(|held| limits::are_twins(&held.body.text, &word.text)) {
                return Ok(Ok(false));
            }
        }
        if let Body::Fact(fact) = &body {
            let facts: Vec<Item<Fact>> = self.items_in(Among::All, connection).await?;
            match facts.into_iter().find(|held| same_subject(&held.body.subject, &fact.subject)) {
                Some(held) if held.body.at >= fact.at => return Ok(Ok(false)),
                Some(older) => id = older.id,
                None => {}
            }
        }
        match body.snapshot(self) {
            Ok((kind, snapshot)) => items::put(connection, kind, &id, &snapshot).await?,
            Err(refusal) => return Ok(Err(refusal)),
        }
        Ok(Ok(true))
    }

    /// Stands in for an id that someone else holds. It is the same at every import.
    fn own_id(&self, id: &str) -> String {
        let hash = Sha256::digest(format!("{} {id}", self.audience.0));
        hash[..5].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
