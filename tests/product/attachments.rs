//! Files that are sent with a message.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::ZonedDateTime;
use serde_json::json;
use skippy_protocol::NewFile;

use crate::{
    household::Household,
    model::{Act, Request},
    sound,
};

const UNSEEN: &str = "I can't see the picture itself";

fn sent(request: &Request) -> String {
    request.body["messages"].to_string()
}

#[tokio::test]
async fn a_file_reaches_the_model_with_its_message_and_stays_for_the_next() {
    let home = Household::new().await;
    fs::write(home.path("bill.csv"), "Who,Owed\r\nPlumber,£240\r\n").unwrap();
    home.skippy(&["chat", "--attach", "bill.csv", "What do I owe?"]).await.ok();
    let request = home.model.last_request();
    assert_eq!(request.asked(), "What do I owe?");
    assert!(sent(&request).contains("Plumber,£240") && sent(&request).contains("All its text"));

    home.skippy(&["chat", "To whom?"]).await.ok();
    assert!(sent(&home.model.last_request()).contains("Plumber,£240"));
}

#[tokio::test]
async fn a_file_that_cannot_be_read_is_named_and_no_model_is_asked() {
    let home = Household::new().await;
    fs::write(home.path("bill.pdf"), "<html>Sign in</html>").unwrap();
    let run = home.skippy(&["chat", "--attach", "bill.pdf", "Sum it up"]).await;
    run.fails_saying("bill.pdf could not be read. It is named as a PDF");
    assert!(home.model.requests().is_empty());
    assert_eq!(home.skippy(&["files", "list"]).await.ok(), "");
}

#[tokio::test]
async fn a_long_file_is_searched_and_says_that_it_is_not_all_there() {
    let home = Household::new().await;
    let mut lines: Vec<_> =
        (0..9_000).map(|line| format!("Clause {line} concerns the lease.")).collect();
    lines[6_000] = "The boiler is serviced each October.".into();
    lines[8_000] = "A tortoise may be kept.".into();
    fs::write(home.path("lease.txt"), lines.join("\n")).unwrap();
    home.skippy(&["chat", "--attach", "lease.txt", "When is the boiler serviced?"]).await.ok();
    let given = sent(&home.model.last_request());
    assert!(given.contains("each October") && given.contains("the rest is not shown"));
    assert!(!given.contains("tortoise") && given.contains("Clause 0 "));

    let id = home.skippy(&["files", "list"]).await.ok().split('\t').next().unwrap().to_owned();
    let search = json!({"id": id, "query": "tortoises\" OR *"});
    home.model.will([Act::Call("read_files", search), Act::Say("Yes.")]);
    home.skippy(&["chat", "Any pets?"]).await.ok();
    assert!(home.model.last_request().results()[0].contains("A tortoise may be kept."));
}

#[tokio::test]
async fn a_photo_with_no_caption_is_shown_to_a_model_that_sees_and_again_when_it_asks() {
    let home = Household::new().await;
    home.picture("png", "png");
    let reply = home.skippy(&["chat", "--attach", "bill.png"]).await.ok();
    let request = home.model.last_request();
    assert_eq!((reply.trim(), &*request.asked()), ("All right.", "bill.png"));
    let jpeg = request.pictures()[0].strip_prefix("data:image/jpeg;base64,").unwrap().to_owned();
    let shown = home.read("shown.jpg", &BASE64_STANDARD.decode(jpeg).unwrap()).await.ok();
    assert!(shown.contains("plumber"), "{shown}");

    let id = home.skippy(&["files", "list"]).await.ok().split('\t').next().unwrap().to_owned();
    home.model.take_requests();
    home.model.will([Act::Call("read_files", json!({"id": id})), Act::Say("Black.")]);
    home.skippy(&["chat", "What colour was the ink?"]).await.ok();
    let pictures: Vec<_> = home.model.requests().iter().map(|it| it.pictures().len()).collect();
    assert_eq!(pictures, [0, 1]);
}

#[tokio::test]
async fn a_model_that_cannot_see_gets_a_photos_text_and_skippy_says_so() {
    let home = Household::new().await;
    home.picture("jpeg", "jpg");
    home.model.answers(|request| match request.pictures().len() {
        0 => Act::Say("It is a bill."),
        _ => Act::Refuse,
    });
    let reply = home.skippy(&["chat", "--attach", "bill.jpg"]).await.ok();
    assert!(reply.starts_with("It is a bill.") && reply.contains(UNSEEN), "{reply}");
    assert!(sent(&home.model.last_request()).contains("plumber is owed 240"));

    home.model.will([Act::Refuse]);
    let run = home.skippy(&["chat", "--attach", "bill.jpg"]).await.fails_saying("Bad key");
    assert_eq!(run.output, "");
}

#[tokio::test]
async fn a_voice_note_is_heard() {
    let home = Household::new().await;
    sound::write(
        &home.path("note.wav"),
        &home.speech("Please remember the umbrella tomorrow.").await,
    );
    home.skippy(&["chat", "--attach", "note.wav"]).await.ok();
    assert!(sent(&home.model.last_request()).contains("umbrella"));
}

#[tokio::test]
async fn a_file_is_found_later_by_its_day_or_its_words() {
    let home = Household::new().await;
    for (name, text) in [("scan-1.txt", "Invoice 17: gutters"), ("scan-2.txt", "School trip")] {
        fs::write(home.path(name), text).unwrap();
        home.skippy(&["chat", "--attach", name]).await.ok();
    }
    let today = ZonedDateTime::now().date();
    let [today, yesterday] =
        [today, today.yesterday().unwrap()].map(|day| day.strftime("%A").to_string());
    let looks = [
        json!({"query": "that invoice", "day": today}),
        json!({"query": "bill", "day": today}),
        json!({"query": "invoice", "day": yesterday}),
    ];
    home.model.will([
        Act::Calls(looks.map(|look| ("read_files".into(), look)).into()),
        Act::Say("Here."),
    ]);
    home.skippy(&["chat", "--conversation", "later", "That invoice?"]).await.ok();

    let [by_words, by_day, wrong_day] = home.model.last_request().results().try_into().unwrap();
    assert!(by_words.contains("gutters") && !by_words.contains("School"), "{by_words}");
    assert!(
        by_day.starts_with("No file has those words") && by_day.contains("gutters"),
        "{by_day}"
    );
    assert_eq!(wrong_day, "No file is from that day.");
}

#[tokio::test]
async fn forgetting_its_turn_wipes_a_file_from_the_disk() {
    let home = Household::new().await;
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let [id, turn] = owner.attach("zanzibarname.txt", b"The code word is quokkatext").await;
    home.model
        .will([Act::Call("share_file", json!({"what": "stored", "id": id})), Act::Say("Here.")]);
    owner.chat("again", "other", "Give it back").await.ok();

    owner.post("/api/forget", json!({"what": "turn", "id": turn})).await.ok();
    assert_eq!(owner.download(&id).await.status(), 404);
    server.stop().await;
    assert_eq!(fs::read_dir(home.path("home/files")).unwrap().count(), 0);
    let record =
        String::from_utf8_lossy(&fs::read(home.path("home/skippy.db")).unwrap()).into_owned();
    assert!(
        record.contains("Give it back")
            && !record.contains("quokka")
            && !record.contains("zanzibar")
    );
}

#[tokio::test]
async fn a_file_can_be_taken_back_until_it_is_sent() {
    let home = Household::new().await;
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let [sent, _] = owner.attach("sent.txt", b"Kept").await;
    let picked = owner.post("/api/files", json!(NewFile::new("picked.txt", b"Wrong"))).await.ok();
    let picked = picked["id"].as_str().unwrap();
    for (id, status) in [(picked, 404), (&sent, 200)] {
        owner.post("/api/file-discard", json!({"id": id})).await.ok();
        assert_eq!(owner.download(id).await.status(), status);
    }
    assert_eq!(fs::read_dir(home.path("home/files")).unwrap().count(), 1);
}
