import { screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import type { ModelInfo } from '../src/protocol';
import { FakeSkippy } from './fake';
import { fill, press, show } from './person';

function household(hasOpenaiKey: boolean) {
  const skippy = new FakeSkippy();
  Object.assign(skippy.view, { hasOpenaiKey, defaultVoice: hasOpenaiKey ? 'cedar' : 'john' });
  skippy.view.settings.voice = null;
  return skippy;
}

async function firstRun(hasOpenaiKey: boolean) {
  const skippy = household(hasOpenaiKey);
  skippy.view.settings.firstRunDone = false;
  await show(skippy);
  await press('Continue');
  await press('Start with the built-in model');
  return skippy;
}

test('the first run offers Cedar, and its key does not turn hosted hearing on', async () => {
  const skippy = await firstRun(false);
  expect(screen.getByRole('button', { name: 'Use Cedar' })).toBeDisabled();
  await fill('OpenAI key', ' secret ');
  await press('Use Cedar');
  expect(skippy.posted('/api/settings').at(-1)).toMatchObject({
    settings: { firstRunDone: true, voice: null, hostedHearing: false },
    openaiKey: 'secret',
  });
});

test('Cedar can be refused when there is a key already', async () => {
  const skippy = await firstRun(true);
  await press(/free voice/);
  expect(skippy.view.settings).toMatchObject({ firstRunDone: true, voice: 'john' });
});

test('only voices that this machine keeps up with are offered', async () => {
  const skippy = household(true);
  const voice = { kind: 'voice', note: '', downloadBytes: 1, installed: false } as const;
  skippy.routes['GET /api/models'] = (): ModelInfo[] => [
    { ...voice, id: 'john', name: 'John', fits: true },
    { ...voice, id: 'heart', name: 'Heart', fits: false },
  ];
  await show(skippy, 'settings');
  expect(screen.getByRole('radio', { name: /^Cedar/ })).toBeChecked();
  expect(screen.getByRole('radio', { name: /^John/ })).not.toBeChecked();
  expect(screen.queryByRole('radio', { name: /^Heart/ })).toBeNull();
});

test('hosted hearing is asked for, and goes with the key', async () => {
  const skippy = household(true);
  skippy.view.settings.voice = 'cedar';
  await show(skippy, 'settings');
  await userEvent.click(screen.getByRole('switch', { name: /Let OpenAI do the hearing/ }));
  await press('Remove the key');
  expect(skippy.posted('/api/settings')).toMatchObject([
    { settings: { hostedHearing: true } },
    { settings: { hostedHearing: false, voice: null }, openaiKey: '' },
  ]);
});
