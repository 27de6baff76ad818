import type { FromDevice } from '../../protocol';

/** The audio thread runs ahead of the page, and a sound that is due sooner would start late. */
const LEAD_S = 0.02;
/** Long enough not to click, short enough to feel immediate. */
const FADE_S = 0.008;

interface Queued {
  id: number;
  sound: AudioBuffer;
  /** How much of it has been reported, in seconds. */
  played: number;
  /** Null while it is held. `zero` is when it would have begun, had it never been. */
  playing: { source: AudioBufferSourceNode; zero: number } | null;
}

/** Plays sounds end to end, and says how far it has come. */
export class Loudspeaker {
  #queue: Queued[] = [];
  /** Null while it is held. */
  #volume: GainNode | null = null;
  #busyUntil = 0;

  constructor(
    private readonly context: AudioContext,
    private readonly onplayed: (played: FromDevice) => void,
  ) {
    this.resume();
  }

  play(id: number, sound: AudioBuffer): void {
    const queued = { id, sound, played: 0, playing: null };
    this.#queue.push(queued);
    this.#schedule(queued);
  }

  hold(): void {
    this.report();
    const now = this.context.currentTime;
    this.#volume?.gain.setValueAtTime(1, now).linearRampToValueAtTime(0, now + FADE_S);
    for (const queued of this.#queue) {
      queued.playing?.source.stop(now + FADE_S);
      queued.playing = null;
    }
    this.#volume = null;
    this.#busyUntil = 0;
  }

  resume(): void {
    if (this.#volume) return;
    this.#volume = this.context.createGain();
    this.#volume.connect(this.context.destination);
    for (const queued of this.#queue) this.#schedule(queued);
  }

  drop(): void {
    this.hold();
    this.#queue = [];
    this.resume();
  }

  report(): void {
    const { currentTime, baseLatency, outputLatency } = this.context;
    for (const queued of this.#queue) {
      const { id, sound, played: from, playing } = queued;
      const to = Math.min(currentTime - (playing?.zero ?? Infinity), sound.duration);
      if (!playing || to <= from) break;
      const samples = sound
        .getChannelData(0)
        .subarray(from * sound.sampleRate, to * sound.sampleRate);
      const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
      // Safari before 18.4 gives no output latency.
      const at = playing.zero + from + baseLatency + (outputLatency || 0);
      this.onplayed({
        type: 'played',
        sound: id,
        from,
        to,
        at,
        peak,
        finished: to === sound.duration,
      });
      queued.played = to;
    }
    this.#queue = this.#queue.filter(({ sound, played }) => played < sound.duration);
  }

  #schedule(queued: Queued): void {
    if (!this.#volume) return;
    const start = Math.max(this.context.currentTime + LEAD_S, this.#busyUntil);
    const source = new AudioBufferSourceNode(this.context, { buffer: queued.sound });
    source.connect(this.#volume);
    source.start(start, queued.played);
    queued.playing = { source, zero: start - queued.played };
    this.#busyUntil = queued.playing.zero + queued.sound.duration;
  }
}
