<script lang="ts">
  import { untrack } from 'svelte';
  import type { When } from '../../days';
  import { REPEATS } from '../../names';
  import type { Occurrence } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import { EventForm } from '../../state/event-form.svelte';
  import Choices from '../shared/Choices.svelte';
  import Switch from '../shared/Switch.svelte';
  import EditSheet from './EditSheet.svelte';
  import TextField from './TextField.svelte';
  import WhenFields from './WhenFields.svelte';

  const { app, item }: { app: App; item: Occurrence | null } = $props();

  const SCOPES = [
    { value: 'one', name: 'Only this one' },
    { value: 'all', name: 'All of them' },
  ] as const;

  const form = untrack(() => {
    const { day } = app.holdings.agenda;
    const form = new EventForm(
      app.api,
      item,
      day === app.clock.today ? app.clock.nextHour : { day, time: '09:00' },
    );
    form.family ||= app.household.shared;
    return form;
  });
  const cancelLabel = $derived(
    item?.repeats && form.scope === 'all' ? 'Cancel all' : 'Cancel event',
  );
</script>

<EditSheet
  {app}
  title={item ? 'Event' : 'New event'}
  save={form.changed ? form.save : null}
  remove={item && {
    label: cancelLabel,
    write: () => form.cancel(item),
  }}
>
  <TextField label="Title" bind:value={form.title} />
  {#if item?.repeats}
    <div class="field">
      <span class="hint">It repeats {item.repeats}. Change or cancel:</span>
      <Choices label="Which to change" choices={SCOPES} bind:chosen={form.scope} />
    </div>
  {/if}
  <WhenFields
    label="Starts"
    when={form.start}
    timed={!form.allDay}
    onchange={(change: Partial<When>) => form.moveStart(change)}
  />
  <WhenFields
    label={form.allDay ? 'Last day' : 'Ends'}
    when={form.end}
    timed={!form.allDay}
    onchange={(change: Partial<When>) => (form.end = { ...form.end, ...change })}
  />
  <div class="pair">
    <Switch label="All day" bind:on={form.allDay} />
    {#if form.coversSeries && !app.household.shared}<Switch
        label="Family calendar"
        bind:on={form.family}
      />{/if}
  </div>
  <TextField label="Place" optional bind:value={form.location} />
  {#if form.coversSeries}
    <div class="pair">
      <label class="field">
        <span class="label">Repeats</span>
        <select class="input" bind:value={form.repeat}>
          <option value="">{item?.repeats ? 'As it does now' : 'Never'}</option>
          {#if item?.repeats}<option value="never">Never</option>{/if}
          {#each REPEATS as { value, name } (value)}<option {value}>{name}</option>{/each}
        </select>
      </label>
      {#if form.repeats}
        <label class="field">
          <span class="label">Until, if it ends</span>
          <input class={['input', { blank: !form.until }]} type="date" bind:value={form.until} />
        </label>
      {/if}
    </div>
  {/if}
</EditSheet>

<style>
  /* WebKit shows today's date in an empty field. */
  .blank:not(:focus) {
    color: transparent;
  }
</style>
