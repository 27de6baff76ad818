import { SvelteSet } from 'svelte/reactivity';
import type { Api } from '../api';
import { toFailure } from '../failure';
import type { Failure, Receipt } from '../protocol';

export type Write = () => Promise<Receipt>;

/** Changes made by hand, and how the last one went. */
export class Changes {
  receipt = $state.raw<Receipt | null>(null);
  failure = $state.raw<Failure | null>(null);
  /** Receipts that were undone on this screen, or are being. The record may not say so yet. */
  readonly #undone = new SvelteSet<string>();

  constructor(
    private readonly api: Api,
    private readonly onchange: (receipt: Receipt) => void,
  ) {}

  /** Rejects when it is refused, for a form that shows why beside the person's words. */
  async make(write: Write): Promise<Receipt> {
    const receipt = await write();
    this.failure = null;
    this.receipt = receipt;
    this.onchange(receipt);
    return receipt;
  }

  /** For a single tap, which has no place of its own for a refusal. Says whether it worked. */
  async attempt(write: Write): Promise<boolean> {
    try {
      await this.make(write);
      return true;
    } catch (thrown) {
      this.fail(toFailure(thrown));
      return false;
    }
  }

  isUndone({ id, undo }: Receipt): boolean {
    return undo === 'done' || this.#undone.has(id);
  }

  canUndo(receipt: Receipt): boolean {
    return receipt.undo === 'possible' && !this.isUndone(receipt);
  }

  async undo(receipt: Receipt): Promise<void> {
    if (!this.canUndo(receipt)) return;
    this.#undone.add(receipt.id);
    if (!(await this.attempt(() => this.api.undo(receipt.id)))) this.#undone.delete(receipt.id);
  }

  fail(failure: Failure): void {
    this.receipt = null;
    this.failure = failure;
  }

  dismiss = (): void => {
    this.receipt = null;
    this.failure = null;
  };
}
