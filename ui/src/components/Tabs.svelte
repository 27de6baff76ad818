<script lang="ts">
  import MessageCircle from '@lucide/svelte/icons/message-circle';
  import Settings from '@lucide/svelte/icons/settings';
  import type { Tab } from '../state/app.svelte';
  import Skippy from './shared/Skippy.svelte';

  const { current, onshow }: { current: Tab; onshow: (tab: Tab) => void } = $props();

  const TABS = [
    { tab: 'talk', label: 'Talk', Icon: MessageCircle },
    { tab: 'settings', label: 'Settings', Icon: Settings },
  ] as const;
</script>

<nav aria-label="Skippy">
  <div class="mark"><Skippy /></div>
  {#each TABS as { tab, label, Icon } (tab)}
    <button
      data-testid="tab-{tab}"
      aria-current={tab === current && 'page'}
      onclick={() => onshow(tab)}
    >
      <span class="pill"><Icon size={20} /></span>
      {label}
    </button>
  {/each}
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
    display: grid;
    place-items: center;
    width: 3.25rem;
    height: 1.9rem;
    border-radius: var(--radius-round);
    transition: background var(--gentle) var(--ease);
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
