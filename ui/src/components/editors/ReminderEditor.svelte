<script lang="ts">
  import { untrack } from 'svelte';
  import { written, type When } from '../../days';
  import { edited } from '../../edits';
  import { REPEATS } from '../../names';
  import type { Item, Reminder, ReminderWrite } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import EditSheet from './EditSheet.svelte';
  import TextField from './TextField.svelte';
  import WhenFields from './WhenFields.svelte';

  const { app, item }: { app: App; item: Item<Reminder> | null } = $props();

  const first = untrack(() => ({
    text: item?.text ?? '',
    repeat: item?.repeat ?? 'once',
    when: item ? app.clock.at(item.at) : app.clock.nextHour,
  }));
  const form = $state({ ...first });

  const noun = $derived(item?.timerSeconds ? 'Timer' : 'Reminder');
  const write = $derived.by((): ReminderWrite | null => {
    const fields = { text: form.text, repeat: form.repeat, at: written(form.when) };
    if (!item) return { action: 'add', ...fields };
    const change = edited(fields, { ...first, at: written(first.when) });
    return change && { action: 'change', id: item.id, ...change };
  });
</script>

<EditSheet
  {app}
  title={item ? noun : 'New reminder'}
  save={write && (() => app.api.writeReminder(write))}
  remove={item && {
    label: `Cancel ${noun.toLowerCase()}`,
    write: () => app.api.writeReminder({ action: 'cancel', id: item.id }),
  }}
>
  <TextField label="What to say" bind:value={form.text} />
  <WhenFields
    label="When"
    when={form.when}
    onchange={(change: Partial<When>) => (form.when = { ...form.when, ...change })}
  />
  {#if noun === 'Reminder'}
    <label class="field">
      <span class="label">Repeats</span>
      <select class="input" bind:value={form.repeat}>
        <option value="once">Never</option>
        {#each REPEATS as { value, name } (value)}<option {value}>{name}</option>{/each}
      </select>
    </label>
  {/if}
</EditSheet>
