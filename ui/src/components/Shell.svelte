<script lang="ts">
  import { onMount } from 'svelte';
  import type { App } from '../state/app.svelte';
  import FirstRun from './FirstRun.svelte';
  import Tabs from './Tabs.svelte';
  import BoardTab from './board/BoardTab.svelte';
  import Editor from './editors/Editor.svelte';
  import InboxTab from './inbox/InboxTab.svelte';
  import SettingsTab from './settings/SettingsTab.svelte';
  import CallBar from './shared/CallBar.svelte';
  import FailureNote from './shared/FailureNote.svelte';
  import Outcome from './shared/Outcome.svelte';
  import Skippy from './shared/Skippy.svelte';
  import TalkTab from './talk/TalkTab.svelte';
  import TodayTab from './today/TodayTab.svelte';

  const { app }: { app: App } = $props();
  const { view, saved } = $derived(app.preferences);
  const { people } = $derived(app.household);
  const failure = $derived(saved.failure ?? people.failure);
  const keys = $derived(saved.value?.settings.firstRunDone ? saved.value.settings.shortcut : null);

  onMount(() => app.start());
  $effect(() => app.shortcut.take(keys));
</script>

{#if !view || !people.value || !app.thread}
  <main class="waking column">
    <div class="portrait"><Skippy mood="preparing" /></div>
    {#if app.outage}
      <FailureNote failure={app.outage} />
      <p class="hint">This window tries again by itself every few seconds.</p>
    {:else if failure}
      <FailureNote {failure} retry={app.refresh} />
    {:else}
      <p class="hint" role="status">Waking Skippy. This takes a moment.</p>
    {/if}
  </main>
{:else if view.canChange && !saved.value?.settings.firstRunDone}
  <FirstRun {app} {view} />
{:else}
  <div class="shell">
    <Tabs {app} />
    <main>
      {#if app.outage}
        <p class="outage" role="alert"><strong>Reconnecting…</strong> {app.outage.message}</p>
      {/if}
      {#if app.tab === 'talk'}
        <TalkTab {app} thread={app.thread} name={people.value.me.name} />
      {:else if app.tab === 'today'}
        <TodayTab {app} />
      {:else if app.tab === 'board'}
        <BoardTab {app} />
      {:else if app.tab === 'inbox'}
        <InboxTab {app} />
      {:else}
        <SettingsTab {app} {view} people={people.value} />
      {/if}
      <Outcome changes={app.changes} high={app.tab === 'talk'} />
      {#if app.tab !== 'talk' && app.thread.call.active}
        <CallBar
          call={app.thread.call}
          note={app.tab === 'settings' ? 'New devices and voices apply to the next one.' : ''}
        />
      {/if}
    </main>
  </div>
  {#if app.opened}
    {#key app.opened}<Editor {app} opened={app.opened} />{/key}
  {/if}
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
    position: relative;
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
