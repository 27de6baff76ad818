<script lang="ts">
  import { COMPANIES, DOORS, nameOf } from '../../../names';
  import type { Company, Group } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import Choices from '../../shared/Choices.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';

  const { app, group }: { app: App; group: Group } = $props();
  const { door, id } = $derived(group);
  const name = $derived(group.name || id);

  const REACH: Record<Company, string> = {
    family: 'It reaches the family and shopping lists, the family calendar and the board.',
    outsiders: 'It reaches nothing of the household’s, only a record of its own.',
    clients: 'Skippy does not answer there.',
  };

  const task = new Task();
  // A choice shows at once, and goes back to what is saved if it is refused.
  let company = $derived(group.company);

  async function mark(chosen: Company): Promise<void> {
    company = chosen;
    await task.run(() => app.doors.write({ action: 'mark', door, id, company: chosen }));
    if (task.failure) company = group.company;
  }
</script>

<li class="field">
  <p><strong dir="auto">{name}</strong> <span class="hint">{nameOf(DOORS, door)}</span></p>
  <Choices
    label="Who is in {name}"
    choices={COMPANIES}
    bind:chosen={() => company, (chosen: Company) => void mark(chosen)}
  />
  <p class="hint">{REACH[company]}</p>
  {#if task.failure}<FailureNote failure={task.failure} />{/if}
</li>
