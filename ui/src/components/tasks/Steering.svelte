<!-- @component Corrects or cancels an open task. A correction that is refused keeps its words. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Task as HandOff, TaskWrite } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import { Task } from '../../state/task.svelte';
  import Confirm from '../shared/Confirm.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import { focus } from '../shared/focus';

  const { app, task, labelledby }: { app: App; task: HandOff; labelledby: string } = $props();

  const writing = new Task();
  let correcting = $state(false);
  let words = $state('');
  let opener = $state<HTMLButtonElement>();

  function write(change: TaskWrite, then?: () => void): void {
    if (writing.running) return;
    void writing.run(() => app.changes.make(() => app.api.writeTask(change)), then);
  }

  function close(): void {
    correcting = false;
    words = '';
    writing.failure = null;
    void tick().then(() => opener?.focus());
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    write({ action: 'correct', id: task.id, text: words.trim() }, close);
  }
</script>

<div class="field" role="group" aria-labelledby={labelledby}>
  {#if correcting}
    <form class="field" {onsubmit}>
      <label class="field">
        <span class="label">What should be done differently?</span>
        <input class="input" dir="auto" enterkeyhint="send" bind:value={words} {@attach focus} />
      </label>
      <p class="hint">The worker starts again, with these words added.</p>
      <div class="row">
        <button
          class="button small primary"
          disabled={!words.trim()}
          aria-disabled={writing.running}
        >
          Send correction
        </button>
        <button class="button small quiet" type="button" onclick={close}>Never mind</button>
      </div>
    </form>
  {:else}
    <div class="row">
      <button class="button small" bind:this={opener} onclick={() => (correcting = true)}>
        Correct
      </button>
      <Confirm
        label="Cancel"
        question={task.changes
          ? 'It stops for good. What it has changed stays changed.'
          : 'It stops for good, with no result.'}
        refusal="Keep going"
        onconfirm={() => write({ action: 'cancel', id: task.id })}
      />
    </div>
  {/if}
  {#if writing.failure}<FailureNote failure={writing.failure} />{/if}
</div>

<style>
  [role='group'] {
    gap: 0.5rem;
    margin-top: 0.3rem;
  }
</style>
