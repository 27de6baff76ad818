<!-- @component Which of a person's own addresses gets their reminders and messages. -->
<script lang="ts">
  import { DOORS, nameOf } from '../../../names';
  import type { Contact, People } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import Option from '../Option.svelte';
  import { isMe } from './who';

  const { app, people, contacts }: { app: App; people: People; contacts: Contact[] } = $props();
  const mine = $derived(contacts.filter(({ person }) => isMe(people, person)));

  const task = new Task();
  // A choice shows at once, and goes back to what is saved if it is refused.
  let chosen = $derived(mine.find(({ preferred }) => preferred));

  async function prefer(contact?: Contact): Promise<void> {
    // Choosing none is said of the one that is given up.
    const named = contact ?? chosen;
    if (!named) return;
    const { door, address } = named;
    chosen = contact;
    await task.run(() =>
      app.doors.write({ action: 'prefer', door, address, preferred: !!contact }),
    );
    if (task.failure) chosen = mine.find(({ preferred }) => preferred);
  }
</script>

<p class="hint">
  Where Skippy sends a reminder that no open app showed, and a message from somebody else at home.
  If he is linked to somebody’s WhatsApp, they can read what he sends you there.
</p>
{#if mine.length > 0}
  <div class="field" role="radiogroup" aria-label="Where to reach you">
    {#each mine as contact (`${contact.door}:${contact.address}`)}
      <Option
        group="preferred"
        title={nameOf(DOORS, contact.door)}
        note={contact.address}
        checked={contact === chosen}
        onchoose={() => prefer(contact)}
      />
    {/each}
    <Option
      group="preferred"
      title="None of these"
      note="Reminders wait in the Inbox."
      checked={!chosen}
      onchoose={() => prefer()}
    />
  </div>
{:else if people.me.owner}
  <p class="hint">First add an address of your own, under Who is who.</p>
{:else}
  <p class="hint">First ask the household’s owner to add your Slack, WhatsApp or mail address.</p>
{/if}
{#if task.failure}<FailureNote failure={task.failure} />{/if}
