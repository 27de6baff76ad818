<script lang="ts">
  import { untrack } from 'svelte';
  import { CLAUDE } from '../../../names';
  import type { SettingsView, Thinker, Tier } from '../../../protocol';
  import type { Keys } from '../../../state/preferences.svelte';
  import KeyField from '../KeyField.svelte';

  interface Props {
    view: SettingsView;
    tier: Tier;
    saved: { model: string | null } | null;
    onsave: (thinker: Thinker | null, keys?: Keys) => Promise<boolean>;
  }

  const { view, tier, saved, onsave }: Props = $props();

  let key = $state('');
  let model = $state(untrack(() => saved?.model ?? ''));

  const anthropicKey = $derived(key.trim() || undefined);
  const thinker = $derived({ provider: 'anthropic', model: model.trim() || null } as const);
  const usable = $derived(view.hasAnthropicKey || anthropicKey !== undefined);
  const unchanged = $derived(saved?.model === thinker.model && !anthropicKey);
  const inUse = $derived(usable && unchanged && view.settings.firstRunDone);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await onsave(thinker, { anthropicKey })) key = '';
  }

  /** A tier that is Anthropic's cannot stay so without a key. */
  function removeKey(): Promise<boolean> {
    return onsave(saved ? null : view.settings.tiers[tier], { anthropicKey: '' });
  }
</script>

<form class="stack" {onsubmit}>
  <KeyField
    label="Anthropic key"
    hint="From console.anthropic.com"
    stored={view.hasAnthropicKey}
    bind:value={key}
  />
  {#if view.settings.firstRunDone}
    <label class="field">
      <span class="label">Model</span>
      <input
        class="input"
        autocapitalize="off"
        spellcheck="false"
        placeholder="{CLAUDE[tier]}, unless you name another"
        bind:value={model}
      />
    </label>
    {#if view.hasAnthropicKey}
      <div>
        <button class="button small" type="button" onclick={removeKey}> Remove the key </button>
      </div>
    {/if}
  {/if}
  <button class="button primary" disabled={!usable || inUse}>
    {inUse ? 'Skippy is using Claude' : 'Use Claude'}
  </button>
</form>
