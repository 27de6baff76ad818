<!-- @component A due date as the routes write it: a day, a day and a time, `none` or `someday`. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { toWhen, written, type When } from '../../days';
  import Choices from '../shared/Choices.svelte';
  import WhenFields from './WhenFields.svelte';

  interface Props {
    due: string;
    today: string;
    someday?: boolean;
  }

  let { due = $bindable(), today, someday = false }: Props = $props();

  type Kind = 'none' | 'day' | 'time' | 'someday';

  const choices = $derived<{ value: Kind; name: string }[]>([
    { value: 'none', name: 'No date' },
    { value: 'day', name: 'Day' },
    { value: 'time', name: 'Time' },
    ...(someday ? [{ value: 'someday', name: 'Someday' } as const] : []),
  ]);

  const first = untrack(() => due);
  const dated = first !== 'none' && first !== 'someday';
  const { day, time } = toWhen(dated ? first : untrack(() => today));
  let when = $state.raw({ day, time: time || '09:00' });
  let kind = $state<Kind>(dated ? (time ? 'time' : 'day') : first);

  function choose(chosen: Kind, change?: Partial<When>): void {
    kind = chosen;
    when = { ...when, ...change };
    due = { none: 'none', someday: 'someday', day: when.day, time: written(when) }[kind];
  }
</script>

<WhenFields
  label="Due"
  {when}
  dated={kind === 'day' || kind === 'time'}
  timed={kind === 'time'}
  onchange={(change: Partial<When>) => choose(kind, change)}
>
  <Choices label="When it is due" {choices} bind:chosen={() => kind, choose} />
</WhenFields>
