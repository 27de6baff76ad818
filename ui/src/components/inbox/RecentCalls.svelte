<!-- @component What Skippy said unasked, or chose not to say. None of it waits for anybody. -->
<script lang="ts">
  import { details } from '../../format';
  import type { Nudge, Remark } from '../../protocol';
  import type { Clock } from '../../state/clock.svelte';
  import Entries from '../shared/Entries.svelte';
  import CallRating from './CallRating.svelte';

  interface Props {
    clock: Clock;
    calls: Remark<Nudge>[];
    onrate: (id: string, right: boolean) => unknown;
  }

  const { clock, calls, onrate }: Props = $props();
  const heading = $props.id();
</script>

<section class="stack" aria-labelledby={heading} tabindex="-1">
  <h2 id={heading}>Was he right?</h2>
  <Entries entries={calls}>
    {#snippet children({ id, at, title, owed, text, right }: Remark<Nudge>)}
      {const words = $derived(
        text === null ? `He said nothing about: ${owed}` : `He said: ${text}`,
      )}
      <div>
        <p>{words}</p>
        <p class="hint">{details(title, clock.name(clock.at(at)))}</p>
      </div>
      <div role="group" aria-label={words}>
        <CallRating {right} onrate={(right: boolean) => onrate(id, right)} />
      </div>
    {/snippet}
  </Entries>
</section>

<style>
  section {
    gap: 0.5rem;
    padding: 0.5rem 1.3rem;
  }

  h2 {
    color: var(--fg-muted);
    font-size: 1.125rem;
  }
</style>
