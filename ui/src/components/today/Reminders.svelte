<script lang="ts">
  import Timer from '@lucide/svelte/icons/timer';
  import X from '@lucide/svelte/icons/x';
  import { countdown, details } from '../../format';
  import { nameOf, REPEATS } from '../../names';
  import type { Items, Reminder, ReminderWrite } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import { ticker } from '../../state/clock.svelte';
  import AddButton from '../shared/AddButton.svelte';
  import Group from '../shared/Group.svelte';
  import ItemRow from '../shared/ItemRow.svelte';
  import Loaded from '../shared/Loaded.svelte';

  const { app }: { app: App } = $props();

  const TIMER_MINUTES = [1, 5, 10, 30];

  const now = ticker(1000);

  function write(change: ReminderWrite): void {
    void app.changes.attempt(() => app.api.writeReminder(change));
  }
</script>

<Group title="Reminders and timers">
  {#snippet actions()}
    <AddButton noun="a reminder" onclick={() => (app.opened = { kind: 'reminder', item: null })} />
  {/snippet}

  <Loaded remote={app.holdings.reminders} waiting="Reading the reminders…">
    {#snippet children({ items }: Items<Reminder>)}
      {#if items.length === 0}
        <p class="hint">None is set. Add one, or say “remind me at six to ring Gran”.</p>
      {:else}
        <ul>
          {#each items as item (item.id)}
            <ItemRow
              title={item.text}
              detail={details(app.clock.name(app.clock.at(item.at)), nameOf(REPEATS, item.repeat))}
              onopen={() => (app.opened = { kind: 'reminder', item })}
            >
              {#snippet after()}
                {#if item.timerSeconds !== null}
                  <strong role="timer">{countdown(Date.parse(item.at) - now())}</strong>
                {/if}
                <button
                  class="button quiet icon"
                  aria-label="Cancel {item.text}"
                  onclick={() => write({ action: 'cancel', id: item.id })}
                >
                  <X size={18} />
                </button>
              {/snippet}
            </ItemRow>
          {/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>

  <div class="row timers">
    <Timer size={18} />
    {#each TIMER_MINUTES as minutes (minutes)}
      <button
        class="button small"
        aria-label="Start a {minutes} min timer"
        onclick={() => write({ action: 'timer', seconds: minutes * 60 })}
      >
        {minutes} min
      </button>
    {/each}
  </div>
</Group>

<style>
  strong {
    color: var(--accent);
    font-size: 1.25rem;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  .timers {
    gap: 0.3rem;
  }

  .timers button {
    flex: auto;
    padding-inline: 0.4rem;
  }
</style>
