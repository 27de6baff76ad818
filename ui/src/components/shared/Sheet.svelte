<!-- @component A dialog over the page, open for as long as it is mounted. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    onclose: () => void;
    children: Snippet;
  }

  const { title, onclose, children }: Props = $props();
  const id = $props.id();

  /** The browser gives the focus back only from a dialog that is closed, not one that is removed. */
  function present(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }

  /** Not a click, which a selection that is dragged out of a field would also make. */
  function onpointerdown(event: PointerEvent): void {
    if (event.target === event.currentTarget) onclose();
  }
</script>

<dialog aria-labelledby={id} data-testid="sheet" {onclose} {onpointerdown} {@attach present}>
  <div class="content stack">
    <h2 {id} dir="auto">{title}</h2>
    {@render children()}
    <button class="button quiet icon" aria-label="Close" onclick={onclose}><X size={20} /></button>
  </div>
</dialog>

<style>
  dialog {
    width: 100%;
    max-width: none;
    max-height: 92%;
    margin: auto auto 0;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius-large) var(--radius-large) 0 0;
    background: var(--surface);
    color: inherit;
    animation: rise var(--gentle) var(--ease);
  }

  dialog::backdrop {
    background: var(--scrim);
  }

  .content {
    position: relative;
    padding: 1.25rem 1.25rem max(1.25rem, env(safe-area-inset-bottom));
  }

  h2 {
    padding-right: 2.5rem;
  }

  .icon {
    position: absolute;
    top: 0.7rem;
    right: 0.6rem;
  }

  @keyframes rise {
    from {
      opacity: 0;
      transform: translateY(1.5rem);
    }
  }

  @media (min-width: 40rem) {
    dialog {
      width: 31rem;
      margin: auto;
      border-radius: var(--radius-large);
    }
  }
</style>
