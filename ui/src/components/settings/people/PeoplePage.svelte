<script lang="ts">
  import { details } from '../../../format';
  import type { People } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import AddField from '../../shared/AddField.svelte';
  import Group from '../../shared/Group.svelte';
  import ProfileFields from './ProfileFields.svelte';

  const { app, people }: { app: App; people: People } = $props();
  const { me, members } = $derived(people);

  async function add(name: string): Promise<void> {
    await app.api.addPerson({ name });
    await app.household.people.refresh();
  }
</script>

{#if me.shared}
  <p class="hint">This device is shared, so it reaches only what the household shares.</p>
{:else}
  <Group title="You"><ProfileFields household={app.household} {people} /></Group>
{/if}

<Group title="The household">
  <ul class="row">
    {#each members as { name, owner } (name)}
      <li>
        <strong dir="auto">{name || 'No name yet'}</strong>
        <span class="hint">{details(name === me.name && 'you', owner && 'owner')}</span>
      </li>
    {/each}
  </ul>
  <p class="hint">
    Everyone has their own conversations and memory. You share the family and shopping lists, the
    family calendar and the board.
  </p>
  {#if me.owner}<AddField label="Add a person by name" onadd={add} />{/if}
</Group>

<style>
  li {
    padding: 0.3rem 0.8rem;
    border-radius: var(--radius-round);
    background: var(--warm-soft);
  }
</style>
