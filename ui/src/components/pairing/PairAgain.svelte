<!-- @component An app that has lost its Skippy is never refused, so it must be able to ask. -->
<script lang="ts">
  import type { App } from '../../state/app.svelte';

  const { app }: { app: App } = $props();
</script>

{#if app.api.transport.pairing?.by === 'link'}
  <div>
    <button class="button small" onclick={() => (app.pairingAgain = true)}>Pair again</button>
  </div>
{/if}
