<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { details } from '../../format';
  import { DOORS } from '../../names';
  import type { Conversation, ConversationWrite } from '../../protocol';
  import { focus } from '../shared/focus';
  import Rating from './Rating.svelte';

  interface Props {
    conversation: Conversation;
    day: string;
    current: boolean;
    rating: number | null;
    onopen: () => void;
    onrate: (rating: number) => unknown;
    onwrite: (write: ConversationWrite) => unknown;
    onforget: () => unknown;
  }

  const { conversation, day, current, rating, onopen, onrate, onwrite, onforget }: Props = $props();
  const { id: conversationId, title, closed } = $derived(conversation);
  const door = $derived(DOORS.find(({ value }) => conversationId.startsWith(`${value}:`)));

  let panel = $state<'actions' | 'rename' | 'clear' | 'forget' | null>(null);
  let newTitle = $state('');
  let more: HTMLButtonElement;

  function fold(): void {
    panel = null;
    more.focus();
  }

  function write(action: 'clear' | 'close' | 'reopen'): void {
    fold();
    onwrite({ conversationId, action });
  }

  function forget(): void {
    fold();
    onforget();
  }

  function startRenaming(): void {
    newTitle = title;
    panel = 'rename';
  }

  function rename(event: SubmitEvent): void {
    event.preventDefault();
    fold();
    onwrite({ conversationId, action: 'rename', title: newTitle.trim() });
  }

  function foldOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    fold();
  }
</script>

<li class={{ raised: current || panel }}>
  <div class="head">
    <button class="open" aria-current={current} onclick={onopen}>
      <span class="title truncate" dir="auto">{title}</span>
      <span class="hint">{details(door?.name, day)}</span>
    </button>
    <button
      class="button quiet icon"
      aria-label="Actions for {title}"
      aria-expanded={panel !== null}
      bind:this={more}
      onclick={() => (panel = panel ? null : 'actions')}
    >
      <Ellipsis size={18} />
    </button>
  </div>

  {#if panel === 'actions'}
    <div class="panel actions">
      <button class="button small" onclick={startRenaming}>Rename</button>
      <button class="button small" onclick={() => (panel = 'clear')}>Clear</button>
      <button class="button small" onclick={() => write(closed ? 'reopen' : 'close')}>
        {closed ? 'Reopen' : 'Close'}
      </button>
      <button class="button small" onclick={() => (panel = 'forget')}>Forget</button>
    </div>
    <Rating question="How did it go?" {rating} {onrate} />
  {:else if panel === 'rename'}
    <form class="panel row" onsubmit={rename}>
      <input
        class="input"
        aria-label="Title"
        bind:value={newTitle}
        onkeydown={foldOnEscape}
        {@attach focus}
      />
      <button class="button small primary" disabled={!newTitle.trim()}>Save</button>
      <button class="button small quiet" type="button" onclick={fold}>Cancel</button>
    </form>
  {:else if panel === 'clear'}
    <div class="panel row">
      <p class="hint" tabindex="-1" {@attach focus}>
        Empty the screen and start afresh? The messages stay in the record on this computer.
      </p>
      <button class="button small primary" onclick={() => write('clear')}>Clear</button>
      <button class="button small quiet" onclick={fold}>Cancel</button>
    </div>
  {:else if panel === 'forget'}
    <div class="panel row">
      <p class="hint" tabindex="-1" {@attach focus}>
        Erase every message in this conversation for good? That cannot be undone.
      </p>
      <button class="button small danger" onclick={forget}>Forget</button>
      <button class="button small quiet" onclick={fold}>Cancel</button>
    </div>
  {/if}
</li>

<style>
  li {
    margin-bottom: 0.15rem;
    border-radius: var(--radius);
  }

  li:hover {
    background: var(--bg);
  }

  li.raised {
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  .head {
    display: flex;
    align-items: center;
  }

  .open {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    padding: 0.5rem 0 0.5rem 0.75rem;
    border-radius: var(--radius);
    text-align: left;
  }

  .title {
    font-size: 0.9375rem;
    font-weight: 700;
  }

  [aria-current='true'] .title {
    color: var(--accent);
  }

  .open .hint {
    font-size: 0.8125rem;
  }

  .panel {
    gap: 0.5rem 0.3rem;
    padding: 0.1rem 0.6rem 0.7rem;
  }

  .actions {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.3rem;
  }
</style>
