<!-- @component Takes files that are dropped anywhere, which would otherwise replace the page. -->
<script lang="ts">
  const { ondropped }: { ondropped: (files: File[]) => void } = $props();

  let over = $state(false);

  function ondragover(event: DragEvent): void {
    over = event.dataTransfer?.types.includes('Files') ?? false;
    if (over) event.preventDefault();
  }

  function ondrop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (over || files.length > 0) event.preventDefault();
    if (files.length > 0) ondropped(files);
    over = false;
  }
</script>

<svelte:window {ondragover} {ondrop} ondragleave={() => (over = false)} />

{#if over}<div><p class="card">Drop to attach</p></div>{/if}

<style>
  div {
    position: fixed;
    inset: 0;
    display: grid;
    place-content: center;
    background: var(--scrim);
    font: 1.25rem var(--font-display);
    pointer-events: none;
  }
</style>
