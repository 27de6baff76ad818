<!-- @component One receipt. It opens what it changed, and can take the change back. -->
<script lang="ts">
  import Bell from '@lucide/svelte/icons/bell';
  import Calendar from '@lucide/svelte/icons/calendar';
  import Ear from '@lucide/svelte/icons/ear';
  import FileText from '@lucide/svelte/icons/file-text';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import MessageCircle from '@lucide/svelte/icons/message-circle';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import SquareKanban from '@lucide/svelte/icons/square-kanban';
  import StickyNote from '@lucide/svelte/icons/sticky-note';
  import Target from '@lucide/svelte/icons/target';
  import type { ItemKind, Receipt } from '../../protocol';
  import type { App } from '../../state/app.svelte';

  const { app, receipt }: { app: App; receipt: Receipt } = $props();

  const ICONS: Record<ItemKind, typeof Bell> = {
    todo: ListChecks,
    event: Calendar,
    reminder: Bell,
    card: SquareKanban,
    note: StickyNote,
    fact: Lightbulb,
    word: Ear,
    goal: Target,
    approval: ShieldCheck,
    message: MessageCircle,
    file: FileText,
  };

  const id = $props.id();
  const Icon = $derived(ICONS[receipt.kind]);
  const undone = $derived(app.changes.isUndone(receipt));
  let opener: HTMLButtonElement;

  function undo(): void {
    opener.focus();
    void app.changes.undo(receipt);
  }
</script>

<li class={{ undone, waiting: receipt.action === 'asked' }} data-testid="chip">
  <button
    class="open"
    data-testid="chip-open"
    bind:this={opener}
    onclick={() => app.visit(receipt)}
  >
    <Icon size={16} />
    <span {id} dir="auto">{receipt.summary}</span>
  </button>
  {#if undone}
    <span class="end" data-testid="chip-undone">Undone</span>
  {:else if app.changes.canUndo(receipt)}
    <button class="end" data-testid="chip-undo" aria-describedby={id} onclick={undo}>Undo</button>
  {/if}
</li>

<style>
  li {
    display: flex;
    max-width: 100%;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--bg-sunken);
    font-size: var(--text-small);
  }

  .waiting {
    background: var(--warm-soft);
  }

  .open,
  .end {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 2.5rem;
    padding: 0.4rem 0.75rem;
    border-radius: var(--radius);
    text-align: start;
  }

  .open :global(svg),
  button.end {
    color: var(--accent);
  }

  .open:hover span,
  button.end:hover {
    text-decoration: underline;
  }

  .end {
    flex: none;
    font-weight: 800;
  }

  .undone {
    border-style: dashed;
    background: none;
    color: var(--fg-muted);
  }

  .undone .open span {
    text-decoration: line-through;
  }
</style>
