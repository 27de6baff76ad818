import { SvelteMap } from 'svelte/reactivity';
import type { Api } from '../api';
import type { Section } from '../failure';
import { newId } from '../id';
import type {
  Conversation,
  ConversationWrite,
  Devices,
  Failure,
  Latency,
  ModelInfo,
  Notice,
  Progress,
  Settings,
} from '../protocol';
import { followNotices } from './notices';
import { Preferences } from './preferences.svelte';
import { Remote, Task } from './task.svelte';
import { Thread } from './thread';

export type Tab = 'talk' | 'settings';

/** Everything that the screen shows, kept current by the notices. */
export class App {
  tab = $state<Tab>('talk');
  /** The part of Settings that a failure sent the person to. */
  section = $state<Section | null>(null);
  /** The open conversation. Null until the list has been read. */
  thread = $state.raw<Thread | null>(null);
  /** Why there are no notices, while there are none. */
  outage = $state.raw<Failure | null>(null);
  /** The models that are being fetched or loaded, by name. */
  readonly downloads = new SvelteMap<string, Progress>();

  readonly preferences: Preferences;
  readonly conversations: Remote<Conversation[]>;
  readonly devices: Remote<Devices>;
  readonly models: Remote<ModelInfo[]>;
  readonly latency: Remote<Latency>;
  readonly writing = new Task();
  /** Kept, so that a draft or a reply in progress outlives a look at another conversation. */
  readonly #threads = new SvelteMap<string, Thread>();

  constructor(readonly api: Api) {
    this.preferences = new Preferences(api);
    this.conversations = new Remote(() => api.conversations());
    this.devices = new Remote(() => api.devices());
    this.models = new Remote(() => api.models());
    this.latency = new Remote(() => api.latency());
  }

  /** Runs until the returned function is called. */
  start(): () => void {
    const stream = new AbortController();
    const onEvent = (notice: Notice): void => this.#receive(notice);
    void followNotices(this.api, { onEvent, signal: stream.signal }, (failure) => {
      this.outage = failure;
      this.downloads.clear();
    });
    return () => {
      stream.abort();
      this.thread?.call.end();
    };
  }

  refresh = async (): Promise<void> => {
    await Promise.all([this.preferences.saved.refresh(), this.conversations.refresh()]);
    this.#enter(this.thread?.id ?? this.#latestOpen());
    this.show(this.tab, this.section);
  };

  show(tab: Tab, section: Section | null = null): void {
    this.tab = tab;
    this.section = section;
    if (tab === 'talk') void this.#prepare();
    else for (const remote of [this.devices, this.models, this.latency]) void remote.refresh();
  }

  showSection = (section: Section): void => this.show('settings', section);

  /** Without an id, a new conversation. It joins the list at its first turn. */
  open(id: string = newId()): void {
    this.#enter(id);
    this.show('talk');
  }

  async finishFirstRun(change: Partial<Settings>, key: string | null = null): Promise<boolean> {
    const saved = await this.preferences.change({ ...change, firstRunDone: true }, key);
    if (saved) this.show('talk');
    return saved;
  }

  async write(write: ConversationWrite): Promise<void> {
    const { action, conversationId } = write;
    if (action === 'clear' || action === 'close') {
      const thread = this.#threads.get(conversationId);
      thread?.call.end();
      thread?.composer.stop();
    }
    await this.writing.run(() => this.api.writeConversation(write));
    if (this.writing.failure) return;

    await this.conversations.refresh();
    if (conversationId !== this.thread?.id) return;
    if (action === 'clear') this.open(conversationId);
    if (action === 'close') this.open(this.#latestOpen());
  }

  #latestOpen(): string {
    return this.conversations.value?.find(({ closed }) => !closed)?.id ?? newId();
  }

  #enter(id: string): void {
    if (id !== this.thread?.id) this.thread?.call.end();
    this.thread = this.#threads.get(id) ?? new Thread(this.api, id);
    this.#threads.set(id, this.thread);
    void this.thread.transcript.refresh();
  }

  /** Nothing is downloaded until the person has said which models they want. */
  async #prepare(): Promise<void> {
    await this.preferences.settled;
    if (!this.preferences.saved.value?.settings.firstRunDone || this.thread?.call.active) return;
    await this.thread?.prepare();
  }

  #receive(notice: Notice): void {
    switch (notice.type) {
      case 'connected':
        this.outage = null;
        this.downloads.clear();
        void this.refresh();
        break;
      case 'progress':
        this.#track(notice.progress);
        break;
      case 'conversationChanged':
        void this.conversations.refresh();
        if (notice.conversationId === this.thread?.id) void this.thread.transcript.refresh();
        if (this.tab === 'settings') void this.latency.refresh();
        break;
      case 'settingsChanged':
        void this.preferences.saved.refresh();
        break;
    }
  }

  #track(progress: Progress): void {
    if (progress.step === 'finished') {
      this.downloads.delete(progress.model);
      if (this.tab === 'settings') void this.models.refresh();
    } else {
      this.downloads.set(progress.model, progress);
    }
  }
}
