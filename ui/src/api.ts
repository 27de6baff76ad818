import type {
  Ask,
  CallEvent,
  CallRequest,
  Conversation,
  ConversationWrite,
  Devices,
  Latency,
  Message,
  ModelInfo,
  Notice,
  Prepare,
  ReplyEvent,
  ServerCheck,
  SettingsChange,
  SettingsView,
  Surface,
} from './protocol';
import type { Route, Transport } from './transport/transport';

/** How many messages `messages` gives at most. */
export const PAGE_SIZE = 100;

export interface Listener<Event> {
  onEvent: (event: Event) => void;
  signal: AbortSignal;
}

const get = (path: string): Route => ({ method: 'GET', path, body: null });
const post = (path: string, body: unknown = null): Route => ({ method: 'POST', path, body });

/** The routes, with their types. */
export class Api {
  constructor(
    private readonly transport: Transport,
    private readonly surface: Surface,
  ) {}

  chat(ask: Omit<Ask, 'surface'>, listener: Listener<ReplyEvent>): Promise<void> {
    return this.stream(
      post('/api/chat', { ...ask, surface: this.surface } satisfies Ask),
      listener,
    );
  }

  call(conversationId: string, listener: Listener<CallEvent>): Promise<void> {
    const request: CallRequest = { conversationId, surface: this.surface };
    return this.stream(post('/api/call', request), listener);
  }

  notices(listener: Listener<Notice>): Promise<void> {
    return this.stream(get('/api/notices'), listener);
  }

  hush(): Promise<null> {
    return this.request(post('/api/hush'));
  }

  prepare(prepare: Prepare): Promise<null> {
    return this.request(post('/api/prepare', prepare));
  }

  conversations(): Promise<Conversation[]> {
    return this.request(get('/api/conversations'));
  }

  writeConversation(write: ConversationWrite): Promise<Conversation> {
    return this.request(post('/api/conversation-write', write));
  }

  messages(conversationId: string, before?: number): Promise<Message[]> {
    const query = new URLSearchParams({ conversationId });
    if (before !== undefined) query.set('before', String(before));
    return this.request(get(`/api/messages?${query.toString()}`));
  }

  settings(): Promise<SettingsView> {
    return this.request(get('/api/settings'));
  }

  saveSettings(change: SettingsChange): Promise<SettingsView> {
    return this.request(post('/api/settings', change));
  }

  checkServer(check: ServerCheck): Promise<string[]> {
    return this.request(post('/api/server-check', check));
  }

  voiceSample(): Promise<null> {
    return this.request(post('/api/voice-sample'));
  }

  devices(): Promise<Devices> {
    return this.request(get('/api/devices'));
  }

  models(): Promise<ModelInfo[]> {
    return this.request(get('/api/models'));
  }

  latency(): Promise<Latency> {
    return this.request(get('/api/latency'));
  }

  private request<Answer>(route: Route): Promise<Answer> {
    return this.transport.request(route) as Promise<Answer>;
  }

  private stream<Event>(route: Route, { onEvent, signal }: Listener<Event>): Promise<void> {
    return this.transport.stream(route, (event) => onEvent(event as Event), signal);
  }
}
