<script lang="ts">
  import type { Goal, Items } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import AddField from '../shared/AddField.svelte';
  import Group from '../shared/Group.svelte';
  import ItemRow from '../shared/ItemRow.svelte';
  import Loaded from '../shared/Loaded.svelte';

  const { app }: { app: App } = $props();

  function add(text: string): Promise<unknown> {
    return app.changes.make(() => app.api.writeGoal({ action: 'add', text }));
  }
</script>

<Group title="Household goals">
  <Loaded remote={app.holdings.goals} waiting="Reading the goals…">
    {#snippet children({ items }: Items<Goal>)}
      {#if items.length === 0}
        <p class="hint">
          Add something that you are working towards, such as “more time outdoors”. “Why?” on a
          reply then says when it served that goal.
        </p>
      {:else}
        <ul>
          {#each items as item (item.id)}
            <ItemRow title={item.text} onopen={() => (app.opened = { kind: 'goal', item })} />
          {/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
  <AddField label="Add a goal" onadd={add} />
</Group>
