<script lang="ts">
  import type { Device, Devices, Settings } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Loaded from '../../shared/Loaded.svelte';

  const { app, settings }: { app: App; settings: Settings } = $props();
</script>

{#snippet picker(kind: 'microphone' | 'loudspeaker', label: string, devices: Device[])}
  {const chosen = $derived(settings[kind])}
  <label class="field">
    <span class="label">{label}</span>
    <select
      class="input"
      value={chosen ?? ''}
      onchange={(event) => app.preferences.change({ [kind]: event.currentTarget.value || null })}
    >
      <option value="">Same as the system</option>
      {#each devices as { id, name }, index (index)}<option value={id}>{name}</option>{/each}
      {#if chosen !== null && !devices.some(({ id }) => id === chosen)}
        <option value={chosen}>Not connected: {chosen}</option>
      {/if}
    </select>
    {#if devices.length === 0}
      <span class="hint">No {kind} was found. Plug one in, then look again.</span>
    {/if}
  </label>
{/snippet}

<Loaded remote={app.devices} waiting="Looking for devices…">
  {#snippet children({ microphones, loudspeakers }: Devices)}
    {@render picker('microphone', 'Microphone', microphones)}
    {@render picker('loudspeaker', 'Loudspeaker', loudspeakers)}
    <div><button class="button small" onclick={app.devices.refresh}>Look again</button></div>
  {/snippet}
</Loaded>
