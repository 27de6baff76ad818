<script lang="ts">
  import { CLAUDE, TIERS } from '../../../names';
  import type { ModelInfo, SettingsView, Thinker, Tier } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import type { Keys } from '../../../state/preferences.svelte';
  import Choices from '../../shared/Choices.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import ModelChoice from '../ModelChoice.svelte';
  import ThinkerChoice from './ThinkerChoice.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { tiers, builtInModel } = $derived(view.settings);

  const PURPOSES: Record<Tier, string> = {
    everyday: 'For most of what you say.',
    deep: 'For “go deep”, and decisions about health, money or the family.',
    superDeep: 'Only when you say “super deep”.',
  };

  let tier = $state<Tier>('everyday');
  const inUse = $derived(view.inUse[tier]);

  function describe(thinker: Thinker): string {
    switch (thinker.provider) {
      case 'builtIn':
        return 'the built-in model';
      case 'anthropic':
        return `${thinker.model ?? CLAUDE[tier]}, from Anthropic`;
      case 'server':
        return [thinker.model ?? 'a model', thinker.url].filter(Boolean).join(' at ');
    }
  }

  function save(thinker: Thinker | null, keys?: Keys): Promise<boolean> {
    return app.preferences.change({ tiers: { ...tiers, [tier]: thinker } }, keys);
  }
</script>

<Choices label="Tier" choices={TIERS} bind:chosen={tier} />
<p class="hint" role="status">
  {PURPOSES[tier]}
  {#if inUse}It uses <strong>{describe(inUse)}</strong>.{/if}
</p>

{#if view.canChange}
  {#key tier}
    <ThinkerChoice {app} {view} {tier} onsave={save}>
      {#snippet builtIn(chosen: boolean)}
        <div class="field">
          <span class="label" aria-hidden="true">Built-in model</span>
          <Loaded remote={app.models} waiting="Looking up the models…">
            {#snippet children(models: ModelInfo[])}
              <ModelChoice
                {models}
                kind="language"
                chosen={builtInModel}
                onchoose={(builtInModel: string) => app.preferences.change({ builtInModel })}
              />
            {/snippet}
          </Loaded>
        </div>
        {#if !chosen}
          <button class="button primary" onclick={() => save({ provider: 'builtIn' })}>
            Use the built-in model
          </button>
        {/if}
      {/snippet}
    </ThinkerChoice>
  {/key}
{/if}
