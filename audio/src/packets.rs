//! Sound on its way over a network: a microphone's in small packets, and a reply's a phrase at a time.

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use cpal::Sample;
use opus::{Application, Bitrate, Channels, Decoder, Encoder};
use skippy_protocol::{Error, ErrorCode, Result, app::Codec};

use crate::{FRAME, Frame, RATE, Sound, duration_of, framer::Framer, resample};

const PACKETS_A_SECOND: usize = 50;
const BITS_A_SECOND: i32 = 40_000;
const VOICE_RATE: u32 = 24_000;
const MOST_PACKET_BYTES: usize = 1_275;
/// The longest that Opus allows is 120 ms.
const MOST_PACKET_SAMPLES: usize = 5_760;
/// Two bytes can stand for a whole packet of silence, so a phrase's size is no bound on its length.
const LONGEST_PHRASE: Duration = Duration::from_secs(600);

/// Makes Opus packets of a microphone's frames.
pub struct Packer {
    encoder: Encoder,
    delay: Duration,
    waiting: Option<Frame>,
}

impl Packer {
    pub fn new() -> Result<Self> {
        let (encoder, delay) = encoder(RATE)?;
        Ok(Self { encoder, delay: duration_of(delay, RATE), waiting: None })
    }

    /// Every other frame gives a packet, with the time of the first sample that it decodes to.
    pub fn push(&mut self, frame: Frame) -> Result<Option<(Instant, Vec<u8>)>> {
        let Some(first) = self.waiting.take() else {
            self.waiting = Some(frame);
            return Ok(None);
        };
        let samples = [first.samples, frame.samples];
        let packet = self.encoder.encode_vec_float(samples.as_flattened(), MOST_PACKET_BYTES);
        Ok(Some((first.at.checked_sub(self.delay).unwrap_or(first.at), packet.map_err(garbled)?)))
    }
}

/// Makes frames of a microphone's packets.
pub struct Unpacker {
    /// None for PCM.
    decoder: Option<Decoder>,
    framer: Framer,
}

impl Unpacker {
    pub fn new(codec: Codec, rate: u32) -> Result<Self> {
        let (decoder, rate) = match codec {
            Codec::Opus => (Some(Decoder::new(RATE, Channels::Mono).map_err(garbled)?), RATE),
            Codec::Pcm => (None, rate),
        };
        Ok(Self { decoder, framer: Framer::new(rate).map_err(garbled)? })
    }

    pub fn frames(&mut self, packet: &[u8], at: Instant) -> Result<Vec<Frame>> {
        let samples = match &mut self.decoder {
            Some(decoder) => decode(decoder, packet)?,
            None => {
                packet.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it).to_sample()).collect()
            }
        };
        let mut frames = Vec::with_capacity(samples.len() / FRAME);
        self.framer.push(&samples, at, &mut frames)?;
        Ok(frames)
    }
}

/// Three 32-bit numbers: the rate, the samples to skip, and the samples to keep. Then PCM, or Opus
/// packets that each follow a 16-bit length. All are little-endian.
pub fn pack(sound: &Sound, codec: Codec) -> Result<Vec<u8>> {
    let header = |rate: u32, skipped: usize, kept: usize| {
        [rate, skipped as u32, kept as u32].map(u32::to_le_bytes).concat()
    };
    if codec == Codec::Pcm {
        let samples = sound.samples.iter().flat_map(|it| it.to_sample::<i16>().to_le_bytes());
        return Ok(header(sound.rate, 0, sound.samples.len()).into_iter().chain(samples).collect());
    }
    let (mut encoder, delay) = encoder(VOICE_RATE)?;
    let mut samples = resample(&sound.samples, sound.rate, VOICE_RATE)?;
    let mut bytes = header(VOICE_RATE, delay, samples.len());
    let length = VOICE_RATE as usize / PACKETS_A_SECOND;
    samples.resize((samples.len() + delay).next_multiple_of(length), 0.0);
    for chunk in samples.chunks(length) {
        let packet = encoder.encode_vec_float(chunk, MOST_PACKET_BYTES).map_err(garbled)?;
        bytes.extend((packet.len() as u16).to_le_bytes());
        bytes.extend(packet);
    }
    Ok(bytes)
}

/// A sound that was packed as Opus.
pub fn unpack(bytes: &[u8]) -> Result<Sound> {
    let short = || garbled("it is cut short");
    let (header, mut rest) = bytes.split_first_chunk::<12>().ok_or_else(short)?;
    let [rate, skipped, kept] = [0, 1, 2].map(|at| u32::from_le_bytes(header.as_chunks().0[at]));
    let mut decoder = Decoder::new(rate, Channels::Mono).map_err(garbled)?;
    let end = (skipped as usize).saturating_add(kept as usize);
    if duration_of(end, rate) > LONGEST_PHRASE {
        return Err(garbled("a phrase is too long"));
    }
    let mut samples = Vec::new();
    while samples.len() < end {
        let (length, after) = rest.split_first_chunk().ok_or_else(short)?;
        let packet;
        (packet, rest) =
            after.split_at_checked(u16::from_le_bytes(*length).into()).ok_or_else(short)?;
        samples.extend(decode(&mut decoder, packet)?);
    }
    let samples = samples.into_iter().skip(skipped as usize).take(kept as usize).collect();
    Ok(Sound { samples, rate })
}

/// With the samples by which its sound comes out late.
fn encoder(rate: u32) -> Result<(Encoder, usize)> {
    let make = || {
        let mut encoder = Encoder::new(rate, Channels::Mono, Application::Audio)?;
        encoder.set_bitrate(Bitrate::Bits(BITS_A_SECOND))?;
        // A phrase is not played until all of it is encoded, and more effort is hardly heard.
        encoder.set_complexity(3)?;
        let delay = encoder.get_lookahead()?;
        Ok::<_, opus::Error>((encoder, delay as usize))
    };
    make().map_err(garbled)
}

fn decode(decoder: &mut Decoder, packet: &[u8]) -> Result<Vec<f32>> {
    let mut samples = [0; MOST_PACKET_SAMPLES];
    let length = decoder.decode(packet, &mut samples, false).map_err(garbled)?;
    Ok(samples[..length].iter().map(|sample| sample.to_sample()).collect())
}

fn garbled(cause: impl Display) -> Error {
    let message = format!("The call's sound could not be carried ({cause}). Start another call.");
    Error::new(ErrorCode::NotAudio, message)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    /// Half a second of quiet, and then as much of a tone.
    fn late_tone(rate: u32) -> Sound {
        let tone = (0..rate / 2).map(|at| 0.3 * (TAU * 400.0 * at as f32 / rate as f32).sin());
        Sound { samples: std::iter::repeat_n(0.0, rate as usize / 2).chain(tone).collect(), rate }
    }

    fn loud_from(samples: &[f32], rate: u32) -> Duration {
        duration_of(samples.iter().position(|sample| sample.abs() > 0.15).unwrap(), rate)
    }

    #[track_caller]
    fn assert_on_time(onset: Duration) {
        assert!(onset.abs_diff(Duration::from_millis(500)) < Duration::from_millis(2), "{onset:?}");
    }

    #[test]
    fn a_phrase_keeps_its_length_and_its_onset() {
        let sound = unpack(&pack(&late_tone(22_050), Codec::Opus).unwrap()).unwrap();
        assert_eq!(sound.duration(), Duration::from_secs(1));
        assert_on_time(loud_from(&sound.samples, sound.rate));
        let silence = Sound { samples: Vec::new(), rate: RATE };
        assert!(unpack(&pack(&silence, Codec::Opus).unwrap()).unwrap().samples.is_empty());
    }

    #[test]
    fn a_microphones_sample_keeps_its_time_in_either_codec() {
        let start = Instant::now() + Duration::from_secs(1);
        let mut packer = Packer::new().unwrap();
        let tone = late_tone(RATE).samples;
        let opus = tone.as_chunks().0.iter().enumerate().filter_map(|(index, &samples)| {
            packer.push(Frame { samples, at: start + duration_of(index * FRAME, RATE) }).unwrap()
        });
        let pcm = pack(&late_tone(44_100), Codec::Pcm).unwrap().split_off(12);
        let pcm = pcm.chunks(2 * 896).enumerate();
        let pcm = pcm.map(|(index, it)| (start + duration_of(index * 896, 44_100), it.to_vec()));

        for (codec, packets) in [(Codec::Opus, Vec::from_iter(opus)), (Codec::Pcm, pcm.collect())] {
            let mut unpacker = Unpacker::new(codec, 44_100).unwrap();
            let mut frames = packets.iter().flat_map(|(at, it)| unpacker.frames(it, *at).unwrap());
            let loud = frames.find(|frame| frame.samples.iter().any(|it| it.abs() > 0.15)).unwrap();
            assert_on_time(loud.at + loud_from(&loud.samples, RATE) - start);
        }
    }

    #[test]
    fn a_phrase_is_as_long_as_its_header_says_or_is_refused() {
        let silence = |kept: u32, packets: usize| {
            let header = [VOICE_RATE, 0, kept].map(u32::to_le_bytes).concat();
            unpack(&[header, vec![0; 2 * packets]].concat()).map(|sound| sound.samples.len())
        };
        assert_eq!(silence(100, 1_000_000), Ok(100));
        assert!(silence(u32::MAX, 1_000_000).unwrap_err().message.contains("too long"));
        assert!(silence(100, 0).unwrap_err().message.contains("cut short"));
    }
}
