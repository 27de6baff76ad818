<script lang="ts">
  import { count } from '../../../format';
  import type { Invitation, People } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import QrCode from './QrCode.svelte';

  const { app, people }: { app: App; people: People } = $props();
  const others = $derived(people.members.filter(({ owner }) => !owner));

  const task = new Task();
  /** Null is a shared device, and an empty name one's own. */
  let person = $state<string | null>('');
  let invitation = $state.raw<Invitation | null>(null);

  function invite(): void {
    const request = person === null ? { shared: true } : { person: person || undefined };
    void task.run(
      () => app.api.invite(request),
      (made) => (invitation = made),
    );
  }

  $effect(() => {
    if (!invitation) return;
    const expiry = setTimeout(() => (invitation = null), invitation.minutes * 60_000);
    return () => clearTimeout(expiry);
  });
</script>

{#if people.me.owner}
  <label class="field">
    <span class="label">Whose device it is</span>
    <select class="input" bind:value={person} onchange={() => (invitation = null)}>
      <option value="">Mine</option>
      {#each others as { name } (name)}<option>{name}</option>{/each}
      <option value={null}>Shared, like the kitchen’s</option>
    </select>
    {#if person === null}
      <span class="hint">
        It gets the family and shopping lists, the family calendar and the board.
      </span>
    {/if}
  </label>
{/if}

{#if invitation}
  <div class="invitation stack">
    <QrCode modules={invitation.qr} />
    <p>
      Scan it with the phone’s camera or the Skippy app, or type
      <code data-testid="invitation-code">{invitation.code}</code> at the Hub’s address. It works
      once, for {count(invitation.minutes, 'minute')}.
    </p>
    <label class="field">
      <span class="label">The same, as a link</span>
      <input
        class="input"
        data-testid="invitation-link"
        readonly
        value={invitation.link}
        onfocus={(event) => event.currentTarget.select()}
      />
    </label>
  </div>
{/if}
{#if task.failure}<FailureNote failure={task.failure} />{/if}

<div>
  <button class="button small" data-testid="invite" onclick={invite}>
    {invitation ? 'Show a new code' : 'Show a code'}
  </button>
</div>

<style>
  .invitation {
    padding: 1rem;
    border-radius: var(--radius);
    background: var(--warm-soft);
  }

  code {
    font-size: 1.0625rem;
    font-weight: 700;
    white-space: nowrap;
  }
</style>
