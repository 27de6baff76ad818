<script lang="ts">
  import { untrack } from 'svelte';
  import { edited } from '../../edits';
  import type { Fact, Item } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import EditSheet from './EditSheet.svelte';
  import TextField from './TextField.svelte';

  const { app, item }: { app: App; item: Item<Fact> | null } = $props();

  const before = untrack(() => ({ subject: item?.subject ?? '', text: item?.text ?? '' }));
  const form = $state({ ...before });
</script>

<EditSheet
  {app}
  title={item ? 'Correct a fact' : 'New fact'}
  save={edited(form, before) && (() => app.api.writeFact({ id: item?.id, ...form }))}
  remove={item && {
    label: 'Forget',
    final: 'Forget this fact for good? That cannot be undone.',
    write: () => app.api.forget('fact', item.id),
  }}
>
  <TextField label="About" placeholder="Leo’s shoe size" bind:value={form.subject} />
  <TextField label="Fact" rows={3} placeholder="Leo wears size 2." bind:value={form.text} />
</EditSheet>
