import { screen } from '@testing-library/svelte';
import { expect, test } from 'vitest';
import { DISK_FULL, FakeSkippy, receipt, refuse } from './fake';
import { goTo, press, show } from './person';

const AT = '2026-03-01T09:00:00Z';
const ALERT = { id: 'a', itemId: 'i', heading: 'Reminder', text: 'Bins', due: AT, late: false };
const APPROVAL = { id: 'p', summary: 'Forget it.', tool: 'forget', arguments: {}, askedAt: AT };

test('the tab counts what waits, from any other tab, until it is answered', async () => {
  const skippy = await show();
  skippy.inbox.alerts = [ALERT];
  await skippy.announce({ type: 'inboxChanged' });
  skippy.inbox.approvals = [APPROVAL];
  await skippy.announce({ type: 'itemsChanged', kind: 'approval' });
  expect(screen.getByTestId('tab-inbox')).toHaveAccessibleName('Inbox, 2 waiting');

  skippy.routes['POST /api/inbox-write'] = () => {
    skippy.inbox.approvals = [];
    return receipt('r', { kind: 'fact', undo: 'impossible' });
  };
  await goTo('inbox');
  await press('Approve');
  expect(skippy.posted('/api/inbox-write')).toEqual([{ action: 'approve', id: 'p' }]);
  expect(screen.getByTestId('tab-inbox')).toHaveAccessibleName('Inbox, 1 waiting');
});

test('a reminder is put away only once its next one is set', async () => {
  const skippy = new FakeSkippy();
  skippy.inbox.alerts = [ALERT];
  skippy.inbox.snoozable = [ALERT.id];
  skippy.routes['POST /api/inbox-write'] = () => null;
  skippy.routes['POST /api/reminder-write'] = refuse(DISK_FULL);
  await show(skippy, 'inbox');
  await press(/^Again/);
  expect(screen.getByRole('alert')).toHaveTextContent(DISK_FULL.message);
  expect(skippy.posted('/api/inbox-write')).toEqual([]);

  skippy.routes['POST /api/reminder-write'] = () => receipt('r', { kind: 'reminder' });
  await press(/^Again/);
  expect(skippy.posted('/api/inbox-write')).toEqual([{ action: 'dismiss', id: 'a' }]);
});

test('a task’s result and the watchdog’s word can only be put away', async () => {
  const skippy = new FakeSkippy();
  const text = 'On "the build":\n\nA <b>test</b> broke it.';
  skippy.inbox.alerts = [
    { ...ALERT, id: 'b', itemId: 'task', heading: 'A task is finished', text },
    { ...ALERT, id: 'c', itemId: 'watchdog', heading: 'Reminders keep failing' },
    { ...ALERT, heading: "Time's up (late, it was due 9 AM)", text: 'Eggs' },
  ];
  skippy.inbox.snoozable = [ALERT.id];
  await show(skippy, 'inbox');
  expect(screen.getByText(/broke it/).textContent).toBe(text);
  expect(screen.getAllByRole('button', { name: 'Got it' })).toHaveLength(3);
  expect(screen.getByRole('group', { name: 'Eggs' })).toContainElement(
    screen.getByRole('button', { name: /^Again/ }),
  );
});
