//! `transcribe` and `say`.

use std::{fs, process::Command};

use crate::{
    household::Household,
    sound::{self, silence},
};

const SENTENCE: &str = "Please put the milk on the table.";

fn convert(home: &Household, options: &str, name: &str) {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args(["-v", "error", "-i"])
        .arg(home.path("speech.wav"))
        .args(options.split_whitespace())
        .arg(home.path(name));
    assert!(ffmpeg.status().expect("ffmpeg is needed").success());
}

#[tokio::test]
async fn every_format_rate_and_channel_count_gives_the_same_words() {
    let home = Household::new().await;
    home.speech(SENTENCE).await;
    let clean = home.words_in("speech.wav").await;
    assert!(clean.contains("milk") && clean.contains("table"), "{clean}");
    for (options, name) in [
        ("-ar 96000 -ac 6 -c:a pcm_s24le", "surround.wav"),
        ("-ar 16000 -af pan=stereo|c1=c0,volume=0.03 -c:a pcm_f32le", "quiet in one ear.WAV"),
        ("-ar 44100 -ac 2", "song.flac"),
        ("-ar 32000", "memo.mp3"),
        ("-ar 48000 -ac 2", "memo.m4a"),
        ("-c:a libopus -f ogg", "voice note with the wrong name.mp3"),
        ("-c:a libopus -ac 6", "surround.opus"),
    ] {
        convert(&home, options, name);
        assert_eq!(home.words_in(name).await, clean, "{name}");
    }
}

#[tokio::test]
async fn a_long_recording_keeps_every_sentence_in_order() {
    let home = Household::new().await;
    let things = [
        "window", "garden", "kitchen", "bicycle", "umbrella", "letter", "mountain", "yellow",
        "doctor", "river",
    ];
    let story: String = things
        .map(|thing| {
            format!("This part of our long story is all about the {thing}, as you can hear. ")
        })
        .concat();
    sound::write(
        &home.path("long.wav"),
        &[silence(40.0), home.speech(&story).await, silence(40.0)].concat(),
    );
    let words = home.words_in("long.wav").await;
    assert_eq!(
        words.split(' ').filter(|word| things.contains(word)).collect::<Vec<_>>(),
        things,
        "{words}"
    );
}

#[tokio::test]
async fn silence_and_hiss_yield_no_words() {
    let home = Household::new().await;
    let mut random = fastrand::Rng::with_seed(1);
    let hiss: Vec<i16> = silence(5.0).iter().map(|_| random.i16(-300..300)).collect();
    for samples in [Vec::new(), silence(5.0), hiss] {
        sound::write(&home.path("quiet.wav"), &samples);
        assert_eq!(home.skippy(&["transcribe", "quiet.wav"]).await.ok(), "");
    }
}

#[tokio::test]
async fn what_is_not_audio_is_refused_by_name() {
    let home = Household::new().await;
    fs::write(home.path("notes.wav"), "Buy milk.\n".repeat(1_000)).unwrap();
    fs::write(home.path("empty.mp3"), "").unwrap();
    fs::create_dir(home.path("folder.flac")).unwrap();
    for name in ["notes.wav", "empty.mp3", "folder.flac", "missing.wav"] {
        home.skippy(&["transcribe", name]).await.fails_saying(name);
        home.skippy(&["talk", "--audio", name, "--out", "out.wav"]).await.fails_saying(name);
    }
    assert!(!home.path("out.wav").exists());
}

#[tokio::test]
async fn markup_is_not_read_out() {
    let home = Household::new().await;
    home.speech("**Good** morning 🎉, open the [window](https://example.com/a_b).").await;
    let words = home.words_in("speech.wav").await;
    assert!(words.starts_with("good morning") && words.ends_with("window"), "{words}");
}

#[tokio::test]
async fn speed_changes_the_length() {
    let home = Household::new().await;
    let usual = home.speech(SENTENCE).await.len();
    home.skippy(&["say", SENTENCE, "--speed", "0.5", "--out", "slow.wav"]).await.ok();
    assert!(sound::read(&home.path("slow.wav")).0.len() > usual * 5 / 4);
    home.skippy(&["say", SENTENCE, "--speed", "NaN", "--out", "slow.wav"])
        .await
        .fails_saying("speed");
}
