//! Spoiled imports, and a spoiled ledger of what was forgotten.

use std::fs;

use serde_json::json;
use skippy_fuzzing::fuzz;
use skippy_protocol::app::{Forget, Forgettable};
use skippy_store::calendar::Booking;
use skippy_store::{Cause, Scope, Store, backups};
use tokio::runtime::Runtime;

use crate::{Home, answer, say, texts};

#[test]
fn an_import_changes_nothing_or_is_held_once_and_exported_again() {
    let lines = json!([
        { "conversationId": "a", "at": "2025-03-10T09:00:00Z", "role": "user", "text": "Zoë swims",
          "turnId": "t-1", "title": "Pool", "surface": "app", "record": "personal", "cleared": false },
        { "conversationId": "a", "at": "2025-03-10T04:00:01.5-05:00", "role": "assistant",
          "text": "Noted.", "turnId": "t-1", "model": "tiny", "closed": false, "cutShort": true },
        { "kind": "fact", "id": "f-1", "record": "personal", "item": {
            "subject": "Zoë", "text": "She swims", "at": "2025-03-10T09:00:00Z", "turnId": "t-1" } },
        { "kind": "word", "id": "w-1", "item": { "text": "Zoë", "shared": true, "turnId": null } },
        { "kind": "note", "id": "n-1", "item": { "text": "Towels", "shared": false } },
    ]);
    let tokens =
        ["work", "user", "f-1", "w-1", "note", "9999-12-30T22:00:00Z", "-009999-01-03T00:00:00Z"];
    let runtime = Runtime::new().unwrap();
    fuzz(6, |case| {
        runtime.block_on(async {
            let home = Home::new();
            let (store, _) = home.open().await;
            // A store is slow to make, and later imports should meet what is held.
            let mut is_accepted = false;
            for _ in 0..10 {
                let bytes = case.framed(&lines, ["", "\n"], &tokens);
                is_accepted = imports_soundly(&store, &String::from_utf8_lossy(&bytes)).await;
            }
            store.check().await.unwrap();
            store.close().await;
            is_accepted
        })
    });
}

async fn imports_soundly(store: &Store, text: &str) -> bool {
    let owner = store.owner().await.unwrap();
    let import = |text: &str| store.import::<Booking<u8>>(&owner, Scope::Personal, text.into());
    let export = async || store.export(&owner, Scope::Personal).await.unwrap();
    let (before, outcome, after) = (export().await, import(text).await, export().await);
    if let Err(error) = outcome {
        assert!(error.message.contains("because of line"), "no line is named: {error}");
        assert_eq!(before, after);
        return false;
    }
    for (what, lines) in [("the import", text), ("its export", after.as_str())] {
        let added = import(lines).await.map(|tally| tally.messages + tally.items);
        assert!(added == Ok(0), "{what} again gave {added:?}");
    }
    true
}

#[test]
fn damage_to_the_ledger_costs_no_other_line_and_no_restore() {
    let (runtime, home) = (Runtime::new().unwrap(), Home::new());
    let backup = home.0.path().join("carried");
    runtime.block_on(async {
        let (store, record) = home.open().await;
        for id in ["1", "2"] {
            say(&record, id, "kitchen", &format!("Secret {id}")).await;
            answer(&record, id, "Noted.").await;
        }
        store.back_up_to(&backup).await.unwrap();
        let target = Forget { what: Forgettable::Turn, id: "2".into() };
        record.forget(&Cause::Hand, &target).await.unwrap();
        store.close().await;
    });
    let ledger = fs::read(home.file().with_file_name("forgotten.jsonl")).unwrap();
    let entry = json!([serde_json::from_slice::<serde_json::Value>(&ledger).unwrap()]);

    fuzz(6, |case| {
        let tokens = ["1", "fact", "conversation"];
        let damaged = [case.bytes(&[&ledger], &tokens), case.framed(&entry, ["\n", ""], &tokens)];
        let home = Home::new();
        fs::create_dir_all(home.file().parent().unwrap()).unwrap();
        let lines = [damaged.concat(), ledger.clone()].concat();
        fs::write(home.file().with_file_name("forgotten.jsonl"), lines).unwrap();
        runtime.block_on(async {
            backups::restore(&home.file(), &backup).await.unwrap();
            let (store, record) = home.open().await;
            assert!(!texts(&record, "kitchen").await.contains(&"Secret 2".into()));
            store.close().await;
        });
        true
    });
}
