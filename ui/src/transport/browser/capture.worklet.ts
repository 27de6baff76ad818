// Runs on the audio thread, and hands the page a fiftieth of a second at a time.

declare const sampleRate: number;
declare const currentTime: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

export interface Captured {
  samples: Float32Array<ArrayBuffer>;
  /** When the first sample reached the audio thread, in seconds. */
  at: number;
}

const QUANTUM = 128;

class Capture extends AudioWorkletProcessor {
  readonly #block: Captured = { samples: new Float32Array(Math.round(sampleRate / 50)), at: 0 };
  #filled = 0;

  /** Silence stands in while there is no microphone, so that the count of samples keeps time. */
  process(inputs: Float32Array[][]): boolean {
    const input = inputs[0]?.[0];
    for (let index = 0; index < (input?.length ?? QUANTUM); index += 1) {
      if (this.#filled === 0) this.#block.at = currentTime + index / sampleRate;
      this.#block.samples[this.#filled] = input?.[index] ?? 0;
      this.#filled = (this.#filled + 1) % this.#block.samples.length;
      if (this.#filled === 0) this.port.postMessage(this.#block);
    }
    return true;
  }
}

registerProcessor('capture', Capture);
