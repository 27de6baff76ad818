<script lang="ts">
  import { dayName, timeName, toWhen } from '../../days';
  import { details } from '../../format';
  import type { Occurrence } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import AddButton from '../shared/AddButton.svelte';
  import Group from '../shared/Group.svelte';
  import ItemRow from '../shared/ItemRow.svelte';
  import Loaded from '../shared/Loaded.svelte';
  import CalendarImport from './CalendarImport.svelte';
  import Week from './Week.svelte';

  const { app }: { app: App } = $props();
  const { agenda } = $derived(app.holdings);
  const events = $derived(agenda.on(agenda.day));

  let importing = $state(false);

  /** Only the ends that fall on the day that is shown. */
  function times({ start, end, allDay }: Occurrence): [string, string?] {
    const [from, to] = [toWhen(start), toWhen(end)].map(({ day, time }) =>
      !allDay && day === agenda.day ? timeName(time) : '',
    );
    if (from) return [from, start === end ? '' : to || 'onwards'];
    return to ? ['Until', to] : ['All day'];
  }
</script>

<Group title="Calendar">
  {#snippet actions()}
    <button class="button small quiet" onclick={() => (importing = true)}>Import</button>
    <AddButton noun="an event" onclick={() => (app.opened = { kind: 'event', item: null })} />
  {/snippet}

  <Week {agenda} today={app.clock.today} />
  <Loaded remote={agenda.week} waiting="Reading the calendar…">
    {#if events.length === 0}
      <p class="hint">Nothing is planned for this day. Add an event, or tell Skippy about one.</p>
    {:else}
      <ul aria-label="Events: {dayName(agenda.day, app.clock.today)}">
        {#each events as item, index (index)}
          <ItemRow
            title={item.title}
            warning={item.clashes && 'Clashes'}
            detail={details(item.location, item.family && 'Family', item.repeats)}
            onopen={() => (app.opened = { kind: 'event', item })}
          >
            {#snippet before()}
              {const [first, second] = $derived(times(item))}
              <p class={['times', { family: item.family }]}>
                <strong>{first}</strong>
                <span class="hint">{second}</span>
              </p>
            {/snippet}
          </ItemRow>
        {/each}
      </ul>
    {/if}
  </Loaded>
</Group>

{#if importing}<CalendarImport {app} onclose={() => (importing = false)} />{/if}

<style>
  .times {
    display: grid;
    flex: 0 0 5.25rem;
    margin-block: 0.5rem;
    padding-left: 0.6rem;
    border-left: 3px solid var(--accent);
    font-size: var(--text-small);
    white-space: nowrap;
  }

  .family {
    border-color: var(--warm);
  }
</style>
