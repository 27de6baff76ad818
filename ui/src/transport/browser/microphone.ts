import { Refusal } from '../../failure';
import type { Failure } from '../../protocol';
import type { Captured } from './capture.worklet';
import worklet from './capture.worklet?worker&url';

// The rest of a browser's processing harms recognition, and hides who is nearest.
const WANTED = { echoCancellation: true, noiseSuppression: false, autoGainControl: false };

export class Microphone {
  #capture: AudioWorkletNode | null = null;
  #source: MediaStreamAudioSourceNode | null = null;
  #latency = 0;
  #closed = false;

  constructor(
    private readonly context: AudioContext,
    private readonly onlost: (failure: Failure) => void,
  ) {}

  async open(): Promise<void> {
    if (!window.isSecureContext) {
      throw new Refusal(
        'microphoneDenied',
        'A browser gives the microphone only to an HTTPS address.',
      );
    }
    await this.context.audioWorklet.addModule(worklet);
    const mono = { channelCount: 1, channelCountMode: 'explicit' } as const;
    this.#capture = new AudioWorkletNode(this.context, 'capture', mono);
    // It gives only silence, but a node that leads nowhere may not be run.
    this.#capture.connect(this.context.destination);
    await this.#connect(this.#capture);
  }

  /** `at` is when the first sample reached the microphone. */
  listen(onsound: (samples: Captured['samples'], at: number) => void): void {
    if (!this.#capture) return;
    const since = this.context.currentTime;
    this.#capture.port.onmessage = ({ data }: MessageEvent<Captured>) => {
      // What came before anyone listened has queued up.
      if (data.at >= since && !this.#closed) onsound(data.samples, data.at - this.#latency);
    };
  }

  close(): void {
    this.#closed = true;
    for (const track of this.#source?.mediaStream.getTracks() ?? []) track.stop();
  }

  async #connect(capture: AudioWorkletNode): Promise<void> {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: WANTED }).catch(explain);
    for (const track of stream.getAudioTracks()) {
      if (this.#closed) return track.stop();
      this.#latency = (track.getSettings() as { latency?: number }).latency ?? 0;
      // As when a headset is taken off: the system's next choice takes over.
      track.onended = () => void this.#connect(capture).catch(this.onlost);
    }
    this.#source?.disconnect();
    this.#source = this.context.createMediaStreamSource(stream);
    this.#source.connect(capture);
  }
}

function explain(cause: unknown): never {
  if (cause instanceof DOMException && cause.name === 'NotAllowedError') {
    throw new Refusal(
      'microphoneDenied',
      'Allow the microphone for this site, in the browser’s settings.',
    );
  }
  throw new Refusal(
    'noMicrophone',
    'The browser found no microphone that it could open. Connect one, or type.',
  );
}
