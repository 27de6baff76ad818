import type { Api } from '../api';
import { DISCONNECTED, toFailure } from '../failure';
import type { Alert, CallControl, CallEvent, CallState, ErrorCode, Failure } from '../protocol';
import type { Exchange } from './exchange';
import type { Transcript } from './transcript.svelte';

export type TalkState = 'idle' | 'preparing' | CallState;

/** Coarse enough that a quiet room repaints nothing. */
const LEVEL_STEPS = 12;
/** Troubles that a call works round. The turn in which they came goes on. */
const ASIDES: ErrorCode[] = ['noMicrophone', 'noLoudspeaker', 'fellBack'];

/** Talking aloud in one conversation. */
export class Call {
  state = $state<TalkState>('idle');
  /** How loud the voice is, from 0 to 1. */
  level = $state(0);
  /** The person's words so far. */
  hearing = $state('');
  /** The microphone has picked up a voice in this call. */
  hasHeard = $state(false);
  /** As Skippy last said, so that the screen never shows a mute that has not happened. */
  muted = $state(false);
  /** A control is being held to talk. */
  holding = $state(false);
  /** The last call ended because nobody spoke. */
  lapsed = $state(false);
  /** A failure that belongs to no recorded turn. */
  failure = $state.raw<Failure | null>(null);
  /** What Skippy has said unasked, until it is put away. */
  alerts = $state.raw<Alert[]>([]);

  readonly active = $derived(this.state !== 'idle');
  readonly live = $derived(this.active && this.state !== 'preparing');
  readonly replying = $derived(this.state === 'thinking' || this.state === 'speaking');

  #stream: AbortController | null = null;
  #closed: Promise<void> = Promise.resolve();
  #controls: Promise<unknown> = Promise.resolve();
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
    this.lapsed = false;
    // The last call has the devices until its stream is closed.
    this.#closed = this.#closed.then(() => this.#follow(stream.signal));
  };

  end = (): void => {
    this.#stream?.abort();
    this.#finishTurn({ cutShort: true });
    this.state = 'idle';
    this.level = 0;
    this.muted = false;
    this.holding = false;
    this.hearing = '';
  };

  /** Stops the reply, if there is one. The call goes on. */
  hush(): void {
    if (this.replying) this.#send('hush');
  }

  toggleMute = (): void => this.#send(this.muted ? 'unmute' : 'mute');

  /** Skippy listens until the release, even if muted, and through any pause. */
  hold(): void {
    if (!this.holding) this.#send('press');
    this.holding = true;
  }

  release(): void {
    if (this.holding) this.#send('release');
    this.holding = false;
  }

  putAway(id: string): void {
    this.alerts = this.alerts.filter((alert) => alert.id !== id);
  }

  /** One at a time, or a release could overtake its press. */
  #send(control: CallControl): void {
    const signal = this.#stream?.signal;
    if (!this.live) return;
    this.#controls = this.#controls
      .then(() => (signal?.aborted ? null : this.api.control(control)))
      .catch((thrown: unknown) => {
        // A call that has just ended says so itself.
        if (toFailure(thrown).code !== 'notFound') this.failure = toFailure(thrown);
      });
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
      case 'state': {
        const heldSinceTheStart = this.holding && !this.live;
        this.state = event.state;
        if (heldSinceTheStart) this.#send('press');
        break;
      }
      case 'muted':
        this.muted = event.muted;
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
      case 'progress':
        this.transcript.update(event.turnId, { progress: event.text });
        break;
      case 'receipt':
        this.transcript.addReceipts(event.turnId, [event.receipt]);
        break;
      case 'alert':
        // Word of a task comes every two minutes, and only the latest is true.
        this.alerts = this.alerts.filter(({ itemId }) => itemId !== event.alert.itemId);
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
        if (ASIDES.includes(event.error.code)) this.failure = event.error;
        else if (this.#turnId === null) this.#fail(event.error);
        else this.#finishTurn({ failure: event.error });
        break;
      case 'ended':
        if (event.error) this.#fail(event.error);
        this.lapsed = !event.error;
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
