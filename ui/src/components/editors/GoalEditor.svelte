<script lang="ts">
  import { untrack } from 'svelte';
  import type { Goal, Item } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import EditSheet from './EditSheet.svelte';
  import TextField from './TextField.svelte';

  const { app, item }: { app: App; item: Item<Goal> } = $props();

  const { id, text: before } = untrack(() => item);
  let text = $state(before);
</script>

<EditSheet
  {app}
  title="Household goal"
  save={text === before ? null : () => app.api.writeGoal({ action: 'change', id, text })}
  remove={{ label: 'Delete', write: () => app.api.writeGoal({ action: 'remove', id }) }}
>
  <TextField label="Goal" bind:value={text} />
</EditSheet>
