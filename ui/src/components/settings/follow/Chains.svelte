<script lang="ts">
  import { CHAIN_LINKS } from '../../../names';
  import type { Chain, Remark } from '../../../protocol';
  import type { Clock } from '../../../state/clock.svelte';
  import Entries from '../../shared/Entries.svelte';
  import Group from '../../shared/Group.svelte';

  const { clock, chains }: { clock: Clock; chains: Remark<Chain>[] } = $props();
</script>

<Group title="Chains">
  <Entries entries={chains}>
    {#snippet children({ thing, link, nextBy }: Remark<Chain>)}
      <p dir="auto"><strong>{thing}</strong></p>
      <ol class="hint" aria-label={thing}>
        {#each CHAIN_LINKS as { value, name } (value)}
          <li aria-current={value === link && 'step'}>{name}</li>
        {/each}
      </ol>
      {#if nextBy}<p class="hint">Next step expected: {clock.name(clock.at(nextBy))}</p>{/if}
    {/snippet}
  </Entries>
</Group>

<style>
  ol {
    display: flex;
    gap: 0.25rem;
  }

  li {
    flex: 1;
    padding-top: 0.2rem;
    border-top: 0.25rem solid var(--accent);
  }

  [aria-current='step'] {
    color: var(--accent);
    font-weight: 800;
  }

  [aria-current='step'] ~ li {
    border-color: var(--line);
  }
</style>
