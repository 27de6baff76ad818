<!-- @component What Skippy said unasked in a call, for whoever missed it. -->
<script lang="ts">
  import BellRing from '@lucide/svelte/icons/bell-ring';
  import X from '@lucide/svelte/icons/x';
  import type { Alert } from '../../protocol';

  const { alert, dismiss }: { alert: Alert; dismiss: () => void } = $props();
</script>

<div data-testid="spoken-alert">
  <BellRing size={18} />
  <p dir="auto"><strong>{alert.heading}:</strong> {alert.text}</p>
  <button class="button quiet icon" aria-label="Dismiss" onclick={dismiss}><X size={18} /></button>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    padding: 0.25rem 0.25rem 0.25rem 1rem;
    border-radius: var(--radius-large);
    background: var(--warm-soft);
  }

  /* A task's result is long, and is whole in its conversation. */
  p {
    display: -webkit-box;
    flex: 1;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }
</style>
