<!-- @component What the last change by hand did, with Undo, or why it did nothing. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Changes } from '../../state/changes.svelte';
  import FailureNote from './FailureNote.svelte';

  interface Props {
    changes: Changes;
    /** At the top of the tab, where its foot must stay clear. */
    high: boolean;
  }

  const { changes, high }: Props = $props();
  const { receipt, failure } = $derived(changes);

  /** In Talk the chip shows an undo, and only a screen reader needs telling. */
  const onChip = $derived(high && receipt?.action === 'undid');

  const SHOWN_MS = 12_000;

  let hovered = $state(false);
  let focused = $state(false);

  $effect(() => {
    if (!receipt) hovered = focused = false;
    // A service's answer is shown nowhere else.
    if (!receipt || receipt.kind === 'service' || hovered || focused) return;
    const timer = setTimeout(changes.dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  });

  /** A field that holds text keeps the key for its own undo. */
  function onkeydown(event: KeyboardEvent): void {
    const { key, metaKey, ctrlKey, shiftKey, target } = event;
    const field = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    const typing = field && target.selectionStart !== null && target.value !== '';
    if (!receipt || typing || key !== 'z' || shiftKey || !(metaKey || ctrlKey)) return;
    event.preventDefault();
    void changes.undo(receipt);
  }
</script>

<svelte:window {onkeydown} />

<div class={high ? 'high' : 'low'}>
  <div class="place column">
    {#if failure}<FailureNote {failure} dismiss={changes.dismiss} />{/if}
    <div
      role="status"
      onpointerenter={() => (hovered = true)}
      onpointerleave={() => (hovered = false)}
      onfocusin={() => (focused = true)}
      onfocusout={() => (focused = false)}
    >
      {#if receipt}
        <div class={['toast', { 'visually-hidden': onChip }]} data-testid="outcome">
          <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
          <p dir="auto" tabindex={receipt.kind === 'service' ? 0 : undefined}>{receipt.summary}</p>
          {#if changes.canUndo(receipt)}
            <button
              class="button small"
              aria-keyshortcuts="Meta+Z Control+Z"
              onclick={() => changes.undo(receipt)}
            >
              Undo
            </button>
          {/if}
          {#if !onChip}<button
              class="button quiet icon"
              aria-label="Dismiss"
              onclick={changes.dismiss}
            >
              <X size={18} />
            </button>{/if}
        </div>
      {/if}
    </div>
  </div>
</div>

<style>
  .low {
    position: relative;
  }

  .place {
    --column: 36rem;
    position: absolute;
    inset: auto 0 0.75rem;
  }

  .high .place {
    inset: 0.4rem 0 auto;
  }

  .toast:not(.visually-hidden) {
    display: flex;
    align-items: center;
    padding: 0.25rem 0.25rem 0.25rem 1rem;
    border-radius: var(--radius-large);
    background: var(--fg);
    box-shadow: var(--shadow);
    color: var(--bg);
    font-size: 0.9375rem;
  }

  p {
    flex: 1;
    max-height: 40vh;
    overflow-y: auto;
    padding: 0.4rem 0.75rem 0.4rem 0;
  }

  .small {
    color: var(--fg);
  }

  .button.icon {
    color: inherit;
  }

  button:focus-visible {
    outline-color: var(--bg);
    outline-offset: 1px;
  }
</style>
