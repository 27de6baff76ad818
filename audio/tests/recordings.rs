//! Files as other programs write them decode to the sound that went in.
#![cfg(test)]

use std::{f32::consts::TAU, fs, path::Path, process::Command};

use skippy_audio::{AudioFile, RATE, WavFile, rms};
use skippy_protocol::ErrorCode;
use tempfile::TempDir;

/// Two seconds of rising pitch, which matches itself at one offset only.
fn sweep() -> Vec<f32> {
    let time = |sample| sample as f32 / RATE as f32;
    (0..2 * RATE).map(time).map(|t| 0.4 * (TAU * (200.0 * t + 300.0 * t * t)).sin()).collect()
}

fn encode(options: &str, name: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut file = WavFile::create(&folder.path().join("original.wav"), RATE).unwrap();
    file.write(&sweep()).unwrap();
    file.finish().unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .current_dir(&folder)
        .args(["-v", "error", "-i", "original.wav"])
        .args(options.split_whitespace());
    assert!(ffmpeg.arg(name).status().expect("ffmpeg is needed").success());
    folder
}

fn decode(path: &Path) -> Vec<f32> {
    AudioFile::open(path).unwrap().flat_map(Result::unwrap).collect()
}

/// How many samples late the sweep comes, and how alike it is there, from 0 to 1.
fn find_sweep(decoded: &[f32]) -> (isize, f32) {
    let middle = &sweep()[8_000..24_000];
    let likeness = |late: isize| {
        let there = &decoded[(8_000 + late) as usize..][..middle.len()];
        let product: f32 = middle.iter().zip(there).map(|(one, other)| one * other).sum();
        (late, product / (middle.len() as f32 * rms(middle) * rms(there)))
    };
    (-200..1_200).map(likeness).max_by(|one, other| one.1.total_cmp(&other.1)).unwrap()
}

#[test]
fn every_format_rate_and_channel_count() {
    for (options, name) in [
        ("-ar 8000 -c:a pcm_u8", "old.wav"),
        ("-ar 8000 -c:a pcm_mulaw", "telephone.wav"),
        ("-ar 96000 -ac 6 -c:a pcm_s24le", "surround.wav"),
        ("-ar 192000 -af pan=stereo|c1=c0 -c:a pcm_f32le", "one-sided.wav"),
        ("-ar 44100 -ac 2", "song.flac"),
        ("-ar 11025", "memo.mp3"),
        ("-ar 44100 -ac 2 -metadata title=Mémo", "tagged.mp3"),
        ("-ar 48000 -ac 2", "memo.m4a"),
        ("-c:a alac", "lossless.m4a"),
        ("-c:a libopus", "note.ogg"),
        ("-c:a libopus -ac 2 -frame_duration 60", "note.opus"),
        ("-c:a libopus -ac 6", "surround.opus"),
    ] {
        let decoded = decode(&encode(options, name).path().join(name));
        let (late, likeness) = find_sweep(&decoded);
        assert!(likeness > 0.95, "{name}: {likeness}");
        // AAC's run-up of 1,024 samples is left in, as silence.
        assert!(late.abs() <= if name == "memo.m4a" { 350 } else { 3 }, "{name}: {late}");
        assert!((32_000..33_000).contains(&decoded.len()), "{name}: {}", decoded.len());
    }
}

#[test]
fn a_recording_that_was_cut_off_gives_what_it_holds() {
    for name in ["cut.wav", "cut.flac", "cut.mp3"] {
        let folder = encode("", name);
        let path = folder.path().join(name);
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[..bytes.len() * 19 / 20]).unwrap();
        assert!(find_sweep(&decode(&path)).1 > 0.95, "{name}");
    }
}

#[test]
fn joined_recordings_are_read_to_the_end() {
    let folder = encode("-c:a libopus first.opus -c:a libopus -ac 2", "second.opus");
    let parts =
        ["first.opus", "second.opus"].map(|name| fs::read(folder.path().join(name)).unwrap());
    fs::write(folder.path().join("both.opus"), parts.concat()).unwrap();
    assert_eq!(decode(&folder.path().join("both.opus")).len(), 64_000);
}

#[test]
fn damage_anywhere_is_no_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    for name in ["a.wav", "a.flac", "a.mp3", "a.m4a", "a.opus"] {
        let folder = encode("-t 0.3", name);
        let path = folder.path().join(name);
        let whole = fs::read(&path).unwrap();
        for _ in 0..150 {
            let mut bytes = whole.clone();
            for _ in 0..3 {
                let reach = if random.bool() { 64 } else { bytes.len() };
                bytes[random.usize(..reach)] = random.u8(..);
            }
            fs::write(&path, bytes).unwrap();
            if let Err(error) = AudioFile::open(&path)
                .and_then(|mut file| file.try_for_each(|frame| frame.map(drop)))
            {
                assert!(error.message.contains(name), "{error}");
                assert_eq!(error.code, ErrorCode::NotAudio, "{error}");
            }
        }
    }
}
