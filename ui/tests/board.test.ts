import { screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import type { Card, Item } from '../src/protocol';
import { FakeSkippy, receipt, refuse } from './fake';
import { fill, press, show } from './person';

const ROSA = { person: 2, name: 'Rosa' };
const WRITE = '/api/card-write';

async function withCard() {
  const skippy = new FakeSkippy();
  const card: Item<Card> = {
    id: 'c',
    title: 'Fence',
    notes: 'Green',
    column: 'inProgress',
    assignee: ROSA,
    due: null,
    comments: [],
  };
  skippy.routes['GET /api/cards'] = () => ({ items: [card], assignees: [ROSA] });
  skippy.routes[`POST ${WRITE}`] = () => receipt('r', { kind: 'card' });
  return { card, skippy: await show(skippy, 'board') };
}

test('a card that is not the person’s to close stays where it is, and says why', async () => {
  const { skippy } = await withCard();
  skippy.routes[`POST ${WRITE}`] = refuse({ code: 'forbidden', message: 'Only Rosa can.' });
  await press('Finish: Fence');
  expect(skippy.posted(WRITE)).toEqual([{ action: 'change', id: 'c', column: 'done' }]);
  expect(screen.getByRole('alert')).toHaveTextContent('Only Rosa can.');
  expect(screen.getByRole('region', { name: 'In progress' })).toHaveTextContent('Fence');
});

test('notes and an assignee can be taken off', async () => {
  const { skippy } = await withCard();
  await press(/^Fence/);
  await fill('Notes', '');
  await userEvent.selectOptions(screen.getByLabelText('Assigned to'), 'Nobody');
  await press('Save');
  expect(skippy.posted(WRITE)).toEqual([
    { action: 'change', id: 'c', notes: 'none', assignee: 'none' },
  ]);
});

test('an open card takes a comment, and shows another’s as it comes', async () => {
  const { skippy, card } = await withCard();
  await press(/^Fence/);
  await userEvent.type(screen.getByLabelText('Add a comment'), 'Which green?{Enter}');
  expect(skippy.posted(WRITE)).toEqual([{ action: 'change', id: 'c', comment: 'Which green?' }]);
  card.comments = [{ author: ROSA, at: '2026-03-01T09:00:00Z', text: 'Sage.' }];
  await skippy.announce({ type: 'itemsChanged', kind: 'card' });
  expect(screen.getByRole('region', { name: 'Comments' })).toHaveTextContent(/Rosa.*Sage\./);
});
