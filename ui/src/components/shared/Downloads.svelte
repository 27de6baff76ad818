<script lang="ts">
  import { size } from '../../format';
  import type { Progress, Step } from '../../protocol';

  const { downloads }: { downloads: Progress[] } = $props();

  const VERBS: Record<Step, string> = {
    downloading: 'Downloading',
    checking: 'Checking',
    converting: 'Setting up',
    loading: 'Loading',
    finished: 'Finished',
  };
</script>

{#if downloads.length > 0}
  <section class="card" aria-label="Models being prepared">
    {#each downloads as { model, step, done, total } (model)}
      {const label = $derived(`${VERBS[step]} ${model}`)}
      {const percent = $derived(total > 0 ? Math.min(100, Math.floor((done / total) * 100)) : null)}
      <div>
        <p class="line">
          <span class="label">{label}</span>
          {#if step === 'downloading'}
            <span class="hint">{size(done)}{total > 0 ? ` of ${size(total)}` : ''}</span>
          {/if}
        </p>
        <div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
          <div class={['bar', { unknown: percent === null }]} style:width="{percent ?? 100}%"></div>
        </div>
      </div>
    {/each}
    {#if downloads.some(({ step }) => step === 'downloading')}
      <p class="hint">Needed once, and resumes if you quit.</p>
    {/if}
  </section>
{/if}

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
    padding: 0.75rem 1rem;
  }

  .line {
    display: flex;
    justify-content: space-between;
    gap: 1rem;
    margin-bottom: 0.25rem;
    font-variant-numeric: tabular-nums;
  }

  .line .hint {
    flex: none;
  }

  .track,
  .bar {
    height: 0.375rem;
    border-radius: var(--radius-round);
    background: var(--line);
  }

  .bar {
    background: var(--accent);
  }

  .unknown {
    opacity: 0.25;
    animation: pulse 1s steps(5) infinite alternate;
  }

  @keyframes pulse {
    to {
      opacity: 0.6;
    }
  }
</style>
