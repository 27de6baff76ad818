use std::fs;
use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use skippy_protocol::app::{Forget, Forgettable};
use skippy_protocol::{Ask, Surface};
use skippy_store::backups::{self, Occasion};
use skippy_store::files::Contents;
use skippy_store::{Cause, NewTurn, Record, Store};

use crate::{Home, answer, say, texts};

async fn exchange(record: &Record, id: &str, text: &str) {
    say(record, id, "kitchen", text).await;
    answer(record, id, "Noted.").await;
}

async fn send_file(record: &Record, id: &str, text: &str) -> String {
    let file = record
        .add_file(Contents { name: "a.txt", bytes: text.as_bytes(), text, picture: None })
        .await
        .unwrap();
    let mut ask = Ask::new(id, "kitchen", Surface::App, "A file");
    ask.files.push(file.id.clone());
    record.start_turn(NewTurn { id, ask: &ask, note: None, window_from: 0 }).await.unwrap();
    answer(record, id, "Read.").await;
    file.id
}

fn holds(path: &Path, word: &str) -> bool {
    match fs::read_dir(path) {
        Ok(mut entries) => entries.any(|entry| holds(&entry.unwrap().path(), word)),
        Err(_) => fs::read(path).unwrap().windows(word.len()).any(|bytes| bytes == word.as_bytes()),
    }
}

#[tokio::test]
async fn a_damaged_record_is_left_alone_and_its_last_backup_restores_whole() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let file = send_file(&record, "1", "the quote").await;
    let backup = store.back_up(Occasion::Daily).await.unwrap();
    exchange(&record, "2", "Later").await;
    store.close().await;

    for damage in [&b"not a record".repeat(99)[..], b""] {
        fs::write(home.file(), damage).unwrap();
        let error = Store::open(&home.file()).await.unwrap_err();
        assert!(error.message.contains("`skippy restore` goes back to the last backup"), "{error}");
        let replaced = backups::restore(&home.file(), &backup).await.unwrap().unwrap();
        assert!(fs::read(replaced.join("skippy.db")).unwrap() == damage);

        let (store, record) = home.open().await;
        assert_eq!(texts(&record, "kitchen").await, ["A file", "Read."]);
        assert_eq!(
            fs::read(home.file().with_file_name("files").join(&file)).unwrap(),
            b"the quote"
        );
        store.close().await;
    }
}

#[tokio::test]
async fn a_backup_that_is_itself_damaged_changes_nothing() {
    let home = Home::new();
    let (store, record) = home.open().await;
    exchange(&record, "1", "Hello").await;
    let backup = store.back_up(Occasion::Daily).await.unwrap();
    store.close().await;
    fs::write(backup.join("skippy.db"), b"not a record".repeat(99)).unwrap();

    let error = backups::restore(&home.file(), &backup).await.unwrap_err();
    assert!(error.message.contains("nothing was changed"), "{error}");
    assert_eq!(texts(&home.open().await.1, "kitchen").await, ["Hello", "Noted."]);
}

#[tokio::test]
async fn what_was_forgotten_or_revoked_is_in_no_backup_and_no_restore() {
    let (home, elsewhere) = (Home::new(), tempfile::tempdir().unwrap());
    let (store, record) = home.open().await;
    let owner = store.owner().await.unwrap();
    let token = store.issue_token(&owner, "Lost phone").await.unwrap();
    exchange(&record, "1", "Keep this").await;
    send_file(&record, "2", "zanzibar").await;
    let carried = elsewhere.path().join("copy");
    store.back_up(Occasion::Daily).await.unwrap();
    store.back_up_to(&carried).await.unwrap();

    record.forget(&Cause::Hand, &Forget { what: Forgettable::Turn, id: "2".into() }).await.unwrap();
    store.revoke_token(&owner, &token.id).await.unwrap();
    store.close().await;
    assert!(!holds(home.0.path(), "zanzibar") && holds(&carried, "zanzibar"));

    backups::restore(&home.file(), &carried).await.unwrap();
    let (store, record) = home.open().await;
    assert_eq!(texts(&record, "kitchen").await, ["Keep this", "Noted."]);
    assert!(!holds(home.0.path(), "zanzibar") && store.tokens(&owner).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_line_of_the_ledger_that_is_not_text_stops_no_forgetting_and_no_restore() {
    let (home, elsewhere) = (Home::new(), tempfile::tempdir().unwrap());
    let (store, record) = home.open().await;
    exchange(&record, "1", "Keep this").await;
    exchange(&record, "2", "Not this").await;
    let carried = elsewhere.path().join("copy");
    store.back_up_to(&carried).await.unwrap();
    fs::write(home.file().with_file_name("forgotten.jsonl"), b"\n{\"words\xff").unwrap();
    record.forget(&Cause::Hand, &Forget { what: Forgettable::Turn, id: "2".into() }).await.unwrap();
    store.close().await;

    backups::restore(&home.file(), &carried).await.unwrap();
    assert_eq!(texts(&home.open().await.1, "kitchen").await, ["Keep this", "Noted."]);
}

#[tokio::test]
async fn a_week_of_backups_is_kept_and_an_upgrade_makes_one_first() {
    let home = Home::new();
    let (store, record) = home.open().await;
    exchange(&record, "1", "Hello").await;
    for _ in 0..9 {
        store.back_up(Occasion::Daily).await.unwrap();
    }
    store.close().await;
    home.edit(
        "DELETE FROM _sqlx_migrations WHERE version = 12;
         DROP INDEX unfinished_items; DROP INDEX events_by_last_day; DROP INDEX facts_by_time;
         DROP INDEX bundle_sizes; DROP INDEX stale_bundles",
    )
    .await;

    home.open().await;
    let occasions =
        Vec::from_iter(backups::list(&home.file()).into_iter().map(|backup| backup.occasion));
    assert_eq!(occasions, [&[Occasion::BeforeUpgrade][..], &[Occasion::Daily; 7]].concat());
}

#[tokio::test]
async fn retention_goes_by_counted_days_so_no_jump_or_import_purges() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let (start, day) = (Timestamp::now(), |count: i64| SignedDuration::from_hours(24 * count));
    let purged = async |days| {
        store.count_day(start + day(days)).await.unwrap();
        store.purge(7, start + day(days)).await.unwrap()
    };
    exchange(&record, "1", "Old news").await;
    assert_eq!([purged(0).await, purged(3_650).await, purged(1).await], [0; 3]);
    for days in 2..=7 {
        assert_eq!(purged(days).await, 0, "day {days}");
    }

    // As an import leaves it: new here, and old by its date.
    exchange(&record, "2", "Imported").await;
    home.edit("UPDATE messages SET at = 1000 WHERE turn_id = 2").await;
    assert_eq!(purged(8).await, 1);
    assert_eq!(texts(&record, "kitchen").await, ["Imported", "Noted."]);
    assert!(!holds(home.0.path(), "Old news"));
}

#[tokio::test]
async fn a_sound_record_passes_however_often_its_indexes_were_merged_since_the_last_check() {
    let home = Home::new();
    let (store, record) = home.open().await;
    for turn in 0..40 {
        exchange(&record, &turn.to_string(), "The bins go out on Tuesday").await;
        store.check().await.unwrap();
    }
}
