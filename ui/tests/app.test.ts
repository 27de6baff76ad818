import { expect, onTestFinished, test, vi } from 'vitest';
import { Remote } from '../src/state/task.svelte';
import { conversation, DISK_FULL, FakeSkippy, message, refuse, settle, startApp } from './fake';

async function household() {
  const skippy = new FakeSkippy();
  skippy.conversations = [conversation('old', true), conversation('dinner'), conversation('trip')];
  return { skippy, app: await startApp(skippy) };
}

test('the latest open conversation is opened and prepared, as is the next that is chosen', async () => {
  const { skippy, app } = await household();
  app.open('trip');
  await settle();
  expect(skippy.posted('/api/prepare')).toEqual([
    { conversationId: 'dinner' },
    { conversationId: 'trip' },
  ]);
});

test('nothing is prepared until the first run has been saved', async () => {
  const skippy = new FakeSkippy();
  skippy.view.settings.firstRunDone = false;
  const app = await startApp(skippy);
  expect(skippy.posted('/api/prepare')).toEqual([]);

  await app.finishFirstRun({ speed: 1.5 });
  await settle();
  expect(skippy.view.settings).toMatchObject({ speed: 1.5, firstRunDone: true });
  expect(skippy.posted('/api/prepare')).toHaveLength(1);
});

test('a failure to prepare can be tried again', async () => {
  const skippy = new FakeSkippy();
  skippy.routes['POST /api/prepare'] = refuse(DISK_FULL);
  const { thread } = await startApp(skippy);
  expect(thread?.problem?.failure).toEqual(DISK_FULL);

  skippy.routes['POST /api/prepare'] = () => null;
  await thread?.problem?.retry?.();
  expect([skippy.posted('/api/prepare').length, thread?.problem]).toEqual([2, null]);
});

test('a download shows until it has finished', async () => {
  const { skippy, app } = await household();
  const progress = { model: 'John', step: 'downloading', done: 1, total: 9 } as const;
  skippy.last('/api/notices').emit({ type: 'progress', progress });
  expect([...app.downloads.values()]).toEqual([progress]);
  skippy
    .last('/api/notices')
    .emit({ type: 'progress', progress: { ...progress, step: 'finished' } });
  expect(app.downloads.size).toBe(0);
});

test('lost notices are opened again, and what was missed is read', async () => {
  const { skippy, app } = await household();
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());

  skippy.last('/api/notices').end();
  await vi.runAllTimersAsync();
  expect(app.outage?.code).toBe('disconnected');
  skippy.last('/api/notices').refuse(DISK_FULL);
  await vi.runAllTimersAsync();
  expect([app.outage, skippy.streams.length]).toEqual([DISK_FULL, 3]);

  vi.useRealTimers();
  skippy.messages = [message(1, 't', 'user', 'Typed elsewhere')];
  await skippy.connect();
  expect(app.outage).toBeNull();
  expect(app.thread?.transcript.exchanges).toMatchObject([{ said: 'Typed elsewhere' }]);
});

test('leaving a conversation ends its call and keeps its draft', async () => {
  const { skippy, app } = await household();
  app.thread?.composer.keep('Half a thought');
  app.thread?.tap();
  await settle();
  app.open('trip');
  expect([skippy.last('/api/call').signal.aborted, app.thread?.composer.draft]).toEqual([true, '']);
  app.open('dinner');
  expect(app.thread?.composer.draft).toBe('Half a thought');
});

test('closing the open conversation moves to the next', async () => {
  const { skippy, app } = await household();
  skippy.routes['POST /api/conversation-write'] = () =>
    (skippy.conversations[1] = conversation('dinner', true));
  await app.write({ conversationId: 'dinner', action: 'close' });
  expect(app.thread?.id).toBe('trip');
});

test('a Close that fails says why and stays put', async () => {
  const { skippy, app } = await household();
  skippy.routes['POST /api/conversation-write'] = refuse(DISK_FULL);
  await app.write({ conversationId: 'dinner', action: 'close' });
  expect([app.thread?.id, app.writing.failure]).toEqual(['dinner', DISK_FULL]);
});

test('a read that is overtaken ends only once there is a value', async () => {
  const answers: ((value: string) => void)[] = [];
  const remote = new Remote(() => new Promise<string>((resolve) => answers.push(resolve)));
  const first = remote.refresh().then(() => remote.value);
  void remote.refresh();
  answers[0]?.('old');
  await settle();
  answers[1]?.('new');
  expect(await first).toBe('new');
});
