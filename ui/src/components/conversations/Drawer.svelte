<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    open: boolean;
    children: Snippet;
  }

  let { label, open = $bindable(), children }: Props = $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    if (open) dialog.showModal();
    else dialog.close();
  });

  /** The content fills the dialog, so only a tap on the backdrop has the dialog as its target. */
  function onclick(event: MouseEvent): void {
    if (event.target === dialog) open = false;
  }
</script>

<dialog aria-label={label} bind:this={dialog} {onclick} onclose={() => (open = false)}>
  {@render children()}
</dialog>

<style>
  dialog {
    width: min(21rem, 88vw);
    height: 100%;
    max-height: none;
    padding: env(safe-area-inset-top) 0 env(safe-area-inset-bottom) env(safe-area-inset-left);
    border: 0;
    background: var(--bg-sunken);
    color: inherit;
    animation: enter var(--gentle) var(--ease);
  }

  dialog::backdrop {
    background: var(--scrim);
  }

  @keyframes enter {
    from {
      transform: translateX(-100%);
    }
  }
</style>
