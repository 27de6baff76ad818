<!-- @component The camera's picture is behind the page, so the page gets out of its way. -->
<script lang="ts">
  const { oncancel }: { oncancel: () => void } = $props();
</script>

<main class="viewfinder">
  <h1 class="card">Point at the QR code</h1>
  <button class="button primary" onclick={oncancel}>Cancel</button>
</main>

<style>
  :global(body:has(.viewfinder)) {
    background: none;
  }

  main {
    display: grid;
    place-content: space-between center;
    height: 100%;
    padding-block: 1.5rem 4rem;
  }
</style>
