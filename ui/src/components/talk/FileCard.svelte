<!-- @component A file in the conversation, which the person sent or Skippy handed back. -->
<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import type { Api } from '../../api';
  import { size } from '../../format';
  import type { FileInfo } from '../../protocol';
  import { Task } from '../../state/task.svelte';

  const { api, file }: { api: Api; file: FileInfo } = $props();

  const id = $props.id();
  const opening = new Task();
  let place = $state<string | null>(null);

  function open(): void {
    if (opening.running) return;
    void opening.run(
      () => api.transport.openFile(file.id),
      (saved) => (place = saved),
    );
  }
</script>

<li data-testid="file">
  <span class="icon"><FileText size={20} /></span>
  <p>
    <strong {id} data-testid="file-name" dir="auto">{file.name}</strong>
    <span class={['hint', { refused: opening.failure }]} role="status">
      {opening.failure?.message ?? (place ? `Saved as ${place}` : size(file.size))}
    </span>
  </p>
  <button
    class="button small"
    data-testid="file-open"
    aria-describedby={id}
    aria-disabled={opening.running}
    onclick={open}
  >
    Open
  </button>
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    width: 20rem;
    max-width: 100%;
    padding: 0.5rem 0.6rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  .icon {
    display: grid;
    padding: 0.55rem;
    border-radius: 0.6rem;
    background: var(--warm-soft);
    color: var(--warm);
  }

  p {
    display: grid;
    flex: 1;
    font-size: var(--text-small);
    line-height: 1.3;
  }

  .refused {
    color: var(--danger);
  }
</style>
