<script lang="ts">
  import ThumbsDown from '@lucide/svelte/icons/thumbs-down';
  import ThumbsUp from '@lucide/svelte/icons/thumbs-up';

  const { right, onrate }: { right: boolean | null; onrate: (right: boolean) => unknown } =
    $props();
</script>

<div>
  <button class="button small quiet" aria-pressed={right === true} onclick={() => onrate(true)}>
    <ThumbsUp size={16} /> Right call
  </button>
  <button class="button small quiet" aria-pressed={right === false} onclick={() => onrate(false)}>
    <ThumbsDown size={16} /> Wrong call
  </button>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem;
  }
</style>
