<!-- @component One receipt. It opens what it changed, and can take the change back. -->
<script lang="ts">
  import Bell from '@lucide/svelte/icons/bell';
  import Calendar from '@lucide/svelte/icons/calendar';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Clock from '@lucide/svelte/icons/clock';
  import Ear from '@lucide/svelte/icons/ear';
  import FileText from '@lucide/svelte/icons/file-text';
  import Hammer from '@lucide/svelte/icons/hammer';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import MessageCircle from '@lucide/svelte/icons/message-circle';
  import Plug from '@lucide/svelte/icons/plug';
  import Send from '@lucide/svelte/icons/send';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import SquareKanban from '@lucide/svelte/icons/square-kanban';
  import StickyNote from '@lucide/svelte/icons/sticky-note';
  import Target from '@lucide/svelte/icons/target';
  import type { Action, ItemKind, Receipt } from '../../protocol';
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
    task: Hammer,
    service: Plug,
  };

  /** A message to somebody else or a call to a service, which leaves nothing here to open. */
  const POSTED: Partial<Record<Action, typeof Bell>> = { queued: Clock, sent: Send };

  const id = $props.id();
  const failed = $derived(receipt.kind === 'service' && receipt.action === 'unchanged');
  const Icon = $derived(failed ? CircleAlert : (POSTED[receipt.action] ?? ICONS[receipt.kind]));
  const waiting = $derived(receipt.action === 'asked' || receipt.action === 'queued');
  const undone = $derived(app.changes.isUndone(receipt));
  let opener = $state<HTMLButtonElement>();

  function undo(): void {
    opener?.focus();
    void app.changes.undo(receipt);
  }
</script>

{#snippet summary()}
  <Icon size={16} />
  <span {id} dir="auto">{receipt.summary}</span>
{/snippet}

<li class={{ undone, waiting, failed }} data-testid="chip">
  {#if receipt.action in POSTED || receipt.kind === 'service'}
    <p class="open">{@render summary()}</p>
  {:else}
    <button
      class="open"
      data-testid="chip-open"
      bind:this={opener}
      onclick={() => app.visit(receipt)}
    >
      {@render summary()}
    </button>
  {/if}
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

  .failed {
    background: var(--danger-soft);
  }

  .failed .open :global(svg) {
    color: var(--danger);
  }

  button.open:hover span,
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
