<script lang="ts">
  import { CEDAR } from '../../../names';
  import type { SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import KeyField from '../KeyField.svelte';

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
  <KeyField
    label="OpenAI key"
    hint="From platform.openai.com"
    stored={view.hasOpenaiKey}
    bind:value={key}
  />
  <div class="row">
    <button class="button small" disabled={!key.trim()}>Save the key</button>
    {#if view.hasOpenaiKey}
      <button class="button small" type="button" onclick={remove}>Remove the key</button>
    {/if}
  </div>
</form>
