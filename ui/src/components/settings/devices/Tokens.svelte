<script lang="ts">
  import { details } from '../../../format';
  import type { NewToken, People, TokenInfo } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import Confirm from '../../shared/Confirm.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import { focus } from '../../shared/focus';

  const { app, people }: { app: App; people: People } = $props();
  const { tokens } = $derived(app.household);
  const others = $derived(people.me.owner ? people.members.filter(({ owner }) => !owner) : []);

  const task = new Task();
  let label = $state('');
  let person = $state('');
  let made = $state.raw<NewToken | null>(null);

  async function make(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (task.running) return;
    await task.run(
      () => app.api.newToken({ person: person || undefined, label: label.trim() || undefined }),
      (token) => {
        made = token;
        label = '';
      },
    );
    tokens.changed();
  }

  async function revoke(id: string): Promise<void> {
    await task.run(() => app.api.revokeToken(id));
    if (made?.id === id) made = null;
    tokens.changed();
  }
</script>

<Loaded remote={tokens} waiting="Reading the tokens…">
  {#snippet children(list: TokenInfo[])}
    {#if list.length > 0}
      <ul class="stack">
        {#each list as { id, label, person, createdAt } (id)}
          <li class="row">
            <p class="about">
              <strong dir="auto">{label || 'Unnamed'}</strong>
              <span class="hint">{details(person, app.clock.dayOf(createdAt))}</span>
            </p>
            <Confirm
              label="Revoke"
              question="It will be locked out at once."
              onconfirm={() => revoke(id)}
            />
          </li>
        {/each}
      </ul>
    {:else}
      <p class="hint">None yet. Pair one above.</p>
    {/if}
  {/snippet}
</Loaded>

{#if made}
  {#key made}
    <label class="field made">
      <span class="label">Copy this now. It is shown only once.</span>
      <input
        class="input"
        readonly
        value={made.token}
        onfocus={(event) => event.currentTarget.select()}
        {@attach focus}
      />
    </label>
  {/key}
{/if}
{#if task.failure}<FailureNote failure={task.failure} />{/if}

<form class="stack" onsubmit={make}>
  <p class="hint">A program needs a token, with which it speaks to Skippy as one person.</p>
  <div class="pair">
    <label class="field">
      <span class="label">What it is for</span>
      <input class="input" placeholder="A script" bind:value={label} />
    </label>
    {#if others.length > 0}
      <label class="field">
        <span class="label">Whose</span>
        <select class="input" bind:value={person}>
          <option value="">Mine</option>
          {#each others as { name } (name)}<option>{name}</option>{/each}
        </select>
      </label>
    {/if}
  </div>
  <div><button class="button small">Make a token</button></div>
</form>

<style>
  ul {
    gap: 0.6rem;
  }

  .about {
    display: grid;
    flex: 1;
  }

  .made {
    padding: 0.75rem;
    border-radius: var(--radius);
    background: var(--warm-soft);
  }

  .made input {
    font-family: ui-monospace, monospace;
    font-size: var(--text-small);
  }
</style>
