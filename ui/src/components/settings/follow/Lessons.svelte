<!-- @component The lessons in force, and a member's that wait for the owner. The rest are in the Inbox. -->
<script lang="ts">
  import type { Lesson, Remark } from '../../../protocol';
  import type { Follow } from '../../../state/follow';
  import Confirm from '../../shared/Confirm.svelte';
  import Entries from '../../shared/Entries.svelte';
  import Group from '../../shared/Group.svelte';

  const { follow, lessons, owner }: { follow: Follow; lessons: Remark<Lesson>[]; owner: boolean } =
    $props();

  const entries = $derived(
    lessons.filter(({ state }) => state === 'accepted' || (state === 'proposed' && !owner)),
  );
</script>

{#if entries.length > 0}
  <Group title="Lessons">
    <Entries {entries}>
      {#snippet children({ id, text, state }: Remark<Lesson>)}
        <div class="row" role="group" aria-label={text}>
          <div class="words">
            <p dir="auto">{text}</p>
            {#if state === 'proposed'}<p class="hint">Waiting for the owner</p>{/if}
          </div>
          <Confirm
            label="Withdraw"
            question="He will not follow it, or propose it again."
            onconfirm={() => follow.attempt({ action: 'lesson', id, state: 'declined' })}
          />
        </div>
      {/snippet}
    </Entries>
  </Group>
{/if}

<style>
  .words {
    flex: 1 1 10rem;
  }
</style>
