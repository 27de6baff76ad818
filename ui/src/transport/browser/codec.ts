// Sound as it crosses the socket. `docs/devices.md` has the formats.

import type { Codec } from '../../protocol';

type Samples = Float32Array<ArrayBuffer>;

const VOICE = { codec: 'opus', sampleRate: 24_000, numberOfChannels: 1 };
const PACKET_S = 0.02;
/** By how much Opus's sound comes out late. */
const ENCODER_DELAY_S = 0.0065;
const FULL_SCALE = 32_768;

const microphone = (sampleRate: number): AudioEncoderConfig => ({
  ...VOICE,
  sampleRate,
  bitrate: 40_000,
});

export async function bestCodec(rate: number): Promise<Codec> {
  if (!('AudioEncoder' in window && 'AudioDecoder' in window)) return 'pcm';
  const ways = [
    AudioEncoder.isConfigSupported(microphone(rate)),
    AudioDecoder.isConfigSupported(VOICE),
  ];
  return (await Promise.all(ways)).every(({ supported }) => supported) ? 'opus' : 'pcm';
}

/** Takes a microphone's samples, with the time of the first in seconds, and sends packets. */
export function packer(
  codec: Codec,
  sampleRate: number,
  send: (packet: ArrayBuffer) => void,
  fail: (cause: unknown) => void,
): (samples: Samples, at: number) => void {
  if (codec === 'pcm') {
    const level = (sample: number): number => Math.max(-1, Math.min(1, sample)) * (FULL_SCALE - 1);
    return (samples, at) =>
      send(stamped(at, new Uint8Array(Int16Array.from(samples, level).buffer)));
  }

  let next: number | null = null;
  const output = (chunk: EncodedAudioChunk): void => {
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    send(stamped(next ?? 0, bytes));
    next = (next ?? 0) + (chunk.duration ? chunk.duration / 1e6 : PACKET_S);
  };
  const encoder = new AudioEncoder({ output, error: fail });
  encoder.configure(microphone(sampleRate));
  return (data, at) => {
    next ??= at - ENCODER_DELAY_S;
    const shape = { sampleRate, numberOfChannels: 1, numberOfFrames: data.length };
    const sound = new AudioData({
      format: 'f32-planar',
      ...shape,
      timestamp: Math.round(at * 1e6),
      data,
    });
    if (encoder.state === 'configured') encoder.encode(sound);
    sound.close();
  };
}

export async function unpack(bytes: ArrayBuffer, codec: Codec): Promise<AudioBuffer> {
  const [rate = 0, skipped = 0, kept = 0] = new Uint32Array(bytes, 0, 3);
  const body = bytes.slice(12);
  const { samples, sampleRate } =
    codec === 'opus'
      ? await decode(body)
      : {
          samples: Float32Array.from(new Int16Array(body), (it) => it / FULL_SCALE),
          sampleRate: rate,
        };
  // A decoder may choose another rate, and even an empty sound must be played to be reported.
  const count = (atTheRate: number): number => Math.round((atTheRate * sampleRate) / rate);
  const sound = new AudioBuffer({ length: Math.max(1, count(kept)), sampleRate });
  sound.copyToChannel(samples.subarray(count(skipped)), 0);
  return sound;
}

async function decode(packets: ArrayBuffer): Promise<{ samples: Samples; sampleRate: number }> {
  const pieces: AudioData[] = [];
  // A failure also rejects the flush.
  const decoder = new AudioDecoder({ output: (piece) => pieces.push(piece), error: () => null });
  decoder.configure(VOICE);
  const lengths = new DataView(packets);
  for (let place = 0, timestamp = 0; place < packets.byteLength; timestamp += PACKET_S * 1e6) {
    const data = new Uint8Array(packets, place + 2, lengths.getUint16(place, true));
    decoder.decode(new EncodedAudioChunk({ type: 'key', timestamp, data }));
    place += 2 + data.length;
  }
  await decoder.flush();
  decoder.close();

  const sampleRate = pieces[0]?.sampleRate ?? VOICE.sampleRate;
  const samples = new Float32Array(pieces.reduce((sum, piece) => sum + piece.numberOfFrames, 0));
  let filled = 0;
  for (const piece of pieces) {
    piece.copyTo(samples.subarray(filled), { planeIndex: 0, format: 'f32-planar' });
    filled += piece.numberOfFrames;
    piece.close();
  }
  return { samples, sampleRate };
}

function stamped(at: number, bytes: Uint8Array): ArrayBuffer {
  const packet = new Uint8Array(8 + bytes.length);
  new DataView(packet.buffer).setFloat64(0, at, true);
  packet.set(bytes, 8);
  return packet.buffer;
}
