<script lang="ts">
  import Inbox from '@lucide/svelte/icons/inbox';
  import MessageCircle from '@lucide/svelte/icons/message-circle';
  import Settings from '@lucide/svelte/icons/settings';
  import SquareKanban from '@lucide/svelte/icons/square-kanban';
  import Sun from '@lucide/svelte/icons/sun';
  import type { App } from '../state/app.svelte';
  import Skippy from './shared/Skippy.svelte';

  const { app }: { app: App } = $props();
  const { waiting } = $derived(app);

  const TABS = [
    { tab: 'talk', label: 'Talk', Icon: MessageCircle },
    { tab: 'today', label: 'Today', Icon: Sun },
    { tab: 'board', label: 'Board', Icon: SquareKanban },
    { tab: 'inbox', label: 'Inbox', Icon: Inbox },
    { tab: 'settings', label: 'Settings', Icon: Settings },
  ] as const;

  $effect(() => app.holdings.inbox.watch());
  $effect(() => app.follow.saved.watch());
</script>

<nav aria-label="Skippy">
  <div class="mark"><Skippy /></div>
  {#each TABS as { tab, label, Icon } (tab)}
    {const count = $derived(tab === 'inbox' ? waiting : 0)}
    <button
      data-testid="tab-{tab}"
      aria-current={tab === app.tab && 'page'}
      onclick={() => app.show(tab)}
    >
      <span class="pill" aria-hidden="true">
        <Icon size={20} />{#if count > 0}<span class="count">
            {count > 99 ? '99+' : count}
          </span>{/if}
      </span>
      <span aria-hidden={count > 0}>{label}</span>
      {#if count > 0}<span class="visually-hidden">{label}, {count} waiting</span>{/if}
    </button>
  {/each}
  <span class="visually-hidden" role="status">
    {waiting > 0 ? `${waiting} waiting in the Inbox` : ''}
  </span>
</nav>

<style>
  nav {
    display: flex;
    justify-content: center;
    padding: 0.35rem 0.5rem max(0.25rem, env(safe-area-inset-bottom));
    border-top: 1px solid var(--line);
    background: var(--bg-sunken);
  }

  .mark {
    display: none;
  }

  button {
    display: grid;
    flex: 0 1 8rem;
    justify-items: center;
    gap: 0.1rem;
    border-radius: var(--radius);
    color: var(--fg-muted);
    font-size: 0.75rem;
    font-weight: 700;
  }

  .pill {
    position: relative;
    display: grid;
    place-items: center;
    width: 3.25rem;
    height: 1.9rem;
    border-radius: var(--radius-round);
    transition: background var(--gentle) var(--ease);
  }

  .count {
    position: absolute;
    top: -0.25rem;
    left: 1.9rem;
    min-width: 1.25rem;
    padding-inline: 0.25rem;
    border: 2px solid var(--bg-sunken);
    border-radius: var(--radius-round);
    background: var(--danger);
    color: var(--bg);
    font-size: 0.6875rem;
    font-weight: 800;
    white-space: nowrap;
  }

  [aria-current='page'] {
    color: var(--fg);
  }

  [aria-current='page'] .pill {
    background: var(--accent);
    color: var(--on-accent);
  }

  @media (min-width: 40rem) {
    nav {
      flex: none;
      flex-direction: column;
      justify-content: start;
      gap: 1rem;
      padding: 0.6rem 0.75rem;
      border-top: 0;
      border-right: 1px solid var(--line);
    }

    .mark {
      display: block;
      width: 3.25rem;
    }

    button {
      flex: none;
    }
  }
</style>
