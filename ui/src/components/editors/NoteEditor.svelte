<script lang="ts">
  import { untrack } from 'svelte';
  import { edited } from '../../edits';
  import type { Item, Note } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Switch from '../shared/Switch.svelte';
  import EditSheet from './EditSheet.svelte';
  import TextField from './TextField.svelte';

  const { app, item }: { app: App; item: Item<Note> | null } = $props();

  const before = untrack(() => ({
    text: item?.text ?? '',
    shared: item?.shared ?? app.household.shared,
  }));
  const form = $state({ ...before });
  const change = $derived(edited(form, before));
</script>

<EditSheet
  {app}
  title={item ? 'Note' : 'New note'}
  save={change && (() => app.api.writeNote({ id: item?.id, replace: true, ...change }))}
  remove={item && {
    label: 'Delete',
    write: () => app.api.writeNote({ id: item.id, remove: true }),
  }}
>
  <TextField label="Text" rows={8} bind:value={form.text} />
  {#if !app.household.shared}<Switch label="Share with the household" bind:on={form.shared} />{/if}
</EditSheet>
