<script lang="ts">
  import { untrack } from 'svelte';
  import type { Api } from '../../../api';
  import type { Server, SettingsView, Thinker } from '../../../protocol';
  import type { Keys } from '../../../state/preferences.svelte';
  import { PRESETS, ServerForm } from '../../../state/server-form.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import KeyField from '../KeyField.svelte';

  interface Props {
    api: Api;
    view: SettingsView;
    saved: Server | null;
    onsave: (thinker: Thinker, keys: Keys) => Promise<boolean>;
  }

  const { api, view, saved, onsave }: Props = $props();

  const form = untrack(() => new ServerForm(api, saved));
  const sameAddress = $derived(saved?.url === form.url.trim());
  const keyStored = $derived(view.serversWithKeys.includes(form.url.trim()));
  const inUse = $derived(sameAddress && (saved?.model ?? '') === form.model.trim() && !form.newKey);

  /** A null key keeps the stored one, and an empty key removes it. */
  function save({ url, model }: Server, key: string | null): Promise<boolean> {
    return onsave(
      { provider: 'server', url, model },
      key === null ? {} : { serverKeys: { [url]: key } },
    );
  }

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (form.server && (await save(form.server, form.newKey))) form.key = '';
  }
</script>

<form class="stack" onsubmit={submit}>
  <div class="row" role="group" aria-label="Presets">
    {#each PRESETS as { name, url } (name)}
      <button
        class="button small"
        type="button"
        aria-pressed={form.url === url}
        onclick={() => form.choosePreset(url)}
      >
        {name}
      </button>
    {/each}
  </div>

  <label class="field">
    <span class="label">Address</span>
    <input
      class="input"
      inputmode="url"
      autocapitalize="off"
      spellcheck="false"
      placeholder="Any OpenAI-compatible server"
      bind:value={form.url}
      oninput={form.forgetCheck}
    />
  </label>

  <KeyField
    label="Key"
    hint="Only if the server needs one"
    stored={keyStored}
    bind:value={form.key}
    oninput={form.forgetCheck}
  />

  <div class="row">
    <button
      class="button small"
      type="button"
      disabled={!form.url.trim() || form.checking.running}
      onclick={form.check}
    >
      {form.checking.running ? 'Checking…' : 'Check the server'}
    </button>
    {#if saved && sameAddress && keyStored}
      <button class="button small quiet" type="button" onclick={() => save(saved, '')}>
        Remove the key
      </button>
    {/if}
    <span class="hint" role="status">
      {#if form.models?.length === 0}
        It answers, but lists no models. Add one to it, or type a name.
      {:else if form.models}
        It answers, with {form.models.length === 1 ? 'one model' : `${form.models.length} models`}.
      {/if}
    </span>
  </div>
  {#if form.checking.failure}<FailureNote failure={form.checking.failure} />{/if}

  <label class="field">
    <span class="label">Model</span>
    {#if form.models?.length}
      <select class="input" bind:value={form.model}>
        <option value="" disabled>Choose a model</option>
        {#each form.models as model (model)}<option>{model}</option>{/each}
      </select>
    {:else}
      <input
        class="input"
        autocapitalize="off"
        spellcheck="false"
        placeholder="Check the server, or type a name"
        bind:value={form.model}
      />
    {/if}
  </label>

  <button class="button primary" disabled={!form.server || inUse}>
    {inUse ? 'Skippy is using this server' : 'Use this server'}
  </button>
</form>
