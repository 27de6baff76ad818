<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import Plus from '@lucide/svelte/icons/plus';
  import { MediaQuery } from 'svelte/reactivity';
  import type { App } from '../../state/app.svelte';
  import type { Thread } from '../../state/thread';
  import ConversationList from '../conversations/ConversationList.svelte';
  import Drawer from '../conversations/Drawer.svelte';
  import Downloads from '../shared/Downloads.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import ComposerField from './ComposerField.svelte';
  import History from './History.svelte';
  import SpokenAlert from './SpokenAlert.svelte';
  import StatusStrip from './StatusStrip.svelte';
  import TalkControl from './TalkControl.svelte';

  const { app, thread, name }: { app: App; thread: Thread; name: string } = $props();

  const wide = new MediaQuery('min-width: 56rem');
  let drawerOpen = $state(false);

  const conversation = $derived(app.conversations.value?.find(({ id }) => id === thread.id));
  const { problem } = $derived(thread);
  const { assistant } = $derived(app.household);
</script>

<div class="tab">
  {#if wide.current}
    <aside><ConversationList {app} /></aside>
  {:else}
    <Drawer label="Conversations" bind:open={drawerOpen}>
      <ConversationList {app} onleave={() => (drawerOpen = false)} />
    </Drawer>
  {/if}

  <section>
    <header>
      {#if !wide.current}
        <button
          class="button quiet icon"
          aria-label="Conversations"
          onclick={() => (drawerOpen = true)}
        >
          <PanelLeft size={22} />
        </button>
      {/if}
      <h1 class="truncate" dir="auto">{conversation?.title ?? 'New conversation'}</h1>
      {#if !wide.current}
        <button class="button quiet icon" aria-label="New conversation" onclick={() => app.open()}>
          <Plus size={22} />
        </button>
      {/if}
    </header>

    {#key thread}
      <History {app} {thread} name={app.household.shared ? '' : name} />
    {/key}

    <footer class="column">
      <div class="notes">
        {#if conversation?.closed}
          <p class="hint aside">This conversation is closed. Say or type anything to reopen it.</p>
        {/if}
        {#if thread.call.lapsed}
          <p class="hint aside" role="status">
            It had been quiet for a while, so the call ended and the microphone is off.
          </p>
        {/if}
        {#each thread.call.alerts as alert (alert.id)}
          <SpokenAlert {alert} dismiss={() => thread.call.putAway(alert.id)} />
        {/each}
        {#if problem}<FailureNote {...problem} onsection={app.showSection} />{/if}
        <Downloads downloads={[...app.downloads.values()]} />
      </div>
      <TalkControl {thread} {assistant} pushToTalk={app.preferences.pushToTalk} />
      <ComposerField composer={thread.composer} {assistant} onsend={thread.sendDraft} />
      <StatusStrip remote={thread.status} />
    </footer>
  </section>
</div>

<style>
  .tab {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  aside {
    flex: 0 0 17.5rem;
    min-width: 0;
    border-right: 1px solid var(--line);
    background: var(--bg-sunken);
  }

  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  header {
    display: flex;
    flex: none;
    align-items: center;
    height: 3.75rem;
    padding-inline: 0.5rem;
  }

  h1 {
    flex: 1;
    padding-inline: 0.75rem;
    font-size: 1.0625rem;
    text-align: center;
  }

  .notes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
    max-height: 32vh;
    overflow-y: auto;
  }

  .aside {
    text-align: center;
  }
</style>
