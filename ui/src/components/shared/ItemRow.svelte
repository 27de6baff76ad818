<!-- @component One item of a list, which opens when it is tapped. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    detail?: string;
    /** Comes before the detail, and stands out. */
    warning?: string | false;
    struck?: boolean;
    onopen: () => void;
    before?: Snippet;
    after?: Snippet;
  }

  const { title, detail, warning, struck = false, onopen, before, after }: Props = $props();
</script>

<li data-testid="item">
  {@render before?.()}
  <button onclick={onopen}>
    <span class={['title', { struck }]} data-testid="item-title" dir="auto">{title}</span>
    {#if detail || warning}
      <span class="hint">
        {#if warning}<strong>{warning}</strong>{/if}{warning && detail ? ' · ' : ''}{detail}
      </span>
    {/if}
  </button>
  {@render after?.()}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: 0.25rem;
  }

  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  button {
    display: grid;
    flex: 1;
    align-content: center;
    min-height: var(--target);
    padding: 0.5rem 0.25rem;
    border-radius: var(--radius);
    text-align: start;
  }

  .title {
    display: -webkit-box;
    overflow: hidden;
    font-weight: 600;
    white-space: pre-line;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  button:hover .title {
    color: var(--accent);
  }

  .struck {
    color: var(--fg-muted);
    text-decoration: line-through;
  }

  strong {
    color: var(--danger);
  }
</style>
