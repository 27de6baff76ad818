<script lang="ts">
  import type { App } from '../../state/app.svelte';
  import { isOpen } from '../../tasks';
  import FailureNote from '../shared/FailureNote.svelte';
  import Group from '../shared/Group.svelte';
  import TaskCard from '../tasks/TaskCard.svelte';

  const { app }: { app: App } = $props();

  /** How many that have ended are shown at first, as each result may fill a screen. */
  const ENDED = 3;

  const { tasks } = $derived(app.holdings);
  const all = $derived(tasks.value?.items ?? []);
  let whole = $state(false);
  const shown = $derived(whole ? all : all.slice(0, all.filter(isOpen).length + ENDED));

  $effect(() => tasks.watch());
</script>

{#if all.length > 0 || tasks.failure}
  <Group title="Handed off">
    {#if tasks.failure}<FailureNote failure={tasks.failure} retry={tasks.refresh} />{/if}
    <ul>
      {#each shown as task (task.id)}<li><TaskCard {app} {task} withResult /></li>{/each}
    </ul>
    {#if shown.length < all.length}
      <p><button class="button small" onclick={() => (whole = true)}>Show earlier tasks</button></p>
    {/if}
  </Group>
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr));
    gap: 0.6rem;
  }
</style>
