import { expect, test } from 'vitest';
import { DISK_FULL, message, newThread, settle } from './fake';

function typed(text: string) {
  const { skippy, thread } = newThread();
  thread.composer.draft = text;
  thread.sendDraft();
  skippy.messages = [message(1, 't', 'user', text)];
  const { composer, transcript } = thread;
  return { skippy, thread, composer, transcript, stream: skippy.last('/api/chat') };
}

const RECORDED = { type: 'recorded', turnId: 't' } as const;

test('a reply streams in, and is not doubled by the record', async () => {
  const { skippy, composer, transcript, stream } = typed('Hello');
  stream.emit(RECORDED, { type: 'text', text: 'Hi ' }, { type: 'text', text: 'there' });
  expect(transcript.exchanges).toMatchObject([{ said: 'Hello', reply: 'Hi there', running: true }]);

  skippy.messages.push(message(2, 't', 'assistant', 'Hi there.'));
  stream.emit({
    type: 'done',
    answer: { turnId: 't', reply: 'Hi there.', receipts: [], model: 'm' },
  });
  stream.end();
  await settle();
  expect(transcript.exchanges).toMatchObject([
    { reply: 'Hi there.', running: false, failure: null },
  ]);
  expect([composer.replying, composer.lastReply]).toEqual([false, 'Hi there.']);
});

test('no reply shows before the words are recorded', () => {
  const { composer, transcript, stream } = typed('Hello');
  stream.emit({ type: 'text', text: 'Hi' });
  expect([composer.sending, transcript.exchanges]).toEqual(['Hello', []]);
  stream.emit(RECORDED);
  expect([composer.sending, transcript.exchanges[0]?.reply]).toEqual(['', 'Hi']);
});

test('a blank draft sends nothing', () => {
  const { skippy, thread } = newThread();
  thread.composer.draft = ' \n ';
  thread.sendDraft();
  expect(skippy.streams).toEqual([]);
});

test('stopping waits until the question is recorded', async () => {
  const { composer, transcript, stream } = typed('Hello');
  composer.stop();
  expect(stream.signal.aborted).toBe(false);
  stream.emit(RECORDED);
  await settle();
  expect(stream.signal.aborted).toBe(true);
  expect(transcript.exchanges).toMatchObject([{ said: 'Hello', failure: null, running: false }]);
});

test('a second message stops the first reply', async () => {
  const { thread, composer, transcript, stream } = typed('Hello');
  stream.emit(RECORDED, { type: 'text', text: 'Once upon' });
  thread.send('Shorter, please');
  await settle();
  expect(transcript.exchanges).toMatchObject([{ reply: 'Once upon', cutShort: true }]);
  expect(composer.sending).toBe('Shorter, please');
});

test('refused words return to the draft, and are sent again under the same id', async () => {
  const { skippy, thread, composer, stream } = typed('Hello');
  stream.refuse(DISK_FULL);
  await settle();
  expect([composer.draft, thread.problem?.failure]).toEqual(['Hello', DISK_FULL]);

  thread.problem?.retry?.();
  expect(skippy.streams.map(({ route }) => route.body)).toEqual([
    stream.route.body,
    stream.route.body,
  ]);
});

test('refused words do not overwrite what was typed since', async () => {
  const { composer, stream } = typed('Hello');
  composer.draft = 'And another thing';
  stream.emit({ type: 'failed', error: DISK_FULL });
  stream.end();
  await settle();
  expect(composer.draft).toBe('Hello\nAnd another thing');
});

test('a reply that breaks off keeps what came, and asking again is a new turn', async () => {
  const { skippy, thread, transcript, stream } = typed('Hello');
  stream.emit(RECORDED, { type: 'text', text: 'Hi' });
  stream.end();
  await settle();
  expect(transcript.exchanges).toMatchObject([{ reply: 'Hi', failure: { code: 'disconnected' } }]);

  thread.send('Hello');
  expect(skippy.last('/api/chat').route.body).not.toEqual(stream.route.body);
});
