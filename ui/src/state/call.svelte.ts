import type { Api } from '../api';
import { DISCONNECTED, toFailure } from '../failure';
import type { Alert, CallEvent, CallState, Failure } from '../protocol';
import type { Exchange } from './exchange';
import type { Transcript } from './transcript.svelte';

export type TalkState = 'idle' | 'preparing' | CallState;

/** Coarse enough that a quiet room repaints nothing. */
const LEVEL_STEPS = 12;

/** Talking aloud in one conversation. */
export class Call {
  state = $state<TalkState>('idle');
  /** How loud the voice is, from 0 to 1. */
  level = $state(0);
  /** The person's words so far. */
  hearing = $state('');
  /** The microphone has picked up a voice in this call. */
  hasHeard = $state(false);
  /** A failure that belongs to no recorded turn. */
  failure = $state.raw<Failure | null>(null);
  /** What Skippy has said unasked, until it is put away. */
  alerts = $state.raw<Alert[]>([]);

  readonly active = $derived(this.state !== 'idle');
  readonly replying = $derived(this.state === 'thinking' || this.state === 'speaking');

  #stream: AbortController | null = null;
  #closed: Promise<void> = Promise.resolve();
  #turnId: string | null = null;

  constructor(
    private readonly api: Api,
    private readonly transcript: Transcript,
    /** Takes words that were heard, when a failure kept them from the record. */
    private readonly keep: (words: string) => void,
  ) {}

  start = (): void => {
    if (this.active) return;
    const stream = new AbortController();
    this.#stream = stream;
    this.state = 'preparing';
    this.failure = null;
    this.hasHeard = false;
    // The last call has the devices until its stream is closed.
    this.#closed = this.#closed.then(() => this.#follow(stream.signal));
  };

  end = (): void => {
    this.#stream?.abort();
    this.#finishTurn({ cutShort: true });
    this.state = 'idle';
    this.level = 0;
    this.hearing = '';
  };

  /** Stops the reply, if there is one. The call goes on. */
  async hush(): Promise<void> {
    if (!this.replying) return;
    try {
      await this.api.hush();
    } catch (thrown) {
      this.failure = toFailure(thrown);
    }
  }

  putAway(id: string): void {
    this.alerts = this.alerts.filter((alert) => alert.id !== id);
  }

  async #follow(signal: AbortSignal): Promise<void> {
    const onEvent = (event: CallEvent): void => this.#receive(event);
    const failure = await this.api
      .call(this.transcript.conversationId, { onEvent, signal })
      .then(() => DISCONNECTED, toFailure);
    if (!signal.aborted) this.#receive({ type: 'ended', error: failure });
  }

  #receive(event: CallEvent): void {
    switch (event.type) {
      case 'state':
        this.state = event.state;
        break;
      case 'level':
        this.level = Math.round(event.level * LEVEL_STEPS) / LEVEL_STEPS;
        break;
      case 'hearing':
        this.hearing = event.text;
        this.hasHeard = true;
        break;
      case 'recorded':
        this.#finishTurn({ cutShort: true });
        this.#turnId = event.turnId;
        this.transcript.begin(event.turnId, event.text);
        this.hearing = '';
        this.failure = null;
        break;
      case 'speaking':
        this.transcript.update(event.turnId, { reply: event.text });
        break;
      case 'receipt':
        this.transcript.addReceipts(event.turnId, [event.receipt]);
        break;
      case 'alert':
        this.putAway(event.alert.id);
        this.alerts = [...this.alerts, event.alert];
        break;
      case 'timed':
        this.transcript.update(event.turnId, { timing: event.timing });
        break;
      case 'replied':
        if (this.#turnId === event.turnId) this.#turnId = null;
        this.transcript.finish(event.turnId, { reply: event.text });
        break;
      case 'failed':
        if (this.#turnId === null) this.#fail(event.error);
        else this.#finishTurn({ failure: event.error });
        break;
      case 'ended':
        if (event.error) this.#fail(event.error);
        this.end();
        break;
    }
  }

  #fail(failure: Failure): void {
    this.failure = failure;
    this.keep(this.hearing);
    this.hearing = '';
  }

  #finishTurn(change: Partial<Exchange>): void {
    if (this.#turnId !== null) this.transcript.finish(this.#turnId, change);
    this.#turnId = null;
  }
}
