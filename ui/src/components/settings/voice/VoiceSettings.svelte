<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { CEDAR, CEDAR_NOTE } from '../../../names';
  import type { ModelInfo, SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import ModelChoice from '../ModelChoice.svelte';
  import Option from '../Option.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { settings } = $derived(view);
  const chosen = $derived(settings.voice ?? view.defaultVoice);

  const sample = new Task();
  // Follows the slider while it is dragged, and is saved when it is let go.
  let speed = $derived(settings.speed);
  const speedLabel = $derived(`${Number(speed.toFixed(2))}×`);

  function playSample(): Promise<void> {
    return sample.run(() => app.preferences.settled.then(() => app.api.voiceSample()));
  }
</script>

<Loaded remote={app.models} waiting="Looking up the voices…">
  {#snippet children(models: ModelInfo[])}
    <ModelChoice
      models={models.filter(({ id, fits }) => fits || id === chosen)}
      kind="voice"
      {chosen}
      onchoose={(voice: string) => app.preferences.change({ voice })}
    >
      <Option
        group="voice"
        title="Cedar"
        note={CEDAR_NOTE}
        tag={view.hasOpenaiKey ? 'Hosted' : 'Needs an OpenAI key'}
        checked={chosen === CEDAR}
        onchoose={() => app.preferences.change({ voice: CEDAR })}
      />
    </ModelChoice>
  {/snippet}
</Loaded>

<label class="field">
  <span class="label">Speed <span class="hint" aria-hidden="true">{speedLabel}</span></span>
  <input
    type="range"
    min="0.5"
    max="2"
    step="0.05"
    aria-valuetext={speedLabel}
    bind:value={speed}
    onchange={() => app.preferences.change({ speed })}
  />
</label>

<!-- The sample is played where Skippy lives. -->
{#if app.api.transport.atHome}
  <div>
    <button class="button small" disabled={sample.running} onclick={playSample}>
      <Play size={14} fill="currentColor" />
      {sample.running ? 'Playing…' : 'Hear a sample'}
    </button>
  </div>
{/if}
{#if sample.failure}<FailureNote failure={sample.failure} retry={playSample} />{/if}
