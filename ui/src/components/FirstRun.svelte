<script lang="ts">
  import { size } from '../format';
  import type { SettingsView, Thinker } from '../protocol';
  import type { App } from '../state/app.svelte';
  import type { Keys } from '../state/preferences.svelte';
  import ThinkerChoice from './settings/thinking/ThinkerChoice.svelte';
  import CedarOffer from './settings/voice/CedarOffer.svelte';
  import FailureNote from './shared/FailureNote.svelte';
  import Skippy from './shared/Skippy.svelte';
  import { focus } from './shared/focus';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { household, preferences } = $derived(app);

  let step = $state<'name' | 'model' | 'voice'>('name');
  let name = $state('');

  const failure = $derived(household.saving.failure ?? preferences.failure);
  const saving = $derived(household.saving.running || preferences.saving);
  const starter = $derived(app.models.value?.find(({ id }) => id === view.settings.builtInModel));

  async function saveName(): Promise<boolean> {
    household.saving.cancel();
    const given = name.trim();
    return !given || given === household.me?.name || (await household.change({ name: given }));
  }

  async function next(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!(await saveName())) return;
    // A server named by the environment leaves no model to choose.
    if (view.serverFromEnvironment) {
      step = 'voice';
    } else {
      step = 'model';
      await app.models.refresh();
    }
  }

  function back(): void {
    step = step === 'voice' && !view.serverFromEnvironment ? 'model' : 'name';
  }

  async function skip(): Promise<void> {
    if (await saveName()) await app.finishFirstRun({});
  }

  async function think(everyday: Thinker | null, keys?: Keys): Promise<boolean> {
    const saved = await preferences.change({ tiers: { ...view.settings.tiers, everyday } }, keys);
    if (saved) step = 'voice';
    return saved;
  }
</script>

<main>
  <div class="page column stack">
    <div class="portrait"><Skippy mood={step === 'name' ? 'idle' : 'thinking'} /></div>

    {#if step === 'name'}
      <header>
        <h1>Hello, I’m Skippy</h1>
        <p>
          I live on this computer, and keep your lists, calendar and reminders. Talk to me or type.
        </p>
      </header>
      <form class="card stack" onsubmit={next}>
        <label class="field">
          <span class="label">What should I call you?</span>
          <input class="input" autocomplete="given-name" bind:value={name} {@attach focus} />
        </label>
        <button class="button primary" disabled={saving}>Continue</button>
      </form>
    {:else if step === 'model'}
      <header>
        <h1 tabindex="-1" {@attach focus}>What should I think with?</h1>
        <p>You can change this at any time in Settings.</p>
      </header>
      <div class="card stack">
        <ThinkerChoice {app} {view} tier="everyday" onsave={think}>
          {#snippet builtIn()}
            {#if starter && !starter.installed}
              <p class="hint">
                {starter.name} is a {size(starter.downloadBytes)} download, once. Hearing and a voice
                download with it.
              </p>
            {/if}
            <button
              class="button primary"
              disabled={saving}
              onclick={() => think({ provider: 'builtIn' })}
            >
              Start with the built-in model
            </button>
          {/snippet}
        </ThinkerChoice>
      </div>
    {:else}
      <header>
        <h1 tabindex="-1" {@attach focus}>How should I sound?</h1>
        <p>There are more voices in Settings.</p>
      </header>
      <CedarOffer {app} {view} />
    {/if}

    {#if failure}<FailureNote {failure} />{/if}

    <div class="row">
      {#if step !== 'name'}
        <button class="button quiet" onclick={back}>Back</button>
      {/if}
      <button class="button quiet" data-testid="first-run-skip" disabled={saving} onclick={skip}>
        Skip for now
      </button>
    </div>
    {#if step === 'name' && view.inUse.everyday?.provider === 'builtIn'}
      <p class="hint footnote">
        If you skip, I’ll download and use my built-in model. It’s a starter: private, but small and
        often wrong.
      </p>
    {/if}
    {#if step !== 'voice' && view.hasOpenaiKey && view.settings.voice === null}
      <p class="hint footnote">
        I have an OpenAI key, so if you skip I’ll speak with OpenAI’s paid voice, Cedar.
      </p>
    {/if}
  </div>
</main>

<style>
  main {
    display: grid;
    height: 100%;
    overflow-y: auto;
  }

  .page {
    --column: 32rem;
    margin-block: auto;
    padding-block: 1.5rem;
  }

  .portrait {
    width: 8rem;
    margin-inline: auto;
  }

  header,
  .footnote {
    text-align: center;
    text-wrap: balance;
  }

  h1 {
    margin-bottom: 0.35rem;
    font-size: 1.75rem;
  }

  header p {
    color: var(--fg-muted);
  }

  .row {
    justify-content: center;
  }

  .footnote {
    margin-top: -0.75rem;
  }
</style>
