<script lang="ts">
  import { details } from '../../../format';
  import { MISTAKES, nameOf } from '../../../names';
  import type { Remark, Review } from '../../../protocol';
  import type { Clock } from '../../../state/clock.svelte';
  import Entries from '../../shared/Entries.svelte';
  import Group from '../../shared/Group.svelte';

  const { clock, reviews }: { clock: Clock; reviews: Remark<Review>[] } = $props();

  const AT_ONCE = 5;
  let shown = $state(AT_ONCE);
</script>

<Group title="Reviews">
  <Entries entries={reviews.slice(0, shown)}>
    {#snippet children({ title, at, handOver, rating, theirRating, mistakes }: Remark<Review>)}
      <div>
        <p dir="auto"><strong>{title}</strong></p>
        <p class="hint">
          {details(
            clock.dayOf(at),
            rating !== null && `Auditor: ${rating} of 5`,
            theirRating !== null && `You: ${theirRating} of 5`,
          )}
        </p>
      </div>
      {#if handOver}<p><span class="label">For next time:</span> {handOver}</p>{/if}
      {#each mistakes as { kind, what }, index (index)}
        <p class="mistake"><span class="label">{nameOf(MISTAKES, kind)}:</span> {what}</p>
      {/each}
    {/snippet}
  </Entries>
  {#if reviews.length > shown}
    <button class="button small" onclick={() => (shown += AT_ONCE)}>Show earlier reviews</button>
  {/if}
</Group>

<style>
  .mistake {
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius);
    background: var(--warm-soft);
    font-size: var(--text-small);
  }

  button {
    justify-self: start;
  }
</style>
