<script lang="ts">
  import SearchIcon from '@lucide/svelte/icons/search';
  import { count, details } from '../../../format';
  import type { Recalled } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Remote } from '../../../state/task.svelte';
  import Confirm from '../../shared/Confirm.svelte';
  import Loaded from '../../shared/Loaded.svelte';

  const { app }: { app: App } = $props();

  let query = $state('');
  let search = $state.raw<Remote<Recalled[]> | null>(null);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const words = query.trim();
    search = words ? new Remote(() => app.api.recall(words)) : null;
  }

  async function forget(turnId: string): Promise<void> {
    if (await app.changes.attempt(() => app.api.forget('turn', turnId))) search?.changed();
  }
</script>

<form role="search" {onsubmit}>
  <input
    class="input"
    type="search"
    aria-label="Words, or what it was about"
    placeholder="Words, or what it was about"
    bind:value={query}
  />
  <button class="button primary icon" aria-label="Search"><SearchIcon size={18} /></button>
</form>

{#if search}
  <Loaded remote={search} waiting="Searching…">
    {#snippet children(found: Recalled[])}
      <p class="hint" role="status">
        {found.length > 0
          ? `${count(found.length, 'message')}, the closest first.`
          : 'Nothing was found. Try other words.'}
      </p>
      <ul class="stack">
        {#each found as { id, turnId, conversationId, role, at, text } (id)}
          <li>
            <p class="hint">{details(role === 'user' ? 'You' : 'Skippy', app.clock.dayOf(at))}</p>
            <p class="text" dir="auto">{text}</p>
            <div class="row">
              <button class="button small" onclick={() => app.open(conversationId)}>
                Open the conversation
              </button>
              <Confirm
                label="Forget"
                question="Erase this message, and the other half of its exchange, for good?"
                onconfirm={() => forget(turnId)}
              />
            </div>
          </li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
{/if}

<style>
  form {
    display: flex;
    gap: 0.4rem;
  }

  li {
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }

  .text {
    max-height: 12rem;
    margin-bottom: 0.5rem;
    overflow-y: auto;
    white-space: pre-wrap;
  }
</style>
