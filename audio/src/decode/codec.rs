//! Packets to mono samples. Symphonia unpacks Opus but cannot decode it, so libopus does.

use symphonia::core::{
    codecs::audio::{AudioDecoder, well_known::CODEC_ID_OPUS},
    errors::{Error, Result},
    formats::{FormatReader, TrackType},
    packet::Packet,
};

use crate::sound::mix_down;

const OPUS_RATE: u32 = 48_000;
/// 120 ms, the longest that an Opus packet can be.
const OPUS_PACKET: usize = 5_760;

pub(super) struct Codec {
    track: u32,
    decoder: Decoder,
    interleaved: Vec<f32>,
}

enum Decoder {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Opus),
}

struct Opus {
    decoder: opus::MSDecoder,
    channels: usize,
    /// The encoder's run-up, which is not part of the recording.
    to_skip: usize,
}

impl Codec {
    pub fn for_container(container: &dyn FormatReader) -> Result<Self> {
        let (track, parameters) = container
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)))
            .ok_or(Error::Unsupported("it has no sound track"))?;
        let decoder = if parameters.codec == CODEC_ID_OPUS {
            let header = parameters.extra_data.as_deref().unwrap_or_default();
            let opus = Opus::new(header, track.delay.unwrap_or(0) as usize);
            Decoder::Opus(opus.ok_or(Error::DecodeError("its Opus header is damaged"))?)
        } else {
            Decoder::Symphonia(
                symphonia::default::get_codecs()
                    .make_audio_decoder(parameters, &Default::default())?,
            )
        };
        Ok(Self { track: track.id, decoder, interleaved: Vec::new() })
    }

    /// The rate and the samples, or None for another track's packet.
    pub fn decode(&mut self, packet: &Packet) -> Result<Option<(u32, Vec<f32>)>> {
        if packet.track_id != self.track {
            return Ok(None);
        }
        let (rate, channels) = match &mut self.decoder {
            Decoder::Symphonia(decoder) => {
                let audio = decoder.decode(packet)?;
                audio.copy_to_vec_interleaved(&mut self.interleaved);
                (audio.spec().rate(), audio.spec().channels().count())
            }
            Decoder::Opus(opus) => {
                opus.decode(packet, &mut self.interleaved)?;
                (OPUS_RATE, opus.channels)
            }
        };
        let frames = self.interleaved.chunks_exact(channels.max(1));
        Ok(Some((rate, frames.map(|frame| mix_down(frame.iter().copied())).collect())))
    }
}

impl Opus {
    /// `header` is the identification header of RFC 7845, section 5.1.
    fn new(header: &[u8], to_skip: usize) -> Option<Self> {
        let channels = *header.get(9)?;
        let (streams, coupled, mapping) = match header.get(18..)? {
            [0, ..] => (1, channels.checked_sub(1)?, [0, 1].as_slice()),
            [_, streams, coupled, mapping @ ..] => (*streams, *coupled, mapping),
            _ => return None,
        };
        let decoder =
            opus::MSDecoder::new(OPUS_RATE, streams, coupled, mapping.get(..channels.into())?)
                .ok()?;
        Some(Self { decoder, channels: channels.into(), to_skip })
    }

    fn decode(&mut self, packet: &Packet, interleaved: &mut Vec<f32>) -> Result<()> {
        interleaved.resize(OPUS_PACKET * self.channels, 0.0);
        let frames = self
            .decoder
            .decode_float(&packet.data, interleaved, false)
            .map_err(|_| Error::DecodeError("its Opus packets are damaged"))?
            .saturating_sub(packet.trim_end.get() as usize);
        let skipped = self.to_skip.min(frames);
        self.to_skip -= skipped;
        interleaved.truncate(frames * self.channels);
        interleaved.drain(..skipped * self.channels);
        Ok(())
    }
}
