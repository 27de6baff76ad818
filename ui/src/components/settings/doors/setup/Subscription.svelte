<script lang="ts">
  import type { People } from '../../../../protocol';
  import TextField from '../../../editors/TextField.svelte';
  import KeyField from '../../KeyField.svelte';
  import PersonField from '../PersonField.svelte';
  import type { Secrets } from '../services';
  import Step from './Step.svelte';

  interface Props {
    people: People;
    name: string;
    person: string | null;
    secrets: Secrets;
  }

  let { people, name = $bindable(), person = $bindable(), secrets = $bindable() }: Props = $props();
</script>

<Step>
  <p>
    Copy the calendar’s Subscribe or iCal link. Whoever has it can read the calendar, so it is kept
    like a password.
  </p>
  <KeyField label="Calendar’s address" hint="webcal://… or https://…" bind:value={secrets.url} />
</Step>
<Step>
  <p>Skippy reads its events, and cannot change them.</p>
  <TextField label="What to call it" placeholder="School" bind:value={name} />
  <PersonField label="Whose calendar" nobody="The family’s" {people} bind:person />
</Step>
