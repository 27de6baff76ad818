<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { addDays } from '../../days';
  import type { Inbox, Nudge, Remark } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import Page from '../shared/Page.svelte';
  import Skippy from '../shared/Skippy.svelte';
  import AlertCard from './AlertCard.svelte';
  import ApprovalCard from './ApprovalCard.svelte';
  import LessonCard from './LessonCard.svelte';
  import NudgeCard from './NudgeCard.svelte';
  import RecentCalls from './RecentCalls.svelte';
  import StillOpen from './StillOpen.svelte';

  const { app }: { app: App } = $props();
  const { follow, clock } = $derived(app);

  const RECENT_DAYS = 7;

  /** These stay until the person leaves, so that a slip of the finger can be put right. */
  const justRated = new SvelteSet<string>();

  const toRate = $derived(follow.saved.value?.nudges.filter(wantsRating) ?? []);
  const previews = $derived(toRate.filter(({ state }) => state === 'preview'));
  const calls = $derived(toRate.filter(({ state }) => state === 'sent' || state === 'silent'));
  const open = $derived(follow.saved.value?.items.filter(({ status }) => status === 'open') ?? []);

  function wantsRating({ id, at, right }: Remark<Nudge>): boolean {
    const recent = clock.at(at).day > addDays(clock.today, -RECENT_DAYS);
    return recent && (right === null || justRated.has(id));
  }

  function rate(id: string, right: boolean): Promise<void> {
    justRated.add(id);
    return follow.attempt({ action: 'rate', id, right });
  }
</script>

{#snippet nudges(nudges: Remark<Nudge>[])}
  {#each nudges as nudge (nudge.id)}
    <NudgeCard {app} {nudge} onrate={(right: boolean) => rate(nudge.id, right)} />
  {/each}
{/snippet}

<Page title="Inbox" note="What waits for your tap.">
  <Loaded remote={app.holdings.inbox} waiting="Reading the Inbox…">
    {#snippet children({ approvals, alerts, snoozable }: Inbox)}
      {#if app.waiting + previews.length > 0}
        <ul class="stack">
          {#each approvals as approval (approval.id)}<ApprovalCard {app} {approval} />{/each}
          {#each alerts.toReversed() as alert (alert.id)}
            <AlertCard {app} {alert} snoozable={snoozable.includes(alert.id)} />
          {/each}
          {@render nudges(follow.held)}
          {#each follow.lessonsToAnswer as lesson (lesson.id)}<LessonCard {app} {lesson} />{/each}
          {@render nudges(previews)}
        </ul>
      {:else if open.length + calls.length === 0 && !follow.saved.failure}
        <div class="empty">
          <div class="portrait"><Skippy /></div>
          <h2>Nothing is waiting</h2>
          <p class="hint">
            Come back when this tab shows a number. Reminders and tasks’ results wait here, and so
            does anything that Skippy may not do without your say.
          </p>
        </div>
      {/if}
    {/snippet}
  </Loaded>
  {#if follow.saved.failure && !app.holdings.inbox.failure}
    <FailureNote failure={follow.saved.failure} retry={follow.saved.refresh} />
  {/if}
  {#if open.length > 0}<StillOpen {app} items={open} />{/if}
  {#if calls.length > 0}<RecentCalls {clock} {calls} onrate={rate} />{/if}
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
