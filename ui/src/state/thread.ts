import type { Api } from '../api';
import type { Failure, FileInfo, Status } from '../protocol';
import { Call } from './call.svelte';
import { Composer } from './composer.svelte';
import type { Outbox } from './outbox.svelte';
import { Remote, Task } from './task.svelte';
import { Transcript } from './transcript.svelte';

export interface Problem {
  failure: Failure;
  retry?: () => unknown;
  dismiss: () => void;
}

/** A conversation that has been on this screen, with both ways of adding to it. */
export class Thread {
  readonly transcript: Transcript;
  readonly composer: Composer;
  readonly call: Call;
  readonly status: Remote<Status>;
  readonly preparing = new Task();

  constructor(
    private readonly api: Api,
    readonly id: string,
    outbox?: Outbox,
  ) {
    this.transcript = new Transcript(api, id);
    this.composer = new Composer(api, this.transcript, outbox);
    this.call = new Call(api, this.transcript, (words) => this.composer.keep(words));
    this.status = new Remote(() => api.status(id));
  }

  prepare = (): Promise<void> =>
    this.preparing.run(() => this.api.prepare({ conversationId: this.id }));

  /** What the large control does. */
  tap = (): void => {
    if (this.call.active) {
      this.call.hush();
    } else {
      this.#dismissProblems();
      this.call.start();
    }
  };

  /** What holding it does. */
  hold = (): void => {
    if (!this.call.active) this.tap();
    this.call.hold();
  };

  /** Typed words interrupt a spoken reply, as spoken ones would. */
  send(text: string, files?: FileInfo[]): void {
    this.#dismissProblems();
    this.call.hush();
    void this.composer.send(text, files);
  }

  /** It waits for any file that is still being read. */
  sendDraft = (): void => {
    const { attachments, draft, blank } = this.composer;
    if (attachments.reading) return void attachments.whenRead(this.sendDraft);
    if (blank || attachments.failed) return;
    this.composer.draft = '';
    this.send(draft.trim(), attachments.take());
  };

  stop(): void {
    this.call.end();
    this.composer.stop();
  }

  /** The most pressing failure that is not already shown beside the last turn. */
  get problem(): Problem | null {
    const { call, composer, preparing, transcript } = this;
    const dismiss = (): void => this.#dismissProblems();
    if (composer.failure) return { failure: composer.failure, retry: this.sendDraft, dismiss };

    const failure = call.failure ?? preparing.failure;
    if (!failure || failure.message === transcript.exchanges.at(-1)?.failure?.message) return null;
    if (call.active) return { failure, dismiss };
    return { failure, retry: call.failure ? this.tap : this.prepare, dismiss };
  }

  #dismissProblems(): void {
    this.call.failure = null;
    this.call.lapsed = false;
    this.composer.failure = null;
    this.preparing.failure = null;
  }
}
