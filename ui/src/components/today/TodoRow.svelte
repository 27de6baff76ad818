<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { toWhen } from '../../days';
  import type { Item, Todo } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import ItemRow from '../shared/ItemRow.svelte';

  const { app, item, ontick }: { app: App; item: Item<Todo>; ontick: () => void } = $props();

  const due = $derived(item.due === null ? null : toWhen(item.due));
  // A tick shows at once, and is taken back if it is refused.
  let done = $derived(item.done);

  async function tick(wanted: boolean): Promise<void> {
    done = wanted;
    ontick();
    const write = { action: wanted ? 'complete' : 'reopen', id: item.id } as const;
    if (!(await app.changes.attempt(() => app.api.writeTodo(write)))) done = item.done;
  }
</script>

<ItemRow
  title={item.name}
  warning={!done && due !== null && app.clock.isPast(due) && 'Overdue'}
  detail={due ? app.clock.name(due) : ''}
  struck={done}
  onopen={() => (app.opened = { kind: 'todo', item })}
>
  {#snippet before()}
    <label>
      <input type="checkbox" aria-label={item.name} bind:checked={() => done, tick} />
      {#if done}<Check size={15} strokeWidth={3.5} />{/if}
    </label>
  {/snippet}
</ItemRow>

<style>
  label {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--target);
    height: var(--target);
    margin-inline: -0.5rem -0.25rem;
    color: var(--on-accent);
    cursor: pointer;
  }

  label > :global(*) {
    grid-area: 1 / 1;
  }

  input {
    width: 1.4rem;
    height: 1.4rem;
    border: 1.5px solid var(--line-strong);
    border-radius: 50%;
    appearance: none;
    cursor: pointer;
  }

  input:checked {
    border-color: var(--accent);
    background: var(--accent);
  }
</style>
