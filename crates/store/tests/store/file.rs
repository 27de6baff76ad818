use std::fs;
use std::os::unix::fs::PermissionsExt;

use skippy_protocol::ErrorCode;
use skippy_store::Store;

use crate::{Home, answer, say, texts};

#[tokio::test]
async fn a_closed_record_is_one_file_that_opens_again() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let words = "Rosa's \"list\"; DROP TABLE messages; --\n\0 🦘";
    say(&record, "1", "kitchen", words).await;
    answer(&record, "1", "Noted.").await;
    store.close().await;
    assert_eq!(fs::read_dir(home.file().parent().unwrap()).unwrap().count(), 1);

    let (store, record) = home.open().await;
    assert_eq!(texts(&record, "kitchen").await, [words, "Noted."]);
    store.check().await.unwrap();
}

#[tokio::test]
async fn only_the_owner_can_read_the_files_even_after_a_careless_restore() {
    let home = Home::new();
    home.open().await.0.close().await;
    fs::set_permissions(home.file(), fs::Permissions::from_mode(0o644)).unwrap();

    let (_store, record) = home.open().await;
    say(&record, "1", "kitchen", "A secret").await;
    let modes: Vec<u32> = fs::read_dir(home.file().parent().unwrap())
        .unwrap()
        .map(|file| file.unwrap().metadata().unwrap().permissions().mode() & 0o777)
        .collect();
    assert_eq!(modes, [0o600; 3]);
}

#[tokio::test]
async fn a_turn_left_running_has_failed_at_the_next_open() {
    let home = Home::new();
    let (store, record) = home.open().await;
    say(&record, "1", "kitchen", "First").await;
    answer(&record, "1", "Fine.").await;
    say(&record, "2", "kitchen", "Second").await;
    assert_eq!(record.messages("kitchen", None).await.unwrap()[2].failure, None);
    store.close().await;

    let (_store, record) = home.open().await;
    let messages = record.messages("kitchen", None).await.unwrap();
    let failures: Vec<_> = messages.iter().map(|m| m.failure.as_ref().map(|f| f.code)).collect();
    assert_eq!(failures, [None, None, Some(ErrorCode::Disconnected)]);
}

#[tokio::test]
async fn a_record_from_a_newer_skippy_is_refused_and_left_alone() {
    let home = Home::new();
    home.open().await.0.close().await;
    home.edit(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
         VALUES (9999, 'later', TRUE, x'00', 0)",
    )
    .await;
    let before = fs::read(home.file()).unwrap();

    let error = Store::open(&home.file()).await.unwrap_err();
    assert!(error.message.contains("Update Skippy"), "{error}");
    assert!(fs::read(home.file()).unwrap() == before);
}

#[tokio::test]
async fn a_file_that_is_no_record_or_half_of_one_is_named_and_left_alone() {
    let home = Home::new();
    home.open().await.0.close().await;
    let whole = fs::read(home.file()).unwrap();

    for bytes in [&b"milk, eggs, bread\n".repeat(50)[..], &whole[..whole.len() / 2]] {
        fs::write(home.file(), bytes).unwrap();
        let error = Store::open(&home.file()).await.unwrap_err();
        assert!(error.message.contains("skippy.db, is damaged"), "{error}");
        assert!(fs::read(home.file()).unwrap() == bytes);
    }
}

#[tokio::test]
async fn a_folder_in_place_of_the_file_is_named() {
    let home = Home::new();
    fs::create_dir_all(home.file()).unwrap();
    let error = Store::open(&home.file()).await.unwrap_err();
    assert!(error.message.contains("skippy.db: is a directory"), "{error}");
}

#[tokio::test]
async fn the_check_finds_damage_that_opening_does_not() {
    let home = Home::new();
    let (store, record) = home.open().await;
    say(&record, "1", "kitchen", &"word ".repeat(10_000)).await;
    store.close().await;
    let mut bytes = fs::read(home.file()).unwrap();
    let last_pages = bytes.len() - 4 * 4096;
    bytes[last_pages..].fill(0xff);
    fs::write(home.file(), bytes).unwrap();

    let error = home.open().await.0.check().await.unwrap_err();
    assert!(error.message.contains("is damaged"), "{error}");
}

#[tokio::test]
async fn the_check_finds_a_missing_row() {
    let home = Home::new();
    let (store, record) = home.open().await;
    say(&record, "1", "kitchen", "Hello").await;
    home.edit("DELETE FROM turns").await;
    let error = store.check().await.unwrap_err();
    assert!(error.message.contains("a row is missing from turns"), "{error}");
}
