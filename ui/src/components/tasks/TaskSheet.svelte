<script lang="ts">
  import type { Task } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Sheet from '../shared/Sheet.svelte';
  import TaskCard from './TaskCard.svelte';

  const { app, item }: { app: App; item: Task } = $props();

  $effect(() => app.holdings.tasks.watch());
</script>

<Sheet title="Task" onclose={() => (app.opened = null)}>
  <TaskCard {app} task={app.holdings.task(item.id) ?? item} withResult />
</Sheet>
