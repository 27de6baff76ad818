<script lang="ts">
  import { MODES } from '../../../names';
  import type { FollowSettings, Mode } from '../../../protocol';
  import type { Preferences } from '../../../state/preferences.svelte';
  import Group from '../../shared/Group.svelte';
  import Switch from '../../shared/Switch.svelte';
  import Option from '../Option.svelte';
  import TimeField from './TimeField.svelte';

  const { preferences, settings }: { preferences: Preferences; settings: FollowSettings } =
    $props();
  const { mode, quietFrom, quietUntil, dailyBudget, digestAt, reflects, drift, chains } =
    $derived(settings);

  const NOTES: Record<Mode, string> = {
    off: 'He does not look for what is owed.',
    preview: 'The Inbox shows what he would say. Nothing is sent.',
    supervised: 'Each nudge waits in the Inbox until you send it.',
    live: 'He sends nudges himself. Try Preview first.',
  };
  const FIRST_DIGEST_AT = '09:00:00';

  function change(part: Partial<FollowSettings>): void {
    void preferences.change({ followThrough: { ...settings, ...part } });
  }
</script>

<Group title="Nudges">
  <p class="hint">
    Skippy notices what is still owed, looks once when it is due, and speaks only if that helps.
  </p>
  <div class="field" role="radiogroup" aria-label="Mode">
    {#each MODES as { value, name } (value)}
      <Option
        group="mode"
        title={name}
        note={NOTES[value]}
        checked={value === mode}
        onchoose={() => change({ mode: value })}
      />
    {/each}
  </div>
</Group>

<Group title="When he may speak">
  <div class="field">
    <div class="pair">
      <TimeField
        label="Quiet from"
        time={quietFrom}
        onchange={(quietFrom: string) => change({ quietFrom })}
      />
      <TimeField
        label="Quiet until"
        time={quietUntil}
        onchange={(quietUntil: string) => change({ quietUntil })}
      />
    </div>
    <p class="hint">
      {quietFrom === quietUntil
        ? 'The two are alike, so there are no quiet hours.'
        : 'On each person’s own clock. Reminders still go off.'}
    </p>
  </div>
  <label class="field">
    <span class="label">Most nudges a day, for each person or group</span>
    <input
      class="input"
      type="number"
      inputmode="numeric"
      min="0"
      max="20"
      required
      value={dailyBudget}
      onchange={({ currentTarget: field }) =>
        field.reportValidity() && change({ dailyBudget: field.valueAsNumber })}
    />
  </label>
  <Switch
    label="Send a daily digest"
    note="What is still open, and who holds it. Only in Supervised and Live."
    bind:on={
      () => digestAt !== null, (on: boolean) => change({ digestAt: on ? FIRST_DIGEST_AT : null })
    }
  />
  {#if digestAt !== null}
    <TimeField
      label="Digest time"
      time={digestAt}
      onchange={(digestAt: string) => change({ digestAt })}
    />
  {/if}
</Group>

<Group title="What else he notices">
  <Switch
    label="Reflection"
    note="Topics, languages, hand-over notes and reviews, in any mode. A paid model charges a little for these."
    bind:on={() => reflects, (reflects: boolean) => change({ reflects })}
  />
  <Switch
    label="Drift"
    note="When a conversation strays from its stated purpose a third time, he asks whether to go back. It needs a mode other than Off."
    bind:on={() => drift, (drift: boolean) => change({ drift })}
  />
  <Switch
    label="Chains"
    note="He follows a thing from needed to listed, bought and arrived, and asks if it stalls. It needs a mode other than Off."
    bind:on={() => chains, (chains: boolean) => change({ chains })}
  />
</Group>
