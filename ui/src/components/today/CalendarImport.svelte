<script lang="ts">
  import { bytesOf, toBase64 } from '../../files';
  import type { App } from '../../state/app.svelte';
  import { Task } from '../../state/task.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import FilePicker from '../shared/FilePicker.svelte';
  import Sheet from '../shared/Sheet.svelte';
  import Switch from '../shared/Switch.svelte';

  const { app, onclose }: { app: App; onclose: () => void } = $props();

  const LARGEST_MB = 20;

  const importing = new Task();
  let family = $derived(app.household.shared);

  async function send(file: File): Promise<void> {
    const base64 = toBase64(await bytesOf(file, LARGEST_MB));
    await app.changes.make(() => app.api.importCalendar({ base64, family }));
  }
</script>

<Sheet title="Import a calendar" {onclose}>
  <p>Export an .ics file from Apple Calendar, Google Calendar or Outlook, and choose it here.</p>
  <Switch
    label="Into the family calendar"
    note="Otherwise only you see its events."
    bind:on={family}
  />
  <div>
    <FilePicker
      label="Choose a file"
      accept=".ics,text/calendar"
      busy={importing.running}
      onpick={(file: File) => importing.run(() => send(file), onclose)}
    />
  </div>
  {#if importing.failure}<FailureNote failure={importing.failure} />{/if}
</Sheet>
