<!-- @component A tab that scrolls, under its title. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { holdFocus } from './focus';

  interface Props {
    title: string;
    note: string;
    /** Has room for columns side by side. */
    wide?: boolean;
    children: Snippet;
  }

  const { title, note, wide = false, children }: Props = $props();
</script>

<div class="page">
  <div class={['column stack', { wide }]} tabindex="-1" {@attach holdFocus}>
    <header>
      <h1>{title}</h1>
      <p class="hint">{note}</p>
    </header>
    {@render children()}
  </div>
</div>

<style>
  /* The foot leaves room for what a change says, which would otherwise cover the last row. */
  .page {
    position: relative;
    flex: 1;
    padding-block: 1.5rem 5rem;
    overflow-y: auto;
  }

  .wide {
    --column: 68rem;
  }

  header {
    padding-left: 0.25rem;
  }

  h1 {
    font-size: 1.75rem;
  }
</style>
