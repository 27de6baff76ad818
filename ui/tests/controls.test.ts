import { fireEvent, screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import type { CallEvent, Failure } from '../src/protocol';
import { FakeSkippy, KEYS_TAKEN, newThread, receipt, settle, TIMING } from './fake';
import { choose, fill, goTo, press, show, titles } from './person';

const LISTENING = { type: 'state', state: 'listening' } as const;
const MUTED = { type: 'muted', muted: true } as const;

const talk = () => screen.getByTestId('talk');

async function tell(skippy: FakeSkippy, ...events: CallEvent[]) {
  await settle();
  skippy.last('/api/call').emit(...events);
  await settle();
}

async function controls(skippy: FakeSkippy) {
  await settle();
  return skippy.posted('/api/call-control');
}

async function onACall(...events: CallEvent[]) {
  const skippy = await show();
  await userEvent.click(talk());
  await tell(skippy, LISTENING, ...events);
  return skippy;
}

function withPushToTalk() {
  const skippy = new FakeSkippy();
  skippy.view.settings.pushToTalk = true;
  return show(skippy);
}

test('the screen says muted only once Skippy has, and on every tab', async () => {
  const skippy = await onACall();
  await press('Mute');
  expect(talk()).toHaveAccessibleName(/Listening/);
  await tell(skippy, MUTED);
  expect(talk()).toHaveAccessibleName(/Muted/);

  await goTo('today');
  expect(screen.getByText('Your call is muted.')).toBeVisible();
  await press('Unmute');
  expect(await controls(skippy)).toEqual(['mute', 'unmute']);
});

test('holding the control starts a call, which hears from when it is live', async () => {
  const [skippy, user] = [await withPushToTalk(), userEvent.setup()];
  await user.pointer({ keys: '[MouseLeft>]', target: talk() });
  expect(await controls(skippy)).toEqual([]);
  await tell(skippy, MUTED, LISTENING);
  expect(talk()).toHaveAccessibleName(/let go to send/);
  await user.pointer('[/MouseLeft]');
  expect(await controls(skippy)).toEqual(['press', 'release']);
});

test('the space bar is held to talk, unless it is being typed', async () => {
  const [skippy, user] = [await onACall(), userEvent.setup()];
  await press('Mute');
  await tell(skippy, MUTED);
  await user.keyboard('[Space>3]');
  expect(await controls(skippy)).toEqual(['mute', 'press']);
  await user.keyboard('[/Space]');
  await user.type(screen.getByTestId('composer'), 'a b');
  expect(screen.getByTestId('composer')).toHaveValue('a b');
  expect(await controls(skippy)).toEqual(['mute', 'press', 'release']);
});

test('Enter begins and sends, and leaving the window or the tab lets go', async () => {
  const skippy = await onACall(MUTED);
  await userEvent.keyboard('{Enter}{Enter}{Enter}');
  await fireEvent.blur(window);
  expect(await controls(skippy)).toEqual(['press', 'release', 'press', 'release']);
  await userEvent.keyboard('{Enter}');
  await fireEvent.click(screen.getByTestId('tab-today'));
  expect((await controls(skippy)).slice(4)).toEqual(['press', 'release']);
});

test('a release waits for its press', async () => {
  const { skippy, thread } = newThread();
  let answer = (): void => undefined;
  skippy.routes['POST /api/call-control'] = () => new Promise<void>((done) => (answer = done));
  thread.hold();
  await tell(skippy, LISTENING);
  thread.call.release();
  expect(await controls(skippy)).toEqual(['press']);
  answer();
  expect(await controls(skippy)).toEqual(['press', 'release']);
});

test('the shortcut starts a call, and then mutes and unmutes', async () => {
  const skippy = await show(new FakeSkippy(), 'today');
  for (const event of [LISTENING, MUTED, { ...MUTED, muted: false }]) {
    skippy.shortcut?.onKeys(true);
    skippy.shortcut?.onKeys(false);
    await tell(skippy, event);
  }
  expect(talk()).toHaveAttribute('data-state', 'listening');
  expect(await controls(skippy)).toEqual(['mute', 'unmute']);
});

test('with push to talk the shortcut is held, whichever window has the focus', async () => {
  const skippy = await withPushToTalk();
  skippy.shortcut?.onKeys(true);
  await tell(skippy, MUTED, LISTENING);
  await fireEvent.blur(window);
  expect(await controls(skippy)).toEqual(['press']);
  skippy.shortcut?.onKeys(false);
  expect(await controls(skippy)).toEqual(['press', 'release']);
});

test('the shortcut is changed by pressing keys, says when it is taken, and turns off', async () => {
  const skippy = await show(new FakeSkippy(), 'settings');
  skippy.keysOfOthers = ['Control+KeyT'];
  const field = screen.getByLabelText('Shortcut from any program');
  await userEvent.type(field, 'k{Shift>}k{/Shift}{Control}');
  expect(field).toHaveValue('Control + Shift + Space');

  await userEvent.keyboard('{Control>}t{/Control}');
  expect(await screen.findByText(KEYS_TAKEN.message)).toBeVisible();
  await userEvent.keyboard('{Control>}{Alt>}k{/Alt}{/Control}');
  await settle();
  expect(skippy.shortcut?.keys).toBe('Control+Alt+KeyK');
  expect(screen.queryByText(KEYS_TAKEN.message)).toBeNull();

  await press('Turn off');
  expect(skippy.shortcut?.keys).toBeNull();
});

test('a call that ends for being idle leaves a calm note until the next', async () => {
  await onACall(MUTED, { type: 'ended', error: null });
  expect(screen.getByText(/quiet for a while/)).toBeVisible();
  expect(screen.queryByTestId('failure')).toBeNull();
  await press('Tap to talk');
  expect(screen.queryByText(/quiet for a while/)).toBeNull();
});

test('a device that drops out is told, and does not fail the turn', async () => {
  const error: Failure = { code: 'noLoudspeaker', message: 'The loudspeaker dropped out.' };
  const { skippy, thread } = newThread();
  thread.tap();
  await tell(skippy, { type: 'recorded', turnId: 't', text: 'Hi' }, { type: 'failed', error });
  expect(thread.transcript.exchanges).toMatchObject([{ running: true, failure: null }]);
  expect(thread.problem?.failure).toEqual(error);
});

test('an acknowledgement is timed apart from the answer', async () => {
  const stages = [...TIMING.stages, { name: 'acknowledging', startMs: 0, endMs: 300 } as const];
  await onACall(
    { type: 'recorded', turnId: 't', text: 'Will it rain?' },
    { type: 'speaking', turnId: 't', text: 'No.' },
    { type: 'timed', turnId: 't', timing: { ...TIMING, stages } },
  );
  await press(/Answered in 0.64/);
  expect(screen.getByTestId('waterfall')).toHaveTextContent('asked for a moment after 0.30 s');
});

test('Talk has the name of the persona', async () => {
  const skippy = new FakeSkippy();
  skippy.me.persona = 'work';
  await show(skippy);
  expect(screen.getByPlaceholderText('Or type to Sam')).toBeVisible();
});

test('a word of the household’s own is added, and one that was learned is removed', async () => {
  const skippy = new FakeSkippy();
  const learned = { id: 'w', text: 'Oisín', shared: true, turnId: 't' };
  skippy.routes['GET /api/words'] = () => ({ items: [learned] });
  skippy.routes['POST /api/word-write'] = () => receipt('r', { kind: 'word' });
  await show(skippy, 'settings');
  await choose('Memory');
  expect(titles()).toEqual(['Oisín']);

  await press('Add a word');
  await fill('Spelling', 'Snufflekins');
  await press('Save');
  await press(/Oisín/);
  await press('Remove');
  expect(skippy.posted('/api/word-write')).toEqual([
    { action: 'add', text: 'Snufflekins', shared: true },
    { action: 'remove', id: 'w' },
  ]);
});
