import type { Failure, FileInfo, Message, Receipt, Timing } from '../protocol';

/** One turn as the screen shows it. Either side may be empty. */
export interface Exchange {
  turnId: string;
  at: string;
  said: string;
  /** Those that the person sent. */
  files: FileInfo[];
  reply: string;
  cutShort: boolean;
  timing: Timing | null;
  failure: Failure | null;
  receipts: Receipt[];
  /** It is given a little after the conversation goes quiet. */
  topic: string;
  /** The reply is still arriving on this screen. */
  running: boolean;
  /** What a look-up is doing. It is no part of the record. */
  progress: string;
}

export function blankExchange(turnId: string, at: string = new Date().toISOString()): Exchange {
  return {
    turnId,
    at,
    said: '',
    files: [],
    reply: '',
    cutShort: false,
    timing: null,
    failure: null,
    receipts: [],
    topic: '',
    running: false,
    progress: '',
  };
}

/** Pairs the record's messages by turn, and lays over them what this screen saw as it happened. */
export function toExchanges(messages: Message[], live: Exchange[]): Exchange[] {
  const turns = new Map<string, Exchange>();
  for (const message of messages) {
    const { turnId, at, role, text, cutShort, timing, failure, receipts, files, topic } = message;
    const turn = turns.get(turnId) ?? blankExchange(turnId, at);
    const side = role === 'user' ? { said: text, files } : { reply: text, cutShort, timing };
    turns.set(turnId, { ...turn, ...side, failure, receipts, topic: topic ?? turn.topic });
  }
  for (const seen of live) {
    const recorded = turns.get(seen.turnId);
    turns.set(seen.turnId, recorded ? reconcile(recorded, seen) : seen);
  }
  return [...turns.values()];
}

/** The record may hold a whole reply while half is still unspoken, or trail one that has ended. */
function reconcile(recorded: Exchange, seen: Exchange): Exchange {
  const { reply, cutShort } = seen.running || !recorded.reply ? seen : recorded;
  return {
    ...recorded,
    reply,
    cutShort,
    timing: recorded.timing ?? seen.timing,
    failure: recorded.failure ?? seen.failure,
    receipts: joinReceipts(recorded.receipts, seen.receipts),
    running: seen.running,
    progress: seen.progress,
  };
}

/** Each receipt once. The known ones win, as only the record learns of an undo. */
export function joinReceipts(known: Receipt[], more: Receipt[]): Receipt[] {
  return [...known, ...more.filter(({ id }) => !known.some((it) => it.id === id))];
}
