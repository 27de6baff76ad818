<script lang="ts">
  import type { ModelInfo, SettingsView } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Downloads from '../shared/Downloads.svelte';
  import EndCall from '../shared/EndCall.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import DeviceSettings from './DeviceSettings.svelte';
  import Group from './Group.svelte';
  import LatencyFigures from './LatencyFigures.svelte';
  import ModelChoice from './ModelChoice.svelte';
  import ThinkingSettings from './ThinkingSettings.svelte';
  import VoiceSettings from './VoiceSettings.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { preferences } = $derived(app);
  const { name, hearing } = $derived(view.settings);

  // A section has no fixed place until those above it have loaded.
  const loaded = $derived(
    [app.devices, app.models, app.latency].every(({ value, failure }) => value ?? failure),
  );
  const wanted = $derived(loaded ? app.section : null);
</script>

<div class="page">
  <div class="column stack">
    <header>
      <h1>Settings</h1>
      <p class="hint">Changes are saved as you make them.</p>
    </header>

    <Group title="You">
      <label class="field">
        <span class="label">What Skippy calls you</span>
        <input
          class="input"
          autocomplete="given-name"
          value={name}
          onchange={(event) => preferences.change({ name: event.currentTarget.value.trim() })}
        />
      </label>
    </Group>

    <Group title="How quickly Skippy answers"><LatencyFigures remote={app.latency} /></Group>

    <Group title="Microphone and loudspeaker" wanted={wanted === 'devices'}>
      <DeviceSettings {app} settings={view.settings} />
    </Group>

    <Group title="Voice"><VoiceSettings {app} settings={view.settings} /></Group>

    <Group title="Hearing">
      <Loaded remote={app.models} waiting="Looking up the models…">
        {#snippet children(models: ModelInfo[])}
          <ModelChoice
            {models}
            kind="hearing"
            chosen={hearing}
            onchoose={(hearing: string) => preferences.change({ hearing })}
          />
        {/snippet}
      </Loaded>
    </Group>

    <Group title="Thinking" wanted={wanted === 'model'}>
      <ThinkingSettings {app} {view} />
    </Group>
  </div>
</div>

<div class="notes column">
  {#if preferences.failure}
    <FailureNote failure={preferences.failure} dismiss={() => (preferences.failure = null)} />
  {/if}
  <Downloads downloads={[...app.downloads.values()]} />
  {#if app.thread?.call.active}
    <div class="card call">
      <p class="hint">
        <strong>Your call is still on.</strong> New devices and voices apply to the next one.
      </p>
      <EndCall onclick={app.thread.call.end} />
    </div>
  {/if}
</div>

<style>
  .page {
    position: relative;
    flex: 1;
    padding-block: 1.5rem;
    overflow-y: auto;
  }

  header {
    padding-left: 0.25rem;
  }

  h1 {
    font-size: 1.75rem;
  }

  .notes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
  }

  .notes:has(> :global(*)) {
    padding-block: 0.5rem;
  }

  .call {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 1rem;
    padding: 0.5rem 0.5rem 0.5rem 1rem;
  }
</style>
