<script lang="ts">
  import { count } from '../../../format';
  import type { FollowThrough, SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Group from '../../shared/Group.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import ProgressBar from '../../shared/ProgressBar.svelte';
  import Chains from './Chains.svelte';
  import FollowFields from './FollowFields.svelte';
  import Lessons from './Lessons.svelte';
  import Purposes from './Purposes.svelte';
  import Reviews from './Reviews.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { clock, follow, household, preferences } = $derived(app);
</script>

<fieldset class="stack" disabled={!view.canChange}>
  <FollowFields {preferences} settings={view.settings.followThrough} />
</fieldset>

<Loaded remote={follow.saved} waiting="Reading how it has gone…">
  {#snippet children({ rightCalls, ratedCalls, lessons, reviews, purposes, chains }: FollowThrough)}
    {#if ratedCalls > 0}
      <Group title="Right calls">
        <div class="field">
          <p>
            <strong>{Math.floor((100 * rightCalls) / ratedCalls)}%</strong>
            {rightCalls} of {count(ratedCalls, 'rated call')}
          </p>
          <ProgressBar label="Share of right calls" share={rightCalls / ratedCalls} />
        </div>
      </Group>
    {/if}
    <Lessons {follow} {lessons} owner={household.me?.owner ?? false} />
    {#if reviews.length > 0}<Reviews {clock} {reviews} />{/if}
    {#if purposes.length > 0}<Purposes {purposes} assistant={household.assistant} />{/if}
    {#if chains.length > 0}<Chains {clock} {chains} />{/if}
  {/snippet}
</Loaded>

<style>
  strong {
    margin-right: 0.25rem;
    color: var(--accent);
    font-size: 1.75rem;
    font-weight: 800;
  }
</style>
