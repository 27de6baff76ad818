<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { toWhen, written } from '../../days';
  import type { Item, Todo, TodoList } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import AddField from '../shared/AddField.svelte';
  import Choices from '../shared/Choices.svelte';
  import Group from '../shared/Group.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import TodoRow from './TodoRow.svelte';

  const { app }: { app: App } = $props();

  const WORDS: Record<TodoList, { add: string; empty: string }> = {
    own: { add: 'Add to my list', empty: 'Your list is clear. Add to it here, or tell Skippy.' },
    family: {
      add: 'Add to the family list',
      empty: 'The family list is clear. Everyone at home sees what you add.',
    },
    shopping: { add: 'Add to the shopping list', empty: 'Nothing to buy. Add what has run out.' },
  };
  const MOST_DONE = 30;

  /** What was ticked here keeps its place, so that nothing jumps from under a finger. */
  const ticked = new SvelteSet<string>();
  let allDone = $state(false);

  const all = $derived(app.holdings.todos.value?.items ?? []);
  const choices = $derived(
    app.household.lists.map((list) => ({
      ...list,
      count: all.filter((it) => it.list === list.value && !it.done && !it.someday).length,
    })),
  );
  const listed = $derived(all.filter(({ list }) => list === app.list));
  const open = $derived(listed.filter(({ id, done }) => !done || ticked.has(id)));
  const soon = $derived(open.filter(({ someday }) => !someday).sort(soonestFirst));
  const someday = $derived(open.filter(({ someday }) => someday));
  const done = $derived(listed.filter(({ id, done }) => done && !ticked.has(id)).reverse());

  function soonestFirst(one: Todo, other: Todo): number {
    const order = ({ due }: Todo): string => written(toWhen(due)) || 'no date';
    return order(one).localeCompare(order(other));
  }

  function add(name: string): Promise<unknown> {
    return app.changes.make(() => app.api.writeTodo({ action: 'add', name, list: app.list }));
  }
</script>

{#snippet rows(todos: Item<Todo>[])}
  <ul>
    {#each todos as item (item.id)}
      <TodoRow {app} {item} ontick={() => ticked.add(item.id)} />
    {/each}
  </ul>
{/snippet}

<Group title="To-dos">
  {#if !app.household.atWork}<Choices label="List" {choices} bind:chosen={app.list} />{/if}
  <AddField label={WORDS[app.list].add} onadd={add} />
  <Loaded remote={app.holdings.todos} waiting="Reading the lists…">
    <div data-testid="todos">
      {#if soon.length > 0}
        {@render rows(soon)}
      {:else}
        <p class="hint">{WORDS[app.list].empty}</p>
      {/if}
      {#if someday.length > 0}
        <details>
          <summary>Someday ({someday.length})</summary>
          {@render rows(someday)}
        </details>
      {/if}
      {#if done.length > 0}
        <details>
          <summary>Done ({done.length})</summary>
          {@render rows(allDone ? done : done.slice(0, MOST_DONE))}
          {#if !allDone && done.length > MOST_DONE}
            <button class="button small" onclick={() => (allDone = true)}>Show them all</button>
          {/if}
        </details>
      {/if}
    </div>
  </Loaded>
</Group>

<style>
  summary {
    padding: 0.6rem 0.25rem;
    border-radius: var(--radius);
    color: var(--fg-muted);
    font-size: var(--text-small);
    font-weight: 700;
    cursor: pointer;
  }
</style>
