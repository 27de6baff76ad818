<!-- @component What is shown until Skippy has first been reached. -->
<script lang="ts">
  import type { App } from '../state/app.svelte';
  import PairAgain from './pairing/PairAgain.svelte';
  import AddField from './shared/AddField.svelte';
  import FailureNote from './shared/FailureNote.svelte';
  import Skippy from './shared/Skippy.svelte';
  import Unsent from './talk/Unsent.svelte';

  const { app }: { app: App } = $props();
  const failure = $derived(app.preferences.saved.failure ?? app.household.people.failure);
</script>

<main class="column stack">
  <div class="portrait"><Skippy mood="preparing" /></div>
  {#if app.outage}
    <FailureNote failure={app.outage} />
    <p class="hint">This window tries again by itself every few seconds.</p>
    {#if app.outbox}
      {#each app.outbox.waiting as letter (letter.clientTurnId)}<Unsent {letter} />{/each}
      <AddField
        label="Leave a message for when he is back"
        onadd={(text: string) => Promise.resolve(app.writeAhead(text))}
      />
    {/if}
    <PairAgain {app} />
  {:else if failure}
    <FailureNote {failure} retry={app.refresh} />
  {:else}
    <p class="hint" role="status">Waking Skippy. This takes a moment.</p>
  {/if}
</main>

<style>
  main {
    --column: 32rem;
    align-content: center;
    min-height: 100%;
    padding-block: 1rem;
  }

  .portrait {
    width: 8rem;
    margin-inline: auto;
  }

  .hint {
    text-align: center;
  }
</style>
