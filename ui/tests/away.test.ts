import { cleanup, render, screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import Shell from '../src/components/Shell.svelte';
import { OUT_OF_REACH } from '../src/failure';
import type { Ask } from '../src/protocol';
import { App } from '../src/state/app.svelte';
import { DISK_FULL, FakeSkippy, conversation, refuse, settle } from './fake';
import { fill, press, show } from './person';

function away() {
  const skippy = Object.assign(new FakeSkippy(), { atHome: false });
  skippy.conversations = [conversation('kitchen')];
  skippy.routes['POST /api/chat'] = skippy.routes['GET /api/turn-state'] = refuse(OUT_OF_REACH);
  return skippy;
}

async function typeOffline(skippy: FakeSkippy, ...texts: string[]) {
  await show(skippy);
  for (const text of texts) {
    await userEvent.type(screen.getByTestId('composer'), `${text}{Enter}`);
    skippy.last('/api/chat').refuse(OUT_OF_REACH);
    await settle();
  }
}

const asks = (skippy: FakeSkippy) => skippy.posted('/api/chat') as Ask[];

test('messages typed offline outlast the page, and go once each, in order', async () => {
  const before = away();
  await typeOffline(before, 'Add milk', 'And eggs');
  expect(screen.getAllByTestId('unsent')).toHaveLength(2);
  cleanup();

  const after = away();
  after.routes['POST /api/chat'] = () => ({});
  await show(after);
  await after.connect();
  expect(asks(after).map(({ text }) => text)).toEqual(['Add milk', 'And eggs']);
  expect(asks(after)[0]).toEqual(before.last('/api/chat').route.body);
  expect(screen.queryByTestId('unsent')).toBeNull();
  expect(new App(after.api).outbox?.waiting).toEqual([]);
});

test('one that arrived and failed is not sent again, and one that is refused comes back', async () => {
  const skippy = away();
  await typeOffline(skippy, 'Arrives', 'Is refused');
  const arrived = asks(skippy)[0]?.clientTurnId;
  skippy.routes['POST /api/chat'] = refuse(DISK_FULL);
  skippy.routes['GET /api/turn-state'] = (_, query) =>
    query.get('clientTurnId') === arrived
      ? { state: 'failed' }
      : refuse({ code: 'notFound', message: '' })();
  await skippy.connect();

  expect(screen.getByTestId('unsent')).toHaveTextContent(DISK_FULL.message);
  await press('Edit');
  expect(screen.getByTestId('composer')).toHaveValue('Is refused');
});

test('a message can be left before Skippy has been reached at all', async () => {
  await show(away());
  cleanup();
  const skippy = away();
  render(Shell, { app: new App(skippy.api) });
  skippy.last('/api/notices').refuse(OUT_OF_REACH);
  await userEvent.type(await screen.findByLabelText(/^Leave a message/), 'Add milk{Enter}');
  expect(asks(skippy)).toMatchObject([{ conversationId: 'kitchen', text: 'Add milk' }]);
});

test('a device that Skippy does not know is asked for a code, and told if it is wrong', async () => {
  const skippy = away();
  const wrong = { code: 'unauthorized', message: 'That code is wrong.' } as const;
  const pair = vi.fn(refuse(wrong));
  skippy.pairing = { by: 'code', pair };
  render(Shell, { app: new App(skippy.api) });
  skippy.last('/api/notices').refuse(wrong);
  await settle();
  await fill('Code', 'abcde-23456');
  await press('Pair');
  expect(pair).toHaveBeenCalledWith('abcde-23456', 'Computer');
  expect(screen.getByRole('alert')).toHaveTextContent(wrong.message);
});

test('a menu starts a call, and closing the window ends it', async () => {
  const skippy = await show(new FakeSkippy(), 'inbox');
  skippy.choose?.('call');
  await settle();
  expect(screen.getByTestId('talk')).toHaveAttribute('data-state', 'preparing');
  skippy.choose?.('close');
  expect(skippy.last('/api/call').signal.aborted).toBe(true);
});

test('what waits in one tab is not sent once another tab has paired the device', async () => {
  const skippy = away();
  await typeOffline(skippy, 'Private');
  const tries = asks(skippy).length;
  new App(away().api).outbox?.startAfresh();
  await skippy.connect();
  expect(asks(skippy)).toHaveLength(tries);
});

test('an app that cannot find Skippy can be paired again, and its scanner put away', async () => {
  const skippy = away();
  const scan = vi.fn<(signal: AbortSignal) => Promise<string>>(() => new Promise(() => null));
  skippy.pairing = { by: 'link', pair: vi.fn(), scan };
  render(Shell, { app: new App(skippy.api) });
  skippy.last('/api/notices').refuse(OUT_OF_REACH);
  await settle();
  for (const button of ['Pair again', 'Scan the QR code', 'Cancel']) await press(button);
  expect(scan.mock.calls[0]?.[0].aborted).toBe(true);
  expect(screen.getByTestId('pair')).toBeVisible();
});
