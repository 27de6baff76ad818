import { PAGE_SIZE, type Api } from '../api';
import type { FileInfo, ItemKind, Message, Receipt } from '../protocol';
import { blankExchange, joinReceipts, toExchanges, type Exchange } from './exchange';
import { Task } from './task.svelte';

/** What has been said in one conversation: the record, and the turns that are ahead of it. */
export class Transcript {
  #messages = $state.raw<Message[]>([]);
  #live = $state.raw<Exchange[]>([]);

  readonly exchanges = $derived(toExchanges(this.#messages, this.#live));
  readonly reading = new Task();
  readonly readingOlder = new Task();
  loaded = $state(false);
  hasOlder = $state(false);

  constructor(
    private readonly api: Api,
    readonly conversationId: string,
  ) {}

  refresh = (): Promise<void> => {
    const over = this.#live.filter((turn) => !turn.running);
    return this.reading.run(
      () => this.api.messages(this.conversationId),
      (page) => {
        this.#takeNewest(page);
        // A turn that ended before this read, and is not in it, was cleared or is pages back.
        const gone = over.filter(({ turnId }) => !page.some((it) => it.turnId === turnId));
        this.#live = this.#live.filter((turn) => !gone.includes(turn));
      },
    );
  };

  loadOlder(): Promise<void> {
    const oldest = this.#messages[0]?.id;
    return this.readingOlder.run(
      () => this.api.messages(this.conversationId, oldest),
      (page) => {
        if (this.#messages[0]?.id !== oldest) return;
        this.#messages = [...page, ...this.#messages];
        this.hasOlder = page.length === PAGE_SIZE;
      },
    );
  }

  /** For when words were erased, as a refresh reads only the newest page again. */
  dropOlder(): void {
    this.hasOlder ||= this.#messages.length > PAGE_SIZE;
    this.#messages = this.#messages.slice(-PAGE_SIZE);
  }

  /** The person's words are in the record, and a reply is on its way. */
  begin(turnId: string, said: string, files: FileInfo[] = []): void {
    const others = this.#live.filter((turn) => turn.turnId !== turnId);
    this.#live = [...others, { ...blankExchange(turnId), said, files, running: true }];
  }

  update(turnId: string, change: Partial<Exchange>): void {
    this.#live = this.#live.map((turn) => (turn.turnId === turnId ? { ...turn, ...change } : turn));
  }

  addReceipts(turnId: string, more: Receipt[]): void {
    const known = this.#live.find((turn) => turn.turnId === turnId)?.receipts ?? [];
    this.update(turnId, { receipts: joinReceipts(known, more) });
  }

  /** A chip on the screen would be wrong if a change to this kind of item had been undone. */
  offersUndo(kind: ItemKind): boolean {
    return this.exchanges.some(({ receipts }) =>
      receipts.some((receipt) => receipt.kind === kind && receipt.undo === 'possible'),
    );
  }

  finish(turnId: string, change: Partial<Exchange> = {}): void {
    this.update(turnId, { ...change, running: false });
    void this.refresh();
  }

  /** Keeps the older pages if the newest still joins on to them. */
  #takeNewest(page: Message[]): void {
    const full = page.length === PAGE_SIZE;
    const join = full ? this.#messages.findIndex(({ id }) => id === page[0]?.id) : -1;
    if (join < 0) this.hasOlder = full;
    this.#messages = [...this.#messages.slice(0, Math.max(join, 0)), ...page];
    this.loaded = true;
  }
}
