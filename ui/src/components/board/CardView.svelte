<script lang="ts">
  import { toWhen } from '../../days';
  import { count, details } from '../../format';
  import type { Card, Column, Item } from '../../protocol';
  import type { App } from '../../state/app.svelte';

  const { app, item }: { app: App; item: Item<Card> } = $props();
  const { id, title, notes, column, assignee, comments } = $derived(item);

  const NEXT: Record<Column, { verb: string; column: Column }> = {
    todo: { verb: 'Start', column: 'inProgress' },
    inProgress: { verb: 'Finish', column: 'done' },
    done: { verb: 'Reopen', column: 'todo' },
  };

  const next = $derived(NEXT[column]);
  const due = $derived(item.due === null ? null : toWhen(item.due));
  const overdue = $derived(column !== 'done' && due !== null && app.clock.isPast(due));
  const detail = $derived(
    details(due && app.clock.name(due), comments.length > 0 && count(comments.length, 'comment')),
  );

  function move(): void {
    const write = { action: 'change', id, column: next.column } as const;
    void app.changes.attempt(() => app.api.writeCard(write));
  }
</script>

<li>
  <button class="open" onclick={() => (app.opened = { kind: 'card', item })}>
    <span class="title" dir="auto">{title}</span>
    {#if notes}<span class="hint truncate" dir="auto">{notes}</span>{/if}
    {#if detail}
      <span class="hint">
        {#if overdue}<strong>Overdue</strong> ·{/if}
        {detail}
      </span>
    {/if}
  </button>
  <div class="foot">
    <span class={['hint truncate', { assignee }]}>{assignee?.name ?? 'Nobody yet'}</span>
    <button class="button small" aria-label="{next.verb}: {title}" onclick={move}>
      {next.verb}
    </button>
  </div>
</li>

<style>
  li {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  .open {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    width: 100%;
    padding: 0.7rem 0.8rem 0.3rem;
    border-radius: var(--radius);
    outline-offset: -2px;
    text-align: start;
  }

  .title {
    font-weight: 700;
  }

  .open:hover .title {
    color: var(--accent);
  }

  strong {
    color: var(--danger);
  }

  .foot {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    padding: 0 0.5rem 0.5rem 0.8rem;
  }

  .assignee {
    padding: 0.1rem 0.6rem;
    border-radius: var(--radius-round);
    background: var(--warm-soft);
    color: var(--fg);
    font-weight: 700;
  }
</style>
