<!-- @component Seven days to choose from, and the way to any other week. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { addDays, formatDay, isDay } from '../../days';
  import { count } from '../../format';
  import type { Agenda } from '../../state/agenda.svelte';

  const { agenda, today }: { agenda: Agenda; today: string } = $props();

  const MOST_DOTS = 3;

  function label(day: string, events: number): string {
    const name = formatDay(day, { weekday: 'long', day: 'numeric', month: 'long' });
    return events > 0 ? `${name}, ${count(events, 'event')}` : name;
  }
</script>

<div class="week">
  <div class="bar">
    <input
      class="input"
      type="date"
      aria-label="Go to a day"
      value={agenda.day}
      onchange={({ currentTarget: { value } }) => isDay(value) && agenda.goTo(value)}
    />
    <button
      class="button small quiet"
      aria-disabled={agenda.day === today}
      onclick={() => agenda.goTo(today)}
    >
      Today
    </button>
    <button
      class="button quiet icon"
      aria-label="The week before"
      onclick={() => agenda.goTo(addDays(agenda.day, -7))}
    >
      <ChevronLeft size={20} />
    </button>
    <button
      class="button quiet icon"
      aria-label="The week after"
      onclick={() => agenda.goTo(addDays(agenda.day, 7))}
    >
      <ChevronRight size={20} />
    </button>
  </div>
  <div class="days" role="group" aria-label="Days of the week">
    {#each agenda.days as day (day)}
      {const events = $derived(agenda.on(day).length)}
      <button
        aria-pressed={day === agenda.day}
        aria-current={day === today && 'date'}
        onclick={() => agenda.goTo(day)}
      >
        <span class="visually-hidden">{label(day, events)}</span>
        <span class="weekday" aria-hidden="true">{formatDay(day, { weekday: 'short' })}</span>
        <strong aria-hidden="true">{formatDay(day, { day: 'numeric' })}</strong>
        <span class="dots">
          {#each { length: Math.min(events, MOST_DOTS) }}<i></i>{/each}
        </span>
      </button>
    {/each}
  </div>
</div>

<style>
  .week {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.4rem;
  }

  .bar {
    display: flex;
    align-items: center;
  }

  input {
    width: auto;
    min-width: 0;
    height: 2.25rem;
    margin-right: auto;
    border-color: var(--line);
    font-size: var(--text-small);
    font-weight: 700;
  }

  .days {
    display: grid;
    grid-template-columns: repeat(7, minmax(0, 1fr));
    gap: 0.15rem;
  }

  .days button {
    display: grid;
    justify-items: center;
    padding-block: 0.45rem;
    border: 1px solid transparent;
    border-radius: var(--radius);
    white-space: nowrap;
  }

  .days button:hover {
    background: var(--bg);
  }

  .days [aria-current='date'] {
    border-color: var(--accent);
  }

  .days button[aria-pressed='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }

  .weekday {
    font-size: 0.75rem;
  }

  .dots {
    display: flex;
    gap: 2px;
    height: 5px;
  }

  i {
    width: 5px;
    border-radius: 50%;
    background: var(--warm);
  }

  [aria-pressed='true'] i {
    background: currentColor;
  }
</style>
