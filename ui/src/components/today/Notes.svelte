<script lang="ts">
  import type { Items, Note } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import AddButton from '../shared/AddButton.svelte';
  import Group from '../shared/Group.svelte';
  import ItemRow from '../shared/ItemRow.svelte';
  import Loaded from '../shared/Loaded.svelte';

  const { app }: { app: App } = $props();
</script>

<Group title="Notes">
  {#snippet actions()}
    <AddButton noun="a note" onclick={() => (app.opened = { kind: 'note', item: null })} />
  {/snippet}

  <Loaded remote={app.holdings.notes} waiting="Reading the notes…">
    {#snippet children({ items }: Items<Note>)}
      {#if items.length === 0}
        <p class="hint">No notes yet. Add one, or ask Skippy to write something down.</p>
      {:else}
        <ul>
          {#each items.toReversed() as item (item.id)}
            <ItemRow
              title={item.text}
              detail={item.shared ? 'Shared with the household' : ''}
              onopen={() => (app.opened = { kind: 'note', item })}
            />
          {/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
</Group>
