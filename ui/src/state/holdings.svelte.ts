import type { Api } from '../api';
import { Refusal } from '../failure';
import type {
  Board,
  Card,
  Fact,
  Goal,
  Inbox,
  Item,
  ItemKind,
  Items,
  Note,
  Occurrence,
  Reminder,
  Task,
  Tasks,
  Todo,
  Word,
} from '../protocol';
import { Agenda } from './agenda.svelte';
import type { Clock } from './clock.svelte';
import { Remote } from './task.svelte';

/** An item that is open in its editor. Null is a new one. */
export type Opened =
  | { kind: 'todo'; item: Item<Todo> }
  | { kind: 'event'; item: Occurrence | null }
  | { kind: 'reminder'; item: Item<Reminder> | null }
  | { kind: 'card'; item: Item<Card> }
  | { kind: 'note'; item: Item<Note> | null }
  | { kind: 'goal'; item: Item<Goal> }
  | { kind: 'task'; item: Task }
  | { kind: 'fact'; item: Item<Fact> | null }
  | { kind: 'word'; item: Item<Word> | null };

/** The items that Skippy holds for this person, as they were last read. */
export class Holdings {
  readonly todos: Remote<Items<Todo>>;
  readonly agenda: Agenda;
  readonly reminders: Remote<Items<Reminder>>;
  readonly notes: Remote<Items<Note>>;
  readonly board: Remote<Board>;
  readonly goals: Remote<Items<Goal>>;
  readonly tasks: Remote<Tasks>;
  readonly facts: Remote<Items<Fact>>;
  readonly words: Remote<Items<Word>>;
  readonly inbox: Remote<Inbox>;

  constructor(
    private readonly api: Api,
    clock: Clock,
  ) {
    this.todos = new Remote(() => api.todos());
    this.agenda = new Agenda(api, clock);
    this.reminders = new Remote(() => api.reminders());
    this.notes = new Remote(() => api.notes());
    this.board = new Remote(() => api.board());
    this.goals = new Remote(() => api.goals());
    this.tasks = new Remote(() => api.tasks());
    this.facts = new Remote(() => api.facts());
    this.words = new Remote(() => api.words());
    this.inbox = new Remote(() => api.inbox());
  }

  get #byKind(): Partial<Record<ItemKind, Pick<Remote<unknown>, 'changed' | 'forget'>>> {
    return {
      todo: this.todos,
      event: this.agenda.week,
      reminder: this.reminders,
      note: this.notes,
      card: this.board,
      goal: this.goals,
      task: this.tasks,
      fact: this.facts,
      word: this.words,
      approval: this.inbox,
    };
  }

  /** How many things are in the Inbox. */
  get waiting(): number {
    const inbox = this.inbox.value;
    return inbox ? inbox.approvals.length + inbox.alerts.length : 0;
  }

  /** Only the open tasks and the latest that have ended are listed. */
  task(id: string | null): Task | undefined {
    return this.tasks.value?.items.find((task) => task.id === id);
  }

  changed(kind: ItemKind): void {
    this.#byKind[kind]?.changed();
  }

  allChanged(): void {
    for (const remote of Object.values(this.#byKind)) remote.changed();
  }

  forget(): void {
    for (const remote of Object.values(this.#byKind)) remote.forget();
  }

  /** Reads one item afresh. Null for a kind that has no editor, and rejects if it is gone. */
  async find(kind: ItemKind, id: string): Promise<Opened | null> {
    const { api } = this;
    switch (kind) {
      case 'todo':
        return { kind, item: pick(await api.todos(), id) };
      case 'event':
        return { kind, item: await api.event(id) };
      case 'reminder':
        return { kind, item: pick(await api.reminders(), id, 'has gone off, or was cancelled') };
      case 'card':
        return { kind, item: pick(await api.board(), id) };
      case 'note':
        return { kind, item: pick(await api.notes(), id) };
      case 'goal':
        return { kind, item: pick(await api.goals(), id) };
      case 'task':
        return { kind, item: pick(await api.tasks(), id, 'ended a while ago, or was forgotten') };
      case 'fact':
        return { kind, item: pick(await api.facts(), id, 'was forgotten, or undone') };
      case 'word':
        return { kind, item: pick(await api.words(), id) };
      case 'approval':
      case 'message':
      case 'file':
      case 'service':
        return null;
    }
  }
}

function pick<Body>({ items }: Items<Body>, id: string, fate = 'was removed'): Item<Body> {
  const item = items.find((it) => it.id === id);
  if (!item) throw new Refusal('notFound', `That one ${fate}, so there is nothing to open.`);
  return item;
}
