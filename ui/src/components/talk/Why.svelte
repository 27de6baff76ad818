<script lang="ts">
  import type { Api } from '../../api';
  import { explain, setbacks } from '../../explain';
  import type { Trace } from '../../protocol';
  import { Remote } from '../../state/task.svelte';
  import Loaded from '../shared/Loaded.svelte';

  const { api, turnId, topic }: { api: Api; turnId: string; topic: string } = $props();

  const remote = new Remote(() => api.trace(turnId));
</script>

<section class="card" aria-label="Why Skippy answered like this" data-testid="why">
  <Loaded {remote} waiting="Looking back at this turn…">
    {#snippet children(trace: Trace)}
      {#each setbacks(trace) as setback (setback)}<p class="setback">{setback}</p>{/each}
      <dl {@attach (list: HTMLElement) => list.parentElement?.scrollIntoView({ block: 'nearest' })}>
        {#each explain(trace, topic) as { label, text } (label)}
          <dt>{label}</dt>
          <dd>{text}</dd>
        {/each}
      </dl>
    {/snippet}
  </Loaded>
</section>

<style>
  section {
    width: min(100%, 34rem);
    padding: 0.85rem 1rem;
    font-size: var(--text-small);
    scroll-margin: 1rem;
  }

  .setback {
    margin-bottom: 0.6rem;
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius);
    background: var(--warm-soft);
  }

  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: 0.4rem 0.9rem;
  }

  dt {
    color: var(--fg-muted);
    font-weight: 700;
  }
</style>
