import type { Api } from '../api';
import { DISCONNECTED, toFailure } from '../failure';
import { newId } from '../id';
import type { Failure, ReplyEvent } from '../protocol';
import type { Transcript } from './transcript.svelte';

interface Words {
  clientTurnId: string;
  text: string;
}

/** One typed turn, from sending it to the end of its reply. */
class TypedTurn {
  /** Known once the words are in the record. */
  turnId = $state<string | null>(null);
  reply = '';
  done = false;
  failure: Failure | null = null;
  readonly #stream = new AbortController();
  #stopWanted = false;

  constructor(
    readonly words: Words,
    private readonly transcript: Transcript,
  ) {}

  async run(api: Api): Promise<void> {
    const ask = { ...this.words, conversationId: this.transcript.conversationId };
    const { signal } = this.#stream;
    try {
      await api.chat(ask, { onEvent: (event) => this.#receive(event), signal });
      if (!this.done && !signal.aborted) this.failure ??= DISCONNECTED;
    } catch (thrown) {
      this.failure = toFailure(thrown);
    }
    if (this.turnId === null) return;
    this.transcript.finish(this.turnId, { failure: this.failure, cutShort: !this.done });
  }

  /** Waits for the record, so that stopping the reply never loses the question. */
  stop(): void {
    this.#stopWanted = true;
    if (this.turnId !== null) this.#stream.abort();
  }

  #receive(event: ReplyEvent): void {
    switch (event.type) {
      case 'recorded':
        this.#recordedAs(event.turnId);
        break;
      case 'text':
        this.reply += event.text;
        break;
      case 'receipt':
        if (this.turnId !== null) this.transcript.addReceipts(this.turnId, [event.receipt]);
        break;
      case 'done':
        this.reply = event.answer.reply;
        this.done = true;
        this.#recordedAs(event.answer.turnId);
        this.transcript.addReceipts(event.answer.turnId, event.answer.receipts);
        break;
      case 'failed':
        this.failure = event.error;
        break;
      case 'working':
        break;
    }
    if (this.turnId !== null) this.transcript.update(this.turnId, { reply: this.reply });
  }

  #recordedAs(turnId: string): void {
    this.turnId = turnId;
    this.transcript.begin(turnId, this.words.text);
    if (this.#stopWanted) this.stop();
  }
}

/** Typing in one conversation. Words that do not reach the record come back to the draft. */
export class Composer {
  draft = $state('');
  /** Why the last words were not recorded. */
  failure = $state.raw<Failure | null>(null);
  /** The last whole reply, for a screen reader to say once. */
  lastReply = $state('');
  #turn = $state.raw<TypedTurn | null>(null);
  #unconfirmed: Words | null = null;

  readonly replying = $derived(this.#turn !== null);
  /** Words that were sent and are not yet in the record. */
  readonly sending = $derived(this.#turn?.turnId === null ? this.#turn.words.text : '');

  constructor(
    private readonly api: Api,
    private readonly transcript: Transcript,
  ) {}

  async send(text: string): Promise<void> {
    this.stop();
    // They may have been recorded after all, and under the same id they cannot be doubled.
    const words =
      this.#unconfirmed?.text === text ? this.#unconfirmed : { clientTurnId: newId(), text };
    const turn = new TypedTurn(words, this.transcript);
    this.#turn = turn;
    this.#unconfirmed = null;
    this.failure = null;
    this.lastReply = '';

    await turn.run(this.api);

    if (this.#turn === turn) this.#turn = null;
    if (turn.done) this.lastReply = turn.reply;
    if (turn.turnId === null) {
      this.#unconfirmed = words;
      this.failure = turn.failure;
      this.keep(text);
    }
  }

  stop(): void {
    this.#turn?.stop();
  }

  /** Puts words back in the draft, ahead of any typed since. */
  keep(text: string): void {
    this.draft = [text, this.draft].filter(Boolean).join('\n');
  }
}
