<script lang="ts">
  import Timer from '@lucide/svelte/icons/timer';
  import { namesOf } from '../../files';
  import { seconds } from '../../format';
  import type { App } from '../../state/app.svelte';
  import type { Exchange } from '../../state/exchange';
  import FailureNote from '../shared/FailureNote.svelte';
  import TaskCard from '../tasks/TaskCard.svelte';
  import Bubble from './Bubble.svelte';
  import Chip from './Chip.svelte';
  import FileCard from './FileCard.svelte';
  import HandedFile from './HandedFile.svelte';
  import Waterfall from './Waterfall.svelte';
  import Why from './Why.svelte';

  interface Props {
    app: App;
    exchange: Exchange;
    /** By task, the one receipt in the conversation that is shown as its card. */
    cards: Map<string, string>;
    /** Only the last turn can be tried again. An earlier failure is history. */
    retry?: () => void;
  }

  const { app, exchange, cards, retry }: Props = $props();
  const { turnId, said, files, reply, timing, cutShort, failure, receipts, running, progress } =
    $derived(exchange);
  const { assistant } = $derived(app.household);

  let panel = $state<'stages' | 'why' | null>(null);

  function toggle(wanted: typeof panel): void {
    panel = panel === wanted ? null : wanted;
  }
</script>

{#snippet chips()}
  {#if receipts.length > 0}
    <ul aria-label="What changed">
      {#each receipts as receipt (receipt.id)}
        {const task = $derived(app.holdings.task(receipt.itemId))}
        {#if task && cards.get(task.id) === receipt.id}
          <li class="task"><TaskCard {app} {task} /></li>
        {:else if receipt.kind === 'file' && receipt.itemId !== null}
          <HandedFile api={app.api} id={receipt.itemId} />
        {:else}
          <Chip {app} {receipt} />
        {/if}
      {/each}
    </ul>
  {/if}
{/snippet}

{#if files.length > 0}
  <ul class="sent" aria-label="Files that you sent">
    {#each files as file (file.id)}<FileCard api={app.api} {file} />{/each}
  </ul>
{/if}
{#if said !== namesOf(files)}<Bubble role="user" text={said} />{/if}

{#if reply}
  <Bubble role="assistant" text={reply.trim()}>
    {@render chips()}
    <div class="details">
      {#if timing}
        <button
          data-testid="latency"
          data-ms={timing.totalMs}
          aria-label="Answered in {seconds(timing.totalMs)}. Stages"
          aria-expanded={panel === 'stages'}
          onclick={() => toggle('stages')}
        >
          <Timer size={14} />{seconds(timing.totalMs)}
        </button>
      {/if}
      <!-- A task's result or a nudge answers no words, so there is no turn to explain. -->
      {#if !running && said}
        <button data-testid="ask-why" aria-expanded={panel === 'why'} onclick={() => toggle('why')}>
          Why?
        </button>
      {/if}
      {#if cutShort && !failure}<span>Stopped early</span>{/if}
    </div>
    {#if timing && panel === 'stages'}<Waterfall {timing} {assistant} />{/if}
    {#if panel === 'why'}<Why api={app.api} {turnId} topic={exchange.topic} />{/if}
  </Bubble>
{:else}
  {#if running}
    <div class="dots" role="img" aria-label="{assistant} is thinking"><i></i><i></i><i></i></div>
  {/if}
  {@render chips()}
{/if}

<!-- It is there before its first words, or a screen reader would miss them. -->
{#if running}
  <p
    class={progress ? 'hint progress' : 'visually-hidden'}
    role="status"
    data-testid="progress"
    dir="auto"
  >
    {progress}
  </p>
{/if}

{#if failure && retry}
  <FailureNote {failure} {retry} onsection={app.showSection} />
{:else if failure}
  <p class="hint past">This one failed. {failure.message}</p>
{/if}

<style>
  ul {
    display: flex;
    flex-direction: column;
    align-items: start;
    gap: 0.3rem;
    max-width: min(100%, 34rem);
    margin-top: 0.4rem;
  }

  .sent {
    align-self: end;
    margin: 0;
  }

  .task {
    width: 26rem;
    max-width: 100%;
  }

  .progress {
    margin: -0.4rem 0.5rem 0;
    font-style: italic;
  }

  .details {
    display: flex;
    align-items: center;
    color: var(--fg-muted);
    font-size: 0.8125rem;
  }

  button {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    border-radius: var(--radius-round);
    font-weight: 700;
  }

  button,
  span {
    padding: 0.4rem 0.5rem;
  }

  button:hover,
  button[aria-expanded='true'] {
    color: var(--accent);
  }

  .past {
    margin-left: 0.5rem;
    padding-left: 0.6rem;
    border-left: 2px solid var(--danger);
  }

  .dots {
    display: flex;
    align-self: start;
    gap: 0.3rem;
    padding: 1.15rem 1rem;
    border: 1px solid var(--line);
    border-radius: var(--radius-large) var(--radius-large) var(--radius-large) 0.35rem;
    background: var(--surface);
  }

  /* Stepped, as the model needs the processor more than this does. */
  i {
    width: 0.45rem;
    height: 0.45rem;
    border-radius: 50%;
    background: var(--fg-muted);
    opacity: 0.35;
    animation: blink 1.2s step-end infinite;
  }

  i:nth-child(2) {
    animation-delay: 0.3s;
  }

  i:nth-child(3) {
    animation-delay: 0.6s;
  }

  @keyframes blink {
    0% {
      opacity: 1;
    }
    25% {
      opacity: 0.35;
    }
  }
</style>
