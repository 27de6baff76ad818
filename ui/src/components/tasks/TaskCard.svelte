<!-- @component Work that was handed off, and how it stands. -->
<script lang="ts">
  import { countdown, details } from '../../format';
  import type { Task, TaskState } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import { ticker } from '../../state/clock.svelte';
  import { bandName, isOpen, workerName } from '../../tasks';
  import Steering from './Steering.svelte';

  interface Props {
    app: App;
    task: Task;
    /** Not in a conversation, where the result is a message of its own. */
    withResult?: boolean;
  }

  const { app, task, withResult = false }: Props = $props();
  const { what, changes, worker, state, band, askedAt, endedAt, progress, corrections, result } =
    $derived(task);

  const STATES: Record<TaskState, string> = {
    waiting: 'Waiting for a worker',
    running: 'Working',
    done: 'Done',
    failed: 'Failed',
    cancelled: 'Cancelled',
  };

  const id = $props.id();
  const now = ticker(1000);
  const open = $derived(isOpen(task));
  const elapsedMs = $derived((endedAt ? Date.parse(endedAt) : now()) - Date.parse(askedAt));
  const overdue = $derived(open && elapsedMs > band.most * 60_000);
</script>

<section class="field" tabindex="-1" data-testid="task" data-state={state}>
  <div class="row">
    <p class="state" role="status">{STATES[state]}</p>
    <p class="hint time" data-testid="task-time">
      {open
        ? `${countdown(elapsedMs)} so far`
        : details(
            `After ${countdown(elapsedMs)}`,
            app.clock.name(app.clock.at(endedAt ?? askedAt)),
          )}
    </p>
  </div>
  <p {id} class="what" dir="auto">{what}</p>
  <p class="hint">
    {details(workerName(worker), changes ? 'May change files' : 'Only reads')}<br />
    Expected {bandName(band)}{overdue
      ? `, but taking longer. Deadline: ${app.clock.name(app.clock.at(task.deadline))}`
      : ''}
  </p>
  {#if open && progress}
    <p class="progress" data-testid="task-progress" dir="auto">{progress}</p>
  {/if}
  {#if corrections.length > 0}
    <ul class="hint" aria-label="Corrections">
      {#each corrections as correction, index (index)}
        <li><strong>Corrected:</strong> <span dir="auto">{correction}</span></li>
      {/each}
    </ul>
  {/if}
  {#if withResult && result}<p class="result" data-testid="task-result" dir="auto">{result}</p>{/if}
  {#if open}<Steering {app} {task} labelledby={id} />{/if}
</section>

<style>
  section {
    align-content: start;
    padding: 0.75rem 0.9rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  .row {
    justify-content: space-between;
  }

  .state {
    padding: 0.1rem 0.6rem;
    border-radius: var(--radius-round);
    background: var(--bg-sunken);
    font-size: var(--text-small);
    font-weight: 700;
  }

  [data-state='running'] .state {
    background: var(--warm-soft);
  }

  [data-state='done'] .state {
    background: var(--accent-soft);
    color: var(--accent);
  }

  [data-state='failed'] .state {
    background: var(--danger-soft);
    color: var(--danger);
  }

  .time {
    font-variant-numeric: tabular-nums;
  }

  .what {
    font-weight: 700;
  }

  .progress {
    padding-left: 0.6rem;
    border-left: 2px solid var(--warm);
    font-size: var(--text-small);
  }

  .progress::first-letter {
    text-transform: uppercase;
  }

  .result {
    margin-top: 0.3rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
    white-space: pre-wrap;
  }
</style>
