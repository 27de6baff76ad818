<!-- @component A message that has not reached Skippy. -->
<script lang="ts">
  import type { Waiting } from '../../state/outbox.svelte';
  import Bubble from './Bubble.svelte';

  const { letter, onedit }: { letter: Waiting; onedit?: () => void } = $props();
</script>

<Bubble role="user" text={letter.text} tentative>
  <div class="row hint" data-testid="unsent" role="status">
    {#if letter.refusal}
      Not sent. {letter.refusal.message}
      {#if onedit}<button class="button small" onclick={onedit}>Edit</button>{/if}
    {:else}
      Waiting to be sent
    {/if}
  </div>
</Bubble>

<style>
  div {
    justify-content: end;
    padding: 0.2rem 0.5rem 0;
  }
</style>
