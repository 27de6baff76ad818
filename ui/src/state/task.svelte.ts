import { toFailure } from '../failure';
import type { Failure } from '../protocol';

/** Whether some work is under way, and how it last failed. Only its latest run counts. */
export class Task {
  running = $state(false);
  failure = $state.raw<Failure | null>(null);
  #runs = 0;

  /** Hands the result to `apply`, unless a later run has overtaken this one. */
  async run<Result>(work: () => Promise<Result>, apply?: (result: Result) => void): Promise<void> {
    this.cancel();
    const run = this.#runs;
    this.running = true;
    try {
      const result = await work();
      if (run === this.#runs) apply?.(result);
    } catch (thrown) {
      if (run === this.#runs) this.failure = toFailure(thrown);
    }
    if (run === this.#runs) this.running = false;
  }

  /** Forgets the last failure, and ignores whatever the run in progress comes to. */
  cancel(): void {
    this.#runs += 1;
    this.running = false;
    this.failure = null;
  }
}

/** A value that Skippy holds, as it was last read. */
export class Remote<Value> extends Task {
  value = $state.raw<Value | null>(null);
  readonly #read: () => Promise<Value>;

  constructor(read: () => Promise<Value>) {
    super();
    this.#read = read;
  }

  refresh = (): Promise<void> => this.run(this.#read, (value) => (this.value = value));

  /** Takes a value that is newer than any read in progress. */
  set(value: Value): void {
    this.cancel();
    this.value = value;
  }
}
