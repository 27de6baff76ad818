import { screen } from '@testing-library/svelte';
import { expect, test } from 'vitest';
import type { Connection } from '../src/protocol';
import { DISK_FULL, FakeSkippy, refuse } from './fake';
import { choose, fill, pick, press, set, show } from './person';

const HOME: Connection = {
  id: 'h',
  service: { kind: 'mcpHttp', name: 'Home', url: 'http://homeassistant.local:8123/api/mcp' },
  person: null,
  health: { state: 'connected' },
  tools: [{ name: '<i>lights</i>', description: '<b>Turns</b> them on.', class: 'tap' }],
};

async function work(skippy = new FakeSkippy()) {
  await show(skippy, 'settings');
  await choose('Work');
  return skippy;
}

const written = (skippy: FakeSkippy) => skippy.posted('/api/door-write');
const saved = (skippy: FakeSkippy) => skippy.view.settings.workplace;

test('only the owner has the page', async () => {
  const skippy = new FakeSkippy();
  skippy.me.owner = skippy.view.canChange = false;
  await show(skippy, 'settings');
  expect(screen.queryByRole('radio', { name: 'Work' })).toBeNull();
});

test('a folder is the owner’s until it is opened to more, and a refused path stays', async () => {
  const skippy = await work();
  await fill('Add a folder', ' ~/House ');
  await press('Add');
  expect(saved(skippy).folders).toEqual([{ path: '~/House', openTo: 'owner' }]);
  await pick('~/House is open to', 'The household');
  expect(saved(skippy).folders).toEqual([{ path: '~/House', openTo: 'household' }]);
  await press('Remove ~/House');
  expect(saved(skippy).folders).toEqual([]);

  skippy.routes['POST /api/settings'] = refuse(DISK_FULL);
  await fill('Add a folder', '~/Huose');
  await press('Add');
  expect(screen.getByRole('alert')).toHaveTextContent(DISK_FULL.message);
  expect(screen.getByLabelText('Add a folder')).toHaveValue('~/Huose');
  await set('Project folder', '~/stie');
  expect(screen.getByLabelText('Project folder')).toHaveValue('~/stie');
});

test('an outside agent comes with a warning, and goes with its project', async () => {
  const skippy = await work();
  await set('Project folder', '~/site');
  await choose(/^Codex/);
  expect(screen.getByRole('note')).toHaveTextContent(/your own keys.*data folder/);
  await set('Path to the program', '/opt/codex');
  await set('Longest task, in minutes', '45');
  await set('Longest task, in minutes', '481');
  expect(saved(skippy)).toEqual({
    folders: [],
    project: { path: '~/site', openTo: 'owner' },
    agent: 'codex',
    program: '/opt/codex',
    longestMinutes: 45,
  });

  await set('Project folder', '');
  expect(saved(skippy)).toMatchObject({ project: null, agent: 'builtIn', program: null });
});

test('either search engine connects, and then no other is offered', async () => {
  const skippy = await work();
  await press(/^Brave/);
  await fill('Brave Search key', 'k');
  await press('Connect');
  await press(/^SearXNG/);
  await fill('Server address', 'http://localhost:8888');
  const service = { kind: 'searxng', url: 'http://localhost:8888' } as const;
  skippy.doors.connections = [{ ...HOME, service, tools: [] }];
  await press('Connect');
  expect(written(skippy)).toEqual([
    { action: 'connect', service: { kind: 'braveSearch' }, secrets: { key: 'k' } },
    { action: 'connect', service, secrets: {} },
  ]);
  expect(screen.queryByRole('button', { name: /^Brave/ })).toBeNull();
});

test('a program’s command is split into words, and its variables go as secrets', async () => {
  const skippy = await work();
  await press(/^MCP program/);
  await fill('Command', ` npx  notes --in="/My Notes" '' Rosa's `);
  await press('Add a variable');
  await press('Add a variable');
  await press('Remove variable 1');
  await fill('Name', 'NOTES_KEY');
  await fill('Value', 'secret');
  await fill('What to call it', 'Notes');
  await pick('Whose server', 'You');
  await press('Connect');
  const command = ['npx', 'notes', '--in=/My Notes', '', "Rosa's"];
  expect(written(skippy)).toEqual([
    {
      action: 'connect',
      service: { kind: 'mcpProgram', name: 'Notes', command },
      person: 'owner',
      secrets: { NOTES_KEY: 'secret' },
    },
  ]);
});

test('an address needs no token, and a new token changes nothing else', async () => {
  const skippy = await work();
  await press(/^MCP address/);
  await fill('Server address', screen.getByText(/homeassistant.local/).textContent);
  await fill('What to call it', 'Home');
  skippy.doors.connections = [HOME];
  await press('Connect');
  await press('Replace its keys');
  expect(screen.queryByLabelText('Server address')).toBeNull();
  await fill('Token', 't');
  await press('Connect');
  expect(written(skippy)).toEqual([
    { action: 'connect', service: HOME.service, secrets: {} },
    { action: 'connect', id: 'h', service: HOME.service, secrets: { token: 't' } },
  ]);
});

test('a tool’s words stay text, and a class that is refused is taken back', async () => {
  const skippy = new FakeSkippy();
  skippy.doors.connections = [HOME];
  skippy.routes['POST /api/door-write'] = refuse(DISK_FULL);
  await work(skippy);
  expect(screen.getByText('<b>Turns</b> them on.')).toBeVisible();
  await pick('<i>lights</i>', 'Only reads');
  expect(written(skippy)).toEqual([
    { action: 'class', id: 'h', tool: '<i>lights</i>', class: 'reads' },
  ]);
  expect(screen.getByRole('alert')).toHaveTextContent(DISK_FULL.message);
  expect(screen.getByLabelText('<i>lights</i>')).toHaveDisplayValue('Needs a tap');
});

test('a connection is on Work or on Doors, and never on both', async () => {
  const skippy = new FakeSkippy();
  skippy.doors.connections = [HOME, { ...HOME, id: 's', service: { kind: 'slack' }, tools: [] }];
  await work(skippy);
  expect(screen.getByText('Home')).toBeVisible();
  expect(document.body).not.toHaveTextContent('Slack');
  await choose('Doors');
  expect(screen.getByRole('region', { name: 'Connections' })).toHaveTextContent('Slack');
  expect(document.body).not.toHaveTextContent(/homeassistant|MCP|Brave|SearXNG/);
});
