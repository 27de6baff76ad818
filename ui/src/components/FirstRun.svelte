<script lang="ts">
  import { size } from '../format';
  import type { Server, SettingsView } from '../protocol';
  import type { App } from '../state/app.svelte';
  import BrainChoice from './settings/BrainChoice.svelte';
  import ServerFields from './settings/ServerFields.svelte';
  import FailureNote from './shared/FailureNote.svelte';
  import Skippy from './shared/Skippy.svelte';
  import { focus } from './shared/focus';

  const { app, view }: { app: App; view: SettingsView } = $props();

  let step = $state<'name' | 'model'>('name');
  let name = $state('');
  let onServer = $state(false);

  const { failure, saving } = $derived(app.preferences);
  const builtIn = $derived(app.models.value?.find(({ id }) => id === view.settings.builtInModel));

  function next(event: SubmitEvent): void {
    event.preventDefault();
    // A server named by the environment leaves nothing to choose.
    if (view.serverFromEnvironment) {
      void finish();
    } else {
      step = 'model';
      void app.models.refresh();
    }
  }

  function finish(
    server: Server | null = view.settings.server,
    key: string | null = null,
  ): Promise<boolean> {
    return app.finishFirstRun({ name: name.trim() || view.settings.name, server }, key);
  }
</script>

<main>
  <div class="page column stack">
    <div class="portrait"><Skippy mood={step === 'name' ? 'idle' : 'thinking'} /></div>

    {#if step === 'name'}
      <header>
        <h1>Hello, I’m Skippy</h1>
        <p>I live on this computer. Talk to me or type, whichever suits you.</p>
      </header>
      <form class="card stack" onsubmit={next}>
        <label class="field">
          <span class="label">What should I call you?</span>
          <input class="input" autocomplete="given-name" bind:value={name} {@attach focus} />
        </label>
        <button class="button primary" disabled={saving}>Continue</button>
      </form>
    {:else}
      <header>
        <h1 tabindex="-1" {@attach focus}>What should I think with?</h1>
        <p>You can change this at any time in Settings.</p>
      </header>
      <div class="card stack">
        <BrainChoice bind:onServer />
        {#if onServer}
          <ServerFields api={app.api} {view} onsave={finish} />
        {:else}
          {#if builtIn && !builtIn.installed}
            <p class="hint">
              {builtIn.name} is a {size(builtIn.downloadBytes)} download, once. Hearing and a voice download
              with it.
            </p>
          {/if}
          <button class="button primary" disabled={saving} onclick={() => finish(null)}>
            Start with the built-in model
          </button>
        {/if}
      </div>
    {/if}

    {#if failure}<FailureNote {failure} />{/if}

    <div class="row">
      {#if step === 'model'}
        <button class="button quiet" onclick={() => (step = 'name')}>Back</button>
      {/if}
      <button
        class="button quiet"
        data-testid="first-run-skip"
        disabled={saving}
        onclick={() => finish()}
      >
        Skip for now
      </button>
    </div>
    {#if step === 'name' && !view.serverFromEnvironment}
      <p class="hint footnote">
        If you skip, I’ll download and use my built-in model. It’s a starter: private, but small and
        often wrong.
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
