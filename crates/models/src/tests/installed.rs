use std::fs::File;
use std::time::SystemTime;

use skippy_protocol::ErrorCode;

use super::*;
use crate::Condition;

async fn installed() -> Scene {
    let scene = Scene::new(&[]).await;
    scene.expect_the_voice().await;
    scene.take_steps();
    scene
}

fn set_modified(path: &Path, time: SystemTime) {
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

#[tokio::test]
async fn an_untouched_model_is_neither_read_nor_fetched() {
    let scene = installed().await;
    scene.expect_the_voice().await;
    assert_eq!(scene.take_steps(), []);
    assert_eq!(scene.mirror.offsets().len(), 2);
}

#[tokio::test]
async fn a_model_with_a_new_date_is_checksummed_once() {
    let scene = installed().await;
    set_modified(&scene.slot().model_file(), SystemTime::UNIX_EPOCH);
    scene.expect_the_voice().await;
    assert_eq!(scene.take_steps(), [Step::Checking, Step::Finished]);
    scene.expect_the_voice().await;
    assert_eq!(scene.take_steps(), []);
}

#[tokio::test]
async fn any_damage_is_reported_while_offline_and_mended_once_online() {
    let damages: [(&str, &[u8]); 4] = [
        ("wren.onnx", &weights()[..500]),
        ("wren.onnx", &[7; WEIGHT_BYTES]),
        ("wren.onnx.json", b""),
        ("installed.json", b"{\"revi"),
    ];
    for (name, bytes) in damages {
        let scene = installed().await;
        let path = scene.slot().folder.join(name);
        fs::write(&path, bytes).unwrap();
        set_modified(&path, SystemTime::UNIX_EPOCH);

        for _ in 0..2 {
            let error = scene.offline_cache().ensure(scene.model).await.unwrap_err();
            assert_eq!(error.code, ErrorCode::ModelCorrupt, "{name}");
            assert!(error.message.contains("is damaged"), "{error}");
            assert!(error.message.contains("Check the internet connection"), "{error}");
        }
        assert_eq!(scene.cache.inspect(scene.model).await, Condition::Damaged, "{name}");
        scene.expect_the_voice().await;
        assert_eq!(scene.cache.inspect(scene.model).await, Condition::Sound, "{name}");
    }
}

#[tokio::test]
async fn rot_that_only_an_inspection_can_see_is_mended_after_it() {
    let scene = installed().await;
    let path = scene.slot().model_file();
    let modified = fs::metadata(&path).unwrap().modified().unwrap();
    fs::write(&path, [7; WEIGHT_BYTES]).unwrap();
    set_modified(&path, modified);

    assert_eq!(scene.cache.inspect(scene.model).await, Condition::Damaged);
    scene.expect_the_voice().await;
}

#[tokio::test]
async fn a_deleted_model_is_missing_and_comes_back() {
    let scene = installed().await;
    fs::remove_file(scene.slot().model_file()).unwrap();
    assert_eq!(scene.cache.inspect(scene.model).await, Condition::Missing);
    scene.expect_the_voice().await;
}

#[tokio::test]
async fn a_model_from_an_older_catalogue_is_missing() {
    let scene = installed().await;
    let newer = Box::leak(Box::new(Model { revision: "def", ..*scene.model }));
    assert_eq!(scene.cache.inspect(newer).await, Condition::Missing);
}

#[tokio::test]
async fn a_cache_that_cannot_be_written_serves_a_sound_model_only() {
    let scene = installed().await;
    // Permissions do not bind root, but nobody can open a folder as a lock file.
    let lock = scene.slot().folder.join("lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    set_modified(&scene.slot().model_file(), SystemTime::UNIX_EPOCH);
    scene.expect_the_voice().await;
    assert_eq!(scene.cache.inspect(scene.model).await, Condition::Sound);

    fs::write(scene.slot().model_file(), b"half").unwrap();
    let error = scene.cache.ensure(scene.model).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::ModelCorrupt);
    assert!(error.message.contains("SKIPPY_MODELS"), "{error}");
}

#[tokio::test]
async fn looking_at_an_empty_cache_creates_nothing() {
    let scene = Scene::new(&[]).await;
    assert_eq!(scene.cache.inspect(scene.model).await, Condition::Missing);
    let listed = scene.cache.list();
    assert!(listed.iter().all(|model| !model.installed));
    assert!(listed.iter().any(|model| model.id == "whisper-tiny.en" && model.fits));
    assert!(!scene.cache.folder().exists());
}

#[tokio::test]
async fn loading_shows_until_its_guard_is_dropped_on_any_thread() {
    let scene = Scene::new(&[]).await;
    let loading = scene.cache.loading(scene.model);
    assert_eq!(scene.take_steps(), [Step::Loading]);
    std::thread::spawn(move || drop(loading)).join().unwrap();
    assert_eq!(scene.take_steps(), [Step::Finished]);
}
