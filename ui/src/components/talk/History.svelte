<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import { tick, untrack } from 'svelte';
  import type { App } from '../../state/app.svelte';
  import type { Thread } from '../../state/thread';
  import { firstReceipts, isOpen } from '../../tasks';
  import FailureNote from '../shared/FailureNote.svelte';
  import TaskCard from '../tasks/TaskCard.svelte';
  import Bubble from './Bubble.svelte';
  import ExchangeView from './ExchangeView.svelte';
  import Unsent from './Unsent.svelte';
  import Welcome from './Welcome.svelte';

  const { app, thread, name }: { app: App; thread: Thread; name: string } = $props();

  const NEAR_END_PX = 48;

  const { transcript, composer, call } = $derived(thread);
  const { exchanges, reading, readingOlder } = $derived(transcript);
  const days = $derived(exchanges.map(({ at }) => app.clock.dayOf(at)));
  const cards = $derived(firstReceipts(exchanges.flatMap(({ receipts }) => receipts)));
  // A task that began with a tap in the Inbox has its receipt in no turn.
  const unplaced = $derived(
    app.holdings.tasks.value?.items.filter(
      (task) => task.conversationId === thread.id && isOpen(task) && !cards.has(task.id),
    ) ?? [],
  );
  // One that was refused may belong to a conversation that was never begun.
  const unsent = $derived(
    app.outbox?.waiting.filter((it) => it.refusal ?? it.conversationId === thread.id) ?? [],
  );
  const empty = $derived(
    exchanges.length + unsent.length === 0 && !call.hearing && !composer.sending,
  );

  let scroller: HTMLElement;
  let height = $state(0);
  let length = $state(0);
  let following = $state(true);
  let lastTop = 0;

  function follow(): void {
    following = true;
    scroller.scrollTop = scroller.scrollHeight;
  }

  /** Only scrolling back lets go of the end: new words also move it away. */
  function onscroll(): void {
    const { scrollHeight, scrollTop, clientHeight } = scroller;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) following = true;
    else if (scrollTop < lastTop) following = false;
    lastTop = scrollTop;
  }

  /** Keeps the person's place, which WebKit does not do when a page grows at the top. */
  async function loadOlder(): Promise<void> {
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    await transcript.loadOlder();
    await tick();
    if (!readingOlder.failure) scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  $effect(() => app.holdings.tasks.watch());

  // Stays at the end as the reply grows or the window shrinks.
  $effect(() => {
    if (exchanges.length > 0 && height + length > 0 && untrack(() => following)) follow();
  });

  // The person's own words always bring them back to it.
  $effect(() => {
    if (call.hearing || composer.sending || unsent.length > 0) follow();
  });
</script>

<div class="history">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
  <div
    class="scroller"
    role="log"
    aria-label="Conversation"
    aria-live="off"
    tabindex="0"
    bind:this={scroller}
    bind:clientHeight={height}
    {onscroll}
  >
    <div class="column lines" bind:clientHeight={length}>
      {#if readingOlder.failure}
        <FailureNote failure={readingOlder.failure} retry={loadOlder} />
      {:else if transcript.hasOlder}
        <button class="button small older" disabled={readingOlder.running} onclick={loadOlder}>
          Show earlier messages
        </button>
      {/if}

      {#each exchanges as exchange, index (exchange.turnId)}
        {const last = $derived(index === exchanges.length - 1)}
        {#if days[index] !== days[index - 1]}<p class="day">{days[index]}</p>{/if}
        <ExchangeView
          {app}
          {exchange}
          {cards}
          retry={last ? () => thread.send(exchange.said, exchange.files) : undefined}
        />
      {/each}

      {#each unplaced as task (task.id)}
        <div class="task"><TaskCard {app} {task} /></div>
      {/each}

      {#each unsent as letter (letter.clientTurnId)}
        <Unsent {letter} onedit={() => composer.takeBack(letter)} />
      {/each}
      {#if composer.sending}<Bubble role="user" text={composer.sending} tentative />{/if}
      {#if call.hearing}<Bubble role="user" text={call.hearing} tentative />{/if}

      {#if reading.failure}
        <FailureNote failure={reading.failure} retry={transcript.refresh} />
      {:else if empty && transcript.loaded}
        <Welcome
          {name}
          assistant={app.household.assistant}
          pushToTalk={app.preferences.pushToTalk}
          state={call.state}
          onpick={(text: string) => thread.send(text)}
        />
      {:else if empty}
        <p class="hint waiting">Opening the conversation…</p>
      {/if}
    </div>
  </div>

  {#if !following && !empty}
    <button class="button icon latest" aria-label="Go to the latest message" onclick={follow}>
      <ArrowDown size={18} />
    </button>
  {/if}
  <p class="visually-hidden" aria-live="polite">{composer.lastReply}</p>
</div>

<style>
  .history {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  .scroller {
    position: absolute;
    inset: 0;
    overflow-y: auto;
    overflow-anchor: none;
    outline-offset: -2px;
    mask-image: linear-gradient(transparent, black 0.75rem calc(100% - 0.75rem), transparent);
  }

  .lines {
    display: flex;
    flex-direction: column;
    gap: 0.75rem;
    min-height: 100%;
    padding-block: 1rem;
  }

  .older,
  .day {
    align-self: center;
  }

  .day {
    color: var(--fg-muted);
    font-size: 0.8125rem;
    font-weight: 700;
  }

  .task {
    max-width: 26rem;
  }

  .waiting {
    margin: auto;
  }

  .latest {
    position: absolute;
    right: 1rem;
    bottom: 0.75rem;
    box-shadow: var(--shadow);
  }
</style>
