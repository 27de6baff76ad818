//! The names that a call's hearing leans towards.

use std::collections::HashSet;

use skippy_meaning::Embedder;
use skippy_protocol::{
    ItemKind, Result,
    app::{Notice, Word},
};
use skippy_store::{Changed, Person, Record, Store};
use tokio::sync::{broadcast, watch};

use crate::household::Household;

/// Each one costs the recogniser time, in every turn.
const MOST_NAMES: usize = 24;
/// Of those, how many may be only guessed from what was typed.
const MOST_GUESSES: usize = 6;
/// How many items they are looked for in.
const MOST_WORDINGS: u32 = 200;
/// In letters. A shorter word is mostly an abbreviation, and a longer one not a name.
const GUESS_LENGTHS: std::ops::RangeInclusive<usize> = 4..=20;

impl Household {
    /// The likeliest first. It follows the store until the receiver is dropped.
    pub fn names(&self, person: &Person) -> watch::Receiver<Vec<String>> {
        let (store, record) = (self.store.clone(), self.mind.record_of(person));
        let (sender, receiver) = watch::channel(Vec::new());
        let following = follow(store, record, self.embedder.clone(), sender);
        self.tasks.spawn(self.closing.clone().run_until_cancelled_owned(following));
        receiver
    }
}

async fn follow(
    store: Store,
    record: Record,
    embedder: Embedder,
    names: watch::Sender<Vec<String>>,
) {
    let mut changes = store.changes();
    loop {
        match gather(&store, &record, &embedder).await {
            Ok(gathered) if gathered == *names.borrow() => {}
            Ok(gathered) => drop(names.send_replace(gathered)),
            Err(error) => tracing::warn!(%error, "hearing goes on with the names that it has"),
        }
        tokio::select! {
            () = names.closed() => return,
            () = names_may_change(&mut changes) => {}
        }
    }
}

async fn names_may_change(changes: &mut broadcast::Receiver<Changed>) {
    use ItemKind::{Card, Fact, Todo, Word};
    // An error means that some notices were missed.
    while let Ok(Changed { notice, .. }) = changes.recv().await {
        if let Notice::PeopleChanged
        | Notice::Connected
        | Notice::ItemsChanged { kind: Word | Fact | Todo | Card } = notice
        {
            return;
        }
    }
}

/// People, then the newest own words, then guesses.
async fn gather(store: &Store, record: &Record, embedder: &Embedder) -> Result<Vec<String>> {
    let people = match record.check_sees_household() {
        Ok(()) => store.people().await?,
        Err(_) => Vec::new(),
    };
    let words = record.items::<Word>().await?.into_iter().rev().map(|word| word.body.text);
    let typed = record.typed_wordings(MOST_WORDINGS).await?;
    let guesses = typed.iter().flat_map(|text| rare_names(text, embedder)).map(str::to_owned);

    let mut seen = HashSet::new();
    let mut is_new = |name: &String| !name.is_empty() && seen.insert(name.to_lowercase());
    let people = people.into_iter().map(|person| person.name);
    let mut names: Vec<_> = people.chain(words).filter(&mut is_new).collect();
    names.extend(guesses.filter(is_new).take(MOST_GUESSES));
    names.truncate(MOST_NAMES);
    Ok(names)
}

/// A recogniser already knows the common ones, such as "Friday" and "London".
fn rare_names<'a>(text: &'a str, embedder: &Embedder) -> impl Iterator<Item = &'a str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| {
        word.starts_with(char::is_uppercase)
            && word.chars().all(char::is_alphabetic)
            && GUESS_LENGTHS.contains(&word.chars().count())
            && embedder.finds_rare(word)
    })
}

#[cfg(test)]
mod tests;
