<script lang="ts">
  import type { ModelInfo, SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Group from '../../shared/Group.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import ModelChoice from '../ModelChoice.svelte';
  import ControlSettings from './ControlSettings.svelte';
  import DeviceSettings from './DeviceSettings.svelte';
  import HostedHearing from './HostedHearing.svelte';
  import LatencyFigures from './LatencyFigures.svelte';
  import OpenaiKey from './OpenaiKey.svelte';
  import VoiceSettings from './VoiceSettings.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { settings } = $derived(view);

  // The devices have no fixed place until what is above them has loaded.
  const placed = $derived((app.latency.value ?? app.latency.failure) !== null);
</script>

<Group title="How quickly Skippy answers"><LatencyFigures remote={app.latency} /></Group>

{#if view.canChange}
  <Group title="Microphone and loudspeaker" wanted={placed && app.section === 'devices'}>
    {#if app.api.transport.atHome}
      <DeviceSettings {app} {settings} />
    {:else}
      <p class="hint">A call here uses the ones that this device has chosen in its own settings.</p>
    {/if}
  </Group>

  <Group title="Controls"><ControlSettings {app} {settings} /></Group>

  <Group title="Voice"><VoiceSettings {app} {view} /></Group>

  <Group title="Cedar and hosted hearing"><OpenaiKey {app} {view} /></Group>

  <Group title="Hearing">
    <Loaded remote={app.models} waiting="Looking up the models…">
      {#snippet children(models: ModelInfo[])}
        <ModelChoice
          {models}
          kind="hearing"
          chosen={settings.hearing}
          onchoose={(hearing: string) => app.preferences.change({ hearing })}
        />
      {/snippet}
    </Loaded>
    <HostedHearing {app} {view} />
  </Group>
{/if}
