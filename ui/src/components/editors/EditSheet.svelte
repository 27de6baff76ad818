<!-- @component An item's form. It stays open, with the person's words, if a save is refused. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { App } from '../../state/app.svelte';
  import type { Write } from '../../state/changes.svelte';
  import { Task } from '../../state/task.svelte';
  import Confirm from '../shared/Confirm.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import Sheet from '../shared/Sheet.svelte';

  interface Props {
    app: App;
    title: string;
    /** Null while nothing has been changed. */
    save: Write | null;
    remove?: { label: string; write: Write; final?: string } | null;
    children: Snippet;
    /** What follows the form. */
    more?: Snippet;
  }

  const { app, title, save, remove, children, more }: Props = $props();

  const saving = new Task();

  function close(): void {
    app.opened = null;
  }

  function run(write: Write): void {
    if (!saving.running) void saving.run(() => app.changes.make(write), close);
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (save) run(save);
    else close();
  }
</script>

<Sheet {title} onclose={close}>
  <form class="stack" {onsubmit}>
    {@render children()}
    {#if saving.failure}<FailureNote failure={saving.failure} />{/if}
    <div class="row">
      <button class="button primary" aria-disabled={saving.running}>Save</button>
      {#if remove?.final}
        <Confirm label={remove.label} question={remove.final} onconfirm={() => run(remove.write)} />
      {:else if remove}
        <button class="button quiet remove" type="button" onclick={() => run(remove.write)}>
          {remove.label}
        </button>
      {/if}
    </div>
  </form>
  {@render more?.()}
</Sheet>

<style>
  .row {
    justify-content: space-between;
  }

  .primary {
    min-width: 7rem;
  }

  .button.remove {
    color: var(--danger);
  }
</style>
