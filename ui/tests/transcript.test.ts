import { expect, test } from 'vitest';
import { Transcript } from '../src/state/transcript.svelte';
import { FakeSkippy, message, settle } from './fake';

const record = (length: number) =>
  Array.from({ length }, (_, id) =>
    message(id, `t${Math.floor(id / 2)}`, id % 2 ? 'assistant' : 'user', `${id}`),
  );

async function opened(length: number) {
  const skippy = new FakeSkippy();
  skippy.messages = record(length);
  const transcript = new Transcript(skippy.api, 'a&b=c');
  await transcript.refresh();
  const shown = () =>
    transcript.exchanges.flatMap(({ said, reply }) => [said, reply]).filter(Boolean);
  return { skippy, transcript, shown };
}

const texts = (length: number) => record(length).map(({ text }) => text);

test('the id stays one value in the query', async () => {
  const { skippy } = await opened(0);
  expect(skippy.requests[0]?.path).toBe('/api/messages?conversationId=a%26b%3Dc');
});

test('older pages load on request, joining a turn that a page split', async () => {
  const { transcript, shown } = await opened(151);
  expect([shown().length, transcript.hasOlder]).toEqual([100, true]);
  await transcript.loadOlder();
  expect(shown()).toEqual(texts(151));
  expect([transcript.exchanges.length, transcript.hasOlder]).toEqual([76, false]);
});

test('a new message keeps the older pages', async () => {
  const { skippy, transcript, shown } = await opened(150);
  await transcript.loadOlder();
  skippy.messages = record(152);
  await transcript.refresh();
  expect([shown(), transcript.hasOlder]).toEqual([texts(152), false]);
});

test('missing more than a page leaves no hidden gap', async () => {
  const { skippy, transcript, shown } = await opened(10);
  skippy.messages = record(300);
  await transcript.refresh();
  expect([shown(), transcript.hasOlder]).toEqual([texts(300).slice(200), true]);
});

test('a Clear made elsewhere also removes turns that this screen saw live', async () => {
  const { skippy, transcript, shown } = await opened(2);
  transcript.begin('t0', '0');
  transcript.finish('t0', { reply: '1' });
  await settle();
  skippy.messages = [];
  await transcript.refresh();
  expect(shown()).toEqual([]);
});

test('a slow read does not overwrite a later one', async () => {
  const { skippy, transcript, shown } = await opened(0);
  skippy.routes['GET /api/messages'] = () => settle().then(() => record(2));
  const slow = transcript.refresh();
  skippy.routes['GET /api/messages'] = () => record(4);
  await Promise.all([transcript.refresh(), slow]);
  expect(shown()).toEqual(texts(4));
});
