<!-- @component The first run's choice of voice. -->
<script lang="ts">
  import { CEDAR_NOTE } from '../../../names';
  import type { SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import KeyField from '../KeyField.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();

  let key = $state('');
  const openaiKey = $derived(key.trim() || undefined);

  function useCedar(event: SubmitEvent): void {
    event.preventDefault();
    void app.finishFirstRun({ voice: null }, { openaiKey });
  }

  /** With no key there is nothing to refuse, so a key that is given later still brings Cedar. */
  function stayLocal(): Promise<boolean> {
    return app.finishFirstRun(
      view.hasOpenaiKey ? { voice: view.settings.voice ?? view.localVoice } : {},
    );
  }
</script>

<form class="card stack" onsubmit={useCedar}>
  <p><strong>Cedar.</strong> {CEDAR_NOTE}</p>
  {#if view.hasOpenaiKey}
    <p class="hint">I already have an OpenAI key, so I’ll use Cedar if you skip this.</p>
  {:else}
    <KeyField label="OpenAI key" hint="From platform.openai.com" bind:value={key} />
  {/if}
  <button class="button primary" disabled={!view.hasOpenaiKey && !openaiKey}>Use Cedar</button>
  <button class="button" type="button" onclick={stayLocal}>
    Use a free voice on this computer
  </button>
</form>
