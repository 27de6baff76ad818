import type { Api } from '../api';
import { toFailure } from '../failure';
import { newId } from '../id';
import type { Ask, Failure, FileInfo } from '../protocol';

/** A typed message. Under one id it cannot be doubled, however often it is sent. */
export interface Letter {
  clientTurnId: string;
  conversationId: string;
  text: string;
  files: FileInfo[];
}

export interface Waiting extends Letter {
  at: number;
  /** Skippy would not take it, so it waits for the person. */
  refusal?: Failure;
}

/** One key for each, so that two tabs cannot overwrite each other's. */
const KEY = 'skippy.outbox.';
/** It changes when this device is paired, which may be as another person. */
export const PAIRING = 'skippy.pairing';
const RETRY_MS = 5000;

export function toAsk({ clientTurnId, conversationId, text, files }: Letter): Omit<Ask, 'surface'> {
  const ask = { clientTurnId, conversationId, text };
  return files.length > 0 ? { ...ask, files: files.map(({ id }) => id) } : ask;
}

/** Messages that have not reached Skippy. They outlast the page, and go in order when he is back. */
export class Outbox {
  waiting = $state.raw<Waiting[]>(stored());
  readonly #pairing = localStorage.getItem(PAIRING);
  #sending = false;
  #retry = 0;

  constructor(private readonly api: Api) {}

  /** Keeps a copy of one that is being sent, in case the page is closed first. */
  note(letter: Letter): Waiting {
    const waiting = { ...letter, at: Date.now() };
    try {
      localStorage.setItem(KEY + letter.clientTurnId, JSON.stringify(waiting));
    } catch {
      // With no room, it waits only for as long as the page is open.
    }
    return waiting;
  }

  add(letter: Letter): void {
    this.waiting = [...this.waiting, this.note(letter)];
    void this.send();
  }

  remove({ clientTurnId }: Letter): void {
    localStorage.removeItem(KEY + clientTurnId);
    this.waiting = this.waiting.filter((other) => other.clientTurnId !== clientTurnId);
  }

  /** One person's words must never be sent as another's, from this tab or any other. */
  startAfresh(): void {
    localStorage.setItem(PAIRING, newId());
    for (const letter of [...this.waiting, ...stored()]) this.remove(letter);
  }

  get next(): Waiting | undefined {
    if (localStorage.getItem(PAIRING) !== this.#pairing) return undefined;
    return this.waiting.find(({ refusal }) => !refusal);
  }

  async send(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    while (this.next && (await this.#settle(this.next)));
    this.#sending = false;
    if (this.next) this.#retry = window.setTimeout(() => void this.send(), RETRY_MS);
  }

  /** False if it must be tried again later. */
  async #settle(letter: Waiting): Promise<boolean> {
    const failure = await this.api.chatWhole(toAsk(letter)).then(() => null, toFailure);
    // A turn that failed is in the record all the same, and shows its failure there.
    const doubt =
      failure && (await this.api.turnState(letter.clientTurnId).then(() => null, toFailure));
    if (!failure || !doubt) {
      this.remove(letter);
    } else if (
      doubt.code === 'notFound' &&
      !['disconnected', 'tooFrequent'].includes(failure.code)
    ) {
      this.waiting = this.waiting.map((it) => (it === letter ? { ...it, refusal: failure } : it));
    } else {
      return false;
    }
    return true;
  }
}

function stored(): Waiting[] {
  const entries = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(KEY));
  return entries
    .map(([, json]) => JSON.parse(json) as Waiting)
    .sort((one, other) => one.at - other.at);
}
