<!-- @component One quiet line on how things stand. It changes with every turn, so it is never announced. -->
<script lang="ts">
  import { count, details, dollars } from '../../format';
  import type { LastWrite, Status } from '../../protocol';
  import type { Remote } from '../../state/task.svelte';

  const { remote }: { remote: Remote<Status> } = $props();
  // Figures that could not be brought up to date would mislead.
  const status = $derived(remote.failure ? null : remote.value);

  const WRITES: Record<LastWrite, string> = {
    landed: 'Saved',
    unconfirmed: 'Not confirmed',
    failed: 'Not saved',
  };

  let open = $state(false);

  function figures(status: Status): string {
    const { persona, turns, spentToday, dailyCap, nudgesToday, nudgeBudget } = status;
    return details(
      persona,
      count(turns, 'turn'),
      spentToday > 0 && `${dollars(spentToday)} of ${dollars(dailyCap)}`,
      nudgeBudget !== null && `${nudgesToday} of ${count(nudgeBudget, 'nudge')}`,
    );
  }

  $effect(() => remote.watch());
</script>

<div class="strip" data-testid="status-strip">
  {#if status}
    {const { lastWrite, troubles } = $derived(status)}
    <p>
      <span class="truncate" title={figures(status)}>{figures(status)}</span>
      {#if lastWrite}
        <span class="write" title="The last change">
          · <span class="visually-hidden">The last change:</span>
          <span class={{ amiss: lastWrite !== 'landed' }}>{WRITES[lastWrite]}</span>
        </span>
      {/if}
      {#if troubles.length > 0}
        <button class="amiss" aria-expanded={open} onclick={() => (open = !open)}>
          {count(troubles.length, 'trouble')}
        </button>
      {/if}
    </p>
    {#if open && troubles.length > 0}
      <ul>
        {#each troubles as trouble, index (index)}<li>{trouble}</li>{/each}
      </ul>
    {/if}
  {/if}
</div>

<style>
  /* It keeps its height while empty, so that nothing moves when it is filled. */
  .strip {
    min-height: 1.75rem;
  }

  p {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 0.25em;
    height: 1.75rem;
    color: var(--fg-muted);
    font-size: 0.75rem;
  }

  .write,
  button {
    flex: none;
  }

  button {
    height: 1.5rem;
    padding-inline: 0.3rem;
    border-radius: var(--radius);
    text-decoration: underline;
  }

  .amiss {
    color: var(--danger);
    font-weight: 700;
  }

  ul {
    display: grid;
    gap: 0.4rem;
    margin-bottom: 0.5rem;
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius);
    background: var(--warm-soft);
    font-size: var(--text-small);
  }
</style>
