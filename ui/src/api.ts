import type * as Wire from './protocol';
import type { Route, Transport } from './transport/transport';

/** How many messages `messages` gives at most. */
export const PAGE_SIZE = 100;

export interface Listener<Event> {
  onEvent: (event: Event) => void;
  signal: AbortSignal;
}

function get(path: string, query?: Record<string, string>): Route {
  const search = query ? `?${new URLSearchParams(query).toString()}` : '';
  return { method: 'GET', path: path + search, body: null };
}

function post(path: string, body: unknown = null): Route {
  return { method: 'POST', path, body };
}

/** The routes, with their types. */
export class Api {
  constructor(
    readonly transport: Transport,
    private readonly surface: Wire.Surface,
  ) {}

  chat(ask: Omit<Wire.Ask, 'surface'>, listener: Listener<Wire.ReplyEvent>): Promise<void> {
    return this.stream(
      post('/api/chat', { ...ask, surface: this.surface } satisfies Wire.Ask),
      listener,
    );
  }

  /** Unlike a stream, it is finished even if the connection is lost. */
  chatWhole(ask: Omit<Wire.Ask, 'surface'>): Promise<Wire.Answer> {
    return this.request(post('/api/chat', { ...ask, surface: this.surface } satisfies Wire.Ask));
  }

  /** Rejects with `notFound` if the turn never arrived. */
  turnState(clientTurnId: string): Promise<unknown> {
    return this.request(get('/api/turn-state', { clientTurnId }));
  }

  addFile(file: Wire.NewFile): Promise<Wire.FileInfo> {
    return this.request(post('/api/files', file));
  }

  discardFile(id: string): Promise<null> {
    return this.request(post('/api/file-discard', { id }));
  }

  fileInfo(id: string): Promise<Wire.FileInfo> {
    return this.request(get('/api/file-info', { id }));
  }

  call(conversationId: string, listener: Listener<Wire.CallEvent>): Promise<void> {
    const request: Wire.CallRequest = { conversationId, surface: this.surface };
    return this.stream(post('/api/call', request), listener);
  }

  notices(listener: Listener<Wire.Notice>): Promise<void> {
    return this.stream(get('/api/notices'), listener);
  }

  control(control: Wire.CallControl): Promise<null> {
    return this.request(post('/api/call-control', control));
  }

  takeShortcut(keys: string | null, onKeys: (down: boolean) => void): Promise<void> {
    return this.transport.takeShortcut(keys, onKeys);
  }

  prepare(prepare: Wire.Prepare): Promise<null> {
    return this.request(post('/api/prepare', prepare));
  }

  conversations(): Promise<Wire.Conversation[]> {
    return this.request(get('/api/conversations'));
  }

  writeConversation(write: Wire.ConversationWrite): Promise<Wire.Conversation> {
    return this.request(post('/api/conversation-write', write));
  }

  messages(conversationId: string, before?: number): Promise<Wire.Message[]> {
    const page = before === undefined ? null : { before: String(before) };
    return this.request(get('/api/messages', { conversationId, ...page }));
  }

  trace(turnId: string): Promise<Wire.Trace> {
    return this.request(get('/api/trace', { turnId }));
  }

  undo(receiptId: string): Promise<Wire.Receipt> {
    return this.request(post('/api/undo', { receiptId } satisfies Wire.UndoRequest));
  }

  todos(): Promise<Wire.Items<Wire.Todo>> {
    return this.request(get('/api/todo-list'));
  }

  writeTodo(write: Wire.TodoWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/todo-store-write', write));
  }

  /** `to` is exclusive. */
  calendar(from: string, to: string): Promise<Wire.Occurrence[]> {
    return this.request(get('/api/calendar', { from, to }));
  }

  event(id: string): Promise<Wire.Occurrence> {
    return this.request(get('/api/calendar-event', { id }));
  }

  writeEvent(write: Wire.CalendarWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/calendar-write', write));
  }

  importCalendar(file: Wire.CalendarImport): Promise<Wire.Receipt> {
    return this.request(post('/api/calendar-import', file));
  }

  reminders(): Promise<Wire.Items<Wire.Reminder>> {
    return this.request(get('/api/reminders'));
  }

  writeReminder(write: Wire.ReminderWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/reminder-write', write));
  }

  notes(): Promise<Wire.Items<Wire.Note>> {
    return this.request(get('/api/notes'));
  }

  writeNote(write: Wire.NoteWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/note-write', write));
  }

  board(): Promise<Wire.Board> {
    return this.request(get('/api/cards'));
  }

  writeCard(write: Wire.CardWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/card-write', write));
  }

  goals(): Promise<Wire.Items<Wire.Goal>> {
    return this.request(get('/api/goals'));
  }

  writeGoal(write: Wire.GoalWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/goal-write', write));
  }

  tasks(): Promise<Wire.Tasks> {
    return this.request(get('/api/tasks'));
  }

  writeTask(write: Wire.TaskWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/task-write', write));
  }

  inbox(): Promise<Wire.Inbox> {
    return this.request(get('/api/inbox'));
  }

  answer(action: 'approve' | 'decline', id: string): Promise<Wire.Receipt> {
    return this.request(post('/api/inbox-write', { action, id } satisfies Wire.InboxWrite));
  }

  dismiss(id: string): Promise<null> {
    return this.request(
      post('/api/inbox-write', { action: 'dismiss', id } satisfies Wire.InboxWrite),
    );
  }

  followThrough(): Promise<Wire.FollowThrough> {
    return this.request(get('/api/follow-through'));
  }

  writeFollowThrough(write: Wire.FollowWrite): Promise<Wire.FollowThrough> {
    return this.request(post('/api/follow-through-write', write));
  }

  status(conversationId: string): Promise<Wire.Status> {
    return this.request(get('/api/status', { conversationId }));
  }

  facts(): Promise<Wire.Items<Wire.Fact>> {
    return this.request(get('/api/facts'));
  }

  writeFact(write: Wire.FactWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/fact-write', write));
  }

  words(): Promise<Wire.Items<Wire.Word>> {
    return this.request(get('/api/words'));
  }

  writeWord(write: Wire.WordWrite): Promise<Wire.Receipt> {
    return this.request(post('/api/word-write', write));
  }

  recall(query: string): Promise<Wire.Recalled[]> {
    return this.request(get('/api/recall', { query }));
  }

  forget(what: Wire.Forgettable, id: string): Promise<Wire.Receipt> {
    return this.request(post('/api/forget', { what, id } satisfies Wire.Forget));
  }

  exportMemory(): Promise<Wire.Archive> {
    return this.request(get('/api/export'));
  }

  importMemory(archive: Wire.Archive): Promise<Wire.ImportTally> {
    return this.request(post('/api/import', archive));
  }

  people(): Promise<Wire.People> {
    return this.request(get('/api/people'));
  }

  changeProfile(profile: Wire.Profile): Promise<Wire.Member> {
    return this.request(post('/api/me', profile));
  }

  addPerson(profile: Wire.Profile): Promise<Wire.Member> {
    return this.request(post('/api/people', profile));
  }

  tokens(): Promise<Wire.TokenInfo[]> {
    return this.request(get('/api/tokens'));
  }

  newToken(request: Wire.TokenRequest): Promise<Wire.NewToken> {
    return this.request(post('/api/tokens', request));
  }

  revokeToken(id: string): Promise<unknown> {
    return this.request(post('/api/token-revoke', { id } satisfies Wire.TokenRevocation));
  }

  hub(): Promise<Wire.HubStatus> {
    return this.request(get('/api/hub'));
  }

  invite(request: Wire.InvitationRequest): Promise<Wire.Invitation> {
    return this.request(post('/api/invitation', request));
  }

  doors(): Promise<Wire.Doors> {
    return this.request(get('/api/doors'));
  }

  writeDoor(write: Wire.DoorWrite): Promise<Wire.Doors> {
    return this.request(post('/api/door-write', write));
  }

  /** Gives a sentence to show. */
  testDoor(id: string): Promise<string> {
    return this.request(post('/api/door-test', { id } satisfies Wire.DoorTest));
  }

  settings(): Promise<Wire.SettingsView> {
    return this.request(get('/api/settings'));
  }

  saveSettings(change: Wire.SettingsChange): Promise<Wire.SettingsView> {
    return this.request(post('/api/settings', change));
  }

  checkServer(check: Wire.ServerCheck): Promise<string[]> {
    return this.request(post('/api/server-check', check));
  }

  voiceSample(): Promise<null> {
    return this.request(post('/api/voice-sample'));
  }

  devices(): Promise<Wire.Devices> {
    return this.request(get('/api/devices'));
  }

  models(): Promise<Wire.ModelInfo[]> {
    return this.request(get('/api/models'));
  }

  latency(): Promise<Wire.Latency> {
    return this.request(get('/api/latency'));
  }

  private request<Answer>(route: Route): Promise<Answer> {
    return this.transport.request(route) as Promise<Answer>;
  }

  private stream<Event>(route: Route, { onEvent, signal }: Listener<Event>): Promise<void> {
    return this.transport.stream(route, (event) => onEvent(event as Event), signal);
  }
}
