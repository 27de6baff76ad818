<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<li class="field">{@render children()}</li>

<style>
  li {
    position: relative;
    gap: 0.6rem;
    padding-left: 2rem;
    counter-increment: step;
  }

  li::before {
    position: absolute;
    width: 1.45rem;
    border-radius: 50%;
    background: var(--warm-soft);
    font-size: var(--text-small);
    font-weight: 800;
    line-height: 1.45rem;
    text-align: center;
    content: counter(step);
    inset: 0 auto auto 0;
  }
</style>
