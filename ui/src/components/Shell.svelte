<script lang="ts">
  import { onMount } from 'svelte';
  import type { App } from '../state/app.svelte';
  import FirstRun from './FirstRun.svelte';
  import Tabs from './Tabs.svelte';
  import SettingsTab from './settings/SettingsTab.svelte';
  import FailureNote from './shared/FailureNote.svelte';
  import Skippy from './shared/Skippy.svelte';
  import TalkTab from './talk/TalkTab.svelte';

  const { app }: { app: App } = $props();
  const { view, saved } = $derived(app.preferences);

  onMount(() => app.start());
</script>

{#if !view || !app.thread}
  <main class="waking column">
    <div class="portrait"><Skippy mood="preparing" /></div>
    {#if app.outage}
      <FailureNote failure={app.outage} />
      <p class="hint">This window tries again by itself every few seconds.</p>
    {:else if saved.failure}
      <FailureNote failure={saved.failure} retry={app.refresh} />
    {:else}
      <p class="hint" role="status">Waking Skippy. This takes a moment.</p>
    {/if}
  </main>
{:else if !saved.value?.settings.firstRunDone}
  <FirstRun {app} {view} />
{:else}
  <div class="shell">
    <Tabs current={app.tab} onshow={(tab: App['tab']) => app.show(tab)} />
    <main>
      {#if app.outage}
        <p class="outage" role="alert"><strong>Reconnecting…</strong> {app.outage.message}</p>
      {/if}
      {#if app.tab === 'talk'}
        <TalkTab {app} thread={app.thread} name={view.settings.name} />
      {:else}
        <SettingsTab {app} {view} />
      {/if}
    </main>
  </div>
{/if}

<style>
  .waking {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 1rem;
    height: 100%;
  }

  .portrait {
    width: 8rem;
  }

  .shell {
    display: flex;
    flex-direction: column-reverse;
    height: 100%;
  }

  .shell main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  .outage {
    padding: 0.5rem 1rem;
    background: var(--warm-soft);
    font-size: var(--text-small);
    text-align: center;
  }

  @media (min-width: 40rem) {
    .shell {
      flex-direction: row;
    }
  }
</style>
