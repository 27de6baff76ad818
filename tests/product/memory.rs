use std::fs;

use serde_json::{Value, json};

use crate::{
    faults::refusing,
    household::{Household, Run},
    model::Act,
};

const SAID: [&str; 3] = [
    "The tax return is due in April",
    "Our puppy threw up all night",
    "Zoë's café shuts \u{85}early",
];

fn lines() -> String {
    let line = |(day, text): (u32, &str)| {
        let at = format!("2024-05-0{day}T09:00:00Z");
        format!("{}\n", json!({"conversationId": "old", "at": at, "role": "user", "text": text}))
    };
    (1..).zip(SAID).map(line).collect()
}

fn best(printed: &str) -> Value {
    serde_json::from_str::<Value>(printed).unwrap()[0].take()
}

#[tokio::test]
async fn what_is_imported_is_recalled_by_meaning_and_exported_to_its_person_alone() {
    let home = Household::new().await;
    // As PowerShell would save it.
    let text = format!("\u{feff}{}", lines().replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(home.path("old.jsonl"), bytes).unwrap();
    assert!(home.skippy(&["import", "old.jsonl"]).await.ok().contains("3 messages"));

    let found = home.skippy(&["recall", "sick dog", "--limit", "1", "--json"]).await.ok();
    let found = best(&found);
    assert_eq!((&found["text"], &found["at"]), (&json!(SAID[1]), &json!("2024-05-02T09:00:00Z")));

    fs::write(home.path("again.jsonl"), home.skippy(&["export"]).await.ok()).unwrap();
    assert!(home.skippy(&["import", "again.jsonl"]).await.ok().contains("3 held already"));
    home.add("Rosa").await;
    assert_eq!(home.skippy(&["--as", "Rosa", "export"]).await.ok(), "");
    assert_eq!(home.skippy(&["--as", "Rosa", "recall", "puppy", "--json"]).await.ok(), "[]\n");
}

#[tokio::test]
async fn with_no_embedder_to_be_had_recall_goes_by_words() {
    let home = Household::new().await;
    let (_port, nobody) = refusing();
    let offline = async |arguments: &[&str]| {
        let mut command = home.command(arguments);
        Run::of(command.env("SKIPPY_MODELS", home.path("models")).env("HF_ENDPOINT", &nobody)).await
    };
    fs::write(home.path("old.jsonl"), lines()).unwrap();
    let import = offline(&["import", "old.jsonl"]).await;
    assert!(
        import.succeeded && import.errors.contains("3 messages can be found only"),
        "{import:?}"
    );
    assert_eq!(best(&offline(&["recall", "puppies", "--json"]).await.ok())["text"], SAID[1]);
}

#[tokio::test]
async fn a_bad_import_names_its_line_and_changes_nothing() {
    let home = Household::new().await;
    for (ending, cause) in
        [(&b"{\"text\": \"cut"[..], "line 4"), (b"caf\xe9", "line 4 is not UTF-8")]
    {
        fs::write(home.path("bad.jsonl"), [lines().as_bytes(), ending].concat()).unwrap();
        home.skippy(&["import", "bad.jsonl"]).await.fails_saying(cause);
    }
    assert_eq!(home.skippy(&["export"]).await.ok(), "");
}

#[tokio::test]
async fn a_fact_reaches_the_next_conversation_until_a_tap_wipes_it_from_the_disk() {
    let home = Household::new().await;
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let fact = json!({"subject": "The safe", "fact": "It opens with xq7zebra9"});
    home.model.will([Act::Call("remember", fact), Act::Say("Right.")]);
    owner.chat("1", "a", "The safe opens with xq7zebra9").await.ok();
    let id = owner.get("/api/facts").await.ok()["items"][0]["id"].take();

    home.model.will([Act::Call("recall", json!({"query": "safe"})), Act::Say("Good question.")]);
    owner.chat("2", "b", "What opens it?").await.ok();
    let request = home.model.last_request();
    assert!(request.body["messages"][1].to_string().contains("It opens with xq7zebra9"));
    assert!(request.results()[0].contains("The safe opens with xq7zebra9"));

    home.model.will([Act::Call("forget", json!({"what": "fact", "id": id})), Act::Say("Tap it.")]);
    owner.chat("3", "b", "Forget xq7zebra9").await.ok();
    assert_eq!(owner.get("/api/facts").await.ok()["items"][0]["id"], id);
    let approval = owner.get("/api/inbox").await.ok()["approvals"][0]["id"].take();
    owner.post("/api/inbox-write", json!({"action": "approve", "id": approval})).await.ok();

    for name in ["skippy.db", "skippy.db-wal"] {
        let bytes = fs::read(home.path("home").join(name)).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("q7zebra9"), "{name}");
    }
    owner.post("/api/forget", json!({"what": "fact", "id": id})).await.refused(404);
}

#[tokio::test]
async fn forgetting_by_hand_also_removes_what_the_built_in_model_saved() {
    let home = Household::new().await;
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let receipt =
        owner.post("/api/fact-write", json!({"subject": "Car", "text": "Red"})).await.ok();
    fs::create_dir_all(home.path("home/warm")).unwrap();
    owner.post("/api/forget", json!({"what": "fact", "id": receipt["itemId"]})).await.ok();
    assert!(!home.path("home/warm").exists());
    assert_eq!(owner.get("/api/facts").await.ok(), json!({"items": []}));
    owner.get("/api/recall?query=car&limit=0").await.refused(400);
}
