<!-- @component Where one tier thinks. Looking at another kind changes nothing until its button is pressed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { SettingsView, Thinker, Tier } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import type { Keys } from '../../../state/preferences.svelte';
  import Option from '../Option.svelte';
  import AnthropicFields from './AnthropicFields.svelte';
  import ServerFields from './ServerFields.svelte';

  interface Props {
    app: App;
    view: SettingsView;
    tier: Tier;
    /** Null follows the tier below. Says whether it was saved. */
    onsave: (thinker: Thinker | null, keys?: Keys) => Promise<boolean>;
    /** Is told whether the built-in model is the tier's already. */
    builtIn: Snippet<[boolean]>;
  }

  const { app, view, tier, onsave, builtIn }: Props = $props();

  const KINDS = [
    {
      kind: 'follow',
      title: 'The same place as the tier below',
      note: 'With Anthropic, each tier still gets its own model.',
    },
    {
      kind: 'builtIn',
      title: 'The built-in model',
      note: 'A starter. Free and private, but small: it manages simple asks, and often gets things wrong.',
    },
    {
      kind: 'anthropic',
      title: 'Claude, with an Anthropic key',
      note: 'Paid for by use, under a daily cap. Your words, and what Skippy recalls for them, are sent to Anthropic.',
    },
    {
      kind: 'server',
      title: 'A model server',
      note: 'Any OpenAI-compatible one, at home or hosted. Your words, and what Skippy recalls for them, are sent to it.',
    },
  ] as const;

  const lowest = $derived(tier === 'everyday');
  const saved = $derived(view.settings.tiers[tier] ?? (lowest ? view.inUse.everyday : null));
  const savedKind = $derived(saved?.provider ?? 'follow');
  let shown = $derived(savedKind);
</script>

<div class="field" role="radiogroup" aria-label="Where Skippy thinks">
  {#each KINDS.filter(({ kind }) => kind !== 'follow' || !lowest) as { kind, title, note } (kind)}
    <Option
      group="thinker"
      {title}
      {note}
      checked={kind === shown}
      onchoose={() => (shown = kind)}
    />
  {/each}
</div>

{#if shown === 'builtIn'}
  {@render builtIn(savedKind === 'builtIn')}
{:else if shown === 'anthropic'}
  <AnthropicFields {view} {tier} saved={saved?.provider === 'anthropic' ? saved : null} {onsave} />
{:else if shown === 'server'}
  <ServerFields api={app.api} {view} saved={saved?.provider === 'server' ? saved : null} {onsave} />
{:else if saved}
  <button class="button primary" onclick={() => onsave(null)}>Follow the tier below</button>
{/if}
