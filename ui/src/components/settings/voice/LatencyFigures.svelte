<script lang="ts">
  import { seconds } from '../../../format';
  import type { Latency } from '../../../protocol';
  import type { Remote } from '../../../state/task.svelte';
  import Loaded from '../../shared/Loaded.svelte';

  const { remote }: { remote: Remote<Latency> } = $props();
</script>

<Loaded {remote} waiting="Adding it up…">
  {#snippet children({ turns, medianMs, p90Ms }: Latency)}
    {#if medianMs === null || p90Ms === null}
      <p class="hint">
        Nothing has been timed yet. Talk to Skippy aloud, and the figures appear here.
      </p>
    {:else}
      <dl>
        <div>
          <dt class="hint">Usually (median)</dt>
          <dd data-testid="latency-median" data-ms={medianMs}>{seconds(medianMs)}</dd>
        </div>
        <div>
          <dt class="hint">9 times in 10 (p90)</dt>
          <dd data-testid="latency-p90" data-ms={p90Ms}>{seconds(p90Ms)}</dd>
        </div>
      </dl>
      <p class="hint">
        From your last word to the first sound of the reply, over your last
        {turns === 1 ? 'spoken turn' : `${turns} spoken turns`}. This is controlled digital playback
        onset: it leaves out the air and the loudspeaker.
      </p>
    {/if}
  {/snippet}
</Loaded>

<style>
  dl {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.5rem;
  }

  div {
    padding: 0.7rem 0.8rem;
    border-radius: var(--radius);
    background: var(--bg);
  }

  dd {
    color: var(--accent);
    font-size: 1.75rem;
    font-weight: 800;
    line-height: 1.2;
  }
</style>
