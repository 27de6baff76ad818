<script lang="ts">
  import { onMount } from 'svelte';
  import type { App } from '../state/app.svelte';
  import { PAIRING } from '../state/outbox.svelte';
  import FirstRun from './FirstRun.svelte';
  import ItemLinks from './ItemLinks.svelte';
  import Tabs from './Tabs.svelte';
  import Waking from './Waking.svelte';
  import BoardTab from './board/BoardTab.svelte';
  import Editor from './editors/Editor.svelte';
  import InboxTab from './inbox/InboxTab.svelte';
  import Pair from './pairing/Pair.svelte';
  import { readInvitation } from './pairing/invitation';
  import SettingsTab from './settings/SettingsTab.svelte';
  import CallBar from './shared/CallBar.svelte';
  import DropZone from './shared/DropZone.svelte';
  import Outcome from './shared/Outcome.svelte';
  import TalkTab from './talk/TalkTab.svelte';
  import TodayTab from './today/TodayTab.svelte';

  const { app }: { app: App } = $props();
  const { view, saved } = $derived(app.preferences);
  const { people } = $derived(app.household);
  const { pairing } = $derived(app.api.transport);
  const keys = $derived(saved.value?.settings.firstRunDone ? saved.value.settings.shortcut : null);

  let invitation = $state.raw(readInvitation());

  /** It may now be another person's device, so nothing of the last one's may stay. */
  function startAfresh(): void {
    app.outbox?.startAfresh();
    history.replaceState(null, '', '/');
    location.reload();
  }

  function attach(files: File[]): void {
    app.thread?.composer.attachments.add(files);
    app.show('talk');
  }

  onMount(() => app.start());
  $effect(() => app.shortcut.take(keys));
</script>

<svelte:window
  onhashchange={() => (invitation = readInvitation())}
  onstorage={({ key }) => key === PAIRING && location.reload()}
/>

{#if pairing && (invitation.code || app.pairingAgain || app.outage?.code === 'unauthorized')}
  {#key invitation}<Pair {app} {pairing} {invitation} onpaired={startAfresh} />{/key}
{:else if !view || !people.value || !app.thread}
  <Waking {app} />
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
  <DropZone ondropped={attach} />
  <ItemLinks {app} />
  {#if app.opened}
    {#key app.opened}<Editor {app} opened={app.opened} />{/key}
  {/if}
{/if}

<style>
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
