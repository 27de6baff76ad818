<script lang="ts">
  import { untrack } from 'svelte';
  import type { App } from '../../state/app.svelte';
  import type { Opened } from '../../state/holdings.svelte';
  import TaskSheet from '../tasks/TaskSheet.svelte';
  import CardEditor from './CardEditor.svelte';
  import EventEditor from './EventEditor.svelte';
  import FactEditor from './FactEditor.svelte';
  import GoalEditor from './GoalEditor.svelte';
  import NoteEditor from './NoteEditor.svelte';
  import ReminderEditor from './ReminderEditor.svelte';
  import TodoEditor from './TodoEditor.svelte';
  import WordEditor from './WordEditor.svelte';

  const { app, opened: given }: { app: App; opened: Opened } = $props();

  // An editor keeps its item to the end, though it is closed by taking the item away.
  const opened = untrack(() => given);
</script>

{#if opened.kind === 'todo'}
  <TodoEditor {app} item={opened.item} />
{:else if opened.kind === 'event'}
  <EventEditor {app} item={opened.item} />
{:else if opened.kind === 'reminder'}
  <ReminderEditor {app} item={opened.item} />
{:else if opened.kind === 'note'}
  <NoteEditor {app} item={opened.item} />
{:else if opened.kind === 'card'}
  <CardEditor {app} item={opened.item} />
{:else if opened.kind === 'goal'}
  <GoalEditor {app} item={opened.item} />
{:else if opened.kind === 'task'}
  <TaskSheet {app} item={opened.item} />
{:else if opened.kind === 'word'}
  <WordEditor {app} item={opened.item} />
{:else}
  <FactEditor {app} item={opened.item} />
{/if}
