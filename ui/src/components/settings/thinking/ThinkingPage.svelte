<script lang="ts">
  import type { SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Group from '../../shared/Group.svelte';
  import Switch from '../../shared/Switch.svelte';
  import Spending from './Spending.svelte';
  import TierSettings from './TierSettings.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { preferences } = $derived(app);
  const { assess, place } = $derived(view.settings);
</script>

<fieldset class="stack" disabled={!view.canChange}>
  <Group title="Thinking" wanted={app.section === 'model'}>
    {#if view.serverFromEnvironment}
      <p>
        Every tier thinks with the server at <strong>{view.serverFromEnvironment}</strong>, because
        SKIPPY_MODEL_URL is set. To choose here, start Skippy without it.
      </p>
    {:else}
      <TierSettings {app} {view} />
    {/if}
  </Group>

  <Group title="Choosing a tier">
    <Switch
      label="Read each message first"
      note="A quick reading on this computer sends weighty questions to the deep tier. Without it, the everyday model passes them up itself."
      bind:on={() => assess, (assess: boolean) => preferences.change({ assess })}
    />
  </Group>

  <Group title="Spending" wanted={app.section === 'spending'}><Spending {app} {view} /></Group>

  <Group title="Weather">
    <label class="field">
      <span class="label">Home town</span>
      <input
        class="input"
        placeholder="Such as Leeds"
        value={place}
        onchange={(event) =>
          preferences.change({ place: event.currentTarget.value.trim() || null })}
      />
    </label>
    <p class="hint">
      The weather is off until you give a place. Weather data by Open-Meteo.com, which is sent the
      place when you ask.
    </p>
  </Group>
</fieldset>
