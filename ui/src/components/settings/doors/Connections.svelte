<script lang="ts">
  import type { Connection, People } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Group from '../../shared/Group.svelte';
  import ConnectionRow from './ConnectionRow.svelte';
  import { SERVICES, type Start } from './services';
  import Setup from './setup/Setup.svelte';

  const { app, people, connections }: { app: App; people: People; connections: Connection[] } =
    $props();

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

<Group title="Connections" wanted={finished}>
  {#if connections.length > 0}
    <ul class="stack">
      {#each connections as connection (connection.id)}
        <ConnectionRow {app} {people} {connection} onreplace={() => begin(connection)} />
      {/each}
    </ul>
  {:else}
    <p class="hint">
      None yet. Skippy can answer where your family already writes, and keep the calendar that you
      already use. Add one below.
    </p>
  {/if}
</Group>

{#if start}
  {#key start}<Setup {app} {people} {start} onclose={finish} />{/key}
{:else}
  <Group title="Add">
    <div class="offers">
      {#each Object.values(SERVICES) as { name, note, blank } (name)}
        <button onclick={() => begin({ service: blank, person: null })}>
          <strong>{name}</strong>
          <span class="hint">{note}</span>
        </button>
      {/each}
    </div>
  </Group>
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
