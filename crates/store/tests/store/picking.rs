//! Reading only some of a kind's items.

use jiff::Timestamp;
use skippy_protocol::Action;
use skippy_protocol::app::{Fact, Item, Todo, TodoList};
use skippy_store::memory::telling_words;
use skippy_store::{Among, Cause, Edit, Record, Scope, Thing};

use crate::Home;

async fn put<T: Thing>(record: &Record, id: &str, body: T) {
    let edit = Edit::put(Action::Added, id, body, "Added it.".into());
    record.change(&Cause::Hand, |_| Ok(edit)).await.unwrap();
}

fn ids<T>(items: Vec<Item<T>>) -> Vec<String> {
    items.into_iter().map(|item| item.id).collect()
}

fn fact(text: &str, second: i64) -> Fact {
    let at = Timestamp::from_second(second).unwrap();
    Fact { subject: "It".into(), text: text.into(), at, turn_id: None }
}

#[tokio::test]
async fn what_is_done_is_read_only_by_its_id_and_only_by_its_audience() {
    let home = Home::new();
    let (store, record) = home.open().await;
    for (id, done) in [("eggs", true), ("milk", false), ("rice", true)] {
        let todo = Todo { name: id.into(), list: TodoList::Own, done, due: None, someday: false };
        put(&record, id, todo).await;
    }
    let work = store.record_of(&store.owner().await.unwrap(), Scope::Work);
    for (among, wanted) in [
        (Among::All, &["eggs", "milk", "rice"][..]),
        (Among::One(" rice "), &["rice"][..]),
        (Among::Unfinished, &["milk"][..]),
        (Among::UnfinishedAnd("eggs"), &["eggs", "milk"][..]),
        (Among::UnfinishedAnd("milk"), &["milk"][..]),
    ] {
        assert_eq!(ids(record.items_among::<Todo>(among).await.unwrap()), wanted);
        assert!(work.items_among::<Todo>(among).await.unwrap().is_empty());
    }
}

#[tokio::test]
async fn facts_are_picked_by_their_time_or_by_their_words() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    put(&record, "cat", fact("The cat is Żaneta", 300)).await;
    put(&record, "shoes", fact("Leo wears size 2", 100)).await;
    put(&record, "bins", fact("Leo does the bins", 200)).await;

    assert_eq!(ids(record.latest_facts(None, 2).await.unwrap()), ["cat", "bins"]);
    let until = Timestamp::from_second(100).ok();
    assert_eq!(ids(record.latest_facts(until, 2).await.unwrap()), ["shoes"]);
    for (query, wanted) in [("ŻANETA", "cat"), ("Leo's size", "shoes")] {
        let found = record.facts_holding(&telling_words(query), &[], 1).await.unwrap();
        assert_eq!(ids(found), [wanted]);
    }
}
