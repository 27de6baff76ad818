<script lang="ts">
  import type { ModelInfo, Server, SettingsView } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import BrainChoice from './BrainChoice.svelte';
  import ModelChoice from './ModelChoice.svelte';
  import ServerFields from './ServerFields.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { preferences } = $derived(app);
  const { server, builtInModel } = $derived(view.settings);

  const usesServer = $derived(server !== null);
  // Looking at the other kind changes nothing until its button is pressed.
  let onServer = $derived(usesServer);
</script>

{#if view.serverFromEnvironment}
  <p>
    Skippy thinks with the server at <strong>{view.serverFromEnvironment}</strong>, because
    SKIPPY_MODEL_URL is set. To choose here, start Skippy without it.
  </p>
{:else}
  <BrainChoice bind:onServer />
  {#if onServer}
    <ServerFields
      api={app.api}
      {view}
      onsave={(server: Server, key: string | null) => preferences.change({ server }, key)}
    />
  {:else}
    <div class="field">
      <span class="label" aria-hidden="true">Built-in model</span>
      <Loaded remote={app.models} waiting="Looking up the models…">
        {#snippet children(models: ModelInfo[])}
          <ModelChoice
            {models}
            kind="language"
            chosen={builtInModel}
            onchoose={(builtInModel: string) => preferences.change({ builtInModel })}
          />
        {/snippet}
      </Loaded>
    </div>
    {#if server}
      <div class="row">
        <button class="button primary" onclick={() => preferences.change({ server: null })}>
          Use the built-in model
        </button>
        <span class="hint">Until then, Skippy keeps using {server.url}.</span>
      </div>
    {/if}
  {/if}
{/if}
