<script lang="ts">
  import { CEDAR } from '../../../names';
  import type { SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();

  let key = $state('');

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await app.preferences.change({}, { openaiKey: key.trim() })) key = '';
  }

  /** What needs the key cannot stay without it. */
  function remove(): Promise<boolean> {
    const voice = view.settings.voice === CEDAR ? null : view.settings.voice;
    return app.preferences.change({ voice, hostedHearing: false }, { openaiKey: '' });
  }
</script>

<form class="stack" {onsubmit}>
  <label class="field">
    <span class="label">OpenAI key</span>
    <input
      class="input"
      type="password"
      autocomplete="off"
      placeholder={view.hasOpenaiKey
        ? 'Skippy has one. Type here to replace it.'
        : 'From platform.openai.com'}
      bind:value={key}
    />
  </label>
  <div class="row">
    <button class="button small" disabled={!key.trim()}>Save the key</button>
    {#if view.hasOpenaiKey}
      <button class="button small" type="button" onclick={remove}>Remove the key</button>
    {/if}
  </div>
</form>
