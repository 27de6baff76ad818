use std::{sync::Arc, time::Duration};

use skippy_models::Cache;
use skippy_protocol::{
    Action, Ask, Surface,
    app::{Todo, TodoList},
};
use skippy_store::{Cause, Edit, NewTurn, Scope};
use tempfile::TempDir;

use super::*;

async fn household() -> (TempDir, Store, Record, Embedder) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("skippy.db")).await.unwrap();
    let record = store.record_of(&store.owner().await.unwrap(), Scope::Personal);
    (folder, store, record, Embedder::new(Cache::from_env(Arc::new(drop)).unwrap()))
}

async fn add_word(record: &Record, text: &str, shared: bool) {
    let word = Word { text: text.into(), shared, turn_id: None };
    record.change(&Cause::Hand, |_| Ok(Edit::add(word, String::new()))).await.unwrap();
}

#[tokio::test]
async fn a_private_word_reaches_only_its_own_record() {
    let (_folder, store, record, embedder) = household().await;
    let names = async |record| gather(&store, record, &embedder).await.unwrap();
    assert_eq!(names(&record).await, [""; 0]);

    let rosa = store.add_person("Rosa").await.unwrap();
    let [hers, at_work] = [Scope::Personal, Scope::Work].map(|scope| store.record_of(&rosa, scope));
    add_word(&record, "Forgefire", true).await;
    add_word(&record, "rosa", true).await;
    add_word(&record, "Zyrtalin", false).await;
    assert_eq!(names(&record).await, ["Rosa", "Zyrtalin", "Forgefire"]);
    assert_eq!(names(&hers).await, ["Rosa", "Forgefire"]);
    assert_eq!(names(&at_work).await, [""; 0]);

    for number in 0..MOST_NAMES {
        add_word(&hers, &format!("Word {number}"), false).await;
    }
    let many = names(&hers).await;
    assert_eq!((many.len(), &*many[0], &*many[1]), (MOST_NAMES, "Rosa", "Word 23"));
}

#[tokio::test]
async fn a_call_follows_the_words_until_it_ends() {
    let (_folder, store, record, embedder) = household().await;
    let (sender, mut names) = watch::channel(Vec::new());
    let following = tokio::spawn(follow(store, record.clone(), embedder, sender));
    let call = async {
        add_word(&record, "Forgefire", false).await;
        names.wait_for(|names| *names == ["Forgefire"]).await.unwrap();
        record.undo(&Cause::Hand, None).await.unwrap();
        names.wait_for(Vec::is_empty).await.unwrap();
        drop(names);
        following.await.unwrap();
    };
    tokio::time::timeout(Duration::from_secs(60), call).await.unwrap();
}

#[tokio::test]
async fn a_rare_name_counts_once_it_has_been_typed() {
    let (_folder, store, record, embedder) = household().await;
    embedder.load().await.unwrap();
    let ask = Ask::new("1", "kitchen", Surface::App, "Add it").spoken();
    record.start_turn(NewTurn { id: "t", ask: &ask, note: None, window_from: 0 }).await.unwrap();
    let names_after = async |cause, name: &str, list, done| {
        let todo = Todo { name: name.into(), list, done, due: None, someday: false };
        let edit = Edit::put(Action::Changed, "item", todo, String::new());
        record.change(&cause, |_| Ok(edit)).await.unwrap();
        gather(&store, &record, &embedder).await.unwrap()
    };
    let spoken = |step| Cause::Turn { id: "t".into(), step };
    let (misheard, right) =
        ("Ring Forgfyre on Friday", "Ring Forgefire's desk in London on Friday");
    assert_eq!(names_after(spoken(1), misheard, TodoList::Own, false).await, [""; 0]);
    assert_eq!(names_after(Cause::Hand, misheard, TodoList::Family, false).await, [""; 0]);
    assert_eq!(names_after(Cause::Hand, right, TodoList::Family, false).await, ["Forgefire"]);
    assert_eq!(names_after(spoken(2), right, TodoList::Own, false).await, ["Forgefire"]);
    assert_eq!(names_after(Cause::Hand, right, TodoList::Own, true).await, [""; 0]);
}
