<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { COLUMNS } from '../../names';
  import type { Column } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import AddField from '../shared/AddField.svelte';
  import Choices from '../shared/Choices.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import Page from '../shared/Page.svelte';
  import CardView from './CardView.svelte';
  import Goals from './Goals.svelte';
  import HandedOff from './HandedOff.svelte';

  const { app }: { app: App } = $props();

  const EMPTY: Record<Column, string> = {
    todo: 'Nothing is waiting. Add a card, or tell Skippy what needs doing.',
    inProgress: 'Press Start on a card when somebody takes it up.',
    done: 'A card comes here when its assignee says that it is done.',
  };

  const wide = new MediaQuery('min-width: 52rem');
  /** The one column that a narrow screen has room for. */
  let chosen = $state<Column>('todo');

  const columns = $derived(
    COLUMNS.map((column) => {
      const all = app.holdings.board.value?.items ?? [];
      const cards = all.filter((card) => card.column === column.value);
      if (column.value === 'done') cards.reverse();
      return { ...column, cards, count: cards.length };
    }),
  );

  function add(title: string): Promise<unknown> {
    return app.changes.make(() => app.api.writeCard({ action: 'add', title }));
  }
</script>

<Page title="Board" note="The household’s bigger jobs, and who has each in hand." wide>
  {#if app.household.atWork}
    <p class="card">
      Your work persona cannot see the board. To come back to it, change whom you talk to in
      Settings, under People.
    </p>
  {:else}
    <Loaded remote={app.holdings.board} waiting="Reading the board…">
      {#if !wide.current}<Choices label="Column" choices={columns} bind:chosen />{/if}
      <div class="columns">
        {#each columns.filter(({ value }) => wide.current || value === chosen) as column (column.value)}
          <section class="stack" aria-label={column.name} tabindex="-1">
            {#if wide.current}<h2>
                {column.name} <span class="hint">{column.count || ''}</span>
              </h2>{/if}
            {#if column.value === 'todo'}<AddField label="Add a card" onadd={add} />{/if}
            {#if column.count === 0}
              <p class="hint empty">{EMPTY[column.value]}</p>
            {:else}
              <ul class="stack">
                {#each column.cards as item (item.id)}<CardView {app} {item} />{/each}
              </ul>
            {/if}
          </section>
        {/each}
      </div>
    </Loaded>
  {/if}
  <HandedOff {app} />
  {#if !app.household.atWork}<Goals {app} />{/if}
</Page>

<style>
  .columns {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 0.75rem;
  }

  section {
    align-content: start;
    gap: 0.6rem;
    padding: 0.75rem;
    border-radius: var(--radius-large);
    background: var(--bg-sunken);
  }

  h2,
  .empty {
    padding: 0.25rem 0.4rem;
  }

  h2 {
    font-size: 1.0625rem;
  }

  h2 span {
    margin-left: 0.25rem;
    font-family: var(--font-body);
    font-weight: 700;
  }

  ul {
    gap: 0.5rem;
    max-height: 70vh;
    overflow-y: auto;
  }
</style>
