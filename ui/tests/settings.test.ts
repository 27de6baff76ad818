import { expect, test } from 'vitest';
import { PRESETS, ServerForm } from '../src/state/server-form.svelte';
import { DISK_FULL, FakeSkippy, refuse, startApp } from './fake';

const [OLLAMA, , , OPENAI] = PRESETS;

function formFor(models: string[], model: string | null = null) {
  const skippy = new FakeSkippy();
  skippy.routes['POST /api/server-check'] = () => models;
  return new ServerForm(skippy.api, { url: OPENAI.url, model });
}

test('two quick changes are both saved', async () => {
  const skippy = new FakeSkippy();
  const { preferences } = await startApp(skippy);
  await Promise.all([preferences.change({ place: 'Leeds' }), preferences.change({ speed: 1.5 })]);
  expect(skippy.view.settings).toMatchObject({ place: 'Leeds', speed: 1.5 });
});

test('a change shows at once, and is taken back if it is refused', async () => {
  const skippy = new FakeSkippy();
  skippy.routes['POST /api/settings'] = refuse(DISK_FULL);
  const { preferences } = await startApp(skippy);
  const saved = preferences.change({ voice: 'cori' });
  expect(preferences.view?.settings.voice).toBe('cori');
  expect(await saved).toBe(false);
  expect([preferences.view?.settings.voice, preferences.failure]).toEqual(['john', DISK_FULL]);
});

test.each([
  ['takes the only model', ['small'], null, 'small'],
  ['leaves several to the person', ['embedder', 'chat'], null, ''],
  ['keeps a model that is still offered', ['embedder', 'chat'], 'chat', 'chat'],
  ['drops a model that is gone', ['embedder', 'chat'], 'retired', ''],
  ['keeps a typed name when none are listed', [], 'private', 'private'],
])('a check %s', async (_, models, before, after) => {
  const form = formFor(models, before);
  await form.check();
  expect(form.model).toBe(after);
});

test('a key does not follow the person to another preset, nor does a late check', async () => {
  const form = formFor(['hosted']);
  form.key = 'secret';
  const checking = form.check();
  form.choosePreset(OLLAMA.url);
  await checking;
  expect([form.newKey, form.models, form.server]).toEqual([null, null, null]);
});
