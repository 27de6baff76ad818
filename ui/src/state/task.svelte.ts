import { untrack } from 'svelte';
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
  #watchers = 0;
  #newest = Promise.resolve();

  constructor(
    private readonly read: () => Promise<Value>,
    private readonly onreplace?: (value: Value, before: Value) => void,
  ) {
    super();
  }

  /** If it is overtaken it waits for the later read, since it has set no value itself. */
  refresh = async (): Promise<void> => {
    let awaited;
    this.#newest = this.run(this.read, (value) => {
      const before = this.value;
      this.value = value;
      if (before !== null) this.onreplace?.(value, before);
    });
    while (awaited !== this.#newest) await (awaited = this.#newest);
  };

  /** Reads it now, and after each change until the returned function is called. */
  watch(): () => void {
    this.#watchers += 1;
    if (this.#watchers === 1) untrack(() => void this.refresh());
    return () => (this.#watchers -= 1);
  }

  /** It is out of date. What nobody is looking at is read when somebody next does. */
  changed(): void {
    if (this.#watchers > 0) void this.refresh();
  }

  forget(): void {
    this.cancel();
    this.value = null;
  }

  /** Takes a value that is newer than any read in progress. */
  set(value: Value): void {
    this.cancel();
    this.value = value;
  }
}
