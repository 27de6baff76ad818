import { screen, within } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import type { Receipt, Task } from '../src/protocol';
import { conversation, DISK_FULL, FakeSkippy, message, receipt, refuse, settle } from './fake';
import { fill, goTo, press, show, stopTheClock } from './person';

const RESULT = 'On "the build":\n\nA <b>test</b> broke it.';
const ENDED = { state: 'done', endedAt: '2026-03-05T19:59:00Z', result: RESULT } as const;

function task(id: string, rest: Partial<Task> = {}): Task {
  return {
    id,
    what: `Look into ${id}`,
    changes: false,
    worker: { agent: 'claudeCode', tier: 'everyday' },
    conversationId: 'kitchen',
    state: 'running',
    band: { least: 2, most: 8 },
    askedAt: '2026-03-05T19:58:30Z',
    startedAt: '2026-03-05T19:58:31Z',
    endedAt: null,
    deadline: '2026-03-05T20:28:30Z',
    progress: null,
    corrections: [],
    result: null,
    ...rest,
  };
}

const about = (id: string, rest: Partial<Receipt> = {}) =>
  receipt(id, {
    kind: 'task',
    itemId: 'build',
    summary: 'Handed it off.',
    undo: 'impossible',
    ...rest,
  });

function handedOff() {
  const skippy = new FakeSkippy();
  skippy.conversations = [conversation('kitchen')];
  skippy.tasks = [task('build')];
  skippy.messages = [
    message(1, 't', 'user', 'Why did it break?'),
    message(2, 't', 'assistant', 'On it.', { receipts: [about('r')] }),
  ];
  return skippy;
}

function become(skippy: FakeSkippy, change: Partial<Task>) {
  skippy.tasks = [task('build', change)];
  return skippy.announce({ type: 'itemsChanged', kind: 'task' });
}

const card = () => screen.getByTestId('task');
const words = () => screen.getAllByTestId('message-text').map((it) => it.textContent);

test('a typed look-up shows its latest progress, until the answer ends', async () => {
  const skippy = await show();
  await userEvent.type(screen.getByTestId('composer'), 'The quote?{Enter}');
  const chat = skippy.last('/api/chat');
  chat.emit({ type: 'recorded', turnId: 't' });
  await settle();
  const line = screen.getByTestId('progress');
  expect(line).toHaveRole('status');

  skippy.messages = [message(1, 't', 'user', 'The quote?')];
  chat.emit({ type: 'progress', text: 'Checking House.' }, { type: 'progress', text: 'Reading.' });
  await skippy.connect();
  expect(line).toHaveTextContent(/^Reading.$/);

  chat.emit({ type: 'text', text: 'It is 900.' });
  chat.end();
  await settle();
  expect(line).not.toBeInTheDocument();
  expect(words()).toEqual(['The quote?', 'It is 900.']);
});

test('a call shows a look-up’s progress, and only the latest word of a task', async () => {
  const skippy = await show();
  await userEvent.click(screen.getByTestId('talk'));
  const call = skippy.last('/api/call');
  call.emit(
    { type: 'recorded', turnId: 't', text: 'The quote?' },
    { type: 'progress', turnId: 't', text: 'Checking House.' },
  );
  await settle();
  expect(screen.getByTestId('progress')).toHaveTextContent('Checking House.');

  const alert = { itemId: 'build', heading: 'Still on it', due: '', late: false };
  call.emit(
    { type: 'replied', turnId: 't', text: 'It is 900.' },
    { type: 'alert', alert: { ...alert, id: 'a', text: '2 minutes in' } },
    { type: 'alert', alert: { ...alert, id: 'b', text: '4 minutes in' } },
  );
  await settle();
  expect(screen.queryByTestId('progress')).toBeNull();
  expect(screen.getByTestId('spoken-alert')).toHaveTextContent('4 minutes in');
});

test('a task has one card, which follows it, and its result comes as a message', async () => {
  stopTheClock();
  const skippy = handedOff();
  const passedOn = about('s', { action: 'changed', summary: 'Passed it on.' });
  skippy.messages.push(message(3, 'u', 'user', 'Only CI', { receipts: [passedOn] }));
  await show(skippy);
  expect(card()).toHaveTextContent(
    /Working 1:30 so far Look into build Claude Code on Sonnet.*2 to 8 min/,
  );
  expect(screen.getByTestId('chip')).toHaveTextContent('Passed it on.');

  const askedAt = '2026-03-05T19:50:00Z';
  await become(skippy, {
    askedAt,
    progress: 'reading "ci.yml"',
    corrections: ['Only CI', 'Only CI'],
  });
  expect(card()).toHaveTextContent(/taking longer.*9:28 AM.*reading "ci.yml" Corrected: Only CI/);

  await become(skippy, ENDED);
  skippy.messages.push(message(4, 'back', 'assistant', RESULT));
  await skippy.announce({ type: 'conversationChanged', conversationId: 'kitchen' });
  expect(card()).toHaveTextContent('Done After 0:30');
  expect(within(card()).queryByRole('button')).toBeNull();
  expect(screen.queryByTestId('task-result')).toBeNull();
  expect(words()).toEqual(['Why did it break?', 'On it.', 'Only CI', RESULT]);
  expect(screen.getAllByTestId('ask-why')).toHaveLength(1);
});

test('a task that began with a tap has a card, and one that is no longer listed has a chip', async () => {
  const skippy = handedOff();
  skippy.tasks = [task('tapped'), task('elsewhere', { conversationId: 'slack:1' })];
  skippy.messages.push(message(3, 'back', 'assistant', RESULT));
  await show(skippy);
  expect(words().at(-1)).toBe(RESULT);
  expect(card()).toHaveTextContent('Look into tapped');
  await press('Handed it off.');
  expect(screen.getByRole('alert')).toHaveTextContent('nothing to open');
});

test('a correction outlasts a refusal, and a task is cancelled only once that is confirmed', async () => {
  const skippy = await show(handedOff());
  skippy.routes['POST /api/task-write'] = refuse(DISK_FULL);
  await press('Correct');
  await fill('What should be done differently?', ' Only CI ');
  await become(skippy, { progress: 'reading' });
  await press('Send correction');
  expect(screen.getByRole('alert')).toHaveTextContent(DISK_FULL.message);
  skippy.routes['POST /api/task-write'] = () => about('s');
  await press('Send correction');
  expect(screen.getByRole('button', { name: 'Correct' })).toHaveFocus();

  await press('Cancel');
  await press('Keep going');
  await press('Cancel');
  skippy.tasks = [task('build', { ...ENDED, state: 'cancelled', result: null })];
  await press('Cancel');
  expect(skippy.posted('/api/task-write').slice(1)).toEqual([
    { action: 'correct', id: 'build', text: 'Only CI' },
    { action: 'cancel', id: 'build' },
  ]);
  expect(card()).toHaveTextContent('Cancelled');
});

test('the Board lists tasks with their results, once there are any', async () => {
  const skippy = new FakeSkippy();
  skippy.routes['GET /api/cards'] = () => ({ items: [], people: [] });
  await show(skippy);
  await goTo('board');
  expect(screen.queryByRole('region', { name: 'Handed off' })).toBeNull();

  skippy.tasks = [task('open'), ...['a', 'b', 'c', 'd'].map((id) => task(id, ENDED))];
  await skippy.announce({ type: 'itemsChanged', kind: 'task' });
  const list = within(screen.getByRole('region', { name: 'Handed off' }));
  expect(list.getAllByTestId('task')).toHaveLength(4);
  await press('Show earlier tasks');
  expect(list.getAllByTestId('task-result').map((it) => it.textContent)).toEqual(
    Array(4).fill(RESULT),
  );
});

test('a link opens a task’s record, which stays current', async () => {
  const skippy = handedOff();
  history.replaceState(null, '', '#item=task:build');
  await show(skippy);
  const sheet = within(screen.getByRole('dialog', { name: 'Task' }));
  expect(sheet.getByText('Look into build')).toBeVisible();
  await become(skippy, ENDED);
  expect(sheet.getByTestId('task-result').textContent).toBe(RESULT);
});

test('a call to a service has nothing to press, however it went', async () => {
  const skippy = new FakeSkippy();
  const receipts = (['queued', 'changed', 'unchanged'] as const).map((action) =>
    about(action, { action, kind: 'service', itemId: null }),
  );
  skippy.messages = [message(1, 't', 'assistant', 'Done.', { receipts })];
  await show(skippy);
  const chips = screen.getAllByTestId('chip');
  expect(chips.flatMap((chip) => within(chip).queryAllByRole('button'))).toEqual([]);
  expect(chips.map((chip) => chip.classList.contains('failed'))).toEqual([false, false, true]);
});
