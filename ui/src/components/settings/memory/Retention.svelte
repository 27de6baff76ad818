<script lang="ts">
  import { count } from '../../../format';
  import type { SettingsView } from '../../../protocol';
  import type { Preferences } from '../../../state/preferences.svelte';
  import Group from '../../shared/Group.svelte';

  const { preferences, view }: { preferences: Preferences; view: SettingsView } = $props();
  const kept = $derived(view.settings.retentionDays);

  const USUAL_DAYS = [30, 90, 365];
  // The settings file may hold any other number.
  const spans = $derived([...new Set([...USUAL_DAYS, kept ?? []].flat())].sort((a, b) => a - b));
</script>

<Group title="How long he keeps it">
  <label class="field">
    <span class="label">Keep everybody’s conversations</span>
    <select
      class="input"
      disabled={!view.canChange}
      bind:value={
        () => kept, (retentionDays: number | null) => void preferences.change({ retentionDays })
      }
    >
      <option value={null}>For good</option>
      {#each spans as days (days)}
        <option value={days}>For {count(days, 'day')}</option>
      {/each}
    </select>
  </label>
  <p class="hint">
    Older ones are erased with their files, after the daily backup. Facts, lists and the calendar
    stay. The owner chooses.
  </p>
</Group>
