//! Spoiled packets and recordings are sound of a bounded length, or an error.
#![cfg(test)]

use std::fs;
use std::time::{Duration, Instant};

use hound::{SampleFormat, WavSpec, WavWriter};
use skippy_audio::packets::{Unpacker, pack, unpack};
use skippy_audio::{AudioFile, FRAME, RATE, Sound};
use skippy_fuzzing::fuzz;
use skippy_protocol::{ErrorCode, app::Codec};

fn tone() -> Sound {
    Sound {
        samples: (0..960_u16).map(|at| 0.3 * (f32::from(at) / 6.0).sin()).collect(),
        rate: RATE,
    }
}

/// A filter overshoots a little.
fn is_sound(samples: &[f32]) -> bool {
    samples.iter().all(|sample| sample.abs() < 4.0)
}

#[test]
fn a_phrase_is_as_long_as_it_says() {
    let packed = pack(&tone(), Codec::Opus).unwrap();
    fuzz(500, |case| {
        let bytes = case.bytes(&[&packed], &["\0\0", "\u{1}\0\u{18}"]);
        let Ok(sound) = unpack(&bytes) else { return false };
        let promised = u32::from_le_bytes(bytes.as_chunks().0[2]);
        assert_eq!(sound.samples.len(), promised as usize);
        assert!(is_sound(&sound.samples) && sound.duration() <= Duration::from_secs(600));
        true
    });
}

#[test]
fn a_microphones_packet_gives_frames_in_order() {
    let opus = pack(&tone(), Codec::Opus).unwrap().split_off(12);
    let opus = &opus[2..][..u16::from_le_bytes([opus[0], opus[1]]).into()];
    let pcm = pack(&tone(), Codec::Pcm).unwrap().split_off(12);
    fuzz(60, |case| {
        let (codec, packet) = *case.pick(&[(Codec::Opus, opus), (Codec::Pcm, pcm.as_slice())]);
        let rate = *case.pick(&[0, 1_000, 1_499, 16_000, 44_100, 48_000, 768_000, u32::MAX]);
        let Ok(mut unpacker) = Unpacker::new(codec, rate) else { return false };
        let packet = case.bytes(&[packet], &[]);
        let Ok(frames) = unpacker.frames(&packet, Instant::now()) else { return false };
        assert!(frames.iter().all(|frame| is_sound(&frame.samples)));
        assert!(frames.is_sorted_by(|a, b| a.at < b.at));
        assert!(frames.len() * FRAME <= 8 * packet.len() + 5_760);
        true
    });
}

#[test]
fn a_wav_file_is_sound_or_is_said_not_to_be() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.wav");
    let formats =
        [(1, 16, SampleFormat::Int), (2, 32, SampleFormat::Float), (3, 24, SampleFormat::Int)];
    let samples = formats.map(|(channels, bits_per_sample, sample_format)| {
        let spec = WavSpec { channels, sample_rate: 8_000, bits_per_sample, sample_format };
        let mut writer = WavWriter::create(&path, spec).unwrap();
        // Few samples, so that many changes fall in the header.
        for sample in -12_i16..12 {
            match sample_format {
                SampleFormat::Int => writer.write_sample(sample * 999).unwrap(),
                SampleFormat::Float => writer.write_sample(f32::from(sample) / 12.0).unwrap(),
            }
        }
        writer.finalize().unwrap();
        fs::read(&path).unwrap()
    });
    fuzz(300, |case| {
        let bytes = case.bytes(&samples, &["data", "fmt ", "LIST", "fact", "RIFF"]);
        fs::write(&path, &bytes).unwrap();
        match AudioFile::open(&path).and_then(|file| file.collect::<Result<Vec<_>, _>>()) {
            Ok(frames) => assert!(is_sound(frames.as_flattened()) && frames.len() <= bytes.len()),
            Err(error) => {
                assert_eq!(error.code, ErrorCode::NotAudio, "{error}");
                return false;
            }
        }
        true
    });
}
