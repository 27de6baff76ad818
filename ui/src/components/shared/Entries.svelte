<!-- @component A list with a rule between its entries. -->
<script lang="ts" generics="Entry extends { id: string }">
  import type { Snippet } from 'svelte';

  const { entries, children }: { entries: Entry[]; children: Snippet<[Entry]> } = $props();
</script>

<ul>
  {#each entries as entry (entry.id)}<li class="field">{@render children(entry)}</li>{/each}
</ul>

<style>
  li:not(:first-child) {
    margin-top: 0.75rem;
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }
</style>
