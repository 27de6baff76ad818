<script lang="ts">
  import { details } from '../../../format';
  import type { Items, Word } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import AddButton from '../../shared/AddButton.svelte';
  import Group from '../../shared/Group.svelte';
  import ItemRow from '../../shared/ItemRow.svelte';
  import Loaded from '../../shared/Loaded.svelte';

  const { app }: { app: App } = $props();
</script>

<Group title="Your own words" wanted={app.section === 'words'}>
  {#snippet actions()}
    <AddButton noun="a word" onclick={() => (app.opened = { kind: 'word', item: null })} />
  {/snippet}

  <p class="hint">
    Skippy listens out for everybody’s name, and for these. Add a pet, a place or a made-up word
    that he gets wrong, or correct him when he does.
  </p>
  <Loaded remote={app.holdings.words} waiting="Reading the words…">
    {#snippet children({ items }: Items<Word>)}
      {#if items.length > 0}
        <ul>
          {#each items as item (item.id)}
            <ItemRow
              title={item.text}
              detail={details(!item.shared && 'Only you', item.turnId && 'From a correction')}
              onopen={() => (app.opened = { kind: 'word', item })}
            />
          {/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
</Group>
