<script lang="ts">
  import type { SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Switch from '../../shared/Switch.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();

  const NOTE =
    'The sound of everyone who speaks in a call then leaves this computer for OpenAI, with your household’s names. It needs an OpenAI key, and is paid for under the daily cap. The model above stands in if it fails.';

  function change(hostedHearing: boolean): void {
    void app.preferences.change({ hostedHearing });
  }
</script>

<Switch
  label="Let OpenAI do the hearing"
  note={NOTE}
  bind:on={() => view.settings.hostedHearing, change}
/>
