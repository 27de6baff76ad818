<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Connection, People } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Group from '../../shared/Group.svelte';
  import ConnectionRow from './ConnectionRow.svelte';
  import { SERVICES, type Purpose, type Start } from './services';
  import Setup from './setup/Setup.svelte';

  interface Props {
    app: App;
    people: People;
    title: string;
    purpose: Purpose;
    /** Those with another purpose are left out. */
    connections: Connection[];
    /** What is said while there are none. */
    children: Snippet;
  }

  const { app, people, title, purpose, connections, children }: Props = $props();

  const shown = $derived(connections.filter((it) => SERVICES[it.service.kind].purpose === purpose));
  const offers = $derived(Object.values(SERVICES).filter((it) => it.purpose === purpose));
  /** Skippy searches with one engine. */
  const full = $derived(purpose === 'search' && shown.length > 0);

  let start = $state.raw<Start | null>(null);
  /** The person is taken to the list, since a new connection may have a code or a link for them. */
  let finished = $state(false);

  function begin(next: Start): void {
    start = next;
    finished = false;
  }

  function finish(): void {
    start = null;
    finished = true;
  }
</script>

{#snippet offered()}
  <div class="offers">
    {#each offers as { name, note, blank } (name)}
      <button onclick={() => begin({ service: blank, person: null })}>
        <strong>{name}</strong>
        <span class="hint">{note}</span>
      </button>
    {/each}
  </div>
{/snippet}

<Group {title} wanted={finished}>
  {#if shown.length > 0}
    <ul class="stack">
      {#each shown as connection (connection.id)}
        <ConnectionRow {app} {people} {connection} onreplace={() => begin(connection)} />
      {/each}
    </ul>
  {:else}
    <p class="hint">{@render children()}</p>
  {/if}
  {#if purpose !== 'door' && !start && !full}{@render offered()}{/if}
</Group>

{#if start}
  {#key start}<Setup {app} {people} {start} onclose={finish} />{/key}
{:else if purpose === 'door'}
  <Group title="Add">{@render offered()}</Group>
{/if}

<style>
  .offers {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr));
    gap: 0.4rem;
  }

  button {
    display: grid;
    align-content: start;
    padding: 0.65rem 0.8rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    text-align: start;
  }

  @media (hover: hover) {
    button:hover {
      border-color: var(--line-strong);
    }
  }
</style>
