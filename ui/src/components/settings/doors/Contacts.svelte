<script lang="ts">
  import { details } from '../../../format';
  import { DOORS, nameOf } from '../../../names';
  import type { Contact, People, Surface } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import Choices from '../../shared/Choices.svelte';
  import Confirm from '../../shared/Confirm.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import ExactField from './ExactField.svelte';
  import PersonField from './PersonField.svelte';
  import { called } from './who';

  const { app, people, contacts }: { app: App; people: People; contacts: Contact[] } = $props();

  const task = new Task();
  let door = $state<Surface>('slack');
  let address = $state('');
  let person = $state<string | null>(null);

  function add(event: SubmitEvent): void {
    event.preventDefault();
    if (task.running || person === null) return;
    const write = { action: 'vouch', door, address: address.trim(), person } as const;
    void task.run(
      () => app.doors.write(write),
      () => (address = ''),
    );
  }

  function remove({ door, address }: Contact): void {
    void task.run(() => app.doors.write({ action: 'unvouch', door, address }));
  }
</script>

<p class="hint">
  Skippy answers only these addresses. Whoever writes from one is taken for that person, and reaches
  their lists and memory.
</p>
{#if contacts.length > 0}
  <ul class="stack">
    {#each contacts as contact (`${contact.door}:${contact.address}`)}
      <li class="row">
        <p class="about">
          <strong dir="auto">{called(people, contact.person)}</strong>
          <span class="hint">{details(nameOf(DOORS, contact.door), contact.address)}</span>
        </p>
        <Confirm
          label="Remove"
          question="Skippy will stop answering it, unless its own agent or mailbox is connected."
          onconfirm={() => remove(contact)}
        />
      </li>
    {/each}
  </ul>
{/if}

<form class="stack" onsubmit={add}>
  <Choices label="Where they write" choices={DOORS} bind:chosen={door} />
  <div class="pair">
    {#if door === 'slack'}
      <ExactField label="Member ID" placeholder="U012AB3CD" bind:value={address} />
    {:else if door === 'whatsapp'}
      <ExactField
        label="Phone number"
        inputmode="tel"
        placeholder="+64 21 555 0123"
        bind:value={address}
      />
    {:else}
      <ExactField label="Their mail address" inputmode="email" bind:value={address} />
    {/if}
    <PersonField label="Whose it is" {people} bind:person />
  </div>
  <p class="hint">
    {#if door === 'slack'}In their Slack profile’s menu, choose Copy member ID.{/if}
    {#if door === 'whatsapp'}Begin with the country code.{/if}
    Or have them write to Skippy, and they will show up below.
  </p>
  <div><button class="button small">Add the address</button></div>
</form>
{#if task.failure}<FailureNote failure={task.failure} />{/if}

<style>
  ul {
    gap: 0.6rem;
  }

  .about {
    display: grid;
    flex: 1;
  }
</style>
