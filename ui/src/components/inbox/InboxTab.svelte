<script lang="ts">
  import type { Inbox } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import Page from '../shared/Page.svelte';
  import Skippy from '../shared/Skippy.svelte';
  import AlertCard from './AlertCard.svelte';
  import ApprovalCard from './ApprovalCard.svelte';

  const { app }: { app: App } = $props();
</script>

<Page title="Inbox" note="What waits for your tap.">
  <Loaded remote={app.holdings.inbox} waiting="Reading the Inbox…">
    {#snippet children({ approvals, alerts }: Inbox)}
      {#if approvals.length + alerts.length === 0}
        <div class="empty">
          <div class="portrait"><Skippy /></div>
          <h2>Nothing is waiting</h2>
          <p class="hint">
            Come back when this tab shows a number. Reminders and tasks’ results wait here, and so
            does anything that Skippy may not do without your say.
          </p>
        </div>
      {:else}
        <ul class="stack">
          {#each approvals as approval (approval.id)}<ApprovalCard {app} {approval} />{/each}
          {#each alerts.toReversed() as alert (alert.id)}<AlertCard {app} {alert} />{/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .empty {
    display: grid;
    justify-items: center;
    gap: 0.5rem;
    max-width: 24rem;
    margin: 12vh auto 0;
    text-align: center;
  }

  .portrait {
    width: 6rem;
  }
</style>
