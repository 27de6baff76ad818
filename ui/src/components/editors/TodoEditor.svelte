<script lang="ts">
  import { untrack } from 'svelte';
  import { toWhen, written } from '../../days';
  import { edited } from '../../edits';
  import type { Item, Todo } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Choices from '../shared/Choices.svelte';
  import DueFields from './DueFields.svelte';
  import EditSheet from './EditSheet.svelte';
  import TextField from './TextField.svelte';

  const { app, item }: { app: App; item: Item<Todo> } = $props();

  const { id, name, list, due, someday, done } = untrack(() => item);
  const before = { name, list, due: someday ? 'someday' : written(toWhen(due)) || 'none' };
  const form = $state({ ...before });
  const change = $derived(edited(form, before));
</script>

<EditSheet
  {app}
  title={done ? 'To-do, done' : 'To-do'}
  save={change && (() => app.api.writeTodo({ action: 'change', id, ...change }))}
  remove={{ label: 'Delete', write: () => app.api.writeTodo({ action: 'remove', id }) }}
>
  <TextField label="Name" bind:value={form.name} />
  <Choices label="List" choices={app.household.lists} bind:chosen={form.list} />
  <DueFields today={app.clock.today} someday bind:due={form.due} />
</EditSheet>
