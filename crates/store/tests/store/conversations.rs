use skippy_protocol::app::Latency;
use skippy_protocol::{Ask, ConversationChange, ErrorCode, Surface, Timing};
use skippy_store::limits;

use crate::{Home, answer, say, texts};

#[tokio::test]
async fn conversations_are_listed_by_their_last_turn_and_titled_by_their_first() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    let opener = "Maya's been asking for more\none-on-one time with Leo this week. Any ideas?";
    say(&record, "1", "leo", opener).await;
    say(&record, "2", "kanji", &"語".repeat(70)).await;
    say(&record, "3", "milk", "Milk?").await;
    say(&record, "4", "leo", "Well?").await;

    let listed = record.conversations().await.unwrap();
    let titles: Vec<_> = listed.iter().map(|conversation| &conversation.title).collect();
    let first = "Maya's been asking for more one-on-one time with Leo this…";
    assert_eq!(titles, [first, "Milk?", &format!("{}…", "語".repeat(60))]);
    listed[0].updated_at.parse::<jiff::Timestamp>().unwrap();
}

#[tokio::test]
async fn a_turn_that_is_taken_again_leaves_its_words_once() {
    let home = Home::new();
    let (store, record) = home.open().await;
    say(&record, "1", "kitchen", "Hello").await;
    record.take_back(&Ask::new("1", "kitchen", Surface::App, "Hello")).await.unwrap();
    say(&record, "1 2", "kitchen", "Hello").await;

    assert_eq!(texts(&record, "kitchen").await, ["Hello"]);
    assert_eq!(record.window("kitchen").await.unwrap().first[0].turn_id, "1 2");
    assert_eq!(record.turn_before("1 2").await.unwrap(), None);
    assert!(record.outcome("1").await.unwrap().is_some());
    store.check().await.unwrap();
}

#[tokio::test]
async fn a_new_title_lasts_and_a_bad_one_is_refused() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    let rename = async |title: &str| {
        record
            .change_conversation("kitchen", &ConversationChange::Rename { title: title.into() })
            .await
    };
    assert_eq!(rename("Dinner").await.unwrap_err().code, ErrorCode::NotFound);
    say(&record, "1", "kitchen", "Hello").await;
    assert_eq!(rename(" Dinner ").await.unwrap().title, "Dinner");
    assert_eq!(rename(" \n").await.unwrap_err().code, ErrorCode::Invalid);
    assert_eq!(rename(&"x".repeat(limits::TITLE + 1)).await.unwrap_err().code, ErrorCode::TooLarge);
    say(&record, "2", "kitchen", "Again").await;
    assert_eq!(record.conversations().await.unwrap()[0].title, "Dinner");
}

#[tokio::test]
async fn a_closed_conversation_opens_on_request_or_with_a_new_turn() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    say(&record, "1", "kitchen", "Hello").await;
    assert!(
        record.change_conversation("kitchen", &ConversationChange::Close).await.unwrap().closed
    );
    assert!(
        !record.change_conversation("kitchen", &ConversationChange::Reopen).await.unwrap().closed
    );
    record.change_conversation("kitchen", &ConversationChange::Close).await.unwrap();
    assert!(record.conversations().await.unwrap()[0].closed);
    say(&record, "2", "kitchen", "Again").await;
    assert!(!record.conversations().await.unwrap()[0].closed);
}

#[tokio::test]
async fn clear_hides_even_a_reply_on_its_way_and_deletes_nothing() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    say(&record, "0", "garden", "Elsewhere").await;
    say(&record, "1", "kitchen", "Old").await;
    record.change_conversation("kitchen", &ConversationChange::Clear).await.unwrap();
    answer(&record, "1", "Late.").await;
    say(&record, "2", "kitchen", "New").await;

    assert_eq!(texts(&record, "kitchen").await, ["New"]);
    assert_eq!(record.window("kitchen").await.unwrap().messages.len(), 1);
    assert_eq!(texts(&record, "garden").await, ["Elsewhere"]);
    assert_eq!(record.outcome("1").await.unwrap().unwrap().reply.text, "Late.");
}

#[tokio::test]
async fn messages_come_a_hundred_at_a_time() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    for n in 0..103 {
        say(&record, &n.to_string(), "kitchen", &n.to_string()).await;
    }
    let last = record.messages("kitchen", None).await.unwrap();
    assert_eq!((last.len(), &*last[0].text, &*last[99].text), (100, "3", "102"));
    let first = record.messages("kitchen", Some(last[0].id)).await.unwrap();
    assert_eq!(first.iter().map(|message| &message.text).collect::<Vec<_>>(), ["0", "1", "2"]);
}

#[tokio::test]
async fn a_replaced_reply_keeps_its_place() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    say(&record, "1", "kitchen", "One").await;
    answer(&record, "1", "A long answer.").await;
    say(&record, "2", "kitchen", "Two").await;
    answer(&record, "1", "A long").await;
    assert_eq!(texts(&record, "kitchen").await, ["One", "A long", "Two"]);
}

#[tokio::test]
async fn latency_covers_the_last_hundred_timed_turns() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    say(&record, "typed", "kitchen", "Hello").await;
    assert_eq!(record.latency().await.unwrap(), Latency::default());

    let mut seen = Vec::new();
    for n in 1..=110 {
        let id = n.to_string();
        say(&record, &id, "kitchen", "Hello").await;
        record.time_turn(&id, &Timing::new(n * 10, vec![])).await.unwrap();
        let Latency { turns, median_ms, p90_ms } = record.latency().await.unwrap();
        seen.push((turns, median_ms.unwrap(), p90_ms.unwrap()));
    }
    assert_eq!([seen[0], seen[9], seen[109]], [(1, 10, 10), (10, 55, 90), (100, 605, 1000)]);
}
