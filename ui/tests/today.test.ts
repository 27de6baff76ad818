import { screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { beforeEach, expect, test } from 'vitest';
import type { Item, Reminder, Todo } from '../src/protocol';
import { DISK_FULL, FakeSkippy, receipt, refuse, settle, todo } from './fake';
import { choose, fill, press, show, stopTheClock, tick, titles } from './person';

const WRITE = '/api/todo-store-write';

beforeEach(stopTheClock);

function withTodos(...todos: Item<Todo>[]) {
  const skippy = new FakeSkippy();
  skippy.todos = todos;
  skippy.routes[`POST ${WRITE}`] = () => receipt('r');
  return show(skippy, 'today');
}

test('to-dos come soonest first, and are overdue by the person’s clock', async () => {
  await withTodos(
    todo('undated'),
    todo('later', { due: '2026-03-06T15:30:00+13:00' }),
    todo('late', { due: '2026-03-05' }),
    todo('eggs', { list: 'shopping' }),
  );
  expect(screen.getAllByTestId('item').map((it) => it.textContent.trim())).toEqual([
    expect.stringMatching(/^late\s+Overdue · Yesterday$/),
    expect.stringMatching(/^later\s+Today, 3:30\sPM$/),
    'undated',
  ]);
});

test('a to-do goes on the list that is shown, and the keyboard can undo it', async () => {
  const skippy = await withTodos();
  await choose('Shopping');
  await userEvent.type(screen.getByLabelText('Add to the shopping list'), ' milk {Enter}');
  expect(skippy.posted(WRITE)).toEqual([{ action: 'add', name: 'milk', list: 'shopping' }]);
  expect(screen.getByTestId('outcome')).toHaveTextContent('Added milk.');

  await userEvent.keyboard('eggs{Meta>}z{/Meta}');
  expect(skippy.posted('/api/undo')).toEqual([]);
  await fill('Add to the shopping list', '');
  await userEvent.keyboard('{Meta>}z{/Meta}');
  expect(skippy.posted('/api/undo')).toEqual([{ receiptId: 'r' }]);
});

test('what is refused keeps its words, and loses its tick', async () => {
  const skippy = await withTodos(todo('bins'));
  skippy.routes[`POST ${WRITE}`] = refuse(DISK_FULL);
  await userEvent.type(screen.getByLabelText('Add to my list'), 'milk{Enter}');
  expect(screen.getByLabelText('Add to my list')).toHaveValue('milk');
  await tick('bins');
  expect(screen.getByRole('checkbox', { name: 'bins' })).not.toBeChecked();
});

test('a tick that is undone is taken off again', async () => {
  const skippy = await withTodos(todo('bins'));
  skippy.todos = [todo('bins', { done: true })];
  await tick('bins');
  expect(skippy.posted(WRITE)).toEqual([{ action: 'complete', id: 'bins' }]);
  expect(screen.getByRole('checkbox', { name: 'bins' })).toBeChecked();
  skippy.todos = [todo('bins')];
  await press('Undo');
  expect(screen.getByRole('checkbox', { name: 'bins' })).not.toBeChecked();
});

test('an edit is one write, of only what was changed', async () => {
  const skippy = await withTodos(todo('bins', { due: '2026-03-06T15:30:00+13:00' }));
  await press(/^bins/);
  await press('Save');
  await press(/^bins/);
  await fill('Due: time', '16:00');
  await press('Save');
  await press(/^bins/);
  await fill('Name', 'recycling');
  await choose('Someday');
  await press('Save');
  expect(skippy.posted(WRITE)).toEqual([
    { action: 'change', id: 'bins', due: '2026-03-06T16:00' },
    { action: 'change', id: 'bins', name: 'recycling', due: 'someday' },
  ]);
  expect(screen.queryByRole('dialog')).toBeNull();
});

test('the focus stays among the to-dos when its row is deleted', async () => {
  const skippy = await withTodos(todo('bins'));
  await press('bins');
  await press('Delete');
  expect(screen.getByRole('button', { name: 'bins' })).toHaveFocus();
  skippy.todos = [];
  await skippy.announce({ type: 'itemsChanged', kind: 'todo' });
  expect(screen.getByRole('region', { name: 'To-dos' })).toHaveFocus();
});

test('a change elsewhere shows at once, and leaves an open editor as it is', async () => {
  const skippy = await withTodos(todo('bins'));
  await press('bins');
  await fill('Name', 'half typed');
  skippy.todos = [todo('bins'), todo('<b>stamps</b>')];
  await skippy.announce({ type: 'itemsChanged', kind: 'todo' });
  expect(titles()).toEqual(['bins', '<b>stamps</b>']);
  expect(screen.getByLabelText('Name')).toHaveValue('half typed');
});

test('a timer counts down, and a reminder is set on the person’s clock', async () => {
  const skippy = new FakeSkippy();
  const pasta: Item<Reminder> = {
    id: 'p',
    text: 'Pasta',
    at: '2026-03-05T20:04:05Z',
    first: '2026-03-06T09:04:05',
    repeat: 'once',
    timerSeconds: 600,
    rangAt: null,
  };
  skippy.routes['GET /api/reminders'] = () => ({ items: [pasta] });
  skippy.routes['POST /api/reminder-write'] = () => receipt('r', { kind: 'reminder' });
  await show(skippy, 'today');
  expect(screen.getByRole('timer')).toHaveTextContent('4:05');

  await press('Add a reminder');
  await userEvent.selectOptions(screen.getByLabelText('Repeats'), 'Every week');
  await userEvent.type(screen.getByLabelText('What to say'), 'Bins{Enter}');
  await settle();
  expect(skippy.posted('/api/reminder-write')).toEqual([
    { action: 'add', text: 'Bins', at: '2026-03-06T10:00', repeat: 'weekly' },
  ]);
});
