<script lang="ts">
  import { size } from '../../format';
  import type { Progress, Step } from '../../protocol';
  import ProgressBar from './ProgressBar.svelte';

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
      <div>
        <p class="line">
          <span class="label">{label}</span>
          {#if step === 'downloading'}
            <span class="hint">{size(done)}{total > 0 ? ` of ${size(total)}` : ''}</span>
          {/if}
        </p>
        <ProgressBar {label} share={total > 0 ? done / total : null} />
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
</style>
