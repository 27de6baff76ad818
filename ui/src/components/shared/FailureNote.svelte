<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { REMEDIES, type Section } from '../../failure';
  import type { Failure } from '../../protocol';

  interface Props {
    failure: Failure;
    retry?: () => unknown;
    dismiss?: () => void;
    onsection?: (section: Section) => void;
  }

  const { failure, retry, dismiss, onsection }: Props = $props();

  const SECTION_LABELS: Record<Section, string> = {
    devices: 'Choose devices',
    model: 'Model settings',
    spending: 'Change the cap',
    memory: 'Memory',
    words: 'Your own words',
  };

  const remedy = $derived(REMEDIES[failure.code]);
  const canRetry = $derived(retry && remedy.retry);
  const section = $derived(onsection && remedy.section);
</script>

<div class="failure" role="alert" data-testid="failure" data-code={failure.code}>
  <div class="body">
    <strong>{remedy.title}</strong>
    <p>{failure.message}</p>
    {#if canRetry || section}
      <div class="row">
        {#if canRetry}
          <button class="button small" onclick={() => retry?.()}>Try again</button>
        {/if}
        {#if section}
          <button class="button small" onclick={() => onsection?.(section)}>
            {SECTION_LABELS[section]}
          </button>
        {/if}
      </div>
    {/if}
  </div>
  {#if dismiss}
    <button class="button quiet icon" aria-label="Dismiss" onclick={dismiss}>
      <X size={18} />
    </button>
  {/if}
</div>

<style>
  .failure {
    display: flex;
    align-items: start;
    padding: 0.75rem 1rem;
    border-radius: var(--radius-large);
    background: var(--danger-soft);
    font-size: 0.9375rem;
  }

  .body {
    flex: 1;
  }

  strong {
    color: var(--danger);
    font-weight: 800;
  }

  .row {
    margin-top: 0.6rem;
  }

  .icon {
    margin: -0.6rem -0.8rem 0 0;
  }
</style>
