<script lang="ts">
  import { details } from '../../../format';
  import type { Fact, Items, SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import AddButton from '../../shared/AddButton.svelte';
  import Group from '../../shared/Group.svelte';
  import ItemRow from '../../shared/ItemRow.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import Retention from './Retention.svelte';
  import Search from './Search.svelte';
  import Transfer from './Transfer.svelte';
  import Words from './Words.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
</script>

<Group title="Search what was said"><Search {app} /></Group>

<Group title="Lasting facts">
  {#snippet actions()}
    <AddButton noun="a fact" onclick={() => (app.opened = { kind: 'fact', item: null })} />
  {/snippet}

  <Loaded remote={app.holdings.facts} waiting="Reading the facts…">
    {#snippet children({ items }: Items<Fact>)}
      {#if items.length === 0}
        <p class="hint">None yet. Add one, or say “remember that Leo wears size 2”.</p>
      {:else}
        <p class="hint">Open one to correct it, or to have it forgotten.</p>
        <ul>
          {#each items.toSorted((a, b) => Date.parse(b.at) - Date.parse(a.at)) as item (item.id)}
            {const source = $derived(item.turnId ? 'From a conversation' : 'Written by hand')}
            <ItemRow
              title={item.text}
              detail={details(item.subject, source, app.clock.dayOf(item.at))}
              onopen={() => (app.opened = { kind: 'fact', item })}
            />
          {/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
</Group>

<Words {app} />

<Retention preferences={app.preferences} {view} />

<Group title="Export and import"><Transfer {app} /></Group>
