<script lang="ts">
  import { count } from '../../../format';
  import type { Connection } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import ToolRow from './ToolRow.svelte';

  const { app, connection }: { app: App; connection: Connection } = $props();
  const { id, tools } = $derived(connection);
</script>

<p class="hint">
  <strong>{count(tools.length, 'tool')}.</strong> Leave at “Needs a tap” whatever spends money, touches
  a credential, destroys for good, writes in a person’s name or fetches an address. “Changes things” goes
  ahead, unless Skippy has read outside text.
</p>
<ul>
  <!-- Not by name, which a server may give twice. -->
  {#each tools as tool, index (index)}<ToolRow {app} {id} {tool} />{/each}
</ul>
