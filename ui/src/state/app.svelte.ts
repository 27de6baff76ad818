import { SvelteMap } from 'svelte/reactivity';
import type { Api } from '../api';
import { toWhen } from '../days';
import { toFailure, type Section } from '../failure';
import { newId } from '../id';
import type {
  Conversation,
  ConversationWrite,
  Devices,
  Failure,
  HubStatus,
  ItemKind,
  Latency,
  Member,
  ModelInfo,
  Notice,
  Progress,
  Receipt,
  Settings,
  TodoList,
} from '../protocol';
import type { MenuCommand } from '../transport/transport';
import { Changes } from './changes.svelte';
import { Clock } from './clock.svelte';
import { Doorways } from './doorways';
import { Follow } from './follow';
import { Holdings, type Opened } from './holdings.svelte';
import { Household } from './household.svelte';
import { followNotices } from './notices';
import { Outbox } from './outbox.svelte';
import { Preferences, type Keys } from './preferences.svelte';
import { Shortcut } from './shortcut.svelte';
import { Remote, Task } from './task.svelte';
import { Thread } from './thread';

export type Tab = 'talk' | 'today' | 'board' | 'inbox' | 'settings';

/** Where each kind of item is shown. */
const PLACES: Record<ItemKind, [Tab, Section?]> = {
  todo: ['today'],
  event: ['today'],
  reminder: ['today'],
  note: ['today'],
  card: ['board'],
  goal: ['board'],
  task: ['board'],
  approval: ['inbox'],
  fact: ['settings', 'memory'],
  word: ['settings', 'words'],
  message: ['settings', 'memory'],
  file: ['talk'],
  service: ['talk'],
};

export function isItemKind(name: string): name is ItemKind {
  return Object.hasOwn(PLACES, name);
}

/** Where a message goes that is written before Skippy has been reached. */
const LAST_CONVERSATION = 'skippy.conversation';

/** Everything that the screen shows, kept current by the notices. */
export class App {
  tab = $state<Tab>('talk');
  /** The part of Settings that a failure or a chip sent the person to. */
  section = $state<Section | null>(null);
  /** The list of to-dos that Today shows. */
  list = $state<TodoList>('own');
  opened = $state.raw<Opened | null>(null);
  /** The open conversation. Null until the list has been read. */
  thread = $state.raw<Thread | null>(null);
  /** Why there are no notices, while there are none. */
  outage = $state.raw<Failure | null>(null);
  /** The person wants to pair this device, though it has not been refused. */
  pairingAgain = $state(false);
  /** The models that are being fetched or loaded, by name. */
  readonly downloads = new SvelteMap<string, Progress>();

  readonly preferences: Preferences;
  readonly household: Household;
  readonly clock = new Clock(() => this.household.me?.zoneInUse ?? undefined);
  readonly holdings: Holdings;
  readonly changes: Changes;
  readonly follow: Follow;
  readonly conversations: Remote<Conversation[]>;
  readonly devices: Remote<Devices>;
  readonly models: Remote<ModelInfo[]>;
  readonly latency: Remote<Latency>;
  readonly hub: Remote<HubStatus>;
  readonly doors: Doorways;
  readonly shortcut: Shortcut;
  /** Only away from home, where Skippy may be out of reach for hours. */
  readonly outbox?: Outbox;
  readonly writing = new Task();
  /** Kept, so that a draft or a reply in progress outlives a look at another conversation. */
  readonly #threads = new SvelteMap<string, Thread>();

  constructor(readonly api: Api) {
    this.preferences = new Preferences(api);
    this.household = new Household(api, (me, before) => void this.#become(me, before));
    this.holdings = new Holdings(api, this.clock);
    this.changes = new Changes(api, ({ kind }) => this.#itemsChanged(kind));
    this.follow = new Follow(api, this.household, this.changes);
    this.conversations = new Remote(() => api.conversations());
    this.devices = new Remote(() => api.devices());
    this.models = new Remote(() => api.models());
    this.latency = new Remote(() => api.latency());
    this.hub = new Remote(() => api.hub());
    this.doors = new Doorways(api);
    if (!api.transport.atHome) this.outbox = new Outbox(api);
    this.shortcut = new Shortcut(api, (down) => this.#shortcutMoved(down));
  }

  /** How many things in the Inbox wait for a tap. */
  get waiting(): number {
    return this.holdings.waiting + this.follow.waiting;
  }

  /** Runs until the returned function is called. */
  start(): () => void {
    const stream = new AbortController();
    const onEvent = (notice: Notice): void => this.#receive(notice);
    void followNotices(this.api, { onEvent, signal: stream.signal }, (failure) => {
      this.outage = failure;
      this.downloads.clear();
      if (failure.code === 'unauthorized') this.thread?.stop();
    });
    void this.api.transport.desktop?.takeCommands((command) => this.#obey(command));
    return () => {
      stream.abort();
      this.thread?.call.end();
    };
  }

  refresh = async (): Promise<void> => {
    const needed = [this.preferences.saved, this.household.people, this.conversations];
    const waiting = this.outbox?.next?.conversationId;
    await Promise.all(needed.map((remote) => remote.refresh()));
    if (this.household.shared && this.list === 'own') this.list = 'family';
    this.#enter(this.thread?.id ?? waiting ?? this.#latestOpen());
    this.holdings.allChanged();
    this.follow.saved.changed();
    this.thread?.status.changed();
    this.doors.saved.changed();
    this.show(this.tab, this.section);
  };

  show(tab: Tab, section: Section | null = null): void {
    if (tab !== this.tab) this.changes.dismiss();
    this.tab = tab;
    this.section = section;
    if (tab === 'talk') void this.#prepare();
    if (tab === 'settings') void this.preferences.saved.refresh();
    // No notice comes when a held nudge goes stale.
    if (tab === 'inbox' || tab === 'settings') this.follow.saved.changed();
  }

  showSection = (section: Section): void => this.show('settings', section);

  /** Goes to what a receipt or a link is about, and opens it. */
  async visit({ kind, itemId }: Pick<Receipt, 'kind' | 'itemId'>): Promise<void> {
    try {
      const opened = itemId === null ? null : await this.holdings.find(kind, itemId);
      if (opened?.kind === 'todo') this.list = opened.item.list;
      if (opened?.kind === 'event' && opened.item) {
        this.holdings.agenda.goTo(toWhen(opened.item.start).day);
      }
      this.show(...PLACES[kind]);
      this.opened = opened;
    } catch (thrown) {
      this.changes.fail(toFailure(thrown));
    }
  }

  /** Without an id, a new conversation. It joins the list at its first turn. */
  open(id: string = newId()): void {
    this.#enter(id);
    this.show('talk');
  }

  async finishFirstRun(change: Partial<Settings>, keys?: Keys): Promise<boolean> {
    const saved = await this.preferences.change({ ...change, firstRunDone: true }, keys);
    if (saved) this.show('talk');
    return saved;
  }

  async write(write: ConversationWrite): Promise<void> {
    const { action, conversationId } = write;
    if (action === 'clear' || action === 'close') this.#threads.get(conversationId)?.stop();
    await this.writing.run(() => this.api.writeConversation(write));
    if (this.writing.failure) return;

    await this.conversations.refresh();
    if (conversationId !== this.thread?.id) return;
    if (action === 'clear') this.open(conversationId);
    if (action === 'close') this.open(this.#latestOpen());
  }

  /** Erases a conversation for good. */
  async forget(id: string): Promise<void> {
    this.#threads.get(id)?.stop();
    await this.writing.run(() => this.changes.make(() => this.api.forget('conversation', id)));
    if (this.writing.failure) return;

    this.#threads.delete(id);
    await this.conversations.refresh();
    if (id === this.thread?.id) this.open(this.#latestOpen());
  }

  /** Keeps words that were typed before Skippy could be reached at all. */
  writeAhead(text: string): void {
    const conversationId = localStorage.getItem(LAST_CONVERSATION) ?? newId();
    localStorage.setItem(LAST_CONVERSATION, conversationId);
    this.outbox?.add({ clientTurnId: newId(), conversationId, text, files: [] });
  }

  #obey(command: MenuCommand): void {
    if (command === 'show') return;
    if (command === 'new') return this.open();
    if (command !== 'call' && command !== 'close') return this.show(command);
    // A window that is closed must not leave the microphone open.
    if (command === 'close' || this.thread?.call.active) return this.thread?.call.end();
    this.thread?.tap();
    this.show('talk');
  }

  #shortcutMoved(down: boolean): void {
    if (!this.thread) return;
    const { call, hold, tap } = this.thread;
    if (!down) return call.release();

    const starting = !call.active;
    if (this.preferences.pushToTalk) hold();
    else if (starting) tap();
    else call.toggleMute();
    // That is where a call says why it could not start.
    if (starting) this.show('talk');
  }

  #latestOpen(): string {
    return this.conversations.value?.find(({ closed }) => !closed)?.id ?? newId();
  }

  #enter(id: string): void {
    if (id !== this.thread?.id) this.thread?.call.end();
    this.thread = this.#threads.get(id) ?? new Thread(this.api, id, this.outbox);
    if (this.outbox) localStorage.setItem(LAST_CONVERSATION, id);
    this.#threads.set(id, this.thread);
    void this.thread.transcript.refresh();
  }

  /** Nothing is downloaded until the person has said which models they want. */
  async #prepare(): Promise<void> {
    await this.preferences.settled;
    if (!this.preferences.saved.value?.settings.firstRunDone || this.thread?.call.active) return;
    await this.thread?.prepare();
  }

  /** Another persona has a record of its own, of which nothing on the screen is part. */
  async #become(me: Member, before: Member): Promise<void> {
    if (me.persona === before.persona) return this.holdings.allChanged();
    for (const thread of this.#threads.values()) thread.stop();
    this.#threads.clear();
    this.opened = null;
    this.list = 'own';
    this.changes.dismiss();
    this.holdings.forget();
    this.holdings.allChanged();
    this.follow.saved.forget();
    this.follow.saved.changed();
    this.conversations.forget();
    await this.conversations.refresh();
    this.#enter(this.#latestOpen());
  }

  #receive(notice: Notice): void {
    switch (notice.type) {
      case 'connected':
        this.outage = null;
        this.downloads.clear();
        void this.refresh();
        void this.outbox?.send();
        break;
      case 'progress':
        this.#track(notice.progress);
        break;
      case 'conversationChanged':
        void this.conversations.refresh();
        if (notice.conversationId === this.thread?.id) void this.thread.transcript.refresh();
        this.thread?.status.changed();
        if (this.follow.held.length > 0) this.follow.saved.changed();
        this.latency.changed();
        if (this.tab === 'settings') void this.preferences.saved.refresh();
        break;
      case 'settingsChanged':
        void this.preferences.saved.refresh();
        this.thread?.status.changed();
        this.hub.changed();
        break;
      case 'peopleChanged':
        void this.household.people.refresh();
        this.household.tokens.changed();
        this.doors.saved.changed();
        break;
      case 'itemsChanged':
        this.#itemsChanged(notice.kind);
        break;
      case 'inboxChanged':
        this.holdings.inbox.changed();
        break;
      case 'followThroughChanged':
        this.follow.saved.changed();
        this.thread?.status.changed();
        // Its turns may have been given their topics.
        void this.thread?.transcript.refresh();
        break;
      case 'doorsChanged':
        this.doors.saved.changed();
        break;
      case 'windowWanted':
        if (this.api.transport.atHome) void this.api.transport.desktop?.showWindow();
        break;
    }
  }

  #itemsChanged(kind: ItemKind): void {
    this.holdings.changed(kind);
    this.thread?.status.changed();
    if (kind === 'message') {
      this.follow.saved.changed();
      void this.conversations.refresh();
      for (const { transcript } of this.#threads.values()) transcript.dropOlder();
    }
    const transcript = this.thread?.transcript;
    if (kind === 'message' || transcript?.offersUndo(kind)) void transcript?.refresh();
  }

  #track(progress: Progress): void {
    if (progress.step === 'finished') {
      this.downloads.delete(progress.model);
      this.models.changed();
    } else {
      this.downloads.set(progress.model, progress);
    }
  }
}
