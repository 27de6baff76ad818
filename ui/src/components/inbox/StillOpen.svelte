<!-- @component The digest: what is open, by holder, with the soonest first. -->
<script lang="ts">
  import type { OpenItem } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Entries from '../shared/Entries.svelte';
  import Group from '../shared/Group.svelte';

  const { app, items }: { app: App; items: OpenItem[] } = $props();

  const soonest = $derived(items.toSorted((a, b) => Date.parse(a.due) - Date.parse(b.due)));
  const holders = $derived(new Set(soonest.map(({ holder }) => holder)));
</script>

<Group title="Still open">
  {#each holders as holder (holder)}
    <div class="field">
      <h3 class="label">{holder === null ? app.household.assistant : holder || 'No name yet'}</h3>
      <Entries entries={soonest.filter((item) => item.holder === holder)}>
        {#snippet children({ id, owed, due }: OpenItem)}
          <div class="item">
            <div>
              <p dir="auto">{owed}</p>
              <p class="hint">{app.clock.name(app.clock.at(due))}</p>
            </div>
            <button
              class="button small"
              aria-label="Done: {owed}"
              onclick={() => app.follow.attempt({ action: 'handle', id })}
            >
              Done
            </button>
          </div>
        {/snippet}
      </Entries>
    </div>
  {/each}
</Group>

<style>
  h3 {
    color: var(--accent);
    font-weight: 800;
  }

  .item {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.75rem;
  }
</style>
