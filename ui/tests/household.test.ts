import { screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { bytesOf, toText } from '../src/files';
import { conversation, DISK_FULL, FakeSkippy, message, receipt, refuse, todo } from './fake';
import { choose, fill, goTo, pick, press, show, titles } from './person';

async function settings(page: string, skippy = new FakeSkippy()) {
  await show(skippy, 'settings');
  await choose(page);
  return skippy;
}

test('one tier can think elsewhere, and the others stay', async () => {
  const skippy = new FakeSkippy();
  skippy.view.settings.tiers.everyday = { provider: 'builtIn' };
  skippy.view.hasAnthropicKey = true;
  await settings('Thinking', skippy);
  await choose('Deep');
  await choose(/^Claude/);
  expect(skippy.posted('/api/settings')).toEqual([]);
  await press('Use Claude');
  expect(skippy.view.settings.tiers).toEqual({
    everyday: { provider: 'builtIn' },
    deep: { provider: 'anthropic', model: null },
    superDeep: null,
  });
});

test('a cap that is blank or below nothing is not saved', async () => {
  const skippy = await settings('Thinking');
  for (const typed of ['{Tab}', '-1{Tab}', '2.5{Tab}']) {
    await userEvent.clear(screen.getByLabelText(/Daily cap/));
    await userEvent.keyboard(typed);
  }
  expect(skippy.posted('/api/settings')).toMatchObject([{ settings: { dailyCap: 2.5 } }]);
});

test('somebody who is not the owner gets no first run, and cannot change the household’s settings', async () => {
  const skippy = new FakeSkippy();
  skippy.view.canChange = skippy.view.settings.firstRunDone = skippy.me.owner = false;
  await settings('Thinking', skippy);
  expect(screen.getByLabelText(/Daily cap/)).toBeDisabled();
  await choose('People');
  expect(screen.queryByLabelText(/Add a person/)).toBeNull();
});

test('nothing of home stays on the screen of the work persona', async () => {
  const skippy = new FakeSkippy();
  skippy.conversations = [conversation('dinner')];
  skippy.messages = [message(1, 't', 'user', 'A secret')];
  skippy.todos = [todo('bins')];
  await show(skippy, 'today');
  await goTo('settings');
  await choose('People');

  skippy.conversations = skippy.messages = [];
  skippy.routes['GET /api/todo-list'] = refuse(DISK_FULL);
  await choose(/^Sam/);
  await goTo('talk');
  expect(document.body).not.toHaveTextContent(/A secret|About dinner/);
  await goTo('today');
  expect(titles()).toEqual([]);
  await goTo('board');
  expect(screen.getByText(/work persona cannot see the board/)).toBeVisible();
});

test('a persona that is refused does not stay chosen', async () => {
  const skippy = await settings('People');
  skippy.routes['POST /api/me'] = refuse(DISK_FULL);
  await choose(/^Sam/);
  expect(screen.getByRole('radio', { name: /^Skippy/ })).toBeChecked();
  expect(screen.getByRole('alert')).toHaveTextContent(DISK_FULL.message);
});

test('a new token is shown until the page is left', async () => {
  const skippy = await settings('Devices');
  skippy.routes['POST /api/tokens'] = () => ({ id: 'k', token: 'secret' });
  await press('Make a token');
  expect(screen.getByDisplayValue('secret')).toHaveFocus();
  await choose('Memory');
  await choose('Devices');
  expect(screen.queryByDisplayValue('secret')).toBeNull();
});

test('retention shows a span that the file gave, and can be changed or turned off', async () => {
  const skippy = new FakeSkippy();
  skippy.view.settings.retentionDays = 45;
  await settings('Memory', skippy);
  expect(screen.getByDisplayValue('For 45 days')).toBeEnabled();
  await pick('Keep everybody’s conversations', 'For 30 days');
  expect(skippy.view.settings.retentionDays).toBe(30);
  await pick('Keep everybody’s conversations', 'For good');
  expect(skippy.view.settings.retentionDays).toBeNull();
});

test('a fact is corrected by its id, and forgotten only once that is confirmed', async () => {
  const skippy = new FakeSkippy();
  const fact = { id: 'f', subject: 'Shoes', text: 'Size 1', at: '2026-03-01T09:00:00Z' };
  skippy.routes['GET /api/facts'] = () => ({ items: [{ ...fact, turnId: null }] });
  skippy.routes['POST /api/fact-write'] = skippy.routes['POST /api/forget'] = () => receipt('r');
  await settings('Memory', skippy);
  await press(/^Size 1/);
  await fill('Fact', 'Size 2');
  await press('Save');
  expect(skippy.posted('/api/fact-write')).toEqual([{ id: 'f', subject: 'Shoes', text: 'Size 2' }]);

  await press(/^Size 1/);
  await press('Forget');
  expect(skippy.posted('/api/forget')).toEqual([]);
  await press('Forget');
  expect(skippy.posted('/api/forget')).toEqual([{ what: 'fact', id: 'f' }]);
});

test.each([
  ['UTF-8', [0x7b, 0xc3, 0xa9]],
  ['UTF-8 with a mark', [0xef, 0xbb, 0xbf, 0x7b, 0xc3, 0xa9]],
  ['UTF-16', [0xff, 0xfe, 0x7b, 0, 0xe9, 0]],
  ['big-endian UTF-16', [0xfe, 0xff, 0, 0x7b, 0, 0xe9]],
  ['UTF-16 with no mark', [0x7b, 0, 0xe9, 0]],
])('an import in %s is read the same', (_, bytes) => {
  expect(toText(Uint8Array.from(bytes))).toBe('{é');
});

test('an import in another encoding, or past the limit, is refused by name', async () => {
  expect(() => toText(Uint8Array.of(0x7b, 0xe9, 0x7d))).toThrow('UTF-8');
  const large = new File([new Uint8Array(2 ** 20 + 1)], 'all.jsonl');
  await expect(bytesOf(large, 1)).rejects.toThrow('all.jsonl is over 1 MB');
});
