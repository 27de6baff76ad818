import { screen, within } from '@testing-library/svelte';
import { expect, test } from 'vitest';
import type { Connection, Contact } from '../src/protocol';
import {
  conversation,
  DISK_FULL,
  FakeSkippy,
  message,
  receipt,
  refuse,
  settle,
  todo,
} from './fake';
import { choose, fill, pick, press, show, tick } from './person';

const MAILBOX: Connection = {
  id: 'm',
  service: { kind: 'mail', address: 'rosa@example.com', imap: 'imaps://example.com:993' },
  person: 'Rosa',
  health: { state: 'failing', message: 'The password was refused.' },
  tools: [],
};

function household() {
  const skippy = new FakeSkippy();
  skippy.others = [{ ...skippy.me, name: 'Rosa', owner: false }];
  return skippy;
}

async function doors(skippy = household()) {
  await show(skippy, 'settings');
  await choose('Doors');
  return skippy;
}

const written = (skippy: FakeSkippy) => skippy.posted('/api/door-write');

test('Slack’s tokens outlast a refusal, go only as secrets, and are then gone', async () => {
  const skippy = await doors();
  await press(/^Slack/);
  const manifest = screen.getByLabelText<HTMLTextAreaElement>('App manifest').value;
  expect(JSON.parse(manifest)).toMatchObject({ settings: { socket_mode_enabled: true } });
  await fill('App-level token', ' xapp-1 ');
  expect(screen.getByRole('button', { name: 'Connect' })).toBeDisabled();
  await fill('Bot token', 'xoxb-2');

  skippy.routes['POST /api/door-write'] = refuse(DISK_FULL);
  await press('Connect');
  expect(screen.getByRole('alert')).toHaveTextContent(DISK_FULL.message);
  skippy.routes['POST /api/door-write'] = () => skippy.doors;
  await press('Connect');
  expect(written(skippy)[1]).toEqual({
    action: 'connect',
    service: { kind: 'slack' },
    secrets: { appToken: 'xapp-1', botToken: 'xoxb-2' },
  });

  await press(/^Slack/);
  expect(screen.getByLabelText('Bot token')).toHaveValue('');
});

test('a linked device needs its risk accepted, and shows its code when that comes', async () => {
  const skippy = await doors();
  await press(/^WhatsApp linked/);
  await press('Connect');
  expect(written(skippy)).toEqual([]);
  await tick('I accept that the number may be banned');
  await press('Connect');
  const service = { kind: 'whatsappLinked', riskAccepted: true } as const;
  expect(written(skippy)).toEqual([{ action: 'connect', service, secrets: {} }]);

  skippy.doors.connections = [
    { id: 'w', service, person: null, health: { state: 'scan', qr: [[true]] }, tools: [] },
  ];
  await skippy.announce({ type: 'doorsChanged' });
  expect(screen.getByRole('img', { name: /QR code/ })).toBeVisible();
  await press(/^WhatsApp linked/);
  expect(screen.getByRole('checkbox', { name: /banned/ })).not.toBeChecked();
});

test('an owner with no name can have a calendar, and a blank field is left out', async () => {
  const skippy = await doors();
  await press(/^CalDAV/);
  await press('iCloud');
  await fill('Login', 'me@icloud.com ');
  await fill('App password', 'abcd');
  await fill('Calendar’s name', 'Home');
  await fill('Calendar’s name', '');
  await pick('Whose calendar', 'You');
  await press('Connect');
  expect(written(skippy)).toEqual([
    {
      action: 'connect',
      service: { kind: 'caldav', url: 'https://caldav.icloud.com', login: 'me@icloud.com' },
      person: 'owner',
      secrets: { password: 'abcd' },
    },
  ]);
});

test('a failing mailbox gets a new key and keeps the rest, is tested, and goes once confirmed', async () => {
  const skippy = household();
  skippy.doors.connections = [MAILBOX];
  skippy.routes['POST /api/door-test'] = () => 'Signed in.';
  await doors(skippy);
  expect(screen.getByText('The password was refused.')).toBeVisible();
  await press('Replace its keys');
  await fill('App password', 'new');
  await press('Connect');
  const { id, service, person } = MAILBOX;
  expect(written(skippy)).toEqual([
    { action: 'connect', id, service, person, secrets: { password: 'new' } },
  ]);

  await press('Test');
  expect(screen.getByText('Signed in.')).toBeVisible();
  await press('Disconnect');
  expect(written(skippy)).toHaveLength(1);
  await press('Disconnect');
  expect(written(skippy)[1]).toEqual({ action: 'disconnect', id });
});

test('a stranger is vouched for only once somebody is chosen and that is confirmed', async () => {
  const skippy = household();
  skippy.doors.strangers = [{ door: 'slack', address: 'U1', name: 'Ro' }];
  await doors(skippy);
  await press('This is…');
  await press('Vouch for them');
  await pick('Who it is', 'Rosa');
  expect(written(skippy)).toEqual([]);
  await press('Vouch for them');
  expect(written(skippy)).toEqual([
    { action: 'vouch', door: 'slack', address: 'U1', person: 'Rosa' },
  ]);
});

test('a group does not pass for client-facing when that was not saved', async () => {
  const skippy = household();
  skippy.doors.groups = [{ door: 'slack', id: 'C1', name: '#acme', company: 'family' }];
  skippy.routes['POST /api/door-write'] = refuse(DISK_FULL);
  await doors(skippy);
  await choose('Client-facing');
  expect(written(skippy)).toEqual([
    { action: 'mark', door: 'slack', id: 'C1', company: 'clients' },
  ]);
  expect(screen.getByRole('radio', { name: 'Family' })).toBeChecked();
});

test('somebody who is not the owner chooses only where they are reached', async () => {
  const skippy = new FakeSkippy();
  Object.assign(skippy.me, { name: 'Rosa', owner: false });
  skippy.view.canChange = false;
  const slack: Contact = { door: 'slack', address: 'U1', person: 'Rosa', preferred: true };
  skippy.doors.contacts = [
    { ...slack, door: 'mail', address: 'r@example.com', preferred: false },
    slack,
  ];
  await doors(skippy);
  expect(screen.getAllByRole('region')).toEqual([
    screen.getByRole('region', { name: 'Reaching you' }),
  ]);
  await choose(/^Mail/);
  skippy.routes['POST /api/door-write'] = refuse(DISK_FULL);
  await choose(/^None/);
  expect(written(skippy)).toEqual([
    { action: 'prefer', door: 'mail', address: 'r@example.com', preferred: true },
    { action: 'prefer', door: 'slack', address: 'U1', preferred: false },
  ]);
  expect(screen.getByRole('radio', { name: /^Slack/ })).toBeChecked();
});

test('a link opens its item at the start and later, and one that makes no sense opens nothing', async () => {
  const skippy = new FakeSkippy();
  skippy.todos = [todo('milk'), todo('a:b+c d')];
  history.replaceState(null, '', '#item=todo:milk');
  await show(skippy);
  expect(screen.getByLabelText('Name')).toHaveValue('milk');
  expect(location.hash).toBe('');
  await press('Close');

  const follow = async (item: string) => {
    location.hash = `item=${item}`;
    await expect.poll(() => location.hash).toBe('');
    await settle();
  };
  await follow('constructor:%');
  expect(screen.queryByRole('alert')).toBeNull();
  await follow('todo:gone');
  expect(screen.getByRole('alert')).toHaveTextContent('nothing to open');
  await follow('todo:a:b+c%20d');
  expect(screen.getByLabelText('Name')).toHaveValue('a:b+c d');
});

test('a conversation says where it was written, and a sent message has nothing to press', async () => {
  const skippy = new FakeSkippy();
  skippy.conversations = [{ ...conversation('whatsapp:1'), title: 'Dinner' }];
  const sent = receipt('r', {
    action: 'sent',
    kind: 'message',
    summary: 'Told Rosa.',
    undo: 'impossible',
  });
  skippy.messages = [message(1, 't', 'assistant', 'Done.', { receipts: [sent] })];
  await show(skippy);
  expect(screen.getByRole('button', { name: /^Dinner/ })).toHaveTextContent('WhatsApp');
  expect(screen.getByTestId('chip')).toHaveTextContent('Told Rosa.');
  expect(within(screen.getByTestId('chip')).queryByRole('button')).toBeNull();
});
