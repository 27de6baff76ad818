import type { Channel } from '@tauri-apps/api/core';
import { clearMocks, mockIPC } from '@tauri-apps/api/mocks';
import { afterEach, expect, test } from 'vitest';
import { tauriTransport } from '../src/transport/tauri';
import { DISK_FULL, refuse, settle } from './fake';

const ROUTE = { method: 'GET', path: '/api/notices', body: null } as const;

afterEach(clearMocks);

function open(opened: () => unknown = () => null) {
  const calls: [string, unknown][] = [];
  mockIPC((command, args) => {
    calls.push([command, args]);
    return command === 'stream' ? opened() : null;
  });
  const events: unknown[] = [];
  const stream = new AbortController();
  const ended = tauriTransport({ atHome: true, phone: false }).stream(
    ROUTE,
    (event) => events.push(event),
    stream.signal,
  );
  const args = calls[0]?.[1] as { id: string; events: Channel };
  return { calls, events, stream, ended, args };
}

test('a stream delivers events until null', async () => {
  const { calls, events, ended, args } = open();
  args.events.onmessage({ type: 'connected' });
  args.events.onmessage(null);
  await ended;
  expect(events).toEqual([{ type: 'connected' }]);
  expect(calls).toMatchObject([['stream', ROUTE]]);
});

test('a stream that is aborted while it opens is closed once it has', async () => {
  const { calls, events, stream, ended, args } = open(settle);
  stream.abort();
  args.events.onmessage({ type: 'connected' });
  expect(calls).toHaveLength(1);
  await ended;
  expect([calls[1], events]).toEqual([['close_stream', { id: args.id }], []]);
});

test('a refusal rejects with its failure', async () => {
  await expect(open(refuse(DISK_FULL)).ended).rejects.toEqual(DISK_FULL);
});
