<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Role } from '../../protocol';

  interface Props {
    role: Role;
    text: string;
    /** The words are not in the record yet, and may still change. */
    tentative?: boolean;
    children?: Snippet;
  }

  const { role, text, tentative = false, children }: Props = $props();
</script>

<div class="message {role}" data-testid={tentative ? 'tentative' : 'message'} data-role={role}>
  <span class="visually-hidden">{role === 'user' ? 'You:' : 'Skippy:'}</span>
  <p class={{ tentative }} data-testid={tentative ? undefined : 'message-text'} dir="auto">
    {text}
  </p>
  {@render children?.()}
</div>

<style>
  .message {
    display: flex;
    flex-direction: column;
    align-items: start;
  }

  p {
    max-width: 86%;
    padding: 0.6rem 1rem;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
    font-size: var(--text-talk);
    white-space: pre-wrap;
  }

  .assistant p {
    border-bottom-left-radius: 0.35rem;
  }

  .user {
    align-items: end;
  }

  .user p {
    border-color: transparent;
    border-bottom-right-radius: 0.35rem;
    background: var(--accent-soft);
  }

  .user .tentative {
    border: 1px dashed var(--accent);
    background: none;
  }
</style>
