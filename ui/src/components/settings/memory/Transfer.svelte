<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { bytesOf, save, toText } from '../../../files';
  import { count } from '../../../format';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import FilePicker from '../../shared/FilePicker.svelte';

  const { app }: { app: App } = $props();

  const LARGEST_MB = 100;

  const exporting = new Task();
  const importing = new Task();
  const failure = $derived(exporting.failure ?? importing.failure);
  let outcome = $state('');

  function run(task: Task, work: () => Promise<string>): Promise<void> {
    outcome = '';
    exporting.failure = importing.failure = null;
    return task.run(work, (said) => (outcome = said));
  }

  async function exportAll(): Promise<string> {
    const name = `skippy-${app.clock.today}.jsonl`;
    save(name, (await app.api.exportMemory()).lines);
    return `Look for ${name} in your downloads.`;
  }

  async function importFrom(file: File): Promise<string> {
    const lines = toText(await bytesOf(file, LARGEST_MB));
    const tally = await app.api.importMemory({ lines });
    await app.refresh();
    return [
      `Imported ${count(tally.messages, 'message')} and ${count(tally.items, 'item')}.`,
      tally.skipped > 0
        ? `Skipped ${tally.skipped.toLocaleString('en')} that Skippy had already.`
        : '',
      tally.unindexed > 0 ? 'Search by meaning catches up while he is idle.' : '',
    ].join(' ');
  }
</script>

<p class="hint">
  One JSON Lines file holds your conversations, facts and own items, and nobody else’s. An import
  adds to what is here.
  {#if app.api.transport.phone}Export from the Hub, or from Skippy’s own computer.{/if}
</p>
<div class="row">
  {#if !app.api.transport.phone}<button
      class="button small"
      data-testid="export"
      disabled={exporting.running}
      onclick={() => run(exporting, exportAll)}
    >
      <Download size={16} />
      {exporting.running ? 'Exporting…' : 'Export'}
    </button>{/if}
  <FilePicker
    label="Import"
    busy={importing.running}
    onpick={(file: File) => run(importing, () => importFrom(file))}
  />
  <p class="hint" role="status" data-testid="transfer">{outcome}</p>
</div>
{#if failure}<FailureNote {failure} />{/if}
