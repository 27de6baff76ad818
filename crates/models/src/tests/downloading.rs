use axum::http::StatusCode;
use skippy_protocol::ErrorCode;

use super::Mood::*;
use super::*;
use crate::Condition;
use crate::hub::TRIES;

#[tokio::test]
async fn a_first_run_shows_its_progress_and_leaves_only_the_model() {
    let scene = Scene::new(&[]).await;
    scene.expect_the_voice().await;

    let total = (WEIGHT_BYTES + SETTINGS.len()) as u64;
    let complete = Progress { model: "Wren".into(), step: Step::Downloading, done: total, total };
    assert!(scene.reports.lock().unwrap().contains(&complete));
    assert_eq!(scene.take_steps(), [Step::Downloading, Step::Checking, Step::Finished]);
    let left = ["installed.json", "lock", "wren.onnx", "wren.onnx.json"];
    assert_eq!(names_in(&scene.slot().folder), left);
}

#[tokio::test]
async fn a_download_resumes_for_as_long_as_it_gets_further() {
    let scene = Scene::new(&[StopsAfter(1000); 6]).await;
    scene.expect_the_voice().await;
    assert_eq!(scene.mirror.offsets(), [0, 1000, 2000, 3000, 4000, 5000, 6000, 0]);
}

#[tokio::test]
async fn a_server_that_ignores_ranges_starts_the_file_again() {
    let scene = Scene::new(&[StopsAfter(1000), IgnoresRange]).await;
    scene.expect_the_voice().await;
    assert_eq!(scene.mirror.offsets(), [0, 1000, 0]);
}

#[tokio::test]
async fn the_same_beginning_over_and_over_is_not_progress() {
    let scene = Scene::new(&[IgnoresRangeAndStopsAfter(1000); 20]).await;
    assert_eq!(scene.cache.ensure(scene.model).await.unwrap_err().code, ErrorCode::Offline);
    assert_eq!(scene.mirror.offsets().len(), 1 + TRIES as usize);
}

#[tokio::test]
async fn a_stalled_download_times_out_and_a_later_run_resumes_it() {
    let scene = Scene::new(&[StallsAfter(0); TRIES as usize]).await;
    scene.leave_partial_download(&weights()[..3000]);
    let hasty = Hub { patience: Duration::from_millis(100), ..hub(&scene.mirror.endpoint) };

    let error = scene.cache_with(hasty).ensure(scene.model).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::Offline);
    assert!(error.message.contains("went silent"), "{error}");

    let later = Mirror::start(voice_files(), &[]).await;
    scene.cache_with(hub(&later.endpoint)).ensure(scene.model).await.unwrap();
    assert_eq!(later.offsets(), [3000, 0]);
}

#[tokio::test]
async fn a_busy_server_is_asked_again() {
    let moods = [Answers(StatusCode::BAD_GATEWAY), Answers(StatusCode::TOO_MANY_REQUESTS)];
    Scene::new(&moods).await.expect_the_voice().await;
}

#[tokio::test]
async fn a_refusal_is_reported_at_once() {
    let scene = Scene::new(&[Answers(StatusCode::FORBIDDEN)]).await;
    let error = scene.cache.ensure(scene.model).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::Offline);
    assert!(error.message.contains("403 Forbidden"), "{error}");
    assert_eq!(scene.take_steps(), [Step::Downloading, Step::Finished]);
}

#[tokio::test]
async fn no_network_says_so_without_a_mirrors_password() {
    let scene = Scene::new(&[]).await;
    let cache = scene.cache_with(hub("http://wren:sesame@127.0.0.1:0"));
    let error = cache.ensure(scene.model).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::Offline);
    assert!(error.message.contains("Check the internet connection"), "{error}");
    assert!(!error.message.contains("sesame"), "{error}");
}

#[tokio::test]
async fn an_endpoint_that_is_no_address_is_named() {
    let scene = Scene::new(&[]).await;
    let error = scene.cache_with(hub("my mirror")).ensure(scene.model).await.unwrap_err();
    assert!(error.message.contains("HF_ENDPOINT, if it is set, is a whole address"), "{error}");
}

#[tokio::test]
async fn a_sign_in_page_does_not_spoil_what_was_downloaded() {
    let scene = Scene::new(&[StopsAfter(1000), ShowsSignInPage]).await;
    let error = scene.cache.ensure(scene.model).await.unwrap_err();
    assert!(error.message.contains("sign-in page"), "{error}");
    scene.expect_the_voice().await;
    assert_eq!(scene.mirror.offsets(), [0, 1000, 1000, 0]);
}

#[tokio::test]
async fn an_endless_answer_is_cut_off_and_thrown_away() {
    let scene = Scene::new(&[NeverStops]).await;
    assert_eq!(scene.cache.ensure(scene.model).await.unwrap_err().code, ErrorCode::Offline);
    assert_eq!(scene.slot().downloaded_bytes(), 0);
}

#[tokio::test]
async fn a_download_resumed_from_spoiled_bytes_is_fetched_afresh() {
    let scene = Scene::new(&[]).await;
    scene.leave_partial_download(&[0; 2000]);
    scene.expect_the_voice().await;
    assert_eq!(scene.mirror.offsets(), [2000, 0, 0]);
}

#[tokio::test]
async fn a_file_that_keeps_failing_its_checksum_is_never_installed() {
    let scene = Scene::new(&[FlipsABit, Helpful, FlipsABit]).await;
    assert_eq!(scene.cache.ensure(scene.model).await.unwrap_err().code, ErrorCode::ModelCorrupt);
    assert_eq!(scene.cache.inspect(scene.model).await, Condition::Missing);
}

#[tokio::test]
async fn a_model_too_large_for_the_disk_is_refused_before_any_download() {
    let petabytes = Recipe::Whisper { megabytes: 1 << 40 };
    let scene = Scene::of(petabytes, voice_files(), &[]).await;
    let error = scene.cache.ensure(scene.model).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::DiskFull);
    assert!(error.message.contains("SKIPPY_MODELS"), "{error}");
    assert!(scene.mirror.offsets().is_empty());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_disk_that_fills_during_the_download_says_so() {
    let scene = Scene::new(&[]).await;
    fs::create_dir_all(scene.slot().workshop()).unwrap();
    let download = scene.slot().download(&scene.model.sources[0]);
    std::os::unix::fs::symlink("/dev/full", download).unwrap();
    assert_eq!(scene.cache.ensure(scene.model).await.unwrap_err().code, ErrorCode::DiskFull);
}

#[tokio::test]
async fn callers_at_the_same_time_share_one_download() {
    let scene = Scene::new(&[]).await;
    futures::future::join_all((0..4).map(|_| scene.expect_the_voice())).await;
    assert_eq!(scene.mirror.offsets(), [0, 0]);
}

#[tokio::test]
async fn a_waiting_caller_watches_the_download_and_takes_over_when_it_is_dropped() {
    let scene = Scene::new(&[StallsAfter(4000)]).await;
    let (other, model) = (scene.cache_with(hub(&scene.mirror.endpoint)), scene.model);
    let first = tokio::spawn(async move { other.ensure(model).await });
    until(|| scene.slot().downloaded_bytes() == 4000).await;

    tokio::join!(scene.expect_the_voice(), async {
        until(|| scene.reports.lock().unwrap().iter().any(|it| it.done == 4000)).await;
        first.abort();
    });
    assert_eq!(scene.mirror.offsets(), [0, 4000, 0]);
}

async fn until(condition: impl Fn() -> bool) {
    while !condition() {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}
