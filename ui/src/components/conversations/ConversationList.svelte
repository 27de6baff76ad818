<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import type { Conversation, ConversationWrite } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import { holdFocus } from '../shared/focus';
  import ConversationRow from './ConversationRow.svelte';
  import Rating from './Rating.svelte';

  interface Props {
    app: App;
    /** Puts the list away, where it covers the conversation. */
    onleave?: () => void;
  }

  const { app, onleave }: Props = $props();

  let lastClosed = $state<string | null>(null);
  const toRate = $derived(
    app.conversations.value?.find(
      ({ id, closed }) => id === lastClosed && closed && app.follow.ratingOf(id) === null,
    ),
  );

  function write(write: ConversationWrite): Promise<void> {
    if (write.action === 'close') lastClosed = write.conversationId;
    return app.write(write);
  }

  function rate(conversationId: string, rating: number): Promise<void> {
    return app.writing.run(() =>
      app.follow.write({ action: 'rateConversation', conversationId, rating }),
    );
  }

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
        rating={app.follow.ratingOf(conversation.id)}
        onopen={() => open(conversation.id)}
        onrate={(rating: number) => rate(conversation.id, rating)}
        onwrite={write}
        onforget={() => app.forget(conversation.id)}
      />
    {/each}
  </ul>
{/snippet}

<div class="list" tabindex="-1" {@attach holdFocus}>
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

  {#if toRate}
    <div class="card offer">
      <Rating
        question="How did “{toRate.title}” go?"
        rating={null}
        onrate={(rating: number) => rate(toRate.id, rating)}
      />
      <button class="button small quiet" onclick={() => (lastClosed = null)}>Not now</button>
    </div>
  {/if}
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

  .offer {
    position: sticky;
    bottom: 0;
    display: grid;
    margin-top: auto;
    padding: 0.75rem 0.5rem 0.4rem;
    box-shadow: var(--shadow);
  }

  summary {
    border-radius: var(--radius);
    font-weight: 700;
    cursor: pointer;
  }
</style>
