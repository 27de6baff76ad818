import type { Api } from '../api';
import { Refusal } from '../failure';
import { bytesOf, toBase64 } from '../files';
import type { FileInfo } from '../protocol';
import { Task } from './task.svelte';

const LARGEST_MB = 64;
const MOST = 10;

/** A file on its way to Skippy, who reads it at once. */
export class Attachment extends Task {
  info = $state.raw<FileInfo | null>(null);
  read: Promise<void> = Promise.resolve();
  /** Null for one that he holds already. */
  retry: (() => void) | null = null;

  constructor(readonly name: string) {
    super();
  }
}

/** The files that will go with the next message. */
export class Attachments {
  all = $state.raw<Attachment[]>([]);
  #waiter: (() => void) | null = null;

  constructor(private readonly api: Api) {}

  add(files: Iterable<File>): void {
    for (const file of files) {
      const attachment = new Attachment(file.name);
      attachment.retry = () => {
        const upload = (): Promise<FileInfo> => this.#upload(file, attachment);
        attachment.read = attachment.run(upload, (info) => {
          attachment.info = info;
          if (!this.all.includes(attachment)) this.remove(attachment);
        });
      };
      this.all = [...this.all, attachment];
      attachment.retry();
    }
  }

  /** Puts back those of a message that was not recorded. */
  restore(files: FileInfo[]): void {
    const held = files.map((info) => Object.assign(new Attachment(info.name), { info }));
    this.all = [...held, ...this.all];
  }

  remove(attachment: Attachment): void {
    this.all = this.all.filter((other) => other !== attachment);
    this.#waiter = null;
    // If this fails, Skippy drops it by himself in a week.
    if (attachment.info) this.api.discardFile(attachment.info.id).catch(() => null);
  }

  get reading(): boolean {
    return this.all.some(({ running }) => running);
  }

  /** A message must not go as if it had a file that could not be read. */
  get failed(): boolean {
    return this.all.some(({ failure }) => failure !== null);
  }

  /** Calls back once, when all have been read, unless one is removed first. */
  async whenRead(waiter: () => void): Promise<void> {
    this.#waiter = waiter;
    while (this.reading) await Promise.all(this.all.map(({ read }) => read));
    const due = this.#waiter as (() => void) | null;
    this.#waiter = null;
    due?.();
  }

  take(): FileInfo[] {
    const files = this.all.flatMap(({ info }) => info ?? []);
    this.all = [];
    return files;
  }

  async #upload(file: File, attachment: Attachment): Promise<FileInfo> {
    if (this.all.indexOf(attachment) >= MOST) {
      throw new Refusal(
        'tooLarge',
        `A message takes up to ${MOST} files. Send ${file.name} with another.`,
      );
    }
    const bytes = await bytesOf(file, LARGEST_MB).catch((cause: unknown) => {
      if (cause instanceof Refusal) throw cause;
      throw new Refusal(
        'invalid',
        `${file.name} could not be opened. If it is a folder, send its files.`,
      );
    });
    return this.api.addFile({ name: file.name, base64: toBase64(bytes) });
  }
}
