import { OUT_OF_REACH, Refusal } from '../../failure';
import type {
  CallControl,
  CallEvent,
  CallRequest,
  Codec,
  Dial,
  Failure,
  FromDevice,
  ToDevice,
} from '../../protocol';
import { bestCodec, packer, unpack } from './codec';
import { Loudspeaker } from './loudspeaker';
import { Microphone } from './microphone';
import { Tether, type Packet } from './tether';
import { newId } from '../../id';

/** A call on the browser's own microphone and loudspeaker. All its times are on their one clock. */
export class BrowserCall {
  // Made at once, since a browser lets sound start only just after a tap.
  readonly #context = new AudioContext({ latencyHint: 'interactive' });
  readonly #loudspeaker = new Loudspeaker(this.#context, (played) => this.#say(played));
  readonly #microphone = new Microphone(this.#context, (error) => this.#end(error));
  readonly #over = new AbortController();
  #tether: Tether | null = null;
  /** Decoding takes a moment, and nothing may overtake a sound. */
  #inOrder = Promise.resolve();

  constructor(
    private readonly onEvent: (event: CallEvent) => void,
    signal: AbortSignal,
  ) {
    const hangUp = (): void => this.#over.abort();
    signal.addEventListener('abort', hangUp, { signal: this.#over.signal });
    window.addEventListener('pagehide', hangUp, { signal: this.#over.signal });
    document.addEventListener('visibilitychange', () => this.#stayAwake(), {
      signal: this.#over.signal,
    });
  }

  /** Resolves when the call is over. */
  async hold({ conversationId, surface }: CallRequest): Promise<void> {
    const { signal } = this.#over;
    const over = new Promise((resolve) => signal.addEventListener('abort', resolve));
    try {
      await Promise.race([this.#microphone.open(), over]);
      const rate = this.#context.sampleRate;
      const codec = await bestCodec(rate);
      if (signal.aborted) return;
      this.#stayAwake();
      const dial = { callId: newId(), conversationId, surface, codec, rate };
      this.#tether = new Tether(
        (again) => address({ ...dial, again }),
        (packet) => {
          this.#inOrder = this.#inOrder.then(() => this.#take(packet, codec)).catch(this.#garbled);
        },
        () => this.#end(OUT_OF_REACH),
      );
      await over;
    } finally {
      this.#over.abort();
      this.#say({ type: 'hangUp' });
      this.#tether?.close();
      this.#microphone.close();
      void this.#context.close();
    }
  }

  control(control: CallControl): void {
    this.#say({ type: 'control', control });
  }

  async #take(packet: Packet, codec: Codec): Promise<void> {
    if (this.#over.signal.aborted) return;
    if (typeof packet !== 'string') {
      const id = new DataView(packet).getUint32(0, true);
      return this.#loudspeaker.play(id, await unpack(packet.slice(4), codec));
    }
    const message = JSON.parse(packet) as ToDevice;
    switch (message.type) {
      case 'ready':
        return this.#listen(codec);
      case 'hold':
      case 'resume':
      case 'drop':
        return this.#loudspeaker[message.type]();
      case 'event':
        this.onEvent(message.event);
        if (message.event.type === 'ended') this.#over.abort();
    }
  }

  #listen(codec: Codec): void {
    const send = (packet: ArrayBuffer): void => this.#tether?.send(packet);
    const pack = packer(codec, this.#context.sampleRate, send, this.#garbled);
    // The microphone's beat goes on in a hidden tab, where timers are slowed.
    this.#microphone.listen((samples, at) => {
      pack(samples, at);
      this.#loudspeaker.report();
    });
  }

  /** A phone takes the microphone from a page whose screen has gone dark. */
  #stayAwake(): void {
    if (document.hidden) return;
    void this.#context.resume();
    if (!('wakeLock' in navigator)) return;
    navigator.wakeLock.request('screen').then(
      (lock) => {
        if (this.#over.signal.aborted) void lock.release();
        this.#over.signal.addEventListener('abort', () => void lock.release());
      },
      () => null,
    );
  }

  #say(message: FromDevice): void {
    this.#tether?.send(JSON.stringify(message));
  }

  readonly #garbled = (cause: unknown): void => {
    this.#end(
      new Refusal('notAudio', `This browser could not carry the call’s sound (${String(cause)}).`),
    );
  };

  #end(error: Failure): void {
    if (!this.#over.signal.aborted) this.onEvent({ type: 'ended', error });
    this.#over.abort();
  }
}

function address(dial: Dial): string {
  const query = new URLSearchParams(Object.entries(dial).map(([name, it]) => [name, String(it)]));
  return `${location.origin.replace(/^http/, 'ws')}/api/call-socket?${query.toString()}`;
}
