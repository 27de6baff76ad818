<script lang="ts">
  import { seconds } from '../../format';
  import type { StageName, Timing } from '../../protocol';

  const { timing, assistant }: { timing: Timing; assistant: string } = $props();

  const LABELS: Record<StageName, string> = {
    waiting: 'Letting you finish',
    hearing: 'Hearing',
    thinking: 'Thinking',
    phrasing: 'First phrase',
    voicing: 'Making the voice',
    playing: 'Playing',
    acknowledging: '“One moment”',
  };

  const from = $derived(Math.min(0, ...timing.stages.map(({ startMs }) => startMs)));
  const to = $derived(Math.max(1, timing.totalMs, ...timing.stages.map(({ endMs }) => endMs)));
  const acknowledged = $derived(timing.stages.find(({ name }) => name === 'acknowledging'));

  const percent = (ms: number): string => `${(ms / (to - from)) * 100}%`;
</script>

<figure
  class="card"
  data-testid="waterfall"
  style:--zero={percent(-from)}
  {@attach (figure: HTMLElement) => figure.scrollIntoView({ block: 'nearest' })}
>
  <figcaption>
    <strong>{seconds(timing.totalMs)}</strong> from your last word to the start of {assistant}’s
    answer
  </figcaption>
  <ol>
    {#each timing.stages as { name, startMs, endMs }, index (index)}
      <li>
        <span>{LABELS[name]}</span>
        <span class="track">
          <span
            class={['bar', { apart: name === 'acknowledging' }]}
            style:left={percent(startMs - from)}
            style:width={percent(endMs - startMs)}
          ></span>
        </span>
        <span class="time">{endMs - startMs} ms</span>
      </li>
    {/each}
  </ol>
  <p>The line is your last word. Stages can overlap.</p>
  {#if acknowledged}
    <p>{assistant} asked for a moment after {seconds(acknowledged.endMs)}, which is timed apart.</p>
  {/if}
</figure>

<style>
  figure {
    width: min(100%, 30rem);
    padding: 0.85rem 1rem;
    font-size: 0.8125rem;
    scroll-margin: 1rem;
  }

  figcaption {
    font-size: var(--text-small);
  }

  ol {
    margin-block: 0.6rem;
  }

  li {
    display: grid;
    grid-template-columns: 8.5em 1fr 4.5em;
    align-items: center;
    gap: 0.5rem;
  }

  .track {
    position: relative;
    height: 1.5rem;
  }

  .track::after {
    content: '';
    position: absolute;
    inset-block: 0;
    left: var(--zero);
    border-left: 1px solid var(--line-strong);
  }

  .bar {
    position: absolute;
    inset-block: 0.4rem;
    min-width: 3px;
    border-radius: 0.25rem;
    background: var(--warm);
  }

  .apart {
    border: 2px solid var(--warm);
    background: none;
  }

  .time {
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }

  .time,
  p {
    color: var(--fg-muted);
  }
</style>
