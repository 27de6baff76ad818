import { screen, within } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { conversation, FakeSkippy, message, receipt, REFUSED, settle, TIMING } from './fake';
import { choose, press, show } from './person';

const lines = () =>
  screen
    .getAllByTestId('message')
    .map((it) => [it.dataset.role, within(it).getByTestId('message-text').textContent]);

function newHousehold() {
  const skippy = new FakeSkippy();
  skippy.view.settings.firstRunDone = false;
  return show(skippy);
}

test('from a skipped first run to a spoken reply and its stages', async () => {
  const skippy = await newHousehold();
  await userEvent.click(screen.getByTestId('first-run-skip'));
  await userEvent.click(await screen.findByTestId('talk'));
  skippy
    .last('/api/call')
    .emit(
      { type: 'recorded', turnId: 't', text: 'What is on?' },
      { type: 'state', state: 'speaking' },
      { type: 'speaking', turnId: 't', text: 'Swimming.' },
      { type: 'timed', turnId: 't', timing: TIMING },
    );
  await settle();
  expect(screen.getByTestId('talk')).toHaveAttribute('data-state', 'speaking');
  expect(lines()).toEqual([
    ['user', 'What is on?'],
    ['assistant', 'Swimming.'],
  ]);
  expect(screen.getByTestId('latency')).toHaveAttribute('data-ms', '640');

  await userEvent.click(screen.getByTestId('latency'));
  const bars = screen.getByTestId('waterfall').querySelectorAll<HTMLElement>('.bar');
  expect([...bars].map(({ style }) => [style.left, style.width])).toEqual([
    ['0%', '50%'],
    ['50%', '50%'],
  ]);

  await userEvent.click(screen.getByTestId('end-call'));
  expect(screen.getByTestId('talk')).toHaveAttribute('data-state', 'idle');
  await userEvent.click(screen.getByTestId('tab-settings'));
  expect(await screen.findByTestId('latency-median')).toHaveTextContent('0.64 s');
});

test('the first run saves a name, then a server and its key together', async () => {
  const skippy = await newHousehold();
  skippy.routes['POST /api/server-check'] = () => ['embedder', 'chat'];
  await userEvent.keyboard('Rosa{Enter}');
  await userEvent.click(await screen.findByRole('radio', { name: /model server/ }));
  await press('Ollama');
  await userEvent.type(screen.getByLabelText('Key'), 'secret');
  await press('Check the server');
  await userEvent.selectOptions(screen.getByRole('combobox'), 'chat');
  await press('Use this server');

  const everyday = { provider: 'server', url: 'http://localhost:11434/v1', model: 'chat' };
  expect(skippy.posted('/api/settings')).toMatchObject([
    { settings: { tiers: { everyday } }, serverKeys: { [everyday.url]: 'secret' } },
  ]);
  await press(/free voice/);
  expect(await screen.findByText('Hello, Rosa')).toBeVisible();
});

test('the first run takes an Anthropic key', async () => {
  const skippy = await newHousehold();
  await press('Continue');
  await choose(/Anthropic/);
  expect(screen.getByRole('button', { name: 'Use Claude' })).toBeDisabled();
  await userEvent.type(screen.getByLabelText('Anthropic key'), ' secret {Enter}');
  const tiers = { everyday: { provider: 'anthropic', model: null }, deep: null };
  await settle();
  await press('Skip for now');
  expect(skippy.posted('/api/settings')).toMatchObject([
    { settings: { tiers }, anthropicKey: 'secret' },
    { settings: { firstRunDone: true, tiers } },
  ]);
});

test('Enter sends, and Shift+Enter starts a line', async () => {
  const skippy = await show();
  await userEvent.type(screen.getByTestId('composer'), 'Eggs{Shift>}{Enter}{/Shift}Milk{Enter}');
  expect(skippy.last('/api/chat').route.body).toMatchObject({ text: 'Eggs\nMilk' });
  expect(screen.getByTestId('composer')).toHaveValue('');
});

test('markup in a message stays text', async () => {
  const skippy = new FakeSkippy();
  const markup = '<b>Fish</b> &amp; chips';
  skippy.messages = [message(1, 't', 'user', markup), message(2, 't', 'assistant', markup)];
  await show(skippy);
  expect(lines()).toEqual([
    ['user', markup],
    ['assistant', markup],
  ]);
});

test('a refused key leads to the model settings', async () => {
  const skippy = new FakeSkippy();
  skippy.messages = [message(1, 't', 'user', 'Hello', { failure: REFUSED })];
  await show(skippy);
  expect(screen.getByTestId('failure')).toHaveTextContent(REFUSED.message);
  await press('Model settings');
  expect(screen.getByRole('region', { name: 'Thinking' })).toHaveFocus();
});

test('the list renames, and clears only once that is confirmed', async () => {
  const skippy = new FakeSkippy();
  skippy.conversations = [conversation('dinner')];
  skippy.routes['POST /api/conversation-write'] = () => conversation('dinner');
  await show(skippy);
  await press(/^Actions/);
  await press('Rename');
  await userEvent.keyboard(' tonight{Enter}');
  await press(/^Actions/);
  await press('Clear');
  const renamed = { conversationId: 'dinner', action: 'rename', title: 'About dinner tonight' };
  expect(skippy.posted('/api/conversation-write')).toEqual([renamed]);
  await press('Clear');
  expect(skippy.posted('/api/conversation-write')[1]).toEqual({
    conversationId: 'dinner',
    action: 'clear',
  });
});

test('a conversation is forgotten only once that is confirmed, and leaves the screen', async () => {
  const skippy = new FakeSkippy();
  skippy.conversations = [conversation('dinner')];
  skippy.messages = [message(1, 't', 'user', 'A secret')];
  skippy.routes['POST /api/forget'] = () => {
    skippy.conversations = skippy.messages = [];
    return receipt('r', { kind: 'message', summary: 'Forgot it.', undo: 'impossible' });
  };
  await show(skippy);
  await press(/^Actions/);
  await press('Forget');
  expect(skippy.posted('/api/forget')).toEqual([]);
  await press('Forget');
  expect(skippy.posted('/api/forget')).toEqual([{ what: 'conversation', id: 'dinner' }]);
  expect(document.body).not.toHaveTextContent(/A secret|About dinner|Undo/);
});
