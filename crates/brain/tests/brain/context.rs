use futures::StreamExt;
use skippy_protocol::{ConversationChange, Role};

use crate::scene::{KITCHEN, Scene, soon};

#[tokio::test]
async fn the_window_only_grows_but_for_rare_blocks_and_always_holds_forty_messages() {
    let mut scene = Scene::new().await;
    let mut previous = scene.exchange("Ask 0", "Reply 0").await;
    let mut drops = Vec::new();
    for n in 1..70 {
        if n == 50 {
            scene = scene.restart().await;
        }
        let request = scene.exchange(&format!("Ask {n}"), &format!("Reply {n}")).await;
        assert_eq!(request.system, previous.system);
        assert!(request.messages.len() > (2 * n).min(40), "turn {n}");
        assert_eq!(request.messages[0].role, Role::User);
        if !request.messages.starts_with(&previous.messages) {
            assert!(previous.messages.ends_with(&request.messages[..39]), "turn {n}");
            drops.push(n);
        }
        previous = request;
    }
    assert_eq!(drops, [40, 60]);
}

#[tokio::test]
async fn what_is_warmed_is_what_the_next_turn_begins_with() {
    let mut scene = Scene::new().await;
    scene.use_small_model();
    scene.exchange("Ask 0", "Reply 0").await;
    for n in 1..43 {
        let warmed = soon(scene.model.warmed.next()).await.unwrap();
        let mut request = scene.exchange(&format!("Ask {n}"), &format!("Reply {n}")).await;
        request.messages.pop();
        assert_eq!(request, warmed, "turn {n}");
    }
}

#[tokio::test]
async fn a_spoken_turn_is_warmed_as_it_was_heard() {
    let mut scene = Scene::new().await;
    let mut turn = scene.playing("Tomorrow?", "Swimming. Then lunch.").await;
    turn.heard("Swimming.".len());
    drop(turn);
    let warmed = soon(scene.model.warmed.next()).await.unwrap();
    assert_eq!(warmed.messages[1].parts, ["Swimming."]);
}

#[tokio::test]
async fn clear_empties_the_window() {
    let mut scene = Scene::new().await;
    scene.exchange("Old", "Gone.").await;
    soon(scene.model.warmed.next()).await;
    scene.record.change(KITCHEN, &ConversationChange::Clear).await.unwrap();

    tokio::select! {
        result = scene.mind.warm(&scene.owner, KITCHEN) => panic!("it did not wait: {result:?}"),
        warmed = soon(scene.model.warmed.next()) => assert_eq!(warmed.unwrap().messages, []),
    }
    let _turn = scene.send("New");
    assert_eq!(scene.model.asked().await.words(), ["New"]);
}

#[tokio::test]
async fn a_note_comes_before_the_words_and_says_whether_the_reply_is_spoken() {
    let mut scene = Scene::new().await;
    drop(scene.playing("Spoken", "Heard.").await);
    let request = scene.exchange("Typed", "Read.").await;
    for (index, words, spoken) in [(0, "Spoken", true), (2, "Typed", false)] {
        let [note, last] = &request.messages[index].parts[..] else { panic!("{request:?}") };
        assert!(note.starts_with("(It is "), "{note}");
        assert_eq!((note.contains("will be spoken"), last.as_str()), (spoken, words));
    }
}

#[tokio::test]
async fn the_prompt_follows_the_persons_name_and_the_models_size() {
    let mut scene = Scene::new().await;
    let nameless = scene.exchange("One", "Yes.").await.system;
    scene.store.rename_person(&scene.owner, "Maya").await.unwrap();
    let named = scene.exchange("Two", "Yes.").await.system;
    assert_eq!(named, format!("{nameless}\n\nYou are talking with Maya."));

    scene.use_small_model();
    let small = scene.exchange("Three", "Yes.").await.system;
    assert!(small.len() < named.len() / 3 && small.ends_with("Maya."), "{small}");
    assert!([named, small].iter().all(|prompt| prompt.contains("cannot set reminders")));
}
