<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import type { Conversation, ConversationWrite } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import ConversationRow from './ConversationRow.svelte';

  interface Props {
    app: App;
    /** Puts the list away, where it covers the conversation. */
    onleave?: () => void;
  }

  const { app, onleave }: Props = $props();

  function open(id?: string): void {
    app.open(id);
    onleave?.();
  }
</script>

{#snippet rows(conversations: Conversation[])}
  <ul>
    {#each conversations as conversation (conversation.id)}
      <ConversationRow
        {conversation}
        day={app.clock.dayOf(conversation.updatedAt)}
        current={conversation.id === app.thread?.id}
        onopen={() => open(conversation.id)}
        onwrite={(write: ConversationWrite) => app.write(write)}
        onforget={() => app.forget(conversation.id)}
      />
    {/each}
  </ul>
{/snippet}

<div class="list">
  <header>
    <h2>Conversations</h2>
    {#if onleave}
      <button class="button quiet icon" aria-label="Hide conversations" onclick={onleave}>
        <X size={20} />
      </button>
    {/if}
  </header>
  <button class="button" onclick={() => open()}><Plus size={18} /> New conversation</button>

  {#if app.writing.failure}
    <FailureNote failure={app.writing.failure} dismiss={() => app.writing.cancel()} />
  {/if}

  <Loaded remote={app.conversations} waiting="Reading your conversations…">
    {#snippet children(conversations: Conversation[])}
      {const closed = $derived(conversations.filter((conversation) => conversation.closed))}
      {#if closed.length < conversations.length}
        {@render rows(conversations.filter((conversation) => !conversation.closed))}
      {:else}
        <p class="hint">Say or type something, and the conversation will be kept here.</p>
      {/if}
      {#if closed.length > 0}
        <details>
          <summary class="hint">Closed ({closed.length})</summary>
          {@render rows(closed)}
        </details>
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .list {
    display: flex;
    flex-direction: column;
    gap: 0.75rem;
    height: 100%;
    padding: 0 0.75rem 1rem;
    overflow-y: auto;
  }

  header {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    height: 3.75rem;
    margin-bottom: -0.75rem;
    padding-left: 0.75rem;
  }

  h2 {
    font-size: 1.0625rem;
  }

  .hint {
    padding: 0.5rem 0.75rem;
  }

  summary {
    border-radius: var(--radius);
    font-weight: 700;
    cursor: pointer;
  }
</style>
