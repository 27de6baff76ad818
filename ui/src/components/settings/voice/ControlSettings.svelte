<script lang="ts">
  import type { Settings } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { keysOf, nameKeys } from '../../../state/shortcut.svelte';
  import Switch from '../../shared/Switch.svelte';

  const { app, settings }: { app: App; settings: Settings } = $props();
  const { preferences } = $derived(app);

  const id = $props.id();

  function onkeydown(event: KeyboardEvent): void {
    const shortcut = keysOf(event);
    if (shortcut === null) return;
    event.preventDefault();
    void preferences.change({ shortcut });
  }
</script>

<Switch
  label="Push to talk"
  note="A call starts muted. Hold the large button, the space bar or the shortcut to speak."
  bind:on={() => settings.pushToTalk, (pushToTalk) => void preferences.change({ pushToTalk })}
/>

{#if app.api.transport.desktop}
  <div class="field">
    <label class="label" for="{id}-keys">Shortcut from any program</label>
    <div class="row">
      <input
        id="{id}-keys"
        class="input"
        readonly
        value={settings.shortcut === null ? 'Off' : nameKeys(settings.shortcut)}
        aria-describedby="{id}-hint"
        {onkeydown}
      />
      <button
        class="button"
        disabled={settings.shortcut === null}
        onclick={() => preferences.change({ shortcut: null })}
      >
        Turn off
      </button>
    </div>
    {#if app.shortcut.failure}
      <p class="hint refused" role="alert">{app.shortcut.failure.message}</p>
    {/if}
    <p class="hint" id="{id}-hint">
      {settings.pushToTalk ? 'Hold it to speak.' : 'It starts a call, and then mutes and unmutes.'}
      To change it, select the box and press a key with Control or Alt, or a function key.
    </p>
  </div>
{/if}

<style>
  input {
    flex: 1 14rem;
    min-width: 0;
  }

  .refused {
    color: var(--danger);
  }
</style>
