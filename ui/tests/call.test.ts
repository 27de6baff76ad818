import { expect, test } from 'vitest';
import type { Failure } from '../src/protocol';
import { DISK_FULL, message, newThread, REFUSED, settle, TIMING } from './fake';

async function onACall() {
  const { skippy, thread } = newThread();
  thread.tap();
  await settle();
  const stream = skippy.last('/api/call');
  stream.emit({ type: 'state', state: 'listening' });
  return { skippy, thread, stream, call: thread.call, transcript: thread.transcript };
}

const ASKED = { type: 'recorded', turnId: 't', text: 'What is on?' } as const;

test('a call does not claim to listen before the microphone is live', async () => {
  const { skippy, thread } = newThread();
  thread.tap();
  await settle();
  expect(thread.call.state).toBe('preparing');
  expect(skippy.last('/api/call').route.body).toEqual({
    conversationId: 'kitchen',
    surface: 'app',
  });
});

test('the words show as they are heard, then the reply as it is spoken', async () => {
  const { stream, call, transcript } = await onACall();
  stream.emit({ type: 'hearing', text: 'What is' });
  expect(call.hearing).toBe('What is');

  stream.emit(
    ASKED,
    { type: 'speaking', turnId: 't', text: 'Swimming.' },
    { type: 'timed', turnId: 't', timing: TIMING },
  );
  expect(call.hearing).toBe('');
  expect(transcript.exchanges).toMatchObject([
    { said: 'What is on?', reply: 'Swimming.', timing: TIMING, running: true },
  ]);
});

test('a reply that is already in the record shows only as far as it has been spoken', async () => {
  const { skippy, stream, transcript } = await onACall();
  stream.emit(ASKED, { type: 'speaking', turnId: 't', text: 'Swimming.' });
  skippy.messages = [
    message(1, 't', 'user', 'What is on?'),
    message(2, 't', 'assistant', 'Swimming. Then lunch.'),
  ];
  await transcript.refresh();
  expect(transcript.exchanges).toMatchObject([{ reply: 'Swimming.' }]);
});

test('a reply and its latency stay on screen while the record catches up', async () => {
  const { skippy, stream, transcript } = await onACall();
  skippy.messages = [message(1, 't', 'user', 'What is on?')];
  stream.emit(
    ASKED,
    { type: 'timed', turnId: 't', timing: TIMING },
    { type: 'replied', turnId: 't', text: 'Swimming.' },
  );
  await settle();
  expect(transcript.exchanges).toMatchObject([
    { reply: 'Swimming.', timing: TIMING, running: false },
  ]);
});

test.each([
  ['listening', 0],
  ['thinking', 1],
  ['speaking', 1],
] as const)('a tap while %s hushes %i times and never ends the call', async (state, hushes) => {
  const { skippy, thread, stream } = await onACall();
  stream.emit({ type: 'state', state });
  thread.tap();
  await settle();
  expect(skippy.posted('/api/call-control')).toEqual(Array(hushes).fill('hush'));
  expect(stream.signal.aborted).toBe(false);
});

test('ending closes the stream without a failure, and another call can start at once', async () => {
  const { skippy, thread, stream, call } = await onACall();
  call.end();
  thread.tap();
  await settle();
  expect(stream.signal.aborted).toBe(true);
  expect(skippy.last('/api/call').signal.aborted).toBe(false);
  expect([call.state, call.failure]).toEqual(['preparing', null]);
});

test('a failed turn keeps its words, and the call goes on', async () => {
  const { skippy, thread, stream, transcript } = await onACall();
  skippy.messages = [message(1, 't', 'user', 'What is on?')];
  stream.emit(ASKED, { type: 'failed', error: REFUSED });
  await settle();
  expect(transcript.exchanges).toMatchObject([
    { said: 'What is on?', failure: REFUSED, running: false },
  ]);
  expect(thread.call.active).toBe(true);
  expect(thread.problem).toBeNull();
});

test('a failure that follows the end of its reply is not shown twice', async () => {
  const { skippy, thread, stream } = await onACall();
  skippy.messages = [message(1, 't', 'user', 'What is on?', { failure: REFUSED })];
  stream.emit(
    ASKED,
    { type: 'replied', turnId: 't', text: '' },
    { type: 'failed', error: REFUSED },
  );
  await settle();
  expect(thread.problem).toBeNull();
});

test('words that could not be recorded move to the draft', async () => {
  const { thread, stream } = await onACall();
  stream.emit({ type: 'hearing', text: 'Buy milk' }, { type: 'failed', error: DISK_FULL });
  expect(thread.composer.draft).toBe('Buy milk');
  expect(thread.problem?.failure).toEqual(DISK_FULL);
});

test('a refused call says why, and trying again starts another', async () => {
  const denied: Failure = { code: 'microphoneDenied', message: 'Allow the microphone.' };
  const { thread, stream, call } = await onACall();
  stream.refuse(denied);
  await settle();
  expect([call.state, thread.problem?.failure]).toEqual(['idle', denied]);

  thread.problem?.retry?.();
  expect([call.state, thread.problem]).toEqual(['preparing', null]);
});

test('a stream that ends without its last event is a lost connection', async () => {
  const { stream, call } = await onACall();
  stream.end();
  await settle();
  expect([call.state, call.failure?.code]).toEqual(['idle', 'disconnected']);
});

test('a call that Skippy ends is not a failure', async () => {
  const { stream, call } = await onACall();
  stream.emit({ type: 'ended', error: null });
  stream.end();
  await settle();
  expect([call.state, call.failure]).toEqual(['idle', null]);
});
