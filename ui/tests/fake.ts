import { onTestFinished } from 'vitest';
import { Api } from '../src/api';
import type {
  CallEvent,
  Conversation,
  Doors,
  Failure,
  FollowThrough,
  Inbox,
  Item,
  Member,
  Message,
  Notice,
  People,
  Profile,
  Receipt,
  ReplyEvent,
  Role,
  SettingsChange,
  SettingsView,
  Status,
  Task,
  Timing,
  Todo,
} from '../src/protocol';
import { App } from '../src/state/app.svelte';
import { Thread } from '../src/state/thread';
import type { Desktop, MenuCommand, Pairing, Route, Transport } from '../src/transport/transport';

export const DISK_FULL: Failure = { code: 'diskFull', message: 'The disk is full.' };
export const REFUSED: Failure = { code: 'modelRefused', message: 'The key was refused.' };
export const KEYS_TAKEN: Failure = { code: 'busy', message: 'Another program has that shortcut.' };
const BUILT_IN = { provider: 'builtIn' } as const;
export const TIMING: Timing = {
  totalMs: 640,
  stages: [
    { name: 'hearing', startMs: -160, endMs: 240 },
    { name: 'thinking', startMs: 240, endMs: 640 },
  ],
};

/** Lets every promise that can settle do so. */
export const settle = () => new Promise((resolve) => setTimeout(resolve));

// eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- as a transport does
export const refuse = (failure: Failure) => () => Promise.reject(failure);

export function message(
  id: number,
  turnId: string,
  role: Role,
  text: string,
  rest: Partial<Message> = {},
): Message {
  const plain = { spoken: false, cutShort: false, timing: null, model: null, failure: null };
  return {
    id,
    turnId,
    role,
    text,
    at: '2026-03-01T09:00:00Z',
    ...plain,
    receipts: [],
    files: [],
    ...rest,
  };
}

export function receipt(id: string, rest: Partial<Receipt> = {}): Receipt {
  const about = { kind: 'todo', itemId: 'milk', summary: 'Added milk.' } as const;
  return { id, action: 'added', ...about, undo: 'possible', at: '2026-03-01T09:00:00Z', ...rest };
}

export function todo(name: string, rest: Partial<Todo> = {}): Item<Todo> {
  return { id: name, name, list: 'own', done: false, due: null, someday: false, ...rest };
}

export function conversation(id: string, closed = false): Conversation {
  return { id, title: `About ${id}`, updatedAt: '2026-03-01T09:00:00Z', closed };
}

interface Stream {
  route: Route;
  signal: AbortSignal;
  emit: (...events: (CallEvent | ReplyEvent | Notice)[]) => void;
  end: () => void;
  refuse: (failure: Failure) => void;
}

/** A Skippy whose answers and events the test decides. */
export class FakeSkippy implements Transport {
  readonly api = new Api(this, 'app');
  atHome = true;
  pairing?: Pairing;
  choose?: (command: MenuCommand) => void;
  readonly desktop: Desktop = {
    takeCommands: (choose) => Promise.resolve(void (this.choose = choose)),
    showWindow: () => Promise.resolve(),
    startsAtLogin: (wanted) => Promise.resolve(wanted ?? false),
  };
  readonly opened: string[] = [];
  readonly requests: Route[] = [];
  readonly streams: Stream[] = [];
  messages: Message[] = [];
  conversations: Conversation[] = [];
  view: SettingsView = {
    settings: {
      firstRunDone: true,
      microphone: null,
      loudspeaker: null,
      pushToTalk: false,
      shortcut: 'Control+Shift+Space',
      voice: 'john',
      speed: 1,
      hearing: 'base',
      hostedHearing: false,
      builtInModel: 'starter',
      tiers: { everyday: null, deep: null, superDeep: null },
      dailyCap: 5,
      assess: true,
      place: null,
      hub: false,
      hubPort: 8443,
      awayAddress: null,
      keepAwake: false,
      links: true,
      retentionDays: null,
      workplace: {
        folders: [],
        project: null,
        agent: 'builtIn',
        program: null,
        longestMinutes: 30,
      },
      followThrough: {
        mode: 'off',
        quietFrom: '21:00:00',
        quietUntil: '08:00:00',
        dailyBudget: 3,
        digestAt: null,
        reflects: true,
        drift: false,
        chains: false,
      },
    },
    canChange: true,
    inUse: { everyday: BUILT_IN, deep: BUILT_IN, superDeep: BUILT_IN },
    hasAnthropicKey: false,
    hasOpenaiKey: false,
    defaultVoice: 'john',
    localVoice: 'john',
    serversWithKeys: [],
    serverFromEnvironment: null,
    spentToday: 0,
  };
  me = {
    name: '',
    owner: true,
    shared: false,
    zone: null,
    zoneInUse: 'Pacific/Auckland',
    persona: 'skippy',
    language: null as string | null,
  };
  /** The household, apart from `me`. */
  others: Member[] = [];
  doors: Doors = { connections: [], contacts: [], strangers: [], groups: [] };
  todos: Item<Todo>[] = [];
  tasks: Task[] = [];
  shortcut?: { keys: string | null; onKeys: (down: boolean) => void };
  keysOfOthers: string[] = [];
  inbox: Inbox = { approvals: [], alerts: [], snoozable: [] };
  follow: FollowThrough = {
    items: [],
    nudges: [],
    rightCalls: 0,
    ratedCalls: 0,
    reviews: [],
    lessons: [],
    purposes: [],
    chains: [],
  };
  status: Status = {
    persona: 'Skippy',
    turns: 0,
    spentToday: 0,
    dailyCap: 5,
    nudgesToday: 0,
    nudgeBudget: null,
    lastWrite: null,
    troubles: [],
    checkedAt: null,
  };

  readonly routes: Record<string, (body: unknown, query: URLSearchParams) => unknown> = {
    'GET /api/conversations': () => this.conversations,
    'GET /api/messages': (_, query) =>
      this.messages.filter(({ id }) => id < Number(query.get('before') ?? Infinity)).slice(-100),
    'GET /api/settings': () => this.view,
    'POST /api/settings': (body) =>
      (this.view = { ...this.view, settings: (body as SettingsChange).settings }),
    'GET /api/devices': () => ({ microphones: [], loudspeakers: [] }),
    'GET /api/models': () => [],
    'GET /api/latency': () => ({ turns: 3, medianMs: 640, p90Ms: 910 }),
    'GET /api/people': (): People => ({
      me: this.me,
      members: [this.me, ...this.others],
      personas: [
        { id: 'skippy', name: 'Skippy', manner: '', personal: true },
        { id: 'work', name: 'Sam', manner: '', personal: false },
      ],
    }),
    'POST /api/me': (body) => Object.assign(this.me, body as Profile),
    'GET /api/hub': () => ({ addresses: [], away: null, fingerprint: null, trouble: null }),
    'GET /api/doors': () => this.doors,
    'POST /api/door-write': () => this.doors,
    'GET /api/tokens': () => [],
    'GET /api/todo-list': () => ({ items: this.todos }),
    'GET /api/calendar': () => [],
    'GET /api/reminders': () => ({ items: [] }),
    'GET /api/notes': () => ({ items: [] }),
    'GET /api/goals': () => ({ items: [] }),
    'GET /api/tasks': () => ({ items: this.tasks }),
    'GET /api/facts': () => ({ items: [] }),
    'GET /api/words': () => ({ items: [] }),
    'GET /api/inbox': () => this.inbox,
    'GET /api/follow-through': () => this.follow,
    'GET /api/status': () => this.status,
    'POST /api/undo': () =>
      receipt('undo', { action: 'undid', summary: 'Undid it.', undo: 'impossible' }),
    'POST /api/prepare': () => null,
    'POST /api/call-control': () => null,
  };

  async request(route: Route) {
    this.requests.push(route);
    const { pathname, searchParams } = new URL(route.path, 'skippy:/');
    const answer = this.routes[`${route.method} ${pathname}`];
    if (!answer) throw new Error(`No route for ${route.path}`);
    return structuredClone(await answer(route.body, searchParams));
  }

  stream(route: Route, onEvent: (event: unknown) => void, signal: AbortSignal) {
    return new Promise<void>((end, refuse) => {
      if (signal.aborted) return end();
      signal.addEventListener('abort', () => end());
      const emit = (...events: unknown[]) => {
        for (const event of events) if (!signal.aborted) onEvent(event);
      };
      this.streams.push({ route, signal, emit, end, refuse });
    });
  }

  openFile(id: string) {
    this.opened.push(id);
    return Promise.resolve(null);
  }

  takeShortcut(keys: string | null, onKeys: (down: boolean) => void) {
    if (keys !== null && this.keysOfOthers.includes(keys)) return refuse(KEYS_TAKEN)();
    this.shortcut = { keys, onKeys };
    return Promise.resolve();
  }

  /** The stream that was last opened on a path. */
  last(path: string): Stream {
    const stream = this.streams.findLast(({ route }) => route.path === path);
    if (!stream) throw new Error(`Nothing opened ${path}`);
    return stream;
  }

  posted(path: string): unknown[] {
    return this.requests
      .filter((it) => it.method === 'POST' && it.path === path)
      .map(({ body }) => body);
  }

  async announce(notice: Notice) {
    this.last('/api/notices').emit(notice);
    await settle();
  }

  connect() {
    return this.announce({ type: 'connected' });
  }
}

export function newThread() {
  const skippy = new FakeSkippy();
  return { skippy, thread: new Thread(skippy.api, 'kitchen') };
}

export async function startApp(skippy: FakeSkippy) {
  const app = new App(skippy.api);
  onTestFinished(app.start());
  await skippy.connect();
  return app;
}
