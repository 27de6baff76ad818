<script lang="ts">
  import { details } from '../../../format';
  import { DOORS, nameOf } from '../../../names';
  import type { People, Stranger } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import PersonField from './PersonField.svelte';

  const { app, people, stranger }: { app: App; people: People; stranger: Stranger } = $props();
  const { door, address, name } = $derived(stranger);

  const task = new Task();
  let asking = $state(false);
  let person = $state<string | null>(null);

  function vouch(event: SubmitEvent): void {
    event.preventDefault();
    if (task.running || person === null) return;
    const write = { action: 'vouch', door, address, person } as const;
    void task.run(() => app.doors.write(write));
  }
</script>

<li class="field">
  <div class="row">
    <p class="about">
      <strong>{address}</strong>
      <span class="hint">{details(nameOf(DOORS, door), name && `goes by “${name}”`)}</span>
    </p>
    <button class="button small" aria-expanded={asking} onclick={() => (asking = !asking)}>
      This is…
    </button>
  </div>
  <!-- Choosing is not enough, since a slip would open one person's record to another. -->
  {#if asking}
    <form class="field" onsubmit={vouch}>
      <PersonField label="Who it is" {people} bind:person />
      <p class="hint">They will reach that person’s lists and memory.</p>
      <div><button class="button small primary">Vouch for them</button></div>
    </form>
    {#if task.failure}<FailureNote failure={task.failure} />{/if}
  {/if}
</li>

<style>
  .about {
    display: grid;
    flex: 1;
  }
</style>
