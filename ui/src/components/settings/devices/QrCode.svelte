<script lang="ts">
  const { modules }: { modules: boolean[][] } = $props();

  /** The light border that a scanner needs. */
  const MARGIN = 4;

  const side = $derived(modules.length + 2 * MARGIN);
  const squares = $derived(
    modules.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : '')),
    ),
  );
</script>

<!-- Black on white in either theme, since not every scanner reads the reverse. -->
<svg
  viewBox="0 0 {side} {side}"
  role="img"
  aria-label="QR code for pairing"
  shape-rendering="crispEdges"
>
  <path d={squares.join('')} fill="black" />
</svg>

<style>
  svg {
    width: min(100%, 17rem);
    margin-inline: auto;
    border-radius: var(--radius);
    background: white;
  }
</style>
