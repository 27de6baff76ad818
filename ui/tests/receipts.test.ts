import { screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import type { Serving, Trace } from '../src/protocol';
import { FakeSkippy, message, receipt, refuse, settle, todo } from './fake';
import { press, show } from './person';

const MILK = receipt('r');

function afterAddingMilk() {
  const skippy = new FakeSkippy();
  skippy.todos = [todo('milk', { list: 'shopping' })];
  skippy.messages = [
    message(1, 't', 'user', 'Add milk'),
    message(2, 't', 'assistant', 'Done.', { receipts: [MILK] }),
  ];
  return show(skippy);
}

test('a receipt shows as it happens, once, and outlasts a reply that fails', async () => {
  const skippy = await show();
  await userEvent.type(screen.getByTestId('composer'), 'Add milk{Enter}');
  const chat = skippy.last('/api/chat');
  chat.emit({ type: 'recorded', turnId: 't' }, { type: 'receipt', receipt: MILK });
  await settle();
  expect(screen.getByTestId('chip')).toHaveTextContent(MILK.summary);

  const failure = { code: 'modelCutOff', message: 'It broke off.' } as const;
  skippy.messages = [message(1, 't', 'user', 'Add milk', { receipts: [MILK], failure })];
  chat.emit({ type: 'failed', error: failure });
  chat.end();
  await settle();
  expect(screen.getAllByTestId('chip')).toHaveLength(1);
});

test('a call shows its receipts, and a reminder once though it is said twice', async () => {
  const skippy = await show();
  await userEvent.click(screen.getByTestId('talk'));
  const due = '2026-03-01T09:00:00Z';
  const alert = { id: 'a', itemId: 'i', heading: 'Reminder', text: 'Bins', due, late: false };
  skippy
    .last('/api/call')
    .emit(
      { type: 'recorded', turnId: 't', text: 'Add milk' },
      { type: 'receipt', turnId: 't', receipt: MILK },
      { type: 'alert', alert },
      { type: 'alert', alert },
    );
  await settle();
  expect(screen.getByTestId('chip')).toHaveTextContent(MILK.summary);
  expect(screen.getByTestId('spoken-alert')).toHaveTextContent('Reminder: Bins');
});

test('a chip opens its item, on its list', async () => {
  await afterAddingMilk();
  await press(MILK.summary);
  expect(screen.getByLabelText('Name')).toHaveValue('milk');
  await press('Close');
  expect(screen.getByRole('radio', { name: /Shopping/ })).toBeChecked();
});

test('a chip whose item is gone says so, and goes nowhere', async () => {
  const skippy = await afterAddingMilk();
  skippy.todos = [];
  await press(MILK.summary);
  expect(screen.getByTestId('failure')).toHaveTextContent('was removed');
  expect(screen.getByTestId('composer')).toBeVisible();
});

test('Undo is sent once, and the chip says that it is undone', async () => {
  const skippy = await afterAddingMilk();
  await userEvent.dblClick(screen.getByTestId('chip-undo'));
  expect(skippy.posted('/api/undo')).toEqual([{ receiptId: 'r' }]);
  expect(screen.getByTestId('chip')).toHaveTextContent('Undone');
});

test('an Undo that is refused says why, and the chip stands', async () => {
  const skippy = await afterAddingMilk();
  skippy.routes['POST /api/undo'] = refuse({ code: 'invalid', message: 'It has changed since.' });
  await press('Undo');
  expect(screen.getByTestId('failure')).toHaveTextContent('It has changed since.');
  expect(screen.getByTestId('chip')).not.toHaveTextContent('Undone');
});

test('a chip follows an undo that was made elsewhere', async () => {
  const skippy = await afterAddingMilk();
  skippy.messages[1] = message(2, 't', 'assistant', 'Done.', {
    receipts: [{ ...MILK, undo: 'done' }],
  });
  await skippy.announce({ type: 'itemsChanged', kind: 'todo' });
  expect(screen.getByTestId('chip')).toHaveTextContent('Undone');
});

test('Why? tells of a fall-back, and adds up what the requests cost', async () => {
  const skippy = await afterAddingMilk();
  const served: Serving = {
    tier: 'everyday',
    model: 'small-1',
    inputTokens: 600,
    cachedTokens: 100,
    outputTokens: 20,
    cost: 0.002,
    ms: 400,
    failure: null,
  };
  const refused = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0, failure: 'Busy.' };
  skippy.routes['GET /api/trace'] = (): Trace => ({
    assessment: null,
    tier: 'everyday',
    tierReason: 'fellBack',
    window: [1, 2],
    record: [7],
    facts: [],
    toolsOffered: ['add_todo', 'recall'],
    toolsFired: [{ tool: 'add_todo', failed: false, ms: 3 }],
    servings: [{ ...served, ...refused, tier: 'deep' }, served, served],
    claimsStopped: 0,
    goal: null,
    startMs: 5,
    totalMs: 1500,
  });
  await press('Why?');
  expect(skippy.requests.at(-1)?.path).toBe('/api/trace?turnId=t');
  for (const words of [
    'The deep model could not answer. Busy.',
    'The everyday model, small-1.',
    '2 recent messages and 1 message from further back.',
    '“add todo”, of 2 tools.',
    '1.50 s and $0.0040. 1,200 tokens in (200 cached), 40 out.',
  ]) {
    expect(screen.getByTestId('why')).toHaveTextContent(words);
  }

  expect(screen.getByTestId('why')).not.toHaveTextContent('Topic');
  for (const message of skippy.messages) message.topic = 'groceries';
  await skippy.announce({ type: 'followThroughChanged' });
  expect(screen.getByText('Topic').nextElementSibling).toHaveTextContent('groceries');
});
