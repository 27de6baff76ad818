<script lang="ts">
  import { untrack } from 'svelte';
  import { edited } from '../../edits';
  import type { Item, Word, WordWrite } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Switch from '../shared/Switch.svelte';
  import EditSheet from './EditSheet.svelte';
  import TextField from './TextField.svelte';

  const { app, item }: { app: App; item: Item<Word> | null } = $props();

  const before = untrack(() => ({
    text: item?.text ?? '',
    shared: item?.shared ?? !app.household.atWork,
  }));
  const form = $state({ ...before });
  const write: WordWrite = $derived(
    item ? { action: 'change', id: item.id, ...form } : { action: 'add', ...form },
  );
</script>

<EditSheet
  {app}
  title={item ? 'Change a word' : 'New word'}
  save={edited(form, before) && (() => app.api.writeWord(write))}
  remove={item && {
    label: 'Remove',
    write: () => app.api.writeWord({ action: 'remove', id: item.id }),
  }}
>
  <TextField label="Spelling" placeholder="A name or a word" bind:value={form.text} />
  {#if !app.household.atWork}<Switch label="For the whole household" bind:on={form.shared} />{/if}
</EditSheet>
