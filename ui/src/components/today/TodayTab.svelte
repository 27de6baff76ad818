<script lang="ts">
  import { formatDay } from '../../days';
  import { details } from '../../format';
  import type { App } from '../../state/app.svelte';
  import Page from '../shared/Page.svelte';
  import Calendar from './Calendar.svelte';
  import Notes from './Notes.svelte';
  import Reminders from './Reminders.svelte';
  import Todos from './Todos.svelte';

  const { app }: { app: App } = $props();
  const date = $derived(
    formatDay(app.clock.today, { weekday: 'long', day: 'numeric', month: 'long' }),
  );
</script>

<Page title="Today" note={details(date, app.household.atWork && 'Work only')} wide>
  <div class="halves">
    <div class="stack"><Calendar {app} /><Reminders {app} /></div>
    <div class="stack"><Todos {app} /><Notes {app} /></div>
  </div>
</Page>

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 23rem), 1fr));
    align-items: start;
    gap: 1rem;
  }
</style>
