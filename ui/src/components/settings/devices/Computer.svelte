<script lang="ts">
  import { onMount } from 'svelte';
  import type { SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import Switch from '../../shared/Switch.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { desktop, atHome } = $derived(app.api.transport);

  const task = new Task();
  let startsAtLogin = $state(false);

  async function ask(wanted?: boolean): Promise<void> {
    if (!desktop) return;
    const before = startsAtLogin;
    startsAtLogin = wanted ?? before;
    await task.run(
      () => desktop.startsAtLogin(wanted),
      (stands) => (startsAtLogin = stands),
    );
    if (task.failure) startsAtLogin = before;
  }

  onMount(() => void ask());
</script>

{#if desktop}
  <Switch
    label="Start at login"
    note={atHome
      ? 'Skippy goes on serving when this window is closed. Quit him from his icon or menu.'
      : undefined}
    bind:on={() => startsAtLogin, (wanted) => void ask(wanted)}
  />
  {#if task.failure}<FailureNote failure={task.failure} />{/if}
{/if}
{#if view.canChange}
  <Switch
    label="Keep Skippy’s computer awake"
    note="Asleep, it answers no phone and fires no reminder. Its screen can still turn off."
    bind:on={
      () => view.settings.keepAwake, (keepAwake) => void app.preferences.change({ keepAwake })
    }
  />
{/if}
