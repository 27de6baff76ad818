import type { Api } from '../api';
import { DISCONNECTED, toFailure } from '../failure';
import { namesOf } from '../files';
import { newId } from '../id';
import type { Failure, FileInfo, ReplyEvent } from '../protocol';
import { Attachments } from './attachments.svelte';
import { toAsk, type Letter, type Outbox } from './outbox.svelte';
import type { Transcript } from './transcript.svelte';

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
    readonly letter: Letter,
    private readonly transcript: Transcript,
  ) {}

  async run(api: Api): Promise<void> {
    const { signal } = this.#stream;
    try {
      await api.chat(toAsk(this.letter), { onEvent: (event) => this.#receive(event), signal });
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
      case 'progress':
        if (this.turnId !== null) this.transcript.update(this.turnId, { progress: event.text });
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
    this.transcript.begin(turnId, this.letter.text, this.letter.files);
    if (this.#stopWanted) this.stop();
  }
}

/**
 * Typing in one conversation. A message that does not reach the record comes back to the draft, or
 * waits in the outbox if Skippy is elsewhere and out of reach.
 */
export class Composer {
  draft = $state('');
  readonly attachments: Attachments;
  /** Why the last words were not recorded. */
  failure = $state.raw<Failure | null>(null);
  /** The last whole reply, for a screen reader to say once. */
  lastReply = $state('');
  #turn = $state.raw<TypedTurn | null>(null);
  #unconfirmed: Letter | null = null;

  readonly replying = $derived(this.#turn !== null);
  /** Words that were sent and are not yet in the record. */
  readonly sending = $derived(this.#turn?.turnId === null ? this.#turn.letter.text : '');

  constructor(
    private readonly api: Api,
    private readonly transcript: Transcript,
    private readonly outbox?: Outbox,
  ) {
    this.attachments = new Attachments(api);
  }

  get blank(): boolean {
    return this.draft.trim() === '' && this.attachments.all.length === 0;
  }

  async send(text: string, files: FileInfo[] = []): Promise<void> {
    this.stop();
    const letter = this.#letter(text || namesOf(files), files);
    this.#unconfirmed = null;
    this.failure = null;
    this.lastReply = '';
    if (this.outbox?.next) return this.outbox.add(letter);

    const turn = new TypedTurn(letter, this.transcript);
    this.#turn = turn;
    this.outbox?.note(letter);
    await turn.run(this.api);
    this.outbox?.remove(letter);

    if (this.#turn === turn) this.#turn = null;
    if (turn.done) this.lastReply = turn.reply;
    if (turn.turnId !== null) return;
    if (this.outbox && turn.failure?.code === 'disconnected') return this.outbox.add(letter);
    this.#unconfirmed = letter;
    this.failure = turn.failure;
    this.takeBack(letter);
  }

  takeBack(letter: Letter): void {
    this.outbox?.remove(letter);
    if (letter.text !== namesOf(letter.files)) this.keep(letter.text);
    this.attachments.restore(letter.files);
  }

  /** The last one may have been recorded after all, so the same message keeps the same id. */
  #letter(text: string, files: FileInfo[]): Letter {
    const last = this.#unconfirmed;
    if (last?.text === text && JSON.stringify(last.files) === JSON.stringify(files)) return last;
    return { clientTurnId: newId(), conversationId: this.transcript.conversationId, text, files };
  }

  stop(): void {
    this.#turn?.stop();
  }

  /** Puts words back in the draft, ahead of any typed since. */
  keep(text: string): void {
    this.draft = [text, this.draft].filter(Boolean).join('\n');
  }
}
